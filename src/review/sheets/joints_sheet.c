#include "review/sheets/joints_sheet.h"

#include "core/base/arena.h"
#include "output/codec/image.h"
#include "review/canvas/overlay.h"
#include "review/sheets/sheets.h"

enum { CANDIDATES = 12 };              // frames tried for each panel
static const double SPAN_TRIED = 0.7;  // the middle of each quarter, so that no two are neighbours
static const double LEAST_CROP = 0.35; // of the frame's width

// How well a frame shows the joints. One is in view when it is inside the picture, and some of its
// actor can be seen.
typedef struct {
    int frame;
    bool *in_view; // by joint
    Bounds bounds; // of those
    double merit;  // the sum over them of their actor's size on the screen
} JointsInView;

typedef struct {
    Arena *arena;
    const Film *film;
    Renderer *renderer;
    int width, height;
} JointsSearch;

static const int *pixels_by_actor(const JointsSearch *search, int frame) {
    const Film *film = search->film;
    int *pixels = ARENA_NEW(search->arena, int, film->actor_count);
    const uint16_t *ids = renderer_draw_pieces(search->renderer, frame);
    for (int i = 0; i < search->width * search->height; i++)
        if (ids[i] > film->set_count)
            pixels[film->pieces[ids[i] - 1].actor]++;
    return pixels;
}

static JointsInView joints_in_view(const JointsSearch *search, int frame) {
    const Film *film = search->film;
    JointsInView showing = {frame, ARENA_NEW(search->arena, bool, film->joint_count), BOUNDS_EMPTY,
                            0};
    const int *pixels = pixels_by_actor(search, frame);
    const Pose *pose = renderer_pose(search->renderer);
    for (int a = 0; a < film->actor_count; a++) {
        const Actor *actor = &film->actors[a];
        if (!pixels[a] && actor->rig->part_count)
            continue;
        for (int i = actor->first_joint; i < actor->first_joint + actor->rig->joint_count; i++) {
            Spot at;
            if (!overlay_find_joint(pose, i, search->width, search->height, &at))
                continue;
            showing.in_view[i] = true;
            showing.bounds = bounds_join(showing.bounds, (Bounds){at.x, at.y, at.x, at.y});
            showing.merit += sqrt(pixels[a] + 1);
        }
    }
    return showing;
}

static JointsInView best_between(const JointsSearch *search, int first, int end) {
    JointsInView best = joints_in_view(search, (first + end) / 2);
    for (int i = 0, tried = -1; i < CANDIDATES; i++) {
        double share = 0.5 + SPAN_TRIED * ((i + 0.5) / CANDIDATES - 0.5);
        int frame = first + (int)(share * (end - first));
        if (frame == tried)
            continue;
        tried = frame;
        JointsInView showing = joints_in_view(search, frame);
        if (showing.merit > best.merit)
            best = showing;
    }
    return best;
}

static bool try_add(JointsPanel *panel, const JointsInView *showing, const Film *film,
                    ActorChange change) {
    if (panel->change_count == JOINTS_PANEL_CHANGES ||
        !showing->in_view[overlay_pivot(&film->actors[change.actor], change.term)])
        return false;
    panel->changes[panel->change_count++] = change;
    return true;
}

// Puts each of an actor's changes on the next panel that can take it.
static void deal_changes(JointsPlan *plan, const JointsInView *showings, const Film *film,
                         int actor) {
    const ActorLimits *actor_limits = &film->proof.standards[actor];
    for (int i = 0, next = 0; i < actor_limits->change_count; i++) {
        ActorChange change = {actor, actor_limits->changes[i]};
        bool added = false;
        for (int tries = 0; tries < plan->panel_count && !added; tries++) {
            added = try_add(&plan->panels[next], &showings[next], film, change);
            next = (next + 1) % plan->panel_count;
        }
        plan->left_out += !added;
    }
}

// An actor with fewer changes than panels shows them again.
static void repeat_changes(JointsPlan *plan, const JointsInView *showings, const Film *film,
                           int actor) {
    const ActorLimits *actor_limits = &film->proof.standards[actor];
    for (int i = 0; i < plan->panel_count && actor_limits->change_count; i++) {
        JointsPanel *panel = &plan->panels[i];
        bool has_one = false;
        for (int k = 0; k < panel->change_count; k++)
            has_one = has_one || panel->changes[k].actor == actor;
        if (!has_one)
            try_add(panel, &showings[i], film,
                    (ActorChange){actor, actor_limits->changes[i % actor_limits->change_count]});
    }
}

// Round the joints in view, both as they are posed and as the panel's changes move them.
static Window choose_window(const JointsSearch *search, const JointsPanel *panel, Bounds bounds) {
    Pose *pose = pose_create_at(search->film, film_time(search->film, panel->frame));
    for (int i = 0; i < panel->change_count; i++) {
        ActorChange change = panel->changes[i];
        bounds = bounds_join(bounds, overlay_change_bounds(pose, change.actor, change.term,
                                                           search->width, search->height));
    }
    pose_destroy(pose);
    return window_round(search->width, search->height, bounds, LEAST_CROP);
}

