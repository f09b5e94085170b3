#include "render/cards/card.h"

#include "core/base/memory.h"
#include "core/math/exact.h"
#include "core/math/srgb.h"
#include "core/text/text.h"
#include "film/format/digest.h"
#include "render/cards/figure.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Where a card's lettering goes. Lengths are in pixels, and y runs down.

// Rows that are each centred on the picture.
typedef struct {
    Rows rows;
    double size;     // the em
    double baseline; // of the first row
    double leading;  // from one baseline to the next
} TextBlock;

typedef struct {
    TextBlock heading, lines;
    double rule_y, rule_length, rule_weight; // the length is 0 when there is no rule
} CardLayout;

// Shares of the picture. The text stays within the first two, and what height is left over is
// shared unequally, because a block at the true centre seems to sag.
static const double SAFE_WIDTH = 0.8, SAFE_HEIGHT = 0.76, SPACE_ABOVE = 0.47;
// A figure lies between these shares of the height, and the text below it.
static const double FIGURE_TOP = 0.07, FIGURE_BOTTOM = 0.62;

typedef struct {
    double size;    // as a share of the picture's shorter side
    double leading; // ems
    double measure; // ems: a longer row is tiring to read, however wide the picture
    int most_rows;  // for each line written; it is made smaller rather than wrapped further
} TextStyle;

static const TextStyle HEADING = {0.125, 1.14, 16, 2}, LINES = {0.044, 1.5, 26, 0};

// In ems of the lines.
static const double GAP = 1.7, RULED_GAP = 2.9, RULE_LENGTH = 5, RULE_WEIGHT = 0.05;
// In ems of the heading: more room for its descenders.
static const double HEADING_CLEARANCE = 0.1;

// Text shrinks in steps. Below the least scale, only the picture's height makes it shrink further.
static const double SHRINK = 0.96, LEAST_SCALE = 0.5;
// The heading stays at least this much larger than the lines.
static const double LEAST_CONTRAST = 1.4;

typedef struct {
    const char *text;
    const TextStyle *style;
    double full_size, room; // pixels
} TextPassage;

// Small type may run longer, so that a crowded card uses the picture's width.
static double measure_of(const TextPassage *passage, double size) {
    return fmin(passage->room, passage->style->measure * passage->full_size) / size;
}

static TextBlock set_block(Arena *arena, const TextPassage *passage, double size) {
    return (TextBlock){paragraph_wrap(arena, passage->text, measure_of(passage, size)), size, 0,
                       size * passage->style->leading};
}

// The size at which the passage breaks well, whatever its height.
static double comfortable_size(const TextPassage *passage) {
    Arena *scratch = arena_create();
    int most_rows =
        passage->style->most_rows * paragraph_wrap(scratch, passage->text, INFINITY).count;
    double size = passage->full_size;
    while (size * SHRINK >= LEAST_SCALE * passage->full_size) {
        Rows rows = set_block(scratch, passage, size).rows;
        if (!rows.splits_word && (!most_rows || rows.count <= most_rows))
            break;
        size *= SHRINK;
    }
    arena_destroy(scratch);
    return size;
}

// Puts the top of the block's capitals at `top`, and returns its last baseline.
static double place_block(TextBlock *block, double top) {
    if (!block->rows.count)
        return top;
    block->baseline = top + lettering_cap_height(block->size);
    return block->baseline + (block->rows.count - 1) * block->leading;
}

// Returns the last baseline.
static double stack(CardLayout *layout, bool ruled, double top) {
    double y = place_block(&layout->heading, top), em = layout->lines.size;
    if (layout->heading.rows.count && layout->lines.rows.count) {
        double gap = (ruled ? RULED_GAP : GAP) * em;
        y += HEADING_CLEARANCE * layout->heading.size;
        layout->rule_y = y + gap / 2;
        layout->rule_length = ruled ? RULE_LENGTH * em : 0;
        layout->rule_weight = RULE_WEIGHT * em;
        y += gap;
    }
    return place_block(&layout->lines, y);
}

static double height_at(const TextPassage *heading, const TextPassage *lines, CardLayout layout,
                        bool ruled) {
    Arena *scratch = arena_create();
    layout.heading = set_block(scratch, heading, layout.heading.size);
    layout.lines = set_block(scratch, lines, layout.lines.size);
    arena_destroy(scratch);
    return stack(&layout, ruled, 0);
}

