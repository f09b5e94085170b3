// A YAML value, with the place where it was written. An alias has the place of its anchor's value.
#pragma once

#include "core/base/names.h"
#include "load/source/source.h"

typedef enum { NODE_SCALAR, NODE_LIST, NODE_MAP } NodeKind;

typedef struct Node {
    NodeKind kind;
    Origin origin;
    ByteSpan span;   // in `origin.file`: with quotes or brackets, and without an anchor or a tag
    const char *key; // set for a map's member, in NFC
    Origin key_origin;
    const char *text;     // a scalar's, in NFC
    const char *verbatim; // the same as it was written, or NULL: see node_verbatim()
    bool quoted;
    bool stands_in;      // a blank in the place of a value whose mistake has been reported
    bool joined;         // made from several files' values, so no alias shares it
    struct Node **items; // a list's or a map's, in the order written
    int count, capacity;
    Names keys; // a map's, numbered as its items
} Node;

Node *node_create(Arena *arena, NodeKind kind, Origin origin);
// A map's new item must have a key that the map lacks.
void node_append(Arena *arena, Node *parent, Node *item);
// Appends `item` to a map, or puts it in the place of the member with its key.
void node_put(Arena *arena, Node *map, Node *item);
// Puts `item`, whose key the map lacks, in the place of the member at `index`.
void node_replace(Arena *arena, Node *map, int index, Node *item);
// A copy that shares the original's items, but can be added to without changing it.
Node *node_copy(Arena *arena, const Node *node);

// NULL when `map` is NULL, is not a map or lacks the key.
const Node *node_get(const Node *map, const char *key);
// A scalar's text with its accents as they were written, which a file's path needs.
const char *node_verbatim(const Node *node);
// True for YAML's null: a value left blank, `~`, `null`, `Null` or `NULL`.
bool node_is_blank(const Node *node);

// One tree of values laid over another.

// `base`, which may be NULL, with `changes` laid over it: maps merge, and anything else replaces.
// A blank leaves a map as it is.
Node *overlay(Arena *arena, const Node *base, Node *changes);
// A map without what was written in the baked file, at any depth.
Node *overlay_without_baked(Arena *arena, const Node *map);
