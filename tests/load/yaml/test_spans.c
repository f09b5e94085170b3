#include "support/unit.h"

#include "core/base/memory.h"
#include "load/tables/csv.h"
#include "load/yaml/yaml.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define BOM "\xef\xbb\xbf"

typedef struct {
    Arena *arena;
    const char *bytes;
    char path[32];
} SavedFile;

static SavedFile save(const char *bytes) {
    SavedFile file = {arena_create(), bytes, "/tmp/dowel-spans-XXXXXX"};
    int descriptor = mkstemp(file.path);
    assert_int_equal(write(descriptor, bytes, strlen(bytes)), strlen(bytes));
    close(descriptor);
    return file;
}

static void discard(const SavedFile *file, Report *report) {
    assert_int_equal(report->error_count, 0);
    unlink(file->path);
    report_release(report);
    arena_destroy(file->arena);
}

static void assert_span(const SavedFile *file, const Node *node, const char *expected) {
    assert_non_null(node);
    size_t length = (size_t)(node->span.end - node->span.start);
    assert_string_equal(arena_text(file->arena, file->bytes + node->span.start, length), expected);
}

static const char *with_line_ends(Arena *arena, const char *text, const char *line_end) {
    const char *result = "";
    for (; *text; text++)
        result = *text == '\n' ? arena_format(arena, "%s%s", result, line_end)
                               : arena_format(arena, "%s%c", result, *text);
    return result;
}

static void yaml_spans_count_the_bytes_as_saved(void **state) {
    (void)state;
    static const char TEXT[] = "# é\n"
                               "plain: zoe\u0301 😀 # note\n"
                               "pair: \"\\ud83d\\ude00\"\n"
                               "anchored: &a !!str # why\n  1.5\n"
                               "alias: *a\n"
                               "flow: &b [1, {x: -2}, y: 3 ]\n"
                               "block:\n  - one\n  - &c k: *a\n\n# after\n"
                               "folded: two\n  lines\n"
                               "empty:\n"
                               "last: 'it''s'";
    static const char *const SPANS[][2] = {{"plain", "zoe\u0301 😀"},
                                           {"pair", "\"\\ud83d\\ude00\""},
                                           {"anchored", "1.5"},
                                           {"alias", "1.5"},
                                           {"flow", "[1, {x: -2}, y: 3 ]"},
                                           {"block", "- one\n  - &c k: *a"},
                                           {"folded", "two\n  lines"},
                                           {"empty", ""},
                                           {"last", "'it''s'"}};
    static const char *const LINE_ENDS[] = {"\n", "\r\n", "\r"};
    Arena *arena = arena_create();
    for (int i = 0; i < 2 * COUNT_OF(LINE_ENDS); i++) {
        const char *line_end = LINE_ENDS[i / 2], *text = with_line_ends(arena, TEXT, line_end);
        SavedFile file = save(arena_format(arena, "%s%s", i % 2 ? BOM : "", text));
        Report report = {0};
        const Node *root = document_read(file.arena, file.path, (Origin){0}, &report);
        for (int k = 0; k < COUNT_OF(SPANS); k++)
            assert_span(&file, node_get(root, SPANS[k][0]),
                        with_line_ends(arena, SPANS[k][1], line_end));
        const Node *flow = node_get(root, "flow");
        assert_span(&file, node_get(flow->items[1], "x"), "-2");
        assert_span(&file, flow->items[2], "y: 3");
        assert_span(&file, root, strstr(text, "plain"));
        assert_int_equal(file.bytes[node_get(root, "empty")->span.start - 1], ':');
        assert_string_equal(node_get(root, "plain")->text, "zo\u00e9 😀");
        assert_string_equal(node_verbatim(node_get(root, "plain")), "zoe\u0301 😀");
        discard(&file, &report);
    }
    arena_destroy(arena);
}

static void csv_spans_count_the_bytes_as_saved(void **state) {
    (void)state;
    SavedFile file = save(BOM "t;x;\xb0\r\n\r\n0; 1,5 ;\"a\r\n\"\"b\"\r\n1;;2");
    Report report = {0};
    char separator;
    const Node *rows = csv_read_table(file.arena, &report, file.path, (Origin){0},
                                      &(Node){.text = "t"}, &(Node){.text = "x"}, &separator);
    static const char *const CELLS[3][3] = {
        {"t", "x", "\xb0"}, {"0", "1,5", "\"a\r\n\"\"b\""}, {"1", "", "2"}};
    assert_int_equal(rows->count, 3);
    for (int i = 0; i < 9; i++)
        assert_span(&file, rows->items[i / 3]->items[i % 3], CELLS[i / 3][i % 3]);
    discard(&file, &report);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(yaml_spans_count_the_bytes_as_saved),
        cmocka_unit_test(csv_spans_count_the_bytes_as_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
