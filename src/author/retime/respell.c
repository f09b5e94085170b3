#include "author/retime/internal.h"

#include <stdlib.h>
#include <string.h>

static const double SAME = 1e-7;            // s
static const double ROUNDING = 5e-4 + 1e-9; // s: what writing three decimals can add
enum { SLOPE_DIGITS = 4 };

typedef struct {
    Arena *arena;
    const Film *film;
    const TimeLog *log;
    TimeMap map;
    const Score *score;
    Report *report;
    const char **tails; // by use: what replaces the end of its text, or NULL
    double *values;     // by use
    // By moment: its new value, as it is written, and how far the map moves it.
    double *moments, *moment_shifts;
    int *cuts; // by shot: its new first frame
} Speller;

// The bytes at the end of a use's text that are replaced.
static int tail_length(const TimeUse *use) {
    return use->role == ROLE_SLOPE ? (int)strlen(node_verbatim(use->node)) : use->text.tail;
}

static double frames_in(const Film *film, double seconds) {
    return seconds / film_time(film, 1);
}

// A cell's own way of writing `tail`.
static const char *spell_cell(Arena *arena, const TimeUse *use, const char *tail) {
    char *text = arena_format(arena, "%s", tail), *point = strchr(text, '.');
    if (use->cell & CELL_COUNTS_FRAMES)
        text[strlen(text) - 1] = '\0';
    if (!point || !(use->cell & CELL_DECIMAL_COMMA) || !numeral_has_mark(text, '.'))
        return text;
    *point = ',';
    if (numeral_may_be_thousands(text))
        text = arena_format(arena, "%s0", text);
    return use->cell & CELL_COMMA_PARTS && !use->node->quoted ? arena_format(arena, "\"%s\"", text)
                                                              : text;
}

// Writes a use as near `goal` as its unit allows.
static void spell(Speller *speller, size_t index, double goal) {
    const TimeUse *use = &speller->log->uses[index];
    const char *text = use->node->text;
    double base = use->text.base < 0 ? 0 : speller->moments[use->text.base];
    const char *tail =
        time_format_tail(speller->arena, speller->film, text, use->text, goal - base);
    TimeText written = use->text;
    int kept = (int)strlen(text) - use->text.tail;
    if (!tail || !time_parse(speller->arena, speller->film,
                             arena_format(speller->arena, "%.*s%s", kept, text, tail), &written,
                             &(TimeFault){0})) {
        report_error(speller->report, use->node->origin,
                     "'%s' would move to %.3f s, which cannot be written in the same way; give it "
                     "in seconds",
                     text, goal);
        return;
    }
    speller->values[index] = base + written.offset;
    speller->tails[index] = fabs(written.offset - use->text.offset) < SAME ? NULL
                            : use->cell ? spell_cell(speller->arena, use, tail)
                                        : tail;
}

static double shift_of(const Speller *speller, const TimeUse *use) {
    if (use->role == ROLE_START)
        return 0;
    if (use->role != ROLE_SCORE || !speller->score)
        return time_map_shift(speller->map, use->seconds);
    const Beat *beat = use->beat ? score_find(speller->score, use->beat) : NULL;
    return beat ? beat->time - use->seconds : 0;
}

// A time that moves as its moment does keeps its text, however the moment is rounded. The score
// cannot follow that rounding.
static void respell_time(Speller *speller, size_t index) {
    const TimeUse *use = &speller->log->uses[index];
    const Film *film = speller->film;
    int base = use->text.base;
    double shift = shift_of(speller, use), goal = use->seconds + shift;
    double kept = use->text.offset + (base < 0 ? 0 : speller->moments[base]);
    bool is_kept = use->role == ROLE_SCORE && speller->score
                       ? fabs(goal - kept) <= ROUNDING
                       : fabs(shift - (base < 0 ? 0 : speller->moment_shifts[base])) < SAME;
    double frames = frames_in(film, use->seconds);
    if ((use->role == ROLE_FRAME || use->role == ROLE_CUT) && use->text.unit == UNIT_FRAMES &&
        base < 0 && fabs(frames - round(frames)) < SAME)
        goal = film_time(film, film_frame(film, goal));
    speller->values[index] = kept;
    if (!is_kept)
        spell(speller, index, goal);
    if (use->defines >= 0) {
        speller->moments[use->defines] = speller->values[index];
        speller->moment_shifts[use->defines] = shift;
    }
}

