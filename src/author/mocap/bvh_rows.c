#include "author/mocap/bvh_rows.h"

#include "core/base/limits.h"
#include "core/base/memory.h"

#include <stdlib.h>

static const double LEAST_FRAME_TIME = 1e-4, MOST_FRAME_TIME = 1000; // s: what `fps` can be

typedef struct {
    BvhFile *bvh;
    BvhTokens *words;
    double declared; // rows
    double *values;
    size_t capacity;
    int gap_count; // values that are not finite
    Origin first_gap;
} RowReader;

// `label` is a word, with a colon after it or beside it.
static bool read_labelled(BvhTokens *words, const char *label, const char *wanted,
                          BvhToken *number) {
    BvhToken word = words_next(words), bare = word;
    bool has_colon = word.length && word.text[word.length - 1] == ':';
    bare.length -= has_colon;
    if (!word_is(bare, label))
        return words_refuse(words, word, wanted);
    *number = words_next(words);
    if (word_is(*number, ":"))
        *number = words_next(words);
    return true;
}

static bool read_header(RowReader *rows) {
    BvhTokens *words = rows->words;
    BvhToken word = {0};
    if (!read_labelled(words, "frames", "'Frames:'", &word))
        return false;
    if (!word_number(word, &rows->declared) || !(rows->declared >= 0) ||
        rows->declared != floor(rows->declared))
        return words_refuse(words, word, "a whole number of frames");
    word = words_next(words);
    if (!word_is(word, "frame"))
        return words_refuse(words, word, "'Frame Time:'");
    if (!read_labelled(words, "time", "'Frame Time:'", &word))
        return false;
    double *time = &rows->bvh->frame_time;
    return (word_number(word, time) && *time >= LEAST_FRAME_TIME && *time <= MOST_FRAME_TIME) ||
           words_refuse(words, word, "a frame's time, from 0.0001 to 1000 seconds");
}

// Reads the line that starts with `word`. Returns what is wrong with it, or NULL.
static const char *read_row(RowReader *rows, BvhToken word, Origin *where) {
    const BvhFile *bvh = rows->bvh;
    BvhTokens *words = rows->words;
    size_t columns = (size_t)bvh->column_count, first = (size_t)bvh->row_count * columns, count = 0;
    *where = word.origin;
    if (bvh->row_count == LIMIT_FRAMES || (bvh->row_count + 1) * bvh->frame_time >= LIMIT_SECONDS)
        return "the motion is longer than a film can be";
    rows->values = memory_grow(rows->values, &rows->capacity, first + columns + 1, sizeof(double));
    const char *last_end = NULL;
    for (; word.length; word = words_in_line(words), count++) {
        double value;
        bool is_number = word_number(word, &value);
        last_end = words->at;
        if (!is_number && last_end == words->end)
            return "the file is cut off in this row";
        if (!is_number || fabs(value) > LIMIT_MAGNITUDE) {
            *where = word.origin;
            return is_number ? "this number is beyond a million" : "this is not a number";
        }
        if (isnan(value) && !rows->gap_count++)
            rows->first_gap = word.origin;
        if (count < columns)
            rows->values[first + count] = value;
    }
    // With rows still to come, a number that touches the file's end may have lost digits.
    if ((words->at == words->end && count < columns) ||
        (last_end == words->end && bvh->row_count + 1 < rows->declared))
        return "the file is cut off in this row";
    if (count != columns)
        return arena_format(words->arena, "this row has %zu numbers, and the skeleton %zu channels",
                            count, columns);
    return NULL;
}

// A gap holds the value before it; at the start, the first that there is; or else the rest pose.
static void fill_column(BvhFile *bvh, int column, double rest) {
    double *values = bvh->values + column, held = rest;
    size_t step = (size_t)bvh->column_count, end = step * (size_t)bvh->row_count;
    for (size_t i = end; i > 0; i -= step)
        held = isnan(values[i - step]) ? held : values[i - step];
    for (size_t i = 0; i < end; i += step)
        held = values[i] = isnan(values[i]) ? held : values[i];
}

static void fill_gaps(const RowReader *rows) {
    BvhFile *bvh = rows->bvh;
    report_warning(rows->words->report, rows->first_gap,
                   "this value is not finite (%d in all); each takes its channel's value from the "
                   "row before",
                   rows->gap_count);
    for (const BvhJoint *node = bvh->nodes; node < bvh->nodes + bvh->node_count; node++) {
        const double rest[BVH_KINDS] = {node->offset.x, node->offset.y, node->offset.z};
        for (int i = 0; i < node->channel_count; i++)
            fill_column(bvh, node->first_column + i, rest[node->channels[i]]);
    }
}

bool bvh_read_motion(BvhFile *bvh, BvhTokens *words) {
    RowReader rows = {.bvh = bvh, .words = words};
    if (!read_header(&rows))
        return false;
    const char *fault = NULL;
    Origin last = {words->path, words->line, 1}, first_extra = last;
    for (BvhToken word = words_next(words); word.length && !fault; word = words_next(words)) {
        if (bvh->row_count == rows.declared)
            first_extra = word.origin;
        fault = read_row(&rows, word, &last);
        bvh->row_count += !fault;
    }
    int kept = bvh->row_count;
    if (kept)
        bvh->values = arena_copy(words->arena, rows.values,
                                 (size_t)kept * (size_t)bvh->column_count, sizeof(double));
    free(rows.values);
    if (!kept)
        return report_error(words->report, last, "%s, so there is no motion to keep",
                            fault ? fault : "no row follows");
    if (rows.gap_count)
        fill_gaps(&rows);
    if (fault || kept < rows.declared)
        report_warning(words->report, last, "%s; kept %d of the %.15g frames declared",
                       fault ? fault : "the file ends after this row", kept, rows.declared);
    else if (kept > rows.declared)
        report_warning(words->report, first_extra,
                       "this row is beyond the %.15g that 'Frames:' declares; kept all %d",
                       rows.declared, kept);
    return true;
}
