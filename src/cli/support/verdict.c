
#include "cli/support/console.h"

#include <stdio.h>
#include <string.h>

Trace *verdict_trace_film(const Options *options, const Film *film, RenderContext *context) {
    Meter *meter = meter_start(options, "Tracing", film->frame_count);
    Trace *trace = trace_create(film, context, meter_progress(meter));
    meter_finish(meter);
    return trace;
}

Trace *verdict_trace(const Session *session) {
    return verdict_trace_film(&session->options, session->film, session->context);
}

// Prints one line, whatever its arguments hold.
__attribute__((format(printf, 2, 3))) static void say(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    terminal_print_line(stdout, arena_format_list(arena, format, arguments));
    va_end(arguments);
}

enum { NAME, SCORE, TOLERANCE, MEASURED, DT, FRAMES, VERDICT, BEAT_COLUMNS };
enum { PLACE, CHANNEL, SHARE, TIMES };

static TableRow beat_row(Arena *arena, const Film *film, const BeatVerdict *verdict) {
    const Beat *beat = verdict->beat;
    TableRow row = {{beat->name, arena_format(arena, "%.3f", beat->time),
                     arena_format(arena, "%.3f", beat->tolerance), "-", "-", "-",
                     verdict->measure < 0 ? "NOT MEASURED" : "NOT SEEN"}};
    if (verdict->frame < 0)
        return row;
    double late = beat_lateness(verdict);
    row.cells[MEASURED] = arena_format(arena, "%.3f", verdict->measured);
    row.cells[DT] = arena_format(arena, "%+.3f", late);
    row.cells[FRAMES] = arena_format(arena, "%+d", verdict->frame - film_frame(film, beat->time));
    row.cells[VERDICT] = verdict->ok               ? "ok"
                         : verdict->advice->unseen ? "NOT SEEN"
                         : late > 0                ? "LATE"
                                                   : "EARLY";
    return row;
}

static TableRow lead_row(Arena *arena, const Attribution *lead) {
    const char *times = lead_times(arena, lead);
    return (TableRow){
        {[PLACE] = lead_place(arena, lead),
         [CHANNEL] = lead->channel,
         [SHARE] = arena_format(arena, "%.0f%%", 100 * lead->share),
         [TIMES] = lead->note ? arena_format(arena, "%s; %s", times, lead->note) : times}};
}

static void print_miss(Arena *arena, const Timing *timing, const BeatVerdict *verdict) {
    const Advice *advice = verdict->advice;
    say(arena, "%s is %s.", verdict->beat->name, advice->says);
    if (advice->rule)
        say(arena, "  Measure: %s (%s:%d)", advice->rule, advice->rule_origin.file,
            advice->rule_origin.line);
    if (!advice->by_hand)
        return;
    say(arena, "  Remedy: %s%c", advice->by_hand, advice->lead_count ? ':' : '.');
    TableRow *rows = ARENA_NEW(arena, TableRow, advice->lead_count);
    for (int i = 0; i < advice->lead_count; i++)
        rows[i] = lead_row(arena, &advice->leads[i]);
    terminal_print_table(stdout, arena, "    ", "llrl", rows, advice->lead_count);
    if (advice->moment)
        say(arena, "  Or move the moment %s (%s:%d), by which they are all given.", advice->moment,
            advice->moment_origin.file, advice->moment_origin.line);
    if (advice->mistimed && timing->conform)
        say(arena, "  Or retime the whole film, with its voice, cuts and other actors: %s",
            timing->conform);
}

static void print_advice(Arena *arena, const Timing *timing) {
    for (const BeatVerdict *v = timing->beats; v < timing->beats + timing->beat_count; v++) {
        if (!v->advice || v->waived)
            continue;
        putchar('\n');
        print_miss(arena, timing, v);
    }
    const char *together = remedies_say_together(arena, timing);
    if (!together)
        return;
    putchar('\n');
    say(arena, "%s", together);
    say(arena, "  %s", timing->conform);
}

void verdict_print_timing(const Film *film, const Timing *timing) {
    Arena *arena = arena_create();
    TableRow *rows = ARENA_NEW(arena, TableRow, timing->beat_count + 1);
    rows[0] = (TableRow){{"beat", "score", "tolerance", "measured", "dt", "frames", "verdict"}};
    for (int i = 0; i < timing->beat_count; i++) {
        TableRow *row = &rows[i + 1];
        *row = beat_row(arena, film, &timing->beats[i]);
        if (timing->beats[i].waived)
            row->cells[VERDICT] = arena_format(arena, "%s, waived", row->cells[VERDICT]);
    }
    if (timing->beat_count)
        terminal_print_table(stdout, arena, "", "lrrrrrl", rows, timing->beat_count + 1);
    else
        puts("The score has no beats.");
    if (timing->invariant_count)
        putchar('\n');
    for (int i = 0; i < timing->invariant_count; i++) {
        const InvariantVerdict *verdict = &timing->invariants[i];
        say(arena, "%s %s: %s", verdict->invariant->name,
            verdict->waived ? "is waived"
            : verdict->ok   ? "holds"
                            : "FAILS",
            verdict->found);
    }
    print_advice(arena, timing);
    arena_destroy(arena);
}

