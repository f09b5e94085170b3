// Equal fingerprints mean equal pixels and samples; and an edit changes no more of them than it
// must.
#include "support/unit.h"

#include "core/base/memory.h"
#include "render/frame/renderer.h"
#include "sound/mix/soundtrack.h"
#include "support/random_film.h"

#include <stdlib.h>

enum { WIDTH = 64, HEIGHT = 40, SOUND = -1 };

// A frame in one quality, or the SOUND.
typedef struct {
    int frame;
    Quality quality;
} Subject;

static Fingerprint fingerprint_of(const Throws *throws, Subject subject) {
    Project *project = random_film(throws);
    RenderContext *context =
        context_create(&project->film, (RenderOptions){WIDTH, HEIGHT, .quality = subject.quality});
    Fingerprint fingerprint = subject.frame == SOUND
                                  ? soundtrack_fingerprint(&project->film)
                                  : context_fingerprint(context, subject.frame, subject.frame + 1);
    context_destroy(context);
    project_destroy(project);
    return fingerprint;
}

static uint64_t hash_sound(const Film *film) {
    Error error;
    Soundtrack *soundtrack = soundtrack_create(film, &error);
    assert_non_null(soundtrack);
    int first = -SAMPLE_RATE, count = 10 * SAMPLE_RATE;
    float *samples = memory_alloc((size_t)count, CHANNEL_COUNT * sizeof *samples);
    soundtrack_read(soundtrack, STEM_ALL, first, count, samples);
    uint64_t hash = hash_bytes(0, samples, (size_t)count * CHANNEL_COUNT * sizeof *samples);
    free(samples);
    soundtrack_destroy(soundtrack);
    return hash;
}

// With the light behind it, in which the faintest change shows.
static uint64_t hash_picture(const Film *film, Subject subject) {
    RenderContext *context =
        context_create(film, (RenderOptions){WIDTH, HEIGHT, .quality = subject.quality});
    Renderer *renderer = renderer_create(context);
    uint64_t hash =
        hash_bytes(0, renderer_draw_color(renderer, subject.frame), (size_t)4 * WIDTH * HEIGHT);
    for (int i = 0; i < 3 * WIDTH * HEIGHT; i++) {
        float light = renderer_light(renderer, i / 3 % WIDTH, i / 3 / WIDTH, i % 3);
        hash = hash_bytes(hash, &light, sizeof light);
    }
    renderer_destroy(renderer);
    context_destroy(context);
    return hash;
}

static uint64_t hash_of(const Throws *throws, Subject subject) {
    Project *project = random_film(throws);
    uint64_t hash =
        subject.frame == SOUND ? hash_sound(&project->film) : hash_picture(&project->film, subject);
    project_destroy(project);
    return hash;
}

// Edits each value of a film in turn, and keeps the edits that the fingerprint does not notice. One
// comparison at the end then judges them all.
static void check_unnoticed_edits(Dice *dice, Subject subject) {
    const Throws first = throws_make(dice);
    Throws edited = first;
    Fingerprint fingerprint = fingerprint_of(&first, subject);
    int unnoticed = 0;
    for (int i = 0; i < RANDOM_FILM_THROWS; i++) {
        edited.values[i] = fmod(first.values[i] + dice_between(dice, 0.4, 0.6), 1);
        if (fingerprint_equal(fingerprint_of(&edited, subject), fingerprint))
            unnoticed++;
        else
            edited.values[i] = first.values[i];
    }
    assert_in_range(unnoticed, 30, RANDOM_FILM_THROWS - 30);
    assert_int_equal(hash_of(&edited, subject), hash_of(&first, subject));
    // Those edits were real: what the fingerprint does not cover has changed.
    Subject other = {subject.frame == SOUND ? 0 : SOUND, QUALITY_DRAFT};
    assert_false(fingerprint_equal(fingerprint_of(&edited, other), fingerprint_of(&first, other)));
}

static void equal_fingerprints_mean_equal_pixels(void **state) {
    (void)state;
    Dice dice = {.seed = 1};
    // At rest, while the door and the lights change, in the travelling shot, and on a cut.
    const Subject subjects[] = {{4, QUALITY_FINAL},  {25, QUALITY_FINAL}, {35, QUALITY_FINAL},
                                {60, QUALITY_FINAL}, {12, QUALITY_DRAFT}, {16, QUALITY_MASTER},
                                {38, QUALITY_MASTER}};
    for (int k = 0; k < COUNT_OF(subjects); k++)
        check_unnoticed_edits(&dice, subjects[k]);
}

static void equal_fingerprints_mean_equal_samples(void **state) {
    (void)state;
    Dice dice = {.seed = 2};
    for (int k = 0; k < 3; k++)
        check_unnoticed_edits(&dice, (Subject){SOUND, QUALITY_DRAFT});
}

static void the_size_and_quality_count_but_not_the_way_of_drawing(void **state) {
    (void)state;
    Dice dice = {.seed = 3};
    Throws throws = throws_make(&dice);
    Project *project = random_film(&throws);
    const RenderOptions options[] = {
        {64, 40, .scalar = false},          {64, 40, .scalar = true, .fresh = true},
        {66, 40, .scalar = false},          {64, 42, .scalar = false},
        {64, 40, .quality = QUALITY_DRAFT}, {64, 40, .quality = QUALITY_MASTER}};
    Fingerprint found[COUNT_OF(options)];
    for (int k = 0; k < COUNT_OF(options); k++) {
        RenderContext *context = context_create(&project->film, options[k]);
        found[k] = context_fingerprint(context, 20, 40);
        context_destroy(context);
        assert_int_equal(fingerprint_equal(found[k], found[0]), k < 2);
    }
    project_destroy(project);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_fingerprints_mean_equal_pixels),
        cmocka_unit_test(equal_fingerprints_mean_equal_samples),
        cmocka_unit_test(the_size_and_quality_count_but_not_the_way_of_drawing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
