#include "author/retime/internal.h"

#include "core/base/memory.h"
#include "measure/proof/proof.h"
#include "sound/mix/soundtrack.h"

#include <stdlib.h>
#include <string.h>

static const double ROUNDING = 5e-4; // s: what writing three decimals can add
static const double NEAR = 0.25;     // s
enum {
    MOST_TRACES = 8,      // the first among them
    MOST_DRAFTS = 64,     // a draft costs a small part of a trace
    MOST_CORRECTIONS = 2, // of one beat, before the change is shared out in another way
    MOST_REASONS = 12,
};

// The ways to share out a gap's change are tried in order: each spread, with each of these tilts. A
// tilt changes where the frames fall in a fast action, and is too slight to be seen otherwise.
static const double TILTS[] = {0, 0.2, -0.2, 0.4, -0.4, 0.6, -0.6, 0.8, -0.8, 1, -1};
enum { TILT_COUNT = COUNT_OF(TILTS), WAY_COUNT = (SPREAD_EVENLY + 1) * TILT_COUNT };

// A draft of the film, and what is seen of it.
typedef struct {
    RetimedFilm draft;
    RenderContext *context;
    Trace *trace;
    Score score; // its own, with any further beats that it has measures for
} TracedDraft;

// A beat that is to be landed.
typedef struct {
    const Beat *beat;
    int measure;
    Pin pin;
    int way, corrections;
    bool is_doubted; // the last try failed because of the time before it
} PinnedBeat;

typedef struct {
    Arena *arena;
    const Original *original;
    const Score *score;
    TraceRunner tracer;
    Report *report;
    Conforming result;
    TracedDraft first; // with the new score, and nothing else changed
    const Film *film;
    const Stiffness *stiffness;
    PinnedBeat *targets; // in order of onset
    int target_count;
    const Proof *earlier; // of the first trial, once it is needed
} Conformer;

__attribute__((format(printf, 2, 3))) static bool refuse(Conformer *conformer, const char *format,
                                                         ...) {
    Conforming *result = &conformer->result;
    va_list arguments;
    va_start(arguments, format);
    if (result->reason_count < MOST_REASONS)
        result->reasons[result->reason_count++] =
            arena_format_list(conformer->arena, format, arguments);
    va_end(arguments);
    return false;
}

static int measure_named(const Film *film, const char *name) {
    for (int i = 0; i < film->measures.measure_count; i++)
        if (!strcmp(film->measures.measures[i].name, name))
            return i;
    return -1;
}

static void trial_trace(Conformer *conformer, TracedDraft *trial) {
    const Project *project = trial->draft.project;
    const Score *given = conformer->score;
    Beat *beats = ARENA_NEW(trial->draft.arena, Beat, project->score.count + given->count);
    int count = 0;
    for (int i = 0; i < project->score.count; i++)
        beats[count++] = project->score.beats[i];
    for (int i = 0; i < given->count; i++)
        if (!score_find(&project->score, given->beats[i].name) &&
            measure_named(&project->film, given->beats[i].name) >= 0)
            beats[count++] = given->beats[i];
    trial->score = (Score){beats, count};
    trial->context = context_create(&project->film, conformer->tracer.options);
    trial->trace = conformer->tracer.trace(conformer->tracer.user, &project->film, trial->context);
    conformer->result.traces++;
}

static void trial_release(TracedDraft *trial) {
    if (trial->trace)
        trace_destroy(trial->trace);
    context_destroy(trial->context);
    draft_release(&trial->draft);
    *trial = (TracedDraft){0};
}

static bool has_landed(const Film *film, const Beat *beat, int frame) {
    double time = film_time(film, frame);
    return frame >= 0 && fabs(time - beat->time) <= film_time(film, 1) + ROUNDING &&
           beat_admits(beat, time);
}

static const char *why_unseen(Conformer *conformer, const TracedDraft *trial, const Beat *beat) {
    const Advice *advice =
        timing_judge(conformer->arena, trial->trace, &(Score){beat, 1}).beats[0].advice;
    return advice->says;
}

