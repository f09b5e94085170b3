#include "support/unit.h"

#include "core/base/json.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Json json;
    char *text;
    size_t size;
} Sheet;

static Json *start(Sheet *sheet, int indented_depth) {
    sheet->json = json_writer(open_memstream(&sheet->text, &sheet->size), indented_depth);
    return &sheet->json;
}

static void expect(Sheet *sheet, const char *text) {
    assert_int_equal(fclose(sheet->json.stream), 0);
    assert_string_equal(sheet->text, text);
    free(sheet->text);
}

static void write_table(Json *json) {
    json_object(json, NULL);
    json_bool(json, "ok", true);
    json_array(json, "none");
    json_end(json);
    json_array(json, "rows");
    json_doubles(json, NULL, (double[]){1, 0.5}, 2);
    json_object(json, NULL);
    json_int(json, "n", -3);
    json_string(json, "name", NULL);
    json_end(json);
    json_end(json);
    json_end(json);
}

static void only_the_outer_levels_are_indented(void **state) {
    (void)state;
    Sheet sheet;
    write_table(start(&sheet, 0));
    expect(&sheet,
           "{\"ok\": true, \"none\": [], \"rows\": [[1.0, 0.5], {\"n\": -3, \"name\": null}]}\n");
    write_table(start(&sheet, 2));
    expect(&sheet, "{\n  \"ok\": true,\n  \"none\": [],\n  \"rows\": [\n    [1.0, 0.5],\n"
                   "    {\"n\": -3, \"name\": null}\n  ]\n}\n");
}

static void text_is_escaped_and_stays_utf8(void **state) {
    (void)state;
    Sheet sheet;
    Json *json = start(&sheet, 0);
    json_string(json, NULL, "\"a\\b\"\n\t é 木 🎬");
    json_string(json, NULL, "\xff \xe6\x9c \xed\xa0\x80 \xc3");
    expect(&sheet, "\"\\\"a\\\\b\\\"\\n\\u0009 é 木 🎬\"\n"
                   "\"\\ufffd \\ufffd\\ufffd \\ufffd\\ufffd\\ufffd \\ufffd\"\n");
}

static void numbers_are_short(void **state) {
    (void)state;
    Sheet sheet;
    Json *json = start(&sheet, 0);
    json_doubles(json, NULL, (double[]){0.1, 0.1 + 0.2, 1.0 / 3, -0.0, 1e21, NAN, -INFINITY}, 7);
    json_fixed(json, NULL, 1.04166, 3);
    json_fixed(json, NULL, -0.0004, 3);
    json_fixed(json, NULL, -0.0006, 3);
    json_fixed(json, NULL, NAN, 3);
    expect(&sheet, "[0.1, 0.30000000000000004, 0.3333333333333333, -0.0, 1e+21, null, null]\n"
                   "1.042\n0.000\n-0.001\nnull\n");
}

static void any_double_reads_back_exactly(void **state) {
    (void)state;
    for (uint64_t i = 0; i < 5000; i++) {
        uint64_t bits = random_bits(7, i);
        double value;
        memcpy(&value, &bits, sizeof value);
        if (!isfinite(value))
            continue;
        Sheet sheet;
        json_double(start(&sheet, 0), NULL, value);
        assert_int_equal(fclose(sheet.json.stream), 0);
        double read = strtod(sheet.text, NULL);
        assert_memory_equal(&read, &value, sizeof value);
        free(sheet.text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_outer_levels_are_indented),
        cmocka_unit_test(text_is_escaped_and_stays_utf8),
        cmocka_unit_test(numbers_are_short),
        cmocka_unit_test(any_double_reads_back_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
