#include "film/rig.h"

Tracks tracks_join(Arena *arena, Tracks first, Tracks second) {
    Track *tracks = ARENA_NEW(arena, Track, first.count + second.count);
    for (int i = 0; i < first.count + second.count; i++)
        tracks[i] = i < first.count ? first.items[i] : second.items[i - first.count];
    return (Tracks){tracks, first.count + second.count};
}
