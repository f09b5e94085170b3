#include "media/footage.h"

#include "base/memory.h"
#include "media/libav.h"
#include "media/yuv.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Footage *footage;
    size_t packet_capacity, byte_capacity;
} Collector;

static int collect_packet(void *context, AVPacket *packet) {
    Collector *collector = context;
    Footage *footage = collector->footage;
    footage->packets = memory_grow(footage->packets, &collector->packet_capacity,
                                   (size_t)footage->frame_count + 1, sizeof *footage->packets);
    footage->packets[footage->frame_count++] =
        (FootagePacket){(int)packet->pts, packet->size, packet->flags & AV_PKT_FLAG_KEY};
    size_t size = (size_t)packet->size;
    footage->bytes =
        memory_grow(footage->bytes, &collector->byte_capacity, footage->size + size, 1);
    memcpy(footage->bytes + footage->size, packet->data, size);
    footage->size += size;
    return 0;
}

static AVFrame *create_frame(const AVCodecContext *encoder) {
    AVFrame *frame = libav_allocated(av_frame_alloc());
    frame->format = encoder->pix_fmt;
    frame->width = encoder->width;
    frame->height = encoder->height;
    if (av_frame_get_buffer(frame, 0) < 0)
        memory_exhausted();
    return frame;
}

static void fill_frame(AVFrame *frame, const uint8_t *rgba, bool scalar) {
    if (av_frame_make_writable(frame) < 0)
        memory_exhausted();
    YuvPlanes planes = {frame->data[0], frame->data[1], frame->data[2], frame->linesize[0],
                        frame->linesize[1]};
    yuv_from_rgba(planes, rgba, frame->width, frame->height, scalar);
}

bool footage_encode(Footage *footage, VideoFormat format, int frame_count, FrameSource *source,
                    void *context, Error *error) {
    *footage = (Footage){0};
    AVCodecContext *encoder = libav_open_h264(format, error);
    if (!encoder)
        return false;
    Collector collector = {.footage = footage};
    AVFrame *frame = create_frame(encoder);
    int code = 0;
    for (int index = 0; index < frame_count && !code; index++) {
        const uint8_t *rgba = source(context, index);
        if (!rgba) {
            code = AVERROR_EXIT;
            break;
        }
        fill_frame(frame, rgba, format.scalar);
        frame->pts = index;
        code = libav_encode(encoder, frame, collect_packet, &collector);
    }
    if (!code)
        code = libav_encode(encoder, NULL, collect_packet, &collector);
    av_frame_free(&frame);
    avcodec_free_context(&encoder);
    if (!code)
        return true;
    footage_release(footage);
    return libav_error(error, code, "encode", "the picture");
}

void footage_release(Footage *footage) {
    free(footage->packets);
    free(footage->bytes);
    *footage = (Footage){0};
}
