#include "review/canvas/canvas.h"
#include "review/canvas/overlay.h"
#include "review/sheets/joints_sheet.h"
#include "review/sheets/sheets.h"
#include "support/printout.h"
#include "support/shoot.h"
#include "support/unit.h"

// An arm along X, with joints at -0.4, 0 and 0.4, seen from 4 m along Z.
static Shoot shoot_arm(RenderOptions options, const char *keys, const char *changes) {
    return shoot_start(
        options,
        "dowel: 1\nfps: 24\nsize: [321, 181]\nduration: 4\n" GREEN_SKY "rigs:\n"
        "  arm:\n"
        "    joints:\n"
        "      base: {offset: [-0.4, 0, 0]}\n"
        "      elbow: {parent: base, offset: [0.4, 0, 0]}\n"
        "      tip: {parent: elbow, offset: [0.4, 0, 0]}\n"
        "    parts: {lump: {joint: elbow, size: [0.06, 0.06, 0.06]}}\n"
        "actors: {arm: {rig: arm, keys: {%s}}}\n"
        "shots: [{name: only, from: 0, camera: {at: [0, 0, 4], target: [0, 0, 0], fov: 30}}]\n"
        "proof: {actors: {arm: {changes: {%s}}}}\n",
        keys, changes);
}

static void print(Printout *printout, const Shoot *shoot) {
    FILE *stream = printout_open(printout);
    proof_sheet_joints(stream, &shoot->project->film, shoot->context);
    printout_read(printout, stream);
}

static JointsPlan plan_of(const Shoot *shoot) {
    return joints_plan(&shoot->project->film, shoot->context);
}

static bool shows_at(const Shoot *shoot, Window window, Canvas panel, Vec3 point, Ink ink) {
    View view = view_of_shot(shoot->project->film.shots, 0);
    ScreenPoint at = view_project(&view, shoot->width, shoot->height, point);
    return printout_shows(panel, window_place(window, (Spot){at.x, at.y}, panel), ink);
}

static void joints_are_drawn_where_they_project(void **state) {
    (void)state;
    Shoot shoot = shoot_arm((RenderOptions){0}, "", "elbow.pitch: 60");
    Printout printout;
    print(&printout, &shoot);
    JointsPlan plan = plan_of(&shoot);
    assert_int_equal(printout.panel_count, 4);
    for (int i = 0; i < 4; i++) {
        Window window = plan.panels[i].window;
        Canvas panel = printout.panels[i];
        for (int joint = -1; joint <= 1; joint++)
            assert_true(shows_at(&shoot, window, panel, (Vec3){0.4 * joint, 0, 0}, INK_JOINTS));
        Vec3 turned = {0.2, 0.2 * sqrt(3), 0}, short_of_it = {0.2 * sqrt(3), 0.2, 0};
        assert_true(shows_at(&shoot, window, panel, turned, INK_CHANGE));
        assert_false(shows_at(&shoot, window, panel, short_of_it, INK_CHANGE));
    }
    assert_true(printout_says(&printout, "arm: elbow.pitch +60°", SHEET_CAPTION_SIZE));
    assert_true(printout_says(&printout, "moves 1 of 3 joints", SHEET_CAPTION_SIZE));
    printout_release(&printout);
    shoot_end(&shoot);
}

static void a_bone_through_the_camera_plane_is_cut_there(void **state) {
    (void)state;
    // The arm points at the camera from its right. The elbow is in view, and the tip is behind.
    Shoot shoot = shoot_arm((RenderOptions){0}, "yaw: -90, x: 0.05, z: 3.8", "");
    Pose *pose = pose_create(&shoot.project->film);
    pose_evaluate(pose, 0);
    assert_vec_near(pose->joints[2].origin, ((Vec3){0.05, 0, 4.2}), 1e-9);
    Overlay overlay = {pose, window_whole(321, 181), canvas_create(321, 181, INK_PAPER)};
    overlay_joints(&overlay, 1);
    assert_true(printout_shows(overlay.canvas, (Spot){320, 90}, INK_JOINTS));
    for (int x = 0; x < 160; x++)
        assert_true(printout_shows(overlay.canvas, (Spot){x, 90}, INK_PAPER));
    canvas_destroy(overlay.canvas);
    pose_destroy(pose);
    shoot_end(&shoot);
}

