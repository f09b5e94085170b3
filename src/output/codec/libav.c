#include "output/codec/libav.h"

#include "core/base/memory.h"

#include <errno.h>
#include <libavutil/avstring.h>
#include <libavutil/cpu.h>
#include <pthread.h>

// By SoundCodec. AAC's noise substitution would smear a knock's click over several milliseconds.
// At the higher rate, its `fast` search is also the nearer to the mix.
static const struct {
    const char *standard, *encoder, *options;
    enum AVSampleFormat samples;
    int bits_a_second; // of each channel
    int bits;          // of a sample that is a whole number
} SOUND_CODECS[] = {
    [SOUND_PCM_16] = {"PCM", "pcm_s16le", "", AV_SAMPLE_FMT_S16, .bits = 16},
    [SOUND_PCM_24] = {"PCM", "pcm_s24le", "", AV_SAMPLE_FMT_S32, .bits = 24},
    [SOUND_FLAC_16] = {"FLAC", "flac", "", AV_SAMPLE_FMT_S16, .bits = 16},
    [SOUND_FLAC_24] = {"FLAC", "flac", "", AV_SAMPLE_FMT_S32, .bits = 24},
    [SOUND_AAC] = {"AAC", "aac", "aac_pns=0,aac_coder=fast", AV_SAMPLE_FMT_FLTP,
                   .bits_a_second = 96000},
    [SOUND_AAC_SMALL] = {"AAC", "aac", "aac_pns=0", AV_SAMPLE_FMT_FLTP, .bits_a_second = 64000},
    [SOUND_OPUS] = {"Opus", "libopus", "", AV_SAMPLE_FMT_FLT, .bits_a_second = 64000},
};

static const enum AVPixelFormat PIXEL_FORMATS[] = {[PIXELS_YUV_420] = AV_PIX_FMT_YUV420P,
                                                   [PIXELS_YUV_422_DEEP] = AV_PIX_FMT_YUV422P10,
                                                   [PIXELS_RGB] = AV_PIX_FMT_0RGB32,
                                                   [PIXELS_PALETTE] = AV_PIX_FMT_PAL8};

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

// `options` is key=value, with commas between.
static AVCodecContext *start_encoder(AVCodecContext *encoder, const char *options, Error *error) {
    const AVCodec *codec = encoder->codec;
    AVDictionary *settings = NULL;
    if (av_dict_parse_string(&settings, options, "=", ",", 0) < 0)
        memory_exhausted();
    int code = avcodec_open2(encoder, codec, &settings);
    av_dict_free(&settings);
    if (code < 0) {
        libav_error(error, code, "start the encoder", codec->name);
        avcodec_free_context(&encoder);
    }
    return encoder;
}

// The pixels are sRGB, and are tagged so, as the Academy Software Foundation's guidelines advise.
void libav_describe_frame(AVFrame *frame, VideoFormat format) {
    PixelLayout pixels = MOVIE_FORMATS[format.kind].pixels;
    bool is_rgb = pixels == PIXELS_RGB || pixels == PIXELS_PALETTE;
    frame->width = format.width;
    frame->height = format.height;
    frame->format = PIXEL_FORMATS[pixels];
    frame->color_range = is_rgb ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
    frame->colorspace = is_rgb ? AVCOL_SPC_RGB : AVCOL_SPC_BT709;
    frame->color_primaries = AVCOL_PRI_BT709;
    frame->color_trc = AVCOL_TRC_IEC61966_2_1;
    frame->chroma_location = is_rgb ? AVCHROMA_LOC_UNSPECIFIED : AVCHROMA_LOC_LEFT;
}

AVCodecContext *libav_open_video(VideoFormat format, Error *error) {
    const MovieFormat *movie = &MOVIE_FORMATS[format.kind];
    AVCodecContext *encoder = create_encoder(movie->encoder, movie->standard, error);
    if (!encoder)
        return NULL;
    AVFrame *frame = memory_checked(av_frame_alloc());
    libav_describe_frame(frame, format);
    encoder->width = frame->width;
    encoder->height = frame->height;
    encoder->pix_fmt = frame->format;
    encoder->color_range = frame->color_range;
    encoder->colorspace = frame->colorspace;
    encoder->color_primaries = frame->color_primaries;
    encoder->color_trc = frame->color_trc;
    encoder->chroma_sample_location = frame->chroma_location;
    av_frame_free(&frame);
    encoder->sample_aspect_ratio = (AVRational){1, 1};
    encoder->field_order = AV_FIELD_PROGRESSIVE;
    encoder->framerate = (AVRational){format.frames, format.seconds};
    encoder->time_base = av_inv_q(encoder->framerate);
    bool no_asm = format.scalar && encoder->codec_id == AV_CODEC_ID_H264;
    const char *chosen =
        format.draft && movie->draft_options ? movie->draft_options : movie->options;
    char *options = memory_checked(av_asprintf("%s%s", chosen, no_asm ? ":asm=0" : ""));
    encoder = start_encoder(encoder, options, error);
    av_free(options);
    return encoder;
}

AVCodecContext *libav_open_sound(SoundFormat format, Error *error) {
    AVCodecContext *encoder = create_encoder(SOUND_CODECS[format.codec].encoder,
                                             SOUND_CODECS[format.codec].standard, error);
    if (!encoder)
        return NULL;
    encoder->sample_fmt = SOUND_CODECS[format.codec].samples;
    encoder->bits_per_raw_sample = SOUND_CODECS[format.codec].bits;
    encoder->sample_rate = format.sample_rate;
    encoder->time_base = (AVRational){1, format.sample_rate};
    encoder->bit_rate = (int64_t)SOUND_CODECS[format.codec].bits_a_second * format.channel_count;
    av_channel_layout_default(&encoder->ch_layout, format.channel_count);
    return start_encoder(encoder, SOUND_CODECS[format.codec].options, error);
}

int libav_encode(AVCodecContext *encoder, const AVFrame *frame, PacketSink *sink, void *user) {
    AVPacket *packet = memory_checked(av_packet_alloc());
    int code = avcodec_send_frame(encoder, frame);
    while (code >= 0 && (code = avcodec_receive_packet(encoder, packet)) >= 0) {
        code = sink(user, packet);
        av_packet_unref(packet);
    }
    av_packet_free(&packet);
    return code == AVERROR(EAGAIN) || code == AVERROR_EOF ? 0 : code;
}

// FLAC's last packet is empty, and has only a checksum for the header of a .flac file.
int libav_keep_packet(void *packets, AVPacket *packet) {
    bool key = packet->flags & AV_PKT_FLAG_KEY;
    if (packet->size)
        packets_add(packets, (Packet){packet->pts, (int)packet->duration, packet->size, key},
                    packet->data);
    return 0;
}

bool muxer_create(Muxer *muxer, const char *format, Error *error) {
    configure_once();
    int code = avformat_alloc_output_context2(&muxer->context, NULL, format, NULL);
    if (code < 0)
        return libav_error(error, code, "start libavformat's muxer for", format);
    muxer->context->flags |= AVFMT_FLAG_BITEXACT;
    return true;
}

AVStream *muxer_add_stream(Muxer *muxer, const AVCodecContext *encoder) {
    AVStream *stream = memory_checked(avformat_new_stream(muxer->context, NULL));
    if (avcodec_parameters_from_context(stream->codecpar, encoder) < 0)
        memory_exhausted();
    stream->time_base = encoder->time_base;
    stream->disposition = AV_DISPOSITION_DEFAULT;
    return stream;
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
