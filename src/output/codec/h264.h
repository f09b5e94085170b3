// A run of frames as H.264 that needs nothing before or after it: a packet for each frame. Runs of
// one format can be joined end to end, whichever thread or process made them.
#pragma once

#include "core/base/error.h"
#include "core/base/hash.h"
#include "output/codec/format.h"
#include "output/codec/packets.h"

// No frame is decoded more than this many places after its place in time.
enum { FOOTAGE_REORDER_FRAMES = 2 };

// False, with the nearest size that will do, unless width and height are even.
bool footage_check_size(VideoFormat format, Error *error);

// A frame in the encoder's own colours. Any thread may make one.
typedef struct FootageFrame FootageFrame;
// `rgba` is sRGB, four bytes a pixel.
FootageFrame *footage_frame_create(VideoFormat format, const uint8_t *rgba);
// Accepts NULL.
void footage_frame_destroy(FootageFrame *frame);

// Makes one run, on one thread at a time.
typedef struct FootageEncoder FootageEncoder;
FootageEncoder *footage_encoder_create(VideoFormat format, Error *error);
// Accepts NULL.
void footage_encoder_destroy(FootageEncoder *encoder);
// Adds to `footage` the packets that are ready. A NULL frame ends the run, and brings out the rest.
bool footage_encode(FootageEncoder *encoder, FootageFrame *frame, Packets *footage, Error *error);

// Whether packets from a file have the shape of a run of `frame_count` frames.
bool footage_is_whole(const Packets *footage, int frame_count);
// More bytes than any frame takes.
size_t footage_most_frame_bytes(VideoFormat format);

// Of the versions and settings of libavcodec and libx264, whatever the format.
bool footage_fingerprint(Fingerprint *fingerprint, bool scalar, Error *error);
