#include "load/fields/times.h"

#include "core/base/memory.h"

#include <stdlib.h>

TimeUse *time_log_add(TimeLog *log, const Node *node, TimeRole role, TimeText text,
                      double seconds) {
    if (!log)
        return NULL;
    log->uses = memory_grow(log->uses, &log->capacity, log->count + 1, sizeof *log->uses);
    log->uses[log->count] = (TimeUse){node, role, text, seconds, .defines = -1};
    return &log->uses[log->count++];
}

void time_log_add_other(TimeLog *log, const Node *node) {
    if (!log)
        return;
    log->others =
        memory_grow(log->others, &log->other_capacity, log->other_count + 1, sizeof(const Node *));
    log->others[log->other_count++] = node;
}

TimeUse *time_log_last(TimeLog *log, const Node *node) {
    TimeUse *last = log && log->count ? &log->uses[log->count - 1] : NULL;
    return last && last->node == node ? last : NULL;
}

void time_log_release(TimeLog *log) {
    free(log->uses);
    free(log->others);
    *log = (TimeLog){0};
}
