// Times rays beside Embree's, on the same triangles and rays, and counts those on which they
// disagree. The rays leave what the camera sees, spread by the cosine, and each finds its nearest
// hit.
//
//     peer_rays FILM ROUNDS FRAME...
#include "common/harness.h"
#include "core/base/memory.h"
#include "core/math/random.h"
#include "render/gi/gi.h"

#include <stdio.h>
#include <stdlib.h>

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#define INTERSECT(scene, ray) rtcIntersect1(scene, ray, NULL)
#else
#include <embree3/rtcore.h>
#define INTERSECT(scene, ray)                                                                      \
    rtcIntersect1(scene, &(struct RTCIntersectContext){.instID = {RTC_INVALID_GEOMETRY_ID}}, ray)
#endif

enum { PIXEL_STEP = 16, RAYS_A_POINT = 64 };

static RTCScene peer_scene(RTCDevice device, const Keyframe *keyframe, int *triangles) {
    RTCScene scene = rtcNewScene(device);
    rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
    for (int k = 0; k < keyframe->solids.count; k++) {
        const RayInstance *instance = &keyframe->solids.instances[k];
        const Mesh *mesh = instance->tree->mesh;
        RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
        float(*positions)[3] =
            rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                    sizeof *positions, (size_t)mesh->vertex_count);
        for (int i = 0; i < mesh->vertex_count; i++)
            scene_vector(positions[i], transform_point(&keyframe->placements[instance->piece],
                                                       mesh_vertex(mesh, (uint32_t)i)));
        rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                   mesh->triangles, 0, sizeof *mesh->triangles,
                                   (size_t)mesh->triangle_count);
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(scene, geometry);
        rtcReleaseGeometry(geometry);
        *triangles += mesh->triangle_count;
    }
    rtcCommitScene(scene);
    return scene;
}

static int make_rays(const Film *film, const View *view, const Keyframe *keyframe, TraceRay *rays) {
    int count = 0;
    for (int y = PIXEL_STEP / 2; y < film->height; y += PIXEL_STEP)
        for (int x = PIXEL_STEP / 2; x < film->width; x += PIXEL_STEP) {
            TraceRay sight = {view->eye, vec_unit(view_ray(view, film->width, film->height, x, y)),
                              INFINITY};
            RayHit hit;
            if (!keyframe->cast(&keyframe->solids, &sight, SIDE_FRONT, &hit))
                continue;
            Vec3 origin = vec_add(vec_add(sight.origin, vec_scale(sight.way, hit.distance)),
                                  vec_scale(hit.normal, 1e-3));
            for (int k = 0; k < RAYS_A_POINT; k++, count++) {
                const PathSample *sample =
                    &keyframe->traced->samples[random_bits(1, (uint64_t)count) % SAMPLE_COUNT];
                rays[count] = (TraceRay){
                    origin,
                    way_about(hit.normal, sample, sqrt(sample->share), sqrt(1 - sample->share)),
                    INFINITY};
            }
        }
    return count;
}

static float peer_distance(RTCScene scene, const TraceRay *ray) {
    struct RTCRayHit cast = {.ray = {(float)ray->origin.x, (float)ray->origin.y,
                                     (float)ray->origin.z, 0, (float)ray->way.x, (float)ray->way.y,
                                     (float)ray->way.z, .tfar = INFINITY, .mask = ~0U},
                             .hit.geomID = RTC_INVALID_GEOMETRY_ID};
    INTERSECT(scene, &cast);
    return cast.ray.tfar;
}

static void compare(RTCDevice device, const Film *film, const Keyframe *keyframe, int frame,
                    int rounds) {
    View view = view_of_frame(film, frame);
    size_t most = (size_t)(film->width / PIXEL_STEP + 1) * (size_t)(film->height / PIXEL_STEP + 1) *
                  RAYS_A_POINT;
    TraceRay *rays = memory_alloc(most, sizeof *rays);
    float(*distances)[2] = memory_alloc(most, sizeof *distances);
    int count = make_rays(film, &view, keyframe, rays), triangles = 0, differing = 0;
    RTCScene scene = peer_scene(device, keyframe, &triangles);
    for (int round = 0; round < rounds; round++) {
        Clocks start = clocks_now();
        for (int i = 0; i < count; i++) {
            RayHit hit;
            distances[i][0] = keyframe->cast(&keyframe->solids, &rays[i], SIDE_BOTH, &hit)
                                  ? (float)hit.distance
                                  : INFINITY;
        }
        clocks_report(start, 1, "Dowel", frame, round);
        start = clocks_now();
        for (int i = 0; i < count; i++)
            distances[i][1] = peer_distance(scene, &rays[i]);
        clocks_report(start, 1, "Embree", frame, round);
    }
    for (int i = 0; i < count; i++)
        differing += distances[i][0] != distances[i][1] &&
                     !(fabsf(distances[i][0] - distances[i][1]) < 1e-3F);
    printf(
        "{\"frame\": %d, \"rays\": %d, \"differing\": %d, \"triangles\": %d, \"peer\": \"%s\"}\n",
        frame, count, differing, triangles, RTC_VERSION_STRING);
    rtcReleaseScene(scene);
    free(distances);
    free(rays);
}

int main(int argc, char **argv) {
    if (argc < 4)
        bench_fail("usage: %s FILM ROUNDS FRAME...", argv[0]);
    Project *project = bench_load(argv[1]);
    const Film *film = &project->film;
    RTCDevice device = rtcNewDevice("threads=1");
    if (!device)
        bench_fail("Embree does not start");
    RenderContext *context = context_create(film, (RenderOptions){0});
    for (int k = 3; k < argc; k++) {
        int frame = bench_number(argv[k], 0, film->frame_count - 1);
        const Keyframe *keyframe = keyframe_hold(context, NULL, film_time(film, frame), 0);
        compare(device, film, keyframe, frame, bench_number(argv[2], 1, 999));
        cache_release(context->caches.keyframes, keyframe);
    }
    context_destroy(context);
    rtcReleaseDevice(device);
    project_destroy(project);
    return 0;
}
