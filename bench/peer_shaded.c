// Times a shaded frame beside llvmpipe's, and shows the two: a row for every fifth frame, Dowel's
// first.
//
//     peer_shaded FILM PICTURE.jpg ROUNDS FRAME...
#include "common/harness.h"
#include "core/base/memory.h"
#include "core/base/outfile.h"
#include "llvmpipe/shaded.h"
#include "output/codec/image.h"
#include "render/frame/renderer.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_FRAME_ARGUMENT = 4, JPEG_QUALITY = 85, SHOWN_EVERY = 5 };

// The ways that Dowel draws, as bits. It shades less where the lens will blur, and the peer does
// not, so it is timed with no depth of field too.
enum { FRESH = 1, PINHOLE = 2, WAYS = 4 };
static const char *const MODES[] = {"kept", "fresh"};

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

static void time_dowel(Renderer *renderer, int way, int frame, int round) {
    char name[64];
    snprintf(name, sizeof name, "%s: Dowel%s", MODES[way & FRESH],
             way & PINHOLE ? ", through a pinhole" : "");
    renderer_draw_color(renderer, frame - 1);
    Clocks start = clocks_now();
    renderer_draw_color(renderer, frame);
    clocks_report(start, 1, name, frame, round);
}

static void time_peer(Shaded *peer, bool fresh, int frame, int round) {
    for (Variant variant = 0; variant < VARIANT_COUNT; variant++) {
        if (variant == VARIANT_MULTISAMPLED && (round > 0 || !fresh))
            continue; // it is several times as slow as the others
        char name[64];
        snprintf(name, sizeof name, "%s: llvmpipe, %s", MODES[fresh], VARIANT_NAMES[variant]);
        Clocks start = clocks_now();
        shaded_draw(peer, variant, fresh);
        clocks_report(start, 1, name, frame, round);
    }
}

static void compare(RenderContext *contexts[WAYS], int frame, int rounds, uint8_t *row) {
    Shaded *peer = shaded_create(contexts[0], frame);
    // These frames warm both sides up: llvmpipe compiles its shaders as it first needs them.
    const uint8_t *peers = NULL, *ours[WAYS];
    for (Variant variant = 0; variant < VARIANT_COUNT; variant++)
        peers = shaded_draw(peer, variant, false);
    Renderer *renderers[WAYS];
    for (int way = 0; way < WAYS; way++) {
        renderers[way] = renderer_create(contexts[way]);
        ours[way] = renderer_draw_color(renderers[way], frame);
    }
    show_both(contexts[0]->film, ours[PINHOLE], peers, shaded_atlas(peer), frame, row);
    for (int round = 0; round < rounds; round++)
        for (int fresh = 0; fresh <= FRESH; fresh++) {
            time_dowel(renderers[fresh], fresh, frame, round);
            time_dowel(renderers[fresh | PINHOLE], fresh | PINHOLE, frame, round);
            time_peer(peer, fresh, frame, round);
        }
    shaded_destroy(peer);
    for (int way = 0; way < WAYS; way++)
        renderer_destroy(renderers[way]);
}

// The film's shots with no aperture. Release them with free().
static Shot *through_a_pinhole(const Film *film) {
    Shot *shots = memory_alloc((size_t)film->shot_count, sizeof *shots);
    for (int k = 0; k < film->shot_count; k++) {
        shots[k] = film->shots[k];
        shots[k].aperture = (Curve){0};
    }
    return shots;
}

int main(int argc, char **argv) {
    if (argc <= FIRST_FRAME_ARGUMENT)
        bench_fail("usage: %s FILM PICTURE.jpg ROUNDS FRAME...", argv[0]);
    Project *project = bench_load(argv[1]);
    const Film *film = &project->film;
    int rounds = bench_number(argv[3], 1, 999), count = argc - FIRST_FRAME_ARGUMENT;
    int rows = (count + SHOWN_EVERY - 1) / SHOWN_EVERY;
    gl_start();
    Shot *shots = through_a_pinhole(film);
    Film sharp = *film;
    sharp.shots = shots;
    RenderContext *contexts[WAYS];
    for (int way = 0; way < WAYS; way++)
        contexts[way] =
            context_create(way & PINHOLE ? &sharp : film, (RenderOptions){.fresh = way & FRESH});
    size_t row_size = 8 * (size_t)film->width * (size_t)film->height;
    uint8_t *picture = memory_alloc((size_t)rows + 1, row_size); // the last is for those not shown
    for (int k = 0; k < count; k++)
        compare(contexts, bench_number(argv[FIRST_FRAME_ARGUMENT + k], 1, film->frame_count - 1),
                rounds, picture + (size_t)(k % SHOWN_EVERY ? rows : k / SHOWN_EVERY) * row_size);
    Error error;
    Outfile *file = outfile_open(argv[2], &error);
    if (file)
        jpeg_write(outfile_stream(file), picture, 2 * film->width, rows * film->height,
                   JPEG_QUALITY);
    if (!file || !outfile_commit(file, &error))
        bench_fail("%s", error.message);
    free(picture);
    for (int way = 0; way < WAYS; way++)
        context_destroy(contexts[way]);
    free(shots);
    project_destroy(project);
    return 0;
}
