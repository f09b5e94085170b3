#include "output/codec/image.h"

#include <assert.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

static void write_bytes(void *stream, void *bytes, int count) {
    fwrite(bytes, 1, (size_t)count, stream);
}

void jpeg_write(FILE *stream, const uint8_t *rgba, int width, int height, int quality) {
    assert(width <= JPEG_LONGEST_SIDE && height <= JPEG_LONGEST_SIDE);
    stbi_write_jpg_to_func(write_bytes, stream, width, height, 4, rgba, quality);
}
