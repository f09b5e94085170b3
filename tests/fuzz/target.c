#include "fuzz/target.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void fuzz_fail(const char *what, const char *file, int line) {
    fprintf(stderr, "%s:%d: required: %s\n", file, line, what);
    abort();
}

Input input_cut(Input *rest, char separator) {
    const char *found = memchr(rest->bytes, separator, rest->size);
    Input head = {rest->bytes, found ? (size_t)(found - rest->bytes) : rest->size};
    size_t taken = head.size + (found != NULL);
    *rest = (Input){rest->bytes + taken, rest->size - taken};
    return head;
}

void require_explained(Report *report, bool accepted) {
    REQUIRE(accepted == (report->error_count == 0));
    for (int i = 0; i < report->count; i++) {
        const Finding *found = &report->findings[i];
        REQUIRE(found->origin.file && found->origin.line >= 0 && found->message[0]);
    }
    report_release(report);
}

void require_curve(Curve curve) {
    for (int i = 0; i < curve.count; i++) {
        double time = curve.keys[i].time, before = i ? curve.keys[i - 1].time : time - 1;
        REQUIRE(isfinite(time) && isfinite(curve.keys[i].value) && before < time);
        REQUIRE(isfinite(curve_at(curve, (before + time) / 2)));
    }
}

void require_samples(const float *samples, int count) {
    for (int i = 0; i < count; i++)
        REQUIRE(fabsf(samples[i]) <= 1);
}
