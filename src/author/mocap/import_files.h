// The files of an imported film.
#pragma once

#include "author/mocap/import.h"

#include <stdio.h>

typedef struct {
    const char *name;
    void (*write)(const Import *import, FILE *stream);
} ImportFile;

// film.yaml is the last, so that it never names a file that is not there yet.
enum { IMPORT_FILE_COUNT = 5 };
extern const ImportFile IMPORT_FILES[IMPORT_FILE_COUNT];

// As a film gives it: a whole number, a television ratio, or else the inverse of the frame time.
const char *import_rate(const Import *import, char text[static 32]);
