// A film written inside a test, ready to be drawn.
#pragma once

#include "render/frame/renderer.h"
#include "support/project.h"

typedef struct {
    Project *project;
    RenderContext *context;
    Renderer *renderer;
    int width, height;
} Shoot;

// The film's text is `format`, filled in as by printf.
Shoot shoot_start(RenderOptions options, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void shoot_end(const Shoot *shoot);

// One channel of a pixel as it is shown, decoded from sRGB.
double shoot_shown(const Shoot *shoot, const uint8_t *picture, int x, int y, int channel);
// The scene's linear light behind that pixel, unrounded. `picture` must be the one drawn last.
double shoot_light(const Shoot *shoot, const uint8_t *picture, int x, int y, int channel);
// The mean of green over the 3 × 3 pixels round a point, in the frame drawn last.
double shoot_light_at(const Shoot *shoot, const uint8_t *picture, Vec3 point);
