// A run of frames as H.264 that needs nothing before or after it. Runs of one format can be joined
// end to end, whichever thread or process made them.
#pragma once

#include "base/error.h"
#include "media/format.h"

#include <stddef.h>
#include <stdint.h>

// No frame is decoded more than this many places after its place in time.
enum { FOOTAGE_REORDER_FRAMES = 2 };

typedef struct {
    int frame; // from the start of the footage
    int size;  // bytes
    bool key;
} FootagePacket;

// Plain data: a packet for each frame, in decoding order, and their bytes one after another.
typedef struct {
    FootagePacket *packets;
    int frame_count;
    uint8_t *bytes;
    size_t size;
} Footage;

// Returns frame `index` of the run as sRGB, four bytes a pixel, valid until the next call.
// NULL abandons the footage.
typedef const uint8_t *FrameSource(void *context, int index);

// Encodes on the calling thread, with a fresh encoder. Width and height must be even.
bool footage_encode(Footage *footage, VideoFormat format, int frame_count, FrameSource *source,
                    void *context, Error *error);
// Leaves the footage zeroed.
void footage_release(Footage *footage);
