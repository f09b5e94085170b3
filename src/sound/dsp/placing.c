#include "sound/dsp/placing.h"

// The share of a sound's power that can move from one channel to the other.
static const double STEREO_WIDTH = 0.6;
// Distance counts for half the decibels that it does in life, and only so far: a cut to a close
// shot should not be a jump in level.
static const double FAINTEST = 0.4, STRONGEST = 1.3;

Placing placing_of(const Pose *pose, Vec3 point) {
    const Film *film = pose->film;
    Vec3 offset = vec_sub(point, pose->view.eye);
    double across = vec_dot(offset, pose->view.right), distance = vec_length(offset);
    double half_width =
        fabs(vec_dot(offset, pose->view.forward)) / pose->view.focal * film->width / film->height;
    double focus = lens_of_shot(&film->shots[pose->shot], pose->time).focus;
    return (Placing){.side = across == 0 ? 0 : across / fmax(half_width, fabs(across)),
                     .gain = distance == 0 ? STRONGEST
                                           : clamp(sqrt(focus / distance), FAINTEST, STRONGEST)};
}

double placing_gain(Placing placing, int channel) {
    return placing.gain * sqrt(1 + STEREO_WIDTH * (channel ? placing.side : -placing.side));
}
