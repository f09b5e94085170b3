#include "author/mocap/bvh_reader.h"

#include "author/mocap/bvh_rows.h"
#include "core/base/limits.h"
#include "core/base/memory.h"
#include "core/base/names.h"
#include "core/base/utf8.h"

#include <string.h>

enum { MOST_NODES = 2 * LIMIT_JOINTS, LONGEST_NAME = 200 };

static const char *const CHANNEL_NAMES[BVH_KINDS] = {"xposition", "yposition", "zposition",
                                                     "xrotation", "yrotation", "zrotation"};

typedef struct {
    BvhFile *bvh;
    BvhTokens words;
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
static const char *clean_name(Arena *arena, BvhToken word) {
    const char *name = utf8_nfc(arena, replace_symbols(arena, word.text, word.length));
    return replace_symbols(arena, name, strlen(name));
}

// The first joint to bear a name keeps it. Later ones, and the tips, take what is left.
static void make_names_unique(BvhFile *bvh, Arena *arena) {
    Names taken = {0};
    bool *keeps = ARENA_NEW(arena, bool, bvh->node_count);
    int *repeats = ARENA_NEW(arena, int, bvh->node_count); // by name
    for (int i = 0; i < bvh->node_count; i++) {
        keeps[i] = !bvh->nodes[i].is_tip && names_find(&taken, bvh->nodes[i].name) < 0;
        if (keeps[i])
            names_add(&taken, arena, bvh->nodes[i].name);
    }
    for (int i = 0; i < bvh->node_count; i++) {
        if (keeps[i])
            continue;
        BvhJoint *node = &bvh->nodes[i];
        const char *stem = node->is_tip
                               ? arena_format(arena, "%s_end", bvh->nodes[node->parent].name)
                               : node->name;
        int holder = names_find(&taken, stem);
        for (node->name = stem; names_find(&taken, node->name) >= 0;)
            node->name = arena_format(arena, "%s_%d", stem, ++repeats[holder] + 1);
        names_add(&taken, arena, node->name);
    }
}

static bool open_node(Hierarchy *hierarchy, BvhToken keyword, bool is_tip) {
    BvhFile *bvh = hierarchy->bvh;
    BvhTokens *words = &hierarchy->words;
    hierarchy->joint_count += !is_tip;
    if (hierarchy->joint_count > LIMIT_JOINTS || bvh->node_count == MOST_NODES)
        return report_error(words->report, keyword.origin,
                            "a skeleton has at most %d joints, and as many End Sites",
                            LIMIT_JOINTS);
    const char *name = clean_name(words->arena, words_name(words));
    BvhToken brace = words_next(words);
    if (!word_is(brace, "{"))
        return words_refuse(words, brace, "'{'");
    bvh->nodes[bvh->node_count] =
        (BvhJoint){.name = name, .parent = hierarchy->open, .is_tip = is_tip};
    hierarchy->open = bvh->node_count++;
    return true;
}

static bool read_offset(BvhTokens *words, BvhJoint *node) {
    double values[3];
    for (int i = 0; i < 3; i++) {
        BvhToken word = words_next(words);
        if (!word_number(word, &values[i]) || !(fabs(values[i]) <= LIMIT_MAGNITUDE))
            return words_refuse(words, word, "three numbers of an OFFSET, each within a million");
    }
    node->offset = (Vec3){values[0], values[1], values[2]};
    return true;
}

static bool read_channels(BvhFile *bvh, BvhTokens *words, BvhJoint *node) {
    BvhToken word = words_next(words);
    double count;
    if (!word_number(word, &count) || !(count >= 0 && count <= BVH_KINDS) || count != floor(count))
        return words_refuse(words, word, "a number of channels, from 0 to 6");
    bool seen[BVH_KINDS] = {false};
    node->first_column = bvh->column_count;
    while (node->channel_count < count) {
        word = words_next(words);
        int kind = 0;
        while (kind < BVH_KINDS && !word_is(word, CHANNEL_NAMES[kind]))
            kind++;
        if (kind == BVH_KINDS)
            return words_refuse(words, word, "a channel, such as Xposition or Zrotation");
        if (seen[kind])
            return report_error(words->report, word.origin, "'%s' has this channel twice",
                                node->name);
        seen[kind] = true;
        node->channels[node->channel_count++] = (BvhChannel)kind;
        bvh->column_count++;
    }
    return true;
}

// `word` starts something between the braces of the open node.
static bool read_member(Hierarchy *hierarchy, BvhToken word) {
    BvhTokens *words = &hierarchy->words;
    BvhJoint *node = &hierarchy->bvh->nodes[hierarchy->open];
    bool *has_offset = &hierarchy->has_offset[hierarchy->open];
    if (word_is(word, "}")) {
        node->end = hierarchy->bvh->node_count;
        hierarchy->open = node->parent;
        return true;
    }
    if (word_is(word, "offset") && !*has_offset) {
        *has_offset = true;
        return read_offset(words, node);
    }
    if (node->is_tip)
        return words_refuse(words, word, "the '}' of an End Site");
    if (word_is(word, "channels") && !node->channel_count)
        return read_channels(hierarchy->bvh, words, node);
    if (word_is(word, "joint") || word_is(word, "end"))
        return open_node(hierarchy, word, word_is(word, "end"));
    return words_refuse(
        words, word, arena_format(words->arena, "JOINT, End Site or the '}' of '%s'", node->name));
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
    BvhTokens *words = &hierarchy.words;
    BvhToken word = words_next(words);
    if (!word_is(word, "hierarchy"))
        return words_refuse(words, word, "HIERARCHY, the first word of a BVH file");
    for (;;) {
        word = words_next(words);
        if (hierarchy.open < 0 && bvh->node_count && word_is(word, "motion"))
            break;
        if (hierarchy.open < 0 && !word_is(word, "root"))
            return words_refuse(words, word, bvh->node_count ? "ROOT or MOTION" : "ROOT");
        if (hierarchy.open < 0 ? !open_node(&hierarchy, word, false)
                               : !read_member(&hierarchy, word))
            return false;
    }
    make_names_unique(bvh, arena);
    return bvh_read_motion(bvh, words);
}
