#include "support/unit.h"

#include "core/base/memory.h"
#include "support/project.h"

#include <stdio.h>

#define HEAD                                                                                       \
    "dowel: 1\nduration: 3\nshots: [{name: a, from: 0, camera: {at: [0, 0, 3], target: [0, 0, "    \
    "0]}}]\n"

static void a_bare_film_is_lit_and_wooden(void **state) {
    (void)state;
    Project *project = project_from_text(HEAD);
    const Look *look = &project->film.look;
    assert_int_equal(look->materials[0].kind, MATERIAL_WOOD);
    assert_int_equal(look->light_count, 1);
    assert_true(look->lights[0].kind == LIGHT_SUN && look->lights[0].shadows);
    assert_true(curve3_at(&look->lights[0].at, 0).y > 0 && curve_at(look->sky.light, 0) > 0);
    project_destroy(project);
}

static void lights_take_keys(void **state) {
    (void)state;
    Project *project =
        project_from_text(HEAD "lights: {l: {kind: spot, at: [[0, [0, 1, 0], linear], [2, [4, 1, "
                               "0]]], power: [[0, 0, linear], [2, 8]],"
                               " cone: 20, color: '#ff8000', shadows: false}}\n");
    const Light *light = project->film.look.lights;
    assert_true(light->kind == LIGHT_SPOT && curve_at(light->cone, 0) == 20 && !light->shadows);
    assert_vec_near(curve3_at(&light->at, 1), ((Vec3){2, 1, 0}), 1e-12);
    assert_near(curve_at(light->power, 1), 4, 1e-12);
    assert_near(curve3_at(&light->color, 0).y, 0.21586, 1e-5);
    project_destroy(project);
}

static void mistakes_are_named_once_at_their_line(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"materials: {m: {kind: glwo, power: 2}}", "glow"},
        {"materials: {m: {kind: wood, power: 2}}", "only for a material of kind glow"},
        {"materials: {m: {colour: '#ffffff'}}", "color"},
        {"lights: {l: {kind: lamp, target: [0, 0, 0]}}", "not for a lamp"},
        {"lights: {l: {size: -1}}", "'size' must be from 0"},
        {"lights: {l: {color: [[0, '#ff0000'], [1, red]]}}", "#rrggbb"},
        {"sky: {clouds: 2}", "'clouds' must be from 0 to 1"},
        {"lights: {l: {cone: 30}}", "only for a light of kind spot"},
        {"lights: {l: {kind: spot, cone: 200}}", "180"},
        {"lights: {l: {at: [0, 0, 0]}}", "no direction"},
        {"lights: {a: {}, b: {}, c: {}, d: {}, e: {}, f: {}, g: {}, h: {}, i: {}, j: {}, k: {}, l: "
         "{}, m: {}, n: {}, o: {}, p: {}, q: {}}",
         "at most 16"},
    };
    for (int k = 0; k < COUNT_OF(cases); k++) {
        char text[512];
        snprintf(text, sizeof text, HEAD "%s\n", cases[k][0]);
        assert_finding(text, SEVERITY_ERROR, 4, cases[k][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bare_film_is_lit_and_wooden),
        cmocka_unit_test(lights_take_keys),
        cmocka_unit_test(mistakes_are_named_once_at_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
