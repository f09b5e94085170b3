#include "support/unit.h"

#include "core/base/hash.h"

enum { SIZE = 7000 }; // several times what a digest holds at once

static Fingerprint in_pieces(const unsigned char *bytes, int piece) {
    Digest digest = {0};
    for (int at = 0; at < SIZE; at += piece)
        digest_bytes(&digest, bytes + at, (size_t)(SIZE - at < piece ? SIZE - at : piece));
    return digest_finish(&digest);
}

static void every_byte_counts_however_they_are_fed(void **state) {
    (void)state;
    unsigned char bytes[SIZE] = {0};
    Fingerprint whole = in_pieces(bytes, SIZE);
    for (int i = 0; i < SIZE; i++) {
        assert_true(fingerprint_equal(in_pieces(bytes, 100 + i), whole));
        bytes[i] = 1;
        assert_false(fingerprint_equal(in_pieces(bytes, SIZE), whole));
        bytes[i] = 0;
    }
}

static Fingerprint of_texts(const char *first, const char *second) {
    Digest digest = {0};
    digest_text(&digest, first);
    digest_text(&digest, second);
    return digest_finish(&digest);
}

static void texts_do_not_run_together(void **state) {
    (void)state;
    char copy[] = "ab";
    assert_true(fingerprint_equal(of_texts("ab", "c"), of_texts(copy, "c")));
    assert_false(fingerprint_equal(of_texts("ab", "c"), of_texts("a", "bc")));
    assert_false(fingerprint_equal(of_texts("", "c"), of_texts(NULL, "c")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_byte_counts_however_they_are_fed),
        cmocka_unit_test(texts_do_not_run_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
