// Times a shaded frame beside llvmpipe's, and shows the two: a row for each frame, Dowel's first.
//
//     peer_shaded FILM PICTURE.jpg ROUNDS FRAME...
#include "base/memory.h"
#include "base/outfile.h"
#include "common/harness.h"
#include "llvmpipe/shaded.h"
#include "media/jpeg.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_FRAME_ARGUMENT = 4, JPEG_QUALITY = 85 };

// Fills one row of the picture, and says how far apart its halves and the shadow maps are.
static void show_both(const Film *film, const uint8_t *ours, const uint8_t *peers,
                      const Atlas *atlas, int frame, uint8_t *row) {
    size_t line = 4 * (size_t)film->width;
    double gap = 0;
    for (size_t y = 0; y < (size_t)film->height; y++) {
        memcpy(row + 2 * y * line, ours + y * line, line);
        memcpy(row + (2 * y + 1) * line, peers + y * line, line);
        for (size_t i = y * line; i < (y + 1) * line; i++)
            gap += abs(ours[i] - peers[i]);
    }
    printf("{\"frame\": %d, \"levels\": %.3f, \"maps\": %d, \"texels\": %.0f, \"wrong\": %.0f}\n",
           frame, gap / (3.0 * film->width * film->height), atlas->count, atlas->texels,
           atlas->wrong_texels);
}

static void time_both(Renderer *renderer, Shaded *peer, bool fresh, int frame, int round) {
    char name[64];
    const char *mode = fresh ? "fresh" : "kept";
    renderer_draw_color(renderer, frame - 1);
    snprintf(name, sizeof name, "%s: dowel", mode);
    Clocks start = clocks_now();
    renderer_draw_color(renderer, frame);
    clocks_report(start, 1, name, frame, round);
    for (Variant variant = 0; variant < VARIANT_COUNT; variant++) {
        if (variant == VARIANT_MULTISAMPLED && (round > 0 || !fresh))
            continue; // it is several times as slow as the others
        snprintf(name, sizeof name, "%s: %s", mode, VARIANT_NAMES[variant]);
        start = clocks_now();
        shaded_draw(peer, variant, fresh);
        clocks_report(start, 1, name, frame, round);
    }
}

// `stages` are the usual one and the fresh one.
static void compare(Stage *stages[2], int frame, int rounds, uint8_t *row) {
    Renderer *renderers[2] = {renderer_create(stages[0]), renderer_create(stages[1])};
    Shaded *peer = shaded_create(stages[0], frame);
    // These frames warm both sides up: llvmpipe compiles its shaders as it first needs them.
    const uint8_t *peers = NULL;
    for (Variant variant = 0; variant < VARIANT_COUNT; variant++)
        peers = shaded_draw(peer, variant, false);
    renderer_draw_color(renderers[0], frame);
    show_both(stages[0]->film, renderer_draw_color(renderers[1], frame), peers, shaded_atlas(peer),
              frame, row);
    for (int round = 0; round < rounds; round++)
        for (int fresh = 0; fresh < 2; fresh++)
            time_both(renderers[fresh], peer, fresh, frame, round);
    shaded_destroy(peer);
    renderer_destroy(renderers[0]);
    renderer_destroy(renderers[1]);
}

int main(int argc, char **argv) {
    if (argc <= FIRST_FRAME_ARGUMENT)
        bench_fail("usage: %s FILM PICTURE.jpg ROUNDS FRAME...", argv[0]);
    Project *project = bench_load(argv[1]);
    const Film *film = &project->film;
    int rounds = bench_number(argv[3], 1, 999), rows = argc - FIRST_FRAME_ARGUMENT;
    gl_start();
    Stage *stages[2] = {stage_create(film, (RenderOptions){0}),
                        stage_create(film, (RenderOptions){.fresh = true})};
    size_t row_size = 8 * (size_t)film->width * (size_t)film->height;
    uint8_t *picture = memory_alloc((size_t)rows, row_size);
    for (int k = 0; k < rows; k++)
        compare(stages, bench_number(argv[FIRST_FRAME_ARGUMENT + k], 1, film->frame_count - 1),
                rounds, picture + (size_t)k * row_size);
    Error error;
    Outfile *file = outfile_open(argv[2], &error);
    if (file)
        jpeg_write(outfile_stream(file), picture, 2 * film->width, rows * film->height,
                   JPEG_QUALITY);
    if (!file || !outfile_commit(file, &error))
        bench_fail("%s", error.message);
    free(picture);
    stage_destroy(stages[0]);
    stage_destroy(stages[1]);
    project_destroy(project);
    return 0;
}
