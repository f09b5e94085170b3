// A table, as the keys of a channel: by its column of seconds, or else by its column of frames.
#include "fuzz/scratch.h"

static Project *load_by(const char *column) {
    FILE *film = scratch_create("film.yaml");
    fprintf(film,
            "dowel: 1\nduration: 2\nrigs: {toy: {joints: {body: {}}}}\n"
            "actors: {toy: {rig: toy, keys: {x: {csv: path.csv, %s, value: x}}}}\n",
            column);
    REQUIRE(fclose(film) == 0);
    return scratch_try();
}

Outcome fuzz_csv(Input input) {
    scratch_write("path.csv", input);
    Project *project = load_by("time: t");
    if (!project)
        project = load_by("frame: f, ease: linear");
    if (!project)
        return OUTCOME_REFUSED;
    Tracks tracks = project->film.actors[0].tracks;
    REQUIRE(tracks.count == 1 && tracks.items[0].curve.count > 0);
    require_curve(tracks.items[0].curve);
    project_destroy(project);
    return OUTCOME_USED;
}
