#include "measure/motion/motion.h"

// Shares of the figure's size:
static const double LOW_SHARE = 0.25;     // with a foot this near the ground, it is not flying
static const double HOP_SHARE = 0.1;      // a jump that rises further may last twice as long
static const double HOVER_SHARE = 0.01;   // standing any higher shows
static const double SEAT_SHARE = 0.03;    // a part this near above something rests on it
static const double SKATING_SHARE = 0.05; // that it may skate
static const double STILL_SHARE = 0.005;  // a second
// Seconds: no low jump lasts so long, keeps level for so long as it travels, or hangs for so long
// on the spot. A giant's are slower.
static const double LONGEST_JUMP = 1.25, LONGEST_LEVEL = 0.3, LONGEST_HANG = 1;
static const double LOOK_EVERY = 0.125; // s, for something that carries the figure

typedef struct {
    const Film *film;
    const Actor *actor;
    const Footing *footing;
    const Colliders *colliders;
    const Footfalls *footfalls;
    Pose *pose;
    bool has_bare_floor;
    Support support;
} SupportSearch;

double support_skating_limit(const Actor *actor) {
    return SKATING_SHARE * actor->size;
}

static int lowest_foot(const SupportSearch *search, int frame) {
    int lowest = 0;
    for (int foot = 1; foot < search->footfalls->foot_count; foot++)
        if (footfalls_at(search->footfalls, frame, foot)->clearance <
            footfalls_at(search->footfalls, frame, lowest)->clearance)
            lowest = foot;
    return lowest;
}

static double height_at(const SupportSearch *search, int frame) {
    return footfalls_at(search->footfalls, frame, lowest_foot(search, frame))->clearance;
}

typedef struct {
    const SupportSearch *search;
    int piece;
    double drop;
    bool rests;
} Lowering;

static void try_support(void *user, int other) {
    Lowering *lowering = user;
    const SupportSearch *search = lowering->search;
    lowering->rests =
        lowering->rests || (!search->pose->hidden[other] &&
                            colliders_rests_on(search->colliders, search->pose, lowering->piece,
                                               other, lowering->drop));
}

static bool rests_on_set(const SupportSearch *search, int piece, double drop) {
    Lowering lowering = {search, piece, drop, false};
    Transform lowered = search->pose->pieces[piece];
    lowered.origin.y -= drop;
    Aabb box = colliders_box(search->colliders, piece, &lowered);
    box_tree_visit(search->colliders->set, &box, try_support, &lowering);
    return lowering.rests ||
           (search->has_bare_floor && mesh_support(search->colliders->meshes[piece],
                                                   &search->pose->pieces[piece], (Vec3){0, -1, 0})
                                              .y < drop);
}

static bool rests_on_actor(const SupportSearch *search, int piece, double drop) {
    Lowering lowering = {search, piece, drop, false};
    for (int other = search->film->set_count; other < search->film->piece_count; other++)
        if (search->film->pieces[other].actor != search->footfalls->actor)
            try_support(&lowering, other);
    return lowering.rests;
}

// Whether one of the pieces from `first` to before `end` would meet the set if let down by
// `set_drop`, or another actor by `actor_drop`. The other actors are posed only if need be.
static bool rests_on_something(const SupportSearch *search, double time, int first, int end,
                               double set_drop, double actor_drop) {
    const bool *hidden = search->pose->hidden;
    bool alone = end == first + 1; // a foot, which counts even when it is hidden
    pose_evaluate_only(search->pose, search->footfalls->actor, time);
    for (int piece = first; piece < end; piece++)
        if ((alone || !hidden[piece]) && rests_on_set(search, piece, set_drop))
            return true;
    pose_evaluate(search->pose, time);
    for (int piece = first; piece < end; piece++)
        if ((alone || !hidden[piece]) && rests_on_actor(search, piece, actor_drop))
            return true;
    return false;
}

// It sits, lies, rides or is held: some part is nearer to a support than its feet are to the set.
static bool is_carried(const SupportSearch *search, int frame) {
    const Actor *actor = search->actor;
    double reach = SEAT_SHARE * actor->size;
    return rests_on_something(search, film_time(search->film, frame), actor->first_piece,
                              actor->first_piece + actor->rig->part_count,
                              fmin(reach, 0.75 * height_at(search, frame)), reach);
}

// With the surface that its foot is over or, failing that, the highest up to its waist.
static Lapse lapse_of(const SupportSearch *search, int first, int end, int foot) {
    int middle = (first + end) / 2;
    const FootFrame *now = footfalls_at(search->footfalls, middle, foot);
    Lapse lapse = {first, end - first, now->drawn.clearance, 0, foot, now->drawn.ground};
    if (isinf(lapse.height)) {
        GroundLevel level =
            footing_drawn_level(search->footing, now->sole, search->actor->size / 2);
        if (level.piece >= 0)
            lapse = (Lapse){first, end - first, now->sole.y - level.height, 0, foot, level.piece};
    }
    for (int frame = first + 1; frame < end; frame++)
        for (int i = 0;
             !search->footfalls->body[frame].restaged && i < search->footfalls->foot_count; i++) {
            Vec3 step = vec_sub(footfalls_at(search->footfalls, frame, i)->sole,
                                footfalls_at(search->footfalls, frame - 1, i)->sole);
            lapse.distance += vec_length((Vec3){step.x, 0, step.z}) / search->footfalls->foot_count;
        }
    return lapse;
}

