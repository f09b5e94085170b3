#include "film/model/actor.h"

#include "core/math/exact.h"

static const double LEAST_USUAL_SIZE = 0.5, MOST_USUAL_SIZE = 2; // m

double actor_stature(const Actor *actor) {
    double size = actor->size;
    return size > 0 ? size / clamp(size, LEAST_USUAL_SIZE, MOST_USUAL_SIZE) : 1;
}

bool actor_has_keys(const Actor *actor, int channel) {
    for (int i = 0; i < actor->tracks.count; i++)
        if (actor->tracks.items[i].channel == channel)
            return true;
    return false;
}

double actor_keyed(const Actor *actor, int channel, double time) {
    double value = 0;
    for (int i = 0; i < actor->tracks.count; i++) {
        const Track *track = &actor->tracks.items[i];
        if (track->channel == channel)
            value += track->sign * curve_at(track->curve, time);
    }
    return value;
}

Station actor_station(const Actor *actor, double time) {
    return (Station){actor_keyed(actor, AXIS_X, time), actor_keyed(actor, AXIS_Z, time),
                     actor_keyed(actor, AXIS_YAW, time)};
}

double station_advance(Station from, Station to) {
    SinCos heading = exact_sincos_degrees((from.yaw + to.yaw) / 2);
    return (to.x - from.x) * heading.cos - (to.z - from.z) * heading.sin;
}
