// libavutil's routines, for the modules that may not include its headers.
#pragma once

#include <stddef.h>
#include <stdint.h>

// RFC 4648, with padding. Release with free().
char *base64_encode(const uint8_t *bytes, size_t count);

typedef struct {
    double real, imaginary;
} Complex;

// A fast Fourier transform of one length: forward, and not normalized.
typedef struct Fft Fft;

Fft *fft_create(int length);
void fft_destroy(Fft *fft);
// The arrays must not overlap.
void fft_run(Fft *fft, Complex *input, Complex *output);
