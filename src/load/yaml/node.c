#include "load/yaml/yaml.h"

#include <assert.h>

Node *node_create(Arena *arena, NodeKind kind, Origin origin) {
    Node *node = ARENA_NEW(arena, Node, 1);
    node->kind = kind;
    node->origin = node->key_origin = origin;
    node->text = "";
    return node;
}

void node_append(Arena *arena, Node *parent, Node *item) {
    if (parent->count == parent->capacity) {
        Node **old = parent->items;
        parent->capacity = parent->capacity ? parent->capacity * 2 : 4;
        parent->items = ARENA_NEW(arena, Node *, parent->capacity);
        for (int i = 0; i < parent->count; i++)
            parent->items[i] = old[i];
    }
    parent->items[parent->count++] = item;
    if (parent->kind == NODE_MAP)
        names_add(&parent->keys, arena, item->key);
}

void node_put(Arena *arena, Node *map, Node *item) {
    int at = names_find(&map->keys, item->key);
    assert(at < map->count);
    if (at < 0)
        node_append(arena, map, item);
    else
        map->items[at] = item;
}

void node_replace(Arena *arena, Node *map, int index, Node *item) {
    assert(map->kind == NODE_MAP && index >= 0 && index < map->count);
    map->items[index] = item;
    map->keys = (Names){0};
    for (int i = 0; i < map->count; i++)
        names_add(&map->keys, arena, map->items[i]->key);
}

Node *node_copy(Arena *arena, const Node *node) {
    Node *copy = arena_copy(arena, node, 1, sizeof *node);
    copy->items = NULL;
    copy->count = copy->capacity = 0;
    copy->keys = (Names){0};
    for (int i = 0; i < node->count; i++)
        node_append(arena, copy, node->items[i]);
    return copy;
}

const Node *node_get(const Node *map, const char *key) {
    int at = map && map->kind == NODE_MAP ? names_find(&map->keys, key) : -1;
    return at < 0 ? NULL : map->items[at];
}

const char *node_verbatim(const Node *node) {
    return node->verbatim ? node->verbatim : node->text;
}

bool node_is_blank(const Node *node) {
    return node->kind == NODE_SCALAR && !node->quoted &&
           (!node->text[0] || words_index("~ null Null NULL", node->text) >= 0);
}

bool node_names(const Node *node, const Names *names) {
    return !node_is_blank(node) ? node->kind == NODE_SCALAR
                                : node->text[0] == 'N' && names_find(names, node->text) >= 0;
}

Node *overlay(Arena *arena, const Node *base, Node *changes) {
    if (!base || base->kind != NODE_MAP || (changes->kind != NODE_MAP && !node_is_blank(changes)))
        return changes;
    Node *merged = node_copy(arena, base);
    merged->key = changes->key;
    if (!path_is_baked(changes->key_origin.file)) // which is no place to send a user
        merged->key_origin = changes->key_origin;
    for (int i = 0; i < changes->count; i++)
        node_put(arena, merged,
                 overlay(arena, node_get(base, changes->items[i]->key), changes->items[i]));
    return merged;
}

Node *overlay_without_baked(Arena *arena, const Node *map) {
    Node *kept = node_create(arena, NODE_MAP, map->origin);
    kept->key = map->key;
    kept->key_origin = map->key_origin;
    for (int i = 0; i < map->count; i++) {
        Node *member = map->items[i];
        if (!path_is_baked(member->origin.file))
            node_append(arena, kept,
                        member->kind == NODE_MAP ? overlay_without_baked(arena, member) : member);
    }
    return kept;
}
