#include "output/codec/png.h"

#include "core/base/memory.h"

#include <stdlib.h>

static void *checked(void *block) {
    if (!block)
        memory_exhausted();
    return block;
}

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#define STBIW_MALLOC(size) checked(malloc(size))
#define STBIW_REALLOC(block, size) checked(realloc(block, size))
#define STBIW_FREE(block) free(block)
#include <stb/stb_image_write.h>

// Places in a PNG file, whose first chunk is always the header.
enum { HEADER_TAG = 12, HEADER_BIT_DEPTH = 24, HEADER_COLOR_TYPE = 25, HEADER_CRC = 29 };
enum { COLOR_TYPE_GREY = 0 };

void png_write_color(FILE *stream, const uint8_t *rgba, int width, int height) {
    size_t count = (size_t)width * (size_t)height;
    uint8_t *rgb = memory_alloc(count, 3);
    for (size_t i = 0; i < count; i++)
        memcpy(rgb + 3 * i, rgba + 4 * i, 3);
    int size = 0;
    uint8_t *png = stbi_write_png_to_mem(rgb, 0, width, height, 3, &size);
    fwrite(png, 1, (size_t)size, stream);
    free(png);
    free(rgb);
}

// stb writes only 8-bit channels. But PNG filters bytes, not channels, so 16-bit grey differs from
// 8-bit grey with alpha in its header alone.
void png_write_grey16(FILE *stream, const uint16_t *levels, int width, int height) {
    size_t count = (size_t)width * (size_t)height;
    uint8_t *pairs = memory_alloc(count, 2);
    for (size_t i = 0; i < count; i++) {
        pairs[2 * i] = (uint8_t)(levels[i] >> 8);
        pairs[2 * i + 1] = (uint8_t)levels[i];
    }
    int size = 0;
    uint8_t *png = stbi_write_png_to_mem(pairs, 0, width, height, 2, &size);
    png[HEADER_BIT_DEPTH] = 16;
    png[HEADER_COLOR_TYPE] = COLOR_TYPE_GREY;
    unsigned crc = stbiw__crc32(png + HEADER_TAG, HEADER_CRC - HEADER_TAG);
    for (int i = 0; i < 4; i++)
        png[HEADER_CRC + i] = (uint8_t)(crc >> (24 - 8 * i));
    fwrite(png, 1, (size_t)size, stream);
    free(png);
    free(pairs);
}
