#include "author/mocap/mocap.h"

static const double LEAST_LIKENESS = 0.8;  // in length, of two limbs that make a pair
static const double LEAST_LIMB = 0.3;      // of the longest chain, or of the other pair
static const double ANKLE_LEVEL = 0.14;    // of a leg's height: no ankle is higher
static const double SHOULDER_LEVEL = 0.8;  // of a person's height, from the lowest bone
static const double HIP_LEVEL = 0.52;      // likewise
static const double KNEE_SHARE = 0.5;      // of the way down a leg
static const double LEAST_FOOT = 0.03;     // of a leg's length, for a foot to point anywhere
static const double LEAST_SKELETON = 1e-9; // units

Vec3 nearest_axis(Vec3 direction) {
    double x = fabs(direction.x), y = fabs(direction.y), z = fabs(direction.z);
    if (y >= x && y >= z)
        return (Vec3){0, direction.y < 0 ? -1 : 1, 0};
    return z >= x ? (Vec3){0, 0, direction.z < 0 ? -1 : 1} : (Vec3){direction.x < 0 ? -1 : 1, 0, 0};
}

Transform turn_to_face(Vec3 forward, Vec3 up) {
    Transform axes = {forward, up, vec_cross(forward, up), {0, 0, 0}};
    return transform_inverse(&axes);
}

int anatomy_tip(const Anatomy *anatomy, int node) {
    while (anatomy->onward[node] >= 0)
        node = anatomy->onward[node];
    return node;
}

static int ankle_along(const Anatomy *anatomy, int leg, Vec3 up) {
    double lowest = INFINITY, highest = -INFINITY;
    for (int node = leg; node >= 0; node = anatomy->onward[node]) {
        lowest = fmin(lowest, vec_dot(anatomy_at(anatomy, node), up));
        highest = fmax(highest, vec_dot(anatomy_at(anatomy, node), up));
    }
    while (anatomy->onward[leg] >= 0 &&
           vec_dot(anatomy_at(anatomy, leg), up) > lerp(lowest, highest, ANKLE_LEVEL))
        leg = anatomy->onward[leg];
    return leg;
}

int anatomy_ankle(const Anatomy *anatomy, int leg) {
    return ankle_along(anatomy, leg, (Vec3){0, 1, 0});
}

int anatomy_along(const Anatomy *anatomy, int arm, double share) {
    int best = arm;
    double least = INFINITY;
    for (int node = arm; node >= 0; node = anatomy->onward[node]) {
        int next = anatomy->onward[node];
        double miss = fabs(1 - (next < 0 ? 0 : anatomy->reach[next]) / anatomy->reach[arm] - share);
        if (miss < least) {
            least = miss;
            best = node;
        }
    }
    return best;
}

// Sets `onward`, `reach` and `is_loose`. Returns the length of all the bones in each subtree.
static double *measure_chains(Anatomy *anatomy, Arena *arena, const Capture *capture) {
    const BvhFile *bvh = anatomy->bvh;
    double *bulk = ARENA_NEW(arena, double, bvh->node_count);
    for (int i = 0; i < bvh->node_count; i++)
        anatomy->onward[i] = -1;
    for (int i = bvh->node_count - 1; i >= 0; i--) {
        int parent = bvh->nodes[i].parent, next = anatomy->onward[i];
        double beyond = next < 0 ? 0 : anatomy->reach[next], bone = vec_length(capture->offsets[i]);
        anatomy->is_loose[i] = parent < 0 || capture->travel[i] > fmax(bone, beyond) / 2;
        bone = anatomy->is_loose[i] ? 0 : bone;
        anatomy->reach[i] = bone + beyond;
        bulk[i] += bone;
        if (parent < 0)
            continue;
        bulk[parent] += bulk[i];
        int *best = &anatomy->onward[parent];
        if (*best < 0 || anatomy->reach[i] >= anatomy->reach[*best])
            *best = i;
    }
    return bulk;
}

static double likeness(double a, double b) {
    return fmin(a, b) / fmax(a, b);
}

// The longest two siblings that are alike, apart from the limbs of `other`.
static void find_pair(const Anatomy *anatomy, const double *bulk, double shortest,
                      const int other[SIDE_COUNT], int pair[SIDE_COUNT]) {
    const BvhFile *bvh = anatomy->bvh;
    double best = 0;
    pair[0] = pair[1] = -1;
    for (int a = 0; a < bvh->node_count; a++) {
        int parent = bvh->nodes[a].parent;
        if (parent < 0 || anatomy->reach[a] <= shortest || bvh_is_within(bvh, a, other[0]) ||
            bvh_is_within(bvh, a, other[1]))
            continue;
        for (int b = bvh->nodes[a].end; b < bvh->nodes[parent].end; b = bvh->nodes[b].end) {
            double alike =
                fmin(likeness(anatomy->reach[a], anatomy->reach[b]), likeness(bulk[a], bulk[b]));
            double score = anatomy->reach[a] * (alike - LEAST_LIKENESS);
            if (score > best && b != other[0] && b != other[1]) {
                best = score;
                pair[0] = a;
                pair[1] = b;
            }
        }
    }
}

