#include "core/base/memory.h"
#include "review/canvas/canvas.h"
#include "review/sheets/sheets.h"
#include "support/printout.h"
#include "support/shoot.h"
#include "support/unit.h"

// A red ball crosses the picture at a steady speed, so its place tells the frame. Only its core is
// measured. A blue ball stands by.
static const char BALLS[] =
    "dowel: 1\nfps: 24\nsize: [321, 181]\nduration: 2\n" GREEN_SKY "materials:\n"
    "  red: {kind: glow, color: '#ff0000', power: 1}\n"
    "  blue: {kind: glow, color: '#0000ff', power: 1}\n"
    "rigs:\n"
    "  red: {parts: {ball: {size: [0.1, 0.1, 0.1], material: red},\n"
    "                core: {at: [0, 0, 0.1], size: [0.02, 0.02, 0.02], material: red}}}\n"
    "  blue: {parts: {ball: {size: [0.1, 0.1, 0.1], material: blue}}}\n"
    "actors:\n"
    "  red: {rig: red, keys: {x: [[0, -1, linear], [2, 1]]}}\n"
    "  blue: {rig: blue, at: [1, 0.6, 0]}\n"
    "shots: [{name: only, from: 0, camera: {at: [0, 0, 10], target: [0, 0, 0], fov: 10}}]\n"
    "measures: {rolls: {signal: {centroid: red.core, axis: x}, rises: 1}}\n";

typedef struct {
    Shoot shoot;
    Printout full, cropped;
} Sheets;

static void print(Sheets *sheets, RenderOptions options, const char *film, Timing timing) {
    sheets->shoot = shoot_start(options, "%s", film);
    FILE *full = printout_open(&sheets->full), *cropped = printout_open(&sheets->cropped);
    proof_sheet_choices(full, cropped, &sheets->shoot.project->film, sheets->shoot.context,
                        &timing);
    printout_read(&sheets->full, full);
    printout_read(&sheets->cropped, cropped);
}

static void print_beat(Sheets *sheets, RenderOptions options, double scored, int onset) {
    Beat beat = {.name = "rolls", .time = scored};
    BeatVerdict verdict = {&beat, 0, onset, onset < 0 ? NAN : onset / 24.0, .ok = false};
    print(sheets, options, BALLS, (Timing){.beats = &verdict, .beat_count = 1});
}

static void release(const Sheets *sheets) {
    printout_release(&sheets->full);
    printout_release(&sheets->cropped);
    shoot_end(&sheets->shoot);
}

// The centre of what is mostly one channel as x and y, and the radius of as large a disc as z.
static Vec3 ball_in(Canvas panel, int channel) {
    Vec3 sum = {0};
    for (int y = 0; y < panel.height; y++)
        for (int x = 0; x < panel.width; x++)
            if (printout_pixel(panel, x, y)[channel] > printout_pixel(panel, x, y)[1] + 30)
                sum = vec_add(sum, (Vec3){x + 0.5, y + 0.5, 1});
    return (Vec3){sum.x / sum.z, sum.y / sum.z, sqrt(sum.z / PI)};
}

static double frame_shown(Canvas panel) {
    double metres_across = 2 * 10 * tan(5 * RADIANS_PER_DEGREE) * 321 / 181;
    return 24 * (1 + (ball_in(panel, 0).x / panel.width - 0.5) * metres_across);
}

static void expect_frames(const Printout *full, int row, int before, int at, int after) {
    const int frames[] = {before, at, after};
    for (int i = 0; i < 3; i++)
        assert_near(frame_shown(full->panels[3 * row + i]), frames[i], 0.25);
}

static void the_middle_panel_is_the_measured_onset(void **state) {
    (void)state;
    Sheets sheets;
    print_beat(&sheets, (RenderOptions){0}, 1.5, 20);
    assert_int_equal(sheets.full.panel_count, 3);
    expect_frames(&sheets.full, 0, 14, 20, 32);
    assert_true(printout_says(&sheets.full, "−0.667 s, early", SHEET_HEADING_SIZE));
    assert_true(printout_says(&sheets.cropped, "0.833 s · frame 20", SHEET_CAPTION_SIZE));
    assert_false(printout_says(&sheets.full, "not seen", SHEET_HEADING_SIZE));
    release(&sheets);
}

static void one_window_holds_the_whole_measured_actor(void **state) {
    (void)state;
    Sheets sheets;
    print_beat(&sheets, (RenderOptions){0}, 0.5, 12);
    assert_int_equal(sheets.cropped.panel_count, 3);
    Vec3 balls[3];
    for (int i = 0; i < 3; i++) {
        balls[i] = ball_in(sheets.cropped.panels[i], 0);
        assert_true(balls[i].z > 2 * ball_in(sheets.full.panels[i], 0).z);
        assert_near(balls[i].z, balls[0].z, 0.5);
        assert_near(ball_in(sheets.cropped.panels[i], 2).z, 0, 0);
    }
    // In a quarter of a second it goes 2.5 radii, and then twice as far.
    assert_near((balls[1].x - balls[0].x) / balls[0].z, 2.5, 0.15);
    assert_near((balls[2].x - balls[1].x) / balls[0].z, 5, 0.3);
    release(&sheets);
}

