#include "author/rewrite/internal.h"

#include "core/base/outfile.h"
#include "core/base/pending.h"

bool changes_commit(const char *folder, const Changes *changes, const char *command, Error *error) {
    (void)folder;
    (void)command;
    pending_hold();
    for (const FileBytes *file = changes->after; file < changes->after + changes->count; file++) {
        if (!outfile_save(file->path, file->bytes, file->size, error)) {
            pending_drop_held();
            return false;
        }
    }
    return pending_publish(error);
}
