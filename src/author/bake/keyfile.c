#include "author/bake/internal.h"

#include "core/base/hash.h"
#include "core/base/memory.h"
#include "load/yaml/yaml.h"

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

static void open_key(Writer *writer, int depth, int index) {
    if (index % KEYS_A_LINE == 0)
        fprintf(writer->stream, "%*s%c", 2 * depth, "", index ? ' ' : '[');
    fputc('[', writer->stream);
}

static void close_key(Writer *writer, int index, int count) {
    fputs(index + 1 == count ? "]]\n" : (index + 1) % KEYS_A_LINE ? "], " : "],\n", writer->stream);
}

// YAML 1.1 takes 3e-06 for text, so an exponent follows a point.
static void write_number(Writer *writer, const char *before, double number, int digits) {
    char text[32];
    snprintf(text, sizeof text, "%.*g", digits, number);
    int whole = (int)strcspn(text, ".e");
    fprintf(writer->stream, "%s%.*s%s%s", before, whole, text, text[whole] == 'e' ? ".0" : "",
            text + whole);
}

static void write_tracks(Writer *writer, int depth, const char *name, const Rig *rig, Tracks tracks,
                         bool cycles) {
    if (!tracks.count)
        return;
    write_name(writer, depth, name);
    for (const Track *track = tracks.items; track < tracks.items + tracks.count; track++) {
        write_name(writer, depth + 1, rig->channel_names.names[track->channel]);
        bool slides = track->channel < rig_axis_count(rig) && track->channel % AXIS_COUNT >= AXIS_X;
        double steps = slides ? 1e7 : 100; // in a rig's unit, or in a degree
        for (int i = 0; i < track->curve.count; i++) {
            const Key *key = &track->curve.keys[i];
            open_key(writer, depth + 2, i);
            if (cycles)
                write_number(writer, "", key->time, 6);
            else
                fprintf(writer->stream, "%.13gf",
                        rounded(key->time / film_time(writer->film, 1), 1e5));
            const double numbers[] = {key->value, key->slope_in, key->slope_out};
            for (int k = 0; k < COUNT_OF(numbers); k++)
                if (track->writing.as == WRITTEN_ACTION) // rounded as they were fitted
                    write_number(writer, ", ", numbers[k], 15);
                else
                    write_number(writer, ", ", rounded(numbers[k], k ? steps / 10 : steps), 9);
            close_key(writer, i, track->curve.count);
        }
        writer->baking.key_count += track->curve.count;
    }
}

// `layer` is -1 for the keys that are not of an action.
static Tracks tracks_in(Arena *arena, Tracks tracks, int layer) {
    Track *kept = ARENA_NEW(arena, Track, tracks.count);
    int count = 0;
    for (const Track *track = tracks.items; tracks.count && track < tracks.items + tracks.count;
         track++)
        if ((track->writing.as == WRITTEN_ACTION ? (int)track->writing.layer : -1) == layer)
            kept[count++] = *track;
    return (Tracks){kept, count};
}

static void write_actor(Writer *writer, const BakedActor *baked) {
    const Rig *rig = baked->actor->rig;
    Arena *arena = arena_create();
    Tracks legs = tracks_in(arena, baked->keys, -1);
    write_name(writer, 1, baked->actor->name);
    write_tracks(writer, 2, "keys", rig, legs, false);
    if (legs.count < baked->keys.count)
        write_name(writer, 2, "action_keys");
    Names layers = words_split(arena, LAYER_KINDS);
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        write_tracks(writer, 3, layers.names[layer], rig, tracks_in(arena, baked->keys, layer),
                     false);
    writer->baking.foot_count += baked->strides ? rig->foot_count : 0;
    arena_destroy(arena);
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

static void write_inputs(Writer *writer, const char *hash) {
    fprintf(writer->stream, "baked_from: \"%s\"\n", hash);
}

static void hash_body(const char *body, size_t size, char hash[static BAKE_HASH_BYTES]) {
    snprintf(hash, BAKE_HASH_BYTES, "%016" PRIx64, hash_bytes(0, body, size));
}

Baking keyfile_write(const Film *film, const BakedActor *actors, int count) {
    char *body = NULL;
    size_t body_size = 0;
    Writer writer = {memory_stream(&body, &body_size), .film = film};
    char inputs[BAKE_HASH_BYTES];
    bake_inputs_hash(film, inputs);
    write_inputs(&writer, inputs);
    for (int i = 0; i < count; i++)
        write_strides(&writer, &actors[i]);
    if (count)
        write_name(&writer, 0, "actors");
    for (int i = 0; i < count; i++)
        write_actor(&writer, &actors[i]);
    fclose(writer.stream);
    Baking baking = writer.baking;
    hash_body(body, body_size, baking.fingerprint);
    FILE *whole = memory_stream(&baking.text, &baking.size);
    fprintf(whole,
            "# Leg angles, written by `dowel bake` from the film's gaits and steps. Baking again\n"
            "# replaces this file. A key is [phase or frame, degrees, slope in, slope out].\n"
            "baked: \"%s\"\n%s",
            baking.fingerprint, body);
    fclose(whole);
    free(body);
    return baking;
}

// Writes a map's member as a bake lays it out. Anything that a bake would not write comes out
// otherwise, and so spoils the hash.
static void rewrite_member(Writer *writer, int depth, const Node *node) {
    write_name(writer, depth, node->key);
    fputs(node_is_blank(node) ? "" : node->text, writer->stream);
    for (int i = 0; i < node->count; i++) {
        const Node *item = node->items[i];
        if (node->kind == NODE_MAP) {
            rewrite_member(writer, depth + 1, item);
            continue;
        }
        open_key(writer, depth + 1, i);
        for (int k = 0; k < item->count; k++)
            fprintf(writer->stream, "%s%s", k ? ", " : "", item->items[k]->text);
        close_key(writer, i, node->count);
    }
}

static bool matches_fingerprint(const Node *root, StoredKeys stored) {
    char *body = NULL, hash[BAKE_HASH_BYTES];
    size_t size = 0;
    Writer writer = {.stream = memory_stream(&body, &size)};
    if (stored.inputs)
        write_inputs(&writer, stored.inputs);
    for (int i = 0; i < root->count; i++) {
        const char *key = root->items[i]->key;
        if (strcmp(key, "baked") != 0 && strcmp(key, "baked_from") != 0)
            rewrite_member(&writer, 0, root->items[i]);
    }
    fclose(writer.stream);
    hash_body(body, size, hash);
    free(body);
    return !strcmp(hash, stored.fingerprint);
}

StoredKeys keyfile_examine(Arena *arena, const char *path) {
    Report ignored = {0};
    Budget budget = {0};
    const Node *root = budget_spend_file(&budget, QUOTA_YAML_BYTES, path, (Origin){0}, &ignored)
                           ? document_read(arena, path, (Origin){0}, &ignored)
                           : NULL;
    const Node *fingerprint = node_get(root, "baked"), *inputs = node_get(root, "baked_from");
    StoredKeys stored = {KEYS_EDITED, fingerprint ? fingerprint->text : NULL,
                         inputs ? inputs->text : NULL};
    if (root && fingerprint && budget_spend_values(&budget, root, root->origin, &ignored) &&
        matches_fingerprint(root, stored))
        stored.state = KEYS_AS_BAKED;
    report_release(&ignored);
    return stored;
}
