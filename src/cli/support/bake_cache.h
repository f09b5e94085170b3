// Keeps the last bake of a long film in its cache's folder.
#pragma once

#include "author/bake/fresh.h"
#include "cli/support/session.h"

// With --no-cache, one that keeps nothing.
BakeCache bake_cache_of(Session *session);
