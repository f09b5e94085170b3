#include "film/pose/pose.h"

#include <assert.h>

Angles skeleton_angles(const double *values, int joint) {
    const double *axes = &values[axis_channel(joint, AXIS_YAW)];
    return (Angles){axes[AXIS_YAW], axes[AXIS_PITCH], axes[AXIS_ROLL]};
}

Vec3 skeleton_slide(const double *values, int joint) {
    const double *axes = &values[axis_channel(joint, AXIS_YAW)];
    return (Vec3){axes[AXIS_X], axes[AXIS_Y], axes[AXIS_Z]};
}

Transform skeleton_base(const Actor *actor, const double *values) {
    Transform base = transform_scaled(
        transform_make(skeleton_slide(values, -1), skeleton_angles(values, -1)), actor->scale);
    base.origin = transform_point(&base, vec_scale(actor->pivot, -1));
    return base;
}

void skeleton_place(const Actor *actor, const double *values, const Vec3 *offsets,
                    Transform *joints) {
    const Rig *rig = actor->rig;
    Transform base = skeleton_base(actor, values);
    for (int i = 0; i < rig->joint_count; i++) {
        int parent = rig->joints[i].parent;
        assert(parent < i); // parents come first
        Vec3 offset = offsets ? offsets[i] : rig->joints[i].offset;
        Transform local =
            transform_make(vec_add(offset, skeleton_slide(values, i)), skeleton_angles(values, i));
        joints[i] = transform_compose(parent < 0 ? &base : &joints[parent], &local);
    }
}