// Each moment after the one that it is given by.
static void respell_moments(Speller *speller) {
    int count = speller->film->clock.moment_names.count + 1;
    const TimeUse **waiting = ARENA_NEW(speller->arena, const TimeUse *, count);
    const TimeUse **stack = ARENA_NEW(speller->arena, const TimeUse *, count);
    const TimeUse *uses = speller->log->uses;
    for (size_t i = 0; i < speller->log->count; i++)
        if (uses[i].defines >= 0)
            waiting[uses[i].defines] = &uses[i];
    for (int first = 0; first < count; first++) {
        int depth = 0;
        for (int at = first; at >= 0 && waiting[at]; at = stack[depth++]->text.base) {
            stack[depth] = waiting[at];
            waiting[at] = NULL;
        }
        while (depth)
            respell_time(speller, (size_t)(stack[--depth] - uses));
    }
}

// The shot that starts on `frame`, after the first; or else -1.
static int shot_cut_at(const Film *film, int frame) {
    int shot = film_shot(film, frame);
    return shot > 0 && film->shots[shot].first_frame == frame ? shot : -1;
}

static int first_frame_from(const Film *film, double seconds) {
    return (int)clamp(ceil(frames_in(film, seconds) - SAME), -1e9, 1e9);
}

// Rounding must not put off a held value's change by a frame, nor part it from its cut.
static void keep_jump(Speller *speller, size_t index) {
    const Film *film = speller->film;
    const TimeUse *use = &speller->log->uses[index];
    int shot = shot_cut_at(film, first_frame_from(film, use->seconds));
    int frame = shot >= 0 ? speller->cuts[shot]
                          : first_frame_from(film, use->seconds + shift_of(speller, use));
    if (first_frame_from(film, speller->values[index]) == frame ||
        (shot < 0 && use->text.base >= 0))
        return;
    double time = film_time(film, frame);
    spell(speller, index, time);
    if (speller->values[index] > time + SAME)
        spell(speller, index, time - 2 * ROUNDING);
}

// A leap that a cut hides stays just before that cut.
static void keep_leap(Speller *speller, size_t index) {
    const Film *film = speller->film;
    const TimeUse *use = &speller->log->uses[index];
    int frame = film_frame(film, use->until), shot = shot_cut_at(film, frame);
    if (shot >= 0)
        spell(speller, index, use->seconds + film_time(film, speller->cuts[shot] - frame));
}

// A Hermite span keeps its shape when its slopes are divided by its stretch.
static void respell_slope(Speller *speller, size_t index) {
    const TimeUse *use = &speller->log->uses[index];
    double length = use->until - use->seconds, slope = 0;
    double added =
        time_map_shift(speller->map, use->until) - time_map_shift(speller->map, use->seconds);
    numeral_read(use->node->text, &slope);
    if (fabs(added) < SAME || slope == 0)
        return;
    slope *= length / (length + added);
    int decimals = SLOPE_DIGITS;
    for (double size = fabs(slope); size >= 1 && decimals > 0; size /= 10)
        decimals--;
    for (double size = fabs(slope); size < 0.1 && decimals < 12; size *= 10)
        decimals++;
    const char *text = numeral_format_like(speller->arena, slope, use->node->text, decimals);
    speller->tails[index] = strcmp(text, use->node->text) ? text : NULL;
}

static void respell_all(Speller *speller) {
    const Film *film = speller->film;
    const TimeUse *uses = speller->log->uses;
    respell_moments(speller);
    for (size_t i = 0; i < speller->log->count; i++) {
        if (uses[i].role == ROLE_SLOPE)
            respell_slope(speller, i);
        else if (uses[i].defines < 0)
            respell_time(speller, i);
        int shot =
            uses[i].role == ROLE_CUT ? shot_cut_at(film, film_frame(film, uses[i].seconds)) : -1;
        if (shot >= 0)
            speller->cuts[shot] = film_frame(film, speller->values[i]);
    }
    for (size_t i = 0; i < speller->log->count; i++)
        if (uses[i].role == ROLE_JUMP)
            keep_jump(speller, i);
        else if (uses[i].role == ROLE_LEAP)
            keep_leap(speller, i);
}