static void each_quarter_gives_the_frame_where_the_actor_is_largest(void **state) {
    (void)state;
    Shoot shoot = shoot_arm((RenderOptions){0},
                            "z: [[0, 0], [0.25, 2], [1, 0], [1.75, 2], [2, 0], [4, 0]]", "");
    JointsPlan plan = plan_of(&shoot);
    assert_near(plan.panels[0].frame, 6, 1);
    assert_near(plan.panels[1].frame, 42, 1);
    assert_in_range(plan.panels[2].frame, 48, 71);
    assert_in_range(plan.panels[3].frame, 72, 95);
    shoot_end(&shoot);
}

static void every_change_goes_on_a_frame_that_shows_the_actor(void **state) {
    (void)state;
    Shoot shoot = shoot_arm((RenderOptions){0}, "x: [[1.9, 50], [2, 0]]",
                            "base.yaw: 1, base.pitch: 2, base.roll: 4, elbow.yaw: 8, tip.yaw: 16");
    JointsPlan plan = plan_of(&shoot);
    const int counts[] = {0, 0, 3, 2};
    double sum = 0;
    for (int i = 0; i < 4; i++) {
        assert_int_equal(plan.panels[i].change_count, counts[i]);
        for (int k = 0; k < counts[i]; k++)
            sum += plan.panels[i].changes[k].term.amount;
    }
    assert_near(sum, 31, 0);
    assert_int_equal(plan.left_out, 0);
    shoot_end(&shoot);
}

static void changes_never_in_view_are_counted_on_the_sheet(void **state) {
    (void)state;
    Shoot shoot = shoot_arm((RenderOptions){0}, "z: 9", "base.yaw: 5, elbow.yaw: 5");
    Printout printout;
    print(&printout, &shoot);
    assert_true(printout_says(&printout, "out of view or too many: 2.", SHEET_CAPTION_SIZE));
    printout_release(&printout);
    shoot_end(&shoot);
}

static void one_frame_and_no_actors_make_one_panel(void **state) {
    (void)state;
    Shoot shoot = shoot_start((RenderOptions){0},
                              "dowel: 1\nsize: [77, 31]\nfps: 1\nduration: 1\n" GREEN_SKY);
    Printout printout;
    print(&printout, &shoot);
    assert_int_equal(printout.panel_count, 1);
    assert_true(printout_says(&printout, "no actors", SHEET_CAPTION_SIZE));
    printout_release(&printout);
    shoot_end(&shoot);
}

static void threads_and_kernels_change_no_byte(void **state) {
    (void)state;
    Error error;
    Pool *pool = pool_create(3, &error);
    const RenderOptions options[] = {{.pool = pool}, {.scalar = true}};
    Printout printouts[2];
    for (int i = 0; i < 2; i++) {
        Shoot shoot = shoot_arm(options[i], "yaw: [[0, 0], [4, 200]]", "base.pitch: 9");
        print(&printouts[i], &shoot);
        shoot_end(&shoot);
    }
    assert_int_equal(printouts[0].size, printouts[1].size);
    assert_memory_equal(printouts[0].bytes, printouts[1].bytes, printouts[0].size);
    printout_release(&printouts[0]);
    printout_release(&printouts[1]);
    pool_destroy(pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(joints_are_drawn_where_they_project),
        cmocka_unit_test(a_bone_through_the_camera_plane_is_cut_there),
        cmocka_unit_test(each_quarter_gives_the_frame_where_the_actor_is_largest),
        cmocka_unit_test(every_change_goes_on_a_frame_that_shows_the_actor),
        cmocka_unit_test(changes_never_in_view_are_counted_on_the_sheet),
        cmocka_unit_test(one_frame_and_no_actors_make_one_panel),
        cmocka_unit_test(threads_and_kernels_change_no_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
