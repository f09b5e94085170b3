// Shorthand for writing the rows of a FieldTable. A row is its key, its help, its type, and any of
// the rest. Only files of tables include this.
#pragma once

#include "core/base/limits.h"
#include "core/base/memory.h"
#include "film/format/field.h"
#include "film/model/film.h"

#define MOST ((double)LIMIT_MAGNITUDE)
#define NUMBER(least, most) .type = FIELD_NUMBER, .low = (least), .high = (most)
#define ANY_NUMBER NUMBER(-MOST, MOST)
#define POSITIVE NUMBER(1 / MOST, MOST)
#define SHARE NUMBER(0, 1)
#define WHOLE(least, most) .type = FIELD_WHOLE, .low = (least), .high = (most)
#define TIME(least) .type = FIELD_TIME, .low = (least), .high = MOST
#define DURATION .type = FIELD_DURATION, .high = MOST
#define CURVE(least, most) .type = FIELD_CURVE, .low = (least), .high = (most)
#define LIMIT .type = FIELD_LIMIT, .high = MOST
#define CHOICE(list) .type = FIELD_CHOICE, .words = (list)
#define NAME(of) .type = FIELD_NAME, .words = (of)
#define STRUCT(fields) .type = FIELD_STRUCT, .table = &(fields)
#define TYPE(name) .type = FIELD_##name
#define FORM(name) .form = FORM_##name
#define TUPLE(how, items, shown) .form = FORM_##how, .count = (items), .pattern = (shown)

#define DEFAULT(...) .has_default = true, .usual = {__VA_ARGS__}
#define OTHERWISE(text) .otherwise = (text)
#define REQUIRED .required = true
#define ONLY(bits) .variants = (bits)
#define BIT(variant) (1U << (variant))

// Where the loader stores it, and what it is then used for.
#define IN(Type, member) .offset = offsetof(Type, member), .size = sizeof(((Type *)0)->member)
#define DRAWN .uses = USE_DRAWN
#define HEARD .uses = USE_HEARD
#define BAKED .uses = USE_BAKED
#define MOVES .uses = (USE_POSED | USE_HEARD)

// Defines NAME_FIELDS from the rows NAME.
#define TABLE(rows, ...)                                                                           \
    const FieldTable rows##_FIELDS = {.fields = rows, COUNT_OF(rows), .name = __VA_ARGS__}
