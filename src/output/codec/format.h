// format.c: The formats of a film's picture and of its sound.
#pragma once

#include "core/base/error.h"

#include <stdbool.h>

typedef enum {
    SOUND_PCM_16,
    SOUND_PCM_24,
    SOUND_FLAC_16,
    SOUND_FLAC_24,
    SOUND_AAC,
    SOUND_AAC_SMALL,
    SOUND_OPUS,
    SOUND_NONE
} SoundCodec;

// Samples are floats within [-1, 1], with the channels interleaved.
typedef struct {
    int sample_rate, channel_count;
    SoundCodec codec;
} SoundFormat;

static inline bool sound_codec_is_lossy(SoundCodec codec) {
    return codec >= SOUND_AAC;
}

typedef enum {
    MOVIE_MP4,
    MOVIE_WEB,
    MOVIE_MOV,
    MOVIE_MKV,
    MOVIE_WEBM,
    MOVIE_GIF,
    MOVIE_KIND_COUNT
} MovieKind;
#define MOVIE_KINDS "mp4 web mov mkv webm gif"

typedef enum { PIXELS_YUV_420, PIXELS_YUV_422_DEEP, PIXELS_RGB, PIXELS_PALETTE } PixelLayout;
typedef enum { CONTAINER_ISO, CONTAINER_MATROSKA, CONTAINER_GIF } ContainerFamily;

typedef struct {
    const char *name, *ending; // as --format takes it, and of a file, without the dot
    const char *title;         // for a message: "an MP4"
    const char *muxer;         // libavformat's name
    ContainerFamily family;
    const char *standard, *encoder; // the codec's own name, and libavcodec's for its encoder
    const char *options;            // key=value, with commas between
    PixelLayout pixels;
    int reorder_frames; // no frame is decoded more than this many places after its place in time
    double held_bytes;  // about what a pixel of a chunk takes in memory; 0 when that is slight
    SoundCodec sound;
    bool cached;
    const char *draft_options; // for a draft, if it has quicker ones
} MovieFormat;

extern const MovieFormat MOVIE_FORMATS[MOVIE_KIND_COUNT];

typedef struct {
    int width, height;
    int frames, seconds; // the frame rate, as a ratio
    bool scalar;         // no vector instructions; the bytes are the same
    MovieKind kind;
    bool draft;
} VideoFormat;

// False when the kind cannot hold the size or the rate. The error says what would do.
bool video_format_check(VideoFormat format, Error *error);
