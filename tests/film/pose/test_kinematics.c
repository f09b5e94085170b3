// Random rigs, written as text, against a derivation in long double quaternions.
#include "support/unit.h"

#include "film/pose/pose.h"
#include "support/project.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_JOINTS = 24 };

typedef struct {
    long double w, x, y, z;
} Quaternion;

// A joint, or the actor.
typedef struct {
    int parent;
    Vec3 offset, slide, turn;
} Link;

typedef struct {
    Link actor, joints[MOST_JOINTS];
    int count;
    double scale;
    Vec3 pivot, tip; // the tip is a point on the last joint
} Puppet;

static Quaternion times(Quaternion a, Quaternion b) {
    return (Quaternion){a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
                        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w};
}

static Quaternion turned(Quaternion v, Vec3 axis, double degrees) {
    long double half = degrees * acosl(-1) / 360, s = sinl(half), c = cosl(half);
    return times(times((Quaternion){c, s * axis.x, s * axis.y, s * axis.z}, v),
                 (Quaternion){c, -s * axis.x, -s * axis.y, -s * axis.z});
}

static Quaternion moved(Quaternion v, Vec3 by, long double factor) {
    return (Quaternion){0, v.x + factor * by.x, v.y + factor * by.y, v.z + factor * by.z};
}

static Quaternion through(Quaternion v, const Link *link) {
    v = turned(v, (Vec3){1, 0, 0}, link->turn.z);
    v = turned(v, (Vec3){0, 0, 1}, link->turn.y);
    v = turned(v, (Vec3){0, 1, 0}, link->turn.x);
    return moved(moved(v, link->offset, 1), link->slide, 1);
}

// Carries a point from the leaf to the root, which is the opposite order to Dowel's.
static Vec3 expected_place(const Puppet *puppet, int joint, Vec3 local) {
    Quaternion v = {0, local.x, local.y, local.z};
    for (; joint >= 0; joint = puppet->joints[joint].parent)
        v = through(v, &puppet->joints[joint]);
    v = times(moved(v, puppet->pivot, -1), (Quaternion){puppet->scale, 0, 0, 0});
    v = through(v, &puppet->actor);
    return (Vec3){(double)v.x, (double)v.y, (double)v.z};
}

static Puppet random_puppet(Dice *dice) {
    Puppet puppet = {.count = 1 + dice_below(dice, MOST_JOINTS)};
    for (int i = -1; i < puppet.count; i++) {
        Link *link = i < 0 ? &puppet.actor : &puppet.joints[i];
        link->parent = i > 0 ? i - 1 - dice_below(dice, i < 3 ? i : 3) : -1;
        link->offset = i < 0 ? (Vec3){0, 0, 0} : dice_vec(dice, -0.3, 0.3);
        link->slide = dice_vec(dice, -0.1, 0.1);
        link->turn = dice_vec(dice, -400, 400);
    }
    puppet.scale = dice_between(dice, 0.3, 2);
    puppet.pivot = dice_vec(dice, -0.5, 0.5);
    puppet.tip = dice_vec(dice, -0.3, 0.3);
    return puppet;
}

static void print_vec(FILE *text, const char *before, Vec3 v, const char *after) {
    fprintf(text, "%s[%.17g, %.17g, %.17g]%s", before, v.x, v.y, v.z, after);
}

static void print_keys(FILE *text, const char *prefix, const Link *link) {
    static const char *const AXES[] = {"yaw", "pitch", "roll", "x", "y", "z"};
    const double values[] = {link->turn.x,  link->turn.y,  link->turn.z,
                             link->slide.x, link->slide.y, link->slide.z};
    for (int i = 0; i < 6; i++)
        fprintf(text, "      %s%s: [[0, 0], [1, %.17g]]\n", prefix, AXES[i], values[i]);
}

static Project *project_of(const Puppet *puppet) {
    char *bytes = NULL, prefix[16];
    size_t size = 0;
    FILE *text = open_memstream(&bytes, &size);
    fputs("dowel: 1\nrigs:\n  r:\n    joints:\n", text);
    for (int i = puppet->count - 1; i >= 0; i--) { // children before their parents
        fprintf(text, "      j%d: {", i);
        if (i)
            fprintf(text, "parent: j%d, ", puppet->joints[i].parent);
        print_vec(text, "offset: ", puppet->joints[i].offset, "}\n");
    }
    fprintf(text, "    points: {tip: {joint: j%d, ", puppet->count - 1);
    print_vec(text, "at: ", puppet->tip, "}}\nactors:\n  a:\n    rig: r\n");
    fprintf(text, "    scale: %.17g\n", puppet->scale);
    print_vec(text, "    pivot: ", puppet->pivot, "\n    keys:\n");
    print_keys(text, "", &puppet->actor);
    for (int i = 0; i < puppet->count; i++) {
        snprintf(prefix, sizeof prefix, "j%d.", i);
        print_keys(text, prefix, &puppet->joints[i]);
    }
    fclose(text);
    Project *project = project_from_text(bytes);
    free(bytes);
    return project;
}

static void random_rigs_match_a_separate_derivation(void **state) {
    (void)state;
    Dice dice = {.seed = 6};
    for (int round = 0; round < 150; round++) {
        Puppet puppet = random_puppet(&dice);
        Project *project = project_of(&puppet);
        Pose *pose = pose_create_at(&project->film, 1);
        for (int i = 0; i < puppet.count; i++) {
            char name[16];
            snprintf(name, sizeof name, "j%d", i);
            int joint = names_find(&project->film.actors->rig->joint_names, name);
            Vec3 local = dice_vec(&dice, -0.3, 0.3);
            assert_vec_near(transform_point(&pose->joints[joint], local),
                            expected_place(&puppet, i, local), 1e-14);
        }
        assert_vec_near(pose_point(pose, 0, 0),
                        expected_place(&puppet, puppet.count - 1, puppet.tip), 1e-14);
        pose_destroy(pose);
        project_destroy(project);
    }
}

static void the_axes_turn_the_way_the_format_says(void **state) {
    (void)state;
    const Vec3 origin = {0, 0, 0}, nose = {1, 0, 0}, top = {0, 1, 0};
    Transform yaw = transform_make(origin, (Angles){.yaw = 90});
    Transform pitch = transform_make(origin, (Angles){.pitch = 90});
    Transform roll = transform_make(origin, (Angles){.roll = 90});
    assert_vec_near(transform_point(&yaw, nose), ((Vec3){0, 0, -1}), 0); // to its left
    assert_vec_near(transform_point(&pitch, nose), top, 0);
    assert_vec_near(transform_point(&roll, top), ((Vec3){0, 0, 1}), 0); // to its right
}

static void an_inverse_undoes_a_scaled_transform(void **state) {
    (void)state;
    Transform there =
        transform_scaled(transform_make((Vec3){1, 2, 3}, (Angles){10, 200, -35}), 1.4);
    Transform back = transform_inverse(&there);
    Vec3 point = {-0.3, 0.7, 2};
    assert_vec_near(transform_point(&back, transform_point(&there, point)), point, 1e-14);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_rigs_match_a_separate_derivation),
        cmocka_unit_test(the_axes_turn_the_way_the_format_says),
        cmocka_unit_test(an_inverse_undoes_a_scaled_transform),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