static TextBlock finish_block(Arena *arena, const TextPassage *passage, double size) {
    return (TextBlock){paragraph_balance(arena, passage->text, measure_of(passage, size)), size, 0,
                       size * passage->style->leading};
}

// Pictures of one shape get the same layout, to scale. Text that would not fit is made smaller.
static CardLayout card_layout(Arena *arena, const Card *card, int width, int height) {
    double unit = fmin(height, width), room = SAFE_WIDTH * width;
    double top = card->figure ? FIGURE_BOTTOM * height : 0;
    TextPassage heading = {paragraph_tidy(arena, card->heading), &HEADING, HEADING.size * unit,
                           room};
    TextPassage lines = {paragraph_tidy(arena, card->lines), &LINES, LINES.size * unit, room};
    CardLayout layout = {.heading.size = comfortable_size(&heading)};
    layout.lines.size = fmin(comfortable_size(&lines), layout.heading.size / LEAST_CONTRAST);
    while (height_at(&heading, &lines, layout, card->rule) > SAFE_HEIGHT * (height - top)) {
        layout.heading.size *= SHRINK;
        layout.lines.size *= SHRINK;
    }
    layout.heading = finish_block(arena, &heading, layout.heading.size);
    layout.lines = finish_block(arena, &lines, layout.lines.size);
    double spare = height - top - stack(&layout, card->rule, 0);
    stack(&layout, card->rule, top + SPACE_ABOVE * spare);
    return layout;
}

// Drawing the card.

typedef enum { INK_HEADING, INK_LINES, INK_COUNT } CardInk;

enum { COVERAGE_LEVELS = 256, FULL_COVERAGE = COVERAGE_LEVELS - 1 };

// Light raised to this power fades at a pace that looks even.
static const double FADE_GAMMA = 2.2;
// Of full ink, at the middle of the rule. It thins to nothing at its ends.
static const double RULE_STRENGTH = 0.6;

typedef struct {
    uint8_t ink, coverage;
} Dot;

struct CardPicture {
    const Card *card;
    int width, height;
    Dot *dots;
};

static void add_ink(CardPicture *picture, int x, int y, CardInk ink, int coverage) {
    if (x < 0 || x >= picture->width || y < 0 || y >= picture->height || !coverage)
        return;
    Dot *dot = &picture->dots[(size_t)y * (size_t)picture->width + (size_t)x];
    int sum = dot->coverage + coverage;
    *dot = (Dot){(uint8_t)ink, (uint8_t)(sum < FULL_COVERAGE ? sum : FULL_COVERAGE)};
}

// Each baseline lies between two rows of pixels, so that the serifs on it are sharp.
static void draw_block(CardPicture *picture, const TextBlock *block, CardInk ink) {
    for (int row = 0; row < block->rows.count; row++) {
        const char *text = block->rows.rows[row];
        double left = (picture->width - lettering_width(text, block->size)) / 2;
        double baseline = round(block->baseline + row * block->leading);
        Lettering drawn = lettering_draw(text, block->size, left, baseline);
        const uint8_t *coverage = drawn.coverage;
        for (int y = 0; y < drawn.height; y++)
            for (int x = 0; x < drawn.width; x++)
                add_ink(picture, drawn.left + x, drawn.top + y, ink, *coverage++);
        free(drawn.coverage);
    }
}

// A swelled rule, centred on a row of pixels.
static void draw_rule(CardPicture *picture, const CardLayout *layout) {
    if (layout->rule_length <= 0)
        return;
    int middle = (int)layout->rule_y, reach = (int)layout->rule_weight + 1;
    for (int x = 0; x < picture->width; x++) {
        double along = (2 * x + 1 - picture->width) / layout->rule_length;
        double half = layout->rule_weight * fmax(1 - along * along, 0) / 2;
        for (int y = -reach; y <= reach; y++) {
            double covered = fmax(fmin(y + 0.5, half) - fmax(y - 0.5, -half), 0);
            add_ink(picture, x, middle + y, INK_LINES,
                    (int)round(FULL_COVERAGE * RULE_STRENGTH * covered));
        }
    }
}