// A beat that is given by a moment, and was on time, moves just as far as the score has moved it.
// The moment then takes the score's own number, and the beat's text can stay.
static double first_shift(const Conformer *conformer, const Beat *beat, int onset) {
    const Film *film = conformer->film;
    const TimeLog *times = &conformer->original->times;
    for (const TimeUse *use = times->uses; use < times->uses + times->count; use++) {
        Beat before = {.time = use->seconds, .tolerance = beat->tolerance};
        if (use->beat && !strcmp(use->beat, beat->name) && use->text.base >= 0 &&
            use->text.unit != UNIT_BARS && has_landed(film, &before, onset))
            return (beat->time - before.time) / film_time(film, 1);
    }
    return has_landed(film, beat, onset) ? 0 : film_frame(film, beat->time) - onset;
}

static int compare_targets(const void *first, const void *second) {
    const PinnedBeat *a = first, *b = second;
    if (a->pin.frame != b->pin.frame)
        return a->pin.frame - b->pin.frame;
    return (a->beat > b->beat) - (a->beat < b->beat);
}

static void add_target(Conformer *conformer, const Beat *beat) {
    const Film *film = conformer->film;
    int measure = measure_named(film, beat->name);
    int onset = measure < 0 ? -1 : conformer->first.trace->onsets[measure].frame;
    if (proof_limits_waive(&film->proof, beat->name))
        return;
    if (measure < 0)
        refuse(conformer, "%s has no measure, so nothing says when it happens", beat->name);
    else if (onset < 0)
        refuse(conformer, "%s is %s", beat->name, why_unseen(conformer, &conformer->first, beat));
    else if (!has_landed(film, beat, film_frame(film, beat->time)))
        refuse(conformer, "%s is due at %.3f s, and no frame is within its tolerance of that",
               beat->name, beat->time);
    else
        conformer->targets[conformer->target_count++] = (PinnedBeat){
            beat, measure, .pin = {.frame = onset, .shift = first_shift(conformer, beat, onset)}};
}

// A map keeps the order of what it moves, and keeps together what is together.
static void check_order(Conformer *conformer, const PinnedBeat *a, PinnedBeat *b) {
    const Film *film = conformer->film;
    bool together = a->pin.frame == b->pin.frame;
    int frame = a->pin.frame + (int)round(a->pin.shift);
    if (together && has_landed(film, b->beat, frame))
        b->pin.shift = a->pin.shift;
    else if (together)
        refuse(conformer,
               "%s and %s happen in one frame, at %.3f s, but are due at %.3f and %.3f s; "
               "retiming cannot part them",
               a->beat->name, b->beat->name, film_time(film, a->pin.frame), a->beat->time,
               b->beat->time);
    else if (b->beat->time <= a->beat->time && b->pin.frame + b->pin.shift <= frame)
        refuse(conformer,
               "%s happens before %s, at %.3f and %.3f s, but they are due at %.3f and %.3f s; "
               "retiming cannot change their order",
               a->beat->name, b->beat->name, film_time(film, a->pin.frame),
               film_time(film, b->pin.frame), a->beat->time, b->beat->time);
}

static bool find_targets(Conformer *conformer) {
    const Score *score = &conformer->first.score;
    conformer->targets = ARENA_NEW(conformer->arena, PinnedBeat, score->count);
    for (int i = 0; i < score->count; i++)
        add_target(conformer, &score->beats[i]);
    qsort(conformer->targets, (size_t)conformer->target_count, sizeof(PinnedBeat), compare_targets);
    for (int i = 1; i < conformer->target_count; i++)
        check_order(conformer, &conformer->targets[i - 1], &conformer->targets[i]);
    return !conformer->result.reason_count;
}

// Puts it in order, unless its frame has one. It shares out its change as the next pin does.
static void insert_pin(Pin *pins, int *count, Pin pin) {
    int at = 0;
    while (at < *count && pins[at].frame < pin.frame)
        at++;
    if (pin.frame < 1 || (at < *count && pins[at].frame == pin.frame))
        return;
    memmove(pins + at + 1, pins + at, (size_t)(*count - at) * sizeof *pins);
    pins[at] = pin;
    pins[at].sharing = at < *count ? pins[at + 1].sharing : pin.sharing;
    ++*count;
}

