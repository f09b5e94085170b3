#include "review/sheets/proof_sheets.h"

#include "output/codec/jpeg.h"
#include "review/canvas/overlay.h"
#include "review/canvas/sheet.h"
#include "review/sheets/joints_plan.h"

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
