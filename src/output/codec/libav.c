#include "output/codec/libav.h"

#include "core/base/memory.h"

#include <errno.h>
#include <libavutil/avstring.h>
#include <libavutil/cpu.h>
#include <pthread.h>

// docs/internals/formats.md gives the reason for each.
#define X264_PRESET "veryfast"
#define X264_PARAMETERS "crf=12:aq-mode=3:force-cfr=1:stitchable=1:cpu-independent=1"
enum { AAC_BITS_A_SECOND_A_CHANNEL = 96000 };

bool libav_error(Error *error, int code, const char *action, const char *object) {
    memory_check_errno(AVUNERROR(code));
    memory_check_errno(errno); // a failed malloc() often comes back under another code
    char cause[AV_ERROR_MAX_STRING_SIZE];
    av_strerror(code, cause, sizeof cause);
    return error_set(error, "cannot %s %s: %s", action, object, cause);
}

static void configure_library(void) {
    av_log_set_level(AV_LOG_QUIET);
    // The AAC encoder's vector code rounds differently on each CPU. libx264 is not affected.
    av_force_cpu_flags(0);
}

static void configure_once(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, configure_library);
}

static AVCodecContext *create_encoder(const char *name, const char *standard, Error *error) {
    configure_once();
    const AVCodec *codec = avcodec_find_encoder_by_name(name);
    if (!codec) {
        error_set(error,
                  "the %s encoder %s is missing from this system's libavcodec: "
                  "install an FFmpeg that was built with it",
                  standard, name);
        return NULL;
    }
    AVCodecContext *encoder = memory_checked(avcodec_alloc_context3(codec));
    encoder->flags |= AV_CODEC_FLAG_BITEXACT | AV_CODEC_FLAG_GLOBAL_HEADER;
    encoder->thread_count = 1;
    return encoder;
}

static AVCodecContext *start_encoder(AVCodecContext *encoder, AVDictionary **options,
                                     Error *error) {
    const AVCodec *codec = encoder->codec;
    int code = avcodec_open2(encoder, codec, options);
    if (code < 0) {
        libav_error(error, code, "start the encoder", codec->name);
        avcodec_free_context(&encoder);
    }
    return encoder;
}

AVCodecContext *libav_open_h264(VideoFormat format, Error *error) {
    AVCodecContext *encoder = create_encoder("libx264", "H.264", error);
    if (!encoder)
        return NULL;
    encoder->width = format.width;
    encoder->height = format.height;
    encoder->sample_aspect_ratio = (AVRational){1, 1};
    encoder->framerate = (AVRational){format.frames, format.seconds};
    encoder->time_base = av_inv_q(encoder->framerate);
    encoder->pix_fmt = AV_PIX_FMT_YUV420P;
    encoder->color_range = AVCOL_RANGE_MPEG;
    encoder->colorspace = AVCOL_SPC_BT709;
    encoder->color_primaries = AVCOL_PRI_BT709;
    encoder->color_trc = AVCOL_TRC_BT709;
    encoder->chroma_sample_location = AVCHROMA_LOC_LEFT;
    const char *parameters = format.scalar ? X264_PARAMETERS ":asm=0" : X264_PARAMETERS;
    AVDictionary *options = NULL;
    if (av_dict_set(&options, "preset", X264_PRESET, 0) < 0 ||
        av_dict_set(&options, "x264-params", parameters, 0) < 0)
        memory_exhausted();
    encoder = start_encoder(encoder, &options, error);
    av_dict_free(&options);
    return encoder;
}

AVCodecContext *libav_open_aac(SoundFormat format, Error *error) {
    AVCodecContext *encoder = create_encoder("aac", "AAC", error);
    if (!encoder)
        return NULL;
    encoder->sample_fmt = AV_SAMPLE_FMT_FLTP;
    encoder->sample_rate = format.sample_rate;
    encoder->time_base = (AVRational){1, format.sample_rate};
    encoder->bit_rate = (int64_t)AAC_BITS_A_SECOND_A_CHANNEL * format.channel_count;
    av_channel_layout_default(&encoder->ch_layout, format.channel_count);
    // Noise substitution would smear a knock's click over several milliseconds.
    AVDictionary *options = NULL;
    if (av_dict_set(&options, "aac_pns", "0", 0) < 0)
        memory_exhausted();
    encoder = start_encoder(encoder, &options, error);
    av_dict_free(&options);
    return encoder;
}

int libav_encode(AVCodecContext *encoder, const AVFrame *frame, Packets *packets) {
    AVPacket *packet = memory_checked(av_packet_alloc());
    int code = avcodec_send_frame(encoder, frame);
    while (code >= 0 && (code = avcodec_receive_packet(encoder, packet)) >= 0) {
        bool key = packet->flags & AV_PKT_FLAG_KEY;
        packets_add(packets, (Packet){packet->pts, (int)packet->duration, packet->size, key},
                    packet->data);
        av_packet_unref(packet);
    }
    av_packet_free(&packet);
    return code == AVERROR(EAGAIN) || code == AVERROR_EOF ? 0 : code;
}

bool muxer_create(Muxer *muxer, const char *format, Error *error) {
    configure_once();
    int code = avformat_alloc_output_context2(&muxer->context, NULL, format, NULL);
    if (code < 0)
        return libav_error(error, code, "start libavformat's muxer for", format);
    muxer->context->flags |= AVFMT_FLAG_BITEXACT;
    return true;
}

// By name, because the MP4 muxer reads the file back to move the index. The prefix keeps a colon in
// the path from being read as a protocol.
bool muxer_open(Muxer *muxer, const char *path, Error *error) {
    muxer->file = outfile_open(path, error);
    if (!muxer->file)
        return false;
    AVFormatContext *context = muxer->context;
    context->url = memory_checked(av_asprintf("file:%s", outfile_temporary_path(muxer->file)));
    return muxer_check(muxer, avio_open(&context->pb, context->url, AVIO_FLAG_WRITE), error);
}

bool muxer_check(const Muxer *muxer, int code, Error *error) {
    return code >= 0 || libav_error(error, code, "write", outfile_path(muxer->file));
}

int muxer_close(Muxer *muxer) {
    errno = 0;
    int code = av_write_trailer(muxer->context);
    memory_check_errno(errno); // the MP4 muxer leaves out a box that it cannot allocate
    return code < 0 ? code : avio_closep(&muxer->context->pb);
}

bool muxer_commit(Muxer *muxer, int code, Error *error) {
    if (!muxer_check(muxer, code, error))
        return false;
    Outfile *file = muxer->file;
    muxer->file = NULL;
    return outfile_commit(file, error);
}

void muxer_release(Muxer *muxer) {
    if (muxer->context)
        avio_closep(&muxer->context->pb);
    avformat_free_context(muxer->context);
    outfile_discard(muxer->file);
}

int libav_write(AVFormatContext *muxer, const AVStream *stream, AVPacket *packet, AVRational unit) {
    packet->stream_index = stream->index;
    av_packet_rescale_ts(packet, unit, stream->time_base);
    return av_interleaved_write_frame(muxer, packet);
}