// A beat may wait only so long after the line that it answers. Pins each line that `map` would
// leave too far ahead, and returns whether there was one.
static bool pin_answers(const Conformer *conformer, TimeMap map, Pin *pins, int *count) {
    const Film *film = conformer->film;
    const SoundLimits *limits = &film->proof.sound;
    int before = *count;
    for (int i = 0; i < limits->answer_count; i++) {
        Answer answer = limits->answers[i];
        double line = film->audio.lines[answer.line].time, frame = film_time(film, 1);
        double onset = film_time(film, conformer->first.trace->onsets[answer.measure].frame);
        double spare = floor(fmax(0, (answer.within - (onset - line)) / frame - 2));
        double shift = time_map_shift(map, onset) / frame - spare;
        if (onset > line && onset - line <= answer.within &&
            time_map_shift(map, line) / frame < shift - 1e-6)
            insert_pin(pins, count, (Pin){.frame = (int)floor(line / frame), .shift = shift});
    }
    return *count > before;
}

static bool refuse_gap(Conformer *conformer, int frame) {
    const PinnedBeat *after = conformer->targets;
    while (after < conformer->targets + conformer->target_count - 1 && after->pin.frame < frame)
        after++;
    const PinnedBeat *before = after > conformer->targets ? after - 1 : NULL;
    double length = film_time(conformer->film, after->pin.frame - (before ? before->pin.frame : 0));
    double wanted = after->beat->time - (before ? before->beat->time : 0);
    return refuse(conformer, "the %.3f s from %s to %s would have to last %.3f s, and %s", length,
                  before ? before->beat->name : "the start", after->beat->name, wanted,
                  wanted < length ? "what happens there cannot be played so fast"
                                  : "there is no hold there to take that up");
}

static bool plan(Conformer *conformer, TimeMap *map) {
    const Film *film = conformer->film;
    Pin *pins =
        ARENA_NEW(conformer->arena, Pin, conformer->target_count + film->proof.sound.answer_count);
    int count = 0;
    for (int i = 0; i < conformer->target_count; i++)
        insert_pin(pins, &count, conformer->targets[i].pin);
    int failed = fit_map(conformer->arena, film, conformer->stiffness, pins, count, map);
    if (failed < 0 && pin_answers(conformer, *map, pins, &count))
        failed = fit_map(conformer->arena, film, conformer->stiffness, pins, count, map);
    return failed < 0 || refuse_gap(conformer, pins[failed].frame);
}

// Casts doubt on each gap within `margin` of this time of the retimed film; with NaN, on every gap.
static void doubt(Conformer *conformer, double time, double margin) {
    for (int i = 0; i < conformer->target_count; i++) {
        PinnedBeat *target = &conformer->targets[i];
        double start = i ? target[-1].beat->time : 0;
        target->is_doubted |= !(time < start - margin || time > target->beat->time + margin);
    }
}

// Moves each doubted gap, or failing that every gap, on to its next tilt or its next spread. False
// when none that changes has one left.
static bool share_otherwise(Conformer *conformer, bool by_tilt) {
    bool changed = false;
    for (int pass = 0; pass < 2 && !changed; pass++) {
        for (int i = 0; i < conformer->target_count; i++) {
            PinnedBeat *target = &conformer->targets[i];
            int way = target->way + (by_tilt ? 1 : TILT_COUNT - target->way % TILT_COUNT);
            if ((pass || target->is_doubted) && way < WAY_COUNT &&
                target->pin.shift != (i ? target[-1].pin.shift : 0)) {
                target->way = way;
                target->pin.sharing =
                    (Sharing){(Spread)(way / TILT_COUNT), TILTS[way % TILT_COUNT]};
                target->corrections = 0;
                changed = true;
            }
            target->is_doubted = false;
        }
    }
    return changed;
}

typedef enum {
    TRY_LANDED,
    TRY_CORRECTED, // some beat was a little off, and its pin has been moved
    TRY_UNTRACED,  // it failed before it was traced
    TRY_FAILED,
    TRY_UNWRITABLE,
} TryOutcome;

