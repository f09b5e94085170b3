
#include "core/base/memory.h"
#include "output/codec/libav.h"

#include <stdlib.h>

struct H264Frame {
    AVFrame *planes;
};

struct H264Encoder {
    AVCodecContext *x264;
    int frames_given;
};

bool h264_check_size(VideoFormat format, Error *error) {
    if (format.width % 2 == 0 && format.height % 2 == 0)
        return true;
    return error_set(error,
                     "an MP4 needs an even width and height, not %dx%d: "
                     "the nearest even size is %dx%d",
                     format.width, format.height, format.width + format.width % 2,
                     format.height + format.height % 2);
}

H264Frame *h264_frame_create(VideoFormat format, const uint8_t *rgba) {
    H264Frame *frame = memory_alloc(1, sizeof *frame);
    AVFrame *planes = frame->planes = memory_checked(av_frame_alloc());
    planes->format = AV_PIX_FMT_YUV420P;
    planes->width = format.width;
    planes->height = format.height;
    if (av_frame_get_buffer(planes, 0) < 0)
        memory_exhausted();
    yuv_from_rgba((YuvPlanes){planes->data[0], planes->data[1], planes->data[2],
                              planes->linesize[0], planes->linesize[1]},
                  rgba, format.width, format.height, format.scalar);
    return frame;
}

void h264_frame_destroy(H264Frame *frame) {
    if (frame)
        av_frame_free(&frame->planes);
    free(frame);
}

H264Encoder *h264_encoder_create(VideoFormat format, Error *error) {
    AVCodecContext *x264 = libav_open_h264(format, error);
    if (!x264)
        return NULL;
    H264Encoder *encoder = memory_alloc(1, sizeof *encoder);
    encoder->x264 = x264;
    return encoder;
}

void h264_encoder_destroy(H264Encoder *encoder) {
    if (encoder)
        avcodec_free_context(&encoder->x264);
    free(encoder);
}

bool h264_encode(H264Encoder *encoder, H264Frame *frame, Packets *footage, Error *error) {
    if (frame)
        frame->planes->pts = encoder->frames_given++;
    int known = footage->count;
    int code = libav_encode(encoder->x264, frame ? frame->planes : NULL, footage);
    for (int i = known; i < footage->count; i++)
        footage->items[i].duration = 1;
    return code >= 0 || libav_error(error, code, "encode", "the picture");
}

bool h264_is_whole(const Packets *footage, int frame_count) {
    if (footage->count != frame_count || !footage->items[0].key)
        return false;
    bool *shown = memory_alloc((size_t)frame_count, sizeof *shown), whole = true;
    for (int i = 0; i < frame_count && whole; i++) {
        Packet packet = footage->items[i];
        whole = packet.duration == 1 && packet.time >= 0 && packet.time < frame_count &&
                packet.time >= i - H264_REORDER_FRAMES && !shown[packet.time];
        if (whole)
            shown[packet.time] = true;
    }
    free(shown);
    return whole;
}

// H.264 allows a macroblock of 256 pixels 400 bytes, and escapes may add half as much again.
size_t h264_most_frame_bytes(VideoFormat format) {
    enum { BLOCK_SIDE = 16, BYTES_A_PIXEL = 3, HEADER_BYTES = 4096 };
    return (size_t)(format.width + BLOCK_SIDE) * (size_t)(format.height + BLOCK_SIDE) *
               BYTES_A_PIXEL +
           HEADER_BYTES;
}

// libavcodec does not tell libx264's version. libx264 writes it, with every setting, into the first
// packet of a run, so a run of one small frame is encoded for it.
bool h264_fingerprint(Fingerprint *fingerprint, bool scalar, Error *error) {
    enum { SIDE = 16 };
    static const uint8_t BLACK[SIDE * SIDE * 4];
    VideoFormat format = {SIDE, SIDE, 1, 1, scalar};
    H264Encoder *encoder = h264_encoder_create(format, error);
    if (!encoder)
        return false;
    H264Frame *frame = h264_frame_create(format, BLACK);
    Packets run = {0};
    bool encoded =
        h264_encode(encoder, frame, &run, error) && h264_encode(encoder, NULL, &run, error);
    Digest digest = {0};
    digest_int(&digest, avcodec_version());
    digest_bytes(&digest, run.bytes, run.size);
    *fingerprint = digest_finish(&digest);
    packets_release(&run);
    h264_frame_destroy(frame);
    h264_encoder_destroy(encoder);
    return encoded;
}
