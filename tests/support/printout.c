#include "support/printout.h"

#include "core/base/memory.h"
#include "core/text/text.h"
#include "support/unit.h"

#include <stdlib.h>

#ifndef __clang_analyzer__ // which would report on the decoder's own code
#define STB_IMAGE_IMPLEMENTATION
#endif
#define STBI_ONLY_JPEG
#define STBI_NO_LINEAR
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_image.h>

enum { INSET = 3 }; // pixels: JPEG blurs colour at a panel's edge

const uint8_t *printout_pixel(Canvas canvas, int x, int y) {
    assert_true(x >= 0 && x < canvas.width && y >= 0 && y < canvas.height);
    return canvas.rgba + 4 * (y * canvas.stride + x);
}

bool printout_shows(Canvas canvas, Spot spot, Ink ink) {
    const uint8_t *pixel = printout_pixel(canvas, (int)spot.x, (int)spot.y);
    return abs(pixel[0] - ink.red) + abs(pixel[1] - ink.green) + abs(pixel[2] - ink.blue) < 90;
}

static bool is_sky(Canvas page, int x, int y) {
    const uint8_t *pixel = printout_pixel(page, x, y);
    return pixel[1] > 75 && pixel[1] > pixel[0] + 30 && pixel[1] > pixel[2] + 30;
}

static void find_panels_across(Printout *printout, int top, int height) {
    for (int x = 0; x < printout->page.width; x++) {
        int left = x;
        while (is_sky(printout->page, x, top + INSET))
            x++;
        if (x == left)
            continue;
        assert_true(printout->panel_count < COUNT_OF(printout->panels));
        printout->panels[printout->panel_count++] =
            canvas_part(printout->page, left, top, x - left, height);
    }
}

static void find_panels(Printout *printout) {
    Canvas page = printout->page;
    int first = 0;
    while (first < page.width * page.height &&
           !is_sky(page, first % page.width, first / page.width))
        first++;
    for (int y = first / page.width; y < page.height; y++) {
        int top = y;
        while (is_sky(page, first % page.width + INSET, y))
            y++;
        if (y > top)
            find_panels_across(printout, top, y - top);
    }
}

FILE *printout_open(Printout *printout) {
    *printout = (Printout){0};
    return open_memstream(&printout->bytes, &printout->size);
}

void printout_read(Printout *printout, FILE *stream) {
    assert_int_equal(fclose(stream), 0);
    Canvas *page = &printout->page;
    page->rgba = stbi_load_from_memory((const uint8_t *)printout->bytes, (int)printout->size,
                                       &page->width, &page->height, NULL, 4);
    assert_non_null(page->rgba);
    page->stride = page->width;
    find_panels(printout);
}

void printout_release(const Printout *printout) {
    free(printout->bytes);
    stbi_image_free(printout->page.rgba);
}

static bool matches_at(Canvas page, const Lettering *lettering, int left, int top) {
    for (int y = 0; y < lettering->height; y++)
        for (int x = 0; x < lettering->width; x++) {
            int coverage = lettering->coverage[y * lettering->width + x];
            int level = page.rgba[4 * ((top + y) * page.stride + left + x) + 1];
            if (coverage > 220 ? level < 90 : coverage < 10 && level > 90)
                return false;
        }
    return true;
}

bool printout_says(const Printout *printout, const char *words, double size) {
    bool found = false;
    for (int eighths = 0; eighths < 8 && !found; eighths++) {
        Lettering lettering = lettering_draw(words, size, eighths / 8.0, 0);
        for (int y = 0; y + lettering.height <= printout->page.height && !found; y++)
            for (int x = 0; x + lettering.width <= printout->page.width && !found; x++)
                found = matches_at(printout->page, &lettering, x, y);
        free(lettering.coverage);
    }
    return found;
}