static void print_failure(Arena *arena, const Claim *claim) {
    say(arena, "  FAILS %s: %s%s; limit: %s%s", claim->what, claim->found,
        claim->frame >= 0 ? arena_format(arena, " at %df", claim->frame) : "", claim->limit,
        claim->check ? arena_format(arena, " [%s]", claim->check) : "");
}

void verdict_print_proof(const Proof *proof) {
    Arena *arena = arena_create();
    const Claim *end = proof->claims + proof->claim_count;
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        int checks = 0, held = 0;
        for (const Claim *claim = proof->claims; claim < end; claim++) {
            bool counts = claim->topic == topic && !claim->self_test;
            checks += counts && (claim->status == CLAIM_HOLDS || claim->status == CLAIM_FAILS);
            held += counts && claim->status == CLAIM_HOLDS;
        }
        if (checks)
            printf("%s: %d of %d checks hold\n", topic_name(topic), held, checks);
        for (const Claim *claim = proof->claims; claim < end; claim++)
            if (claim->topic == topic && claim->status == CLAIM_FAILS)
                print_failure(arena, claim);
    }
    Summary summary = proof_summarize(arena, proof);
    for (int i = 0; i < summary.count; i++)
        say(arena, "%s", summary.lines[i]);
    print_advice(arena, &proof->timing);
    arena_destroy(arena);
}

enum { MOST_RANGES_SHOWN = 12 };

static void print_frames(const Comparison *comparison) {
    if (!comparison->changed_count) {
        printf("No frame changed, of the %d compared.\n", comparison->compared_frames);
        return;
    }
    printf("%d of %d frames changed: ", comparison->changed_frames, comparison->compared_frames);
    for (int i = 0; i < comparison->changed_count && i < MOST_RANGES_SHOWN; i++) {
        FrameRange range = comparison->changed[i];
        printf("%s%df", i ? ", " : "", range.first);
        if (range.end > range.first + 1)
            printf(" to %df", range.end - 1);
    }
    int unshown = comparison->changed_count - MOST_RANGES_SHOWN;
    if (unshown > 0)
        printf(", and %d more range%s that --json lists", unshown, plural(unshown));
    putchar('\n');
}

static const char *verdict_of(const BeatNote *beat) {
    return !beat                          ? "absent"
           : beat->ok                     ? "ok"
           : beat->frame < 0              ? "NOT SEEN"
           : beat->measured > beat->score ? "LATE"
                                          : "EARLY";
}

static void print_seconds(double seconds, bool with_sign) {
    if (isnan(seconds))
        printf("%8s  ", "-");
    else
        printf(with_sign ? "%+8.3f  " : "%8.3f  ", seconds);
}

// The name comes last, so that no name can put the columns out of line.
static void print_beat(Arena *arena, const BeatMove *move) {
    const char *was = verdict_of(move->before), *is = verdict_of(move->after);
    print_seconds(move->before ? move->before->measured : NAN, false);
    print_seconds(move->after ? move->after->measured : NAN, false);
    print_seconds(beat_move_seconds(move), true);
    printf("%s: %s", terminal_plain(arena, move->name), is);
    if (strcmp(was, is) != 0)
        printf(", was %s", was);
    if (move->before && move->after && move->before->score != move->after->score)
        printf("; scored at %.3f, was %.3f", move->after->score, move->before->score);
    putchar('\n');
}

static bool is_unchanged(const BeatMove *move) {
    return move->before && move->after && move->before->score == move->after->score &&
           move->before->ok == move->after->ok &&
           (beat_move_seconds(move) == 0 || (move->before->frame < 0 && move->after->frame < 0));
}

static void print_beats(Arena *arena, const Comparison *comparison) {
    int changed = 0;
    for (int i = 0; i < comparison->beat_count; i++) {
        if (is_unchanged(&comparison->beats[i]))
            continue;
        if (!changed++)
            printf("%8s  %8s  %8s  beat\n", "before", "now", "moved");
        print_beat(arena, &comparison->beats[i]);
    }
    if (changed < comparison->beat_count)
        puts(changed ? "No other beat moved." : "No beat moved.");
}

void changes_print(Arena *arena, const Comparison *comparison, const char *earlier_folder) {
    printf("\nAgainst %s:\n", terminal_plain(arena, earlier_folder));
    for (int i = 0; i < comparison->note_count; i++)
        puts(comparison->notes[i]);
    if (comparison->changed)
        print_frames(comparison);
    print_beats(arena, comparison);
}
