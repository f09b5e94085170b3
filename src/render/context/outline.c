#include "render/context/outline.h"

#include "core/math/camera.h"

static const Outline NOTHING = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

Corners corners_of_box(const Transform *placement, Vec3 reach, Vec3 eye) {
    Corners corners;
    for (int k = 0; k < 8; k++) {
        Vec3 corner = {k & 1 ? reach.x : -reach.x, k & 2 ? reach.y : -reach.y,
                       k & 4 ? reach.z : -reach.z};
        corners.at[k] = vec_sub(transform_point(placement, corner), eye);
    }
    return corners;
}

static void include(Outline *outline, Vec3 point) {
    outline->least = vec_min(point, outline->least);
    outline->most = vec_max(point, outline->most);
}

static Vec3 in_perspective(double x, double y, double depth) {
    return (Vec3){x / depth, y / depth, depth};
}

static double along(const float row[4], Vec3 point) {
    return row[0] * point.x + row[1] * point.y + row[2] * point.z + row[3];
}

Outline outline_of(const Corners *corners, const Vantage *vantage) {
    const double near = CAMERA_NEAR / 2; // to spare, for the rounding in clipping
    Vec3 seen[8];
    Outline box = NOTHING, outline = NOTHING;
    for (int k = 0; k < 8; k++) {
        seen[k] = (Vec3){along(vantage->to_view[0], corners->at[k]),
                         along(vantage->to_view[1], corners->at[k]),
                         along(vantage->to_view[2], corners->at[k])};
        include(&box, seen[k]);
    }
    if (vantage->parallel)
        return box;
    if (box.least.z >= near) {
        for (int k = 0; k < 8; k++)
            include(&outline, in_perspective(seen[k].x, seen[k].y, seen[k].z));
    } else if (box.most.z >= near) { // the part of the bounding box that is before the near plane
        for (int k = 0; k < 4; k++) {
            Vec3 side = k & 1 ? box.most : box.least;
            include(&outline, in_perspective(side.x, side.y, k & 2 ? box.most.z : near));
        }
    }
    return outline;
}
