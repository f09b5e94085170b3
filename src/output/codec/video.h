// The streams and the text of an MP4 file.
#pragma once

#include "core/base/arena.h"
#include "core/base/error.h"
#include "core/base/hash.h"
#include "output/codec/format.h"

#include <stddef.h>
#include <stdint.h>

// packets.c: Encoded picture or sound, as plain data.

// Times are in frames from the start of the footage, or in samples from the start of the sound.
typedef struct {
    int64_t time;
    int duration;
    int size; // bytes
    bool key; // decoding can start here
} Packet;

// In decoding order, with their bytes one after another. Starts zeroed.
typedef struct {
    Packet *items;
    int count;
    uint8_t *bytes;
    size_t size;
    size_t item_capacity, byte_capacity;
} Packets;

void packets_add(Packets *packets, Packet packet, const uint8_t *bytes);
// Leaves the packets zeroed.
void packets_release(Packets *packets);

// The words that go with a film's file, as plain data. Times are seconds from the file's start, and
// text is plain UTF-8.
typedef struct {
    double start, end;
    const char *speaker; // or NULL
    const char *text;    // its rows end in \n, but for the last
} Subtitle;

// Lasts until the next one, or the end of the file.
typedef struct {
    double start;
    const char *name;
} Chapter;

typedef struct {
    double duration;           // of the file
    const Subtitle *subtitles; // in order of start; they may overlap
    int subtitle_count;
    const Chapter *chapters; // in order of start, the first at 0
    int chapter_count;
} Captions;

// yuv.c: RGB to the Y'CbCr of video: BT.709, limited range, 4:2:0. swscale's result changes with
// the CPU.
typedef struct {
    uint8_t *luma, *blue, *red;
    int luma_stride, chroma_stride; // bytes from one row to the next
} YuvPlanes;

// `rgba` has four bytes a pixel and no padding. Width and height are even. A chroma sample lies on
// its left column and midway between its two rows, which is the siting that H.264 calls "left".
// `scalar` forbids vector instructions, and changes no byte.
void yuv_from_rgba(YuvPlanes planes, const uint8_t *rgba, int width, int height, bool scalar);

// h264.c: A run of frames as H.264 that needs nothing before or after it: a packet for each frame.
// Runs of one format can be joined end to end, whichever thread or process made them.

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

// aac.c: Sound to AAC. One encoder takes it from end to end, since AAC cannot be cut without a
// seam.

// For one thread at a time.
typedef struct AacEncoder AacEncoder;

AacEncoder *aac_create(SoundFormat format, Error *error);
// Accepts NULL.
void aac_destroy(AacEncoder *encoder);

// Both add to `sound` the packets that are ready. The first, which primes the decoder, comes before
// time 0. `count` is the samples of each channel.
bool aac_encode(AacEncoder *encoder, const float *samples, int count, Packets *sound, Error *error);
bool aac_finish(AacEncoder *encoder, Packets *sound, Error *error);

// Names the release of FFmpeg whose encoder this is.
const char *aac_version(void);

// mp4.c: An MP4 file of H.264 and AAC with its index at the front, written as picture and sound
// arrive.

// For one thread at a time.
typedef struct Mp4 Mp4;

// Finds out at once whether the encoders are there, and whether `path` can be written.
// `title` may be NULL. `captions` must outlive the Mp4, and have the duration of the footage to
// come.
Mp4 *mp4_create(const char *path, const char *title, const Captions *captions, VideoFormat video,
                SoundFormat sound, Error *error);

// Picture and sound each follow what was added before. Whichever is ahead waits in memory.
bool mp4_add_footage(Mp4 *mp4, const Packets *footage, Error *error);
// `sound` is from output/codec/aac.h.
bool mp4_add_sound(Mp4 *mp4, const Packets *sound, Error *error);

// Both free `mp4`. Only a successful finish touches the target.
bool mp4_finish(Mp4 *mp4, Error *error);
void mp4_discard(Mp4 *mp4);

// webvtt.c: The WebVTT file beside an MP4. It holds a checksum, by which Dowel knows a file that is
// still as it wrote it. No other file is replaced or removed.

// F.vtt for F.mp4, and for F too unless that is a device or a link, which gives NULL.
const char *webvtt_path(Arena *arena, const char *mp4_path);

// False when there are subtitles, and something at `path` stands in their way.
bool webvtt_check(const char *path, const Captions *captions, Error *error);
// Writes the subtitles. When there are none, removes those of an earlier render.
bool webvtt_update(const char *path, const Captions *captions, Error *error);
