// A run of frames as H.264 that needs nothing before or after it: a packet for each frame. Runs of
// one format can be joined end to end, whichever thread or process made them.
#pragma once

#include "core/base/error.h"
#include "core/base/hash.h"
#include "output/codec/format.h"
#include "output/codec/packets.h"

// No frame is decoded more than this many places after its place in time.
enum { H264_REORDER_FRAMES = 2 };

// False, with the nearest size that will do, unless width and height are even.
bool h264_check_size(VideoFormat format, Error *error);

// A frame in the encoder's own colours. Any thread may make one.
typedef struct H264Frame H264Frame;
// `rgba` is sRGB, four bytes a pixel.
H264Frame *h264_frame_create(VideoFormat format, const uint8_t *rgba);
// Accepts NULL.
void h264_frame_destroy(H264Frame *frame);

// Makes one run, on one thread at a time.
typedef struct H264Encoder H264Encoder;
H264Encoder *h264_encoder_create(VideoFormat format, Error *error);
// Accepts NULL.
void h264_encoder_destroy(H264Encoder *encoder);
// Adds to `footage` the packets that are ready. A NULL frame ends the run, and brings out the rest.
bool h264_encode(H264Encoder *encoder, H264Frame *frame, Packets *footage, Error *error);

// Whether packets from a file have the shape of a run of `frame_count` frames.
bool h264_is_whole(const Packets *footage, int frame_count);
// More bytes than any frame takes.
size_t h264_most_frame_bytes(VideoFormat format);

// Of the versions and settings of libavcodec and libx264, whatever the format.
bool h264_fingerprint(Fingerprint *fingerprint, bool scalar, Error *error);
