#include "cli/verdict.h"

#include <stdio.h>
#include <string.h>

static void print_beat(const Film *film, const BeatVerdict *verdict, int name_width) {
    const Beat *beat = verdict->beat;
    printf("%-*s  %7.3f  ", name_width, beat->name, beat->time);
    if (verdict->frame < 0) {
        printf("%8s  %7s  %6s  %s\n", "-", "-", "-",
               verdict->measure < 0 ? "NOT MEASURED: it has no rule under `measures`" : "NOT SEEN");
        return;
    }
    double late = round((verdict->measured - beat->time) * 1000) / 1000 + 0.0;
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
