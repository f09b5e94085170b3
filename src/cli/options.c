#include "cli/options.h"

#include "base/limits.h"
#include "base/memory.h"
#include "review/burn.h"

#include <ctype.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Option option;
    char letter;
    const char *name;
    const char *value; // what stands for it in the help, or NULL for a switch
    const char *help;
} OptionRow;

static const OptionRow ROWS[] = {
    {OPTION_OUTPUT, 'o', "output", "PATH", "where to write"},
    {OPTION_AT, 0, "at", "T", "the moment: seconds (7.46), a frame (179f) or a beat's name"},
    {OPTION_FROM, 0, "from", "T", "start here: seconds (7.46), a frame (179f) or a beat's name"},
    {OPTION_TO, 0, "to", "T", "stop just before this"},
    {OPTION_EVERY, 0, "every", "N", "show frames that are N apart"},
    {OPTION_COUNT, 0, "count", "N", "show N frames"},
    {OPTION_COLUMNS, 0, "columns", "N", "put N panels in a row"},
    {OPTION_ON, 0, "on", "NAME", "frame ACTOR or ACTOR.JOINT closely"},
    {OPTION_ONION, 0, "onion", NULL, "lay the frames over one another"},
    {OPTION_OVERLAY, 0, "overlay", "LIST", "burn in any of time,beat,joints"},
    {OPTION_CARD, 0, "card", "NAME", "draw the title or the end card, in place of a moment"},
    {OPTION_PASS, 0, "pass", "NAME", "color (the default), id or depth"},
    {OPTION_SCORE, 0, "score", "FILE", "take the beats' times from this file"},
    {OPTION_AGAINST, 0, "against", "DIR", "compare with the earlier review in this folder"},
    {OPTION_STEMS, 0, "stems", "DIR", "also write each layer of the mix into this folder"},
    {OPTION_SIZE, 0, "size", "WxH", "the picture's size in pixels, in place of the film's"},
    {OPTION_QUALITY, 0, "quality", "NAME", "draft, final (the default) or master"},
    {OPTION_THREADS, 0, "threads", "N", "use at most N threads (one a core by default)"},
    {OPTION_SCALAR, 0, "scalar", NULL, "use no vector instructions; the result is the same"},
    {OPTION_NO_CARDS, 0, "no-cards", NULL, "the scene alone, with no title or end card"},
    {OPTION_NO_CACHE, 0, "no-cache", NULL, "neither read nor write the cache"},
    {OPTION_CACHE_LIMIT, 0, "cache-limit", "N",
     "keep the cache within N bytes: 500M, or 2G (the default)"},
    {OPTION_CHUNK, 0, "chunk", "K/N", "make only share K (from 1) of N, for `dowel join`"},
    {OPTION_WATCH, 0, "watch", NULL, "run again whenever one of the film's files is saved"},
    {OPTION_JSON, 0, "json", NULL, "print the result as JSON"},
    {OPTION_QUIET, 'q', "quiet", NULL, "show no progress, warnings or notes"},
    {OPTION_HELP, 'h', "help", NULL, "show this help"},
    {OPTION_VERSION, 0, "version", NULL, "show the version"},
};

// In-order parsing ("-") returns each operand as OPERAND, whatever the environment says.
static const char SHORT_OPTIONS[] = "-:o:qh";
enum { OPERAND = 1, FIRST_LONG_CODE = 256, HELP_COLUMN = 23 };

static int code_of_row(int row) {
    return ROWS[row].letter ? ROWS[row].letter : FIRST_LONG_CODE + row;
}

static const OptionRow *row_of_code(int code) {
    for (int row = 0; row < COUNT_OF(ROWS); row++)
        if (code_of_row(row) == code)
            return &ROWS[row];
    return NULL;
}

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

