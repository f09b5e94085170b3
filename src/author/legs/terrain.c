#include "author/legs/internal.h"

static const double HIGHEST_CLIMB = 0.2; // m above a sole's rest place at which ground is sought
static const double FLAT_SHARE = 0.6; // of a foot's half-extents: the part of its sole that is flat
static const double LEAST_SLOPE = 0.005, MOST_SLOPE = 1; // that a sole is tilted to
static const double UNEVENNESS = 0.1; // of the rise under a sole: ground that strays more is a step
// Metres at a stature of 1, by which ground may stand above a sole, and lie below one that it
// bears.
static const double MOST_BUMP = 0.0008, MOST_HOLLOW = 0.004;
// Shares of a foot's length: the room that it likes before a riser, the height of such a riser, and
// what a step clears an edge by.
static const double ROOM = 0.3, RISER = 0.25, CLEARANCE = 0.1;
// What a foothold costs, in shifts of one foot's length.
static const double BLOCKED_COST = 10, CRAMPED_COST = 0.5, OVERHANG_COST = 0.4;
static const double LEAST_ARCH = 0.014; // m at a stature of 1, for a step over an edge
enum { ROWS = 5, SHIFTS = 10, SIDE_SHIFTS = 2, LOOKS_A_STEP = 32 };

double terrain_floor(const Ground *ground, const Actor *actor, Station station, double before) {
    double stature = actor_stature(actor);
    Vec3 above = {station.x, before + HIGHEST_CLIMB * stature, station.z};
    return ground_bridged(ground, above, stature).height;
}

double terrain_start(const Actor *actor) {
    return actor_keyed(actor, AXIS_Y, 0) - actor->pivot.y * actor->scale;
}

// Lets a sole down on the ground. It lies along an even slope. Otherwise it stays level, on the
// highest of what is under it, since it may bridge a gap between boards.
static IkTarget set_down(const Tread *tread, IkTarget target) {
    const Actor *actor = tread->actor;
    Vec3 size = vec_scale(shape_size(&actor->rig->parts[tread->leg->foot->part].shape),
                          actor->scale * FLAT_SHARE);
    Transform sole = transform_make(target.at, (Angles){target.yaw, 0, 0});
    GroundLevel middle = ground_under(tread->ground, target.at, actor_stature(actor));
    GroundLevel highest = middle;
    Vec3 slope = {0, 0, 0};
    double mean = 0;
    bool on_one_part = middle.piece >= 0;
    for (int corner = 0; corner < 4; corner++) {
        Vec3 rim = {corner & 1 ? size.x : -size.x, 0, corner & 2 ? size.z : -size.z};
        GroundLevel level =
            ground_under(tread->ground, transform_point(&sole, rim), actor_stature(actor));
        if (level.piece >= 0 && (highest.piece < 0 || level.height > highest.height))
            highest = level;
        double rise = (level.height - middle.height) / 4;
        slope = vec_add(slope, (Vec3){rise / rim.x, 0, rise / rim.z});
        mean += rise;
        on_one_part = on_one_part && level.piece == middle.piece;
    }
    bool is_even = on_one_part && fabs(mean) <= UNEVENNESS * (highest.height - middle.height) &&
                   vec_length(slope) >= LEAST_SLOPE && vec_length(slope) <= MOST_SLOPE;
    target.at.y = is_even ? middle.height : highest.height;
    target.slope = is_even ? transform_direction(&sole, slope) : (Vec3){0, 0, 0};
    return target;
}

IkTarget terrain_place(const Tread *tread, Station station, double height, Vec3 shift,
                       double turn) {
    const Actor *actor = tread->actor;
    Transform facing =
        transform_make((Vec3){station.x, height, station.z}, (Angles){station.yaw, 0, 0});
    Vec3 rest = vec_scale(vec_sub(tread->leg->rest, actor->pivot), actor->scale);
    Vec3 at = transform_point(
        &facing, vec_add(rest, (Vec3){shift.x, HIGHEST_CLIMB * actor_stature(actor), shift.z}));
    return set_down(tread, (IkTarget){at, .yaw = station.yaw + turn});
}

static double foot_length(const Tread *tread) {
    return (tread->leg->outline.high.x - tread->leg->outline.low.x) * tread->actor->scale;
}

// How far the ground stands above a sole's plane. `along` runs from 0 at the heel to 1 at the toe,
// and `across` from 0 at the left to 1 at the right.
static double ground_over(const Tread *tread, const Transform *sole, double along, double across) {
    Aabb outline = tread->leg->outline;
    Vec3 local = {lerp(outline.low.x, outline.high.x, along), 0,
                  lerp(outline.low.z, outline.high.z, across)};
    Vec3 at = transform_point(sole, vec_scale(local, tread->actor->scale));
    return ground_under(tread->ground, at, actor_stature(tread->actor)).height - at.y;
}

