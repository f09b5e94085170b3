// The cut, for an editor: the shots as clips of the rendered MP4, with markers.
#pragma once

#include "film/score/score.h"
#include "output/sequence/plan.h"

#include <stdio.h>

// timeline.c: The cut as plain data. Its frames are the scene's, as in a FrameRange.

// A shot or a card, with its sound.
typedef struct {
    const char *name;
    FrameRange frames;
} TimelineClip;

typedef enum { TIMELINE_BEAT, TIMELINE_LINE } TimelineMarkerKind;

typedef struct {
    TimelineMarkerKind kind;
    // A beat's own name. A line's is "speaker: text", so that it cannot come back as a beat.
    const char *name;
    const char *comment;
    FrameRange frames; // empty for a beat
} TimelineMarker;

typedef struct {
    const char *title;
    FrameRate rate;
    int64_t scene_start;    // frames from 00:00:00:00 to the scene's frame 0
    bool drop;              // its timecode is drop frame
    const char *media_path; // of the MP4; absolute
    FrameRange media;       // what the MP4 holds
    FrameRange frames;      // the same, but for any of a title card that is before 00:00:00:00
    TimelineClip *clips;    // in order, they cover `frames`
    int clip_count;
    TimelineMarker *markers; // in order; each starts within `frames`
    int marker_count;
} Timeline;

// Of an MP4 that holds `media`. It lives in `arena`, and points into the film and the score. False
// when a line cannot be spoken.
bool timeline_make(Timeline *timeline, Arena *arena, const Film *film, const Score *score,
                   FrameRange media, const char *media_path, Error *error);
// The label of one of its frames.
const char *timeline_timecode(Arena *arena, const Timeline *timeline, int frame);
// The last part of `media_path`.
const char *timeline_media_name(const Timeline *timeline);

// otio.c: OpenTimelineIO's JSON. A failed write shows in the stream's error flag.
void otio_write(FILE *stream, const Timeline *timeline);

// edl.c: A CMX 3600 edit decision list.

// False, with the reason, for a timeline that an EDL cannot hold.
bool edl_check(const Timeline *timeline, Error *error);
// The timeline must pass that check. A failed write shows in the stream's error flag.
void edl_write(FILE *stream, const Timeline *timeline);
