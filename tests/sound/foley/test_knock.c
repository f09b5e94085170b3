#include "support/unit.h"

#include "sound/foley/foley.h"
#include "support/acoustics.h"

#include <stdlib.h>

enum { ONSET = SAMPLE_RATE / 50 };

static const Strike USUAL = {.foot = {0.04, 0.02, 0.03}, .ground = {1, 0.015, 0.07}, .speed = 0.6};

static double level_at(double speed) {
    Strike strike = USUAL;
    strike.speed = speed;
    Clip clip = knock_render(&strike);
    double level = acoustics_level(clip.samples, ONSET, 1);
    free(clip.samples);
    return level;
}

static double strongest(Strike strike, double low, double high) {
    Clip clip = knock_render(&strike);
    double frequency = acoustics_strongest(clip.samples, ONSET, low, high);
    free(clip.samples);
    return frequency;
}

static void a_knock_starts_at_its_peak_and_dies_away(void **state) {
    (void)state;
    Clip clip = knock_render(&USUAL);
    assert_true(clip.samples[0] > 0.05);
    assert_near(acoustics_peak(clip.samples, clip.count), clip.samples[0], 0);
    assert_true(acoustics_peak(clip.samples + clip.count - ONSET, ONSET) < 1e-4);
    free(clip.samples);
}

// Calls are at -15 dBFS and soft lines near -28.
static void knocks_lie_under_calls_and_near_soft_lines(void **state) {
    (void)state;
    assert_true(level_at(1.5) < -15 - 8);
    assert_true(level_at(0.1) > -28 - 15);
    assert_true(level_at(0.5) > level_at(0.1) + 4);
    assert_true(level_at(1.5) > level_at(0.5) + 3);
    assert_true(level_at(1000) < -15);
}

static void a_foot_of_twice_the_size_rings_an_octave_lower(void **state) {
    (void)state;
    Strike small = USUAL, large = USUAL;
    small.foot = vec_scale(USUAL.foot, 0.5);
    assert_near(strongest(small, 700, 4000) / strongest(large, 700, 4000), 2, 0.03);
}

static void a_thicker_floor_rings_higher(void **state) {
    (void)state;
    Strike thick = USUAL;
    thick.ground.y *= 2;
    assert_true(strongest(thick, 80, 600) > 1.5 * strongest(USUAL, 80, 600));
}

// How far the level has fallen after 40 ms, in dB.
static double decay_of(MaterialKind foot, MaterialKind ground) {
    Strike strike = USUAL;
    strike.foot_kind = foot;
    strike.ground_kind = ground;
    Clip clip = knock_render(&strike);
    double fall = acoustics_level(clip.samples, ONSET, 1) -
                  acoustics_level(clip.samples + 2 * ONSET, ONSET, 1);
    free(clip.samples);
    return fall;
}

static void brass_rings_longer_than_wood_and_felt_thuds(void **state) {
    (void)state;
    double wood = decay_of(MATERIAL_WOOD, MATERIAL_WOOD);
    assert_true(decay_of(MATERIAL_BRASS, MATERIAL_WOOD) < wood - 3);
    assert_true(decay_of(MATERIAL_FELT, MATERIAL_FELT) > wood + 10);
    Strike rug = USUAL;
    rug.ground_kind = MATERIAL_FELT;
    Clip clip = knock_render(&rug);
    assert_true(acoustics_level(clip.samples, ONSET, 1) < level_at(USUAL.speed) - 6);
    free(clip.samples);
}

static void no_two_are_alike(void **state) {
    (void)state;
    Clip first = knock_render(&USUAL);
    for (Strike strike = USUAL; ++strike.seed < 20;) {
        Clip other = knock_render(&strike);
        for (int i = 0; i < ONSET; i++)
            other.samples[i] -= first.samples[i];
        assert_true(acoustics_level(other.samples, ONSET, 1) > level_at(USUAL.speed) - 15);
        free(other.samples);
    }
    free(first.samples);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_knock_starts_at_its_peak_and_dies_away),
        cmocka_unit_test(knocks_lie_under_calls_and_near_soft_lines),
        cmocka_unit_test(a_foot_of_twice_the_size_rings_an_octave_lower),
        cmocka_unit_test(a_thicker_floor_rings_higher),
        cmocka_unit_test(brass_rings_longer_than_wood_and_felt_thuds),
        cmocka_unit_test(no_two_are_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
