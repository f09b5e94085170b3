// The `score` of a film.
#include "load/sections/sections.h"

static Beat read_beat(Reader *reader, const Node *node) {
    const Film *film = reader->film;
    Beat beat = {.name = node->key, .origin = node->key_origin};
    TimeText literal;
    if (time_parse(reader->arena, film, beat.name, &literal, &(TimeFault){0}) && literal.base < 0 &&
        literal.unit != UNIT_TIMECODE)
        report_error(reader->report, beat.origin,
                     "a beat cannot be called '%s', which reads as a time", beat.name);
    Fields fields = fields_read(reader, node, &BEAT_FIELDS, &beat);
    const Node *time = node_get(node, "time"), *tolerance = node_get(node, "tolerance");
    TimeUse *use = time_log_last(reader->times, time);
    if (use) {
        use->role = ROLE_SCORE;
        use->beat = beat.name;
    }
    beat.tolerance = read_length(reader, tolerance, field_row(fields, "tolerance")->usual[0]);
    if (time && beat.time < 0)
        report_error(reader->report, time->origin, "a beat cannot come before 0 s");
    if (tolerance && beat.tolerance < 0)
        report_error(reader->report, tolerance->origin, "a tolerance cannot be negative");
    if (time && film->frame_count && !reader->may_grow &&
        film_frame(film, beat.time) >= film->frame_count)
        report_warning(
            reader->report, time->origin,
            "the beat '%s' is beyond the last frame; move it earlier, or lengthen `duration`",
            beat.name);
    return beat;
}

Score load_score(Reader *reader, const Node *node) {
    fields_open(reader, node, &SCORE_FIELDS, ANY_VARIANT);
    const Node *map = node_get(node, "beats");
    int count = read_named(reader, map);
    Beat *beats = ARENA_NEW(reader->arena, Beat, count);
    for (int i = 0; i < count; i++)
        beats[i] = read_beat(reader, map->items[i]);
    return score_sorted(beats, count);
}
