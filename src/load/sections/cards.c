// The `cards` section.

#include "core/base/limits.h"
#include "core/base/utf8.h"
#include "core/text/text.h"
#include "load/sections/sections.h"

#include <string.h>

static const double USUAL_FADE_SHARE = 0.25; // of a card that is too short for the usual fade

static const char *read_lettering(Reader *reader, const Node *node) {
    const char *text = read_text(reader, node, "");
    uint32_t missing = lettering_missing(text);
    if (!node || !missing)
        return text;
    const char *start = text, *end = text;
    while (utf8_next(&end) != missing)
        start = end;
    report_error(reader->report, node->origin,
                 "a card cannot show '%.*s' (U+%04X): the font has no such character",
                 (int)(end - start), start, missing);
    return "";
}

static void check_length(Reader *reader, const Node *node, size_t bytes) {
    if (node && bytes > LIMIT_CARD_BYTES)
        report_error(reader->report, node->origin, "on a card, '%s' has at most %d bytes of text",
                     node->key, LIMIT_CARD_BYTES);
}

static const char *read_passage(Reader *reader, const Node *node) {
    const char *text = read_lettering(reader, node);
    check_length(reader, node, strlen(text));
    return text;
}

// One text, or a list of them.
static const char *read_lines(Reader *reader, const Node *node) {
    if (!node || node->kind != NODE_LIST)
        return read_passage(reader, node);
    const char **lines = ARENA_NEW(reader->arena, const char *, node->count);
    size_t bytes = 0;
    for (int i = 0; i < node->count && bytes <= LIMIT_CARD_BYTES; i++) {
        lines[i] = read_lettering(reader, node->items[i]);
        bytes += strlen(lines[i]) + (i > 0);
    }
    check_length(reader, node, bytes);
    char *joined = ARENA_NEW(reader->arena, char, bytes + 1), *end = joined;
    for (int i = 0; i < node->count && lines[i]; i++)
        end = stpcpy(stpcpy(end, i ? "\n" : ""), lines[i]);
    return joined;
}

static double read_fade(Reader *reader, const Node *node, double usual) {
    double seconds = read_length(reader, node, usual);
    if (!node || seconds >= 0)
        return seconds;
    report_error(reader->report, node->origin, "a fade cannot last less than 0 s");
    return usual;
}

// One time for both, or [in, out].
static void read_fades(Reader *reader, const Node *node, double longest, Card *card) {
    double frame = film_time(reader->film, 1), duration = frame * card->frame_count;
    double usual = fmin(longest, USUAL_FADE_SHARE * duration), in = usual, out = usual;
    if (!node || node->kind != NODE_LIST) {
        in = out = read_fade(reader, node, usual);
    } else if (read_tuple(reader, node, 2, "a time, or [in, out]")) {
        in = read_fade(reader, node->items[0], usual);
        out = read_fade(reader, node->items[1], usual);
    }
    // The duration has been rounded to a frame, which fades that just fill it must survive.
    if (node && card->frame_count && in + out > duration + frame / 2)
        report_error(reader->report, node->origin,
                     "the fades take %g s together, and the card lasts only %g s", in + out,
                     duration);
    card->fade_in = in / frame;
    card->fade_out = out / frame;
}

static Card read_card(Reader *reader, const Node *node, const Node *usual_heading,
                      const Names *actors) {
    if (!node)
        return (Card){0};
    Card card = {0};
    Fields fields = fields_read(reader, node, &CARD_FIELDS, &card);
    const Node *heading = node_get(node, "heading");
    const Node *duration = node_get(node, "duration");
    double seconds =
        read_length(reader, duration, duration ? NAN : field_row(fields, "duration")->usual[0]);
    card.frame_count = count_frames(reader, duration, seconds, "a card");
    card.heading = read_passage(reader, heading ? heading : usual_heading);
    card.lines = read_lines(reader, node_get(node, "lines"));
    const Node *figure = node_get(node, "figure");
    int actor = figure ? read_reference(reader, figure, actors, "actor") : -1;
    card.figure = actor < 0 ? NULL : reader->film->actors[actor].rig;
    if (node_get(node, "color") && !node_get(node, "line_color"))
        card.line_color = card.heading_color;
    read_fades(reader, node_get(node, "fade"), field_row(fields, "fade")->usual[0], &card);
    return card;
}

void load_cards(Reader *reader, const Node *root, const Names *actors) {
    const Node *cards = node_get(root, "cards");
    fields_open(reader, cards, &CARDS_FIELDS, ANY_VARIANT);
    // A title that is not text has been reported already.
    const Node *title = reader->film->title[0] ? node_get(root, "title") : NULL;
    reader->film->cards[CARD_TITLE] = read_card(reader, node_get(cards, "title"), title, actors);
    reader->film->cards[CARD_END] = read_card(reader, node_get(cards, "end"), NULL, actors);
}
