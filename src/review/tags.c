#include "review/tags.h"

#include "math/exact.h"
#include "review/sheet.h"
#include "text/lettering.h"

enum { RINGS = 8, WAYS = 12 }; // of the places that are tried round a spot
static const double SIZE = 19, HEIGHT = 24, PADDING = 5, NEAREST = 22, CLEARANCE = 3; // pixels

static bool overlap(Bounds a, Bounds b) {
    return a.left < b.right + CLEARANCE && b.left < a.right + CLEARANCE &&
           a.top < b.bottom + CLEARANCE && b.top < a.bottom + CLEARANCE;
}

// The ways go from straight up to straight down, to right and left in turn.
static Bounds place_at(Canvas canvas, const Tag *tag, int attempt) {
    int ring = attempt / WAYS, way = attempt % WAYS, turns = (way + 1) / 2;
    SinCos turn = exact_sincos_degrees(turns * (way % 2 ? 360.0 : -360.0) / WAYS);
    double width = ceil(lettering_width(tag->text, SIZE) + 2 * PADDING);
    double away = NEAREST + ring * HEIGHT;
    double left = tag->spot.x + turn.sin * (away + width / 2) - width / 2;
    double top = tag->spot.y - turn.cos * (away + HEIGHT / 2) - HEIGHT / 2;
    left = round(fmax(fmin(left, canvas.width - width), 0));
    top = round(fmax(fmin(top, canvas.height - HEIGHT), 0));
    return (Bounds){left, top, left + width, top + HEIGHT};
}

static Bounds find_place(Canvas canvas, const Tag *tags, int count, const Bounds *taken,
                         int index) {
    for (int attempt = 0; attempt < RINGS * WAYS; attempt++) {
        Bounds place = place_at(canvas, &tags[index], attempt);
        bool clear = true;
        for (int i = 0; i < count; i++) {
            Spot spot = tags[i].spot;
            clear = clear && !overlap(place, (Bounds){spot.x, spot.y, spot.x, spot.y}) &&
                    (i >= index || !overlap(place, taken[i]));
        }
        if (clear)
            return place;
    }
    return place_at(canvas, &tags[index], 0);
}

void tags_draw(Canvas canvas, const Tag *tags, int count) {
    Bounds places[MOST_TAGS];
    for (int i = 0; i < count; i++) {
        Bounds place = places[i] = find_place(canvas, tags, count, places, i);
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
