#include "check/warnings.h"

#include "trace/reading.h"

// A longer film is looked at in this many frames, evenly spread, and at both ends of each shot.
enum { MOST_FRAMES = 1024 };

typedef struct {
    const Film *film;
    Stage *stage;
    Renderer *renderer;
    Pose *pose;
    Silhouette *silhouettes;
    bool *wanted; // by piece: its actor has not been seen yet
    int unseen;   // actors
    uint64_t last_pose;
} Watch;

static void set_wanted(Watch *watch, const Actor *actor, bool wanted) {
    for (int i = 0; i < actor->rig->part_count; i++)
        watch->wanted[actor->first_piece + i] = wanted;
    if (actor->rig->part_count)
        watch->unseen += wanted ? 1 : -1;
}

static void look_at(Watch *watch, int frame) {
    if (!watch->unseen)
        return;
    const Film *film = watch->film;
    pose_evaluate(watch->pose, film_time(film, frame));
    uint64_t hash = pose_hash(watch->pose);
    if (hash == watch->last_pose)
        return;
    watch->last_pose = hash;
    RenderOptions options = stage_options(watch->stage);
    IdPass pass = renderer_draw_ids_of(watch->renderer, frame, frame, watch->wanted);
    Sight sight = {watch->pose, options.width, options.height, watch->silhouettes, pass};
    sight_survey(&sight, watch->wanted);
    for (int i = film->set_count; i < film->piece_count; i++)
        if (watch->wanted[i] && watch->silhouettes[i].pixels)
            set_wanted(watch, &film->actors[film->pieces[i].actor], false);
}

// Coarse to fine, so that an actor who is on screen for long is found at once.
static void look_through(Watch *watch) {
    const Film *film = watch->film;
    for (int i = 0; i < film->shot_count; i++) {
        look_at(watch, film->shots[i].first_frame);
        look_at(watch, film->shots[i].end_frame - 1);
    }
    int64_t count = film->frame_count < MOST_FRAMES ? film->frame_count : MOST_FRAMES;
    for (int step = MOST_FRAMES / 2; step; step /= 2)
        for (int64_t i = step; i < count; i += 2 * (int64_t)step)
            look_at(watch, (int)(i * film->frame_count / count));
}

// Flags each actor that has the middle of a part in the picture as some shot starts.
static void find_framed(const Watch *watch, bool *framed) {
    const Film *film = watch->film;
    RenderOptions options = stage_options(watch->stage);
    for (int shot = 0; watch->unseen && shot < film->shot_count; shot++) {
        pose_evaluate(watch->pose, film_time(film, film->shots[shot].first_frame));
        for (int i = film->set_count; i < film->piece_count; i++) {
            ScreenPoint point = view_project(&watch->pose->view, options.width, options.height,
                                             watch->pose->pieces[i].origin);
            framed[film->pieces[i].actor] |= point.depth > 0 && point.x >= 0 &&
                                             point.x < options.width && point.y >= 0 &&
                                             point.y < options.height;
        }
    }
}

static const char *why_unseen(bool framed) {
    return framed ? "it is in frame, but hidden or too small: move it or what covers it, or "
                    "look at its `scale`"
                  : "move it with `at`, or point a camera's `target` at it";
}

void warn_of_unseen(const Film *film, Stage *stage, Report *report) {
    Arena *arena = arena_create();
    Watch watch = {film,
                   stage,
                   renderer_create(stage),
                   pose_create(film),
                   ARENA_NEW(arena, Silhouette, film->piece_count),
                   .wanted = ARENA_NEW(arena, bool, film->piece_count)};
    for (int i = 0; i < film->actor_count; i++)
        set_wanted(&watch, &film->actors[i], true);
    look_through(&watch);
    bool *framed = ARENA_NEW(arena, bool, film->actor_count);
    find_framed(&watch, framed);
    for (const Actor *actor = film->actors; actor < film->actors + film->actor_count; actor++)
        if (actor->rig->part_count && watch.wanted[actor->first_piece])
            report_warning(report, actor->origin, "no shot sees the actor '%s'%s; %s", actor->name,
                           film->frame_count > MOST_FRAMES
                               ? arena_format(arena, " in any of %d frames tried", MOST_FRAMES)
                               : "",
                           why_unseen(framed[actor - film->actors]));
    pose_destroy(watch.pose);
    renderer_destroy(watch.renderer);
    arena_destroy(arena);
}
