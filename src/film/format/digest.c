#include "film/format/digest.h"

void digest_vec(Digest *digest, Vec3 v) {
    digest_bytes(digest, &v, sizeof v);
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

static void digest_curve3(Digest *digest, const Curve3 *curve) {
    digest_curve(digest, curve->x);
    digest_curve(digest, curve->y);
    digest_curve(digest, curve->z);
}

// NaN for a value that is not one number.
static double stored_number(const Field *field, const void *at, double time) {
    if (field->type == FIELD_CURVE)
        return isnan(time) ? NAN : curve_at(*(const Curve *)at, time);
    if (field->type == FIELD_WHOLE || field->type == FIELD_CHOICE)
        return *(const int *)at;
    if (field->type == FIELD_FLAG)
        return *(const bool *)at;
    return field->type <= FIELD_DURATION ? *(const double *)at : NAN;
}

void digest_fields(Digest *digest, const FieldTable *table, const void *from, unsigned uses,
                   double time) {
    for (const Field *field = table->fields; field < table->fields + table->count; field++) {
        if (!field->size || !(field->uses & uses))
            continue;
        const void *at = (const char *)from + field->offset;
        double number = stored_number(field, at, time);
        if (number == field->usual[0])
            continue;
        bool is_triple = field->type == FIELD_VECTOR_CURVE || field->type == FIELD_COLOR_CURVE;
        digest_text(digest, field->name);
        if (!isnan(number))
            digest_double(digest, number);
        else if (field->type == FIELD_CURVE)
            digest_curve(digest, *(const Curve *)at);
        else if (is_triple && isnan(time))
            digest_curve3(digest, at);
        else if (is_triple)
            digest_vec(digest, curve3_at(at, time));
        else if (field->type == FIELD_TEXT)
            digest_text(digest, *(const char *const *)at);
        else
            digest_bytes(digest, at, field->size);
    }
    digest_text(digest, NULL);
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
    digest_int(digest, joint->parent);
    digest_fields(digest, &JOINT_FIELDS, joint, USE_HEARD, NAN);
    digest_int(digest, joint->anchors != NULL);
    if (joint->anchors)
        digest_curve3(digest, joint->anchors);
}

static void digest_blend(Digest *digest, const Blend *blend) {
    EVERY_FIELD(Blend, blend->channel, blend->clamped, blend->terms, blend->term_count,
                blend->detail_terms, blend->detail_term_count);
    const int values[] = {blend->channel, blend->clamped, blend->term_count,
                          blend->detail_term_count};
    digest_bytes(digest, values, sizeof values);
    for (int i = 0; i < blend->term_count; i++)
        digest_term(digest, blend->terms[i]);
    for (int i = 0; i < blend->detail_term_count; i++)
        digest_term(digest, blend->detail_terms[i]);
}

static void digest_gait(Digest *digest, const Gait *gait) {
    const double values[] = {gait->channel, gait->phase_channel, gait->low_channel};
    digest_fields(digest, &GAIT_FIELDS, gait, USE_HEARD, NAN);
    digest_bytes(digest, values, sizeof values);
    digest_tracks(digest, gait->upright);
    digest_tracks(digest, gait->low);
}

static void digest_wave(Digest *digest, const Wave *wave) {
    const double values[] = {wave->channel, wave->phase_channel, wave->link_count,
                             wave->follows, wave->gait,          wave->lag};
    digest_fields(digest, &WAVE_FIELDS, wave, USE_HEARD, NAN);
    digest_bytes(digest, values, sizeof values);
    for (int i = 0; i < wave->link_count; i++) {
        const WaveLink *link = &wave->links[i];
        EVERY_FIELD(WaveLink, link->term, link->place);
        digest_term(digest, link->term);
        digest_int(digest, link->place);
    }
}

static void digest_rig(Digest *digest, const Rig *rig) {
    const int counts[] = {rig->joint_count, rig->point_count, rig->part_count,
                          rig->blend_count, rig->gait_count,  rig->wave_count};
    digest_bytes(digest, counts, sizeof counts);
    digest_fields(digest, &RIG_FIELDS, rig, USE_HEARD, NAN);
    for (int i = 0; i < rig->joint_count; i++)
        digest_joint(digest, &rig->joints[i]);
    for (int i = 0; i < rig->point_count; i++) {
        const Point *point = &rig->points[i];
        digest_int(digest, point->joint);
        digest_fields(digest, &POINT_FIELDS, point, USE_HEARD, NAN);
    }
    for (int i = 0; i < rig->part_count; i++) {
        digest_int(digest, rig->parts[i].joint);
        digest_transforms(digest, &rig->parts[i].placement, 1);
        digest_int(digest, rig->parts[i].hidden);
    }
    for (int i = 0; i < rig->detail_count; i++) {
        const Detail *detail = &rig->details[i];
        const int values[] = {detail->channel, detail->part, detail->kind};
        if (detail->mark < 0) // a hidden part makes no sound
            digest_bytes(digest, values, sizeof values);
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
    digest_rig(digest, actor->rig);
    digest_fields(digest, &ACTOR_FIELDS, actor, USE_HEARD, NAN);
    digest_double(digest, actor->size);
    digest_int(digest, 2 * actor->whole_legs + actor->unanchored);
    digest_tracks(digest, actor->tracks);
    if (actor->travel)
        digest_bytes(digest, actor->travel, ((size_t)film->frame_count + 1) * sizeof(double));
}
