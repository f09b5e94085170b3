#include "cli/commands/probe_report.h"
#include "cli/support/command.h"
#include "cli/support/picture.h"
#include "cli/support/times.h"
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

static bool find_actor(const Studio *studio, const char *name, ProbeReport *report, Error *error) {
    const Film *film = studio->film;
    Names names = {0};
    for (int i = 0; i < film->actor_count; i++)
        names_add(&names, studio->arena, film->actors[i].name);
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

static bool find_subject(const Studio *studio, const char *subject, ProbeReport *report,
                         Error *error) {
    size_t length = strcspn(subject, ".");
    if (!find_actor(studio, arena_text(studio->arena, subject, length), report, error))
        return false;
    if (!subject[length])
        return true;
    const Rig *rig = report->actor->rig;
    Names names = {0};
    for (int i = 0; i < rig->joint_count; i++)
        names_add(&names, studio->arena, rig->joints[i].name);
    for (int i = rig_axis_count(rig); i < rig->channel_names.count; i++) {
        const char *name = rig->channel_names.names[i];
        if (!strchr(name, '.') && names_find(&names, name) < 0)
            names_add(&names, studio->arena, name);
    }
    report->name = subject + length + 1;
    return names_find(&names, report->name) >= 0 ||
           error_set(
               error,
               "%s has no joint, control, pose, gait or wave called \"%s\"; the nearest is \"%s\"",
               report->actor->name, report->name, names_nearest(&names, report->name));
}

static bool hold_pose(const Studio *studio, ProbeReport *report, Error *error) {
    if (!studio->options.at) {
        report->specimen = specimen_at_rest(studio->arena, report->actor);
        return true;
    }
    FrameRange range;
    if (!times_range(studio, &range, error))
        return false;
    double time = film_time(studio->film, range.first);
    report->frame = range.first;
    report->moment = arena_format(studio->arena, "at %.3f s (frame %d)", time, range.first);
    report->specimen = specimen_at(studio->arena, studio->film, report->actor, time);
    return true;
}

static const char *sheet_path(const Studio *studio, const Actor *actor) {
    char *usual = arena_format(studio->arena, "out/probe-%s.png", actor->name);
    for (char *slash = usual + strlen("out/"); (slash = strchr(slash, '/'));)
        *slash = '_';
    return studio_output(studio, usual);
}

static bool save_sheet(Studio *studio, const ProbeReport *report, const char *path, Error *error) {
    Outfile *file = studio_set_stage(studio, error) ? outfile_open(path, error) : NULL;
    if (!file)
        return false;
    RenderOptions options = stage_options(studio->stage);
    options.width = options.height = 0;
    Canvas canvas =
        plate_draw(studio->film, report->actor, &report->specimen, report->moment, options);
    picture_write(file, canvas);
    canvas_destroy(canvas);
    return outfile_commit(file, error);
}

static Status run(Studio *studio, Error *error) {
    Options *options = &studio->options;
    ProbeReport report = {studio->arena, .frame = -1, .moment = "at rest"};
    const char *subject = take_subject(options, error);
    if (!subject)
        return STATUS_ERROR;
    if (!studio_load_reporting(studio) || !find_subject(studio, subject, &report, error)) {
        if (!options->operand && !report.actor && access(subject, F_OK) == 0)
            error_set(error,
                      "one operand is taken for an actor; if \"%s\" is the film, name an "
                      "actor after it",
                      subject);
        return STATUS_ERROR;
    }
    const char *sheet = !report.name || options->output ? sheet_path(studio, report.actor) : NULL;
    if (!hold_pose(studio, &report, error) || (sheet && !save_sheet(studio, &report, sheet, error)))
        return STATUS_ERROR;
    if (options_have(options, OPTION_JSON)) {
        probe_print_json(&report, sheet);
        return STATUS_DONE;
    }
    probe_print(&report);
    fflush(stdout); // the note comes last
    studio_note_files(studio, &sheet, sheet != NULL);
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
