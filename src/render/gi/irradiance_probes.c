#include "render/gi/irradiance_probes.h"

#include "core/base/memory.h"
#include "film/model/digest.h"
#include "render/context/look_digest.h"
#include "render/gi/probe_keyframes.h"
#include "render/gi/probe_trace.h"

#include <stdlib.h>
#include <string.h>

// No surface returns more than this, so that bounces die away.
static const double PALEST = 0.9;

struct Bounce {
    Stage *stage;
    const Moments *moments;
    const ProbeLight *held[2]; // the layers of the moments on either side of the frame
    ProbeLight *mixed;
    Fingerprint mixed_key;
};

typedef struct {
    const Bounce *bounce;
    int frame;
} Order;

Bounce *bounce_create(Stage *stage) {
    Bounce *bounce = memory_alloc(1, sizeof *bounce);
    bounce->stage = stage;
    return bounce;
}

void bounce_destroy(Bounce *bounce) {
    if (!bounce)
        return;
    cache_release(bounce->stage->bounces, bounce->held[0]);
    cache_release(bounce->stage->bounces, bounce->held[1]);
    cache_release(bounce->stage->moments, bounce->moments);
    free(bounce->mixed);
    free(bounce);
}

// Such a light has a layer of its own, traced in white.
static bool is_keyed(const Light *light) {
    return light->power.count > 1 || light->color.x.count > 1 || light->bounce.count > 1;
}

static Vec3 bounced_color(const Light *light, double time) {
    return vec_scale(lamp_at(light, time).color, fmax(curve_at(light->bounce, time), 0));
}

static Lamp traced_lamp(const Light *light, double time) {
    Lamp lamp = lamp_at(light, time);
    lamp.color = is_keyed(light) ? (Vec3){1, 1, 1} : bounced_color(light, time);
    return lamp;
}

static Block make_block(const Film *film, int piece, const Transform *placement, Vec3 origin) {
    const Part *part = film->pieces[piece].part;
    const Solid *solid = &part->solid;
    double scale = vec_length(placement->x);
    // A box of about the same bulk.
    double across = solid->facets_round == 4 ? 1 : 1 - 0.11 * solid->e2 * solid->e2;
    double along = solid->facets_down == 1 ? 1 : 1 - 0.12 * solid->e1 * solid->e1;
    Vec3 size = {solid->size.x * across * along, solid->size.y * along,
                 solid->size.z * across * along};
    size = vec_scale(size, scale);
    Transform rigid = transform_scaled(*placement, 1 / scale), to_block = transform_inverse(&rigid);
    Vec3 middle = vec_sub(rigid.origin, origin), reach = transform_reach(&rigid, size);
    Color color = film->look.materials[part->material].color;
    Block block;
    scene_rows(block.to_block, &to_block, origin);
    scene_vector(block.size, size);
    scene_vector(block.bounds[0], vec_sub(middle, reach));
    scene_vector(block.bounds[1], vec_add(middle, reach));
    scene_vector(block.color, vec_scale((Vec3){color.r, color.g, color.b}, PALEST));
    return block;
}

static int gather_blocks(const Film *film, const Lattice *lattice, double time, Block *blocks) {
    Pose *pose = pose_create(film);
    pose_evaluate(pose, time);
    int count = 0;
    for (int i = 0; i < film->piece_count; i++)
        if (moments_count_piece(lattice, film, i))
            blocks[count++] = make_block(film, i, &pose->pieces[i], lattice->origin);
    pose_destroy(pose);
    return count;
}

static void gather_sources(Survey *survey, const Look *look, double time) {
    survey->layer_count = 1;
    for (const Light *light = look->lights; light < look->lights + look->light_count; light++) {
        Lamp lamp = traced_lamp(light, time);
        if (vec_length(lamp.color) == 0)
            continue;
        survey->uses[survey->source_count].layer = is_keyed(light) ? survey->layer_count++ : 0;
        survey->uses[survey->source_count].shadows = light->shadows;
        survey->sources[survey->source_count++] = source_make(&lamp, survey->lattice->origin);
    }
}

static void *trace_moment(const void *context) {
    const Order *order = context;
    const Stage *stage = order->bounce->stage;
    const Film *film = stage->film;
    double time = film_time(film, order->frame);
    Block *blocks = memory_alloc((size_t)film->piece_count, sizeof *blocks);
    Survey survey = {&order->bounce->moments->lattice, blocks,
                     .dome = dome_make(&film->look.sky, time)};
    int count = gather_blocks(film, survey.lattice, time, blocks);
    BlockNode *tree = count ? block_tree_create(blocks, count) : NULL;
    survey.tree = tree;
    gather_sources(&survey, &film->look, time);
    ProbeLight *light = survey_light(&survey, stage->options.scalar, stage->options.pool);
    free(tree);
    free(blocks);
    return light;
}

static const ProbeLight *hold_moment(const Bounce *bounce, int index) {
    Order order = {bounce, bounce->moments->frames[index]};
    return cache_hold(bounce->stage->bounces,
                      &(Recipe){(uint64_t)index + 1, trace_moment, free, &order});
}

static void *create_moments(const void *stage) {
    return moments_create(stage);
}

static void destroy_moments(void *moments) {
    moments_destroy(moments);
}

