
#include "author/mocap/internal.h"
#include "core/base/limits.h"
#include "core/base/memory.h"
#include "core/base/names.h"
#include "core/base/utf8.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NODES = 2 * LIMIT_JOINTS, LONGEST_NAME = 200 };

static const char *const CHANNEL_NAMES[BVH_KINDS] = {"xposition", "yposition", "zposition",
                                                     "xrotation", "yrotation", "zrotation"};

typedef struct {
    BvhFile *bvh;
    BvhTokens tokens;
    int open; // the node whose braces these are, or -1
    int joint_count;
    bool *has_offset; // by node
} Hierarchy;

// The letters and digits of the common scripts. None means anything to YAML or in a CSV header.
static bool stays_in_name(uint32_t c) {
    static const uint32_t RANGES[][2] = {
        {'0', '9'}, {'A', 'Z'}, {'a', 'z'}, {0xc0, 0x1fff}, {0x3040, 0xd7a3}};
    for (int i = 0; i < COUNT_OF(RANGES); i++)
        if (c >= RANGES[i][0] && c <= RANGES[i][1])
            return !utf8_is_control(c);
    return false;
}

static const char *replace_symbols(Arena *arena, const char *text, size_t length) {
    char *name = arena_text(arena, text, length < LONGEST_NAME ? length : LONGEST_NAME);
    char *out = name;
    for (const char *in = name; *in;) {
        const char *from = in;
        if (stays_in_name(utf8_next(&in)))
            while (from < in)
                *out++ = *from++;
        else
            *out++ = '_';
    }
    *out = '\0';
    return *name ? name : "joint";
}

// Only well-formed text can be normalized, and NFC turns a few letters into punctuation.
static const char *clean_name(Arena *arena, BvhToken token) {
    const char *name = utf8_nfc(arena, replace_symbols(arena, token.text, token.length));
    return replace_symbols(arena, name, strlen(name));
}

// The first joint to bear a name keeps it. Later ones, and the End Sites, take what is left.
static void make_names_unique(BvhFile *bvh, Arena *arena) {
    Names taken = {0};
    bool *keeps = ARENA_NEW(arena, bool, bvh->node_count);
    int *repeats = ARENA_NEW(arena, int, bvh->node_count); // by name
    for (int i = 0; i < bvh->node_count; i++) {
        keeps[i] = !bvh->nodes[i].is_end_site && names_find(&taken, bvh->nodes[i].name) < 0;
        if (keeps[i])
            names_add(&taken, arena, bvh->nodes[i].name);
    }
    for (int i = 0; i < bvh->node_count; i++) {
        if (keeps[i])
            continue;
        BvhJoint *node = &bvh->nodes[i];
        const char *stem = node->is_end_site
                               ? arena_format(arena, "%s_end", bvh->nodes[node->parent].name)
                               : node->name;
        int holder = names_find(&taken, stem);
        for (node->name = stem; names_find(&taken, node->name) >= 0;)
            node->name = arena_format(arena, "%s_%d", stem, ++repeats[holder] + 1);
        names_add(&taken, arena, node->name);
    }
}

static bool open_node(Hierarchy *hierarchy, BvhToken keyword, bool is_end_site) {
    BvhFile *bvh = hierarchy->bvh;
    BvhTokens *tokens = &hierarchy->tokens;
    hierarchy->joint_count += !is_end_site;
    if (hierarchy->joint_count > LIMIT_JOINTS || bvh->node_count == MOST_NODES)
        return report_error(tokens->report, keyword.origin,
                            "a skeleton has at most %d joints, and as many End Sites",
                            LIMIT_JOINTS);
    const char *name = clean_name(tokens->arena, tokens_name(tokens));
    BvhToken brace = tokens_next(tokens);
    if (!token_is(brace, "{"))
        return tokens_refuse(tokens, brace, "'{'");
    bvh->nodes[bvh->node_count] =
        (BvhJoint){.name = name, .parent = hierarchy->open, .is_end_site = is_end_site};
    hierarchy->open = bvh->node_count++;
    return true;
}

static bool read_offset(BvhTokens *tokens, BvhJoint *node) {
    double values[3];
    for (int i = 0; i < 3; i++) {
        BvhToken token = tokens_next(tokens);
        if (!token_number(token, &values[i]) || !(fabs(values[i]) <= LIMIT_MAGNITUDE))
            return tokens_refuse(tokens, token,
                                 "three numbers of an OFFSET, each within a million");
    }
    node->offset = (Vec3){values[0], values[1], values[2]};
    return true;
}

