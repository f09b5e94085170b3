// This build against golden.txt. `make exact` checks the other builds.
#include "exact/goldens.h"
#include "support/unit.h"

#include <stdlib.h>
#include <string.h>

static void assert_golden(Way way) {
    FILE *golden = fopen("tests/exact/golden.txt", "r"), *found = tmpfile();
    assert_true(golden && found);
    assert_non_null(goldens_write(found, way));
    rewind(found);
    char wanted[80], line[80];
    while (fgets(wanted, sizeof wanted, golden)) {
        assert_non_null(fgets(line, sizeof line, found));
        if (strcmp(line, wanted))
            fail_msg("found %sgolden.txt has %sIf the change is meant, run `make golden`.", line,
                     wanted);
    }
    assert_null(fgets(line, sizeof line, found));
    fclose(found);
    fclose(golden);
}

static void vector_kernels_give_the_golden_hashes(void **state) {
    (void)state;
    assert_golden((Way){.threads = 1});
}

static void so_do_scalar_kernels_on_threads_and_out_of_order(void **state) {
    (void)state;
    assert_golden((Way){.threads = 3, .scalar = true, .order = ORDER_SCATTERED});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vector_kernels_give_the_golden_hashes),
        cmocka_unit_test(so_do_scalar_kernels_on_threads_and_out_of_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
