#include "measure/trace/presence.h"

#include "measure/trace/reading.h"

typedef struct {
    const Film *film;
    RenderContext *context;
    Renderer *renderer;
    Pose *pose;
    Silhouette *silhouettes;
    bool *wanted; // by piece: its actor has not been seen yet
    int unseen;   // actors
    int enough;   // the search ends with so few of those
    uint64_t last_pose;
} PresenceSearch;

static void set_wanted(PresenceSearch *watch, const Actor *actor, bool wanted) {
    for (int i = 0; i < actor->rig->part_count; i++)
        watch->wanted[actor->first_piece + i] = wanted;
    if (actor->rig->part_count)
        watch->unseen += wanted ? 1 : -1;
}

static void look_at(PresenceSearch *watch, int frame) {
    if (watch->unseen <= watch->enough)
        return;
    const Film *film = watch->film;
    pose_evaluate(watch->pose, film_time(film, frame));
    uint64_t hash = pose_hash(watch->pose);
    if (hash == watch->last_pose)
        return;
    watch->last_pose = hash;
    RenderOptions options = context_options(watch->context);
    IdPass pass = renderer_draw_ids_of(watch->renderer, frame, frame, watch->wanted);
    Sight sight = {watch->pose, options.width, options.height, watch->silhouettes, pass};
    sight_survey(&sight, watch->wanted);
    for (int i = film->set_count; i < film->piece_count; i++)
        if (watch->wanted[i] && watch->silhouettes[i].pixels)
            set_wanted(watch, &film->actors[film->pieces[i].actor], false);
}

// Coarse to fine, so that an actor who is on screen for long is found at once.
static void look_through(PresenceSearch *watch) {
    const Film *film = watch->film;
    for (int i = 0; i < film->shot_count; i++) {
        look_at(watch, film->shots[i].first_frame);
        look_at(watch, film->shots[i].end_frame - 1);
    }
    int64_t count = film->frame_count < PRESENCE_FRAMES ? film->frame_count : PRESENCE_FRAMES;
    for (int step = PRESENCE_FRAMES / 2; step; step /= 2)
        for (int64_t i = step; i < count; i += 2 * (int64_t)step)
            look_at(watch, (int)(i * film->frame_count / count));
}

bool *presence_find_unseen(Arena *arena, const Film *film, RenderContext *context,
                           bool any_will_do) {
    PresenceSearch watch = {film,
                            context,
                            renderer_create(context),
                            pose_create(film),
                            ARENA_NEW(arena, Silhouette, film->piece_count),
                            .wanted = ARENA_NEW(arena, bool, film->piece_count)};
    for (int i = 0; i < film->actor_count; i++)
        set_wanted(&watch, &film->actors[i], true);
    watch.enough = any_will_do && watch.unseen ? watch.unseen - 1 : 0;
    look_through(&watch);
    bool *unseen = ARENA_NEW(arena, bool, film->actor_count);
    for (int i = 0; i < film->actor_count; i++)
        unseen[i] = film->actors[i].rig->part_count && watch.wanted[film->actors[i].first_piece];
    pose_destroy(watch.pose);
    renderer_destroy(watch.renderer);
    return unseen;
}
