#include "output/codec/wav.h"

#include "core/base/memory.h"
#include "core/math/exact.h"
#include "output/codec/libav.h"

#include <libavutil/intreadwrite.h>

enum { SAMPLE_BYTES = 2, RIFF_OVERHEAD = 36 };

struct Wav {
    Muxer muxer;
    int64_t written; // samples of each channel
};

Wav *wav_create(const char *path, SoundFormat format, int64_t count, Error *error) {
    int64_t most = (UINT32_MAX - RIFF_OVERHEAD) / SAMPLE_BYTES / format.channel_count;
    if (count > most) {
        error_set(error, "cannot write %s: a WAV file holds at most %d seconds", path,
                  (int)(most / format.sample_rate));
        return NULL;
    }
    Wav *wav = memory_alloc(1, sizeof *wav);
    if (muxer_create(&wav->muxer, "wav", error) && muxer_open(&wav->muxer, path, error)) {
        AVStream *stream = memory_checked(avformat_new_stream(wav->muxer.context, NULL));
        stream->codecpar->codec_type = AVMEDIA_TYPE_AUDIO;
        stream->codecpar->codec_id = AV_CODEC_ID_PCM_S16LE;
        stream->codecpar->sample_rate = format.sample_rate;
        av_channel_layout_default(&stream->codecpar->ch_layout, format.channel_count);
        if (muxer_check(&wav->muxer, avformat_write_header(wav->muxer.context, NULL), error))
            return wav;
    }
    wav_discard(wav);
    return NULL;
}

bool wav_write(Wav *wav, const float *samples, int count, Error *error) {
    int total = count * wav->muxer.context->streams[0]->codecpar->ch_layout.nb_channels;
    AVPacket *packet = memory_checked(av_packet_alloc());
    if (av_new_packet(packet, total * SAMPLE_BYTES) < 0)
        memory_exhausted();
    for (size_t i = 0; i < (size_t)total; i++)
        AV_WL16(packet->data + SAMPLE_BYTES * i,
                (int16_t)round(clamp(samples[i], -1, 1) * INT16_MAX));
    packet->pts = packet->dts = wav->written;
    wav->written += count;
    int code = av_write_frame(wav->muxer.context, packet);
    av_packet_free(&packet);
    return muxer_check(&wav->muxer, code, error);
}

bool wav_finish(Wav *wav, Error *error) {
    bool finished = muxer_commit(&wav->muxer, muxer_close(&wav->muxer), error);
    wav_discard(wav);
    return finished;
}

void wav_discard(Wav *wav) {
    if (wav)
        muxer_release(&wav->muxer);
    free(wav);
}
