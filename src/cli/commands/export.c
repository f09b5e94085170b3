#include "cli/support/command.h"
#include "cli/support/session.h"
#include "core/base/outfile.h"
#include "output/gltf/gltf.h"

#include <string.h>
#include <strings.h>

static const double COARSENESS[] = {
    [QUALITY_DRAFT] = 0.02, [QUALITY_FINAL] = 0.005, [QUALITY_MASTER] = 0.001};

// Readers go by the extension. A name without one may be a pipe.
static bool check_name(const char *path, Error *error) {
    const char *dot = strrchr(path, '.');
    if (!dot || strchr(dot, '/') || !strcasecmp(dot, ".glb"))
        return true;
    return error_set(error, "export writes binary glTF, not %s: end the name in .glb", dot);
}

static Status run(Session *session, Error *error) {
    const char *path = session_output(session, "out/film.glb");
    FrameRange range;
    if (!check_name(path, error) || !times_range(session, &range, error))
        return STATUS_ERROR;
    Outfile *file = outfile_open(path, error);
    if (!file)
        return STATUS_ERROR;
    GltfOptions gltf = {session->film, range.first, range.end,
                        COARSENESS[session->options.quality]};
    if (!gltf_write(outfile_stream(file), &gltf, error)) {
        outfile_discard(file);
        return STATUS_ERROR;
    }
    if (!outfile_commit(file, error))
        return STATUS_ERROR;
    session_note_files(session, &path, 1);
    return STATUS_DONE;
}

const Command export_command = {
    .name = "export",
    .synopsis = "[FILM] [-o F.glb]",
    .summary = "write the film as a glTF scene, for Blender and other tools",
    .details = "Writes binary glTF 2.0: the joints, parts, colours and marks, a camera for each\n"
               "shot, the lights and the motion. By default it goes to out/film.glb in the\n"
               "film's folder. A range starts at time 0. --quality sets how fine the meshes are.\n"
               "In Blender, set the frame rate first, and import with Lighting Mode: Unitless.\n",
    .example = "dowel export -o scene.glb",
    .options = OPTION_OUTPUT | OPTIONS_RANGE | OPTION_QUALITY | OPTIONS_MACHINE | OPTION_JSON,
    .run = run,
};
