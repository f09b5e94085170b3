// What the files that call FFmpeg's libraries share. Only calls that FFmpeg 5.1 to 7 all
// have are used.
#pragma once

#include "core/base/outfile.h"
#include "output/codec/video.h"

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>

// Sets `error` to "cannot ACTION OBJECT: cause", and returns false. Exhausted memory ends the run.
bool libav_error(Error *error, int code, const char *action, const char *object);

// Both return an open encoder, whose output depends on its input alone, or NULL.
AVCodecContext *libav_open_h264(VideoFormat format, Error *error);
AVCodecContext *libav_open_aac(SoundFormat format, Error *error);

// Encodes `frame`, or flushes when it is NULL, and adds each finished packet to `packets`.
// Returns 0 or a libav error code.
int libav_encode(AVCodecContext *encoder, const AVFrame *frame, Packets *packets);

// A container that is written to an Outfile. Starts zeroed.
typedef struct {
    AVFormatContext *context;
    Outfile *file;
} Muxer;

// `format` is libavformat's name for it.
bool muxer_create(Muxer *muxer, const char *format, Error *error);
bool muxer_open(Muxer *muxer, const char *path, Error *error);
// Whether `code`, from a write, is no libav error.
bool muxer_check(const Muxer *muxer, int code, Error *error);
// Writes the trailer. Returns 0 or a libav error code.
int muxer_close(Muxer *muxer);
// Commits the closed file, unless `code` is a libav error.
bool muxer_commit(Muxer *muxer, int code, Error *error);
// Discards a file that was not committed.
void muxer_release(Muxer *muxer);

// Hands `packet`, whose times are in `unit`, to the muxer. Returns 0 or a libav error code.
int libav_write(AVFormatContext *muxer, const AVStream *stream, AVPacket *packet, AVRational unit);
