#include "render/context/context.h"

#include "core/base/hash.h"
#include "core/base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { TAKE_FRAMES = 1024 };

// Meshes are promised to half a pixel. The rest is left for snapping and for floats.
static const double PIXEL_TOLERANCE = 0.48;
// Metres. A piece that comes nearer is meshed as if it did not.
static const double NEAREST_APPROACH = 0.05;

typedef struct {
    const RenderContext *context;
    int first_frame, end_frame;
} PlanJob;

// The error that shows as PIXEL_TOLERANCE a metre from the eye, in the picture's corner, where
// perspective stretches it most.
static double tolerance_at_a_metre(const Camera *camera) {
    double x = camera->centre_x / camera->scale, y = camera->centre_y / camera->scale;
    return PIXEL_TOLERANCE / camera->scale / (1 + x * x + y * y);
}

static void tighten(double *tolerances, int first, const Pose *pose, double at_a_metre) {
    for (int i = first; i < pose->film->piece_count; i++) {
        const Shape *shape = &pose->film->pieces[i].part->shape;
        if (shape_is_faceted(shape))
            continue;
        Transform to_solid = transform_inverse(&pose->pieces[i]);
        double distance = shape_distance(shape, transform_point(&to_solid, pose->view.eye));
        distance = fmax(distance, NEAREST_APPROACH * vec_length(to_solid.x));
        tolerances[i] = fmin(tolerances[i], distance * at_a_metre);
    }
}

// Goes through every frame, to find each piece's nearest approach and the camera's aim.
static void scan_frames(TakePlan *plan, const RenderContext *context) {
    const Film *film = context->film;
    Pose *pose = pose_create(film);
    int index = film_shot(film, plan->first_frame);
    const Shot *shot = &film->shots[index];
    int end = plan->end_frame + (plan->end_frame == shot->end_frame ? shot->run_on_frames : 0);
    double share = 1.0 / (end - plan->first_frame);
    View before = {0};
    for (int frame = plan->first_frame; frame < end; frame++) {
        pose_evaluate_in_shot(pose, film_time(film, frame), index);
        Camera camera = context_camera(context, &pose->view);
        bool still = vec_distance(before.eye, camera.eye) == 0 && before.focal == pose->view.focal;
        tighten(plan->tolerances, still ? film->set_count : 0, pose, tolerance_at_a_metre(&camera));
        before = pose->view;
        Vec3 target = curve3_at(&shot->target, pose->time);
        double distance = fmax(vec_distance(target, camera.eye), NEAREST_APPROACH);
        plan->focus = vec_add(plan->focus, vec_scale(target, share));
        plan->pixel_size += distance / camera.scale * share;
    }
    pose_destroy(pose);
}

// Down to the nearest of four steps an octave, so that neighbours come to share a mesh.
static double round_down(double tolerance) {
    int exponent;
    double fraction = frexp(tolerance, &exponent);
    return ldexp(floor(fraction * 8) / 8, exponent);
}

// An actor's pieces go by the one that comes nearest, in whole octaves from it. If each had steps
// of its own, almost any change of pose might take one over a step, and change the whole take.
static void round_actor(double *tolerances, int count) {
    double finest = LIMIT_MAGNITUDE;
    for (int i = 0; i < count; i++)
        finest = fmin(finest, tolerances[i]);
    finest = round_down(finest);
    for (int i = 0; i < count; i++) {
        int octaves;
        frexp(tolerances[i] / finest, &octaves);
        tolerances[i] = ldexp(finest, octaves - 1);
    }
}

static void *plan_create(const void *user) {
    const PlanJob *job = user;
    const Film *film = job->context->film;
    int count = film->piece_count;
    TakePlan *plan = memory_alloc(1, sizeof *plan);
    *plan = (TakePlan){job->first_frame, job->end_frame,
                       .tolerances = memory_alloc((size_t)count, sizeof(double))};
    for (int i = 0; i < count; i++)
        plan->tolerances[i] = LIMIT_MAGNITUDE;
    scan_frames(plan, job->context);
    for (int i = 0; i < film->set_count; i++)
        plan->tolerances[i] = round_down(plan->tolerances[i]);
    for (const Actor *actor = film->actors; actor < film->actors + film->actor_count; actor++)
        round_actor(plan->tolerances + actor->first_piece, actor->rig->part_count);
    size_t set_bytes = (size_t)film->set_count * sizeof(double);
    plan->set_key = hash_bytes(job->context->set_key, plan->tolerances, set_bytes);
    const double rest[] = {plan->first_frame, plan->end_frame, plan->focus.x,
                           plan->focus.y,     plan->focus.z,   plan->pixel_size};
    plan->key = hash_bytes(hash_bytes(job->context->shapes_key, rest, sizeof rest),
                           plan->tolerances, (size_t)count * sizeof(double));
    return plan;
}

