
#include "core/base/memory.h"
#include "core/base/utf8.h"
#include "core/text/text.h"

#include <string.h>

enum { BALANCING_STEPS = 10 };

// The first that matches is taken. None makes the text longer by more than half.
static const struct {
    const char *from, *to;
} REPLACEMENTS[] = {
    {"ffi", "\ufb03"}, {"ffl", "\ufb04"}, {"ff", "\ufb00"}, {"fi", "\ufb01"},
    {"fl", "\ufb02"},  {"\u00ad", ""},    {"\t", " "},      {"\r\n", "\n"},
    {"\r", "\n"},      {"\u2028", "\n"},  {"\u2029", "\n"},
};

static const char *const BREAKS_AFTER[] = {" ", "-", "/", "\u2010", "\u2013", "\u2014", "\u200b"};

// Copies one character, or what replaces it. Returns the end of what was written.
static char *copy_next(char *to, const char **text) {
    for (int i = 0; i < COUNT_OF(REPLACEMENTS); i++) {
        size_t length = strlen(REPLACEMENTS[i].from);
        // An accent belongs on one letter, not on a ligature.
        if (!strncmp(*text, REPLACEMENTS[i].from, length) &&
            !(**text == 'f' && lettering_starts_with_mark(*text + length))) {
            *text += length;
            return stpcpy(to, REPLACEMENTS[i].to);
        }
    }
    *to = *(*text)++;
    return to + 1;
}

const char *paragraph_tidy(Arena *arena, const char *text) {
    char *tidy = ARENA_NEW(arena, char, 2 * strlen(text) + 1), *end = tidy;
    while (*text) {
        char *added = end;
        end = copy_next(end, &text);
        bool follows_gap = added == tidy || added[-1] == ' ' || added[-1] == '\n';
        if (end > added && ((*added == ' ' && follows_gap) || (*added == '\n' && added == tidy)))
            end = added;
    }
    while (end > tidy && (end[-1] == ' ' || end[-1] == '\n'))
        end--;
    *end = 0;
    return tidy;
}

// Whether a row may end after `length` bytes of `text`. A sign that starts a word stays with it.
static bool may_break(const char *text, size_t length) {
    if (text[length] == ' ')
        return true;
    for (int i = 0; i < COUNT_OF(BREAKS_AFTER); i++) {
        size_t size = strlen(BREAKS_AFTER[i]);
        if (length > size && !strncmp(text + length - size, BREAKS_AFTER[i], size))
            return text[length - size - 1] != ' ' && text[length] != '/';
    }
    return false;
}

// The bytes of `line` that go on its first row: at least one character, unless it is empty.
static size_t row_length(const char *line, double measure, bool *splits_word) {
    size_t fitting = lettering_fit(line, 1, measure);
    if (!line[fitting])
        return fitting;
    for (size_t length = fitting; length > 0; length--)
        if (may_break(line, length))
            return length;
    *splits_word = true;
    if (fitting)
        return fitting;
    const char *rest = line;
    utf8_next(&rest);
    return (size_t)(rest - line);
}

// Adds the rows of one line. With no arena, they are only counted.
static void wrap_line(Arena *arena, const char *line, double measure, Rows *rows) {
    do {
        size_t length = row_length(line, measure, &rows->splits_word);
        if (arena)
            rows->rows[rows->count] =
                arena_text(arena, line, length - (length && line[length - 1] == ' '));
        rows->count++;
        line += length + (line[length] == ' ');
    } while (*line);
}

// The narrowest measure that costs no further row, and splits no word that was whole.
static double balanced_measure(const char *line, double measure) {
    Rows widest = {0};
    wrap_line(NULL, line, measure, &widest);
    if (widest.count == 1 || widest.splits_word)
        return measure;
    double too_narrow = 0;
    for (int step = 0; step < BALANCING_STEPS; step++) {
        double middle = (too_narrow + measure) / 2;
        Rows trial = {0};
        wrap_line(NULL, line, middle, &trial);
        if (trial.count > widest.count || trial.splits_word)
            too_narrow = middle;
        else
            measure = middle;
    }
    return measure;
}

static Rows wrap(Arena *arena, const char *text, double measure, bool balanced) {
    Rows rows = {.rows = ARENA_NEW(arena, const char *, strlen(text) + 1)};
    while (*text) {
        size_t length = strcspn(text, "\n");
        const char *line = arena_text(arena, text, length);
        wrap_line(arena, line, balanced ? balanced_measure(line, measure) : measure, &rows);
        text += length + (text[length] == '\n');
    }
    return rows;
}

Rows paragraph_wrap(Arena *arena, const char *text, double measure) {
    return wrap(arena, text, measure, false);
}

Rows paragraph_balance(Arena *arena, const char *text, double measure) {
    return wrap(arena, text, measure, true);
}
