#include "measure/proof/proof.h"
#include "cli/support/command.h"
#include "cli/support/console.h"
#include "cli/support/output.h"
#include "core/base/memory.h"
#include "measure/timing/timing.h"
#include "review/sheets/sheets.h"

#include <errno.h>
#include <string.h>

enum {
    FK_TESTS,
    JOINT_ERRORS,
    FOOTFALLS,
    SOUND,
    TRACE,
    TIMING,
    JOINTS,
    CHOICES,
    CHOICES_CROP,
    SPECTROGRAM,
    README,
    FILE_COUNT
};
static const char *const FILES[FILE_COUNT] = {
    "fk_tests.json",    "errors_by_joint.json", "footfalls.json",    "sound.json",
    "trace.json",       "timing.json",          "joint_overlay.jpg", "choices_full.jpg",
    "choices_crop.jpg", "spectrogram.jpg",      "README.md"};

// `-o .` must not cost a project its own README.
static bool readme_is_ours(const Session *session, Error *error) {
    const char *path =
        arena_format(session->arena, "%s/%s", session_output(session, "proof"), FILES[README]);
    FILE *file = fopen(path, "r");
    if (!file) {
        memory_check_errno(errno);
        return true;
    }
    char first[sizeof PROOF_README_MARK];
    bool is_ours =
        !fgets(first, sizeof first, file) || !strncmp(first, PROOF_README_MARK, sizeof first - 2);
    fclose(file);
    return is_ours ||
           error_set(error, "%s was not written by `dowel proof`; choose another folder with -o",
                     path);
}

typedef struct {
    const Folder *folder;
    RenderContext *context;
    Soundtrack *soundtrack;
    const Proof *proof;
} Sheets;

// The sound's sheet can use only one thread, so it starts first, and the pictures fill in round it.
static void write_sheets(void *user, int job, int worker) {
    (void)worker;
    const Sheets *sheets = user;
    const Folder *folder = sheets->folder;
    const Proof *proof = sheets->proof;
    if (job == 0) {
        proof_sheet_sound(folder_stream(folder, SPECTROGRAM), proof, sheets->soundtrack);
        return;
    }
    proof_sheet_joints(folder_stream(folder, JOINTS), proof->film, sheets->context);
    proof_sheet_choices(folder_stream(folder, CHOICES), folder_stream(folder, CHOICES_CROP),
                        proof->film, sheets->context, &proof->timing);
}

static void write_files(const Folder *folder, RenderContext *context, Soundtrack *soundtrack,
                        const Trace *trace, const Proof *proof) {
    proof_write_fk_tests(folder_stream(folder, FK_TESTS), proof);
    proof_write_joint_errors(folder_stream(folder, JOINT_ERRORS), proof);
    proof_write_footfalls(folder_stream(folder, FOOTFALLS), proof);
    proof_write_sound(folder_stream(folder, SOUND), proof);
    trace_write_json(folder_stream(folder, TRACE), trace);
    timing_write_json(folder_stream(folder, TIMING), &proof->timing);
    pool_run(context_options(context).pool, 2, write_sheets,
             &(Sheets){folder, context, soundtrack, proof});
    proof_write_readme(folder_stream(folder, README), proof);
}

static Status prove(Session *session, Soundtrack *soundtrack, Error *error) {
    Folder folder;
    if (!readme_is_ours(session, error) || !session_start_renderer(session, error) ||
        !folder_open(&folder, session, "proof", FILES, FILE_COUNT, error))
        return STATUS_ERROR;
    Trace *trace = verdict_trace(session);
    Proof proof =
        proof_make(session->arena, trace, &session->project->score, soundtrack, session->pool);
    advice_complete(session, &proof.timing);
    write_files(&folder, session->context, soundtrack, trace, &proof);
    trace_destroy(trace);
    if (!folder_commit(&folder, error))
        return STATUS_ERROR;
    if (options_have(&session->options, OPTION_JSON))
        proof_write_claims(stdout, &proof);
    else
        verdict_print_proof(&proof);
    session_note(session, "Wrote the tables and sheets to %s; start at %s", folder.path,
                 FILES[README]);
    return proof_holds(&proof) ? STATUS_DONE : STATUS_FAILS_CHECK;
}

static Status run(Session *session, Error *error) {
    Soundtrack *soundtrack = soundtrack_create(session->film, error);
    if (!soundtrack)
        return STATUS_ERROR;
    soundtrack_keep_mix(soundtrack); // it is measured, and then drawn
    Status status = prove(session, soundtrack, error);
    soundtrack_destroy(soundtrack);
    return status;
}

const Command proof_command = {
    .name = "proof",
    .synopsis = "[FILM] [-o DIR]",
    .summary = "test the timing, kinematics, feet and sound; write every table and sheet",
    .details =
        "Measures every frame: the beats and invariants, planted feet, the gait, joints that\n"
        "snap, parts that pass through things, and the sound. Writes the tables and sheets\n"
        "to proof/ by default, and prints what fails. The exit status is 1 when anything does.\n",
    .example = "dowel proof && cat proof/README.md",
    .options = OPTION_OUTPUT | OPTION_SCORE | OPTIONS_PICTURE | OPTIONS_MACHINE | OPTION_NO_CACHE |
               OPTION_JSON,
    .run = run,
};
