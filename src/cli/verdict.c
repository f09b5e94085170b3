#include "cli/verdict.h"

#include "cli/meter.h"

#include <stdio.h>
#include <string.h>

Trace *verdict_trace(const Studio *studio) {
    Meter *meter = meter_start(&studio->options, "Tracing", studio->film->frame_count);
    Trace *trace = trace_create(studio->film, studio->stage, meter_progress(meter));
    meter_finish(meter);
    return trace;
}

static void print_beat(const Film *film, const BeatVerdict *verdict, int name_width) {
    const Beat *beat = verdict->beat;
    printf("%-*s  %7.3f  ", name_width, beat->name, beat->time);
    if (verdict->frame < 0) {
        printf("%8s  %7s  %6s  %s\n", "-", "-", "-",
               verdict->measure < 0 ? "NOT MEASURED: it has no rule under `measures`" : "NOT SEEN");
        return;
    }
    double late = beat_lateness(verdict);
    printf("%8.3f  %+7.3f  %+6d  %s\n", verdict->measured, late,
           verdict->frame - film_frame(film, beat->time),
           verdict->ok ? "ok"
           : late > 0  ? "LATE"
                       : "EARLY");
}

void verdict_print_timing(const Film *film, const Timing *timing) {
    int name_width = (int)strlen("beat");
    for (int i = 0; i < timing->beat_count; i++)
        if ((int)strlen(timing->beats[i].beat->name) > name_width)
            name_width = (int)strlen(timing->beats[i].beat->name);
    if (timing->beat_count)
        printf("%-*s  %7s  %8s  %7s  %6s  verdict\n", name_width, "beat", "score", "measured", "dt",
               "frames");
    else
        puts("The score has no beats.");
    for (int i = 0; i < timing->beat_count; i++)
        print_beat(film, &timing->beats[i], name_width);
    for (int i = 0; i < timing->invariant_count; i++) {
        const InvariantVerdict *verdict = &timing->invariants[i];
        printf("%s%s %s: %s\n", i ? "" : "\n", verdict->invariant->name,
               verdict->ok ? "holds" : "FAILS", verdict->found);
    }
}

static void print_failure(const Claim *claim) {
    printf("  FAILS %s: %s", claim->what, claim->found);
    if (claim->frame >= 0)
        printf(" at %df", claim->frame);
    printf("; limit: %s\n", claim->limit);
}

void verdict_print_proof(const Proof *proof) {
    const Claim *end = proof->claims + proof->claim_count;
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        int checks = 0, held = 0;
        for (const Claim *claim = proof->claims; claim < end; claim++) {
            checks += claim->topic == topic && claim->limit;
            held += claim->topic == topic && claim->limit && !claim->fails;
        }
        if (checks)
            printf("%s: %d of %d checks hold\n", topic_name(topic), held, checks);
        for (const Claim *claim = proof->claims; claim < end; claim++)
            if (claim->topic == topic && claim->fails)
                print_failure(claim);
    }
}
