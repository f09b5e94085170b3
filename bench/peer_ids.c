// Times the id pass beside llvmpipe's, and counts the pixels on which they disagree.
//
//     peer_ids FILM ROUNDS FRAME...
#include "common/harness.h"
#include "llvmpipe/ids.h"
#include "render/frame/renderer.h"

#include <stdio.h>

enum { REPEATS = 4 }; // of a frame, in one sample

static void report_agreement(const PeerIds *peer, const Geometry *geometry, const uint16_t *ours,
                             int frame) {
    int pixels = peer->target.width * peer->target.height, differing = 0, triangles = 0;
    for (int i = 0; i < pixels; i++)
        differing += ours[i] != peer->ids[i];
    for (int k = 0; k < geometry->placed_count; k++)
        triangles += geometry->take->meshes[geometry->placed[k].piece]->triangle_count;
    printf("{\"frame\": %d, \"pixels\": %d, \"differing\": %d, \"triangles\": %d, "
           "\"peer\": \"%s, %s\"}\n",
           frame, pixels, differing, triangles, glGetString(GL_RENDERER), glGetString(GL_VERSION));
}

static void compare(RenderContext *context, const PeerIds *peer, int frame, int rounds) {
    Renderer *renderer = renderer_create(context);
    const Take *take = take_hold(context, frame);
    Geometry geometry = geometry_create(take, context->film->piece_count);
    const uint16_t *ours = renderer_draw_pieces(renderer, frame);
    const Pose *pose = renderer_pose(renderer);
    Camera camera = context_camera(context, &pose->view);
    peer_ids_draw(peer, &geometry, pose, &camera, false);
    gl_check("drawing ids");
    report_agreement(peer, &geometry, ours, frame);
    for (int round = 0; round < rounds; round++) {
        Clocks start = clocks_now();
        for (int k = 0; k < REPEATS; k++)
            renderer_draw_pieces(renderer, frame);
        clocks_report(start, REPEATS, "Dowel", frame, round);
        for (int near_first = 0; near_first < 2; near_first++) {
            start = clocks_now();
            for (int k = 0; k < REPEATS; k++)
                peer_ids_draw(peer, &geometry, pose, &camera, near_first);
            clocks_report(start, REPEATS,
                          near_first ? "llvmpipe, near first" : "llvmpipe, film order", frame,
                          round);
        }
    }
    geometry_destroy(&geometry);
    cache_release(context->caches.takes, take);
    renderer_destroy(renderer);
}

int main(int argc, char **argv) {
    if (argc < 4)
        bench_fail("usage: %s FILM ROUNDS FRAME...", argv[0]);
    Project *project = bench_load(argv[1]);
    const Film *film = &project->film;
    int rounds = bench_number(argv[2], 1, 999);
    gl_start();
    RenderContext *context = context_create(film, (RenderOptions){.fresh = true});
    PeerIds peer = peer_ids_create(film->width, film->height);
    for (int k = 3; k < argc; k++)
        compare(context, &peer, bench_number(argv[k], 0, film->frame_count - 1), rounds);
    peer_ids_destroy(&peer);
    context_destroy(context);
    project_destroy(project);
    return 0;
}
