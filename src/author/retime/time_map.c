#include "author/retime/retime.h"

static const double ROUNDING = 1e-9; // s
static const double ALIKE = 1.6;     // the ratio between two stretches that are reported as one

double time_map_shift(TimeMap map, double time) {
    int low = -1, high = map.count;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        if (map.knots[middle].time <= time + ROUNDING)
            low = middle;
        else
            high = middle;
    }
    if (low < 0 || high == map.count)
        return map.count ? map.knots[low < 0 ? 0 : low].shift : 0;
    Knot a = map.knots[low], b = map.knots[high];
    return a.shift + (b.shift - a.shift) * fmax(time - a.time, 0) / (b.time - a.time);
}

// Whether a span that is stretched by `ratio` belongs with the passage before it.
static bool goes_on(Stretch passage, double ratio) {
    if (passage.to == passage.from)
        return false;
    double before = passage.length / (passage.to - passage.from);
    return (before > 1) == (ratio > 1) && before < ALIKE * ratio && ratio < ALIKE * before;
}

const Stretch *time_map_stretches(Arena *arena, TimeMap map, int *count) {
    Stretch *stretches = ARENA_NEW(arena, Stretch, map.count);
    *count = 0;
    for (int i = 1; i < map.count; i++) {
        Knot a = map.knots[i - 1], b = map.knots[i];
        double length = b.time - a.time + b.shift - a.shift;
        if (fabs(b.shift - a.shift) <= ROUNDING)
            continue;
        if (!*count || stretches[*count - 1].to != a.time ||
            !goes_on(stretches[*count - 1], length / (b.time - a.time)))
            stretches[(*count)++] = (Stretch){.from = a.time};
        stretches[*count - 1].to = b.time;
        stretches[*count - 1].length += length;
    }
    return stretches;
}
