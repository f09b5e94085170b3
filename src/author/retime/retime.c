#include "author/bake/bake.h"
#include "author/retime/internal.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const double SAME = 1e-6; // s

bool original_open(Original *original, const char *path, Report *report) {
    *original = (Original){.path = path};
    original->project = project_load_logged(path, false, &original->times, report);
    const char *baked = original->project ? original->project->baked.path : NULL;
    if (baked && bake_has_own_keys(baked)) {
        original_close(original);
        report_release(report);
        *original = (Original){.path = path, .with_baked = true};
        original->project = project_load_logged(path, true, &original->times, report);
    }
    return original->project;
}

void original_close(Original *original) {
    project_destroy(original->project);
    time_log_release(&original->times);
}

static bool has_time_between(const TimeLog *log, double from, double to) {
    for (size_t i = 0; i < log->count; i++) {
        const TimeUse *use = &log->uses[i];
        if (use->role != ROLE_SLOPE && use->role != ROLE_START && use->seconds > from - SAME &&
            use->seconds < to - SAME)
            return true;
    }
    return false;
}

bool original_shift_from(Arena *arena, const Original *original, double from, double by,
                         TimeMap *map) {
    bool overtakes = by < 0 && has_time_between(&original->times, from + by, from);
    const Knot knots[] = {{overtakes ? fmax(from + 2 * by, 0) : from, 0}, {from, by}};
    *map = (TimeMap){arena_copy(arena, knots, 2, sizeof *knots), 2};
    return from + by > (overtakes ? SAME : -SAME);
}

// A film that gives no `duration` gets one, after its `dowel`.
static bool add_duration(Arena *arena, const Project *project, double seconds, TextEdit *edit,
                         Report *report) {
    const char *path = project->text->origin.file;
    const Node *root = document_read(arena, path, (Origin){0}, report);
    const Node *version = node_get(root, "dowel");
    SourceText source;
    if (!version || !encoding_read(&source, path, (Origin){0}, report))
        return false;
    const char *number = numeral_format_like(arena, seconds, "", 3);
    int at = version->span.end, offset = (int)source.offset;
    const char *text = arena_format(arena, ", \"duration\": %s", number);
    if (source.bytes[root->span.start - offset] != '{') {
        const char *line_end = source.bytes + strcspn(source.bytes, "\r\n");
        at += (int)strcspn(source.bytes + at - offset, "\r\n");
        text = arena_format(arena, "%s%*sduration: %s",
                            *line_end != '\r'     ? "\n"
                            : line_end[1] == '\n' ? "\r\n"
                                                  : "\r",
                            version->key_origin.column - 1, "", number);
    }
    free(source.bytes);
    *edit = (TextEdit){version->origin, {at, at}, text};
    return true;
}

static bool is_checked(const TimeUse *use, const Node *added_duration) {
    return use->role != ROLE_SLOPE && !(use->cell & CELL_UNUSED) && use->node != added_duration;
}

// A value that is folded over lines, or has escapes, is not where its span suggests.
static bool reads_as_meant(const TimeLog *before, const double *values, const TimeLog *after,
                           const Node *added_duration, Report *report) {
    size_t at = 0;
    for (size_t i = 0; i < before->count; i++) {
        if (!is_checked(&before->uses[i], NULL))
            continue;
        while (at < after->count && !is_checked(&after->uses[at], added_duration))
            at++;
        if (at == after->count || fabs(after->uses[at++].seconds - values[i]) > SAME)
            return report_error(report, before->uses[i].node->origin,
                                "this time cannot be rewritten as it stands; write it plainly, on "
                                "one line");
    }
    return true;
}

// A baked.yaml with more than a bake in it is left alone, and the legs are then baked in memory.
static DraftOutcome rebake(RetimedFilm *draft, const Project *unbaked, Report *report) {
    const BakedFile *file = &unbaked->baked;
    if (!file->path || access(file->path, F_OK) != 0 || bake_is_current(&unbaked->film, file->path))
        return DRAFT_MADE;
    Baking baking;
    DraftOutcome outcome = bake_film(&unbaked->film, &baking, report) ? DRAFT_MADE : DRAFT_UNSOUND;
    if (outcome == DRAFT_MADE && bake_is_unedited(file->path, &baking) &&
        !changes_replace(draft->arena, unbaked->film.folder,
                         (FileBytes){file->path, baking.text, baking.size}, file->origin,
                         &draft->changes, report))
        outcome = DRAFT_UNWRITABLE;
    free(baking.text);
    return outcome;
}

static DraftOutcome load_draft(RetimedFilm *draft, const Original *original, const double *values,
                               bool moves, Report *report) {
    TimeLog times = {0};
    Report first = {0};
    source_substitute(draft->changes.after, draft->changes.count);
    Project *read = project_load_logged(original->path, original->with_baked, &times, &first);
    source_substitute(NULL, 0);
    report_release(&first); // the last reading finds the same
    DraftOutcome outcome = DRAFT_MADE;
    bool had_duration = node_get(original->project->text, "duration");
    if (read && !reads_as_meant(&original->times, values, &times,
                                had_duration ? NULL : node_get(read->text, "duration"), report))
        outcome = DRAFT_UNWRITABLE;
    else if (read && !original->with_baked && moves)
        outcome = rebake(draft, read, report);
    project_destroy(read);
    time_log_release(&times);
    if (outcome != DRAFT_MADE)
        return outcome;
    source_substitute(draft->changes.after, draft->changes.count);
    draft->project = project_load_fresh(original->path, (BakeCache){0}, SEVERITY_WARNING, report);
    source_substitute(NULL, 0);
    return draft->project && !report->error_count ? DRAFT_MADE : DRAFT_UNSOUND;
}

DraftOutcome draft_make(RetimedFilm *draft, const Original *original, TimeMap map,
                        const Score *score, Report *report) {
    const Project *project = original->project;
    const Film *film = &project->film;
    Arena *arena = arena_create();
    *draft = (RetimedFilm){.arena = arena};
    Respelling text;
    if (!respell(arena, original, map, score, &text, report))
        return DRAFT_UNWRITABLE;
    double end = film_time(film, film->frame_count), shift = time_map_shift(map, end);
    if (!node_get(project->text, "duration") && fabs(shift) > SAME &&
        !add_duration(arena, project, end + shift, &text.edits[text.count++], report))
        return DRAFT_UNWRITABLE;
    if (!changes_from_edits(arena, film->folder, text.edits, text.count, &draft->changes, report))
        return DRAFT_UNWRITABLE;
    return load_draft(draft, original, text.values, map.count && draft->changes.count, report);
}

void draft_release(RetimedFilm *draft) {
    project_destroy(draft->project);
    if (draft->arena)
        arena_destroy(draft->arena);
    *draft = (RetimedFilm){0};
}
