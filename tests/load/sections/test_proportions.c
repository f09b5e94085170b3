// Proportions and `behind`, judged on the meshes that are drawn.
#include "support/unit.h"

#include "film/pose/contact.h"
#include "film/pose/pose.h"
#include "film/shape/shape.h"
#include "support/project.h"

#include <stdio.h>
#include <string.h>

static const double FINE = 2e-5;     // m: the tolerance of a smooth mesh here
static const double ROUNDING = 1e-7; // m: of a vertex to a float

// Two actors of one figure, each with proportions of its own.
static Project *pair_of(const char *figure, const char *first, const char *second) {
    char text[1000];
    snprintf(text, sizeof text,
             "dowel: 1\ninclude: [<%s>]\nactors: {a: {}, b: {}}\nrigs:\n"
             "  a: {extends: %s, proportions: {%s}}\n  b: {extends: %s, proportions: {%s}}\n",
             figure, figure, first, figure, second);
    return project_from_text(text);
}

typedef struct {
    Vec3 low, high;
} Box;

static Box box_of(const Superquadric *solid, const Transform *placement) {
    Mesh *mesh = superquadric_mesh(solid, FINE);
    Box box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (int v = 0; v < mesh->vertex_count; v++) {
        Vec3 p = transform_point(placement, mesh_vertex(mesh, (uint32_t)v));
        box.low = (Vec3){fmin(box.low.x, p.x), fmin(box.low.y, p.y), fmin(box.low.z, p.z)};
        box.high = (Vec3){fmax(box.high.x, p.x), fmax(box.high.y, p.y), fmax(box.high.z, p.z)};
    }
    mesh_destroy(mesh);
    return box;
}

static Box drawn_box(const Pose *pose, int piece) {
    return box_of(&pose->film->pieces[piece].part->shape.superquadric, &pose->pieces[piece]);
}

static int piece_called(const Film *film, const char *name) {
    for (int i = 0; i < film->piece_count; i++)
        if (!strcmp(film->pieces[i].name, name))
            return i;
    fail();
    return -1;
}

static Pose *at_rest(const Project *project) {
    Pose *pose = pose_create(&project->film);
    pose_evaluate(pose, 0);
    return pose;
}

static void width_and_depth_stretch_every_part_and_change_no_height(void **state) {
    (void)state;
    Dice dice = {.seed = 1};
    for (int trial = 0; trial < 6; trial++) {
        Vec3 limbs = dice_vec(&dice, 0.6, 1.6), by = dice_vec(&dice, 0.4, 2.5);
        char first[200], second[300];
        snprintf(first, sizeof first, "height: %.17g, legs: %.17g, head: %.17g", limbs.x, limbs.y,
                 limbs.z);
        snprintf(second, sizeof second, "%s, depth: %.17g, width: %.17g", first, by.x, by.z);
        by.y = 1;
        Project *project = pair_of(trial % 2 ? "dog" : "person", first, second);
        const Rig *rigs[2] = {project->film.actors[0].rig, project->film.actors[1].rig};
        for (int i = 0; i < rigs[0]->part_count; i++) {
            Box boxes[2];
            for (int k = 0; k < 2; k++) {
                Transform placement = rigs[k]->parts[i].placement;
                for (int joint = rigs[k]->parts[i].joint; joint >= 0;
                     joint = rigs[k]->joints[joint].parent)
                    placement.origin = vec_add(placement.origin, rigs[k]->joints[joint].offset);
                boxes[k] = box_of(&rigs[k]->parts[i].shape.superquadric, &placement);
            }
            double within = rigs[0]->parts[i].shape.superquadric.facets_round ? ROUNDING : FINE;
            assert_near(boxes[1].low.y, boxes[0].low.y, within);
            assert_near(boxes[1].high.y, boxes[0].high.y, within);
            assert_vec_near(boxes[1].low, vec_times(boxes[0].low, by), 4 * within);
            assert_vec_near(boxes[1].high, vec_times(boxes[0].high, by), 4 * within);
        }
        project_destroy(project);
    }
}

static void longer_legs_raise_the_body_and_keep_the_feet_down(void **state) {
    (void)state;
    Project *project = pair_of("person", "", "legs: 1.5, head: 2");
    const Film *film = &project->film;
    Pose *pose = at_rest(project);
    assert_near(drawn_box(pose, piece_called(film, "b.shoe_left")).low.y, 0, ROUNDING);
    Box body = drawn_box(pose, piece_called(film, "a.body")),
        raised = drawn_box(pose, piece_called(film, "b.body"));
    assert_vec_near(raised.high, vec_add(body.high, (Vec3){0, 0.5 * 0.84, 0}), ROUNDING);
    Box head = drawn_box(pose, piece_called(film, "b.head"));
    assert_vec_near(vec_sub(head.high, head.low), ((Vec3){0.396, 0.448, 0.36}), ROUNDING);
    Box left = drawn_box(pose, piece_called(film, "b.wave_left")),
        right = drawn_box(pose, piece_called(film, "b.wave_right"));
    assert_vec_near(left.low, ((Vec3){right.low.x, right.low.y, -right.high.z}), ROUNDING);
    const Rig *plain = film->actors[0].rig, *leggy = film->actors[1].rig;
    assert_near(leggy->gaits[0].stride, 1.5 * plain->gaits[0].stride, 1e-12);
    assert_near(leggy->feet[0].lift, 1.5 * plain->feet[0].lift, 1e-12);
    pose_destroy(pose);
    project_destroy(project);
}

