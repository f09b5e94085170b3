// Memoization of a pure function of lattice nodes, for any number of threads at once.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    int32_t piece; // -1 in the world's own lattice
    int16_t level; // its cells are at most 2^level metres wide
    int16_t face;  // 0 to 5, for the surfaces that face +x, -x, +y, -y, +z and -z
    int32_t at[3];
} NodeKey;

typedef struct NodeMemo NodeMemo;

// Fills in `value`, which is zeroed unless it has expired. It may use other memos, but never in a
// circle.
typedef void MemoFill(const void *user, const NodeKey *key, void *value);

// It holds any number of values, and is quickest with no more than `expected`.
NodeMemo *memo_create(size_t value_size, int expected, MemoFill *fill, const void *user);
// `memo` may be NULL.
void memo_destroy(NodeMemo *memo);
// That it takes in memory. No other thread may be using it.
size_t memo_bytes(const NodeMemo *memo);
// Forgets every value. No other thread may be using it.
void memo_clear(NodeMemo *memo);

// Has each value filled again, from what it holds, when it is next asked for. If there are more
// than `most`, it clears them. No other thread may be using it.
void memo_expire(NodeMemo *memo, int most);

// Each value is made once, and stays where it is until the memo is cleared.
const void *memo_get(NodeMemo *memo, const NodeKey *key);

static inline uint32_t node_key_hash(const NodeKey *key) {
    uint32_t mixed = (uint32_t)key->piece * 0x9e3779b1U +
                     (uint32_t)(key->level * 8 + key->face) * 0x7feb352dU +
                     (uint32_t)key->at[0] * 0x85ebca6bU + (uint32_t)key->at[1] * 0xc2b2ae35U +
                     (uint32_t)key->at[2] * 0x27d4eb2fU;
    return mixed ^ mixed >> 15;
}
