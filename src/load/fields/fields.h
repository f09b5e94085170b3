// Reads a map by its table of fields. Ranges, defaults and required keys all come from the table.
#pragma once

#include "film/format/field.h"
#include "load/fields/reader.h"

// In film_fields.c.
extern const FieldTable FILM_FIELDS, SCORE_FIELDS, BEAT_FIELDS, SIGNAL_FIELDS, PLANE_FIELDS,
    MEASURE_FIELDS, CHECK_FIELDS, INVARIANT_FIELDS, PROOF_FIELDS, ACTOR_LIMIT_FIELDS,
    PASSAGE_LIMIT_FIELDS, PASSAGE_FIELDS, PASSAGES_FIELDS, SOUND_LIMIT_FIELDS, ANSWER_FIELDS,
    STATEMENT_FIELDS, TEMPO_FIELDS, TEMPO_CHANGE_FIELDS;

// A map that is being read. `node` is NULL for one that was left out, which gives the defaults.
typedef struct {
    Reader *reader;
    const Node *node;
    const FieldTable *table;
    int variant;
} Fields;

// Checks that `node` is a map with no key outside the table. A key that plainly stands for a known
// one is renamed, so that its value is checked and is not missed.
Fields fields_open(Reader *reader, const Node *node, const FieldTable *table, int variant);
// Fills each member of `target` that has a row. One with no value and no default is left alone.
void fields_store(Fields fields, void *target);
// Both of those, for a table with no variants.
Fields fields_read(Reader *reader, const Node *node, const FieldTable *table, void *target);

// These read one key that the table does not store. A required one that is missing is reported.
const Node *field_node(Fields fields, const char *key);
// A number or a time; or `fallback`, when it has neither a sound value nor a default.
double field_number(Fields fields, const char *key, double fallback);
// The index of a word, or a flag, likewise.
int field_choice(Fields fields, const char *key, int fallback);
Vec3 field_vector(Fields fields, const char *key);
// A tuple of numbers, or one for all where that is allowed. `values` starts with the fallbacks.
void field_numbers(Fields fields, const char *key, double *values);
// The index of the name among `names`, or -1.
int field_reference(Fields fields, const char *key, const Names *names);
// A limit that is left out keeps the value of `usual`.
Limit field_limit(Fields fields, const char *key, Limit usual);

static inline const Field *field_row(Fields fields, const char *key) {
    return field_find(fields.table, fields.variant, key);
}
