#include "render/context/take.h"

#include "core/base/hash.h"
#include "core/base/memory.h"

#include <stdlib.h>
#include <string.h>

// The mesh that one piece needs.
typedef struct {
    const Shape *shape;
    Fingerprint key; // of the shape and the tolerance
    double tolerance;
    int piece;
} MeshRequest;

typedef struct {
    const RenderContext *context;
    const TakePlan *plan;
} TakeJob;

static int compare_requests(const void *left, const void *right) {
    return memcmp(&((const MeshRequest *)left)->key, &((const MeshRequest *)right)->key,
                  sizeof(Fingerprint));
}

typedef struct {
    Take *take;
    const MeshRequest *requests; // sorted
    int *starts;                 // of each run of equal needs, and the end of the last
    int most_triangles;
} TakeMeshing;

static void make_mesh(void *user, int index, int worker) {
    (void)worker;
    const TakeMeshing *meshing = user;
    const MeshRequest *request = &meshing->requests[meshing->starts[index]];
    Mesh *mesh = shape_mesh(request->shape, request->tolerance);
    // Only a film of thousands of pieces leaves an id so few bits that a mesh may not fit them.
    for (double coarser = request->tolerance; mesh->triangle_count > meshing->most_triangles;) {
        coarser = 2 * fmax(coarser, mesh->slack); // the slack stops at the solid's size
        mesh_destroy(mesh);
        mesh = shape_mesh(request->shape, coarser);
    }
    meshing->take->owned[index] = mesh;
    for (; request < meshing->requests + meshing->starts[index + 1]; request++)
        meshing->take->meshes[request->piece] = mesh;
}

static void make_meshes(Take *take, const RenderContext *context, MeshRequest *requests) {
    size_t count = (size_t)context->film->piece_count;
    qsort(requests, count, sizeof *requests, compare_requests);
    TakeMeshing meshing = {take, requests, memory_alloc(count + 1, sizeof(int)),
                           1 << context->triangle_bits};
    for (size_t i = 0; i < count; i++)
        if (i == 0 || compare_requests(&requests[i - 1], &requests[i]) != 0)
            meshing.starts[take->owned_count++] = (int)i;
    meshing.starts[take->owned_count] = (int)count;
    take->meshes = memory_alloc(count, sizeof(Mesh *));
    take->owned = memory_alloc(count, sizeof(Mesh *));
    pool_run(context->options.pool, take->owned_count, make_mesh, &meshing);
    free(meshing.starts);
}

static void *take_create(const void *user) {
    const TakeJob *job = user;
    const Film *film = job->context->film;
    const TakePlan *plan = job->plan;
    Take *take = memory_alloc(1, sizeof *take);
    *take = (Take){plan->first_frame, plan->end_frame, .focus = plan->focus,
                   .pixel_size = plan->pixel_size};
    MeshRequest *requests = memory_alloc((size_t)film->piece_count, sizeof *requests);
    for (int i = 0; i < film->piece_count; i++) {
        const Shape *shape = &film->pieces[i].part->shape;
        Digest digest = {0};
        shape_digest(shape, &digest);
        digest_double(&digest, plan->tolerances[i]);
        requests[i] = (MeshRequest){shape, digest_finish(&digest), plan->tolerances[i], i};
    }
    make_meshes(take, job->context, requests);
    free(requests);
    return take;
}

static void take_destroy(void *thing) {
    Take *take = thing;
    for (int i = 0; i < take->owned_count; i++)
        mesh_destroy(take->owned[i]);
    free(take->owned);
    free(take->meshes);
    free(take);
}

const Take *take_hold(RenderContext *context, int frame) {
    TakeJob job = {context, take_plan_hold(context, frame)};
    uint64_t key = hash_bytes(0, &job.plan->first_frame, sizeof job.plan->first_frame);
    const Take *take =
        cache_hold(context->cache, &(CacheRecipe){key, take_create, take_destroy, &job});
    cache_release(context->plans, job.plan);
    return take;
}

void take_seek(const Take **take, RenderContext *context, int frame) {
    if (*take && frame >= (*take)->first_frame && frame < (*take)->end_frame)
        return;
    cache_release(context->cache, *take);
    *take = take_hold(context, frame);
}

bool take_draw(const Take *take, const Pose *pose, int piece, const Projection *projection,
               Draw *draw) {
    const Mesh *mesh = take->meshes[piece];
    *draw = (Draw){.positions = (const float(*)[3])mesh->positions,
                   .triangles = (const uint32_t(*)[3])mesh->triangles,
                   .vertex_count = mesh->vertex_count,
                   .triangle_count = mesh->triangle_count};
    return projection_place(projection, &pose->pieces[piece], mesh->reach, &draw->to_picture);
}
