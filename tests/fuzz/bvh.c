// A BVH file, to a film that must then load.
#include "author/mocap/mocap.h"
#include "fuzz/scratch.h"

static void require_loads(const Import *import) {
    for (int i = 0; i < IMPORT_FILE_COUNT; i++) {
        FILE *stream = scratch_create(IMPORT_FILES[i].name);
        IMPORT_FILES[i].write(import, stream);
        REQUIRE(fclose(stream) == 0);
    }
    Report report = {0};
    Project *project = scratch_load(&report);
    for (int i = 0; !project && i < report.count; i++)
        fprintf(stderr, "%s:%d: %s\n", report.findings[i].origin.file,
                report.findings[i].origin.line, report.findings[i].message);
    report_release(&report);
    REQUIRE(project && project->film.frame_count == import->bvh.row_count);
    project_destroy(project);
}

// The options come from the size, so that every input is a plain BVH file.
Outcome fuzz_bvh(Input input) {
    ImportChoices choices = {.scale = input.size % 4 == 3 ? 0.01 : 0,
                             .keeps_axes = input.size % 3 == 2};
    Arena *arena = arena_create();
    Report report = {0};
    const Import *import = import_bvh(arena, input.bytes, input.size, "take.bvh", choices, &report);
    require_explained(&report, import);
    if (import)
        require_loads(import);
    Outcome outcome = import ? OUTCOME_USED : OUTCOME_REFUSED;
    arena_destroy(arena);
    return outcome;
}