static void a_beat_not_seen_shows_its_scored_time(void **state) {
    (void)state;
    Sheets sheets;
    print_beat(&sheets, (RenderOptions){0}, 1.25, -1);
    expect_frames(&sheets.full, 0, 24, 30, 42);
    assert_true(printout_says(&sheets.full, "not seen", SHEET_HEADING_SIZE));
    assert_true(printout_says(&sheets.cropped, "not seen", SHEET_HEADING_SIZE));
    release(&sheets);
}

static void frames_stop_at_the_ends_of_the_film(void **state) {
    (void)state;
    Beat beat = {.name = "rolls", .time = 99};
    BeatVerdict verdicts[] = {{&beat, 0, 0, 0, .ok = false},
                              {&beat, 0, 47, 47 / 24.0, .ok = false},
                              {&beat, -1, -1, NAN, .ok = false}};
    Sheets sheets;
    print(&sheets, (RenderOptions){0}, BALLS, (Timing){.beats = verdicts, .beat_count = 3});
    expect_frames(&sheets.full, 0, 0, 0, 12);
    expect_frames(&sheets.full, 1, 41, 47, 47);
    expect_frames(&sheets.full, 2, 41, 47, 47);
    assert_true(printout_says(&sheets.full, "first frame", SHEET_CAPTION_SIZE));
    assert_true(printout_says(&sheets.full, "last frame", SHEET_CAPTION_SIZE));
    release(&sheets);
}

static void of_too_many_beats_a_late_failure_is_kept(void **state) {
    (void)state;
    Beat beat = {.name = "rolls", .time = 0.5};
    BeatVerdict verdicts[200];
    for (int i = 0; i < COUNT_OF(verdicts); i++)
        verdicts[i] = (BeatVerdict){&beat, 0, 12, 0.5, .ok = true};
    verdicts[190] = (BeatVerdict){&beat, 0, 30, 1.25, .ok = false};
    Sheets sheets;
    print(&sheets, (RenderOptions){0}, BALLS, (Timing){.beats = verdicts, .beat_count = 200});
    assert_int_equal(sheets.full.panel_count, 3 * 24);
    expect_frames(&sheets.full, 22, 6, 12, 24);
    expect_frames(&sheets.full, 23, 24, 30, 42);
    assert_true(printout_says(&sheets.full, "Only 24 of the 200 beats", SHEET_CAPTION_SIZE));
    release(&sheets);
}

static void an_empty_film_of_one_frame_has_sheets(void **state) {
    (void)state;
    const char *film = "dowel: 1\nsize: [31, 77]\nfps: 1\nduration: 1\n" GREEN_SKY;
    Sheets sheets;
    print(&sheets, (RenderOptions){0}, film, (Timing){0});
    assert_int_equal(sheets.full.panel_count, 0);
    assert_true(printout_says(&sheets.cropped, "no beats", SHEET_CAPTION_SIZE));
    release(&sheets);

    Beat beat = {.name = "nothing"};
    BeatVerdict verdict = {&beat, -1, -1, NAN, .ok = false};
    print(&sheets, (RenderOptions){0}, film, (Timing){.beats = &verdict, .beat_count = 1});
    assert_int_equal(sheets.cropped.panel_count, 3);
    Canvas panel = sheets.cropped.panels[0];
    assert_near((double)panel.width / panel.height, 31.0 / 77, 0.01);
    release(&sheets);
}

static void threads_and_kernels_change_no_byte(void **state) {
    (void)state;
    Error error;
    Pool *pool = pool_create(3, &error);
    Sheets a, b;
    print_beat(&a, (RenderOptions){.pool = pool}, 1, 20);
    print_beat(&b, (RenderOptions){.scalar = true}, 1, 20);
    assert_int_equal(a.full.size, b.full.size);
    assert_memory_equal(a.full.bytes, b.full.bytes, a.full.size);
    assert_int_equal(a.cropped.size, b.cropped.size);
    assert_memory_equal(a.cropped.bytes, b.cropped.bytes, a.cropped.size);
    release(&a);
    release(&b);
    pool_destroy(pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_middle_panel_is_the_measured_onset),
        cmocka_unit_test(one_window_holds_the_whole_measured_actor),
        cmocka_unit_test(a_beat_not_seen_shows_its_scored_time),
        cmocka_unit_test(frames_stop_at_the_ends_of_the_film),
        cmocka_unit_test(of_too_many_beats_a_late_failure_is_kept),
        cmocka_unit_test(an_empty_film_of_one_frame_has_sheets),
        cmocka_unit_test(threads_and_kernels_change_no_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
