#include "render/context/outline.h"

#include "render/scene/scene.h"

Corners corners_of_box(const Transform *placement, Vec3 reach, Vec3 eye) {
    Corners corners;
    for (int k = 0; k < 8; k++)
        corners.at[k] = vec_sub(transform_corner(placement, reach, k), eye);
    return corners;
}

Vantage vantage_of(const Camera *camera) {
    Vantage vantage = {0};
    scene_vector(vantage.to_view[0], camera->right);
    scene_vector(vantage.to_view[1], vec_scale(camera->up, -1));
    scene_vector(vantage.to_view[2], camera->forward);
    return vantage;
}

static Vec3 in_perspective(double x, double y, double depth) {
    return (Vec3){x / depth, y / depth, depth};
}

static double along(const float row[4], Vec3 point) {
    return row[0] * point.x + row[1] * point.y + row[2] * point.z + row[3];
}

Aabb outline_of(const Corners *corners, const Vantage *vantage) {
    const double near = CAMERA_NEAR / 2; // to spare, for the rounding in clipping
    Vec3 seen[8];
    Aabb box = AABB_EMPTY, outline = AABB_EMPTY;
    for (int k = 0; k < 8; k++) {
        seen[k] = (Vec3){along(vantage->to_view[0], corners->at[k]),
                         along(vantage->to_view[1], corners->at[k]),
                         along(vantage->to_view[2], corners->at[k])};
        aabb_include(&box, seen[k]);
    }
    if (vantage->parallel)
        return box;
    if (box.low.z >= near) {
        for (int k = 0; k < 8; k++)
            aabb_include(&outline, in_perspective(seen[k].x, seen[k].y, seen[k].z));
    } else if (box.high.z >= near) { // the part of the bounding box that is before the near plane
        for (int k = 0; k < 4; k++) {
            Vec3 side = k & 1 ? box.high : box.low;
            aabb_include(&outline, in_perspective(side.x, side.y, k & 2 ? box.high.z : near));
        }
    }
    return outline;
}
