// Text that a mistake has kept from being read. A name that it may define is not reported as
// unknown, since that would only be the same mistake again.
#pragma once

#include "load/yaml/node.h"

// Starts zeroed.
typedef struct {
    Names words;
    bool anything; // some of it could not even be seen
} Unread;

// A map or a list, with all that it holds. A scalar defines nothing.
void unread_add_node(Unread *unread, Arena *arena, const Node *node);
// A file that is missing, or is not YAML.
void unread_add_file(Unread *unread, Arena *arena, const char *path);
bool unread_may_define(const Unread *unread, Arena *arena, const char *name);
