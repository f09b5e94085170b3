// What the files of media/ that call FFmpeg's libraries share. Only calls that FFmpeg 5.1 to 7 all
// have are used.
#pragma once

#include "core/base/error.h"
#include "output/codec/format.h"
#include "output/codec/packets.h"

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>

// Returns `block`, unless libav failed to allocate it.
void *libav_allocated(void *block);
// Sets `error` to "cannot ACTION OBJECT: cause", and returns false.
bool libav_error(Error *error, int code, const char *action, const char *object);

// Both return an open encoder, whose output depends on its input alone, or NULL.
AVCodecContext *libav_open_h264(VideoFormat format, Error *error);
AVCodecContext *libav_open_aac(SoundFormat format, Error *error);

// Encodes `frame`, or flushes when it is NULL, and adds each finished packet to `packets`.
// Returns 0 or a libav error code.
int libav_encode(AVCodecContext *encoder, const AVFrame *frame, Packets *packets);

// Hands `packet`, whose times are in `unit`, to the muxer. Returns 0 or a libav error code.
int libav_write(AVFormatContext *muxer, const AVStream *stream, AVPacket *packet, AVRational unit);
