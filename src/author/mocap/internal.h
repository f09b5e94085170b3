// What the files of author/mocap share.
#pragma once

#include "author/mocap/mocap.h"

// bvh_tokens.c: The tokens of a BVH file, and where each stands.
typedef struct {
    const char *text; // not terminated
    size_t length;    // 0 at the end of a line or of the file
    Origin origin;
} BvhToken;

typedef struct {
    const char *at, *end, *line_start;
    const char *path;
    int line;
    Arena *arena;
    Report *report;
} BvhTokens;

// The next token of this line. A brace is a token by itself, and so is what ends in a colon.
BvhToken tokens_in_line(BvhTokens *tokens);
BvhToken tokens_next(BvhTokens *tokens);
// The rest of the line, up to any opening brace, without the blanks round it.
BvhToken tokens_name(BvhTokens *tokens);

// Whatever its case. `keyword` is in lower case.
bool token_is(BvhToken token, const char *keyword);
// A decimal number, in any locale. NaN and infinity, as C libraries print them, give NAN.
bool token_number(BvhToken token, double *value);
// Reports that `wanted` should stand where `found` does. Returns false.
bool tokens_refuse(BvhTokens *tokens, BvhToken found, const char *wanted);

// mannequin.c: An artist's mannequin, made to fit a skeleton.

// A biped gets a body. Whatever else the skeleton has is drawn as pegs and balls.
MannequinParts mannequin_make(Arena *arena, const Anatomy *anatomy);

// A biped's limbs. Each returns the node at which it joins the trunk: the hip, or the shoulder.
int mannequin_add_leg(MannequinParts *blocks, int side);
int mannequin_add_arm(MannequinParts *blocks, int side);