// A stance on nothing that the foot's own samples find may yet be on a narrow part, or an actor.
static void judge_stance(SupportSearch *search, const Stance *stance) {
    int first = stance->first_frame, end = stance->end_frame, bare = 0;
    for (int frame = first; frame < end; frame++)
        bare += footfalls_at(search->footfalls, frame, stance->foot)->is_on_nothing;
    if (2 * bare <= end - first || end - first <= search->support.standing.frames)
        return;
    const Actor *actor = search->actor;
    double band = planted_clearance(actor);
    int foot = actor->first_piece + actor->rig->feet[stance->foot].part;
    if (!rests_on_something(search, film_time(search->film, (first + end - 1) / 2.0), foot,
                            foot + 1, band, band))
        search->support.standing = lapse_of(search, first, end, stance->foot);
}

static void judge_glide(SupportSearch *search, int first, int end, bool may_hover) {
    Support *support = &search->support;
    Lapse lapse = lapse_of(search, first, end, lowest_foot(search, (first + end) / 2));
    bool travels = lapse.distance > support_skating_limit(search->actor);
    bool skates = lapse.distance > support->skating.distance;
    bool hovers = may_hover && !travels && lapse.frames > support->standing.frames &&
                  lapse.height > HOVER_SHARE * search->actor->size;
    if (skates)
        support->skating = lapse;
    if (hovers)
        support->standing = lapse;
}

// A run of frames in which the figure is low, with no foot down. A jump is brief, and keeps rising
// or falling.
static void judge_flight(SupportSearch *search, int first, int end) {
    double slowness = sqrt(fmax(actor_stature(search->actor), 1));
    double peak = 0;
    for (int frame = first; frame < end; frame++)
        peak = fmax(peak, height_at(search, frame));
    bool leaps = first > 0 && peak > HOP_SHARE * search->actor->size;
    if (film_time(search->film, end - first) > LONGEST_JUMP * slowness * (leaps ? 2 : 1)) {
        judge_glide(search, first, end, true);
        return;
    }
    for (int from = first; from < end;) {
        int to = from + 1;
        while (to < end && fabs(height_at(search, to) - height_at(search, from)) <=
                               planted_clearance(search->actor))
            to++;
        double level = film_time(search->film, to - 1 - from) / slowness;
        if (level >= LONGEST_LEVEL)
            judge_glide(search, from, to, level >= LONGEST_HANG);
        from = to;
    }
}

// Judges each part of a run in which nothing carries the figure.
static void judge_uncarried(SupportSearch *search, int first, int end) {
    int step = film_frames_in(search->film, LOOK_EVERY), from = first;
    for (int frame = first; frame < end; frame += step) {
        if (!is_carried(search, frame + step / 2 < end ? frame + step / 2 : frame))
            continue;
        if (frame > from)
            judge_flight(search, from, frame);
        from = frame + step;
    }
    if (end > from)
        judge_flight(search, from, end);
}

static bool keeps_still(const SupportSearch *search, int frame) {
    int other = frame ? frame - 1 : film_clamp_frame(search->film, 1);
    return vec_distance(footfalls_at(search->footfalls, frame, 0)->sole,
                        footfalls_at(search->footfalls, other, 0)->sole) <=
           STILL_SHARE * search->actor->size * film_time(search->film, 1);
}

// A figure that walks, or stands still in a set, is not flying, however high it is.
static bool is_low_in_air(const SupportSearch *search, int frame) {
    const Actor *actor = search->actor;
    if (frame == search->film->frame_count || search->footfalls->body[frame].feet_down)
        return false;
    bool walks = false;
    for (const Gait *gait = actor->rig->gaits; gait < actor->rig->gaits + actor->rig->gait_count;
         gait++)
        walks = walks || (gait->contacts &&
                          actor_keyed(actor, gait->channel, film_time(search->film, frame)) > 0);
    return walks || (search->film->set_count && keeps_still(search, frame)) ||
           height_at(search, frame) <= LOW_SHARE * actor->size;
}

Support support_measure(Pose *pose, const Footing *footing, const Colliders *colliders,
                        const Footfalls *footfalls) {
    const Film *film = pose->film;
    SupportSearch search = {film,
                            &film->actors[footfalls->actor],
                            footing,
                            colliders,
                            footfalls,
                            pose,
                            .has_bare_floor = footing_has_bare_floor(footing)};
    for (int i = 0; i < footfalls->stance_count; i++)
        judge_stance(&search, &footfalls->stances[i]);
    for (int frame = 0; footfalls->foot_count && frame < film->frame_count; frame++) {
        int first = frame;
        while (is_low_in_air(&search, frame))
            frame++;
        judge_uncarried(&search, first, frame);
    }
    return search.support;
}
