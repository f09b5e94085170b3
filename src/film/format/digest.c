#include "film/format/digest.h"

void digest_vec(Digest *digest, Vec3 v) {
    digest_bytes(digest, &v, sizeof v);
}

void digest_color(Digest *digest, Color color) {
    EVERY_FIELD(Color, color.r, color.g, color.b);
    digest_bytes(digest, &color, sizeof color);
}

void digest_transforms(Digest *digest, const Transform *transforms, int count) {
    _Static_assert(sizeof(Transform) == 12 * sizeof(double), "a transform has no padding");
    digest_bytes(digest, transforms, (size_t)count * sizeof *transforms);
}

void digest_curve(Digest *digest, Curve curve) {
    EVERY_FIELD(Curve, curve.keys, curve.count);
    digest_int(digest, curve.count);
    for (int i = 0; i < curve.count; i++) {
        const Key *key = &curve.keys[i];
        EVERY_FIELD(Key, key->time, key->value, key->slope_in, key->slope_out, key->ease,
                    key->line);
        const double values[] = {key->time, key->value, key->slope_in, key->slope_out, key->ease};
        digest_bytes(digest, values, sizeof values);
    }
}

void digest_curve3(Digest *digest, const Curve3 *curve) {
    digest_curve(digest, curve->x);
    digest_curve(digest, curve->y);
    digest_curve(digest, curve->z);
}

static void digest_tracks(Digest *digest, Tracks tracks) {
    digest_int(digest, tracks.count);
    for (int i = 0; i < tracks.count; i++) {
        const Track *track = &tracks.items[i];
        EVERY_FIELD(Track, track->channel, track->sign, track->curve, track->origin,
                    track->writing);
        digest_int(digest, track->channel);
        digest_double(digest, track->sign);
        digest_curve(digest, track->curve);
    }
}

static void digest_term(Digest *digest, Term term) {
    EVERY_FIELD(Term, term.channel, term.amount);
    digest_int(digest, term.channel);
    digest_double(digest, term.amount);
}

static void digest_joint(Digest *digest, const Joint *joint) {
    EVERY_FIELD(Joint, joint->name, joint->parent, joint->offset, joint->anchors);
    digest_int(digest, joint->parent);
    digest_vec(digest, joint->offset);
    digest_int(digest, joint->anchors != NULL);
    if (joint->anchors)
        digest_curve3(digest, joint->anchors);
}

static void digest_blend(Digest *digest, const Blend *blend) {
    EVERY_FIELD(Blend, blend->channel, blend->clamped, blend->terms, blend->term_count);
    const int values[] = {blend->channel, blend->clamped, blend->term_count};
    digest_bytes(digest, values, sizeof values);
    for (int i = 0; i < blend->term_count; i++)
        digest_term(digest, blend->terms[i]);
}

// Its contacts and stance are only for baking.
static void digest_gait(Digest *digest, const Gait *gait) {
    EVERY_FIELD(Gait, gait->name, gait->origin, gait->channel, gait->phase_channel, gait->stride,
                gait->upright, gait->low, gait->low_channel, gait->contacts, gait->stance,
                gait->rock, gait->closes, gait->dip_channel);
    const double values[] = {gait->channel, gait->phase_channel, gait->stride, gait->low_channel};
    digest_bytes(digest, values, sizeof values);
    digest_tracks(digest, gait->upright);
    digest_tracks(digest, gait->low);
}

static void digest_wave(Digest *digest, const Wave *wave) {
    EVERY_FIELD(Wave, wave->channel, wave->phase_channel, wave->links, wave->link_count,
                wave->follows, wave->gait, wave->rate, wave->lag);
    const double values[] = {wave->channel, wave->phase_channel, wave->link_count, wave->follows,
                             wave->gait,    wave->rate,          wave->lag};
    digest_bytes(digest, values, sizeof values);
    for (int i = 0; i < wave->link_count; i++) {
        const WaveLink *link = &wave->links[i];
        EVERY_FIELD(WaveLink, link->term, link->place);
        digest_term(digest, link->term);
        digest_int(digest, link->place);
    }
}

static void digest_rig(Digest *digest, const Rig *rig) {
    EVERY_FIELD(Rig, rig->name, rig->joints, rig->joint_count, rig->points, rig->point_count,
                rig->parts, rig->part_count, rig->feet, rig->foot_count, rig->blends,
                rig->blend_count, rig->gaits, rig->gait_count, rig->waves, rig->wave_count,
                rig->joint_names, rig->point_names, rig->foot_names, rig->channel_names);
    const int counts[] = {rig->joint_count, rig->point_count, rig->part_count,
                          rig->blend_count, rig->gait_count,  rig->wave_count};
    digest_bytes(digest, counts, sizeof counts);
    for (int i = 0; i < rig->joint_count; i++)
        digest_joint(digest, &rig->joints[i]);
    for (int i = 0; i < rig->point_count; i++) {
        const Point *point = &rig->points[i];
        EVERY_FIELD(Point, point->name, point->joint, point->at);
        digest_int(digest, point->joint);
        digest_vec(digest, point->at);
    }
    for (int i = 0; i < rig->part_count; i++) {
        digest_int(digest, rig->parts[i].joint);
        digest_transforms(digest, &rig->parts[i].placement, 1);
    }
    for (int i = 0; i < rig->blend_count; i++)
        digest_blend(digest, &rig->blends[i]);
    for (int i = 0; i < rig->gait_count; i++)
        digest_gait(digest, &rig->gaits[i]);
    for (int i = 0; i < rig->wave_count; i++)
        digest_wave(digest, &rig->waves[i]);
}

// Its steps are only for baking.
void digest_motion(Digest *digest, const Film *film, const Actor *actor) {
    EVERY_FIELD(Actor, actor->name, actor->origin, actor->rig, actor->scale, actor->size,
                actor->pivot, actor->tracks, actor->travel, actor->steps, actor->step_count,
                actor->left_unbaked, actor->first_joint, actor->first_piece);
    digest_rig(digest, actor->rig);
    digest_double(digest, actor->scale);
    digest_double(digest, actor->size);
    digest_vec(digest, actor->pivot);
    digest_tracks(digest, actor->tracks);
    if (actor->travel)
        digest_bytes(digest, actor->travel, ((size_t)film->frame_count + 1) * sizeof(double));
}
