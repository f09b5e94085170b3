#include "author/lint/warnings.h"

#include "measure/trace/presence.h"

// Flags each actor that has the middle of a part in the picture as some shot starts.
static void find_framed(const Film *film, RenderOptions options, bool *framed) {
    Pose *pose = pose_create(film);
    for (int shot = 0; shot < film->shot_count; shot++) {
        pose_evaluate(pose, film_time(film, film->shots[shot].first_frame));
        for (int i = film->set_count; i < film->piece_count; i++)
            framed[film->pieces[i].actor] |=
                view_contains(&pose->view, options.width, options.height, pose->pieces[i].origin);
    }
    pose_destroy(pose);
}

static const char *why_unseen(bool framed) {
    return framed ? "it is in frame, but hidden or too small: move it or what covers it, or "
                    "look at its `scale`"
                  : "move it with `at`, or point a camera's `target` at it";
}

void warn_of_unseen(const Film *film, RenderContext *context, Report *report) {
    Arena *arena = arena_create();
    const bool *unseen = presence_find_unseen(arena, film, context, false);
    const char *tried = film->frame_count > PRESENCE_FRAMES
                            ? arena_format(arena, " in any of %d frames tried", PRESENCE_FRAMES)
                            : "";
    bool *framed = NULL;
    for (int i = 0; i < film->actor_count; i++) {
        if (!unseen[i])
            continue;
        if (!framed) {
            framed = ARENA_NEW(arena, bool, film->actor_count);
            find_framed(film, context_options(context), framed);
        }
        report_warning(report, film->actors[i].origin, "no shot sees the actor '%s'%s; %s",
                       film->actors[i].name, tried, why_unseen(framed[i]));
    }
    arena_destroy(arena);
}
