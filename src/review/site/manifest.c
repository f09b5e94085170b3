#include "review/site/site.h"

#include "core/base/limits.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// A manifest is words between spaces, and each list starts with its name and its length.
#define SIGNATURE "dowel-review-1"

Manifest manifest_make(Arena *arena, const Plan *plan, const uint64_t *hashes,
                       const Timing *timing) {
    BeatNote *beats = ARENA_NEW(arena, BeatNote, timing->beat_count);
    for (int i = 0; i < timing->beat_count; i++) {
        const BeatVerdict *verdict = &timing->beats[i];
        beats[i] = (BeatNote){verdict->beat->name, verdict->beat->time, verdict->measured,
                              verdict->frame, verdict->ok};
    }
    return (Manifest){.rate = plan->film->rate,
                      .width = plan->format.width,
                      .height = plan->format.height,
                      .quality = context_options(plan->context).quality,
                      .title_frames = -plan->range.first,
                      .frame_count = plan->film->frame_count,
                      .end_frames = plan->range.end - plan->film->frame_count,
                      .hashes = hashes,
                      .beats = beats,
                      .beat_count = timing->beat_count};
}

// One word, even when empty: a quote, then the bytes, escaped as in a URL.
static void write_text(FILE *stream, const char *text) {
    fputc('\'', stream);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        fprintf(stream, isgraph(*at) && *at != '%' ? "%c" : "%%%02x", *at);
}

void manifest_write(FILE *stream, const Manifest *manifest) {
    fprintf(stream, SIGNATURE "\nindex %016" PRIx64 "\nfiles %d\n", manifest->index_hash,
            manifest->file_count);
    for (int i = 0; i < manifest->file_count; i++) {
        write_text(stream, manifest->files[i]);
        fputc('\n', stream);
    }
    fprintf(stream, "rate %" PRId64 " %" PRId64 "\npicture %d %d %d\nbeats %d\n",
            manifest->rate.frames, manifest->rate.seconds, manifest->width, manifest->height,
            (int)manifest->quality, manifest->beat_count);
    for (const BeatNote *beat = manifest->beats; beat < manifest->beats + manifest->beat_count;
         beat++) {
        write_text(stream, beat->name);
        fprintf(stream, " %.17g %.17g %d %d\n", beat->score, beat->measured, beat->frame, beat->ok);
    }
    fprintf(stream, "frames %d %d %d\n", manifest->title_frames, manifest->frame_count,
            manifest->end_frames);
    for (int i = 0; i < manifest_video_frames(manifest); i++)
        fprintf(stream, "%016" PRIx64 "\n", manifest->hashes[i]);
    fputs("end\n", stream);
}

// After a fault the words read as empty, and the numbers as their least.
typedef struct {
    char *rest;
    int most_words;
    bool valid;
} ManifestReader;

static char *next_word(ManifestReader *reader) {
    char *word = reader->rest + strspn(reader->rest, " \r\n");
    char *end = word + strcspn(word, " \r\n");
    reader->rest = end + (*end != '\0');
    *end = '\0';
    reader->valid = reader->valid && *word;
    return reader->valid ? word : end;
}

static void expect(ManifestReader *reader, const char *word) {
    if (strcmp(next_word(reader), word) != 0)
        reader->valid = false;
}

static double next_number(ManifestReader *reader) {
    char *end;
    double number = strtod(next_word(reader), &end);
    reader->valid = reader->valid && !*end;
    return number;
}

static int next_int(ManifestReader *reader, int least, int most) {
    double number = next_number(reader);
    reader->valid = reader->valid && number >= least && number <= most;
    return reader->valid ? (int)number : least;
}

static uint64_t next_hash(ManifestReader *reader) {
    char *end;
    uint64_t hash = strtoull(next_word(reader), &end, 16);
    reader->valid = reader->valid && !*end;
    return hash;
}

static const char *next_text(ManifestReader *reader) {
    char *text = next_word(reader), *end = text;
    reader->valid = reader->valid && *text == '\'';
    for (const char *at = text + 1; reader->valid && *at; at++) {
        bool escaped = *at == '%' && at[1] && at[2];
        *end++ = (char)(escaped ? strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : *at);
        at += escaped ? 2 : 0;
    }
    *end = '\0';
    return text;
}

// These files may come to be removed, so none may be outside the folder.
static void parse_files(Manifest *manifest, Arena *arena, ManifestReader *reader) {
    expect(reader, "files");
    manifest->file_count = next_int(reader, 0, reader->most_words);
    const char **files = ARENA_NEW(arena, const char *, manifest->file_count);
    for (int i = 0; i < manifest->file_count; i++) {
        files[i] = next_text(reader);
        reader->valid = reader->valid && !strstr(files[i], "..");
    }
    manifest->files = files;
}

static void parse_beats(Manifest *manifest, Arena *arena, ManifestReader *reader) {
    expect(reader, "beats");
    manifest->beat_count = next_int(reader, 0, reader->most_words);
    BeatNote *beats = ARENA_NEW(arena, BeatNote, manifest->beat_count);
    for (BeatNote *beat = beats; beat < beats + manifest->beat_count; beat++) {
        beat->name = next_text(reader);
        beat->score = next_number(reader);
        beat->measured = next_number(reader);
        beat->frame = next_int(reader, -1, LIMIT_FRAMES);
        beat->ok = next_int(reader, 0, 1);
    }
    manifest->beats = beats;
}

static void parse_frames(Manifest *manifest, Arena *arena, ManifestReader *reader) {
    expect(reader, "frames");
    manifest->title_frames = next_int(reader, 0, reader->most_words);
    manifest->frame_count = next_int(reader, 0, reader->most_words);
    manifest->end_frames = next_int(reader, 0, reader->most_words);
    uint64_t *hashes = ARENA_NEW(arena, uint64_t, manifest_video_frames(manifest));
    for (int i = 0; i < manifest_video_frames(manifest); i++)
        hashes[i] = next_hash(reader);
    manifest->hashes = hashes;
}

bool manifest_parse(Manifest *manifest, Arena *arena, char *text) {
    ManifestReader reader = {text, (int)strnlen(text, LIMIT_FILE_BYTES) / 2, true};
    expect(&reader, SIGNATURE);
    expect(&reader, "index");
    manifest->index_hash = next_hash(&reader);
    parse_files(manifest, arena, &reader);
    expect(&reader, "rate");
    manifest->rate.frames = next_int(&reader, 1, INT32_MAX);
    manifest->rate.seconds = next_int(&reader, 1, INT32_MAX);
    expect(&reader, "picture");
    manifest->width = next_int(&reader, 1, LIMIT_PICTURE_SIDE);
    manifest->height = next_int(&reader, 1, LIMIT_PICTURE_SIDE);
    manifest->quality = (Quality)next_int(&reader, 0, QUALITY_MASTER);
    parse_beats(manifest, arena, &reader);
    parse_frames(manifest, arena, &reader);
    expect(&reader, "end");
    return reader.valid;
}
