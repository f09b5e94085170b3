#include "film/actor.h"

#include "math/exact.h"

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
