#include "review/canvas/canvas.h"

#include "core/base/memory.h"
#include "core/math/exact.h"
#include "core/text/text.h"

#include <stdlib.h>
#include <string.h>

static const char ELLIPSIS[] = "…";

static uint8_t *pixel_at(Canvas canvas, int x, int y) {
    return canvas.rgba + 4 * ((size_t)y * (size_t)canvas.stride + (size_t)x);
}

void canvas_blend(Canvas canvas, int x, int y, Ink ink, double coverage) {
    if (coverage <= 0 || x < 0 || y < 0 || x >= canvas.width || y >= canvas.height)
        return;
    uint8_t *pixel = pixel_at(canvas, x, y);
    const uint8_t levels[] = {ink.red, ink.green, ink.blue};
    double share = fmin(coverage, 1) * ink.alpha / 255;
    for (int i = 0; i < 3; i++)
        pixel[i] = (uint8_t)round(lerp(pixel[i], levels[i], share));
}

Canvas canvas_create(int width, int height, Ink ink) {
    Canvas canvas = {width, height, width, memory_alloc((size_t)width * (size_t)height, 4)};
    const uint8_t pixel[] = {ink.red, ink.green, ink.blue, 255};
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            memcpy(pixel_at(canvas, x, y), pixel, sizeof pixel);
    return canvas;
}

void canvas_destroy(Canvas canvas) {
    free(canvas.rgba);
}

Canvas canvas_part(Canvas canvas, int left, int top, int width, int height) {
    if (left >= canvas.width || top >= canvas.height)
        return (Canvas){0, 0, canvas.stride, canvas.rgba};
    return (Canvas){(int)clamp(width, 0, canvas.width - left),
                    (int)clamp(height, 0, canvas.height - top), canvas.stride,
                    pixel_at(canvas, left, top)};
}

void canvas_paste(Canvas canvas, const uint8_t *rgba) {
    size_t row = 4 * (size_t)canvas.width;
    for (int y = 0; y < canvas.height; y++)
        memcpy(pixel_at(canvas, 0, y), rgba + (size_t)y * row, row);
}

void canvas_fill(Canvas canvas, Ink ink) {
    for (int y = 0; y < canvas.height; y++)
        for (int x = 0; x < canvas.width; x++)
            canvas_blend(canvas, x, y, ink, 1);
}

static double distance_to_segment(Spot spot, Spot from, Spot to) {
    return vec_distance_to_segment((Vec3){spot.x, spot.y, 0}, (Vec3){from.x, from.y, 0},
                                   (Vec3){to.x, to.y, 0});
}

// What lies between `inner` and `outer` pixels from a segment.
typedef struct {
    Spot from, to;
    double inner, outer;
} Band;

// Taken over the pixel's four quarters: from its centre alone, a thin diagonal looks like rope.
static double band_coverage(const Band *band, int x, int y) {
    if (distance_to_segment((Spot){x + 0.5, y + 0.5}, band->from, band->to) > band->outer + 1)
        return 0;
    double sum = 0;
    for (int quarter = 0; quarter < 4; quarter++) {
        Spot centre = {x + (quarter & 1 ? 0.75 : 0.25), y + (quarter & 2 ? 0.75 : 0.25)};
        double distance = distance_to_segment(centre, band->from, band->to);
        sum += fmax(fmin(band->outer, distance + 0.25) - fmax(band->inner, distance - 0.25), 0);
    }
    return sum / 2;
}

static void ink_band(Canvas canvas, Band band, Ink ink) {
    Spot from = band.from, to = band.to;
    if (!isfinite(from.x + from.y + to.x + to.y))
        return;
    double reach = band.outer + 1;
    int left = (int)clamp(fmin(from.x, to.x) - reach, 0, canvas.width);
    int right = (int)clamp(fmax(from.x, to.x) + reach, 0, canvas.width);
    int top = (int)clamp(fmin(from.y, to.y) - reach, 0, canvas.height);
    int bottom = (int)clamp(fmax(from.y, to.y) + reach, 0, canvas.height);
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++)
            canvas_blend(canvas, x, y, ink, band_coverage(&band, x, y));
}

void canvas_line(Canvas canvas, Spot from, Spot to, double width, Ink ink) {
    ink_band(canvas, (Band){from, to, -width / 2, width / 2}, ink);
}

void canvas_disc(Canvas canvas, Spot centre, double radius, Ink ink) {
    ink_band(canvas, (Band){centre, centre, -radius, radius}, ink);
}

void canvas_ring(Canvas canvas, Spot centre, double radius, double width, Ink ink) {
    ink_band(canvas, (Band){centre, centre, radius - width / 2, radius + width / 2}, ink);
}

// A copy of as much of `text` as fits. Release with free().
static char *shorten(const char *text, double size, double room) {
    size_t length = lettering_fit(text, size, room);
    if (text[length])
        length = lettering_fit(text, size, room - lettering_width(ELLIPSIS, size));
    char *shown = memory_alloc(length + sizeof ELLIPSIS, 1);
    memcpy(shown, text, length);
    if (text[length])
        memcpy(shown + length, ELLIPSIS, sizeof ELLIPSIS);
    return shown;
}

double canvas_label(Canvas canvas, Spot at, double size, Ink ink, const char *text) {
    char *shown = shorten(text, size, canvas.width - at.x);
    Lettering lettering = lettering_draw(shown, size, at.x, at.y);
    for (int y = 0; y < lettering.height; y++)
        for (int x = 0; x < lettering.width; x++)
            canvas_blend(canvas, lettering.left + x, lettering.top + y, ink,
                         lettering.coverage[y * lettering.width + x] / 255.0);
    double end = at.x + lettering_width(shown, size);
    free(lettering.coverage);
    free(shown);
    return end;
}
