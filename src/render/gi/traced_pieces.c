#include "render/gi/gi.h"

#include "core/base/memory.h"

#include <stdlib.h>

// A surface returns this much of its colour, and of white from its sheen. Cloth has no sheen.
static const double DIFFUSE = 0.96, SHEEN = 0.04, CLOTH = 0.92;

// A hundredth of its size, but no more than 5 mm or a tenth of its thickness.
static double tolerance_of(const Shape *shape, double scale) {
    Vec3 size = vec_sorted(shape_size(shape));
    return fmax(fmin(fmin(0.01 * size.z, 0.1 * size.x), 0.005 / scale), FINE_RAY_MESH * size.z);
}

static Vec3 color_of(const MaterialInstance *instance) {
    Vec3 color = {instance->color.r, instance->color.g, instance->color.b};
    if (MATERIAL_TRAITS[instance->kind].emissive)
        return color;
    if (instance->kind == MATERIAL_FELT)
        return vec_scale(color, CLOTH);
    double sheen = SHEEN * (1 - SHEEN_MASKING * swatch_alpha(instance->material));
    color = vec_scale(color, DIFFUSE);
    return vec_min(vec_add(color, (Vec3){sheen, sheen, sheen}), (Vec3){0.97, 0.97, 0.97});
}

static TracedPiece describe(const MaterialInstance *instance, const MeshTree *tree, double scale) {
    Vec3 size = vec_scale(vec_sub(tree->bounds.high, tree->bounds.low), scale);
    double extent = vec_sorted(size).z;
    TracedPiece piece = {color_of(instance),     MATERIAL_TRAITS[instance->kind].emissive,
                         !tree->mesh->hull_ends, scale,
                         1e-6 * fmax(extent, 0), .top_level = FINEST_LEVEL};
    scene_vector(piece.widths,
                 vec_min((Vec3){size.y, size.z, size.x}, (Vec3){size.z, size.x, size.y}));
    while (piece.top_level < COARSEST_LEVEL &&
           extent >= THINNEST_CELL * level_metres(piece.top_level))
        piece.top_level++;
    return piece;
}

// Every aligned run of a power of two of them is evenly spread (Sobol 1967).
static void fill_samples(PathSample *samples) {
    for (unsigned index = 0; index < SAMPLE_COUNT; index++) {
        unsigned first = 0, second = 0, bit = SAMPLE_COUNT / 2, direction = bit;
        for (unsigned rest = index; rest; rest /= 2, bit /= 2, direction ^= direction / 2) {
            first ^= rest % 2 * bit;
            second ^= rest % 2 * direction;
        }
        // A digital shift keeps the first points off the ends of their strata.
        SinCos turn = exact_sincos_degrees(((second ^ 0x6b5U) + 0.5) * 360 / SAMPLE_COUNT);
        samples[index] = (PathSample){((first ^ 0x9adU) + 0.5) / SAMPLE_COUNT, turn.cos, turn.sin};
    }
}

static void build_tree(void *user, int index, int worker) {
    (void)worker;
    TracedPieces *traced = user;
    traced->owned[index] = mesh_tree_build(traced->meshes->owned[index]);
}

static void *create(const void *user) {
    const RenderContext *context = user;
    const Film *film = context->film;
    size_t count = (size_t)film->piece_count;
    TracedPieces *traced = memory_alloc(1, sizeof *traced);
    TakePlan plan = {.tolerances = memory_alloc(count, sizeof(double))};
    for (int i = 0; i < film->piece_count; i++)
        plan.tolerances[i] = tolerance_of(&film->pieces[i].part->shape, film_piece_scale(film, i));
    traced->meshes = take_create(context, &plan);
    free(plan.tolerances);
    traced->owned = memory_alloc((size_t)traced->meshes->owned_count, sizeof *traced->owned);
    pool_run(context->options.pool, traced->meshes->owned_count, build_tree, traced);
    traced->trees = memory_alloc(count, sizeof(MeshTree *));
    traced->pieces = memory_alloc(count, sizeof *traced->pieces);
    for (int i = 0; i < film->piece_count; i++) {
        traced->trees[i] = &traced->owned[traced->meshes->owners[i]];
        traced->pieces[i] =
            describe(&context->instances[i], traced->trees[i], film_piece_scale(film, i));
    }
    fill_samples(traced->samples);
    return traced;
}

static void destroy(void *value) {
    TracedPieces *traced = value;
    for (int i = 0; i < traced->meshes->owned_count; i++)
        mesh_tree_release(&traced->owned[i]);
    take_destroy(traced->meshes);
    free(traced->owned);
    free(traced->trees);
    free(traced->pieces);
    free(traced);
}

// A tree takes about as much as its mesh.
static size_t count_bytes(const void *traced) {
    return 2 * take_bytes(((const TracedPieces *)traced)->meshes);
}

const TracedPieces *traced_pieces_hold(RenderContext *context) {
    return cache_hold(context->caches.traced,
                      &(CacheRecipe){context->pieces_key, create, destroy, context, count_bytes});
}

RayScene traced_scene_build(const TracedPieces *traced, const Pose *pose, const bool *scenery,
                            PieceChoice choice) {
    int count = pose->film->piece_count;
    bool *chosen = memory_alloc((size_t)count, sizeof *chosen);
    for (int i = 0; i < count; i++)
        chosen[i] = (!scenery || scenery[i]) == (choice != SOLID_PUPPETS) && !pose->hidden[i] &&
                    traced->pieces[i].glows == (choice == GLOWING_SCENERY);
    RayScene scene = ray_scene_build(traced->trees, pose->pieces, chosen, count);
    free(chosen);
    return scene;
}
