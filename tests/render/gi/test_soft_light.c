// Penumbrae, occlusion, bounce, the sky and the energy of materials, against closed forms.
#include "support/unit.h"

#include "core/base/memory.h"
#include "support/shoot.h"

#define HEAD                                                                                       \
    "dowel: 1\nfps: 24\nduration: 2\nsize: [96, 96]\n"                                             \
    "materials: {m: {kind: felt, color: '#ffffff', grain: 0}, "                                    \
    "black: {kind: felt, color: '#000000', grain: 0}}\n"
#define BOX "facets: [4, 1], material: "
#define FLOOR "floor: {at: [0, -0.1, 0], size: [30, 0.1, 30], " BOX "m}"
#define SHOT(camera) "shots: [{name: a, from: 0, camera: {" camera "}}]\n"
#define WHITE_SKY "top: '#ffffff', horizon: '#ffffff', ground: '#ffffff'"
#define DOWN_FROM_1M SHOT("at: [0, 1, 0], target: [0, 0, 0], fov: 40")

static const double FELT = 0.92; // of its colour, seen head on

static double floor_light(const Shoot *shoot, int frame, double x) {
    return shoot_light_at(shoot, renderer_draw_color(shoot->renderer, frame), (Vec3){x, 0, 0}) /
           FELT;
}

// The share of a disc of radius 1 on the near side of a line that is `at` beyond its centre.
static double disc_share(double at) {
    at = clamp(at, -1, 1);
    return 0.5 + (asin(at) + at * sqrt(1 - at * at)) / PI;
}

// The straight edge of a slab is over x = 0, behind the camera.
static void assert_penumbra(Quality quality, const char *light, double height, double radius) {
    Shoot shoot =
        shoot_start((RenderOptions){.quality = quality},
                    HEAD "sky: {light: 0}\nlights: {l: {%s, color: '#ffffff', bounce: 0}}\n"
                         "set: {" FLOOR ", slab: {at: [-1, %f, 0], size: [1, 0.001, 1], " BOX
                         "m}}\n" DOWN_FROM_1M,
                    light, height);
    const uint8_t *picture = renderer_draw_color(shoot.renderer, 0);
    for (int k = -4; k <= 4; k++) {
        double light_there = shoot_light_at(&shoot, picture, (Vec3){radius * k / 3, 0, 0}) / FELT;
        assert_near(light_there, disc_share(k / 3.0), k == -4 ? 1e-6 : 0.08);
    }
    shoot_end(&shoot);
}

static void a_penumbra_is_as_wide_as_geometry_says(void **state) {
    (void)state;
    for (Quality quality = QUALITY_FINAL; quality <= QUALITY_MASTER; quality += 2) {
        for (int height = 2; height <= 4; height += 2)
            assert_penumbra(quality, "at: [0, 1, 0], size: 6", height, height * tan(3 * PI / 180));
        assert_penumbra(quality, "kind: lamp, at: [0, 8, 0], power: 64, size: 0.8", 2, 0.4 * 2 / 6);
    }
}

// A floor at d from a long wall of height h sees (1 + d / sqrt(d² + h²)) / 2 of an even sky.
static void a_wall_hides_its_share_of_the_sky(void **state) {
    (void)state;
    Shoot shoot =
        shoot_start((RenderOptions){0}, HEAD
                    "sky: {" WHITE_SKY ", light: 1, occlusion: 0}\nlights: {}\n"
                    "set: {" FLOOR ", wall: {at: [-0.45, 0.25, 0], size: [0.05, 0.25, 30], " BOX
                    "black}}\n" DOWN_FROM_1M);
    for (int k = -2; k <= 3; k++) {
        double d = 0.4 + 0.1 * k;
        assert_near(floor_light(&shoot, 0, 0.1 * k), (1 + d / sqrt(d * d + 0.25)) / 2, 0.04);
    }
    shoot_end(&shoot);
}

