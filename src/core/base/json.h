// Writes JSON as it goes. A failed write shows in the stream's error flag.
//
// Every value takes a `key`: its name inside an object, and NULL in an array or at the top. A value
// at the top ends with a newline, so several in a row make JSON Lines.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { JSON_MAX_DEPTH = 32 };

typedef struct {
    FILE *stream;
    int indented_depth;
    bool in_script; // text is written in ASCII, with no `<`, to be safe in any script
    int depth;
    bool empty;                   // nothing is in the innermost open container yet
    char closers[JSON_MAX_DEPTH]; // of the open containers
} Json;

// The outermost `indented_depth` levels give each member a line; deeper ones stay on one line.
// So 0 writes one line, and 2 writes an object of arrays as a table with a line for each row.
Json json_writer(FILE *stream, int indented_depth);

void json_object(Json *json, const char *key);
void json_array(Json *json, const char *key);
// Closes the innermost object or array.
void json_end(Json *json);

// Bytes that are not UTF-8 become U+FFFD. NULL is null.
void json_string(Json *json, const char *key, const char *text);
// The fewest digits that read back as exactly `value`. Infinity and NaN are null.
void json_double(Json *json, const char *key, double value);
// Rounded to `decimals` places (at most 17), and never "-0.00". Infinity and NaN are null.
void json_fixed(Json *json, const char *key, double value, int decimals);
// An array of json_double() values.
void json_doubles(Json *json, const char *key, const double *values, int count);
void json_int(Json *json, const char *key, int64_t value);
// An index or a frame; null when it is negative, for none.
void json_index(Json *json, const char *key, int index);
void json_bool(Json *json, const char *key, bool value);
void json_null(Json *json, const char *key);
