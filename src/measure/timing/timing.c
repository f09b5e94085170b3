#include "measure/timing/timing.h"

#include "measure/timing/internal.h"

static const double ROUNDING = 1e-9; // s: a beat exactly at its tolerance is on time

bool beat_admits(const Beat *beat, double time) {
    return fabs(time - beat->time) <= beat->tolerance + ROUNDING;
}

static BeatVerdict judge_beat(const Trace *trace, const Beat *beat) {
    BeatVerdict verdict = {beat, measures_find(&trace->film->measures, beat->name), .frame = -1,
                           .measured = NAN};
    if (verdict.measure >= 0)
        verdict.frame = trace->onsets[verdict.measure].frame;
    if (verdict.frame >= 0)
        verdict.measured = film_time(trace->film, verdict.frame);
    verdict.ok = beat_admits(beat, verdict.measured);
    verdict.waived = proof_limits_waive(&trace->film->proof, beat->name);
    return verdict;
}

Timing timing_judge(Arena *arena, const Trace *trace, const Score *score) {
    const Measures *measures = &trace->film->measures;
    Timing timing = {ARENA_NEW(arena, BeatVerdict, score->count), score->count,
                     ARENA_NEW(arena, InvariantVerdict, measures->invariant_count),
                     measures->invariant_count, .ok = true};
    for (int i = 0; i < timing.beat_count; i++) {
        timing.beats[i] = judge_beat(trace, &score->beats[i]);
        timing.ok = timing.ok && (timing.beats[i].ok || timing.beats[i].waived);
    }
    remedies_find(arena, trace, &timing);
    for (int i = 0; i < timing.invariant_count; i++) {
        timing.invariants[i] = invariant_judge(arena, trace, &timing, &measures->invariants[i]);
        timing.ok = timing.ok && (timing.invariants[i].ok || timing.invariants[i].waived);
    }
    return timing;
}
