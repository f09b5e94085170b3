// Prints the errors of `final` and `master` against the reference, as a line of JSON.
//
//   compare FILM SAMPLES [PREFIX]
//
// With a prefix it also writes each picture as PREFIX-NAME.pfm.
#include "reference/reference.h"

#include "core/base/json.h"
#include "core/base/machine.h"
#include "load/project/project.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

// A Portable Float Map has its rows from the bottom, and a negative scale for little-endian.
static void save(const char *prefix, const char *name, const LightPicture *picture) {
    if (!prefix)
        return;
    Arena *arena = arena_create();
    const char *path = arena_format(arena, "%s-%s.pfm", prefix, name);
    FILE *stream = fopen(path, "wb");
    if (stream)
        fprintf(stream, "PF\n%d %d\n-1\n", picture->width, picture->height);
    for (int y = picture->height - 1; stream && y >= 0; y--)
        for (int x = 0; x < picture->width; x++) {
            Vec3 light = picture->pixels[y * picture->width + x];
            fwrite((float[]){(float)light.x, (float)light.y, (float)light.z}, sizeof(float), 3,
                   stream);
        }
    if (!stream || fclose(stream) != 0) {
        perror(path);
        exit(2);
    }
    arena_destroy(arena);
}

static void add_error(Json *json, const char *name, LightError error) {
    json_object(json, name);
    json_fixed(json, "mean", error.mean, 4);
    json_fixed(json, "percentile_99", error.percentile_99, 4);
    json_fixed(json, "bias", error.bias, 4);
    json_end(json);
}

static void compare(const Film *film, int samples, const char *prefix, Pool *pool) {
    TraceOptions options = {film->width, film->height, samples, .seed = 1, .pool = pool};
    LightPicture matt = reference_trace(film, 0, options);
    options.seed = 2;
    LightPicture again = reference_trace(film, 0, options);
    options.sheen = true;
    LightPicture coated = reference_trace(film, 0, options);
    Json json = json_writer(stdout, 0);
    json_object(&json, NULL);
    add_error(&json, "second_seed", light_error(&again, &matt));
    save(prefix, "reference", &matt);
    save(prefix, "sheen", &coated);
    static const Quality QUALITIES[] = {QUALITY_FINAL, QUALITY_MASTER};
    for (int i = 0; i < 2; i++) {
        clock_t start = clock();
        LightPicture drawn =
            renderer_light_picture(film, 0, (RenderOptions){.quality = QUALITIES[i], .pool = pool});
        json_object(&json, quality_name(QUALITIES[i]));
        json_fixed(&json, "cpu", (double)(clock() - start) / CLOCKS_PER_SEC, 4);
        add_error(&json, "matt", light_error(&drawn, &matt));
        add_error(&json, "sheen", light_error(&drawn, &coated));
        json_end(&json);
        save(prefix, quality_name(QUALITIES[i]), &drawn);
        light_picture_release(&drawn);
    }
    json_end(&json);
    light_picture_release(&matt);
    light_picture_release(&again);
    light_picture_release(&coated);
}

int main(int argc, char **argv) {
    long samples = argc == 3 || argc == 4 ? strtol(argv[2], NULL, 10) : 0;
    if (samples < 1 || samples > 1000000) {
        fputs("Usage: compare FILM SAMPLES [PREFIX]\n", stderr);
        return 2;
    }
    Report report = {0};
    Project *project = project_load(argv[1], &report);
    report_release(&report);
    Error error;
    Pool *pool = project ? pool_create(machine_core_count(), &error) : NULL;
    if (!pool) {
        fprintf(stderr, "%s\n",
                project ? error.message : "the film does not load: try `dowel check`");
        return 2;
    }
    compare(&project->film, (int)samples, argv[3], pool);
    pool_destroy(pool);
    project_destroy(project);
    return 0;
}