static bool read_channels(BvhFile *bvh, BvhTokens *tokens, BvhJoint *node) {
    BvhToken token = tokens_next(tokens);
    double count;
    if (!token_number(token, &count) || !(count >= 0 && count <= BVH_KINDS) ||
        count != floor(count))
        return tokens_refuse(tokens, token, "a number of channels, from 0 to 6");
    bool seen[BVH_KINDS] = {false};
    node->first_column = bvh->column_count;
    while (node->channel_count < count) {
        token = tokens_next(tokens);
        int kind = 0;
        while (kind < BVH_KINDS && !token_is(token, CHANNEL_NAMES[kind]))
            kind++;
        if (kind == BVH_KINDS)
            return tokens_refuse(tokens, token, "a channel, such as Xposition or Zrotation");
        if (seen[kind])
            return report_error(tokens->report, token.origin, "'%s' has this channel twice",
                                node->name);
        seen[kind] = true;
        node->channels[node->channel_count++] = (BvhChannel)kind;
        bvh->column_count++;
    }
    return true;
}

// `token` starts something between the braces of the open node.
static bool read_member(Hierarchy *hierarchy, BvhToken token) {
    BvhTokens *tokens = &hierarchy->tokens;
    BvhJoint *node = &hierarchy->bvh->nodes[hierarchy->open];
    bool *has_offset = &hierarchy->has_offset[hierarchy->open];
    if (token_is(token, "}")) {
        node->end = hierarchy->bvh->node_count;
        hierarchy->open = node->parent;
        return true;
    }
    if (token_is(token, "offset") && !*has_offset) {
        *has_offset = true;
        return read_offset(tokens, node);
    }
    if (node->is_end_site)
        return tokens_refuse(tokens, token, "the '}' of an End Site");
    if (token_is(token, "channels") && !node->channel_count)
        return read_channels(hierarchy->bvh, tokens, node);
    if (token_is(token, "joint") || token_is(token, "end"))
        return open_node(hierarchy, token, token_is(token, "end"));
    return tokens_refuse(
        tokens, token,
        arena_format(tokens->arena, "JOINT, End Site or the '}' of '%s'", node->name));
}

// The MOTION section.

static const double LEAST_FRAME_TIME = 1e-4, MOST_FRAME_TIME = 1000; // s: what `fps` can be

typedef struct {
    BvhFile *bvh;
    BvhTokens *tokens;
    double declared; // rows
    double *values;
    size_t capacity;
    int gap_count; // values that are not finite
    Origin first_gap;
} RowReader;

// `label` is a token, with a colon after it or beside it.
static bool read_labelled(BvhTokens *tokens, const char *label, const char *wanted,
                          BvhToken *number) {
    BvhToken token = tokens_next(tokens), bare = token;
    bool has_colon = token.length && token.text[token.length - 1] == ':';
    bare.length -= has_colon;
    if (!token_is(bare, label))
        return tokens_refuse(tokens, token, wanted);
    *number = tokens_next(tokens);
    if (token_is(*number, ":"))
        *number = tokens_next(tokens);
    return true;
}

static bool read_header(RowReader *rows) {
    BvhTokens *tokens = rows->tokens;
    BvhToken token = {0};
    if (!read_labelled(tokens, "frames", "'Frames:'", &token))
        return false;
    if (!token_number(token, &rows->declared) || !(rows->declared >= 0) ||
        rows->declared != floor(rows->declared))
        return tokens_refuse(tokens, token, "a whole number of frames");
    token = tokens_next(tokens);
    if (!token_is(token, "frame"))
        return tokens_refuse(tokens, token, "'Frame Time:'");
    if (!read_labelled(tokens, "time", "'Frame Time:'", &token))
        return false;
    double *time = &rows->bvh->frame_time;
    return (token_number(token, time) && *time >= LEAST_FRAME_TIME && *time <= MOST_FRAME_TIME) ||
           tokens_refuse(tokens, token, "a frame's time, from 0.0001 to 1000 seconds");
}

