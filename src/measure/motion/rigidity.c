#include "measure/motion/motion.h"

#include <string.h>

static const double ROUNDING = 1e-14, USUAL_EXTENT = 8;

Rigidity rigidity_start(Arena *arena, const Film *film, int actor) {
    const Rig *rig = film->actors[actor].rig;
    return (Rigidity){actor,
                      .joints = ARENA_NEW(arena, JointErrors, rig->joint_count),
                      ARENA_NEW(arena, ChangeErrors, film->proof.standards[actor].change_count),
                      USUAL_EXTENT,
                      ARENA_NEW(arena, double, rig_axis_count(rig)),
                      ARENA_NEW(arena, Transform, rig->joint_count),
                      ARENA_NEW(arena, bool, rig->joint_count)};
}

double rigidity_limit(const Rigidity *rigidity) {
    return ROUNDING * rigidity->extent / USUAL_EXTENT;
}

// T2's own derivation shares nothing with transform.c: the top three rows of a 4×4 matrix,
// multiplied from the left by one elementary step at a time, from the joint up to the world.
typedef struct {
    double rows[3][4];
} ReferenceMatrix;

// Turns the axis of row `from` toward that of row `to`.
static void matrix_turn(ReferenceMatrix *matrix, int from, int to, double degrees) {
    SinCos turn = exact_sincos_degrees(degrees);
    for (int column = 0; column < 4; column++) {
        double a = matrix->rows[from][column], b = matrix->rows[to][column];
        matrix->rows[from][column] = turn.cos * a - turn.sin * b;
        matrix->rows[to][column] = turn.sin * a + turn.cos * b;
    }
}

static void matrix_move(ReferenceMatrix *matrix, double x, double y, double z) {
    matrix->rows[0][3] += x;
    matrix->rows[1][3] += y;
    matrix->rows[2][3] += z;
}

static void matrix_apply_axes(ReferenceMatrix *matrix, const double *axes) {
    matrix_turn(matrix, 1, 2, axes[AXIS_ROLL]);
    matrix_turn(matrix, 0, 1, axes[AXIS_PITCH]);
    matrix_turn(matrix, 2, 0, axes[AXIS_YAW]);
    matrix_move(matrix, axes[AXIS_X], axes[AXIS_Y], axes[AXIS_Z]);
}

static Transform walk_chain(const Actor *actor, const double *values, const Vec3 *offsets,
                            int joint) {
    ReferenceMatrix matrix = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    for (; joint >= 0; joint = actor->rig->joints[joint].parent) {
        matrix_apply_axes(&matrix, &values[axis_channel(joint, AXIS_YAW)]);
        matrix_move(&matrix, offsets[joint].x, offsets[joint].y, offsets[joint].z);
    }
    matrix_move(&matrix, -actor->pivot.x, -actor->pivot.y, -actor->pivot.z);
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            matrix.rows[row][column] *= actor->scale;
    matrix_apply_axes(&matrix, values);
    Vec3 columns[4];
    for (int i = 0; i < 4; i++)
        columns[i] = (Vec3){matrix.rows[0][i], matrix.rows[1][i], matrix.rows[2][i]};
    return (Transform){columns[0], columns[1], columns[2], columns[3]};
}

// The largest difference between two entries.
static double difference(const Transform *a, const Transform *b) {
    const Vec3 columns[4] = {vec_sub(a->x, b->x), vec_sub(a->y, b->y), vec_sub(a->z, b->z),
                             vec_sub(a->origin, b->origin)};
    Worst worst = {0};
    for (int i = 0; i < 4; i++) {
        worst_note(&worst, fabs(columns[i].x), 0, 0);
        worst_note(&worst, fabs(columns[i].y), 0, 0);
        worst_note(&worst, fabs(columns[i].z), 0, 0);
    }
    return worst.value;
}

// `joint` in the frame of `ancestor`.
static Transform relative_to(const Transform *ancestor, Transform joint) {
    Transform axes = *ancestor;
    axes.origin = (Vec3){0, 0, 0};
    Transform inverse = transform_inverse(&axes);
    joint.origin = vec_sub(joint.origin, ancestor->origin);
    return transform_compose(&inverse, &joint);
}

static void measure_change(Rigidity *rigidity, const Pose *pose, int frame, int index) {
    const Actor *actor = &pose->film->actors[rigidity->actor];
    const Rig *rig = actor->rig;
    const Transform *before = &pose->joints[actor->first_joint], *after = rigidity->changed;
    Term change = pose->film->proof.standards[rigidity->actor].changes[index];
    ChangeErrors *errors = &rigidity->changes[index];
    int turned = change.channel / AXIS_COUNT - 1;
    memcpy(rigidity->values, pose->channels[rigidity->actor],
           (size_t)rig_axis_count(rig) * sizeof(double));
    rigidity->values[change.channel] += change.amount;
    skeleton_place(actor, rigidity->values, &pose->offsets[actor->first_joint], rigidity->changed);
    double wanted = fabs(degrees_nearest(change.amount, 0));
    worst_note(&errors->turn,
               fabs(transform_degrees_between(&before[turned], &after[turned]) - wanted), frame,
               turned);
    for (int i = 0; i < rig->joint_count; i++) {
        int parent = rig->joints[i].parent;
        rigidity->is_turned[i] = i == turned || (parent >= 0 && rigidity->is_turned[parent]);
        if (!rigidity->is_turned[i]) {
            worst_note(&errors->others, difference(&before[i], &after[i]), frame, i);
            continue;
        }
        Transform was = relative_to(&before[turned], before[i]),
                  is = relative_to(&after[turned], after[i]);
        double strayed =
            i == turned ? vec_distance(before[i].origin, after[i].origin) : difference(&was, &is);
        worst_note(&errors->follow, strayed, frame, i);
        rigidity->joints[i].follow = fmax(rigidity->joints[i].follow, strayed);
    }
}

void rigidity_measure(Rigidity *rigidity, const Pose *pose, int frame) {
    const Actor *actor = &pose->film->actors[rigidity->actor];
    const Transform *joints = &pose->joints[actor->first_joint];
    const Vec3 *offsets = &pose->offsets[actor->first_joint];
    const double *values = pose->channels[rigidity->actor];
    for (int i = 0; i < actor->rig->joint_count; i++) {
        JointErrors *errors = &rigidity->joints[i];
        Vec3 slide = skeleton_slide(values, i);
        errors->slides = errors->slides || vec_length(slide) > 0;
        int parent = actor->rig->joints[i].parent;
        if (parent >= 0) {
            double length = vec_distance(joints[i].origin, joints[parent].origin) / actor->scale;
            double stretch = fabs(length - vec_length(vec_add(offsets[i], slide)));
            errors->length = fmax(errors->length, stretch);
            worst_note(&rigidity->length, stretch, frame, i);
        }
        Transform derived = walk_chain(actor, values, offsets, i);
        double error = difference(&joints[i], &derived);
        errors->matrix = fmax(errors->matrix, error);
        worst_note(&rigidity->matrix, error, frame, i);
        double distance = vec_length(derived.origin);
        rigidity->extent =
            fmax(rigidity->extent, fmax(fmax(distance, distance / actor->scale), actor->scale));
    }
    for (int i = 0; i < pose->film->proof.standards[rigidity->actor].change_count; i++)
        measure_change(rigidity, pose, frame, i);
}
