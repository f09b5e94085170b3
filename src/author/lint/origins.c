#include "author/lint/origins.h"

#include "load/sections/sides.h"

#include <string.h>

static bool makes(Arena *arena, const Node *entry, const char *side, const char *name) {
    const char *made = sides_name(arena, entry->key, side);
    size_t length = strlen(made);
    if (strncmp(made, name, length) != 0)
        return false;
    const char *rest = name + length;
    return !*rest ||
           (node_get(entry, "row") && *rest == '_' && !rest[1 + strspn(rest + 1, "0123456789")]);
}

Origin origin_in_rig(const Project *project, const Rig *rig, const char *section,
                     const char *name) {
    const Node *rigs = node_get(project->text, "rigs"), *own = node_get(rigs, rig->name);
    for (const Node *node = own; node;) {
        const Node *entries = node_get(node, section), *base = node_get(node, "extends");
        for (int i = 0; entries && i < entries->count; i++)
            if (makes(project->arena, entries->items[i], "left", name) ||
                makes(project->arena, entries->items[i], "right", name))
                return entries->items[i]->key_origin;
        node = base ? node_get(rigs, base->text) : NULL;
    }
    return own ? own->key_origin : project->text->origin;
}

Origin origin_of_key(const Project *project, const Actor *actor, const Track *track,
                     const Key *key) {
    const Node *node = node_get(node_get(project->text, "actors"), actor->name);
    const Node *list = track->writing.as == WRITTEN_POSES
                           ? node_get(node, "poses")
                           : node_get(node_get(node, "keys"), track->writing.name);
    if (track->writing.as == WRITTEN_ROWS)
        return (Origin){track->writing.file, key->line, 1};
    bool listed = track->writing.as != WRITTEN_LINE && list && list->kind == NODE_LIST;
    return listed ? list->items[key - track->curve.keys]->origin : track->origin;
}
