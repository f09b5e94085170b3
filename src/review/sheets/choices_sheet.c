#include "review/sheets/sheets.h"

#include "core/base/memory.h"

enum { MOMENTS = 3, MOST_ROWS = 24, CELL_WIDTH = 528, QUALITY = 78 };
static const double MOMENT_SECONDS[MOMENTS] = {-0.25, 0, 0.5};
static const double LEAST_CROP = 0.15; // of the frame's width

typedef struct {
    Arena *arena;
    const Film *film;
    Renderer *renderer;
    int width, height;
    bool scalar;
    Sheet full, cropped;
} ChoicesSheet;

// Fills `rows` in the score's order, and returns their number. When there are too many beats, those
// that fail have the first claim.
static int choose_rows(const Timing *timing, const BeatVerdict *rows[MOST_ROWS]) {
    int spare = MOST_ROWS, count = 0;
    for (int i = 0; i < timing->beat_count; i++)
        spare -= !timing->beats[i].ok;
    for (int i = 0; i < timing->beat_count && count < MOST_ROWS; i++)
        if (!timing->beats[i].ok || spare-- > 0)
            rows[count++] = &timing->beats[i];
    return count;
}

static void choose_frames(const Film *film, const BeatVerdict *verdict, int frames[MOMENTS]) {
    int at = verdict->frame >= 0 ? verdict->frame
                                 : film_clamp_frame(film, film_frame(film, verdict->beat->time));
    for (int i = 0; i < MOMENTS; i++) {
        double seconds = MOMENT_SECONDS[i];
        int offset = film_frame(film, seconds);
        frames[i] = film_clamp_frame(film, at + (offset ? offset : (seconds > 0) - (seconds < 0)));
    }
}

// By piece: those that the beat's signal reads, and the rest of their actors. A beat with no
// measure could be any actor's.
static const bool *measured_pieces(const ChoicesSheet *choices, const BeatVerdict *verdict) {
    const Film *film = choices->film;
    bool *pieces = ARENA_NEW(choices->arena, bool, film->piece_count);
    bool *actors = ARENA_NEW(choices->arena, bool, film->actor_count);
    if (verdict->measure >= 0) {
        const Measures *all = &film->measures;
        const Signal *signal = &all->signals[all->measures[verdict->measure].signal];
        for (int i = 0; signal->pieces && i < film->piece_count; i++) {
            pieces[i] = signal->pieces[i];
            if (pieces[i] && film->pieces[i].actor >= 0)
                actors[film->pieces[i].actor] = true;
        }
        for (int i = 0; i < signal_landmark_count(signal); i++)
            if (signal->landmarks[i].actor >= 0)
                actors[signal->landmarks[i].actor] = true;
    }
    for (int i = film->set_count; i < film->piece_count; i++)
        pieces[i] = verdict->measure < 0 || actors[film->pieces[i].actor];
    return pieces;
}

static Window crop_window(const ChoicesSheet *choices, const bool *pieces,
                          const int frames[MOMENTS]) {
    Bounds subject = BOUNDS_EMPTY;
    for (int i = 0; i < MOMENTS; i++) {
        const uint16_t *id = renderer_draw_pieces(choices->renderer, frames[i]);
        for (int y = 0; y < choices->height; y++)
            for (int x = 0; x < choices->width; x++, id++)
                if (*id && pieces[*id - 1])
                    subject = bounds_join(subject, (Bounds){x, y, x + 1, y + 1});
    }
    return window_round(choices->width, choices->height, subject, LEAST_CROP);
}

