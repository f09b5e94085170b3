#include "pose/skeleton.h"

Angles skeleton_angles(const double *values, int joint) {
    const double *axes = &values[axis_channel(joint, AXIS_YAW)];
    return (Angles){axes[AXIS_YAW], axes[AXIS_PITCH], axes[AXIS_ROLL]};
}

static Vec3 slide_of(const double *values, int joint) {
    const double *axes = &values[axis_channel(joint, AXIS_YAW)];
    return (Vec3){axes[AXIS_X], axes[AXIS_Y], axes[AXIS_Z]};
}

Transform skeleton_base(const Actor *actor, const double *values) {
    Transform base = transform_scaled(
        transform_make(slide_of(values, -1), skeleton_angles(values, -1)), actor->scale);
    base.origin = transform_point(&base, vec_scale(actor->pivot, -1));
    return base;
}

Transform skeleton_local(const Rig *rig, const double *values, int joint) {
    return transform_make(vec_add(rig->joints[joint].offset, slide_of(values, joint)),
                          skeleton_angles(values, joint));
}

void skeleton_place(const Actor *actor, const double *values, Transform *joints) {
    const Rig *rig = actor->rig;
    Transform base = skeleton_base(actor, values);
    for (int i = 0; i < rig->joint_count; i++) {
        int parent = rig->joints[i].parent;
        Transform local = skeleton_local(rig, values, i);
        joints[i] = transform_compose(parent < 0 ? &base : &joints[parent], &local);
    }
}