// The two sides are tried a little apart, so that a gap between boards is under only one.
static bool row_is_borne(const Tread *tread, const Transform *sole, int row) {
    double along = (row + 0.5) / ROWS, hollow = -MOST_HOLLOW * actor_stature(tread->actor);
    return ground_over(tread, sole, along - 0.5 / ROWS, 0.2) > hollow ||
           ground_over(tread, sole, along + 0.5 / ROWS, 0.8) > hollow;
}

bool terrain_bears(const Tread *tread, IkTarget foot, bool toe) {
    Transform sole = ik_target_frame(foot);
    double stature = actor_stature(tread->actor), highest = -INFINITY;
    for (int i = 0; i < 2; i++)
        highest = fmax(highest, ground_over(tread, &sole, toe ? 1 + 0.1 * i : -0.1 * i, 0.5));
    return highest > -MOST_HOLLOW * stature && highest < 2 * MOST_BUMP * stature;
}

static double highest_across(const Tread *tread, const Transform *sole, double along) {
    return fmax(ground_over(tread, sole, along, 0), ground_over(tread, sole, along, 1));
}

static double foothold_cost(const Tread *tread, IkTarget foot) {
    Transform sole = ik_target_frame(foot);
    double cost = 0, highest = -INFINITY;
    for (int row = 0; row < ROWS; row++) {
        cost += row_is_borne(tread, &sole, row) ? 0 : OVERHANG_COST;
        highest = fmax(highest, highest_across(tread, &sole, (double)row / (ROWS - 1)));
    }
    if (highest > MOST_BUMP * actor_stature(tread->actor))
        cost += BLOCKED_COST + highest / foot_length(tread);
    for (int end = 0; end < 2; end++)
        if (highest_across(tread, &sole, end ? 1 + ROOM : -ROOM) > RISER * foot_length(tread))
            cost += CRAMPED_COST;
    return cost;
}

IkTarget terrain_foothold(const Tread *tread, IkTarget near) {
    IkTarget best = near;
    double least = foothold_cost(tread, near), length = foot_length(tread);
    Transform facing = transform_make(near.at, (Angles){near.yaw, 0, 0});
    for (int forward = -SHIFTS; forward <= SHIFTS && least > 0; forward++) {
        for (int aside = -SIDE_SHIFTS; aside <= SIDE_SHIFTS; aside++) {
            Vec3 shift = {1.25 * forward / SHIFTS, 0, 0.5 * aside / SIDE_SHIFTS};
            double cost = fabs(shift.x) + 2 * fabs(shift.z);
            if (cost >= least)
                continue;
            IkTarget tried = {transform_point(&facing, vec_scale(shift, length)), .yaw = near.yaw};
            tried = set_down(tread, tried);
            cost += foothold_cost(tread, tried);
            if (cost < least) {
                least = cost;
                best = tried;
            }
        }
    }
    return best;
}

// The arch that a step needs for the ground to be `margin` below its foot, and as far beyond it.
static double arch_needed(const Tread *tread, IkTarget from, IkTarget to, SwingShape shape,
                          double margin) {
    double needed = 0, length = foot_length(tread), lowest = fmin(from.at.y, to.at.y);
    shape.height = shape.curl = shape.scuffing = 0;
    for (int look = 1; look < LOOKS_A_STEP; look++) {
        double share = (double)look / LOOKS_A_STEP, arch = exact_sincos_degrees(180 * share).sin;
        IkTarget foot = swing_target(from, to, share, shape);
        Transform sole = ik_target_frame(foot);
        double beyond = margin / length * arch;
        for (int row = 0; row < 3; row++) {
            double over = highest_across(tread, &sole, lerp(-beyond, 1 + beyond, row / 2.0));
            bool is_edge = foot.at.y + over > lowest + MOST_HOLLOW * actor_stature(tread->actor);
            needed = fmax(needed, over / arch + (is_edge ? margin : 0));
        }
    }
    return needed;
}

void terrain_clear(const Tread *tread, IkTarget from, IkTarget to, SwingShape *shape) {
    Vec3 run = vec_sub(to.at, from.at);
    double margin = CLEARANCE * foot_length(tread), edge = RISER * foot_length(tread);
    double rise = run.y - vec_dot(vec_lerp(from.slope, to.slope, 0.5), run);
    if (fabs(rise) < edge && arch_needed(tread, from, to, *shape, 0) < shape->height / 2)
        return;
    shape->rises_first = rise > -edge;
    shape->falls_last = rise < edge;
    shape->curl = 0;
    double most = 2 * tread->leg->span.most * tread->actor->scale / 3;
    shape->height = clamp(arch_needed(tread, from, to, *shape, 1.5 * margin),
                          fmax(shape->height * (fabs(rise) < edge ? 1 : 0.5),
                               LEAST_ARCH * actor_stature(tread->actor)),
                          fmax(most, shape->height));
}
