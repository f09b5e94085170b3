#include "output/codec/image.h"

#include "core/base/memory.h"

#include <assert.h>
#include <png.h>
#include <stdbool.h>
#include <stdlib.h>
#include <zlib.h>

enum { COMPRESSION_LEVEL = 3 }; // zlib's last fast one

// With a valid size and unchecked writes, only an allocation can fail.
static void on_error(png_structp png, png_const_charp message) {
    (void)png, (void)message;
    memory_exhausted();
}

// libpng would do without some buffers, and write other bytes.
static png_voidp allocate(png_structp png, png_alloc_size_t size) {
    (void)png;
    return memory_checked(malloc(size));
}

static void write_bytes(png_structp png, png_bytep bytes, size_t size) {
    fwrite(bytes, 1, size, png_get_io_ptr(png));
}

static void write_image(FILE *stream, const void *pixels, int width, int height, int color_type,
                        int bits, bool srgb) {
    assert(width > 0 && height > 0);
    bool grey = color_type == PNG_COLOR_TYPE_GRAY;
    png_structp png = memory_checked(png_create_write_struct_2(
        PNG_LIBPNG_VER_STRING, NULL, on_error, NULL, NULL, allocate, NULL));
    png_infop info = memory_checked(png_create_info_struct(png));
    png_set_write_fn(png, stream, write_bytes, NULL);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_compression_level(png, COMPRESSION_LEVEL);
    png_set_IHDR(png, info, (png_uint_32)width, (png_uint_32)height, bits, color_type,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (srgb) {
        png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
        // A dithered picture repeats nothing, so a search for more than runs is wasted.
        png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_SUB);
        png_set_compression_strategy(png, Z_RLE);
    }
    png_write_info(png, info);
    if (!grey)
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    if (bits > 8 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
        png_set_swap(png);
    size_t stride = (size_t)width * (grey ? 1 : 4) * (size_t)bits / 8;
    for (int y = 0; y < height; y++)
        png_write_row(png, (const uint8_t *)pixels + (size_t)y * stride);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
}

void png_write_color(FILE *stream, const uint8_t *rgba, int width, int height) {
    write_image(stream, rgba, width, height, PNG_COLOR_TYPE_RGB, 8, true);
}

void png_write_deep(FILE *stream, const uint16_t *rgba, int width, int height) {
    write_image(stream, rgba, width, height, PNG_COLOR_TYPE_RGB, 16, true);
}

void png_write_ids(FILE *stream, const uint8_t *rgba, int width, int height) {
    write_image(stream, rgba, width, height, PNG_COLOR_TYPE_RGB, 8, false);
}

void png_write_grey16(FILE *stream, const uint16_t *levels, int width, int height) {
    write_image(stream, levels, width, height, PNG_COLOR_TYPE_GRAY, 16, false);
}