static TryOutcome judge_beats(Conformer *conformer, const TracedDraft *trial) {
    const Film *film = conformer->film;
    bool missed = false, failed = false;
    for (int i = 0; i < conformer->target_count; i++) {
        PinnedBeat *target = &conformer->targets[i];
        const Beat *beat = target->beat;
        int frame = trial->trace->onsets[target->measure].frame;
        if (has_landed(film, beat, frame))
            continue;
        missed = true;
        if (frame < 0)
            refuse(conformer, "once retimed, %s is %s", beat->name,
                   why_unseen(conformer, trial, beat));
        else
            refuse(conformer, "once retimed, %s is measured at %.3f s, and not at %.3f s",
                   beat->name, film_time(film, frame), beat->time);
        int late = frame - film_frame(film, beat->time);
        if (frame >= 0 && fabs(film_time(film, late)) < 0.5 &&
            target->corrections++ < MOST_CORRECTIONS) {
            target->pin.shift -= late;
        } else {
            doubt(conformer, beat->time, 0);
            failed = true;
        }
    }
    return failed ? TRY_FAILED : missed ? TRY_CORRECTED : TRY_LANDED;
}

static const Proof *prove(Conformer *conformer, const TracedDraft *trial, const Score *score) {
    Error error = {""};
    Soundtrack *soundtrack = soundtrack_create(trial->trace->film, &error);
    if (!soundtrack) {
        report_error(conformer->report, (Origin){0}, "%s", error.message);
        return NULL;
    }
    Proof *proof = ARENA_NEW(trial->draft.arena, Proof, 1);
    *proof = proof_make(trial->draft.arena, trial->trace, score, soundtrack,
                        conformer->tracer.options.pool);
    soundtrack_destroy(soundtrack);
    return proof;
}

static bool failed_before(Conformer *conformer, const Claim *claim) {
    if (!conformer->earlier)
        conformer->earlier = prove(conformer, &conformer->first, &(Score){0});
    for (int i = 0; conformer->earlier && i < conformer->earlier->claim_count; i++) {
        const Claim *earlier = &conformer->earlier->claims[i];
        if (earlier->status == CLAIM_FAILS && earlier->check &&
            !strcmp(earlier->check, claim->check))
            return true;
    }
    return false;
}

static TryOutcome judge_proof(Conformer *conformer, const TracedDraft *trial) {
    const Proof *proof = prove(conformer, trial, &trial->score);
    if (!proof)
        return TRY_UNWRITABLE;
    TryOutcome outcome = TRY_LANDED;
    for (const Claim *claim = proof->claims; claim < proof->claims + proof->claim_count; claim++) {
        if (claim->status != CLAIM_FAILS || !claim->check || failed_before(conformer, claim))
            continue;
        double time = claim->frame < 0 ? NAN : film_time(conformer->film, claim->frame);
        refuse(conformer, "once retimed, the film would fail the check %s%s. %s: %s (limit: %s)",
               claim->check, isnan(time) ? "" : arena_format(conformer->arena, " at %.3f s", time),
               claim->what, claim->found, claim->limit ? claim->limit : "none");
        doubt(conformer, time, NEAR);
        outcome = TRY_FAILED;
    }
    return outcome;
}

// The proof would find these too, but they need no picture.
static bool has_new_snaps(Conformer *conformer, const Film *film) {
    bool found = false;
    for (int i = 0; i < film->actor_count; i++) {
        const Actor *actor = &film->actors[i];
        const char *check = arena_format(conformer->arena, "%s.snaps", actor->name);
        Jump jumps[MOST_SNAPS];
        int count = jumps_find(film, actor, jumps, MOST_SNAPS);
        if (!count || proof_limits_waive(&film->proof, "snaps") ||
            proof_limits_waive(&film->proof, check) ||
            jumps_find(conformer->film, &conformer->film->actors[i], &(Jump){0}, 1))
            continue;
        refuse(conformer,
               "once retimed, the film would fail the check %s at %.3f s: %s jumps from %.4g to "
               "%.4g degrees in one frame",
               check, film_time(film, jumps[0].frame),
               actor->rig->channel_names.names[jumps[0].channel], jumps[0].from, jumps[0].to);
        for (int k = 0; k < count; k++)
            doubt(conformer, film_time(film, jumps[k].frame), 0);
        found = true;
    }
    return found;
}

