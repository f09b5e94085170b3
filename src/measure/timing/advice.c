#include "measure/timing/advice.h"

enum { MOST_TIMES_LISTED = 6 };

const char *lead_place(Arena *arena, const Attribution *lead) {
    int first = lead->lines[0], last = lead->lines[lead->count - 1];
    return first == last ? arena_format(arena, "%s:%d", lead->file, first)
                         : arena_format(arena, "%s:%d-%d", lead->file, first, last);
}

const char *lead_times(Arena *arena, const Attribution *lead) {
    if (lead->count > MOST_TIMES_LISTED)
        return arena_format(arena, "all %d from %g to %g s", lead->count, lead->times[0],
                            lead->times[lead->count - 1]);
    const char *text = arena_format(arena, "at %g", lead->times[0]);
    for (int i = 1; i < lead->count; i++)
        text = arena_format(arena, "%s%s %g", text, i < lead->count - 1 ? "," : " and",
                            lead->times[i]);
    return arena_format(arena, "%s s", text);
}
