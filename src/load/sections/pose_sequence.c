// An actor's `poses`: keys whose values are named poses, blended one into the next.
#include "load/sections/sections.h"

#include "load/sections/channels.h"

// A key's value as a map from channels to weights. A name alone has the weight 1.
static const Node *weights_of(Reader *reader, const Node *key) {
    if (key->kind != NODE_LIST || key->count < 2 || key->count > 3) {
        report_error(
            reader->report, key->origin,
            "a pose key is [time, pose] or [time, {pose: weight}], and may end with an ease");
        return NULL;
    }
    const Node *value = key->items[1];
    if (value->kind != NODE_SCALAR)
        return read_map(reader, value) ? value : NULL;
    Node *map = node_create(reader->arena, NODE_MAP, value->origin);
    Node *one = node_create(reader->arena, NODE_SCALAR, value->origin);
    one->key = value->text;
    one->text = "1";
    node_append(reader->arena, map, one);
    return map;
}

// The sequence as ordinary keys for the channel of `member`.
static Node *keys_of_channel(Reader *reader, const Node *list, const Node **weights,
                             const Node *member) {
    Node *keys = node_create(reader->arena, NODE_LIST, list->origin);
    keys->key = member->key;
    keys->key_origin = member->key_origin;
    for (int i = 0; i < list->count; i++) {
        if (list->items[i]->kind != NODE_LIST || list->items[i]->count < 2)
            continue;
        Node *key = node_copy(reader->arena, list->items[i]);
        const Node *weight = node_get(weights[i], member->key);
        key->items[1] = weight ? node_copy(reader->arena, weight)
                               : node_create(reader->arena, NODE_SCALAR, key->origin);
        if (!weight)
            key->items[1]->text = "0";
        node_append(reader->arena, keys, key);
    }
    return keys;
}

Tracks read_pose_sequence(Reader *reader, const Rig *rig, const Node *list) {
    int count = read_list(reader, list);
    if (!count)
        return (Tracks){0};
    const Node **weights = ARENA_NEW(reader->arena, const Node *, count);
    for (int i = 0; i < count; i++)
        weights[i] = weights_of(reader, list->items[i]);
    Node *named = node_create(reader->arena, NODE_MAP, list->origin);
    for (int i = 0; i < count; i++)
        for (int j = 0; weights[i] && j < weights[i]->count; j++)
            if (!node_get(named, weights[i]->items[j]->key))
                node_append(reader->arena, named, weights[i]->items[j]);
    // Each channel gets every key: a list, its time and its value.
    if (!reader_spend(reader, QUOTA_VALUES, (int64_t)3 * count * named->count, list->key_origin))
        return (Tracks){0};
    Node *channels = node_create(reader->arena, NODE_MAP, list->origin);
    for (int i = 0; i < named->count; i++)
        node_append(reader->arena, channels,
                    keys_of_channel(reader, list, weights, named->items[i]));
    Tracks read = read_tracks(reader, rig, channels);
    Track *tracks = arena_copy(reader->arena, read.items, (size_t)read.count, sizeof *tracks);
    for (int i = 0; i < read.count; i++)
        tracks[i].writing = (Writing){WRITTEN_POSES, "poses", list->origin.file};
    return (Tracks){tracks, read.count};
}