static void swap(int *a, int *b) {
    int kept = *a;
    *a = *b;
    *b = kept;
}

static void find_limbs(Anatomy *anatomy, const double *bulk) {
    const BvhFile *bvh = anatomy->bvh;
    int *legs = anatomy->legs, *arms = anatomy->arms;
    double longest = 0;
    for (int i = 0; i < bvh->node_count; i++)
        longest = fmax(longest, anatomy->reach[i]);
    arms[0] = arms[1] = -1;
    find_pair(anatomy, bulk, LEAST_LIMB * longest, arms, legs);
    if (legs[0] >= 0)
        find_pair(anatomy, bulk, LEAST_LIMB * anatomy->reach[legs[0]], legs, arms);
    anatomy->pelvis = legs[0] < 0 ? -1 : bvh->nodes[legs[0]].parent;
    anatomy->chest = arms[0] < 0 ? -1 : bvh->nodes[arms[0]].parent;
    if (anatomy->chest != anatomy->pelvis && bvh_is_within(bvh, anatomy->pelvis, anatomy->chest)) {
        swap(&anatomy->pelvis, &anatomy->chest); // the legs are the pair nearer the root
        swap(&legs[0], &arms[0]);
        swap(&legs[1], &arms[1]);
    }
}

static Vec3 middle_of(const Anatomy *anatomy, int a, int b) {
    return vec_lerp(anatomy_at(anatomy, a), anatomy_at(anatomy, b), 0.5);
}

static Vec3 shoulders_of(const Anatomy *anatomy) {
    return middle_of(anatomy, anatomy_along(anatomy, anatomy->arms[0], SHOULDER_SHARE),
                     anatomy_along(anatomy, anatomy->arms[1], SHOULDER_SHARE));
}

// From between the feet to the pelvis.
static Vec3 rise_of(const Anatomy *anatomy) {
    return vec_sub(anatomy_at(anatomy, anatomy->pelvis),
                   middle_of(anatomy, anatomy_tip(anatomy, anatomy->legs[0]),
                             anatomy_tip(anatomy, anatomy->legs[1])));
}

static Vec3 across_of(const Anatomy *anatomy) {
    return vec_sub(anatomy_at(anatomy, anatomy_along(anatomy, anatomy->legs[1], KNEE_SHARE)),
                   anatomy_at(anatomy, anatomy_along(anatomy, anatomy->legs[0], KNEE_SHARE)));
}

static Build build_of(const Anatomy *anatomy) {
    if (anatomy->pelvis < 0)
        return BUILD_OTHER;
    Vec3 rise = rise_of(anatomy);
    if (vec_length(rise) < anatomy->reach[anatomy->legs[0]] / 2)
        return BUILD_OTHER;
    if (anatomy->chest < 0) // a lone pair is legs if it hangs down
        return vec_dot(nearest_axis(rise), (Vec3){1, 1, 1}) > 0 ? BUILD_BIPED : BUILD_OTHER;
    Vec3 back = vec_sub(shoulders_of(anatomy), anatomy_at(anatomy, anatomy->pelvis));
    double lean = vec_degrees_between(rise, back);
    return lean < 50 ? BUILD_BIPED : lean < 125 ? BUILD_QUADRUPED : BUILD_OTHER;
}

// Whether the first letter in which two names differ is the L of one and the R of the other.
static bool is_named_left_of(const char *a, const char *b) {
    for (; *a && *a == *b; a++)
        b++;
    return (*a == 'l' && *b == 'r') || (*a == 'L' && *b == 'R');
}

