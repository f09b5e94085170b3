#include "cli/support/output.h"

#include "output/codec/image.h"

#include <string.h>
#include <strings.h>

bool picture_is_jpeg(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && (!strcasecmp(dot, ".jpg") || !strcasecmp(dot, ".jpeg"));
}

void picture_write(Outfile *file, Canvas canvas) {
    FILE *stream = outfile_stream(file);
    if (picture_is_jpeg(outfile_path(file)))
        jpeg_write(stream, canvas.rgba, canvas.width, canvas.height, JPEG_FULL_COLOR);
    else
        png_write_color(stream, canvas.rgba, canvas.width, canvas.height);
}
