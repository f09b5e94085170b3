#include "output/codec/avutil.h"

#include "core/base/memory.h"

#include <assert.h>
#include <libavutil/base64.h>
#include <libavutil/tx.h>
#include <limits.h>
#include <stdlib.h>

static_assert(sizeof(Complex) == sizeof(AVComplexDouble), "one is passed for the other");

char *base64_encode(const uint8_t *bytes, size_t count) {
    assert(count < INT_MAX / 2);
    int size = (int)AV_BASE64_SIZE(count);
    return av_base64_encode(memory_alloc((size_t)size, 1), size, bytes, (int)count);
}

struct Fft {
    AVTXContext *context;
    av_tx_fn run;
};

Fft *fft_create(int length) {
    Fft *fft = memory_alloc(1, sizeof *fft);
    if (av_tx_init(&fft->context, &fft->run, AV_TX_DOUBLE_FFT, 0, length, NULL, AV_TX_UNALIGNED) <
        0)
        memory_exhausted();
    return fft;
}

void fft_destroy(Fft *fft) {
    av_tx_uninit(&fft->context);
    free(fft);
}

void fft_run(Fft *fft, Complex *input, Complex *output) {
    assert(input != output);
    fft->run(fft->context, output, input, sizeof(Complex));
}