// A room 2 m wide and 1.4 m high with walls 4 cm thick. Its roof is an actor.
#define ROOM(roof_keys)                                                                            \
    "set: {" FLOOR ", x: {at: [-1, 0.7, 0], size: [0.02, 0.7, 1], " BOX                            \
    "m, row: {count: 2, step: [2, 0, 0]}}, "                                                       \
    "z: {at: [0, 0.7, -1], size: [1, 0.7, 0.02], " BOX "m, row: {count: 2, step: [0, 0, 2]}}}\n"   \
    "rigs: {r: {joints: {j: {}}, parts: {p: {joint: j, at: [0, 1.4, 0], size: [1.1, 0.02, "        \
    "1.1], " BOX "m}}}}\n"                                                                         \
    "actors: {roof: {rig: r, keys: {" roof_keys "}}}\n"

static void the_sky_enters_a_room_only_when_it_is_opened(void **state) {
    (void)state;
    Shoot shoot =
        shoot_start((RenderOptions){0}, HEAD
                    "sky: {" WHITE_SKY ", light: 1}\nlights: {}\n" ROOM("x: [[0.5, 0], [1.5, 2.5]]")
                        SHOT("at: [0, 1.2, 0], target: [0, 0, 0], fov: 90"));
    assert_true(floor_light(&shoot, 0, 0) < 0.005);
    assert_true(floor_light(&shoot, 0, 0.9) < 0.005);
    double before = 0;
    for (int frame = 12; frame <= 36; frame++) { // with no jump
        double now = floor_light(&shoot, frame, 0);
        assert_true(now > before - 0.01 && now < before + 0.08);
        before = now;
    }
    assert_true(before > 0.38); // the view of the opening alone
    shoot_end(&shoot);
}

// A sun lights the floor to 1, and the underside of a small thing above it sees nothing else.
static void a_lit_floor_returns_its_light_as_keyed(void **state) {
    (void)state;
    Shoot shoot = shoot_start(
        (RenderOptions){0}, HEAD
        "sky: {light: 0, occlusion: 0}\nlights: {l: {at: [0, 1, 0], shadows: false, "
        "power: [[0, 1, linear], [1, 0.5]], color: [[1, '#ffffff', hold], [1.5, '#ff0000']]}}\n"
        "set: {" FLOOR ", tile: {at: [0, 0.6, 0], size: [0.005, 0.001, 0.005], " BOX
        "m}}\n" SHOT("at: [0, 0.1, 0], target: [0, 0.6, 0], fov: 2"));
    const double expected[] = {1, 0.75, 0.5, 0};
    for (int k = 0; k < COUNT_OF(expected); k++) {
        const uint8_t *picture = renderer_draw_color(shoot.renderer, 12 * k);
        // Bounce keeps 0.9 of a colour.
        assert_near(shoot_light(&shoot, picture, 48, 48, 1) / FELT, 0.9 * expected[k], 0.02);
        assert_true(shoot_light(&shoot, picture, 48, 48, 0) > 0.4);
    }
    shoot_end(&shoot);
}

// The camera moves between the frames, and nothing else does.
static void occlusion_grounds_an_actor_and_holds_still(void **state) {
    (void)state;
    Shoot shoot = shoot_start(
        (RenderOptions){.width = 288, .height = 288}, HEAD
        "sky: {" WHITE_SKY ", light: 1}\nlights: {}\nset: {" FLOOR "}\nactors: {a: {rig: r}}\n"
        "rigs: {r: {joints: {j: {}}, parts: {p: {joint: j, at: [-0.2, 0.04, 0], size: [0.04, 0.04, "
        "0.04], " BOX
        "m}}}}\n" SHOT("at: [[0, [0, 1, 0]], [1, [0.1, 0.95, 0.1]]], target: [0, 0, 0], fov: 40"));
    double before = 0;
    const double places[] = {-0.145, -0.11, -0.05, 0.2};
    for (int k = 0; k < COUNT_OF(places); k++) {
        double now = floor_light(&shoot, 0, places[k]);
        assert_true(now > before && (k > 0 || now < 0.7));
        assert_near(floor_light(&shoot, 24, places[k]), now,
                    k ? 0.015 : 0.05); // half a pixel's slope
        before = now;
    }
    assert_near(before, 1, 0.01);
    shoot_end(&shoot);
}

