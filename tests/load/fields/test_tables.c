// Each row of the format's tables agrees with the member that it is stored in.
#include "support/unit.h"

#include "film/format/digest.h"
#include "load/fields/fields.h"

static const size_t SIZES[FIELD_TYPE_COUNT] = {
    [FIELD_NUMBER] = sizeof(double),       [FIELD_WHOLE] = sizeof(int),
    [FIELD_TIME] = sizeof(double),         [FIELD_DURATION] = sizeof(double),
    [FIELD_FLAG] = sizeof(bool),           [FIELD_CHOICE] = sizeof(int),
    [FIELD_TEXT] = sizeof(char *),         [FIELD_VECTOR] = sizeof(Vec3),
    [FIELD_COLOR] = sizeof(Color),         [FIELD_CURVE] = sizeof(Curve),
    [FIELD_VECTOR_CURVE] = sizeof(Curve3), [FIELD_COLOR_CURVE] = sizeof(Curve3),
    [FIELD_LIMIT] = sizeof(Limit)};

// Returns the number of rows in it and beneath it.
static int check_table(const FieldTable *table) {
    int rows = 0;
    for (int i = 0; table && i < table->count + (table->others != NULL); i++) {
        const Field *field = i < table->count ? &table->fields[i] : table->others;
        if (field->size && (field->size != SIZES[field->type] || field->form != FORM_ONE))
            fail_msg("%s: '%s' is stored in a member of another type", table->name, field->name);
        if (field->has_default && field->low < field->high &&
            (field->usual[0] < field->low || field->usual[0] > field->high))
            fail_msg("%s: the default of '%s' is out of its range", table->name, field->name);
        for (int j = 0; j < i && i < table->count; j++) {
            const Field *other = &table->fields[j];
            bool apart = field->variants && other->variants && !(field->variants & other->variants);
            if (!strcmp(other->name, field->name) && !apart)
                fail_msg("%s: '%s' has two rows for one variant", table->name, field->name);
        }
        rows += 1 + check_table(field->table) + check_table(field->or_table);
    }
    return table ? rows + check_table(table->shared) : 0;
}

static void every_row_fits_its_member(void **state) {
    (void)state;
    assert_true(check_table(&FILM_FIELDS) > 250);
}

static void every_kind_of_material_has_a_word_and_traits(void **state) {
    (void)state;
    Arena *arena = arena_create();
    assert_int_equal(words_split(arena, MATERIAL_KINDS).count, MATERIAL_KIND_COUNT);
    for (int kind = 0; kind < MATERIAL_KIND_COUNT; kind++)
        assert_true(MATERIAL_TRAITS[kind].timbre.pitch > 0);
    arena_destroy(arena);
}

typedef struct {
    double old, added;
} Grown;

static uint64_t hash_of(int rows, Grown value, unsigned uses) {
    const Field fields[] = {
        {"old", .offset = offsetof(Grown, old), .size = sizeof(double), .uses = USE_DRAWN},
        {"added", .offset = offsetof(Grown, added), .size = sizeof(double), .uses = USE_DRAWN,
         .usual = {7}}};
    Digest digest = {0};
    digest_fields(&digest, &(FieldTable){"grown", fields, .count = rows}, &value, uses, NAN);
    return digest_finish(&digest).low;
}

static void a_new_key_changes_a_fingerprint_only_where_it_is_used(void **state) {
    (void)state;
    uint64_t before = hash_of(1, (Grown){3, 0}, USE_DRAWN);
    assert_true(hash_of(2, (Grown){3, 7}, USE_DRAWN) == before);
    assert_true(hash_of(2, (Grown){3, 8}, USE_DRAWN) != before);
    assert_true(hash_of(2, (Grown){0, 3}, USE_DRAWN) != before);
    assert_true(hash_of(2, (Grown){3, 8}, USE_HEARD) == hash_of(2, (Grown){3, 7}, USE_HEARD));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_row_fits_its_member),
        cmocka_unit_test(every_kind_of_material_has_a_word_and_traits),
        cmocka_unit_test(a_new_key_changes_a_fingerprint_only_where_it_is_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