static bool read_number(int *number, const char *name, int most, const char *text, Error *error) {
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
    Names names = {0};
    for (int i = 0; i < BURN_LAYER_COUNT; i++)
        names_add(&names, arena, BURN_NAMES[i]);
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

static bool read_cache_limit(Options *options, const char *text, Error *error) {
    static const char UNITS[] = "KMGT"; // each is 1024 of the one before
    char *rest;
    long long number = strtoll(text, &rest, 10);
    const char *unit = *rest ? strchr(UNITS, toupper((unsigned char)*rest)) : NULL;
    int shift = unit ? 10 * (int)(unit + 1 - UNITS) : 0;
    if (!isdigit((unsigned char)*text) || rest[unit != NULL] || number >= INT64_MAX >> shift)
        return error_set(error,
                         "--cache-limit takes a whole number of bytes, or of K, M, G or T, "
                         "such as 500M, not \"%s\"",
                         text);
    options->cache_limit = (int64_t)number << shift;
    return true;
}

static int find_word(const char *const *words, int count, const char *text) {
    for (int i = 0; i < count; i++)
        if (!strcmp(words[i], text))
            return i;
    return -1;
}

static bool read_pass(Options *options, const char *text, Error *error) {
    static const char *const names[] = {
        [PASS_COLOR] = "color", [PASS_ID] = "id", [PASS_DEPTH] = "depth"};
    int pass = find_word(names, COUNT_OF(names), text);
    if (pass < 0)
        return error_set(error, "--pass takes color, id or depth, not \"%s\"", text);
    options->pass = (Pass)pass;
    return true;
}

static const char *const CARD_NAMES[] = {[CARD_TITLE] = "title", [CARD_END] = "end"};

const char *options_card_name(CardKind kind) {
    return CARD_NAMES[kind];
}

static bool read_card(Options *options, const char *text, Error *error) {
    int card = find_word(CARD_NAMES, COUNT_OF(CARD_NAMES), text);
    if (card < 0)
        return error_set(error, "--card takes title or end, not \"%s\"", text);
    options->card = (CardKind)card;
    return true;
}

static bool read_quality(Options *options, const char *text, Error *error) {
    static const char *const names[] = {
        [QUALITY_DRAFT] = "draft", [QUALITY_FINAL] = "final", [QUALITY_MASTER] = "master"};
    int quality = find_word(names, COUNT_OF(names), text);
    if (quality < 0)
        return error_set(error, "--quality takes draft, final or master, not \"%s\"", text);
    options->quality = (Quality)quality;
    return true;
}

static bool keep_text(const char **place, const char *text) {
    *place = text;
    return true;
}

static bool read_value(Options *options, Option option, const char *text, Error *error) {
    switch (option) {
    case OPTION_OUTPUT:
        return keep_text(&options->output, text);
    case OPTION_AT:
        return keep_text(&options->at, text);
    case OPTION_FROM:
        return keep_text(&options->from, text);
    case OPTION_TO:
        return keep_text(&options->to, text);
    case OPTION_SCORE:
        return keep_text(&options->score, text);
    case OPTION_AGAINST:
        return keep_text(&options->against, text);
    case OPTION_STEMS:
        return keep_text(&options->stems, text);
    case OPTION_PASS:
        return read_pass(options, text, error);
    case OPTION_CARD:
        return read_card(options, text, error);
    case OPTION_SIZE:
        return read_size(options, text, error);
    case OPTION_QUALITY:
        return read_quality(options, text, error);
    case OPTION_THREADS:
        return read_number(&options->threads, "threads", LIMIT_THREADS, text, error);
    case OPTION_COUNT:
        return read_number(&options->count, "count", LIMIT_FRAMES, text, error);
    case OPTION_COLUMNS:
        return read_number(&options->columns, "columns", LIMIT_FRAMES, text, error);
    case OPTION_EVERY:
        return read_every(options, text, error);
    case OPTION_ON:
        return keep_text(&options->on, text);
    case OPTION_OVERLAY:
        return read_overlay(options, text, error);
    case OPTION_CHUNK:
        return read_chunk(options, text, error);
    case OPTION_CACHE_LIMIT:
        return read_cache_limit(options, text, error);
    default:
        return true; // a switch has no value
    }
}

static bool read_operand(Options *options, const char *text, unsigned accepted, Error *error) {
    if (options->operand && !(accepted & OPTION_OPERANDS))
        return error_set(error, "unexpected \"%s\" after \"%s\"; put quotes round text with spaces",
                         text, options->operand);
    options->operands[options->operand_count++] = text;
    return keep_text(&options->operand, options->operands[0]);
}

// `code` is what getopt_long() returned for `argument`.
static bool read_option(Options *options, int code, const char *argument, unsigned accepted,
                        Error *error) {
    bool malformed = code == '?' || code == ':';
    const OptionRow *row = row_of_code(malformed ? optopt : code);
    if (!row)
        return error_set(error, "unknown option %s", argument);
    if (!(accepted & row->option))
        return error_set(error, "--%s does not apply to this command", row->name);
    if (malformed && !row->value)
        return error_set(error, "--%s takes no value", row->name);
    if (malformed || (row->value && !*optarg))
        return error_set(error, "--%s needs a value: %s", row->name, row->help);
    options->given |= row->option;
    return read_value(options, row->option, optarg, error);
}

bool options_parse(Options *options, int count, char **arguments, unsigned accepted, Error *error) {
    struct option table[COUNT_OF(ROWS) + 1] = {{0}};
    for (int row = 0; row < COUNT_OF(ROWS); row++)
        table[row] =
            (struct option){ROWS[row].name, ROWS[row].value ? required_argument : no_argument, NULL,
                            code_of_row(row)};
    *options = (Options){.operands = (const char **)arguments + 1};
    for (;;) {
        const char *argument = arguments[optind];
        int code = getopt_long(count, arguments, SHORT_OPTIONS, table, NULL);
        if (code == -1)
            break;
        if (code == OPERAND ? !read_operand(options, optarg, accepted, error)
                            : !read_option(options, code, argument, accepted, error))
            return false;
    }
    for (int i = optind; i < count; i++) // what follows "--"
        if (!read_operand(options, arguments[i], accepted, error))
            return false;
    if (options->at && options_have(options, OPTIONS_RANGE))
        return error_set(error, "give --at or a range with --from and --to, not both");
    if (options_have(options, OPTION_CARD) && options->at)
        return error_set(error, "give --at or --card, not both: a card is outside scene time");
    if (options_have(options, OPTION_CARD) && options->pass != PASS_COLOR)
        return error_set(error, "a card has only the color pass");
    if (options->layers && options->pass != PASS_COLOR)
        return error_set(error, "only the color pass takes an --overlay");
    if (options->columns && options_have(options, OPTION_ONION))
        return error_set(error, "give --columns or --onion, not both: an onion skin is one panel");
    return true;
}

bool options_require(const Options *options, unsigned required, Error *error) {
    if (options_have(options, OPTION_CARD))
        required &= ~(unsigned)OPTION_AT;
    if (options_have(options, OPTION_CHUNK))
        required |= OPTION_OUTPUT;
    for (const OptionRow *row = ROWS; row < ROWS + COUNT_OF(ROWS); row++) {
        if (!(required & row->option) || options_have(options, row->option))
            continue;
        if (row->letter)
            return error_set(error, "-%c %s is needed: %s", row->letter, row->value, row->help);
        return error_set(error, "--%s %s is needed: %s", row->name, row->value, row->help);
    }
    return true;
}

void options_describe(FILE *stream, unsigned set) {
    for (const OptionRow *row = ROWS; row < ROWS + COUNT_OF(ROWS); row++) {
        if (!(set & row->option))
            continue;
        int used = row->letter ? fprintf(stream, "  -%c,", row->letter) : fprintf(stream, "     ");
        used += fprintf(stream, " --%s %s", row->name, row->value ? row->value : "");
        fprintf(stream, "%*s%s\n", HELP_COLUMN - used, "", row->help);
    }
}
