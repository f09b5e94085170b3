
#include "cli/support/output.h"
#include "core/base/memory.h"
#include "output/codec/image.h"
#include "output/sequence/plan.h"
#include "review/sheets/sheets.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

// The depth, in metres, that the depth pass shows as half white.
static const double HALF_WHITE_DEPTH = 4;

static void write_ids(FILE *stream, const uint16_t *ids, int width, int height) {
    size_t count = (size_t)width * (size_t)height;
    uint8_t *rgba = memory_alloc(count, 4);
    for (size_t i = 0; i < count; i++)
        for (int channel = 0; channel < 3; channel++)
            rgba[4 * i + (size_t)channel] = (uint8_t)(color_of_id(ids[i]) >> (16 - 8 * channel));
    png_write_ids(stream, rgba, width, height);
    free(rgba);
}

static void write_legend(FILE *stream, const Film *film) {
    Json json = json_writer(stream, 1);
    json_object(&json, NULL);
    for (int i = 0; i < film->piece_count; i++) {
        char color[sizeof "#rrggbb"];
        snprintf(color, sizeof color, "#%06x", color_of_id((uint32_t)i + 1));
        json_string(&json, color, film->pieces[i].name);
    }
    json_end(&json);
}

// The scale is the same in every frame, and has room for any depth.
static void write_depth(FILE *stream, const float *inverse_depth, int width, int height) {
    size_t count = (size_t)width * (size_t)height;
    uint16_t *levels = memory_alloc(count, sizeof *levels);
    for (size_t i = 0; i < count; i++) {
        double ratio = HALF_WHITE_DEPTH * inverse_depth[i];
        levels[i] = (uint16_t)round(UINT16_MAX * ratio / (1 + ratio));
    }
    png_write_grey16(stream, levels, width, height);
    free(levels);
}

static void write_color(Outfile *file, const Session *session, const uint8_t *rgba, int frame) {
    RenderOptions size = context_options(session->context);
    Canvas canvas = canvas_create(size.width, size.height, (Ink){0});
    canvas_paste(canvas, rgba);
    burn_draw(&(Burner){session->film, &session->project->score}, session->options.layers, frame,
              canvas);
    picture_write(file, canvas);
    canvas_destroy(canvas);
}

void pass_file_write(Outfile *file, const Session *session, Renderer *renderer, int frame) {
    int width = context_options(session->context).width,
        height = context_options(session->context).height;
    FILE *stream = outfile_stream(file);
    PassKind pass = session->options.pass;
    if (pass == PASS_COLOR)
        write_color(file, session, renderer_draw_color(renderer, frame), frame);
    else if (pass == PASS_ID)
        write_ids(stream, renderer_draw_pieces(renderer, frame), width, height);
    else
        write_depth(stream, renderer_draw_ids(renderer, frame).inverse_depth, width, height);
}

// The user never gave this file's name, so what is there may be any JSON of theirs.
static bool check_earlier_legend(const char *path, Error *error) {
    FILE *stream = record_open(path);
    if (!stream)
        return true;
    char start[4] = "";
    bool is_legend =
        fscanf(stream, " { %2s", start) == 1 && (!strcmp(start, "\"#") || !strcmp(start, "}"));
    fclose(stream);
    return is_legend || error_set(error,
                                  "cannot write %s: what is there is not a list of an id pass's "
                                  "colours; move it, or give the picture another name",
                                  path);
}

bool pass_file_save_legend(const char *path, const Film *film, Error *error) {
    if (!outfile_check(path, error) || !check_earlier_legend(path, error))
        return false;
    Outfile *file = outfile_open(path, error);
    if (!file)
        return false;
    write_legend(outfile_stream(file), film);
    return outfile_commit(file, error);
}

bool pass_file_check_name(const Options *options, Error *error) {
    return options->pass == PASS_COLOR || !picture_is_jpeg(options->output) ||
           error_set(error, "JPEG would change the values of this pass: end its name in .png");
}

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
