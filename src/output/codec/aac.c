
#include "core/base/memory.h"
#include "output/codec/libav.h"

#include <stdlib.h>

struct AacEncoder {
    AVCodecContext *aac;
    AVFrame *block; // the samples that wait for a whole AAC frame; `pts` is the first one's index
    int filled;
};

AacEncoder *aac_create(SoundFormat format, Error *error) {
    AVCodecContext *aac = libav_open_aac(format, error);
    if (!aac)
        return NULL;
    AVFrame *block = memory_checked(av_frame_alloc());
    block->format = aac->sample_fmt;
    block->nb_samples = aac->frame_size;
    block->pts = 0;
    if (av_channel_layout_copy(&block->ch_layout, &aac->ch_layout) < 0 ||
        av_frame_get_buffer(block, 0) < 0)
        memory_exhausted();
    AacEncoder *encoder = memory_alloc(1, sizeof *encoder);
    *encoder = (AacEncoder){.aac = aac, .block = block};
    return encoder;
}

void aac_destroy(AacEncoder *encoder) {
    if (!encoder)
        return;
    avcodec_free_context(&encoder->aac);
    av_frame_free(&encoder->block);
    free(encoder);
}

// Only the last block may be short.
static int encode_block(AacEncoder *encoder, Packets *sound) {
    encoder->block->nb_samples = encoder->filled;
    int code = libav_encode(encoder->aac, encoder->block, sound);
    if (av_frame_make_writable(encoder->block) < 0)
        memory_exhausted();
    encoder->block->pts += encoder->filled;
    encoder->filled = 0;
    return code;
}

static bool check(int code, Error *error) {
    return code >= 0 || libav_error(error, code, "encode", "the sound");
}

bool aac_encode(AacEncoder *encoder, const float *samples, int count, Packets *sound,
                Error *error) {
    int code = 0;
    for (int i = 0; i < count && code >= 0; i++) {
        for (int channel = 0; channel < encoder->aac->ch_layout.nb_channels; channel++)
            ((float *)encoder->block->data[channel])[encoder->filled] = *samples++;
        if (++encoder->filled == encoder->aac->frame_size)
            code = encode_block(encoder, sound);
    }
    return check(code, error);
}

bool aac_finish(AacEncoder *encoder, Packets *sound, Error *error) {
    int code = encoder->filled ? encode_block(encoder, sound) : 0;
    return check(code < 0 ? code : libav_encode(encoder->aac, NULL, sound), error);
}

const char *aac_version(void) {
    return av_version_info();
}
