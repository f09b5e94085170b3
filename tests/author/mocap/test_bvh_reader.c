#include "author/mocap/mocap.h"
#include "core/math/transform.h"
#include "support/unit.h"

#include <stdlib.h>
#include <string.h>

static const char TAKE[] =
    "HIERARCHY\nROOT hips {\nOFFSET 0 9 0\nCHANNELS 2 Xposition Yrotation\n"
    "JOINT l {\nOFFSET 1 0 0\nCHANNELS 1 Zrotation\nEnd Site {\nOFFSET 0 -9 1\n}\n}\n"
    "JOINT r {\nOFFSET -1 0 0\nCHANNELS 0\nEnd Site {\nOFFSET 0 -9 1\n}\n}\n}\n"
    "MOTION\nFrames: 2\nFrame Time: .04\n1.5 -2e1 3\n4 5 6\n";

// The copy has no byte to spare, so that a sanitizer sees any reading past its end.
static int rows_imported(size_t size, size_t place, char byte) {
    char *bytes = malloc(size);
    memcpy(bytes, TAKE, size);
    bytes[place] = byte;
    Arena *arena = arena_create();
    Report report = {0};
    const Import *import = import_bvh(arena, bytes, size, "take.bvh", (ImportChoices){0}, &report);
    int rows = import ? import->bvh.row_count : 0;
    assert_true(rows ? report.error_count == 0 : report.error_count == 1);
    report_release(&report);
    arena_destroy(arena);
    free(bytes);
    return rows;
}

static void a_file_cut_anywhere_keeps_its_whole_rows(void **state) {
    (void)state;
    size_t first = (size_t)(strstr(TAKE, "\n4 5 6") + 1 - TAKE), second = strlen(TAKE) - 1;
    for (size_t size = 1; size <= strlen(TAKE); size++)
        assert_int_equal(rows_imported(size, 0, 'H'), (size >= first) + (size >= second));
}

static void any_changed_byte_gives_a_film_or_one_mistake(void **state) {
    (void)state;
    static const char BYTES[] = "09}\xff"; // and its terminator
    for (size_t place = 0; place < strlen(TAKE); place++)
        for (size_t i = 0; i < sizeof BYTES; i++)
            assert_true(rows_imported(strlen(TAKE), place, BYTES[i]) <= 2);
}

static void angles_go_on_through_the_pole_and_past_a_whole_turn(void **state) {
    (void)state;
    Angles found = {0, 0, 0};
    for (int pitch = 0; pitch <= 720; pitch += 10) {
        Transform turn = transform_make((Vec3){0, 0, 0}, (Angles){20, pitch, -30});
        found = euler_nearest(&turn, found);
        assert_true(fabs(found.yaw - 20) + fabs(found.pitch - pitch) + fabs(found.roll + 30) <
                    1e-9);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_cut_anywhere_keeps_its_whole_rows),
        cmocka_unit_test(any_changed_byte_gives_a_film_or_one_mistake),
        cmocka_unit_test(angles_go_on_through_the_pole_and_past_a_whole_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
