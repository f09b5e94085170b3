#include "core/base/memory.h"
#include "output/codec/libav.h"
#include "output/codec/palette.h"

#include <stdlib.h>
#include <string.h>

struct VideoFrame {
    AVFrame *planes; // for a palette, the pixels that it is yet to be chosen from
};

struct VideoEncoder {
    VideoFormat format;
    AVCodecContext *codec;
    int frames_given;
    // A palette is chosen from the whole run, so those frames wait here.
    AVFrame **held;
    size_t held_count, held_capacity;
};

static AVFrame *allocate_frame(VideoFormat format, bool is_rgba) {
    AVFrame *frame = memory_checked(av_frame_alloc());
    libav_describe_frame(frame, format);
    if (is_rgba)
        frame->format = AV_PIX_FMT_RGBA;
    if (av_frame_get_buffer(frame, 0) < 0)
        memory_exhausted();
    return frame;
}

static void pack_rgb(AVFrame *frame, const uint8_t *rgba) {
    for (ptrdiff_t y = 0; y < frame->height; y++) {
        uint32_t *row = (uint32_t *)(frame->data[0] + y * frame->linesize[0]);
        for (int x = 0; x < frame->width; x++, rgba += 4)
            row[x] = (uint32_t)(rgba[0] << 16 | rgba[1] << 8 | rgba[2]);
    }
}

VideoFrame *video_frame_create(VideoFormat format, FramePixels pixels) {
    PixelLayout layout = MOVIE_FORMATS[format.kind].pixels;
    VideoFrame *frame = memory_alloc(1, sizeof *frame);
    AVFrame *to = frame->planes = allocate_frame(format, layout == PIXELS_PALETTE);
    YuvPlanes planes = {to->data[0], to->data[1], to->data[2], to->linesize[0], to->linesize[1]};
    size_t stride = 4 * (size_t)format.width;
    if (layout == PIXELS_YUV_420)
        yuv_from_rgba(planes, pixels.rgba, format.width, format.height, format.scalar);
    else if (layout == PIXELS_YUV_422_DEEP)
        yuv_from_deep(planes, pixels.deep, format.width, format.height);
    else if (layout == PIXELS_RGB)
        pack_rgb(to, pixels.rgba);
    else
        for (size_t y = 0; y < (size_t)format.height; y++)
            memcpy(to->data[0] + y * (size_t)to->linesize[0], pixels.rgba + y * stride, stride);
    return frame;
}

void video_frame_destroy(VideoFrame *frame) {
    if (frame)
        av_frame_free(&frame->planes);
    free(frame);
}

VideoEncoder *video_encoder_create(VideoFormat format, Error *error) {
    AVCodecContext *codec = libav_open_video(format, error);
    if (!codec)
        return NULL;
    VideoEncoder *encoder = memory_alloc(1, sizeof *encoder);
    *encoder = (VideoEncoder){format, .codec = codec};
    return encoder;
}

void video_encoder_destroy(VideoEncoder *encoder) {
    if (!encoder)
        return;
    for (size_t i = 0; i < encoder->held_count; i++)
        av_frame_free(&encoder->held[i]);
    free(encoder->held);
    avcodec_free_context(&encoder->codec);
    free(encoder);
}

static int send_frame(VideoEncoder *encoder, AVFrame *frame, Packets *footage) {
    if (frame) {
        frame->pts = encoder->frames_given++;
        frame->quality = encoder->codec->global_quality;
    }
    return libav_encode(encoder->codec, frame, libav_keep_packet, footage);
}

static PaletteImage image_of(const AVFrame *frame) {
    return (PaletteImage){frame->data[0], frame->width, frame->height, frame->linesize[0]};
}

static int send_held_frames(VideoEncoder *encoder, Packets *footage) {
    Palette *palette = palette_create();
    for (size_t i = 0; i < encoder->held_count; i++)
        palette_count(palette, image_of(encoder->held[i]));
    palette_choose(palette);
    int code = 0;
    for (size_t i = 0; i < encoder->held_count && code >= 0; i++) {
        AVFrame *indexed = allocate_frame(encoder->format, false);
        palette_write(palette, (uint32_t *)indexed->data[1]);
        palette_dither(palette, image_of(encoder->held[i]), indexed->data[0], indexed->linesize[0]);
        av_frame_free(&encoder->held[i]);
        code = send_frame(encoder, indexed, footage);
        av_frame_free(&indexed);
    }
    palette_destroy(palette);
    return code;
}

bool video_encode(VideoEncoder *encoder, VideoFrame *frame, Packets *footage, Error *error) {
    if (frame && MOVIE_FORMATS[encoder->format.kind].pixels == PIXELS_PALETTE) {
        encoder->held = memory_grow(encoder->held, &encoder->held_capacity, encoder->held_count + 1,
                                    sizeof(AVFrame *));
        encoder->held[encoder->held_count++] = memory_checked(av_frame_clone(frame->planes));
        return true;
    }
    int known = footage->count;
    int code = encoder->held_count ? send_held_frames(encoder, footage) : 0;
    if (code >= 0)
        code = send_frame(encoder, frame ? frame->planes : NULL, footage);
    for (int i = known; i < footage->count; i++)
        footage->items[i].duration = 1;
    return code >= 0 || libav_error(error, code, "encode", "the picture");
}

bool video_is_whole(MovieKind kind, const Packets *footage, int frame_count) {
    if (footage->count != frame_count || !footage->items[0].key)
        return false;
    bool *shown = memory_alloc((size_t)frame_count, sizeof *shown), whole = true;
    for (int i = 0; i < frame_count && whole; i++) {
        Packet packet = footage->items[i];
        whole = packet.duration == 1 && packet.time >= 0 && packet.time < frame_count &&
                packet.time >= i - MOVIE_FORMATS[kind].reorder_frames && !shown[packet.time];
        if (whole)
            shown[packet.time] = true;
    }
    free(shown);
    return whole;
}

// Twice the bytes of a raw RGB frame, which no codec comes near even for noise.
size_t video_most_frame_bytes(VideoFormat format) {
    enum { BLOCK_SIDE = 16, BYTES_A_PIXEL = 6, HEADER_BYTES = 4096 };
    return (size_t)(format.width + BLOCK_SIDE) * (size_t)(format.height + BLOCK_SIDE) *
               BYTES_A_PIXEL +
           HEADER_BYTES;
}

// libavcodec does not tell libx264's version. libx264 writes it, with every setting, into the first
// packet of a run, so a run of one small frame is encoded for it.
bool video_fingerprint(Fingerprint *fingerprint, MovieKind kind, bool scalar, Error *error) {
    enum { SIDE = 16 };
    static const uint16_t BLACK[SIDE * SIDE * 4];
    VideoFormat format = {SIDE, SIDE, 1, 1, scalar, kind, false};
    VideoEncoder *encoder = video_encoder_create(format, error);
    if (!encoder)
        return false;
    VideoFrame *frame = video_frame_create(format, (FramePixels){(const uint8_t *)BLACK, BLACK});
    Packets run = {0};
    bool encoded =
        video_encode(encoder, frame, &run, error) && video_encode(encoder, NULL, &run, error);
    Digest digest = {0};
    digest_int(&digest, avcodec_version());
    digest_int(&digest, kind);
    digest_bytes(&digest, run.bytes, run.size);
    *fingerprint = digest_finish(&digest);
    packets_release(&run);
    video_frame_destroy(frame);
    video_encoder_destroy(encoder);
    return encoded;
}
