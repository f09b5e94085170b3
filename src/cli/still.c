#include "base/memory.h"
#include "base/outfile.h"
#include "cli/command.h"
#include "cli/picture.h"
#include "cli/times.h"
#include "media/png.h"
#include "render/card.h"
#include "review/burn.h"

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
    png_write_color(stream, rgba, width, height);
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
static void write_depth(FILE *stream, const float *nearness, int width, int height) {
    size_t count = (size_t)width * (size_t)height;
    uint16_t *levels = memory_alloc(count, sizeof *levels);
    for (size_t i = 0; i < count; i++) {
        double ratio = HALF_WHITE_DEPTH * nearness[i];
        levels[i] = (uint16_t)round(UINT16_MAX * ratio / (1 + ratio));
    }
    png_write_grey16(stream, levels, width, height);
    free(levels);
}

static void write_color(Outfile *file, const Studio *studio, const uint8_t *rgba, int frame) {
    RenderOptions size = stage_options(studio->stage);
    Canvas canvas = canvas_create(size.width, size.height, (Ink){0});
    canvas_paste(canvas, rgba);
    burn_draw(&(Burner){studio->film, &studio->project->score}, studio->options.layers, frame,
              canvas);
    picture_write(file, canvas);
    canvas_destroy(canvas);
}

static void write_picture(Outfile *file, const Studio *studio, int frame) {
    int width = stage_options(studio->stage).width, height = stage_options(studio->stage).height;
    FILE *stream = outfile_stream(file);
    Pass pass = studio->options.pass;
    Renderer *renderer = renderer_create(studio->stage);
    if (pass == PASS_COLOR)
        write_color(file, studio, renderer_draw_color(renderer, frame), frame);
    else if (pass == PASS_ID)
        write_ids(stream, renderer_draw_pieces(renderer, frame), width, height);
    else
        write_depth(stream, renderer_draw_ids(renderer, frame).nearness, width, height);
    renderer_destroy(renderer);
}

static const char *legend_path(Arena *arena, const char *picture) {
    const char *dot = strrchr(picture, '.');
    size_t stem = dot && !strcasecmp(dot, ".png") ? (size_t)(dot - picture) : strlen(picture);
    return arena_format(arena, "%.*s.json", (int)stem, picture);
}

static bool save_legend(const char *path, const Film *film, Error *error) {
    Outfile *file = outfile_open(path, error);
    if (!file)
        return false;
    write_legend(outfile_stream(file), film);
    return outfile_commit(file, error);
}

static bool save_card(const Studio *studio, Error *error) {
    const Options *options = &studio->options;
    const Card *card = &studio->film->cards[options->card];
    const char *name = options_card_name(options->card);
    if (!card->frame_count)
        return error_set(error, "this film has no %s card: declare one as cards.%s", name, name);
    Outfile *file = outfile_open(options->output, error);
    if (!file)
        return false;
    int width = options->width ? options->width : studio->film->width;
    int height = options->height ? options->height : studio->film->height;
    uint8_t *rgba = ARENA_NEW(studio->arena, uint8_t, 4 * (size_t)width * (size_t)height);
    CardPlate *plate = card_plate_create(card, width, height);
    card_print(plate, 1, rgba);
    card_plate_destroy(plate);
    picture_write(file, (Canvas){width, height, width, rgba});
    if (!outfile_commit(file, error))
        return false;
    studio_note_files(studio, &options->output, 1);
    return true;
}

static Status run(Studio *studio, Error *error) {
    const Options *options = &studio->options;
    if (options_have(options, OPTION_CARD))
        return save_card(studio, error) ? STATUS_DONE : STATUS_ERROR;
    if (options->pass != PASS_COLOR && picture_is_jpeg(options->output)) {
        error_set(error, "JPEG would change the values of this pass: end its name in .png");
        return STATUS_ERROR;
    }
    FrameRange range;
    if (!times_range(studio, &range, error) || !studio_set_stage(studio, error))
        return STATUS_ERROR;
    const char *paths[] = {options->output, legend_path(studio->arena, options->output)};
    Outfile *picture = outfile_open(paths[0], error);
    if (!picture)
        return STATUS_ERROR;
    bool has_legend = options->pass == PASS_ID;
    if (has_legend && !save_legend(paths[1], studio->film, error)) {
        outfile_discard(picture);
        return STATUS_ERROR;
    }
    write_picture(picture, studio, range.first);
    if (!outfile_commit(picture, error))
        return STATUS_ERROR;
    studio_note_files(studio, paths, has_legend ? 2 : 1);
    return STATUS_DONE;
}

const Command still_command = {
    .name = "still",
    .synopsis = "[FILM] --at T [--pass color|id|depth] -o F.png",
    .summary = "draw one frame to a PNG or JPEG file",
    .details = "Draws one frame. The id pass gives each part a flat colour of its own, on black,\n"
               "and names the colours in F.json. The depth pass is 16-bit grey, brighter when\n"
               "nearer: level v is 4 * (65535 / v - 1) metres along the view, and 0 is nothing.\n"
               "With --card in place of --at, draws that card between its fades.\n"
               "A name that ends in .jpg gives a JPEG.\n",
    .example = "dowel still --at 1.5 --pass id -o parts.png",
    .options = OPTION_CARD | OPTION_PASS | OPTION_OVERLAY | OPTIONS_PICTURE | OPTIONS_MACHINE |
               OPTION_JSON | OPTION_WATCH,
    .required = OPTION_AT | OPTION_OUTPUT,
    .run = run,
};