// Reads the line that starts with `token`. Returns what is wrong with it, or NULL.
static const char *read_row(RowReader *rows, BvhToken token, Origin *where) {
    const BvhFile *bvh = rows->bvh;
    BvhTokens *tokens = rows->tokens;
    size_t columns = (size_t)bvh->column_count, first = (size_t)bvh->row_count * columns, count = 0;
    *where = token.origin;
    if (bvh->row_count == LIMIT_FRAMES || (bvh->row_count + 1) * bvh->frame_time >= LIMIT_SECONDS)
        return "the motion is longer than a film can be";
    rows->values = memory_grow(rows->values, &rows->capacity, first + columns + 1, sizeof(double));
    const char *last_end = NULL;
    for (; token.length; token = tokens_in_line(tokens), count++) {
        double value;
        bool is_number = token_number(token, &value);
        last_end = tokens->at;
        if (!is_number && last_end == tokens->end)
            return "the file is cut off in this row";
        if (!is_number || fabs(value) > LIMIT_MAGNITUDE) {
            *where = token.origin;
            return is_number ? "this number is beyond a million" : "this is not a number";
        }
        if (isnan(value) && !rows->gap_count++)
            rows->first_gap = token.origin;
        if (count < columns)
            rows->values[first + count] = value;
    }
    // With rows still to come, a number that touches the file's end may have lost digits.
    if ((tokens->at == tokens->end && count < columns) ||
        (last_end == tokens->end && bvh->row_count + 1 < rows->declared))
        return "the file is cut off in this row";
    if (count != columns)
        return arena_format(tokens->arena,
                            "this row has %zu numbers, and the skeleton %zu channels", count,
                            columns);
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
    report_warning(rows->tokens->report, rows->first_gap,
                   "this value is not finite (%d in all); each takes its channel's value from the "
                   "row before",
                   rows->gap_count);
    for (const BvhJoint *node = bvh->nodes; node < bvh->nodes + bvh->node_count; node++) {
        const double rest[BVH_KINDS] = {node->offset.x, node->offset.y, node->offset.z};
        for (int i = 0; i < node->channel_count; i++)
            fill_column(bvh, node->first_column + i, rest[node->channels[i]]);
    }
}

static bool read_motion(BvhFile *bvh, BvhTokens *tokens) {
    RowReader rows = {.bvh = bvh, .tokens = tokens};
    if (!read_header(&rows))
        return false;
    const char *fault = NULL;
    Origin last = {tokens->path, tokens->line, 1}, first_extra = last;
    for (BvhToken token = tokens_next(tokens); token.length && !fault;
         token = tokens_next(tokens)) {
        if (bvh->row_count == rows.declared)
            first_extra = token.origin;
        fault = read_row(&rows, token, &last);
        bvh->row_count += !fault;
    }
    int kept = bvh->row_count;
    if (kept)
        bvh->values = arena_copy(tokens->arena, rows.values,
                                 (size_t)kept * (size_t)bvh->column_count, sizeof(double));
    free(rows.values);
    if (!kept)
        return report_error(tokens->report, last, "%s, so there is no motion to keep",
                            fault ? fault : "no row follows");
    if (rows.gap_count)
        fill_gaps(&rows);
    if (fault || kept < rows.declared)
        report_warning(tokens->report, last, "%s; kept %d of the %.15g frames declared",
                       fault ? fault : "the file ends after this row", kept, rows.declared);
    else if (kept > rows.declared)
        report_warning(tokens->report, first_extra,
                       "this row is beyond the %.15g that 'Frames:' declares; kept all %d",
                       rows.declared, kept);
    return true;
}

bool bvh_read(BvhFile *bvh, Arena *arena, const char *bytes, size_t size, const char *path,
              Report *report) {
    *bvh = (BvhFile){.nodes = ARENA_NEW(arena, BvhJoint, MOST_NODES)};
    if (size > LIMIT_FILE_BYTES)
        return report_error(report, (Origin){.file = path}, "it is too large");
    Hierarchy hierarchy = {bvh,
                           {bytes, bytes + size, bytes, path, 1, arena, report},
                           -1,
                           0,
                           ARENA_NEW(arena, bool, MOST_NODES)};
    BvhTokens *tokens = &hierarchy.tokens;
    BvhToken token = tokens_next(tokens);
    if (!token_is(token, "hierarchy"))
        return tokens_refuse(tokens, token, "HIERARCHY, the first word of a BVH file");
    for (;;) {
        token = tokens_next(tokens);
        if (hierarchy.open < 0 && bvh->node_count && token_is(token, "motion"))
            break;
        if (hierarchy.open < 0 && !token_is(token, "root"))
            return tokens_refuse(tokens, token, bvh->node_count ? "ROOT or MOTION" : "ROOT");
        if (hierarchy.open < 0 ? !open_node(&hierarchy, token, false)
                               : !read_member(&hierarchy, token))
            return false;
    }
    make_names_unique(bvh, arena);
    return read_motion(bvh, tokens);
}