JointsPlan joints_plan(const Film *film, RenderContext *context) {
    RenderOptions options = context_options(context);
    JointsSearch search = {arena_create(), film, renderer_create(context), options.width,
                           options.height};
    int count = film->frame_count < JOINTS_PANELS ? film->frame_count : JOINTS_PANELS;
    JointsPlan plan = {.panel_count = count};
    JointsInView *showings = ARENA_NEW(search.arena, JointsInView, count);
    for (int i = 0; i < count; i++) {
        showings[i] = best_between(&search, film->frame_count * i / count,
                                   film->frame_count * (i + 1) / count);
        plan.panels[i].frame = showings[i].frame;
    }
    for (int actor = 0; actor < film->actor_count; actor++)
        deal_changes(&plan, showings, film, actor);
    for (int actor = 0; actor < film->actor_count; actor++)
        repeat_changes(&plan, showings, film, actor);
    for (int i = 0; i < count; i++)
        plan.panels[i].window = choose_window(&search, &plan.panels[i], showings[i].bounds);
    renderer_destroy(search.renderer);
    arena_destroy(search.arena);
    return plan;
}

enum { COLUMNS = 2, CELL_WIDTH = 848 };
static const Ink INK_DIMMING = {0, 0, 0, 70};

static void draw_change(Arena *arena, const Overlay *overlay, ActorChange change, int number,
                        SheetLine legend) {
    const Actor *actor = &overlay->pose->film->actors[change.actor];
    const char *tag = arena_format(arena, "%d", number);
    int moved = overlay_change(overlay, change.actor, change.term, tag);
    sheet_say(&legend, INK_CHANGE, tag);
    sheet_say_name(&legend, INK_TEXT,
                   arena_format(arena, "  %s: %s", actor->name,
                                actor->rig->channel_names.names[change.term.channel]));
    sheet_say(
        &legend, INK_TEXT,
        arena_format(arena, " %s%g°", sheet_sign(change.term.amount), fabs(change.term.amount)));
    sheet_say(&legend, INK_QUIET,
              arena_format(arena, "   moves %d of %d joints", moved, actor->rig->joint_count));
}

static void draw_panel(Arena *arena, Renderer *renderer, const Sheet *sheet, int index,
                       const JointsPanel *panel, bool scalar) {
    int row = index / COLUMNS, column = index % COLUMNS;
    Overlay overlay = {renderer_pose(renderer), panel->window, sheet_panel(sheet, row, column)};
    window_show(overlay.window, renderer_draw_color(renderer, panel->frame), overlay.canvas,
                scalar);
    canvas_fill(overlay.canvas, INK_DIMMING);
    overlay_joints(&overlay, 1);
    for (int i = 0; i < panel->change_count; i++)
        draw_change(arena, &overlay, panel->changes[i], i + 1,
                    sheet_caption(sheet, row, column, i));

    const Pose *pose = overlay.pose;
    SheetLine heading = sheet_cell_heading(sheet, row, column);
    sheet_say(&heading, INK_TEXT, arena_format(arena, "%.3f s", pose->time));
    sheet_say(
        &heading, INK_QUIET,
        arena_format(arena, " · frame %d · %s", panel->frame, pose->film->shots[pose->shot].name));
}

static const char *describe(Arena *arena, const Film *film, const JointsPlan *plan) {
    if (!film->actor_count)
        return "The film has no actors.";
    const char *note = "Blue: joints and bones as posed. Pink: the joints that move when one angle "
                       "of the ringed joint changes.";
    if (!plan->left_out)
        return note;
    return arena_format(arena, "%s Changes left out, being out of view or too many: %d.", note,
                        plan->left_out);
}

void proof_sheet_joints(FILE *stream, const Film *film, RenderContext *context) {
    JointsPlan plan = joints_plan(film, context);
    RenderOptions options = context_options(context);
    int rows = (plan.panel_count + COLUMNS - 1) / COLUMNS;
    SheetLayout layout = {COLUMNS, rows, CELL_WIDTH, options.width, options.height, 0};
    for (int i = 0; i < plan.panel_count; i++)
        if (plan.panels[i].change_count > layout.caption_lines)
            layout.caption_lines = plan.panels[i].change_count;
    Arena *arena = arena_create();
    Sheet sheet = sheet_create(layout, film->title, "joints", describe(arena, film, &plan));
    Renderer *renderer = renderer_create(context);
    for (int i = 0; i < plan.panel_count; i++)
        draw_panel(arena, renderer, &sheet, i, &plan.panels[i], options.scalar);
    sheet_finish(sheet, stream, JPEG_FULL_COLOR);
    renderer_destroy(renderer);
    arena_destroy(arena);
}