// With no text, it is in the middle and as tall as text may be.
static void draw_figure(CardPicture *picture, bool alone) {
    double share = alone ? SAFE_HEIGHT : FIGURE_BOTTOM - FIGURE_TOP;
    int width = (int)ceil(SAFE_WIDTH * picture->width), height = (int)ceil(share * picture->height);
    int left = (picture->width - width) / 2;
    int top = alone ? (picture->height - height) / 2 : (int)(FIGURE_TOP * picture->height);
    FigureDrawing drawn = figure_draw(picture->card->figure, width, height);
    for (int y = 0, at = 0; y < height; y++)
        for (int x = 0; x < width; x++, at++) {
            add_ink(picture, left + x, top + y, INK_LINES, drawn.body[at]);
            add_ink(picture, left + x, top + y, INK_HEADING, drawn.graph[at]);
        }
    free(drawn.body);
    free(drawn.graph);
}

CardPicture *card_picture_create(const Card *card, int width, int height) {
    CardPicture *picture = memory_alloc(1, sizeof *picture);
    Dot *dots = memory_alloc((size_t)width * (size_t)height, sizeof *dots);
    *picture = (CardPicture){card, width, height, dots};
    Arena *arena = arena_create();
    CardLayout layout = card_layout(arena, card, width, height);
    draw_block(picture, &layout.heading, INK_HEADING);
    draw_block(picture, &layout.lines, INK_LINES);
    draw_rule(picture, &layout);
    if (card->figure)
        draw_figure(picture, !layout.heading.rows.count && !layout.lines.rows.count);
    arena_destroy(arena);
    return picture;
}

void card_picture_destroy(CardPicture *picture) {
    if (picture)
        free(picture->dots);
    free(picture);
}

// A frame is taken at its middle, so the two fades mirror each other and no card is all black.
double card_light(const Card *card, int frame) {
    double since = frame + 0.5, until = card->frame_count - since;
    double share = fmin(since < card->fade_in ? since / card->fade_in : 1,
                        until < card->fade_out ? until / card->fade_out : 1);
    return share < 1 ? exact_pow(smoothstep(share), FADE_GAMMA) : 1;
}

// There is no dither: the ground is one level all over, so it has no gradient to break into bands,
// and an encoder would keep the noise in some blocks and lose it in others.
void card_draw(const CardPicture *picture, double light, uint8_t *rgba, uint16_t *deep) {
    const Card *card = picture->card;
    const Color ground = card->background, inks[] = {card->heading_color, card->line_color};
    uint8_t palette[INK_COUNT][COVERAGE_LEVELS][4];
    uint16_t deep_palette[INK_COUNT][COVERAGE_LEVELS][4];
    for (int ink = 0; ink < INK_COUNT; ink++)
        for (int level = 0; level < COVERAGE_LEVELS; level++) {
            double share = (double)level / FULL_COVERAGE;
            double color[4] = {srgb_encode(light * lerp(ground.r, inks[ink].r, share)),
                               srgb_encode(light * lerp(ground.g, inks[ink].g, share)),
                               srgb_encode(light * lerp(ground.b, inks[ink].b, share)), 1};
            for (int channel = 0; channel < 4; channel++) {
                palette[ink][level][channel] = (uint8_t)round(UINT8_MAX * color[channel]);
                deep_palette[ink][level][channel] = (uint16_t)round(UINT16_MAX * color[channel]);
            }
        }
    size_t count = (size_t)picture->width * (size_t)picture->height;
    for (size_t i = 0; i < count; i++)
        memcpy(rgba + 4 * i, palette[picture->dots[i].ink][picture->dots[i].coverage], 4);
    for (size_t i = 0; deep && i < count; i++)
        memcpy(deep + 4 * i, deep_palette[picture->dots[i].ink][picture->dots[i].coverage],
               4 * sizeof *deep);
}

Fingerprint card_fingerprint(const Card *card, int width, int height) {
    Digest digest = {0};
    const double values[] = {width, height, card->frame_count, card->fade_in, card->fade_out};
    digest_bytes(&digest, values, sizeof values);
    digest_text(&digest, card->heading);
    digest_text(&digest, card->lines);
    digest_fields(&digest, &CARD_FIELDS, card, USE_DRAWN, NAN);
    if (card->figure)
        figure_digest(&digest, card->figure);
    return digest_finish(&digest);
}
