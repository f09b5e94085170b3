#include "author/probe/probe.h"

static const double ONSET_SHARE = 1e-3; // of the whole change
// A place tells nothing when it moves by less than this share of what the turn would move it at
// right angles to the axis.
static const double LEAST_LEVER = 0.35;
static const double STILL = 1e-9;   // metres or degrees
static const double TIE = 1 + 1e-6; // of two that are as good, the first is kept

typedef struct {
    const PosedRig *before, *early, *after;
    const int *tops; // for each joint, the top of the moving limb that it is in, or -1
    int top;
} MovingLimb;

static bool axes_differ(const PosedRig *a, const PosedRig *b, int joint) {
    for (int i = axis_channel(joint, AXIS_YAW); i <= axis_channel(joint, AXIS_Z); i++)
        if (fabs(a->values[i] - b->values[i]) > STILL)
            return true;
    return false;
}

static Vec3 travel(const PosedRig *from, const PosedRig *to, int joint, Vec3 at) {
    return vec_sub(transform_point(&to->joints[joint], at),
                   transform_point(&from->joints[joint], at));
}

static double degrees_turned(const MovingLimb *limb, int joint) {
    return transform_degrees_between(&limb->before->joints[joint], &limb->after->joints[joint]);
}

static double reach_of(const MovingLimb *limb, int joint, Vec3 at) {
    const Transform *joints = limb->before->joints;
    return vec_distance(transform_point(&joints[joint], at), joints[limb->top].origin);
}

// Takes the place of `best` when it tells something, and moves further.
static void consider(const MovingLimb *limb, Displacement *best, Displacement place, Vec3 at) {
    if (limb->tops[place.joint] != limb->top)
        return;
    place.shift = travel(limb->before, limb->after, place.joint, at);
    place.onset = vec_unit(travel(limb->before, limb->early, place.joint, at));
    double chord = 2 * exact_sincos_degrees(degrees_turned(limb, place.joint) / 2).sin;
    double least = fmax(LEAST_LEVER * chord * reach_of(limb, place.joint, at), STILL);
    if (vec_length(place.shift) > fmax(least, TIE * vec_length(best->shift)))
        *best = place;
}

// A part that is centred on the joint has no far end.
static void consider_far_end(const MovingLimb *limb, Displacement *best) {
    const Rig *rig = limb->before->rig;
    const Part *furthest = NULL;
    Vec3 far_end = {0, 0, 0};
    double most = 0;
    for (const Part *part = rig->parts; part < rig->parts + rig->part_count; part++) {
        Vec3 size = shape_size(&part->shape),
             ends[] = {{size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}};
        for (int i = 0; i < 6 && limb->tops[part->joint] == limb->top; i++) {
            Vec3 half = vec_scale(ends[i / 2], i % 2 ? -1 : 1);
            Vec3 end = transform_point(&part->placement, half);
            Vec3 near = transform_point(&part->placement, vec_scale(half, -1));
            double reach = reach_of(limb, part->joint, end);
            bool points_away = reach - reach_of(limb, part->joint, near) > vec_length(half) / 2;
            if (points_away && reach > TIE * most) {
                furthest = part;
                far_end = end;
                most = reach;
            }
        }
    }
    if (furthest)
        consider(
            limb, best,
            (Displacement){DISPLACEMENT_PART, .name = furthest->name, .joint = furthest->joint},
            far_end);
}

static void consider_point(const MovingLimb *limb, Displacement *best, const Point *point) {
    consider(limb, best,
             (Displacement){DISPLACEMENT_POINT, .name = point->name, .joint = point->joint},
             point->at);
}

// Whether the limb turns as one piece, about the line to its furthest named point.
static bool is_twist(const MovingLimb *limb) {
    const Rig *rig = limb->before->rig;
    for (int i = limb->top + 1; i < rig->joint_count; i++)
        if (limb->tops[i] == limb->top && axes_differ(limb->before, limb->after, i))
            return false;
    const Point *furthest = NULL;
    double most = STILL;
    for (const Point *point = rig->points; point < rig->points + rig->point_count; point++) {
        double reach = reach_of(limb, point->joint, point->at);
        if (limb->tops[point->joint] == limb->top && reach > most) {
            furthest = point;
            most = reach;
        }
    }
    Displacement displacement = {.kind = DISPLACEMENT_TURN};
    if (furthest)
        consider_point(limb, &displacement, furthest);
    return furthest && displacement.kind == DISPLACEMENT_TURN;
}

// A joint's own place will do for a slide, or for a limb with nothing on it.
static void consider_places(const MovingLimb *limb, Displacement *best, bool turns) {
    const Rig *rig = limb->before->rig;
    for (int i = 0; i < rig->point_count; i++)
        consider_point(limb, best, &rig->points[i]);
    if (best->kind == DISPLACEMENT_TURN)
        consider_far_end(limb, best);
    bool bare = true;
    for (int i = 0; i < rig->part_count; i++)
        bare = bare && limb->tops[rig->parts[i].joint] != limb->top;
    if (best->kind != DISPLACEMENT_TURN || (turns && !bare))
        return;
    for (int i = limb->top; i < rig->joint_count; i++)
        consider(limb, best,
                 (Displacement){DISPLACEMENT_JOINT, .name = rig->joints[i].name, .joint = i},
                 (Vec3){0, 0, 0});
}

static Displacement displacement_of(const MovingLimb *limb) {
    const Rig *rig = limb->before->rig;
    int turner = limb->top;
    for (int i = turner; i < rig->joint_count; i++)
        if (limb->tops[i] == limb->top &&
            degrees_turned(limb, i) > TIE * degrees_turned(limb, turner))
            turner = i;
    double degrees = degrees_turned(limb, turner);
    Displacement best = {DISPLACEMENT_TURN, .name = rig->joints[turner].name, .joint = turner};
    if (!is_twist(limb))
        consider_places(limb, &best, degrees > STILL);
    if (degrees > STILL)
        best.spin = vec_unit(
            transform_turn_between(&limb->before->joints[turner], &limb->early->joints[turner]));
    best.degrees = degrees;
    return best;
}

static void insert_by_distance(Displacements *found, Displacement displacement) {
    int i = found->count++;
    for (; i > 0 && vec_length(displacement.shift) > TIE * vec_length(found->items[i - 1].shift);
         i--)
        found->items[i] = found->items[i - 1];
    found->items[i] = displacement;
}

Displacements displacements_find(Arena *arena, const PosedRig *before, const PosedRig *after) {
    const Rig *rig = before->rig;
    Displacements found = {ARENA_NEW(arena, Displacement, rig->joint_count), 0};
    double *values = posed_rig_values(arena, before);
    for (int i = 0; i < rig_axis_count(rig); i++)
        values[i] = lerp(values[i], after->values[i], ONSET_SHARE);
    PosedRig early = posed_rig_with(arena, before, values);
    int *tops = ARENA_NEW(arena, int, rig->joint_count);
    for (int i = 0; i < rig->joint_count; i++) {
        int parent = rig->joints[i].parent;
        bool moves =
            axes_differ(before, after, i) || (parent < 0 && axes_differ(before, after, -1));
        tops[i] = parent >= 0 && tops[parent] >= 0 ? tops[parent] : moves ? i : -1;
    }
    for (int i = 0; i < rig->joint_count; i++) {
        if (tops[i] != i)
            continue;
        Displacement displacement = displacement_of(&(MovingLimb){before, &early, after, tops, i});
        if (displacement.kind != DISPLACEMENT_TURN || displacement.degrees > STILL)
            insert_by_distance(&found, displacement);
    }
    return found;
}
