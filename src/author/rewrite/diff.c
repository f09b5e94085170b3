#include "author/rewrite/internal.h"

#include "core/base/memory.h"

#include <stdlib.h>

enum { CONTEXT = 3 }; // lines

typedef struct {
    const char **starts; // one more than `count`: the last is the end of the text
    int count;
} Lines;

typedef struct {
    FILE *stream;
    Lines old, new;
} Diff;

// Lines from `first` up to `end` give way to new ones.
typedef struct {
    int first, end;
} Run;

static const char *next_line(const char *at, const char *end) {
    const char *line_end = memchr(at, '\n', (size_t)(end - at));
    return line_end ? line_end + 1 : end;
}

static Lines split_lines(Arena *arena, FileBytes file) {
    FileBytes text = encoding_decode(arena, file);
    text = text.bytes ? text : file;
    const char *end = text.bytes + text.size;
    Lines lines = {0};
    for (const char *at = text.bytes; at < end; at = next_line(at, end))
        lines.count++;
    lines.starts = ARENA_NEW(arena, const char *, lines.count + 1);
    lines.starts[0] = text.bytes;
    for (int i = 0; i < lines.count; i++)
        lines.starts[i + 1] = next_line(lines.starts[i], end);
    return lines;
}

static FileBytes line_at(Lines lines, int index) {
    return (FileBytes){NULL, lines.starts[index],
                       (size_t)(lines.starts[index + 1] - lines.starts[index])};
}

static bool same_line(const Diff *diff, int old, int new) {
    return same_bytes(line_at(diff->old, old), line_at(diff->new, new));
}

static void write_lines(FILE *stream, char sign, Lines lines, int first, int end) {
    for (int i = first; i < end; i++) {
        FileBytes line = line_at(lines, i);
        fputc(sign, stream);
        fwrite(line.bytes, 1, line.size, stream);
        if (line.bytes[line.size - 1] != '\n')
            fputs("\n\\ No newline at end of file\n", stream);
    }
}

// `runs` lie close together. Only a lone run may change the count of lines.
static void write_hunk(const Diff *diff, const Run *runs, int count) {
    int growth = diff->new.count - diff->old.count, last = runs[count - 1].end;
    int at = runs->first > CONTEXT ? runs->first - CONTEXT : 0;
    int end = last + CONTEXT < diff->old.count ? last + CONTEXT : diff->old.count;
    fprintf(diff->stream, "@@ -%d,%d +%d,%d @@\n", at + (end > at), end - at,
            at + (end + growth > at), end + growth - at);
    for (const Run *run = runs; run < runs + count; at = run++->end) {
        write_lines(diff->stream, ' ', diff->old, at, run->first);
        write_lines(diff->stream, '-', diff->old, run->first, run->end);
        write_lines(diff->stream, '+', diff->new, run->first, run->end + growth);
    }
    write_lines(diff->stream, ' ', diff->old, at, end);
}

// Edits keep the count of lines, so each is compared with the one in its place.
static void write_line_by_line(Arena *arena, const Diff *diff) {
    Run *runs = ARENA_NEW(arena, Run, diff->old.count / 2 + 1);
    int count = 0;
    for (int i = 0; i < diff->old.count; i++) {
        if (same_line(diff, i, i))
            continue;
        if (count && i - runs[count - 1].end > 2 * CONTEXT) {
            write_hunk(diff, runs, count);
            count = 0;
        }
        if (!count || runs[count - 1].end < i)
            runs[count++].first = i;
        runs[count - 1].end = i + 1;
    }
    if (count)
        write_hunk(diff, runs, count);
}

// All that lies between a common start and a common end.
static void write_middle(const Diff *diff) {
    int growth = diff->new.count - diff->old.count;
    Run run = {0, diff->old.count};
    while (run.first < run.end && run.first < run.end + growth &&
           same_line(diff, run.first, run.first))
        run.first++;
    while (run.first < run.end && run.first < run.end + growth &&
           same_line(diff, run.end - 1, run.end + growth - 1))
        run.end--;
    write_hunk(diff, &run, 1);
}

static bool needs_escape(char c) {
    return (unsigned char)c < ' ' || c == '"' || c == '\\';
}

// An awkward name is quoted as in C, which both patch and git read.
static void write_name(FILE *stream, const char *signs, char side, const char *name) {
    const char *quote = "";
    for (const char *c = name; *c; c++)
        if (*c == ' ' || needs_escape(*c))
            quote = "\"";
    fprintf(stream, "%s %s%c/", signs, quote, side);
    for (const char *c = name; *c; c++)
        fprintf(stream, needs_escape(*c) ? "\\%03o" : "%c", *c);
    fprintf(stream, "%s\n", quote);
}

void changes_write_diff(FILE *stream, const char *folder, const Changes *changes) {
    for (int i = 0; i < changes->count; i++) {
        Arena *arena = arena_create();
        const char *path = changes->before[i].path, *name = path_within(arena, path, folder);
        write_name(stream, "---", 'a', name ? name : path);
        write_name(stream, "+++", 'b', name ? name : path);
        Diff diff = {stream, split_lines(arena, changes->before[i]),
                     split_lines(arena, changes->after[i])};
        if (diff.old.count == diff.new.count)
            write_line_by_line(arena, &diff);
        else
            write_middle(&diff);
        arena_destroy(arena);
    }
}

void changes_add_diff(Json *json, const char *folder, const Changes *changes) {
    char *diff = NULL;
    size_t size = 0;
    FILE *stream = memory_stream(&diff, &size);
    changes_write_diff(stream, folder, changes);
    fclose(stream);
    json_string(json, "diff", diff);
    free(diff);
}
