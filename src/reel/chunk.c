#include "reel/chunk.h"

#include "math/exact.h"

// Shorter chunks cost size, since each starts with a key frame. Longer ones share out less evenly,
// and wait in memory.
enum { CHUNK_SECONDS = 2, MOST_CHUNK_FRAMES = 240 };

static int chunk_length(FrameRate rate) {
    double frames = round(CHUNK_SECONDS * (double)rate.frames / (double)rate.seconds);
    return (int)clamp(frames, 1, MOST_CHUNK_FRAMES);
}

int chunk_count(FrameRate rate, FrameRange range) {
    int length = chunk_length(rate);
    return (range.end - 1) / length - range.first / length + 1;
}

FrameRange chunk_frames(FrameRate rate, FrameRange range, int index) {
    int length = chunk_length(rate);
    int first = (range.first / length + index) * length, end = first + length;
    return (FrameRange){first > range.first ? first : range.first,
                        end < range.end ? end : range.end};
}