// Fills in the colour of each layer, and returns their number.
static int tint_layers(const Look *look, double time, Vec3 *tints) {
    int count = 0;
    tints[count++] = (Vec3){1, 1, 1};
    for (int k = 0; k < look->light_count; k++)
        if (is_keyed(&look->lights[k]))
            tints[count++] = bounced_color(&look->lights[k], time);
    return count;
}

static void add_layers(ProbeLight *restrict mixed, const ProbeLight *restrict layers, size_t size,
                       const Vec3 *tints, int count, double share) {
    for (int layer = 0; layer < count; layer++, layers += size) {
        float factors[4] = {[3] = layer == 0 ? (float)share : 0};
        scene_vector(factors, vec_scale(tints[layer], share));
        for (size_t i = 0; i < size; i++)
            for (int channel = 0; channel < 4; channel++)
                mixed[i][channel] += layers[i][channel] * factors[channel];
    }
}

// What a frame's probes are mixed from.
typedef struct {
    Between between;
    Vec3 tints[SURVEY_MOST_LAYERS];
    int layer_count;
} Mixture;

static Mixture find_mixture(Bounce *bounce, double time) {
    const Film *film = bounce->stage->film;
    if (!bounce->moments)
        bounce->moments = cache_hold(bounce->stage->moments,
                                     &(Recipe){0, create_moments, destroy_moments, bounce->stage});
    int frame = (int)clamp(film_frame(film, time), 0, film->frame_count - 1);
    Mixture mixture = {.between = bounce->moments->between[frame]};
    mixture.layer_count = tint_layers(&film->look, time, mixture.tints);
    return mixture;
}

static void digest_mixture(Digest *digest, const Mixture *mixture) {
    digest_double(digest, mixture->between.share);
    digest_bytes(digest, mixture->tints, (size_t)mixture->layer_count * sizeof(Vec3));
}

static void mix(Bounce *bounce, const Mixture *mixture) {
    int index = mixture->between.moment;
    double share = mixture->between.share;
    size_t size = (size_t)lattice_size(&bounce->moments->lattice) * FACE_COUNT;
    if (!bounce->mixed)
        bounce->mixed = memory_alloc(size, sizeof(ProbeLight));
    memset(bounce->mixed, 0, size * sizeof(ProbeLight));
    const ProbeLight *wanted[2] = {hold_moment(bounce, index), NULL};
    wanted[1] = share > 0 ? hold_moment(bounce, index + 1) : NULL;
    for (int k = 0; k < 2; k++) {
        cache_release(bounce->stage->bounces, bounce->held[k]);
        bounce->held[k] = wanted[k];
        if (wanted[k])
            add_layers(bounce->mixed, wanted[k], size, mixture->tints, mixture->layer_count,
                       k ? share : 1 - share);
    }
}

Probes bounce_update(Bounce *bounce, double time, Vec3 eye) {
    Mixture mixture = find_mixture(bounce, time);
    Digest digest = {0};
    digest_int(&digest, mixture.between.moment);
    digest_mixture(&digest, &mixture);
    Fingerprint key = digest_finish(&digest);
    if (!bounce->mixed || !fingerprint_equal(key, bounce->mixed_key))
        mix(bounce, &mixture);
    bounce->mixed_key = key;
    Probes probes = {&bounce->moments->lattice,
                     (const ProbeLight *)bounce->mixed,
                     bounce->moments->standoffs,
                     {0}};
    scene_vector(probes.eye, vec_sub(eye, probes.lattice->origin));
    return probes;
}

// All that trace_moment() reads, besides the lattice and digest_piece(). Left out are the lights
// whose layers count for nothing at the time `mixed_for`.
static void digest_moment(Digest *digest, const Bounce *bounce, int index, double mixed_for) {
    const Film *film = bounce->stage->film;
    double time = film_time(film, bounce->moments->frames[index]);
    Pose *pose = pose_create(film);
    pose_evaluate(pose, time);
    for (int i = film->set_count; i < film->piece_count; i++)
        if (moments_count_piece(&bounce->moments->lattice, film, i))
            digest_transforms(digest, &pose->pieces[i], 1);
    pose_destroy(pose);
    digest_skylight(digest, &film->look.sky, time);
    for (int k = 0; k < film->look.light_count; k++) {
        const Light *light = &film->look.lights[k];
        bool counts = vec_length(bounced_color(light, mixed_for)) > 0;
        digest_int(digest, counts + 2 * is_keyed(light) + 4 * (counts && light->shadows));
        Lamp lamp = traced_lamp(light, time);
        if (counts)
            digest_lamp(digest, &lamp);
    }
}

Fingerprint bounce_fingerprint(Bounce *bounce, double time) {
    Mixture mixture = find_mixture(bounce, time);
    const Lattice *lattice = &bounce->moments->lattice;
    EVERY_FIELD(Lattice, lattice->origin, {{0}}, {0}, lattice->spacing);
    Digest digest = {0};
    digest_vec(&digest, lattice->origin);
    digest_bytes(&digest, lattice->lines, sizeof lattice->lines);
    digest_bytes(&digest, lattice->counts, sizeof lattice->counts);
    digest_double(&digest, lattice->spacing);
    digest_bytes(&digest, bounce->moments->standoffs,
                 (size_t)bounce->stage->film->piece_count * sizeof(float));
    digest_mixture(&digest, &mixture);
    digest_moment(&digest, bounce, mixture.between.moment, time);
    if (mixture.between.share > 0)
        digest_moment(&digest, bounce, mixture.between.moment + 1, time);
    return digest_finish(&digest);
}
