#include "review/sheets/sheets.h"

#include "core/text/text.h"

#include <assert.h>
#include <stdlib.h>

// In pixels. A narrower cell than ONE_LINE_CELL gives the shot a line of its own.
enum { SHEET_WIDTH = 1600, LEAST_CELL = 224, ONE_LINE_CELL = 380 };
enum { MOST_BEAT_LINES = 3 };

typedef struct {
    const ContactOptions *options;
    Burner burner; // of the film that is drawn
    RendererPool renderers;
    Sheet sheet;
} ContactSheet;

int contact_panel_width(int columns) {
    return (int)fmax(SHEET_WIDTH / (double)columns, LEAST_CELL);
}

const char *contact_summary(Arena *arena, const ContactOptions *options) {
    const int *frames = options->picks.frames;
    int count = options->picks.count, span = frames[count - 1] - frames[0];
    if (count == 1)
        return "1 frame";
    return arena_format(arena, "%d frames, %s%.0ff apart", count,
                        span % (count - 1) ? "about " : "", round(span / (count - 1.0)));
}

void contact_say_moment(SheetLine *line, const Film *film, int frame) {
    char words[64];
    snprintf(words, sizeof words, "frame %d · %.3f s", frame, film_time(film, frame));
    sheet_say(line, INK_TEXT, words);
}

int contact_beats(const ContactOptions *options, int index, const Beat **first) {
    int count = 0;
    for (int i = options->score->count - 1; i >= 0; i--) {
        int due = film_frame(options->film, options->score->beats[i].time);
        if (due >= options->span.first && due < options->span.end &&
            picks_nearest(&options->picks, due) == index) {
            *first = &options->score->beats[i];
            count++;
        }
    }
    return count;
}

void contact_say_beat(SheetLine *line, const Film *film, const Beat *beat, int frame) {
    Arena *arena = arena_create();
    const char *when = burn_when(arena, frame, film_frame(film, beat->time));
    int room = line->canvas.width - (int)ceil(lettering_width(when, line->size));
    sheet_say_within(line, room, INK_DUE, beat->name);
    sheet_say(line, INK_DUE, when);
    arena_destroy(arena);
}

static void draw_panel(void *user, int index, int worker) {
    ContactSheet *contact = user;
    const ContactOptions *options = contact->options;
    int frame = options->picks.frames[index];
    Canvas panel = sheet_panel(&contact->sheet, index / options->columns, index % options->columns);
    canvas_paste(panel, renderer_draw_color(renderer_pool_get(&contact->renderers, worker), frame));
    burn_draw(&contact->burner, options->layers, frame, panel);
    progress_step(options->progress);
}

static int moment_lines(const ContactOptions *options) {
    return options->render.width < ONE_LINE_CELL ? 2 : 1;
}

static void write_captions(Arena *arena, const ContactSheet *contact, int index) {
    const ContactOptions *options = contact->options;
    const Film *film = options->film;
    int frame = options->picks.frames[index], lines = moment_lines(options);
    int row = index / options->columns, column = index % options->columns;
    SheetLine line = sheet_caption(&contact->sheet, row, column, 0);
    contact_say_moment(&line, film, frame);
    if (lines == 1)
        sheet_say(&line, INK_QUIET, " · ");
    else
        line = sheet_caption(&contact->sheet, row, column, 1);
    sheet_say(&line, INK_QUIET, film->shots[film_shot(film, frame)].name);
    const Beat *beats;
    int count = contact_beats(options, index, &beats);
    for (int i = 0; i < count && i < MOST_BEAT_LINES; i++) {
        line = sheet_caption(&contact->sheet, row, column, lines + i);
        if (i == MOST_BEAT_LINES - 1 && count > MOST_BEAT_LINES)
            sheet_say(&line, INK_DUE, arena_format(arena, "and %d more beats", count - i));
        else
            contact_say_beat(&line, film, &beats[i], frame);
    }
}

static SheetLayout lay_out(const ContactOptions *options) {
    int beat_lines = 0;
    const Beat *beats;
    for (int i = 0; i < options->picks.count; i++)
        beat_lines = (int)clamp(contact_beats(options, i, &beats), beat_lines, MOST_BEAT_LINES);
    return (SheetLayout){.columns = options->columns,
                         .rows = (options->picks.count + options->columns - 1) / options->columns,
                         .cell_width = (int)fmax(options->render.width, LEAST_CELL),
                         .picture_width = options->render.width,
                         .picture_height = options->render.height,
                         .caption_lines = moment_lines(options) + beat_lines};
}

// Returns the film to draw, and says in `note` how it is seen.
static const Film *aim(Arena *arena, const ContactOptions *options, const char **note) {
    const Figure *figure = &options->figure;
    const Picks *picks = &options->picks;
    double aspect = options->render.width / (double)options->render.height;
    *note = contact_summary(arena, options);
    if (!figure->name)
        return options->film;
    if (aim_must_follow(options->film, figure, picks, aspect)) {
        *note = arena_format(arena, "%s. Followed at one scale, from where each frame's camera is.",
                             *note);
        return aim_following(arena, options->film, figure, picks, aspect);
    }
    *note = arena_format(arena, "%s. One fixed view, from where the camera is at frame %d.", *note,
                         picks->frames[picks->key]);
    return aim_fixed(arena, options->film, figure, picks, aspect);
}

Sheet contact_sheet(const ContactOptions *options) {
    Arena *arena = arena_create();
    const char *note;
    const Film *film = aim(arena, options, &note);
    RenderContext *context = context_create(film, options->render);
    const char *subject = options->figure.name
                              ? arena_format(arena, "contact sheet of %s", options->figure.name)
                              : "contact sheet";
    ContactSheet contact = {options,
                            {film, options->score},
                            renderer_pool_create(context, true),
                            sheet_create_unscaled(lay_out(options), film->title, subject, note)};
    renderer_pool_run(&contact.renderers, options->picks.count, draw_panel, &contact);
    for (int i = 0; i < options->picks.count; i++)
        write_captions(arena, &contact, i);
    renderer_pool_destroy(&contact.renderers);
    context_destroy(context);
    arena_destroy(arena);
    return contact.sheet;
}

static int least(int a, int b) {
    return a < b ? a : b;
}

Picks picks_spread(FrameRange range, int count) {
    assert(count >= 1 && count <= MOST_PICKS);
    count = least(count, range.end - range.first);
    Picks picks = {.count = count, .key = count / 2};
    for (int i = 0; i < count; i++)
        picks.frames[i] =
            (int)round(lerp(range.first, range.end - 1, count > 1 ? i / (count - 1.0) : 0.5));
    return picks;
}

Picks picks_stepped(FrameRange range, int every, int count) {
    assert(count >= 1 && count <= MOST_PICKS);
    count = least(count, (range.end - 1 - range.first) / every + 1);
    Picks picks = {.count = count, .key = count / 2};
    for (int i = 0; i < count; i++)
        picks.frames[i] = range.first + i * every;
    return picks;
}

Picks picks_round(const Film *film, int frame, int every, int count) {
    int after = least((count - 1) / 2, (film->frame_count - 1 - frame) / every);
    int before = least(count - 1 - after, frame / every);
    Picks picks =
        picks_stepped((FrameRange){frame - before * every, film->frame_count}, every, count);
    picks.key = before;
    return picks;
}

int picks_nearest(const Picks *picks, int frame) {
    int best = 0;
    for (int i = 1; i < picks->count; i++)
        if (abs(picks->frames[i] - frame) < abs(picks->frames[best] - frame))
            best = i;
    return best;
}
