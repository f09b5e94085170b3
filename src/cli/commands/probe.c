#include "cli/commands/probe_report.h"
#include "cli/support/command.h"
#include "cli/support/picture.h"
#include "cli/support/times.h"
#include "core/base/utf8.h"
#include "review/sheets/figure_sheet.h"

#include <string.h>
#include <unistd.h>

// The last operand is the subject, and one before it is the film.
static const char *take_subject(Options *options, Error *error) {
    if (options->operand_count < 1 || options->operand_count > 2) {
        error_set(error,
                  "dowel probe: give one ACTOR or ACTOR.JOINT, after the film if that is not "
                  "in this folder\nTry `dowel probe --help`.");
        return NULL;
    }
    const char *subject = options->operands[--options->operand_count];
    options->operand = options->operand_count ? options->operands[0] : NULL;
    return subject;
}

static bool find_actor(const Session *session, const char *name, ProbeReport *report,
                       Error *error) {
    const Film *film = session->film;
    Names names = {0};
    for (int i = 0; i < film->actor_count; i++)
        names_add(&names, session->arena, film->actors[i].name);
    int index = names_find(&names, name);
    if (index >= 0)
        report->actor = &film->actors[index];
    else if (names.count)
        error_set(error, "no actor is called \"%s\"; the nearest is \"%s\"", name,
                  names_nearest(&names, name));
    else
        error_set(error, "no actor is called \"%s\": this film has none", name);
    return index >= 0;
}

static bool find_subject(const Session *session, const char *subject, ProbeReport *report,
                         Error *error) {
    size_t length = strcspn(subject, ".");
    if (!find_actor(session, arena_text(session->arena, subject, length), report, error))
        return false;
    if (!subject[length])
        return true;
    const Rig *rig = report->actor->rig;
    Names names = {0};
    for (int i = 0; i < rig->joint_count; i++)
        names_add(&names, session->arena, rig->joints[i].name);
    for (int i = rig_axis_count(rig); i < rig->channel_names.count; i++) {
        const char *name = rig->channel_names.names[i];
        if (!strchr(name, '.') && names_find(&names, name) < 0)
            names_add(&names, session->arena, name);
    }
    report->name = subject + length + 1;
    return names_find(&names, report->name) >= 0 ||
           error_set(
               error,
               "%s has no joint, control, pose, gait or wave called \"%s\"; the nearest is \"%s\"",
               report->actor->name, report->name, names_nearest(&names, report->name));
}

static bool hold_pose(const Session *session, ProbeReport *report, Error *error) {
    if (!session->options.at) {
        report->posed_rig = posed_rig_at_rest(session->arena, report->actor);
        return true;
    }
    FrameRange range;
    if (!times_range(session, &range, error))
        return false;
    double time = film_time(session->film, range.first);
    report->frame = range.first;
    report->moment = arena_format(session->arena, "at %.3f s (frame %d)", time, range.first);
    report->posed_rig = posed_rig_at(session->arena, session->film, report->actor, time);
    return true;
}

static const char *sheet_path(const Session *session, const Actor *actor) {
    char *usual = arena_format(session->arena, "out/probe-%s.png", actor->name);
    for (char *slash = usual + strlen("out/"); (slash = strchr(slash, '/'));)
        *slash = '_';
    return session_output(session, usual);
}

static bool save_sheet(Session *session, const ProbeReport *report, const char *path,
                       Error *error) {
    Outfile *file = session_start_renderer(session, error) ? outfile_open(path, error) : NULL;
    if (!file)
        return false;
    RenderOptions options = context_options(session->context);
    options.width = options.height = 0;
    Canvas canvas = figure_sheet_draw(session->film, report->actor, &report->posed_rig,
                                      report->moment, options);
    picture_write(file, canvas);
    canvas_destroy(canvas);
    return outfile_commit(file, error);
}

static Status run(Session *session, Error *error) {
    Options *options = &session->options;
    ProbeReport report = {session->arena, .frame = -1, .moment = "at rest"};
    const char *subject = utf8_nfc(session->arena, take_subject(options, error));
    if (!subject)
        return STATUS_ERROR;
    if (!session_load_reporting(session) || !find_subject(session, subject, &report, error)) {
        if (!options->operand && !report.actor && access(subject, F_OK) == 0)
            error_set(error,
                      "one operand is taken for an actor; if \"%s\" is the film, name an "
                      "actor after it",
                      subject);
        return STATUS_ERROR;
    }
    const char *sheet = !report.name || options->output ? sheet_path(session, report.actor) : NULL;
    if (!hold_pose(session, &report, error) ||
        (sheet && !save_sheet(session, &report, sheet, error)))
        return STATUS_ERROR;
    if (options_have(options, OPTION_JSON)) {
        probe_print_json(&report, sheet);
        return STATUS_DONE;
    }
    probe_print(&report);
    fflush(stdout); // the note comes last
    session_note_files(session, &sheet, sheet != NULL);
    return STATUS_DONE;
}

const Command probe_command = {
    .name = "probe",
    .synopsis = "[FILM] ACTOR[.JOINT] [--at T] [-o F.png]",
    .summary = "say in words which way each axis or control moves a figure",
    .details = "Turns each axis of the joint a little, measures what moves, and says it in the\n"
               "figure's own terms. A control, pose, gait or wave may stand for the joint. For a\n"
               "whole actor it prints the tree and what each of those does, and draws a labelled\n"
               "sheet: by default to out/probe-ACTOR.png in the film's folder. The figure is at\n"
               "rest, unless --at gives a moment.\n",
    .example = "dowel probe ann\ndowel probe ann.shoulder_right",
    .operand = OPERAND_FILM_UNLOADED,
    .options = OPTION_OPERANDS | OPTION_OUTPUT | OPTION_AT | OPTION_QUALITY | OPTIONS_MACHINE |
               OPTION_JSON,
    .run = run,
};
