#include "review/canvas/canvas.h"

#include "core/math/exact.h"

#include <stdlib.h>

static int compare(double a, double b, const Callout *first, const Callout *second) {
    return a != b ? (a > b) - (a < b) : first->index - second->index;
}

static int by_y(const void *a, const void *b) {
    const Callout *first = a, *second = b;
    return compare(first->spot.y, second->spot.y, first, second);
}

// Until it is placed, `end.x` says how much a callout would rather be on the right.
static int by_leaning(const void *a, const void *b) {
    const Callout *first = a, *second = b;
    return compare(first->end.x, second->end.x, first, second);
}

static double distance(Spot a, Spot b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

// Two leaders that cross are shorter with their ends exchanged, so this comes to an end.
static void uncross(Callout *column, int count) {
    for (bool changed = true; changed;) {
        changed = false;
        for (Callout *a = column; a < column + count; a++)
            for (Callout *b = a + 1; b < column + count; b++) {
                if (distance(a->spot, b->end) + distance(b->spot, a->end) + 1e-6 >=
                    distance(a->spot, a->end) + distance(b->spot, b->end))
                    continue;
                Spot end = a->end;
                a->end = b->end;
                b->end = end;
                changed = true;
            }
    }
}

// Each is level with its spot where there is room. A crowd is spread evenly about its middle: the
// mean of pushing it down and pushing it up.
static void stack(Callout *column, int count, double x, double height, bool on_right) {
    qsort(column, (size_t)count, sizeof *column, by_y);
    double down = -INFINITY, up = INFINITY;
    for (int i = 0; i < count; i++)
        column[i].end.y = down = fmax(column[i].spot.y, down + CALLOUT_HEIGHT);
    for (int i = count - 1; i >= 0; i--) {
        up = fmin(column[i].spot.y, up - CALLOUT_HEIGHT);
        column[i].end = (Spot){x, clamp((column[i].end.y + up) / 2, (i + 0.5) * CALLOUT_HEIGHT,
                                        height - (count - i - 0.5) * CALLOUT_HEIGHT)};
        column[i].on_right = on_right;
    }
    uncross(column, count);
}

// How many go on the left: about half, parted where the spots are furthest apart.
static int split(const Callout *sorted, int count, int room) {
    int best = count / 2, slack = count / 8 + 1;
    double widest = CALLOUT_HEIGHT;
    for (int i = best - slack; i <= count / 2 + slack; i++) {
        if (i < 1 || i >= count || i > room || count - i > room)
            continue;
        double gap = sorted[i].spot.x - sorted[i - 1].spot.x;
        if (gap > widest) {
            widest = gap;
            best = i;
        }
    }
    return best;
}

void callouts_place(Callout *callouts, int count, double left, double right, double height) {
    qsort(callouts, (size_t)count, sizeof *callouts, by_y);
    for (int i = 0; i < count; i++) // those that are one above another take the sides in turn
        callouts[i].end.x = round(callouts[i].spot.x - (left + right) / 2) + (i % 2) * 0.5;
    qsort(callouts, (size_t)count, sizeof *callouts, by_leaning);
    int on_left = split(callouts, count, (int)(height / CALLOUT_HEIGHT));
    stack(callouts, on_left, left, height, false);
    stack(callouts + on_left, count - on_left, right, height, true);
}
