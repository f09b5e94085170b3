// The text in an MP4: a track of 3GPP timed text (tx3g), and chapters.
#pragma once

#include "output/codec/video.h"

#include <libavformat/avformat.h>

// Its samples follow each other from the file's start to its end, empty where nothing is said.
typedef struct {
    const Captions *captions;
    AVStream *stream;
    int timescale; // ticks a second
    int64_t next;  // the tick at which the next sample starts
    int first;     // every subtitle before this one has ended by then
} TextTrack;

// Both come before the muxer's header is written.
TextTrack mp4_text_add_track(AVFormatContext *muxer, const Captions *captions, int timescale);
void mp4_text_add_chapters(AVFormatContext *muxer, const Captions *captions, int movie_timescale);

// Writes the samples that start before `seconds`. Returns 0 or a libav error code.
int mp4_text_write_until(TextTrack *track, AVFormatContext *muxer, double seconds);

// Marks the track in the finished file as one to show only on request. libavformat cannot: it
// enables the first track of each kind. Returns 0 or a libav error code.
int mp4_text_disable(const TextTrack *track, const char *path);
