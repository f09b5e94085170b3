#include "support/unit.h"

#include "core/base/memory.h"
#include "support/project.h"

// Follows the text under test, so that the lines of that text count from 1.
#define STAGE                                                                                      \
    "\ndowel: 1\nfps: 24\nsize: [640, 360]\nduration: 3\n"                                         \
    "rigs: {peg: {joints: {root: {}}, controls: {gape: {root.pitch: -9}}}}\n"                      \
    "actors: {ann: {rig: peg}, bob: {rig: peg}}\n"                                                 \
    "shots: [{name: wide, from: 0, camera: {at: [0, 1, 3], target: [0, 0, 0], fov: 35}}]\n"

static void lines_are_sorted_and_take_their_speakers_voices(void **state) {
    (void)state;
    Project *project = project_from_text("voices: {bob: {tract: 1.1}, narrator: {pitch: 190}}\n"
                                         "lines:\n"
                                         "  late: {time: 48f, text: Bye, speaker: narrator}\n"
                                         "  b: {time: 1, text: Hi, speaker: bob, manner: call}\n"
                                         "  a: {time: 1, text: Oh}" STAGE);
    const Line *lines = project->film.audio.lines;
    assert_int_equal(project->film.audio.line_count, 3);
    assert_string_equal(lines[0].text, "Oh");
    assert_int_equal(lines[0].speaker, -1);
    assert_int_equal(lines[0].manner, MANNER_NEUTRAL);
    assert_string_equal(project->film.actors[lines[1].speaker].name, "bob");
    assert_int_equal(lines[1].manner, MANNER_CALL);
    assert_near(lines[1].voice.pitch, 110, 0);
    assert_near(lines[1].voice.tract, 1.1, 0);
    assert_near(lines[2].time, 2, 0);
    assert_int_equal(lines[2].speaker, -1);
    assert_near(lines[2].voice.pitch, 190, 0);
    project_destroy(project);
}

static void mistakes_are_errors(void **state) {
    (void)state;
    assert_finding("lines: {a: {text: Hi}}" STAGE, SEVERITY_ERROR, 1, "time");
    assert_finding("lines: {a: {time: 1}}" STAGE, SEVERITY_ERROR, 1, "text");
    assert_finding("lines: {a: {time: -1, text: Hi}}" STAGE, SEVERITY_ERROR, 1, "before the film");
    assert_finding("lines: {a: {time: 1, text: Hi, speaker: bib}}" STAGE, SEVERITY_ERROR, 1, "bob");
    assert_finding("lines: {a: {time: 1, text: Hi, manner: sofft}}" STAGE, SEVERITY_ERROR, 1,
                   "sofft");
    assert_finding("lines: {a: {time: 1, text: Hi, maner: soft}}" STAGE, SEVERITY_ERROR, 1,
                   "manner");
    assert_finding("voices: {ann: {pitch: 5}}" STAGE, SEVERITY_ERROR, 1, "60");
    assert_finding("voices: {ann: {tract: 17}}" STAGE, SEVERITY_ERROR, 1, "1.3");
}

#define LINE(fields) "lines: {a: {time: 1, text: Come here, " fields "}}" STAGE

static void mistakes_of_delivery_are_errors(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {LINE("stress: hear"), "did you mean 'here'"},
        {LINE("stress: [come, her]"), "did you mean 'here'"},
        {LINE("stress: come here"), "not one word"},
        {LINE("stress: []"), "at least one"},
        {LINE("pitch: 200"), "semitones"},
        {LINE("pitch: [[0, 0], [0.2, 40]]"), "12"},
        {LINE("pace: 0"), "0.5"},
        {LINE("phonemes: {cume: K UW M}"), "did you mean 'come'"},
        {LINE("phonemes: {come: K AHH M}"), "did you mean 'ah'"},
        {LINE("phonemes: {come: K1 AH M}"), "only a vowel"},
        {LINE("phonemes: {come: ' '}"), "1 to 60"},
        {LINE("speaker: ann, drives: gap"), "did you mean 'gape'"},
        {LINE("drives: gape"), "must be an actor"},
        {"voices: {ann: {drives: gap}}" STAGE, "did you mean 'gape'"},
        {"lines: {a: {time: 1, text: 木, speaker: ann, drives: gape}}" STAGE, "U+6728"}};
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_finding(CASES[i][0], SEVERITY_ERROR, 1, CASES[i][1]);
}

static void what_will_not_be_heard_is_a_warning(void **state) {
    (void)state;
    assert_finding("lines: {a: {time: 3, text: Hi}}" STAGE, SEVERITY_WARNING, 1, "after the film");
    assert_finding("voices: {anne: {pitch: 200}}" STAGE, SEVERITY_WARNING, 1, "'anne'");
    assert_finding(LINE("pitch: [[1, 0], [1.5, 3]]"), SEVERITY_WARNING, 1, "from the line's start");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_are_sorted_and_take_their_speakers_voices),
        cmocka_unit_test(mistakes_are_errors),
        cmocka_unit_test(mistakes_of_delivery_are_errors),
        cmocka_unit_test(what_will_not_be_heard_is_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