static void write_heading(Arena *arena, SheetLine line, const BeatVerdict *verdict) {
    const Beat *beat = verdict->beat;
    sheet_say_name(&line, INK_TEXT, beat->name);
    if (verdict->frame < 0) {
        sheet_say(&line, INK_ALARM,
                  verdict->measure < 0 ? "   not seen: no measure" : "   not seen");
        sheet_say(&line, INK_QUIET, arena_format(arena, " · scored at %.3f s", beat->time));
        return;
    }
    double late = beat_lateness(verdict);
    sheet_say(&line, INK_QUIET,
              arena_format(arena, "   measured %.3f s · scored %.3f s · ", verdict->measured,
                           beat->time));
    const char *outcome = verdict->ok ? "on time" : late < 0 ? "early" : "late";
    sheet_say(&line, verdict->ok ? INK_TEXT : INK_ALARM,
              arena_format(arena, "%s%.3f s, %s", sheet_sign(late), fabs(late), outcome));
}

static const char *moment_name(const Film *film, const BeatVerdict *verdict,
                               const int frames[MOMENTS], int moment) {
    const char *edge = moment ? "last frame" : "first frame";
    if (MOMENT_SECONDS[moment] != 0)
        return frames[moment] == frames[1] ? edge : moment ? "after" : "before";
    if (verdict->frame >= 0)
        return "onset";
    return frames[moment] == film_frame(film, verdict->beat->time) ? "scored time" : edge;
}

static void write_caption(const ChoicesSheet *choices, SheetLine line, const char *name,
                          int frame) {
    const Film *film = choices->film;
    sheet_say(&line, INK_TEXT, name);
    sheet_say(&line, INK_QUIET,
              arena_format(choices->arena, "   %.3f s · frame %d · %s", film_time(film, frame),
                           frame, film->shots[film_shot(film, frame)].name));
}

static void draw_row(const ChoicesSheet *choices, int row, const BeatVerdict *verdict) {
    int frames[MOMENTS];
    choose_frames(choices->film, verdict, frames);
    const Sheet *sheets[] = {&choices->full, &choices->cropped};
    Window windows[] = {window_whole(choices->width, choices->height),
                        crop_window(choices, measured_pieces(choices, verdict), frames)};
    for (int k = 0; k < COUNT_OF(sheets); k++)
        write_heading(choices->arena, sheet_heading(sheets[k], row), verdict);
    for (int i = 0; i < MOMENTS; i++) {
        const uint8_t *picture = renderer_draw_color(choices->renderer, frames[i]);
        for (int k = 0; k < COUNT_OF(sheets); k++) {
            window_show(windows[k], picture, sheet_panel(sheets[k], row, i), choices->scalar);
            write_caption(choices, sheet_caption(sheets[k], row, i, 0),
                          moment_name(choices->film, verdict, frames, i), frames[i]);
        }
    }
}

static const char *describe(Arena *arena, int shown, int beat_count) {
    if (!beat_count)
        return "The score has no beats.";
    const char *note = "Each beat just before, at and after the onset measured in the render.";
    if (shown == beat_count)
        return note;
    return arena_format(arena,
                        "%s Only %d of the %d beats are shown, chosen first from those that "
                        "fail.",
                        note, shown, beat_count);
}

void proof_sheet_choices(FILE *full, FILE *cropped, const Film *film, RenderContext *context,
                         const Timing *timing) {
    const BeatVerdict *rows[MOST_ROWS];
    int count = choose_rows(timing, rows);
    RenderOptions options = context_options(context);
    SheetLayout layout = {MOMENTS, count, CELL_WIDTH, options.width, options.height, 1};
    Arena *arena = arena_create();
    const char *note = describe(arena, count, timing->beat_count);
    ChoicesSheet choices = {.arena = arena,
                            .film = film,
                            .renderer = renderer_create(context),
                            .width = options.width,
                            .height = options.height,
                            .scalar = options.scalar,
                            .full =
                                sheet_create(layout, film->title, "beats, in whole frames", note),
                            .cropped = sheet_create(layout, film->title, "beats, cropped", note)};
    for (int row = 0; row < count; row++)
        draw_row(&choices, row, rows[row]);
    sheet_finish(choices.full, full, QUALITY);
    sheet_finish(choices.cropped, cropped, QUALITY);
    renderer_destroy(choices.renderer);
    arena_destroy(arena);
}
