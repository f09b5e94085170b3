#include "review/site/beat_data.h"

#include "measure/timing/timing_json.h"
#include "measure/timing/wording.h"

#include <string.h>

// Fine enough that a plot of them crosses where the rule found that the signal did.
static int decimals_of(const Signal *signal) {
    return signal->kind == SIGNAL_PIXELS ? 0 : strcmp(signal_unit(signal), "m") ? 3 : 6;
}

// Returns, for each of the film's signals, its index among those written.
static const int *write_signals(Json *json, Arena *arena, const Trace *trace,
                                const Timing *timing) {
    const Measures *measures = &trace->film->measures;
    bool *used = ARENA_NEW(arena, bool, measures->signal_count);
    for (int i = 0; i < timing->beat_count; i++)
        if (timing->beats[i].measure >= 0)
            used[measures->measures[timing->beats[i].measure].signal] = true;
    int *places = ARENA_NEW(arena, int, measures->signal_count);
    json_array(json, "signals");
    for (int i = 0, written = 0; i < measures->signal_count; i++) {
        const Signal *signal = &measures->signals[i];
        if (!used[i])
            continue;
        places[i] = written++;
        json_object(json, NULL);
        json_string(json, "name", signal->name);
        json_string(json, "unit", signal_unit(signal));
        json_int(json, "width", signal_width(signal));
        json_array(json, "steady");
        for (int frame = 0; frame < trace->film->frame_count; frame++)
            signal_write_json(json, NULL, signal, series_steady(&trace->series[i], frame),
                              decimals_of(signal));
        json_end(json);
        json_end(json);
    }
    json_end(json);
    return places;
}

static void write_no_rule(Json *json) {
    static const char *const KEYS[] = {"rule",           "signal",   "change",    "amount",
                                       "baseline_frame", "baseline", "threshold", NULL};
    for (const char *const *key = KEYS; *key; key++)
        json_null(json, *key);
}

static void write_rule(Json *json, Arena *arena, const Trace *trace, int index, const int *places) {
    const Film *film = trace->film;
    const Measure *measure = &film->measures.measures[index];
    const Vec3 *values = trace->series[measure->signal].own;
    Onset onset = trace->onsets[index];
    json_string(json, "rule", wording_rule(arena, film, measure));
    json_int(json, "signal", places[measure->signal]);
    json_string(json, "change", change_name(measure->change));
    json_double(json, "amount", measure->amount);
    json_index(json, "baseline_frame", onset.baseline);
    const Signal *signal = &film->measures.signals[measure->signal];
    signal_write_json(json, "baseline", signal,
                      onset.baseline < 0 ? (Vec3){NAN, 0, 0} : values[onset.baseline],
                      decimals_of(signal));
    json_fixed(json, "threshold",
               change_has_direction(measure->change) ? onset_threshold(measure, values, onset)
                                                     : measure->amount,
               6);
}

static const char *lead_text(Arena *arena, const Attribution *lead) {
    const char *text = arena_format(arena, "%s, %s", lead->channel, lead_times(arena, lead));
    return lead->note ? arena_format(arena, "%s; %s", text, lead->note) : text;
}

static void write_advice(Json *json, Arena *arena, const Advice *advice) {
    json_string(json, "advice",
                advice ? arena_format(arena, "It is %s. Remedy: %s.", advice->says, advice->remedy)
                       : NULL);
    json_bool(json, "unseen", advice && advice->unseen);
    json_array(json, "keys");
    for (int i = 0; advice && i < advice->lead_count; i++) {
        const Attribution *lead = &advice->leads[i];
        json_object(json, NULL);
        json_string(json, "file", lead->file);
        json_int(json, "line", lead->lines[0]);
        json_int(json, "last_line", lead->lines[lead->count - 1]);
        json_string(json, "what", lead_text(arena, lead));
        json_end(json);
    }
    json_end(json);
}

void beat_data_write(Json *json, Arena *arena, const Trace *trace, const Timing *timing) {
    const int *places = write_signals(json, arena, trace, timing);
    json_array(json, "beats");
    for (int i = 0; i < timing->beat_count; i++) {
        const BeatVerdict *verdict = &timing->beats[i];
        json_object(json, NULL);
        json_string(json, "name", verdict->beat->name);
        json_double(json, "score", verdict->beat->time);
        json_double(json, "tolerance", verdict->beat->tolerance);
        json_fixed(json, "measured", verdict->measured, 3);
        json_fixed(json, "dt", beat_lateness(verdict), 3);
        json_index(json, "frame", verdict->frame);
        json_bool(json, "ok", verdict->ok);
        if (verdict->measure < 0)
            write_no_rule(json);
        else
            write_rule(json, arena, trace, verdict->measure, places);
        write_advice(json, arena, verdict->advice);
        json_end(json);
    }
    json_end(json);
    timing_write_invariants(json, timing);
}
