// Times libx264 alone, on one thread, on the film's own frames. Each chunk is drawn and converted
// first, untimed, and is then encoded from memory.
//
//     floor FILM ROUNDS
#include "common/harness.h"
#include "core/base/memory.h"
#include "output/codec/libav.h"
#include "output/codec/video.h"
#include "output/sequence/plan.h"
#include "render/cards/card.h"
#include "render/frame/renderer.h"

#include <libavutil/opt.h>
#include <stdio.h>

enum { THREADS = 2, MOST_ROUNDS = 99 }; // the threads only draw

typedef struct {
    const Film *film;
    Renderer *renderers[THREADS];
    CardPicture *cards[CARD_COUNT];
    FrameRange range;
    AVFrame **frames;
} Batch;

static AVFrame *convert(const Film *film, const uint8_t *rgba) {
    AVFrame *frame = memory_checked(av_frame_alloc());
    frame->format = AV_PIX_FMT_YUV420P;
    frame->width = film->width;
    frame->height = film->height;
    if (av_frame_get_buffer(frame, 0) < 0)
        memory_exhausted();
    YuvPlanes planes = {frame->data[0], frame->data[1], frame->data[2], frame->linesize[0],
                        frame->linesize[1]};
    yuv_from_rgba(planes, rgba, film->width, film->height, false);
    return frame;
}

static void draw_frame(void *user, int index, int worker) {
    const Batch *batch = user;
    const Film *film = batch->film;
    int frame = batch->range.first + index;
    if (frame >= 0 && frame < film->frame_count) {
        batch->frames[index] = convert(film, renderer_draw_color(batch->renderers[worker], frame));
    } else {
        CardKind kind = frame < 0 ? CARD_TITLE : CARD_END;
        uint8_t *rgba = memory_alloc((size_t)film->width * (size_t)film->height, 4);
        card_draw(batch->cards[kind],
                  card_light(&film->cards[kind], frame - range_of_card(film, kind).first), rgba,
                  NULL);
        batch->frames[index] = convert(film, rgba);
        free(rgba);
    }
    batch->frames[index]->pts = frame - range_with_cards(film).first;
}

static AVCodecContext *open_plain(VideoFormat format) {
    const AVCodec *codec = avcodec_find_encoder_by_name("libx264");
    if (!codec)
        bench_fail("libavcodec has no libx264");
    AVCodecContext *encoder = memory_checked(avcodec_alloc_context3(codec));
    encoder->width = format.width;
    encoder->height = format.height;
    encoder->time_base = (AVRational){format.seconds, format.frames};
    encoder->pix_fmt = AV_PIX_FMT_YUV420P;
    encoder->thread_count = 1;
    if (av_opt_set(encoder->priv_data, "preset", "veryfast", 0) < 0 ||
        av_opt_set(encoder->priv_data, "crf", "18", 0) < 0 ||
        avcodec_open2(encoder, codec, NULL) < 0)
        bench_fail("cannot start libx264");
    return encoder;
}

// Drops the packets.
static void encode(AVCodecContext *encoder, const Batch *batch, bool flush) {
    int count = batch->range.end - batch->range.first;
    AVPacket *packet = memory_checked(av_packet_alloc());
    for (int k = 0; k < count + flush; k++) {
        int code = avcodec_send_frame(encoder, k < count ? batch->frames[k] : NULL);
        while (code >= 0)
            code = avcodec_receive_packet(encoder, packet);
        if (code != AVERROR(EAGAIN) && code != AVERROR_EOF)
            bench_fail("libx264 failed");
    }
    av_packet_free(&packet);
}

// Each round has one encoder for the whole film.
static void time_chunks(Batch *batch, Pool *pool, int rounds) {
    const Film *film = batch->film;
    VideoFormat format = {
        film->width, film->height, (int)film->rate.frames, (int)film->rate.seconds, false,
        MOVIE_MP4,   false};
    AVCodecContext *plain[MOST_ROUNDS];
    for (int round = 0; round < rounds; round++)
        plain[round] = open_plain(format);
    int chunks = chunk_count(film, range_with_cards(film), chunk_length(film->rate));
    for (int chunk = 0; chunk < chunks; chunk++) {
        batch->range = chunk_frames(film, range_with_cards(film), chunk_length(film->rate), chunk);
        int count = batch->range.end - batch->range.first;
        printf("{\"first\": %d, \"end\": %d}\n", batch->range.first, batch->range.end);
        batch->frames = memory_alloc((size_t)count, sizeof(AVFrame *));
        pool_run(pool, count, draw_frame, batch);
        for (int round = 0; round < rounds; round++) {
            Clocks start = clocks_now();
            encode(plain[round], batch, chunk + 1 == chunks);
            clocks_report(start, 1, "plain", batch->range.first, round);
        }
        for (int k = 0; k < count; k++)
            av_frame_free(&batch->frames[k]);
        free(batch->frames);
    }
    for (int round = 0; round < rounds; round++)
        avcodec_free_context(&plain[round]);
}

int main(int argc, char **argv) {
    if (argc != 3)
        bench_fail("usage: %s FILM ROUNDS", argv[0]);
    int rounds = bench_number(argv[2], 1, MOST_ROUNDS);
    Project *project = bench_load(argv[1]);
    const Film *film = &project->film;
    av_log_set_level(AV_LOG_QUIET);
    Pool *pool = bench_pool(THREADS);
    RenderContext *context = context_create(film, (RenderOptions){0});
    Batch batch = {.film = film};
    for (int k = 0; k < THREADS; k++)
        batch.renderers[k] = renderer_create(context);
    for (int k = 0; k < CARD_COUNT; k++)
        if (film->cards[k].frame_count)
            batch.cards[k] = card_picture_create(&film->cards[k], film->width, film->height);
    time_chunks(&batch, pool, rounds);
    for (int k = 0; k < CARD_COUNT; k++)
        card_picture_destroy(batch.cards[k]);
    for (int k = 0; k < THREADS; k++)
        renderer_destroy(batch.renderers[k]);
    context_destroy(context);
    pool_destroy(pool);
    project_destroy(project);
    return 0;
}
