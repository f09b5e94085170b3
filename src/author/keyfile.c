#include "author/keyfile.h"

#include "base/hash.h"
#include "base/memory.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KEYS_A_LINE = 3 };

typedef struct {
    FILE *stream;
    const Film *film;
    Baking baking;
} Writer;

static FILE *open_text(char **text, size_t *size) {
    FILE *stream = open_memstream(text, size);
    if (!stream)
        memory_exhausted();
    return stream;
}

static void close_text(FILE *stream) {
    if (ferror(stream) || fclose(stream) != 0)
        memory_exhausted();
}

// Writes `name:`, in quotes unless it is plainly a word.
static void write_name(Writer *writer, int depth, const char *name) {
    static const char PLAIN[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";
    const char *quote = name[strspn(name, PLAIN)] ? "\"" : "";
    fprintf(writer->stream, "%*s%s", 2 * depth, "", quote);
    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        if (*at < ' ' || *at == '"' || *at == '\\' || *at == 0x7f)
            fprintf(writer->stream, "\\x%02x", *at);
        else
            fputc(*at, writer->stream);
    }
    fprintf(writer->stream, "%s:\n", quote);
}

// To `scale`ths, and never -0.
static double rounded(double value, double scale) {
    return round(value * scale) / scale + 0.0;
}

static void write_tracks(Writer *writer, int depth, const char *name, const Rig *rig, Tracks tracks,
                         bool cycles) {
    if (!tracks.count)
        return;
    write_name(writer, depth, name);
    for (const Track *track = tracks.items; track < tracks.items + tracks.count; track++) {
        write_name(writer, depth + 1, rig->channel_names.names[track->channel]);
        for (int i = 0; i < track->curve.count; i++) {
            const Key *key = &track->curve.keys[i];
            if (i % KEYS_A_LINE == 0)
                fprintf(writer->stream, "%*s%c", 2 * depth + 4, "", i ? ' ' : '[');
            if (cycles)
                fprintf(writer->stream, "[%.6g", key->time);
            else
                fprintf(writer->stream, "[%df", film_frame(writer->film, key->time));
            bool is_last = i + 1 == track->curve.count;
            fprintf(writer->stream, ", %.9g, %.9g, %.9g]%s", rounded(key->value, 100),
                    rounded(key->slope_in, 10), rounded(key->slope_out, 10),
                    is_last                 ? "]\n"
                    : (i + 1) % KEYS_A_LINE ? ", "
                                            : ",\n");
        }
        writer->baking.key_count += track->curve.count;
    }
}

static void write_strides(Writer *writer, const BakedActor *baked) {
    const Rig *rig = baked->actor->rig;
    bool named = false;
    for (int i = 0; baked->owns_strides && i < rig->gait_count; i++) {
        if (!baked->strides[i].upright.count)
            continue;
        if (!writer->baking.gait_count++)
            write_name(writer, 0, "rigs");
        if (!named) {
            write_name(writer, 1, rig->name);
            write_name(writer, 2, "gaits");
            named = true;
        }
        write_name(writer, 3, rig->gaits[i].name);
        write_tracks(writer, 4, "keys", rig, baked->strides[i].upright, true);
        write_tracks(writer, 4, "low_keys", rig, baked->strides[i].low, true);
    }
}

Baking keyfile_write(const Film *film, const BakedActor *actors, int count) {
    char *body = NULL;
    size_t body_size = 0;
    Writer writer = {open_text(&body, &body_size), .film = film};
    for (int i = 0; i < count; i++)
        write_strides(&writer, &actors[i]);
    if (count)
        write_name(&writer, 0, "actors");
    for (int i = 0; i < count; i++) {
        write_name(&writer, 1, actors[i].actor->name);
        write_tracks(&writer, 2, "keys", actors[i].actor->rig, actors[i].keys, false);
        writer.baking.foot_count += actors[i].actor->rig->foot_count;
    }
    close_text(writer.stream);
    Baking baking = writer.baking;
    snprintf(baking.fingerprint, sizeof baking.fingerprint, "%016" PRIx64,
             hash_bytes(0, body, body_size));
    FILE *whole = open_text(&baking.text, &baking.size);
    fprintf(whole,
            "# Leg angles, written by `dowel bake` from the film's gaits and steps. Baking again\n"
            "# replaces this file. A key is [phase or frame, degrees, slope in, slope out].\n"
            "baked: \"%s\"\n%s",
            baking.fingerprint, body);
    close_text(whole);
    free(body);
    return baking;
}
