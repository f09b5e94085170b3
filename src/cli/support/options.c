#include "cli/support/options.h"

#include "core/base/memory.h"
#include "review/sheets/sheets.h"

#include <getopt.h>

#define TEXT(member) .text_at = offsetof(Options, member)
static const OptionRow ROWS[] = {
    {OPTION_OUTPUT, 'o', "output", "PATH", "where to write", TEXT(output)},
    {OPTION_FORMAT, 0, "format", "NAME", "mp4, web (a small MP4), mov, mkv, webm or gif",
     .choices = MOVIE_KINDS},
    {OPTION_AT, 0, "at", "T", "seconds (7.46), a frame (179f), a moment or a beat's name",
     TEXT(at)},
    {OPTION_FROM, 0, "from", "T", "start here: seconds (7.46), a frame (179f), a moment or a beat",
     TEXT(from)},
    {OPTION_TO, 0, "to", "T", "stop just before this", TEXT(to)},
    {OPTION_SHOT, 0, "shot", "NAME", "only the shot of this name, or number from 1", TEXT(shot)},
    {OPTION_HANDLES, 0, "handles", "TIME",
     "go on for so long before and after that shot: 0.5 or 12f", TEXT(handles)},
    {OPTION_BY, 0, "by", "SECONDS", "how much later: seconds (0.8) or frames (-12f)", TEXT(by)},
    {OPTION_EVERY, 0, "every", "N", .help = "show frames that are N apart"},
    {OPTION_COUNT, 0, "count", "N", .help = "show N frames"},
    {OPTION_COLUMNS, 0, "columns", "N", .help = "put N panels in a row"},
    {OPTION_ON, 0, "on", "NAME", "frame ACTOR or ACTOR.JOINT closely", TEXT(on)},
    {OPTION_ONION, 0, "onion", NULL, .help = "lay the frames over one another"},
    {OPTION_OVERLAY, 0, "overlay", "LIST", "burn in any of time,beat,joints",
     .choices = BURN_NAMES},
    {OPTION_CARD, 0, "card", "NAME", "draw the title or the end card, in place of a frame",
     .choices = "title end"},
    {OPTION_PASS, 0, "pass", "NAME", "color (the default), id or depth",
     .choices = "color id depth"},
    {OPTION_SCORE, 0, "score", "FILE", "take the beats' times from YAML, CSV, labels or MIDI",
     TEXT(score)},
    {OPTION_AGAINST, 0, "against", "DIR", "compare with the earlier review in this folder",
     TEXT(against)},
    {OPTION_SCALE, 0, "scale", "S",
     .help = "metres in one of the file's units (guessed by default)"},
    {OPTION_KEEP_AXES, 0, "keep-axes", NULL,
     .help = "leave the file's axes and origin as they are"},
    {OPTION_STEMS, 0, "stems", "DIR", "also write each layer of the mix into this folder",
     TEXT(stems)},
    {OPTION_SIZE, 0, "size", "WxH", .help = "the picture's size in pixels, in place of the film's"},
    {OPTION_QUALITY, 0, "quality", "NAME", "draft, final (the default) or master",
     .choices = "final draft master"},
    {OPTION_BITS, 0, "bits", "N", "8 or 16 for a PNG, 16 or 24 for sound; the less by default",
     .choices = "8 16 24"},
    {OPTION_LOUDNESS, 0, "loudness", "N", .help = "bring the sound to N LUFS, such as -16"},
    {OPTION_THREADS, 0, "threads", "N", .help = "use at most N threads (one a core by default)"},
    {OPTION_MEMORY, 0, "memory", "N",
     .help = "draw no more frames at once than fit in N bytes: 2G"},
    {OPTION_SCALAR, 0, "scalar", NULL,
     .help = "use no vector instructions; the result is the same"},
    {OPTION_CARDS, 0, "cards", NULL,
     .help = "take in the title and end cards that the range reaches"},
    {OPTION_NO_CARDS, 0, "no-cards", NULL, .help = "the scene alone, with no title or end card"},
    {OPTION_NO_CACHE, 0, "no-cache", NULL, .help = "neither read nor write the cache"},
    {OPTION_CACHE_LIMIT, 0, "cache-limit", "N",
     .help = "keep the cache within N bytes: 500M, or 2G (the default)"},
    {OPTION_CHUNK, 0, "chunk", "K/N", .help = "make only share K (from 1) of N, for `dowel join`"},
    {OPTION_WATCH, 0, "watch", NULL, .help = "run again whenever one of the film's files is saved"},
    {OPTION_DRY_RUN, 0, "dry-run", NULL, .help = "print the change as a diff, and change nothing"},
    {OPTION_JSON, 0, "json", NULL, .help = "print the result as JSON"},
    {OPTION_QUIET, 'q', "quiet", NULL, .help = "show no progress, warnings or notes"},
    {OPTION_HELP, 'h', "help", NULL, .help = "show this help"},
    {OPTION_VERSION, 0, "version", NULL, .help = "show the version"},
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

static bool read_operand(Options *options, const char *text, OptionSet accepted, Error *error) {
    if (options->operand && !(accepted & OPTION_OPERANDS))
        return error_set(error, "unexpected \"%s\" after \"%s\"; put quotes round text with spaces",
                         text, options->operand);
    options->operands[options->operand_count++] = text;
    options->operand = options->operands[0];
    return true;
}

// `code` is what getopt_long() returned for `argument`.
static bool read_option(Options *options, int code, const char *argument, OptionSet accepted,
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
    return options_read_value(options, row, optarg, error);
}

bool options_parse(Options *options, int count, char **arguments, OptionSet accepted,
                   Error *error) {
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
    if ((options->given & OPTIONS_CARDS) == OPTIONS_CARDS)
        return error_set(error, "give --cards or --no-cards, not both");
    if (options_have(options, OPTION_CARDS) && options->shot)
        return error_set(error, "give --cards or --shot, not both: a shot has no cards");
    if (options_have(options, OPTION_CARD | OPTION_CARDS) && options->pass != PASS_COLOR)
        return error_set(error, "a card has only the color pass");
    if (options->layers && options->pass != PASS_COLOR)
        return error_set(error, "only the color pass takes an --overlay");
    if (options->columns && options_have(options, OPTION_ONION))
        return error_set(error, "give --columns or --onion, not both: an onion skin is one panel");
    return true;
}

bool options_require(const Options *options, OptionSet required, Error *error) {
    if (options_have(options, OPTION_CARD))
        required &= ~OPTION_AT;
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

const OptionRow *options_next(OptionSet set, const OptionRow *row) {
    for (row = row ? row + 1 : ROWS; row < ROWS + COUNT_OF(ROWS); row++)
        if (set & row->option)
            return row;
    return NULL;
}

void options_describe(FILE *stream, OptionSet set) {
    for (const OptionRow *row = NULL; (row = options_next(set, row));) {
        int used = row->letter ? fprintf(stream, "  -%c,", row->letter) : fprintf(stream, "     ");
        used += fprintf(stream, " --%s %s", row->name, row->value ? row->value : "");
        fprintf(stream, "%*s%s\n", HELP_COLUMN - used, "", row->help);
    }
}
