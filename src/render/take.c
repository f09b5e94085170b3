#include "render/take.h"

#include "base/hash.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { TAKE_FRAMES = 1024 };

// Meshes are promised to half a pixel. The rest is left for snapping and for floats.
static const double PIXEL_TOLERANCE = 0.48;
// Metres. A piece that comes nearer is meshed as if it did not.
static const double NEAREST_APPROACH = 0.05;

// The mesh that one piece needs.
typedef struct {
    const Solid *solid;
    double tolerance;
    int piece;
} Need;

typedef struct {
    const Stage *stage;
    int first_frame, end_frame;
} Order;

// The error that shows as PIXEL_TOLERANCE a metre from the eye, in the picture's corner, where
// perspective stretches it most.
static double tolerance_at_a_metre(const Camera *camera) {
    double x = camera->centre_x / camera->scale, y = camera->centre_y / camera->scale;
    return PIXEL_TOLERANCE / camera->scale / (1 + x * x + y * y);
}

static void tighten(Need *needs, int first, const Pose *pose, double at_a_metre) {
    for (int i = first; i < pose->film->piece_count; i++) {
        if (needs[i].solid->facets_round)
            continue;
        Transform to_solid = transform_inverse(&pose->pieces[i]);
        double distance = mesh_distance(needs[i].solid, transform_point(&to_solid, pose->view.eye));
        distance = fmax(distance, NEAREST_APPROACH * vec_length(to_solid.x));
        needs[i].tolerance = fmin(needs[i].tolerance, distance * at_a_metre);
    }
}

// Goes through every frame, to find each piece's nearest approach and the camera's aim.
static void survey(Take *take, const Stage *stage, Need *needs) {
    const Film *film = stage->film;
    Pose *pose = pose_create(film);
    double share = 1.0 / (take->end_frame - take->first_frame);
    View before = {0};
    for (int frame = take->first_frame; frame < take->end_frame; frame++) {
        pose_evaluate(pose, film_time(film, frame));
        Camera camera = stage_camera(stage, &pose->view);
        bool still = vec_distance(before.eye, camera.eye) == 0 && before.focal == pose->view.focal;
        tighten(needs, still ? film->set_count : 0, pose, tolerance_at_a_metre(&camera));
        before = pose->view;
        Vec3 target = curve3_at(&film->shots[pose->shot].target, pose->time);
        double distance = fmax(vec_distance(target, camera.eye), NEAREST_APPROACH);
        take->focus = vec_add(take->focus, vec_scale(target, share));
        take->pixel_size += distance / camera.scale * share;
    }
    pose_destroy(pose);
}

// Down to the nearest of four steps an octave, so that neighbours come to share a mesh.
static double round_down(double tolerance) {
    int exponent;
    double fraction = frexp(tolerance, &exponent);
    return ldexp(floor(fraction * 8) / 8, exponent);
}

static int compare_needs(const void *left, const void *right) {
    const Need *needs[2] = {left, right};
    double keys[2][10];
    for (int k = 0; k < 2; k++) {
        const Solid *s = needs[k]->solid;
        const double key[10] = {s->size.x,      s->size.y,          s->size.z,  s->e1,
                                s->e2,          s->taper_x,         s->taper_z, s->facets_round,
                                s->facets_down, needs[k]->tolerance};
        memcpy(keys[k], key, sizeof key);
    }
    for (int i = 0; i < COUNT_OF(keys[0]); i++)
        if (keys[0][i] != keys[1][i])
            return keys[0][i] < keys[1][i] ? -1 : 1;
    return 0;
}

typedef struct {
    Take *take;
    const Need *needs; // sorted
    int *starts;       // of each run of equal needs, and the end of the last
    int most_triangles;
} Meshing;

static void make_mesh(void *context, int index, int worker) {
    (void)worker;
    const Meshing *meshing = context;
    const Need *need = &meshing->needs[meshing->starts[index]];
    Mesh *mesh = mesh_create(need->solid, need->tolerance);
    // Only a film of thousands of pieces leaves an id so few bits that a mesh may not fit them.
    while (mesh->triangle_count > meshing->most_triangles) {
        double coarser = 2 * mesh->slack;
        mesh_destroy(mesh);
        mesh = mesh_create(need->solid, coarser);
    }
    meshing->take->owned[index] = mesh;
    for (; need < meshing->needs + meshing->starts[index + 1]; need++)
        meshing->take->meshes[need->piece] = mesh;
}

static void make_meshes(Take *take, const Stage *stage, Need *needs) {
    size_t count = (size_t)stage->film->piece_count;
    for (size_t i = 0; i < count; i++)
        needs[i].tolerance = round_down(needs[i].tolerance);
    qsort(needs, count, sizeof *needs, compare_needs);
    Meshing meshing = {take, needs, memory_alloc(count + 1, sizeof(int)),
                       1 << stage->triangle_bits};
    for (size_t i = 0; i < count; i++)
        if (i == 0 || compare_needs(&needs[i - 1], &needs[i]) != 0)
            meshing.starts[take->owned_count++] = (int)i;
    meshing.starts[take->owned_count] = (int)count;
    take->meshes = memory_alloc(count, sizeof(Mesh *));
    take->owned = memory_alloc(count, sizeof(Mesh *));
    pool_run(stage->options.pool, take->owned_count, make_mesh, &meshing);
    free(meshing.starts);
}

static void *take_create(const void *context) {
    const Order *order = context;
    const Film *film = order->stage->film;
    Take *take = memory_alloc(1, sizeof *take);
    take->first_frame = order->first_frame;
    take->end_frame = order->end_frame;
    Need *needs = memory_alloc((size_t)film->piece_count, sizeof *needs);
    for (int i = 0; i < film->piece_count; i++)
        needs[i] = (Need){&film->pieces[i].part->solid, LIMIT_MAGNITUDE, i};
    survey(take, order->stage, needs);
    make_meshes(take, order->stage, needs);
    free(needs);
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

const Take *take_hold(Stage *stage, int frame) {
    const Shot *shot = &stage->film->shots[film_shot(stage->film, frame)];
    Order order = {stage, frame, frame + 1}; // a frame outside the film is a take of its own
    if (frame >= shot->first_frame && frame < shot->end_frame) {
        order.first_frame = frame - (frame - shot->first_frame) % TAKE_FRAMES;
        int left = shot->end_frame - order.first_frame;
        order.end_frame = order.first_frame + (left < TAKE_FRAMES ? left : TAKE_FRAMES);
    }
    uint64_t key = hash_bytes(0, &order.first_frame, sizeof order.first_frame);
    return cache_hold(stage->cache, &(Recipe){key, take_create, take_destroy, &order});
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
