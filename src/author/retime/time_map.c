#include "author/retime/retime.h"

static const double ROUNDING = 1e-9; // s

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

const Stretch *time_map_stretches(Arena *arena, TimeMap map, int *count) {
    Stretch *stretches = ARENA_NEW(arena, Stretch, map.count);
    double last = 0; // the change up to the knot before
    *count = 0;
    for (int i = 1; i < map.count; i++) {
        Knot a = map.knots[i - 1], b = map.knots[i];
        double change = fabs(b.shift - a.shift) > ROUNDING ? b.shift - a.shift : 0;
        if (change != 0 && change * last <= 0)
            stretches[(*count)++] = (Stretch){.from = a.time};
        if (change != 0) {
            stretches[*count - 1].to = b.time;
            stretches[*count - 1].length += b.time - a.time + change;
        }
        last = change;
    }
    return stretches;
}
