#include "core/text/text.h"

#include "core/base/embed.h"
#include "core/base/memory.h"
#include "core/base/utf8.h"
#include "core/math/exact.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_malloc(size, user) ((void)(user), memory_alloc(size, 1))
#define STBTT_free(block, user) ((void)(user), free(block))
#define STBTT_sqrt(x) sqrt(x)
#define STBTT_pow(x, y) exact_pow(x, y)
#define STBTT_cos(x) exact_sincos(x).cos
#define STBTT_acos(x) (exact_atan2_degrees(sqrt(1 - (x) * (x)), x) * RADIANS_PER_DEGREE)
#include <stb/stb_truetype.h>

// The one font is built in, because a system's would change a picture from one machine to the next.
EMBED_FILE(font_file, "src/core/text/GentiumBookPlus-Regular.ttf");
extern const unsigned char font_file[];

// In the font's units, 2048 to the em: how far a round small letter reaches, and a mark may move.
enum { SMALL_TOP = 960, SMALL_BOTTOM = -30, FURTHEST_MARK = 2048 };
enum { DOTLESS_I = 0x131, DOTLESS_J = 0x237 };

// In the font's units, with y up.
typedef struct {
    int left, bottom, right, top;
} GlyphBox;

// Walks along a text. Places are in the font's whole units, so that no rounding builds up.
typedef struct {
    stbtt_fontinfo font;
    float scale; // pixels in a unit
    const char *rest;
    uint32_t character;
    int glyph;          // 0 where the font lacks the character
    int64_t start, end; // the glyph's origin, and how far the pen has come
    int rise;
    int letter; // the last glyph that was not a mark, or -1
    int64_t letter_start;
    GlyphBox cluster; // that letter's ink, with the height of its marks so far
} Pen;

static Pen pen_start(const char *text, double size) {
    Pen pen = {.rest = text, .letter = -1};
    stbtt_InitFont(&pen.font, font_file, 0);
    pen.scale = stbtt_ScaleForMappingEmToPixels(&pen.font, (float)size);
    return pen;
}

static bool is_control(uint32_t character) {
    return character < 0x20 || (character >= 0x7f && character < 0xa0);
}

static int glyph_of(const Pen *pen, uint32_t character) {
    return stbtt_FindGlyphIndex(&pen->font, is_control(character) ? ' ' : (int)character);
}

static int advance_of(const Pen *pen, int glyph) {
    int advance = 0;
    stbtt_GetGlyphHMetrics(&pen->font, glyph, &advance, NULL);
    return advance;
}

static GlyphBox box_of(const Pen *pen, int glyph) {
    GlyphBox box = {0};
    stbtt_GetGlyphBox(&pen->font, glyph, &box.left, &box.bottom, &box.right, &box.top);
    return box;
}

// A mark has no advance, and its ink lies back over the letter before. One that joins two letters
// is left where the font has it.
static bool is_mark(const Pen *pen, int glyph) {
    if (advance_of(pen, glyph))
        return false;
    GlyphBox box = box_of(pen, glyph);
    return box.left < 0 && box.right <= 0;
}

static bool mark_above_follows(const Pen *pen) {
    for (const char *rest = pen->rest; *rest;) {
        int glyph = glyph_of(pen, utf8_next(&rest));
        if (!is_mark(pen, glyph))
            return false;
        if (box_of(pen, glyph).bottom > SMALL_TOP)
            return true;
    }
    return false;
}

// The font draws its marks for a small letter. They move out to clear a taller or a deeper one,
// and each other.
static void place_mark(Pen *pen) {
    GlyphBox mark = box_of(pen, pen->glyph), *cluster = &pen->cluster;
    pen->start = pen->letter_start + (cluster->left + cluster->right - mark.left - mark.right) / 2;
    pen->rise = 0;
    if (mark.bottom > SMALL_TOP) {
        pen->rise = (int)clamp(cluster->top - SMALL_TOP, 0, FURTHEST_MARK);
        cluster->top = mark.top + pen->rise;
    } else if (mark.top < SMALL_BOTTOM) {
        pen->rise = (int)clamp(cluster->bottom - SMALL_BOTTOM, -FURTHEST_MARK, 0);
        cluster->bottom = mark.bottom + pen->rise;
    }
}

static void place_letter(Pen *pen) {
    // An accent takes the place of the dot.
    if ((pen->character == 'i' || pen->character == 'j') && mark_above_follows(pen))
        pen->glyph = glyph_of(pen, pen->character == 'i' ? DOTLESS_I : DOTLESS_J);
    pen->start = pen->end;
    if (pen->letter >= 0)
        pen->start += stbtt_GetGlyphKernAdvance(&pen->font, pen->letter, pen->glyph);
    pen->end = pen->start + advance_of(pen, pen->glyph);
    pen->rise = 0;
    pen->letter = pen->glyph;
    pen->letter_start = pen->start;
    pen->cluster = box_of(pen, pen->glyph);
}

// False at the end of the text.
static bool pen_next(Pen *pen) {
    if (!*pen->rest)
        return false;
    pen->character = utf8_next(&pen->rest);
    pen->glyph = glyph_of(pen, pen->character);
    if (is_mark(pen, pen->glyph))
        place_mark(pen);
    else
        place_letter(pen);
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
    y -= (double)pen->rise * pen->scale;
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

bool lettering_starts_with_mark(const char *text) {
    Pen pen = pen_start(text, 1);
    return pen_next(&pen) && is_mark(&pen, pen.glyph);
}

uint32_t lettering_missing(const char *text) {
    Pen pen = pen_start(text, 1);
    while (pen_next(&pen))
        if (!pen.glyph)
            return pen.character;
    return 0;
}
