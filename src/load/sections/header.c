// A film's title, rate, size and length.
#include "load/sections/sections.h"

#include "core/base/limits.h"

#include <string.h>

enum { LARGEST_TERM = 1 << 30 };

// The simplest ratio that equals `fps` to rounding, by continued fractions.
static FrameRate simplest_ratio(double fps) {
    FrameRate before = {0, 1}, ratio = {1, 0};
    double rest = fps;
    while (rest < LARGEST_TERM) {
        int64_t whole = (int64_t)rest;
        FrameRate next = {whole * ratio.frames + before.frames,
                          whole * ratio.seconds + before.seconds};
        if (next.frames > LARGEST_TERM || next.seconds > LARGEST_TERM)
            break;
        before = ratio;
        ratio = next;
        if (fabs((double)ratio.frames / (double)ratio.seconds - fps) <= fps * 1e-15)
            break;
        rest = 1 / (rest - floor(rest));
    }
    return ratio;
}

// 29.97 is how people write 30000/1001, and so on for the other television rates.
static double unrounded_rate(double fps) {
    static const double NOMINAL[] = {24, 30, 48, 60, 120};
    for (size_t i = 0; i < sizeof NOMINAL / sizeof *NOMINAL; i++) {
        double exact = NOMINAL[i] * 1000 / 1001;
        if (fabs(fps - exact) < 0.005)
            return exact;
    }
    return fps;
}

static double parse_rate(Arena *arena, const char *text) {
    const char *slash = strchr(text, '/');
    double frames, seconds;
    if (!slash)
        return number_parse(text, &frames) ? unrounded_rate(frames) : NAN;
    bool is_ratio = number_parse(arena_text(arena, text, (size_t)(slash - text)), &frames) &&
                    number_parse(slash + 1, &seconds) && seconds > 0;
    return is_ratio ? frames / seconds : NAN;
}

static FrameRate read_rate(Reader *reader, const Node *node, const Field *field) {
    if (node)
        time_log_add_other(reader->times, node);
    double fps = node ? parse_rate(reader->arena, node->text) : field->usual[0];
    if (node && !(fps >= field->low && fps <= field->high)) {
        report_error(reader->report, node->origin,
                     "'fps' must be a number from %g to %g, or a ratio such as 24000/1001",
                     field->low, field->high);
        fps = field->usual[0];
    }
    return simplest_ratio(fps);
}

int count_frames(Reader *reader, const Node *node, double duration, const char *owner) {
    if (isnan(duration))
        return 0;
    int count = film_frame(reader->film, duration);
    if (!node)
        return count < 1 ? 1 : count;
    if (count < 1)
        report_error(reader->report, node->origin, "%s must last at least one frame", owner);
    else if (count > LIMIT_FRAMES || duration > LIMIT_SECONDS)
        report_error(reader->report, node->origin, "%s has at most %d frames and %d seconds", owner,
                     LIMIT_FRAMES, LIMIT_SECONDS);
    else
        return count;
    return 0;
}

void load_header(Reader *reader, const Node *root) {
    Film *film = reader->film;
    Fields fields = {reader, root, &FILM_FIELDS, ANY_VARIANT};
    film->title = "";
    fields_store(fields, film);
    film->rate = read_rate(reader, node_get(root, "fps"), field_row(fields, "fps"));
    load_clock(reader, root);
    // With no frames, later readers do not warn of everything beyond the end.
    const Node *duration = node_get(root, "duration");
    bool is_usual = !duration && !unread_may_define(&reader->unread, reader->arena, "duration");
    double seconds = read_time_as(reader, duration, ROLE_FRAME,
                                  is_usual ? field_row(fields, "duration")->usual[0] : NAN);
    film->frame_count = count_frames(reader, duration, seconds, "a film");
    double size[2] = {0};
    field_numbers(fields, "size", size);
    film->width = (int)size[0];
    film->height = (int)size[1];
}
