#include "author/retime/internal.h"

#include "measure/proof/proof.h"
#include "sound/mix/soundtrack.h"

#include <string.h>

static const double NEAR = 0.25; // s from a failed check, within which its cause may lie
enum {
    MOST_TRACES = 8,  // the first among them
    MOST_DRAFTS = 64, // a draft costs a small part of a trace
};

// A draft of the film, and what is seen of it.
typedef struct {
    RetimedFilm draft;
    RenderContext *context;
    Trace *trace;
    Score score; // its own, with any further beats that it has measures for
} TracedDraft;

typedef struct {
    Arena *arena;
    const Original *original;
    const Score *score;
    TraceRunner tracer;
    Report *report;
    Conforming result;
    TracedDraft first; // with the new score, and nothing else changed
    Pinning pinning;
    const Proof *earlier; // of the first trial, once it is needed
} Conformer;

static void trial_trace(Conformer *conformer, TracedDraft *trial) {
    const Project *project = trial->draft.project;
    const Score *given = conformer->score;
    Beat *beats = ARENA_NEW(trial->draft.arena, Beat, project->score.count + given->count);
    int count = 0;
    for (int i = 0; i < project->score.count; i++)
        beats[count++] = project->score.beats[i];
    for (int i = 0; i < given->count; i++)
        if (!score_find(&project->score, given->beats[i].name) &&
            measures_find(&project->film.measures, given->beats[i].name) >= 0)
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
        double time = claim->frame < 0 ? NAN : film_time(conformer->pinning.film, claim->frame);
        const char *when = isnan(time) ? "" : arena_format(conformer->arena, " at %.3f s", time);
        const char *what = strcmp(claim->what, claim->check)
                               ? arena_format(conformer->arena, " (%s)", claim->what)
                               : "";
        pinning_refuse(&conformer->pinning,
                       "once retimed, the film would fail the check %s%s%s: %s; limit: %s",
                       claim->check, what, when, claim->found,
                       claim->limit ? claim->limit : "none");
        pinning_doubt(&conformer->pinning, time, NEAR);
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
            jumps_find(conformer->pinning.film, &conformer->pinning.film->actors[i], &(Jump){0}, 1))
            continue;
        pinning_refuse(
            &conformer->pinning,
            "once retimed, the film would fail the check %s at %.3f s: %s jumps from %.4g to "
            "%.4g degrees in one frame",
            check, film_time(film, jumps[0].frame),
            actor->rig->channel_names.names[jumps[0].channel], jumps[0].from, jumps[0].to);
        for (int k = 0; k < count; k++)
            pinning_doubt(&conformer->pinning, film_time(film, jumps[k].frame), 0);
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
                pinning_refuse(&conformer->pinning, "%s", line.message);
        }
        report_release(report);
        return TRY_UNTRACED;
    }
    if (has_new_snaps(conformer, &trial->draft.project->film))
        return TRY_UNTRACED;
    trial_trace(conformer, trial);
    TryOutcome outcome = pinning_correct(&conformer->pinning, trial->trace);
    return outcome == TRY_LANDED ? judge_proof(conformer, trial) : outcome;
}

static void list_beats(Conformer *conformer, const TracedDraft *landed) {
    Conforming *result = &conformer->result;
    result->beats = ARENA_NEW(conformer->arena, ConformedBeat, conformer->pinning.count);
    for (int i = 0; i < conformer->pinning.count; i++) {
        const PinnedBeat *target = &conformer->pinning.beats[i];
        result->beats[result->beat_count++] = (ConformedBeat){
            arena_format(conformer->arena, "%s", target->beat->name), target->beat->time,
            film_time(conformer->pinning.film, target->pin.frame),
            landed
                ? film_time(conformer->pinning.film, landed->trace->onsets[target->measure].frame)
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
        conformer->pinning.reason_count = 0;
        if (!pinning_map(&conformer->pinning, &result->map))
            break;
        TracedDraft trial = {0};
        TryOutcome outcome = try_map(conformer, result->map, &trial);
        if (outcome == TRY_LANDED)
            accept(conformer, &trial);
        trial_release(&trial);
        if (outcome == TRY_LANDED || outcome == TRY_UNWRITABLE)
            return outcome == TRY_LANDED ? CONFORM_LANDED : CONFORM_FAILED;
        if (outcome != TRY_CORRECTED &&
            !pinning_share_otherwise(&conformer->pinning, outcome == TRY_UNTRACED))
            break;
    }
    return CONFORM_REFUSED;
}

static ConformOutcome land_beats(Conformer *conformer) {
    TracedDraft *first = &conformer->first;
    if (draft_make(&first->draft, conformer->original, (TimeMap){0}, conformer->score,
                   conformer->report) != DRAFT_MADE)
        return CONFORM_FAILED;
    trial_trace(conformer, first);
    if (!pinning_start(&conformer->pinning, conformer->arena, first->trace, &first->score,
                       &conformer->original->times))
        return CONFORM_REFUSED;
    bool moves = false;
    for (int i = 0; i < conformer->pinning.count; i++)
        moves |= fabs(conformer->pinning.beats[i].pin.shift) > 1e-6;
    return moves ? search(conformer) : accept(conformer, first);
}

Conforming conform(Arena *arena, const Original *original, const Score *score, TraceRunner tracer,
                   Report *report) {
    Conformer conformer = {arena, original, score, tracer, .report = report};
    Conforming *result = &conformer.result;
    result->outcome = land_beats(&conformer);
    if (result->outcome == CONFORM_REFUSED) {
        list_beats(&conformer, NULL);
        result->reasons = conformer.pinning.reasons;
        result->reason_count = conformer.pinning.reason_count;
    }
    trial_release(&conformer.first);
    return *result;
}