static TryOutcome try_map(Conformer *conformer, TimeMap map, TracedDraft *trial) {
    Report *report = conformer->report;
    report_release(report);
    DraftOutcome made =
        draft_make(&trial->draft, conformer->original, map, conformer->score, report);
    if (made == DRAFT_UNWRITABLE)
        return TRY_UNWRITABLE;
    if (made == DRAFT_UNSOUND) {
        for (const Finding *fault = report->findings; fault < report->findings + report->count;
             fault++) {
            Error line;
            error_at(&line, fault->origin, "once retimed, %s", fault->message);
            if (fault->severity == SEVERITY_ERROR)
                refuse(conformer, "%s", line.message);
        }
        report_release(report);
        return TRY_UNTRACED;
    }
    if (has_new_snaps(conformer, &trial->draft.project->film))
        return TRY_UNTRACED;
    trial_trace(conformer, trial);
    TryOutcome outcome = judge_beats(conformer, trial);
    return outcome == TRY_LANDED ? judge_proof(conformer, trial) : outcome;
}

static void list_beats(Conformer *conformer, const TracedDraft *landed) {
    Conforming *result = &conformer->result;
    result->beats = ARENA_NEW(conformer->arena, ConformedBeat, conformer->target_count);
    for (int i = 0; i < conformer->target_count; i++) {
        const PinnedBeat *target = &conformer->targets[i];
        result->beats[result->beat_count++] = (ConformedBeat){
            arena_format(conformer->arena, "%s", target->beat->name), target->beat->time,
            film_time(conformer->film, target->pin.frame),
            landed ? film_time(conformer->film, landed->trace->onsets[target->measure].frame)
                   : NAN};
    }
}

static ConformOutcome accept(Conformer *conformer, TracedDraft *trial) {
    list_beats(conformer, trial);
    conformer->result.draft = trial->draft;
    trial->draft = (RetimedFilm){0};
    return CONFORM_LANDED;
}

// A refusal gives the reasons of the last try.
static ConformOutcome search(Conformer *conformer) {
    Conforming *result = &conformer->result;
    for (int drafts = 0; drafts < MOST_DRAFTS && result->traces < MOST_TRACES; drafts++) {
        result->reason_count = 0;
        if (!plan(conformer, &result->map))
            break;
        TracedDraft trial = {0};
        TryOutcome outcome = try_map(conformer, result->map, &trial);
        if (outcome == TRY_LANDED)
            accept(conformer, &trial);
        trial_release(&trial);
        if (outcome == TRY_LANDED || outcome == TRY_UNWRITABLE)
            return outcome == TRY_LANDED ? CONFORM_LANDED : CONFORM_FAILED;
        if (outcome != TRY_CORRECTED && !share_otherwise(conformer, outcome == TRY_UNTRACED))
            break;
    }
    return CONFORM_REFUSED;
}

static ConformOutcome land_beats(Conformer *conformer) {
    TracedDraft *first = &conformer->first;
    if (draft_make(&first->draft, conformer->original, (TimeMap){0}, conformer->score,
                   conformer->report) != DRAFT_MADE)
        return CONFORM_FAILED;
    conformer->film = &first->draft.project->film;
    trial_trace(conformer, first);
    if (!find_targets(conformer))
        return CONFORM_REFUSED;
    bool moves = false;
    for (int i = 0; i < conformer->target_count; i++)
        moves |= fabs(conformer->targets[i].pin.shift) > 1e-6;
    if (!moves)
        return accept(conformer, first);
    conformer->stiffness = stiffness_of_film(conformer->arena, conformer->film,
                                             &conformer->original->times, first->trace->onsets);
    return search(conformer);
}

Conforming conform(Arena *arena, const Original *original, const Score *score, TraceRunner tracer,
                   Report *report) {
    Conformer conformer = {arena, original, score, tracer, .report = report};
    Conforming *result = &conformer.result;
    result->reasons = ARENA_NEW(arena, const char *, MOST_REASONS);
    result->outcome = land_beats(&conformer);
    if (result->outcome == CONFORM_REFUSED)
        list_beats(&conformer, NULL);
    else
        result->reason_count = 0;
    trial_release(&conformer.first);
    return *result;
}
