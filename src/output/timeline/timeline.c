#include "output/timeline/timeline.h"

#include "sound/voice/voice.h"

#include <string.h>

// The inverse of clock_start_frames(): a timecode on this timeline reads back as the same frame.
static Timecode find_scene_start(const Film *film) {
    if (film->clock.has_start)
        return film->clock.start;
    return (Timecode){.hours = film->clock.skips_hours ? 1 : 0,
                      .drop = timecode_may_drop(film->rate)};
}

static FrameRange trim(FrameRange frames, FrameRange to) {
    return (FrameRange){frames.first > to.first ? frames.first : to.first,
                        frames.end < to.end ? frames.end : to.end};
}

static void add_clip(Timeline *timeline, const char *name, FrameRange frames) {
    frames = trim(frames, timeline->frames);
    if (frames.first < frames.end)
        timeline->clips[timeline->clip_count++] = (TimelineClip){name, frames};
}

static void add_clips(Timeline *timeline, Arena *arena, const Film *film) {
    timeline->clips = ARENA_NEW(arena, TimelineClip, film->shot_count + CARD_COUNT);
    add_clip(timeline, "Title card", range_of_card(film, CARD_TITLE));
    for (const Shot *shot = film->shots; shot < film->shots + film->shot_count; shot++)
        add_clip(timeline, shot->name, (FrameRange){shot->first_frame, shot->end_frame});
    add_clip(timeline, "End card", range_of_card(film, CARD_END));
}

static void add_beat(Timeline *timeline, Arena *arena, const Film *film, const Beat *beat) {
    int frame = film_frame(film, beat->time);
    if (frame >= timeline->frames.first && frame < timeline->frames.end)
        timeline->markers[timeline->marker_count++] =
            (TimelineMarker){TIMELINE_BEAT,
                             beat->name,
                             arena_format(arena, "beat, scored at %.3f s", beat->time),
                             {frame, frame}};
}

// It lasts as long as the line's sound, which ends with the scene.
static bool add_line(Timeline *timeline, Arena *arena, const Film *film, const Line *line,
                     Error *error) {
    int samples = 0;
    if (!voice_line_length(line, &samples, error))
        return false;
    int first = film_frame(film, line->time);
    FrameRange frames = {first, first + film_frames_in(film, (double)samples / SAMPLE_RATE)};
    frames = trim(trim(frames, (FrameRange){0, film->frame_count}), timeline->frames);
    const char *speaker = line->speaker_name ? line->speaker_name : "voice";
    if (frames.first < frames.end)
        timeline->markers[timeline->marker_count++] =
            (TimelineMarker){TIMELINE_LINE, arena_format(arena, "%s: %s", speaker, line->text),
                             arena_format(arena, "line %s", line->name), frames};
    return true;
}

// Beats and lines are each in order of time, and are merged.
static bool add_markers(Timeline *timeline, Arena *arena, const Film *film, const Score *score,
                        Error *error) {
    const Audio *audio = &film->audio;
    timeline->markers = ARENA_NEW(arena, TimelineMarker, score->count + audio->line_count);
    for (int beat = 0, line = 0; beat < score->count || line < audio->line_count;) {
        if (line == audio->line_count ||
            (beat < score->count && score->beats[beat].time <= audio->lines[line].time))
            add_beat(timeline, arena, film, &score->beats[beat++]);
        else if (!add_line(timeline, arena, film, &audio->lines[line++], error))
            return false;
    }
    return true;
}

bool timeline_make(Timeline *timeline, Arena *arena, const Film *film, const Score *score,
                   FrameRange media, const char *media_path, Error *error) {
    Timecode start = find_scene_start(film);
    *timeline = (Timeline){.title = *film->title ? film->title : "Untitled",
                           .rate = film->rate,
                           .scene_start = timecode_frames(start, film->rate),
                           .drop = start.drop,
                           .media_path = media_path,
                           .media = media,
                           .frames = media};
    if (timeline->scene_start + media.first < 0)
        timeline->frames.first = (int)-timeline->scene_start;
    add_clips(timeline, arena, film);
    return add_markers(timeline, arena, film, score, error);
}

const char *timeline_timecode(Arena *arena, const Timeline *timeline, int frame) {
    char *text = arena_alloc(arena, TIMECODE_BYTES, 1);
    timecode_format(timecode_at(timeline->scene_start + frame, timeline->rate, timeline->drop),
                    text);
    return text;
}

const char *timeline_media_name(const Timeline *timeline) {
    return strrchr(timeline->media_path, '/') + 1;
}
