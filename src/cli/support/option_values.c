#include "cli/support/options.h"

#include "core/base/limits.h"
#include "core/base/memory.h"
#include "load/fields/reader.h"
#include "review/sheets/sheets.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// Reads digits as a number from 1 to `most`. Returns what follows them, or NULL.
static const char *read_count(const char *text, int most, int *count) {
    char *end;
    long number = strtol(text, &end, 10);
    if (!isdigit((unsigned char)*text) || number < 1 || number > most)
        return NULL;
    *count = (int)number;
    return end;
}

static bool read_size(Options *options, const char *text, Error *error) {
    const char *rest = read_count(text, LIMIT_PICTURE_SIDE, &options->width);
    if (rest && (*rest == 'x' || *rest == 'X')) {
        rest = read_count(rest + 1, LIMIT_PICTURE_SIDE, &options->height);
        if (rest && !*rest)
            return true;
    }
    return error_set(error, "--size takes WxH, such as 1280x720, each from 1 to %d, not \"%s\"",
                     LIMIT_PICTURE_SIDE, text);
}

static bool read_up_to(int *number, const char *name, int most, const char *text, Error *error) {
    const char *rest = read_count(text, most, number);
    return (rest && !*rest) ||
           error_set(error, "--%s takes a number from 1 to %d, not \"%s\"", name, most, text);
}

static bool read_every(Options *options, const char *text, Error *error) {
    const char *rest = read_count(text, LIMIT_FRAMES, &options->every);
    return (rest && (!*rest || !strcmp(rest, "f"))) ||
           error_set(error, "--every takes a whole number of frames, such as 6, not \"%s\"", text);
}

static bool read_overlay(Options *options, const char *text, Error *error) {
    Arena *arena = arena_create();
    Names names = words_split(arena, BURN_NAMES);
    int layer;
    do {
        int length = (int)strcspn(text, ",");
        const char *word = arena_format(arena, "%.*s", length, text);
        layer = names_find(&names, word);
        if (layer >= 0)
            options->layers |= 1U << layer;
        else
            error_set(error,
                      "--overlay takes time, beat or joints, with commas between, not \"%s\"; "
                      "the nearest is \"%s\"",
                      word, names_nearest(&names, word));
        text += length;
    } while (layer >= 0 && *text++);
    arena_destroy(arena);
    return layer >= 0;
}

static bool read_chunk(Options *options, const char *text, Error *error) {
    const char *rest = read_count(text, LIMIT_SHARES, &options->share);
    if (rest && *rest == '/') {
        rest = read_count(rest + 1, LIMIT_SHARES, &options->share_count);
        if (rest && !*rest && options->share <= options->share_count)
            return true;
    }
    return error_set(error,
                     "--chunk takes K/N, such as 3/8, with K from 1 to N and N at most %d, "
                     "not \"%s\"",
                     LIMIT_SHARES, text);
}

static bool read_bytes(int64_t *bytes, const char *name, const char *text, Error *error) {
    static const char UNITS[] = "KMGT"; // each is 1024 of the one before
    char *rest;
    long long number = strtoll(text, &rest, 10);
    const char *unit = *rest ? strchr(UNITS, toupper((unsigned char)*rest)) : NULL;
    int shift = unit ? 10 * (int)(unit + 1 - UNITS) : 0;
    if (!isdigit((unsigned char)*text) || rest[unit != NULL] || number >= INT64_MAX >> shift)
        return error_set(error,
                         "--%s takes a whole number of bytes, or of K, M, G or T, "
                         "such as 500M, not \"%s\"",
                         name, text);
    *bytes = (int64_t)number << shift;
    return true;
}

static bool read_scale(Options *options, const char *text, Error *error) {
    return (number_parse(text, &options->scale) && options->scale > 0) ||
           error_set(error,
                     "--scale takes the metres in one of the file's units, such as 0.01, "
                     "not \"%s\"",
                     text);
}

static bool read_loudness(Options *options, const char *text, Error *error) {
    enum { QUIETEST = -50, LOUDEST = -5 };
    return (number_parse(text, &options->loudness) && options->loudness >= QUIETEST &&
            options->loudness <= LOUDEST) ||
           error_set(error,
                     "--loudness takes a number of LUFS from %d to %d, such as -16, not \"%s\"",
                     QUIETEST, LOUDEST, text);
}

// `listed` is the row's choices as a message gives them.
static bool read_word(int *index, const OptionRow *row, const char *listed, const char *text,
                      Error *error) {
    *index = words_index(row->choices, text);
    return *index >= 0 || error_set(error, "--%s takes %s, not \"%s\"", row->name, listed, text);
}

static bool read_bits(Options *options, const OptionRow *row, const char *text, Error *error) {
    int index;
    bool known = read_word(&index, row, "8, 16 or 24", text, error);
    options->bits = 8 * (index + 1);
    return known;
}

bool options_read_value(Options *options, const OptionRow *row, const char *text, Error *error) {
    if (row->text_at)
        *(const char **)((char *)options + row->text_at) = text;
    switch (row->option) {
    case OPTION_PASS:
        return read_word((int *)&options->pass, row, "color, id or depth", text, error);
    case OPTION_CARD:
        return read_word((int *)&options->card, row, "title or end", text, error);
    case OPTION_FORMAT:
        return read_word((int *)&options->format, row, "mp4, web, mov, mkv, webm or gif", text,
                         error);
    case OPTION_BITS:
        return read_bits(options, row, text, error);
    case OPTION_LOUDNESS:
        return read_loudness(options, text, error);
    case OPTION_SIZE:
        return read_size(options, text, error);
    case OPTION_QUALITY:
        return read_word((int *)&options->quality, row, "draft, final or master", text, error);
    case OPTION_THREADS:
        return read_up_to(&options->threads, "threads", LIMIT_THREADS, text, error);
    case OPTION_COUNT:
        return read_up_to(&options->count, "count", LIMIT_FRAMES, text, error);
    case OPTION_COLUMNS:
        return read_up_to(&options->columns, "columns", LIMIT_FRAMES, text, error);
    case OPTION_EVERY:
        return read_every(options, text, error);
    case OPTION_OVERLAY:
        return read_overlay(options, text, error);
    case OPTION_SCALE:
        return read_scale(options, text, error);
    case OPTION_CHUNK:
        return read_chunk(options, text, error);
    case OPTION_CACHE_LIMIT:
        return read_bytes(&options->cache_limit, "cache-limit", text, error);
    case OPTION_MEMORY:
        return read_bytes(&options->memory, "memory", text, error) &&
               (options->memory || error_set(error, "--memory takes more than 0 bytes"));
    default:
        return true; // a switch, or text
    }
}
