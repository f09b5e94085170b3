#include "review/site/site.h"

#include "core/base/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Arena *arena;
    const Manifest *before, *after;
    Comparison *result;
    FrameRange *runs;
    size_t run_count, capacity;
} Comparer;

#define NOTE(...)                                                                                  \
    (comparer->result->notes[comparer->result->note_count++] =                                     \
         arena_format(comparer->arena, __VA_ARGS__))

static void add_change(Comparer *comparer, int frame) {
    comparer->result->changed_frames++;
    if (comparer->run_count && comparer->runs[comparer->run_count - 1].end == frame) {
        comparer->runs[comparer->run_count - 1].end++;
        return;
    }
    comparer->runs = memory_grow(comparer->runs, &comparer->capacity, comparer->run_count + 1,
                                 sizeof *comparer->runs);
    comparer->runs[comparer->run_count++] = (FrameRange){frame, frame + 1};
}

// A card, or the scene: frame against frame from its start, as far as both go.
static void compare_part(Comparer *comparer, const char *part, FrameRange was, FrameRange is) {
    const Manifest *before = comparer->before, *after = comparer->after;
    int old_length = was.end - was.first, length = is.end - is.first;
    int shared = old_length < length ? old_length : length;
    for (int i = 0; i < shared; i++)
        if (before->hashes[before->title_frames + was.first + i] !=
            after->hashes[after->title_frames + is.first + i])
            add_change(comparer, is.first + i);
    comparer->result->compared_frames += shared;
    if (old_length == length)
        return;
    if (shared)
        NOTE("The %s had %d frames and has %d, so only its first %d are compared.", part,
             old_length, length, shared);
    else
        NOTE("Only %s review has the %s, so it is not compared.", length ? "this" : "the earlier",
             part);
}

static FrameRange end_card(const Manifest *manifest) {
    return (FrameRange){manifest->frame_count, manifest->frame_count + manifest->end_frames};
}

static double fps(const Manifest *manifest) {
    return (double)manifest->rate.frames / (double)manifest->rate.seconds;
}

static void compare_frames(Comparer *comparer) {
    const Manifest *before = comparer->before, *after = comparer->after;
    if (before->width != after->width || before->height != after->height)
        NOTE("The size was %dx%d and is %dx%d, so the frames are not compared.", before->width,
             before->height, after->width, after->height);
    if (before->rate.frames != after->rate.frames || before->rate.seconds != after->rate.seconds)
        NOTE("The rate was %.8g frames a second and is %.8g, so the frames are not compared.",
             fps(before), fps(after));
    if (comparer->result->note_count)
        return;
    if (before->quality != after->quality)
        NOTE("The quality was %s and is %s, which alone changes the scene's pixels.",
             quality_name(before->quality), quality_name(after->quality));
    compare_part(comparer, "title card", (FrameRange){-before->title_frames, 0},
                 (FrameRange){-after->title_frames, 0});
    compare_part(comparer, "scene", (FrameRange){0, before->frame_count},
                 (FrameRange){0, after->frame_count});
    compare_part(comparer, "end card", end_card(before), end_card(after));
    comparer->result->changed =
        arena_copy(comparer->arena, comparer->runs, comparer->run_count, sizeof *comparer->runs);
    comparer->result->changed_count = (int)comparer->run_count;
    free(comparer->runs);
}

static const BeatNote *find_beat(const Manifest *manifest, const char *name) {
    for (int i = 0; i < manifest->beat_count; i++)
        if (!strcmp(manifest->beats[i].name, name))
            return &manifest->beats[i];
    return NULL;
}

Comparison comparison_make(Arena *arena, const Manifest *before, const Manifest *after) {
    Comparison result = {
        before, .beats = ARENA_NEW(arena, BeatMove, before->beat_count + after->beat_count)};
    compare_frames(&(Comparer){arena, before, after, .result = &result});
    for (const BeatNote *beat = after->beats; beat < after->beats + after->beat_count; beat++)
        result.beats[result.beat_count++] =
            (BeatMove){beat->name, find_beat(before, beat->name), beat};
    for (const BeatNote *beat = before->beats; beat < before->beats + before->beat_count; beat++)
        if (!find_beat(after, beat->name))
            result.beats[result.beat_count++] = (BeatMove){beat->name, beat, NULL};
    return result;
}

double beat_move_seconds(const BeatMove *move) {
    if (!move->before || !move->after)
        return NAN;
    return round((move->after->measured - move->before->measured) * 1000) / 1000 + 0.0;
}

void comparison_write_shape(Json *json, const Manifest *manifest) {
    json_array(json, "fps");
    json_int(json, NULL, manifest->rate.frames);
    json_int(json, NULL, manifest->rate.seconds);
    json_end(json);
    json_int(json, "width", manifest->width);
    json_int(json, "height", manifest->height);
    json_string(json, "quality", quality_name(manifest->quality));
    json_int(json, "frame_count", manifest->frame_count);
    json_int(json, "title_frames", manifest->title_frames);
    json_int(json, "end_frames", manifest->end_frames);
}

static void write_changed(Json *json, const Comparison *comparison) {
    if (!comparison->changed) {
        json_null(json, "changed");
        return;
    }
    json_array(json, "changed");
    for (int i = 0; i < comparison->changed_count; i++) {
        json_array(json, NULL);
        json_int(json, NULL, comparison->changed[i].first);
        json_int(json, NULL, comparison->changed[i].end);
        json_end(json);
    }
    json_end(json);
}

static void write_side(Json *json, const char *key, const BeatNote *beat) {
    if (!beat) {
        json_null(json, key);
        return;
    }
    json_object(json, key);
    json_double(json, "score", beat->score);
    json_fixed(json, "measured", beat->measured, 3);
    json_index(json, "frame", beat->frame);
    json_bool(json, "ok", beat->ok);
    json_end(json);
}

void comparison_write_json(Json *json, const Comparison *comparison) {
    if (!comparison) {
        json_null(json, "against");
        return;
    }
    json_object(json, "against");
    comparison_write_shape(json, comparison->before);
    write_changed(json, comparison);
    json_array(json, "beats");
    for (int i = 0; i < comparison->beat_count; i++) {
        const BeatMove *move = &comparison->beats[i];
        json_object(json, NULL);
        json_string(json, "name", move->name);
        write_side(json, "before", move->before);
        write_side(json, "after", move->after);
        json_fixed(json, "moved", beat_move_seconds(move), 3);
        json_end(json);
    }
    json_end(json);
    json_array(json, "notes");
    for (int i = 0; i < comparison->note_count; i++)
        json_string(json, NULL, comparison->notes[i]);
    json_end(json);
    json_end(json);
}