// By the toes or a quadruped's back; failing those by the names of the legs; or else zero.
static Vec3 find_forward(const Anatomy *anatomy, Vec3 up) {
    const int *legs = anatomy->legs;
    Vec3 ahead = vec_unit(vec_cross(up, across_of(anatomy))), pointing = {0, 0, 0};
    if (anatomy->build == BUILD_QUADRUPED)
        pointing = vec_sub(shoulders_of(anatomy), anatomy_at(anatomy, anatomy->pelvis));
    for (int side = 0; side < SIDE_COUNT && anatomy->build == BUILD_BIPED; side++)
        pointing =
            vec_add(pointing, vec_sub(anatomy_at(anatomy, anatomy_tip(anatomy, legs[side])),
                                      anatomy_at(anatomy, ankle_along(anatomy, legs[side], up))));
    double along = vec_dot(pointing, ahead);
    if (fabs(along) > LEAST_FOOT * anatomy->reach[legs[0]])
        return vec_scale(ahead, along > 0 ? 1 : -1);
    const char *first = anatomy->bvh->nodes[legs[0]].name,
               *second = anatomy->bvh->nodes[legs[1]].name;
    return vec_scale(ahead, is_named_left_of(first, second) - is_named_left_of(second, first));
}

static Vec3 extents_of(const Anatomy *anatomy) {
    Vec3 most = {0, 0, 0};
    for (int first = 0; first < anatomy->bvh->node_count; first++) {
        if (!anatomy->is_loose[first])
            continue;
        Vec3 low = anatomy_at(anatomy, first), high = low;
        for (int i = first + 1; i < anatomy->bvh->nodes[first].end;) {
            if (anatomy->is_loose[i]) {
                i = anatomy->bvh->nodes[i].end;
                continue;
            }
            Vec3 at = anatomy_at(anatomy, i++);
            low = vec_min(low, at);
            high = vec_max(high, at);
        }
        most = vec_max(most, vec_sub(high, low));
    }
    return most;
}

static double height_of(const Anatomy *anatomy) {
    if (anatomy->build != BUILD_BIPED) {
        Vec3 extents = extents_of(anatomy);
        return fmax(extents.x, fmax(extents.y, extents.z));
    }
    double lowest = INFINITY;
    for (int i = anatomy->legs[0]; i < anatomy->bvh->nodes[anatomy->legs[0]].end; i++)
        lowest = fmin(lowest, anatomy_at(anatomy, i).y);
    return anatomy->chest < 0 ? (anatomy_at(anatomy, anatomy->pelvis).y - lowest) / HIP_LEVEL
                              : (shoulders_of(anatomy).y - lowest) / SHOULDER_LEVEL;
}

static void order_sides(const Anatomy *anatomy, int pair[SIDE_COUNT]) {
    if (pair[0] >= 0 && anatomy_at(anatomy, anatomy_along(anatomy, pair[0], SHOULDER_SHARE)).z >
                            anatomy_at(anatomy, anatomy_along(anatomy, pair[1], SHOULDER_SHARE)).z)
        swap(&pair[0], &pair[1]);
}

Anatomy anatomy_find(Arena *arena, const Capture *capture) {
    int count = capture->bvh->node_count, row = CAPTURE_REST;
    Anatomy anatomy = {.bvh = capture->bvh,
                       .onward = ARENA_NEW(arena, int, count),
                       .reach = ARENA_NEW(arena, double, count),
                       .is_loose = ARENA_NEW(arena, bool, count),
                       .body = TRANSFORM_IDENTITY,
                       .stance = ARENA_NEW(arena, Transform, count)};
    find_limbs(&anatomy, measure_chains(&anatomy, arena, capture));
    capture_pose(capture, row, &anatomy.body, anatomy.stance);
    anatomy.build = build_of(&anatomy);
    if (anatomy.build == BUILD_OTHER) { // some files lay every bone along one axis at rest
        capture_pose(capture, 0, &anatomy.body, anatomy.stance);
        anatomy.build = build_of(&anatomy);
        row = anatomy.build == BUILD_OTHER ? CAPTURE_REST : 0;
    }
    Vec3 up = {0, 1, 0}, forward = {0, 0, 0};
    if (anatomy.build != BUILD_OTHER) {
        up = nearest_axis(rise_of(&anatomy));
        forward = find_forward(&anatomy, up);
    }
    anatomy.knows_forward = vec_length(forward) > 0;
    if (!anatomy.knows_forward)
        forward = up.z != 0 ? (Vec3){0, -1, 0} : (Vec3){0, 0, 1};
    anatomy.body = turn_to_face(row == CAPTURE_REST ? nearest_axis(forward) : forward, up);
    capture_pose(capture, row, &anatomy.body, anatomy.stance);
    order_sides(&anatomy, anatomy.legs);
    order_sides(&anatomy, anatomy.arms);
    anatomy.height = height_of(&anatomy);
    if (!(anatomy.height > LEAST_SKELETON)) { // no bones: it will be drawn as balls
        anatomy.build = BUILD_OTHER;
        anatomy.height = 1;
    }
    return anatomy;
}
