#include "review/canvas/overlay.h"

#include "core/math/exact.h"

#include <math.h>
#include <stddef.h>

enum { OUTLINE = 3, DASH = 5 }; // samples wide, and pixels long
static const double TRACE = 0.4, SAMPLE_SHARE = 1.0 / (GHOST_SAMPLES * GHOST_SAMPLES);
static const double MUTED_GREY = 0.7, MUTED_LIGHT = 0.75;
static const double LEAST_SHADE = 0.25, FULL_SHADE = 190; // the level that gives the whole ink

static double grey_of(const uint8_t *pixel) {
    return 0.3 * pixel[0] + 0.59 * pixel[1] + 0.11 * pixel[2];
}

// The picture's edge is no edge of a shape.
static bool sample(const bool *mask, Canvas canvas, int x, int y) {
    int width = canvas.width * GHOST_SAMPLES, height = canvas.height * GHOST_SAMPLES;
    return mask[(size_t)clamp(y, 0, height - 1) * (size_t)width + (size_t)clamp(x, 0, width - 1)];
}

static bool is_outline(const bool *mask, Canvas canvas, int x, int y) {
    for (int down = -OUTLINE; down <= OUTLINE; down++)
        for (int across = -OUTLINE; across <= OUTLINE; across++)
            if (across * across + down * down <= OUTLINE * OUTLINE &&
                !sample(mask, canvas, x + across, y + down))
                return true;
    return false;
}

static void draw_pixel(Canvas canvas, const Ghost *ghost, int x, int y) {
    double body = 0, outline = 0;
    bool gap = ghost->dashed && (x / DASH + y / DASH) % 2;
    for (int i = 0; i < GHOST_SAMPLES * GHOST_SAMPLES; i++) {
        int across = x * GHOST_SAMPLES + i % GHOST_SAMPLES;
        int down = y * GHOST_SAMPLES + i / GHOST_SAMPLES;
        if (!sample(ghost->mask, canvas, across, down))
            continue;
        bool hidden = sample(ghost->solid, canvas, across, down);
        body += hidden ? 0 : SAMPLE_SHARE;
        if (!gap && is_outline(ghost->mask, canvas, across, down))
            outline += SAMPLE_SHARE * (hidden ? TRACE : 1);
    }
    Ink ink = ghost->ink;
    double grey = grey_of(ghost->rgba + 4 * ((size_t)y * (size_t)canvas.width + (size_t)x));
    double shade = lerp(LEAST_SHADE, 1, fmin(grey / FULL_SHADE, 1));
    Ink shaded = {(uint8_t)(ink.red * shade), (uint8_t)(ink.green * shade),
                  (uint8_t)(ink.blue * shade), ink.alpha};
    canvas_blend(canvas, x, y, shaded, body);
    ink.alpha = 255;
    canvas_blend(canvas, x, y, ink, outline);
}

void ghost_draw(Canvas canvas, const Ghost *ghost) {
    for (int y = 0; y < canvas.height; y++)
        for (int x = 0; x < canvas.width; x++)
            draw_pixel(canvas, ghost, x, y);
}

void ghost_mute(Canvas canvas, const bool *solid) {
    for (int y = 0; y < canvas.height; y++)
        for (int x = 0; x < canvas.width; x++) {
            double share = 0;
            for (int i = 0; i < GHOST_SAMPLES * GHOST_SAMPLES; i++)
                share +=
                    SAMPLE_SHARE * !sample(solid, canvas, x * GHOST_SAMPLES + i % GHOST_SAMPLES,
                                           y * GHOST_SAMPLES + i / GHOST_SAMPLES);
            uint8_t grey = (uint8_t)grey_of(canvas_part(canvas, x, y, 1, 1).rgba);
            canvas_blend(canvas, x, y, (Ink){grey, grey, grey, 255}, share * MUTED_GREY);
            canvas_blend(canvas, x, y, (Ink){0, 0, 0, 255}, share * (1 - MUTED_LIGHT));
        }
}
