#include "measure/trace/action.h"

#include "measure/trace/reading.h"

static bool any_moves(const bool *pieces, const Pose *from, const Pose *to) {
    for (int i = from->film->set_count; i < from->film->piece_count; i++)
        if (pieces[i] && pose_piece_travel(from, to, i) > 0)
            return true;
    return false;
}

Vec3 action_change(Matte *matte, RenderOptions options, const Signal *signal, const bool *pieces,
                   const Pose *from, const Pose *to) {
    Sight before = {from, .width = options.width, .height = options.height}, after = before;
    after.pose = to;
    if (!signal->pieces) {
        Vec3 change = vec_sub(signal_read_pose(signal, &after), signal_read_pose(signal, &before));
        if (signal->kind == SIGNAL_DIRECTION)
            change.x = degrees_nearest(change.x, 0);
        return change;
    }
    if (!any_moves(pieces, from, to))
        return (Vec3){0, 0, 0};
    if (signal->kind == SIGNAL_TOP)
        return (Vec3){matte_top(matte, pieces, to) - matte_top(matte, pieces, from), 0, 0};
    Vec3 centroids[2];
    if (!matte_centroids(matte, pieces, (const Pose *const[]){from, to}, centroids))
        return SIGNAL_UNSEEN;
    return vec_sub(signal_of_screen(signal, &after, centroids[1]),
                   signal_of_screen(signal, &before, centroids[0]));
}
