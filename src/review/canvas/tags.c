
#include "core/math/exact.h"
#include "core/text/text.h"
#include "review/canvas/canvas.h"

#include <assert.h>

enum { RINGS = 8, WAYS = 12 }; // of the places that are tried round a spot
static const double SIZE = 19, HEIGHT = 24, PADDING = 5, NEAREST = 22, CLEARANCE = 3; // pixels
static const double BUSY_COST = 12, CLASH_COST = 100; // against 1 for each ring outwards

static bool overlap(Bounds a, Bounds b) {
    return a.left < b.right + CLEARANCE && b.left < a.right + CLEARANCE &&
           a.top < b.bottom + CLEARANCE && b.top < a.bottom + CLEARANCE;
}

// The ways go from straight up to straight down, to right and left in turn.
static Bounds place_at(Canvas canvas, const Tag *tag, int ring, int way) {
    int turns = (way + 1) / 2;
    SinCos turn = exact_sincos_degrees(turns * (way % 2 ? 360.0 : -360.0) / WAYS);
    double width = ceil(lettering_width(tag->text, SIZE) + 2 * PADDING);
    double away = NEAREST + ring * HEIGHT;
    double left = tag->spot.x + turn.sin * (away + width / 2) - width / 2;
    double top = tag->spot.y - turn.cos * (away + HEIGHT / 2) - HEIGHT / 2;
    left = round(fmax(fmin(left, canvas.width - width), 0));
    top = round(fmax(fmin(top, canvas.height - HEIGHT), 0));
    return (Bounds){left, top, left + width, top + HEIGHT};
}

static double busy_share(Canvas canvas, const bool *busy, Bounds place) {
    int count = 0;
    for (int y = (int)place.top; y < place.bottom && y < canvas.height; y++)
        for (int x = (int)place.left; x < place.right && x < canvas.width; x++)
            count += busy[y * canvas.width + x];
    return count / ((place.right - place.left) * HEIGHT);
}

static Bounds find_place(Canvas canvas, const bool *busy, const Tag *tags, int count,
                         const Bounds *taken, int index) {
    Bounds best = {0};
    double least = INFINITY;
    for (int ring = 0; ring < RINGS; ring++)
        for (int way = 0; way < WAYS; way++) {
            Bounds place = place_at(canvas, &tags[index], ring, way);
            double cost = ring + BUSY_COST * busy_share(canvas, busy, place);
            for (int i = 0; i < count; i++) {
                Spot spot = tags[i].spot;
                if (overlap(place, (Bounds){spot.x, spot.y, spot.x, spot.y}) ||
                    (i < index && overlap(place, taken[i])))
                    cost += CLASH_COST;
            }
            if (cost < least) {
                least = cost;
                best = place;
            }
        }
    return best;
}

void tags_draw(Canvas canvas, const bool *busy, const Tag *tags, int count) {
    assert(count <= MOST_TAGS);
    Bounds places[MOST_TAGS];
    for (int i = 0; i < count; i++) {
        Bounds place = places[i] = find_place(canvas, busy, tags, count, places, i);
        Spot spot = tags[i].spot;
        Spot edge = {clamp(spot.x, place.left, place.right),
                     clamp(spot.y, place.top, place.bottom)};
        canvas_line(canvas, spot, edge, 3, INK_EDGE);
        canvas_line(canvas, spot, edge, 1, tags[i].ink);
    }
    for (int i = 0; i < count; i++) {
        Canvas face = canvas_part(canvas, (int)places[i].left, (int)places[i].top,
                                  (int)(places[i].right - places[i].left), (int)HEIGHT);
        canvas_fill(face, tags[i].lit ? tags[i].ink : INK_EDGE);
        canvas_label(face, (Spot){PADDING, round((HEIGHT + lettering_cap_height(SIZE)) / 2)}, SIZE,
                     tags[i].lit ? INK_PAPER : tags[i].ink, tags[i].text);
    }
}