// The light that a white floor sends out, over the light that a sun at `degrees` up gives it. The
// camera is at the middle of a cube's face, and sees the same surface in every direction.
static double albedo(const char *kind, double degrees) {
    static const Vec3 LOOKS[] = {{0, -1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    double sum = 0, height = sin(degrees * PI / 180);
    for (int k = 0; k < COUNT_OF(LOOKS); k++) {
        Shoot shoot = shoot_start(
            (RenderOptions){0},
            "dowel: 1\nduration: 1\nsize: [64, 64]\nsky: {light: 0}\n"
            "materials: {m: {kind: %s, color: '#ffffff', grain: 0}}\nset: {" FLOOR "}\n"
            "lights: {l: {at: [%f, %f, 0], color: '#ffffff', power: 0.001, bounce: 0, shadows: "
            "false}}\n" SHOT("at: [0, 0.3, 0], target: [%f, %f, %f], fov: 90"),
            kind, cos(degrees * PI / 180), height, LOOKS[k].x, LOOKS[k].y + 0.3, LOOKS[k].z);
        const uint8_t *picture = renderer_draw_color(shoot.renderer, 0);
        const View *view = &renderer_pose(shoot.renderer)->view;
        for (int y = 0; y < 64; y++)
            for (int x = 0; x < 64; x++) {
                Vec3 ray = vec_unit(view_ray(view, 64, 64, x + 0.5, y + 0.5));
                double solid_angle = pow(vec_dot(ray, view->forward), 3) / (32 * 32);
                if (ray.y < -0.02)
                    sum += shoot_light(&shoot, picture, x, y, 1) * -ray.y * solid_angle / PI;
            }
        shoot_end(&shoot);
    }
    return sum / (0.001 * height);
}

static void no_material_returns_more_light_than_it_receives(void **state) {
    (void)state;
    const char *const kinds[] = {"wood", "paint", "brass", "felt"};
    const double elevations[] = {90, 35, 8};
    for (int k = 0; k < COUNT_OF(kinds); k++)
        for (int i = 0; i < COUNT_OF(elevations); i++) {
            double returned = albedo(kinds[k], elevations[i]);
            if (returned > 1.005 || returned < 0.6) // 0.005 for the sum over pixels
                fail_msg("%s returns %.3f at %g°", kinds[k], returned, elevations[i]);
        }
}

static void the_glow_lights_its_own_side_and_the_moon_has_its_size(void **state) {
    (void)state;
    Shoot shoot =
        shoot_start((RenderOptions){0},
                    HEAD "lights: {}\nsky: {top: '#000000', horizon: '#000000', ground: '#000000', "
                         "glow: [[0, '#ffffff'], [1, '#000000']], glow_toward: [1, 0, 0], "
                         "moon_size: 6, moon_toward: [0, 0.2, -1], moon_color: '#ffffff'}\n"
                         "set: {b: {size: [0.1, 0.1, 0.1], material: m}}\n" SHOT(
                             "at: [0, 0, 1], target: [0, 0, 0], fov: 40"));
    const uint8_t *picture = renderer_draw_color(shoot.renderer, 0);
    assert_true(shoot_light_at(&shoot, picture, (Vec3){0.07, 0, 0.07}) >
                2 * shoot_light_at(&shoot, picture, (Vec3){-0.07, 0, 0.07}));
    picture = renderer_draw_color(shoot.renderer, 24);
    assert_true(shoot_light_at(&shoot, picture, (Vec3){0.07, 0, 0.07}) == 0);
    assert_true(shoot_light_at(&shoot, picture, (Vec3){0.035, 0.2, 0}) > 0.7); // 2° from its centre
    assert_true(shoot_light_at(&shoot, picture, (Vec3){0.075, 0.2, 0}) < 0.1); // 4.2°
    shoot_end(&shoot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_penumbra_is_as_wide_as_geometry_says),
        cmocka_unit_test(a_wall_hides_its_share_of_the_sky),
        cmocka_unit_test(the_sky_enters_a_room_only_when_it_is_opened),
        cmocka_unit_test(a_lit_floor_returns_its_light_as_keyed),
        cmocka_unit_test(occlusion_grounds_an_actor_and_holds_still),
        cmocka_unit_test(no_material_returns_more_light_than_it_receives),
        cmocka_unit_test(the_glow_lights_its_own_side_and_the_moon_has_its_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
