#include "render/cards/card_layout.h"

#include "core/text/lettering.h"

#include <math.h>

// Shares of the picture. The text stays within the first two, and what height is left over is
// shared unequally, because a block at the true centre seems to sag.
static const double SAFE_WIDTH = 0.8, SAFE_HEIGHT = 0.76, SPACE_ABOVE = 0.47;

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

CardLayout card_layout(Arena *arena, const Card *card, int width, int height) {
    double unit = fmin(height, width), room = SAFE_WIDTH * width;
    TextPassage heading = {paragraph_tidy(arena, card->heading), &HEADING, HEADING.size * unit,
                           room};
    TextPassage lines = {paragraph_tidy(arena, card->lines), &LINES, LINES.size * unit, room};
    CardLayout layout = {.heading.size = comfortable_size(&heading)};
    layout.lines.size = fmin(comfortable_size(&lines), layout.heading.size / LEAST_CONTRAST);
    while (height_at(&heading, &lines, layout, card->rule) > SAFE_HEIGHT * height) {
        layout.heading.size *= SHRINK;
        layout.lines.size *= SHRINK;
    }
    layout.heading = finish_block(arena, &heading, layout.heading.size);
    layout.lines = finish_block(arena, &lines, layout.lines.size);
    double spare = height - stack(&layout, card->rule, 0);
    stack(&layout, card->rule, SPACE_ABOVE * spare);
    return layout;
}
