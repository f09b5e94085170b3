#include "text/lettering.h"

#include "base/memory.h"
#include "base/utf8.h"
#include "math/exact.h"
#include "text/font.h"

#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_malloc(size, user) ((void)(user), memory_alloc(size, 1))
#define STBTT_free(block, user) ((void)(user), free(block))
#define STBTT_sqrt(x) sqrt(x)
#define STBTT_pow(x, y) exact_pow(x, y)
#define STBTT_cos(x) exact_sincos(x).cos
#define STBTT_acos(x) (exact_atan2_degrees(sqrt(1 - (x) * (x)), x) * RADIANS_PER_DEGREE)
#include <stb/stb_truetype.h>

// Walks along a text. Places are in the font's whole units, so that no rounding builds up.
typedef struct {
    stbtt_fontinfo font;
    float scale; // pixels in a unit
    const char *rest;
    uint32_t character;
    int glyph;          // -1 before the first, and 0 where the font lacks the character
    int64_t start, end; // of the glyph's advance
} Pen;

static Pen pen_start(const char *text, double size) {
    Pen pen = {.rest = text, .glyph = -1};
    stbtt_InitFont(&pen.font, font_file, 0);
    pen.scale = stbtt_ScaleForMappingEmToPixels(&pen.font, (float)size);
    return pen;
}

static bool is_control(uint32_t character) {
    return character < 0x20 || (character >= 0x7f && character < 0xa0);
}

// False at the end of the text.
static bool pen_next(Pen *pen) {
    if (!*pen->rest)
        return false;
    int previous = pen->glyph, advance = 0;
    pen->character = utf8_next(&pen->rest);
    pen->glyph =
        stbtt_FindGlyphIndex(&pen->font, is_control(pen->character) ? ' ' : (int)pen->character);
    stbtt_GetGlyphHMetrics(&pen->font, pen->glyph, &advance, NULL);
    pen->start = pen->end;
    if (previous >= 0)
        pen->start += stbtt_GetGlyphKernAdvance(&pen->font, previous, pen->glyph);
    pen->end = pen->start + advance;
    return true;
}

static double pen_width(const Pen *pen) {
    return (double)pen->end * pen->scale;
}

// Where a glyph's ink lies, and how far its origin is into a pixel.
typedef struct {
    int left, top, width, height;
    float shift_x, shift_y;
} Imprint;

static Imprint pen_imprint(const Pen *pen, double x, double y) {
    x += (double)pen->start * pen->scale;
    float shift_x = (float)(x - floor(x)), shift_y = (float)(y - floor(y));
    int left = 0, top = 0, right = 0, bottom = 0;
    stbtt_GetGlyphBitmapBoxSubpixel(&pen->font, pen->glyph, pen->scale, pen->scale, shift_x,
                                    shift_y, &left, &top, &right, &bottom);
    return (Imprint){
        (int)floor(x) + left, (int)floor(y) + top, right - left, bottom - top, shift_x, shift_y};
}

static Lettering ink_bounds(Pen pen, double x, double y) {
    int left = INT_MAX, top = INT_MAX, right = INT_MIN, bottom = INT_MIN;
    while (pen_next(&pen)) {
        Imprint ink = pen_imprint(&pen, x, y);
        if (!ink.width || !ink.height)
            continue;
        left = ink.left < left ? ink.left : left;
        top = ink.top < top ? ink.top : top;
        right = ink.left + ink.width > right ? ink.left + ink.width : right;
        bottom = ink.top + ink.height > bottom ? ink.top + ink.height : bottom;
    }
    return left < right ? (Lettering){left, top, right - left, bottom - top, NULL} : (Lettering){0};
}

// Neighbouring glyphs may share pixels, so each is drawn apart and then added.
static void add_glyph(const Lettering *lettering, const Pen *pen, Imprint ink) {
    uint8_t *glyph = memory_alloc((size_t)ink.width, (size_t)ink.height);
    stbtt_MakeGlyphBitmapSubpixel(&pen->font, glyph, ink.width, ink.height, ink.width, pen->scale,
                                  pen->scale, ink.shift_x, ink.shift_y, pen->glyph);
    for (int y = 0; y < ink.height; y++) {
        size_t row = (size_t)(ink.top - lettering->top + y) * (size_t)lettering->width;
        for (int x = 0; x < ink.width; x++) {
            uint8_t *level = &lettering->coverage[row + (size_t)(ink.left - lettering->left + x)];
            int sum = *level + glyph[y * ink.width + x];
            *level = (uint8_t)(sum < 255 ? sum : 255);
        }
    }
    free(glyph);
}

Lettering lettering_draw(const char *text, double size, double x, double y) {
    Pen pen = pen_start(text, size);
    Lettering lettering = ink_bounds(pen, x, y);
    lettering.coverage = memory_alloc((size_t)lettering.width, (size_t)lettering.height);
    while (pen_next(&pen))
        add_glyph(&lettering, &pen, pen_imprint(&pen, x, y));
    return lettering;
}

double lettering_width(const char *text, double size) {
    Pen pen = pen_start(text, size);
    while (pen_next(&pen))
        continue;
    return pen_width(&pen);
}

size_t lettering_fit(const char *text, double size, double width) {
    Pen pen = pen_start(text, size);
    size_t length = 0;
    while (pen_next(&pen) && pen_width(&pen) <= width)
        length = (size_t)(pen.rest - text);
    return length;
}

double lettering_cap_height(double size) {
    Pen pen = pen_start("", size);
    int top = 0;
    stbtt_GetCodepointBox(&pen.font, 'H', NULL, NULL, NULL, &top);
    return (double)top * pen.scale;
}

uint32_t lettering_missing(const char *text) {
    Pen pen = pen_start(text, 1);
    while (pen_next(&pen))
        if (!pen.glyph)
            return pen.character;
    return 0;
}