static void plan_destroy(void *thing) {
    TakePlan *plan = thing;
    free(plan->tolerances);
    free(plan);
}

const TakePlan *take_plan_hold(RenderContext *context, int frame) {
    const Shot *shot = &context->film->shots[film_shot(context->film, frame)];
    PlanJob job = {context, frame, frame + 1}; // a frame outside the film is a take of its own
    if (frame >= shot->first_frame && frame < shot->end_frame) {
        job.first_frame = frame - (frame - shot->first_frame) % TAKE_FRAMES;
        int left = shot->end_frame - job.first_frame;
        job.end_frame = job.first_frame + (left < TAKE_FRAMES ? left : TAKE_FRAMES);
    }
    return cache_hold(context->plans, &(CacheRecipe){(uint64_t)job.first_frame, plan_create,
                                                     plan_destroy, &job, NULL});
}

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
    for (; request < meshing->requests + meshing->starts[index + 1]; request++) {
        meshing->take->meshes[request->piece] = mesh;
        meshing->take->owners[request->piece] = index;
    }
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
    take->owners = memory_alloc(count, sizeof(int));
    pool_run(context->options.pool, take->owned_count, make_mesh, &meshing);
    free(meshing.starts);
}

Take *take_create(const RenderContext *context, const TakePlan *plan) {
    const Film *film = context->film;
    Take *take = memory_alloc(1, sizeof *take);
    *take = (Take){plan->first_frame,    plan->end_frame,
                   .focus = plan->focus, .pixel_size = plan->pixel_size,
                   .key = plan->key,     .set_key = plan->set_key};
    MeshRequest *requests = memory_alloc((size_t)film->piece_count, sizeof *requests);
    for (int i = 0; i < film->piece_count; i++) {
        const Shape *shape = &film->pieces[i].part->shape;
        Digest digest = {0};
        shape_digest(shape, &digest);
        digest_double(&digest, plan->tolerances[i]);
        requests[i] = (MeshRequest){shape, digest_finish(&digest), plan->tolerances[i], i};
    }
    make_meshes(take, context, requests);
    free(requests);
    return take;
}

void take_destroy(Take *take) {
    for (int i = 0; i < take->owned_count; i++)
        mesh_destroy(take->owned[i]);
    free(take->owned);
    free(take->meshes);
    free(take->owners);
    free(take);
}

size_t take_bytes(const Take *take) {
    size_t bytes = 0;
    for (Mesh *const *mesh = take->owned; mesh < take->owned + take->owned_count; mesh++)
        bytes +=
            sizeof **mesh + (size_t)(*mesh)->vertex_count * sizeof *(*mesh)->positions +
            (size_t)(*mesh)->triangle_count * (sizeof *(*mesh)->triangles + sizeof(NormalField) +
                                               ((*mesh)->edges ? sizeof(FacetEdges) : 0));
    return bytes;
}

static size_t bytes_of_cached(const void *take) {
    return take_bytes(take);
}

static void *create_for_job(const void *user) {
    const TakeJob *job = user;
    return take_create(job->context, job->plan);
}

static void destroy_cached(void *take) {
    take_destroy(take);
}

const Take *take_hold(RenderContext *context, int frame) {
    TakeJob job = {context, take_plan_hold(context, frame)};
    const Take *take =
        cache_hold(context->caches.takes, &(CacheRecipe){job.plan->key, create_for_job,
                                                         destroy_cached, &job, bytes_of_cached});
    cache_release(context->plans, job.plan);
    return take;
}

void take_seek(const Take **take, RenderContext *context, int frame) {
    if (*take && frame >= (*take)->first_frame && frame < (*take)->end_frame)
        return;
    cache_release(context->caches.takes, *take);
    *take = take_hold(context, frame);
}

bool take_draw(const Take *take, const Pose *pose, int piece, const Projection *projection,
               Draw *draw) {
    const Mesh *mesh = take->meshes[piece];
    *draw = (Draw){.positions = (const float(*)[3])mesh->positions,
                   .triangles = (const uint32_t(*)[3])mesh->triangles,
                   .vertex_count = mesh->vertex_count,
                   .triangle_count = mesh->triangle_count};
    return !pose->hidden[piece] &&
           projection_place(projection, &pose->pieces[piece], mesh->reach, &draw->to_picture);
}
