#include "load/fields/fields.h"

#include "core/base/limits.h"
#include "load/fields/curves.h"

#include <assert.h>
#include <string.h>

// `list` and the names of the table's keys, each once.
static const char *list_keys(Arena *arena, const char *list, const FieldTable *table, int variant) {
    for (const Field *field = table->fields; field < table->fields + table->count; field++)
        if (field_find(table, variant, field->name) == field)
            list = arena_format(arena, "%s%s%s", list, *list ? " " : "", field->name);
    return table->shared ? list_keys(arena, list, table->shared, variant) : list;
}

Fields fields_open(Reader *reader, const Node *node, const FieldTable *table, int variant) {
    const char *known = NULL;
    for (int i = 0, count = read_map(reader, node); i < count; i++) {
        if (field_find(table, variant, node->items[i]->key))
            continue;
        known = known ? known : list_keys(reader->arena, "", table, variant);
        read_unknown_key(reader, (Node *)node, i, known);
    }
    return (Fields){reader, node, table, variant};
}

static const Node *node_of(Fields fields, const Field *field) {
    assert(field);
    return field->required ? read_required(fields.reader, fields.node, field->name)
                           : node_get(fields.node, field->name);
}

static double number_of(Reader *reader, const Field *field, const Node *node, double fallback) {
    if (field->type == FIELD_WHOLE)
        return read_whole(reader, node, (int)field->low, (int)field->high, (int)fallback);
    if (field->type == FIELD_DURATION && field->low == 0)
        return read_duration(reader, node, fallback);
    if (field->type == FIELD_DURATION)
        return read_length(reader, node, fallback);
    if (field->type == FIELD_TIME)
        return read_time(reader, node, fallback);
    return field->low == 1.0 / LIMIT_MAGNITUDE
               ? read_positive(reader, node, fallback)
               : read_between(reader, node, field->low, field->high, fallback);
}

static double usual_number(const Field *field, double fallback) {
    return field->has_default ? field->usual[0] : fallback;
}

static Limit limit_of(Reader *reader, const Field *field, const Node *node, Limit usual) {
    if (!node)
        return (Limit){usual.most, false, usual.waived};
    if (!strcmp(node->text, "none"))
        return (Limit){INFINITY, false, usual.waived || isfinite(usual.most)};
    return (Limit){read_between(reader, node, field->low, field->high, usual.most), true, false};
}

static void store(Reader *reader, const Field *field, const Node *node, void *at) {
    Vec3 vector = {field->usual[0], field->usual[1], field->usual[2]};
    switch (field->type) {
    case FIELD_WHOLE:
        *(int *)at = (int)number_of(reader, field, node, usual_number(field, *(int *)at));
        break;
    case FIELD_FLAG:
        *(bool *)at = read_flag(reader, node, vector.x != 0);
        break;
    case FIELD_CHOICE:
        *(int *)at = read_choice(reader, node, field->words, (int)vector.x);
        break;
    case FIELD_TEXT:
        *(const char **)at = read_text(reader, node, *(const char **)at);
        break;
    case FIELD_VECTOR:
        *(Vec3 *)at = read_vec3(reader, node, vector);
        break;
    case FIELD_COLOR:
        *(Color *)at = read_color(reader, node, (int)vector.x);
        break;
    case FIELD_CURVE:
        *(Curve *)at = read_curve_between(reader, node, field->low, field->high,
                                          clamp(vector.x, field->low, field->high));
        break;
    case FIELD_VECTOR_CURVE:
        *(Curve3 *)at = read_curve3(reader, node, vector);
        break;
    case FIELD_COLOR_CURVE:
        *(Curve3 *)at = read_color_curve(reader, node, (int)vector.x);
        break;
    case FIELD_LIMIT:
        *(Limit *)at =
            limit_of(reader, field, node, (Limit){.most = usual_number(field, INFINITY)});
        break;
    default:
        assert(field->type <= FIELD_DURATION);
        *(double *)at = number_of(reader, field, node, usual_number(field, *(double *)at));
    }
}

void fields_store(Fields fields, void *target) {
    const FieldTable *table = fields.table;
    for (const Field *field = table->fields; field < table->fields + table->count; field++) {
        if (!field->size || !field_applies(field, fields.variant))
            continue;
        const Node *node = node_of(fields, field);
        if (node || field->has_default || field->type == FIELD_LIMIT)
            store(fields.reader, field, node, (char *)target + field->offset);
    }
}

Fields fields_read(Reader *reader, const Node *node, const FieldTable *table, void *target) {
    Fields fields = fields_open(reader, node, table, ANY_VARIANT);
    fields_store(fields, target);
    return fields;
}

const Node *field_node(Fields fields, const char *key) {
    return node_of(fields, field_row(fields, key));
}

double field_number(Fields fields, const char *key, double fallback) {
    const Field *field = field_row(fields, key);
    return number_of(fields.reader, field, node_of(fields, field), usual_number(field, fallback));
}

int field_choice(Fields fields, const char *key, int fallback) {
    const Field *field = field_row(fields, key);
    const Node *node = node_of(fields, field);
    int usual = (int)usual_number(field, fallback);
    return field->type == FIELD_FLAG ? read_flag(fields.reader, node, usual)
                                     : read_choice(fields.reader, node, field->words, usual);
}

Vec3 field_vector(Fields fields, const char *key) {
    const Field *field = field_row(fields, key);
    return read_vec3(fields.reader, node_of(fields, field),
                     (Vec3){field->usual[0], field->usual[1], field->usual[2]});
}

void field_numbers(Fields fields, const char *key, double *values) {
    Reader *reader = fields.reader;
    const Field *field = field_row(fields, key);
    const Node *node = node_of(fields, field);
    bool may_be_one = field->form == FORM_ONE_OR_TUPLE;
    bool is_one = may_be_one && node && node->kind == NODE_SCALAR;
    bool is_tuple =
        node && !is_one &&
        read_tuple(reader, node, field->count,
                   may_be_one ? arena_format(reader->arena, "a number, or %s", field->pattern)
                              : field->pattern);
    for (int i = 0; i < field->count; i++)
        values[i] = number_of(reader, field,
                              is_one     ? node
                              : is_tuple ? node->items[i]
                                         : NULL,
                              field->has_default ? field->usual[may_be_one ? 0 : i] : values[i]);
}

int field_reference(Fields fields, const char *key, const Names *names) {
    const Field *field = field_row(fields, key);
    return read_reference(fields.reader, node_of(fields, field), names, field->words);
}

Limit field_limit(Fields fields, const char *key, Limit usual) {
    const Field *field = field_row(fields, key);
    return limit_of(fields.reader, field, node_of(fields, field), usual);
}
