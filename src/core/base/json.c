#include "core/base/json.h"

#include "core/base/utf8.h"

#include <assert.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// Numbers go through printf, which writes a decimal point because Dowel never calls setlocale().

Json json_writer(FILE *stream, int indented_depth) {
    return (Json){.stream = stream, .indented_depth = indented_depth};
}

static void write_escaped(FILE *stream, const char *character) {
    uint32_t code = utf8_next(&character);
    if (code > 0xffff)
        fprintf(stream, "\\u%04x\\u%04x", 0xd7c0 + (code >> 10), 0xdc00 + (code & 0x3ff));
    else
        fprintf(stream, "\\u%04x", code);
}

static void write_quoted(const Json *json, const char *text) {
    FILE *stream = json->stream;
    fputc('"', stream);
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        const unsigned char *plain = at;
        while (*at >= ' ' && *at < 0x7f && *at != '"' && *at != '\\' && *at != '<')
            at++;
        fwrite(plain, 1, (size_t)(at - plain), stream);
        if (!*at)
            break;
        int length = utf8_length((const char *)at);
        if (*at == '"' || *at == '\\')
            fprintf(stream, "\\%c", *at);
        else if (*at == '\n')
            fputs("\\n", stream);
        else if (!length || *at < ' ' || (json->in_script && (length > 1 || *at == '<')))
            write_escaped(stream, (const char *)at);
        else
            fwrite(at, 1, (size_t)length, stream);
        at += length ? length : 1;
    }
    fputc('"', stream);
}

static void start_line(const Json *json) {
    fprintf(json->stream, "\n%*s", 2 * json->depth, "");
}

static void begin_value(Json *json, const char *key) {
    assert((key != NULL) == (json->depth && json->closers[json->depth - 1] == '}'));
    if (!json->depth)
        return;
    if (!json->empty)
        fputc(',', json->stream);
    if (json->depth <= json->indented_depth)
        start_line(json);
    else if (!json->empty)
        fputc(' ', json->stream);
    if (key) {
        write_quoted(json, key);
        fputs(": ", json->stream);
    }
}

static void end_value(Json *json) {
    json->empty = false;
    if (!json->depth)
        fputc('\n', json->stream);
}

static void write_literal(Json *json, const char *key, const char *literal) {
    begin_value(json, key);
    fputs(literal, json->stream);
    end_value(json);
}

static void open_container(Json *json, const char *key, const char brackets[2]) {
    assert(json->depth < JSON_MAX_DEPTH);
    begin_value(json, key);
    fputc(brackets[0], json->stream);
    json->closers[json->depth++] = brackets[1];
    json->empty = true;
}

void json_object(Json *json, const char *key) {
    open_container(json, key, "{}");
}

void json_array(Json *json, const char *key) {
    open_container(json, key, "[]");
}

void json_end(Json *json) {
    assert(json->depth > 0);
    json->depth--;
    if (!json->empty && json->depth < json->indented_depth)
        start_line(json);
    fputc(json->closers[json->depth], json->stream);
    end_value(json);
}

void json_string(Json *json, const char *key, const char *text) {
    if (!text) {
        json_null(json, key);
        return;
    }
    begin_value(json, key);
    write_quoted(json, text);
    end_value(json);
}

void json_double(Json *json, const char *key, double value) {
    if (!isfinite(value)) {
        json_null(json, key);
        return;
    }
    // %g drops trailing zeros, so DBL_DIG digits also find every shorter form of a normal number.
    char text[32];
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value)
            break;
    }
    // A whole number keeps a point, so that readers see one type, and the sign of zero.
    if (!strpbrk(text, ".e"))
        memcpy(text + strlen(text), ".0", sizeof ".0");
    write_literal(json, key, text);
}

void json_fixed(Json *json, const char *key, double value, int decimals) {
    assert(decimals >= 0 && decimals <= DBL_DECIMAL_DIG);
    if (!isfinite(value)) {
        json_null(json, key);
        return;
    }
    char text[DBL_MAX_10_EXP + DBL_DECIMAL_DIG + 8];
    snprintf(text, sizeof text, "%.*f", decimals, value);
    bool negative_zero = text[0] == '-' && !strpbrk(text, "123456789");
    write_literal(json, key, negative_zero ? text + 1 : text);
}

void json_doubles(Json *json, const char *key, const double *values, int count) {
    json_array(json, key);
    for (int i = 0; i < count; i++)
        json_double(json, NULL, values[i]);
    json_end(json);
}

void json_int(Json *json, const char *key, int64_t value) {
    char text[24];
    snprintf(text, sizeof text, "%" PRId64, value);
    write_literal(json, key, text);
}

void json_index(Json *json, const char *key, int index) {
    if (index < 0)
        json_null(json, key);
    else
        json_int(json, key, index);
}

void json_bool(Json *json, const char *key, bool value) {
    write_literal(json, key, value ? "true" : "false");
}

void json_null(Json *json, const char *key) {
    write_literal(json, key, "null");
}
