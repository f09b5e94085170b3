#include "review/sheets/sheets.h"

#include <assert.h>
#include <stdlib.h>

static int least(int a, int b) {
    return a < b ? a : b;
}

Picks picks_spread(FrameRange range, int count) {
    assert(count >= 1 && count <= MOST_PICKS);
    count = least(count, range.end - range.first);
    Picks picks = {.count = count, .key = count / 2};
    for (int i = 0; i < count; i++)
        picks.frames[i] =
            (int)round(lerp(range.first, range.end - 1, count > 1 ? i / (count - 1.0) : 0.5));
    return picks;
}

Picks picks_stepped(FrameRange range, int every, int count) {
    assert(count >= 1 && count <= MOST_PICKS);
    count = least(count, (range.end - 1 - range.first) / every + 1);
    Picks picks = {.count = count, .key = count / 2};
    for (int i = 0; i < count; i++)
        picks.frames[i] = range.first + i * every;
    return picks;
}

Picks picks_round(const Film *film, int frame, int every, int count) {
    int after = least((count - 1) / 2, (film->frame_count - 1 - frame) / every);
    int before = least(count - 1 - after, frame / every);
    Picks picks =
        picks_stepped((FrameRange){frame - before * every, film->frame_count}, every, count);
    picks.key = before;
    return picks;
}

int picks_nearest(const Picks *picks, int frame) {
    int best = 0;
    for (int i = 1; i < picks->count; i++)
        if (abs(picks->frames[i] - frame) < abs(picks->frames[best] - frame))
            best = i;
    return best;
}
