#include "output/codec/wav.h"

#include "core/math/exact.h"

#include <math.h>

enum { SAMPLE_BYTES = 2, FORMAT_CHUNK_BYTES = 16, FORMAT_PCM = 1, RIFF_OVERHEAD = 36 };

static void put_little_endian(FILE *stream, int64_t value, int bytes) {
    for (int i = 0; i < bytes; i++)
        putc_unlocked((uint8_t)((uint64_t)value >> (8 * i)), stream);
}

Outfile *wav_open(const char *path, SoundFormat format, int64_t count, Error *error) {
    int64_t block_bytes = (int64_t)format.channel_count * SAMPLE_BYTES;
    int64_t most = (UINT32_MAX - RIFF_OVERHEAD) / block_bytes;
    if (count > most) {
        error_set(error, "cannot write %s: a WAV file holds at most %d seconds", path,
                  (int)(most / format.sample_rate));
        return NULL;
    }
    Outfile *file = outfile_open(path, error);
    if (!file)
        return NULL;
    FILE *stream = outfile_stream(file);
    fputs("RIFF", stream);
    put_little_endian(stream, RIFF_OVERHEAD + count * block_bytes, 4);
    fputs("WAVEfmt ", stream);
    put_little_endian(stream, FORMAT_CHUNK_BYTES, 4);
    put_little_endian(stream, FORMAT_PCM, 2);
    put_little_endian(stream, format.channel_count, 2);
    put_little_endian(stream, format.sample_rate, 4);
    put_little_endian(stream, format.sample_rate * block_bytes, 4);
    put_little_endian(stream, block_bytes, 2);
    put_little_endian(stream, 8 * (int64_t)SAMPLE_BYTES, 2);
    fputs("data", stream);
    put_little_endian(stream, count * block_bytes, 4);
    return file;
}

void wav_write(Outfile *file, const float *samples, size_t count) {
    FILE *stream = outfile_stream(file);
    for (size_t i = 0; i < count; i++)
        put_little_endian(stream, (int64_t)round(clamp(samples[i], -1, 1) * INT16_MAX),
                          SAMPLE_BYTES);
}