static void marks_points_anchors_and_shifts_follow(void **state) {
    (void)state;
    Project *project = project_from_text(
        "dowel: 1\nactors: {toy: {keys: {hop: 1}}}\nrigs:\n  toy:\n"
        "    proportions: {depth: 2, height: 3, width: 4}\n"
        "    joints: {root: {}, top: {parent: root, offset: [0, 1, 0], anchors: {rear: [1, 1, "
        "1]}}}\n"
        "    points: {tip: {at: [1, 1, 1]}}\n"
        "    poses: {hop: {x: 0.1, y: 0.1, z: 0.1, top.y: 0.1, top.yaw: 10}}\n"
        "    parts:\n      lid: {size: [1, 1, 1], turn: [20, 30, 40], marks: {\n"
        "        line: {frame: joint, from: [1, 0, -0.2], to: [1, 0.2, 0.2], facing: front}}}\n");
    const Rig *rig = project->film.actors[0].rig;
    Pose *pose = at_rest(project);
    assert_vec_near(pose_point(pose, 0, 0), ((Vec3){2.2, 3.3, 4.4}), 1e-12);
    assert_near(pose->channels[0][axis_channel(1, AXIS_Y)], 0.3, 1e-12);
    assert_near(pose->channels[0][axis_channel(1, AXIS_YAW)], 10, 0);
    assert_vec_near(curve3_at(rig->joints[1].anchors, 180), ((Vec3){2, 3, 4}), 1e-12);
    const Mark *mark = rig->parts[0].marks;
    Vec3 end = vec_add(mark->centre, vec_scale(mark->across, mark->half_width));
    assert_vec_near(transform_point(&rig->parts[0].placement, end), ((Vec3){2, 0.6, 0.8}), 1e-12);
    assert_vec_near(transform_direction(&rig->parts[0].placement, mark->facing), ((Vec3){1, 0, 0}),
                    1e-12);
    pose_destroy(pose);
    project_destroy(project);
}

static void a_part_reaches_its_own_way_in_front_and_behind(void **state) {
    (void)state;
    Project *project = project_from_text(
        "dowel: 1\nset:\n"
        "  egg: {at: [1, 0, 0], size: [0.8, 0.5, 0.3], behind: 0.2, ground: true,\n"
        "        marks: {dot: {at: [0.8, 0, 0], size: 0.1}}}\n"
        "  cut: {at: [1, 0, 5], turn: [180, 0, 0], size: [0.8, 0.5, 0.3], behind: 0.2, facets: "
        "7}\n");
    Pose *pose = at_rest(project);
    assert_vec_near(drawn_box(pose, 0).low, ((Vec3){0.8, -0.5, -0.3}), ROUNDING);
    assert_vec_near(drawn_box(pose, 0).high, ((Vec3){1.8, 0.5, 0.3}), ROUNDING);
    assert_near(drawn_box(pose, 1).low.x, 0.2, ROUNDING);
    assert_near(drawn_box(pose, 1).high.x, 1.2, ROUNDING);
    Vec3 dot = project->film.pieces[0].part->marks->centre;
    assert_vec_near(transform_point(&pose->pieces[0], dot), ((Vec3){1.8, 0, 0}), 1e-12);
    // Six tenths of the way along either half, an ellipse is eight tenths as high.
    Ground *ground = ground_create(&project->film);
    assert_near(ground_under(ground, (Vec3){1.48, 1, 0}, 1).height, 0.4, 1e-8);
    assert_near(ground_under(ground, (Vec3){0.88, 1, 0}, 1).height, 0.4, 1e-8);
    assert_int_equal(ground_under(ground, (Vec3){0.79, 1, 0}, 1).piece, -1);
    ground_destroy(ground);
    pose_destroy(pose);
    project_destroy(project);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(width_and_depth_stretch_every_part_and_change_no_height),
        cmocka_unit_test(longer_legs_raise_the_body_and_keep_the_feet_down),
        cmocka_unit_test(marks_points_anchors_and_shifts_follow),
        cmocka_unit_test(a_part_reaches_its_own_way_in_front_and_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
