
#include "measure/trace/trace.h"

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

static void set_wanted(PresenceSearch *search, const Actor *actor, bool wanted) {
    for (int i = 0; i < actor->rig->part_count; i++)
        search->wanted[actor->first_piece + i] = wanted;
    if (actor->rig->part_count)
        search->unseen += wanted ? 1 : -1;
}

static void look_at(PresenceSearch *search, int frame) {
    if (search->unseen <= search->enough)
        return;
    const Film *film = search->film;
    pose_evaluate(search->pose, film_time(film, frame));
    uint64_t hash = pose_hash(search->pose);
    if (hash == search->last_pose)
        return;
    search->last_pose = hash;
    sight_draw(search->renderer, context_options(search->context), frame, frame, search->wanted,
               search->silhouettes);
    for (int i = film->set_count; i < film->piece_count; i++)
        if (search->wanted[i] && search->silhouettes[i].pixels)
            set_wanted(search, &film->actors[film->pieces[i].actor], false);
}

// Coarse to fine, so that an actor who is on screen for long is found at once.
static void look_through(PresenceSearch *search) {
    const Film *film = search->film;
    for (int i = 0; i < film->shot_count; i++) {
        look_at(search, film->shots[i].first_frame);
        look_at(search, film->shots[i].end_frame - 1);
    }
    int64_t count = film->frame_count < PRESENCE_FRAMES ? film->frame_count : PRESENCE_FRAMES;
    for (int step = PRESENCE_FRAMES / 2; step; step /= 2)
        for (int64_t i = step; i < count; i += 2 * (int64_t)step)
            look_at(search, (int)(i * film->frame_count / count));
}

bool *presence_find_unseen(Arena *arena, const Film *film, RenderContext *context,
                           bool any_will_do) {
    PresenceSearch search = {film,
                             context,
                             renderer_create(context),
                             pose_create(film),
                             ARENA_NEW(arena, Silhouette, film->piece_count),
                             .wanted = ARENA_NEW(arena, bool, film->piece_count)};
    for (int i = 0; i < film->actor_count; i++)
        set_wanted(&search, &film->actors[i], true);
    search.enough = any_will_do && search.unseen ? search.unseen - 1 : 0;
    look_through(&search);
    bool *unseen = ARENA_NEW(arena, bool, film->actor_count);
    for (int i = 0; i < film->actor_count; i++)
        unseen[i] = film->actors[i].rig->part_count && search.wanted[film->actors[i].first_piece];
    pose_destroy(search.pose);
    renderer_destroy(search.renderer);
    return unseen;
}
