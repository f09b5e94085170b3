#include "fuzz/scores.h"

#include "fuzz/scratch.h"

enum { BEATS = 3, MEASURES_WITHOUT_BEATS = 1 };

static Project *load_with(const char *clock) {
    FILE *film = scratch_create("film.yaml");
    fprintf(film,
            "dowel: 1\nduration: 30\n%s\n"
            "rigs: {toy: {parts: {body: {size: [1, 1, 1]}}}}\nactors: {toy: {rig: toy}}\n"
            "measures: {goes: {signal: {top: toy}, rises: 1}}\n"
            "score: {beats: {comes: {time: 1}, looks_back: {time: 2}, Looks-back: {time: 3}}}\n",
            clock);
    REQUIRE(fclose(film) == 0);
    Project *project = scratch_try();
    REQUIRE(project);
    return project;
}

static void require_score(Score score) {
    REQUIRE(score.count >= BEATS && score.count <= BEATS + MEASURES_WITHOUT_BEATS);
    for (int i = 0; i < score.count; i++) {
        const Beat *beat = &score.beats[i];
        REQUIRE(isfinite(beat->time) && beat->time >= (i ? beat[-1].time : 0));
        REQUIRE(score_find(&score, beat->name) == beat && beat->tolerance > 0);
    }
}

Outcome scores_try(const char *name, Input input) {
    static const char *const CLOCKS[] = {
        "fps: 29.97\nmoments: {throw: 6, comes: 7}",
        "timecode: '01:00:03:00'\ntempo: {bpm: 96, changes: [{bar: 3, beats: 3}]}",
    };
    Outcome outcome = OUTCOME_REFUSED;
    scratch_write(name, input);
    for (size_t i = 0; i < sizeof CLOCKS / sizeof *CLOCKS; i++) {
        Project *project = load_with(CLOCKS[i]);
        Report report = {0};
        bool loaded = project_load_score(project, scratch_path(name), &report);
        require_explained(&report, loaded);
        if (loaded) {
            require_score(project->score);
            outcome = OUTCOME_USED;
        }
        project_destroy(project);
    }
    return outcome;
}
