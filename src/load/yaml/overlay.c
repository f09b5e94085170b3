#include "load/overlay.h"

#include "load/source.h"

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