// One value in a file may have several uses: through an alias, or as a column of a table.
typedef struct {
    const Node *node;
    const TimeUse *use;
    const char *tail;
} Wish;

static int compare_places(const void *first, const void *second) {
    const Node *a = ((const Wish *)first)->node, *b = ((const Wish *)second)->node;
    if (a->span.start != b->span.start)
        return a->span.start < b->span.start ? -1 : 1;
    return strcmp(a->origin.file, b->origin.file);
}

// At one place, a use that the film needs comes first.
static int compare_wishes(const void *first, const void *second) {
    const TimeUse *a = ((const Wish *)first)->use, *b = ((const Wish *)second)->use;
    int order = compare_places(first, second);
    if (!order)
        order = (int)(a->cell & CELL_UNUSED) - (int)(b->cell & CELL_UNUSED);
    return order ? order : (a > b) - (a < b);
}

static const char *whole_text(Arena *arena, Wish wish) {
    const char *text = node_verbatim(wish.node);
    if (!wish.tail)
        return text;
    return arena_format(arena, "%.*s%s", (int)strlen(text) - tail_length(wish.use), text,
                        wish.tail);
}

static void report_conflict(const Speller *speller, Wish a, Wish b) {
    report_error(speller->report, a.node->origin,
                 a.use->cell ? "this cell has two uses, and one needs %s but the other %s; give "
                               "each a column of its own"
                             : "this value has two uses, through an alias, and one needs %s but "
                               "the other %s; write it out in each place",
                 whole_text(speller->arena, a), whole_text(speller->arena, b));
}

// Leaves one wish for each place, and returns how many.
static size_t settle_wishes(const Speller *speller, Wish *wishes) {
    const TimeLog *log = speller->log;
    qsort(wishes, log->count, sizeof *wishes, compare_wishes);
    size_t count = 0;
    for (size_t i = 0; i < log->count; i++) {
        if (!count || compare_places(&wishes[count - 1], &wishes[i]))
            wishes[count++] = wishes[i];
        else if (!(wishes[i].use->cell & CELL_UNUSED) &&
                 strcmp(whole_text(speller->arena, wishes[count - 1]),
                        whole_text(speller->arena, wishes[i])) != 0)
            report_conflict(speller, wishes[count - 1], wishes[i]);
    }
    for (size_t i = 0; i < log->other_count; i++) {
        Wish other = {.node = log->others[i]};
        Wish *wish = bsearch(&other, wishes, count, sizeof other, compare_places);
        if (wish && wish->use->cell & CELL_UNUSED)
            wish->tail = NULL;
        else if (wish && wish->tail)
            report_conflict(speller, *wish, other);
    }
    return count;
}

bool respell(Arena *arena, const Original *original, TimeMap map, const Score *score,
             Respelling *result, Report *report) {
    const Film *film = &original->project->film;
    const TimeLog *log = &original->times;
    int moments = film->clock.moment_names.count + 1, errors = report->error_count;
    Speller speller = {arena,
                       film,
                       log,
                       map,
                       score,
                       report,
                       ARENA_NEW(arena, const char *, log->count),
                       ARENA_NEW(arena, double, log->count),
                       ARENA_NEW(arena, double, moments),
                       ARENA_NEW(arena, double, moments),
                       ARENA_NEW(arena, int, film->shot_count)};
    respell_all(&speller);
    Wish *wishes = ARENA_NEW(arena, Wish, log->count);
    for (size_t i = 0; i < log->count; i++)
        wishes[i] = (Wish){log->uses[i].node, &log->uses[i], speller.tails[i]};
    size_t count = settle_wishes(&speller, wishes);
    *result = (Respelling){ARENA_NEW(arena, TextEdit, count + 1), 0, speller.values};
    for (const Wish *wish = wishes; wish < wishes + count; wish++) {
        int end = wish->node->span.end - wish->node->quoted;
        if (wish->tail)
            result->edits[result->count++] =
                (TextEdit){wish->node->origin, {end - tail_length(wish->use), end}, wish->tail};
    }
    return errors == report->error_count;
}
