// A script that hands the review's page one JSON object.
#pragma once

#include "core/base/json.h"

// Opens the object.
static inline Json script_begin(FILE *stream, const char *kind) {
    fprintf(stream, "dowelReceive(\"%s\", ", kind);
    Json json = json_writer(stream, 2);
    json.in_script = true;
    json_object(&json, NULL);
    return json;
}

static inline void script_end(Json *json) {
    json_end(json);
    fputs(");\n", json->stream);
}
