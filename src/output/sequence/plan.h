// A range of a film as a list of chunks, each with the key of all that its bytes depend on.
#pragma once

#include "core/base/arena.h"
#include "core/base/hash.h"
#include "output/codec/format.h"
#include "output/codec/packets.h"
#include "output/sequence/chunk.h"
#include "output/sequence/disk_cache.h"
#include "render/frame/renderer.h"

enum { OVERLAY_MOST_LAYERS = 16 };

// Any number of threads may call the functions at once.
typedef struct {
    // What is drawn, as bits that only the functions understand; a share records them. With none,
    // no function is called.
    unsigned layers;
    void (*draw)(const void *user, unsigned layers, int frame, uint8_t *rgba, int width,
                 int height);
    // Feeds all that `draw` depends on, but for the size.
    void (*digest)(const void *user, unsigned layers, int frame, Digest *digest);
    // For a message: "the overlay time,beat".
    const char *(*describe)(Arena *arena, unsigned layers);
    const void *user;
} FrameOverlay;

typedef struct {
    FrameRange frames;
    Fingerprint key;
    bool claimed; // it was in the cache when the work began
} Chunk;

typedef struct {
    const Film *film;
    RenderContext *context; // of that film; its pool does the work
    FrameRange range;       // may reach into the cards
    VideoFormat format;
    Fingerprint build;
    FrameOverlay overlay;
    Chunk *chunks;
    int chunk_count;
} Plan;

// Share `number`, from 1, of `count`. The whole is 1 of 1.
typedef struct {
    int number, count;
} Portion;

#define PORTION_WHOLE ((Portion){1, 1})

// `scalar` is for the encoders, which have vector code for CPUs that the render context has none
// for. False when the size is not allowed, or the picture's encoder is missing.
bool plan_make(Plan *plan, const Film *film, RenderContext *context, FrameRange range, bool scalar,
               Error *error);
// An overlay changes the keys of the scene's chunks. Set it at most once, before any claim.
void plan_set_overlay(Plan *plan, FrameOverlay overlay);
// Accepts a zeroed plan.
void plan_release(Plan *plan);

// Of the whole picture.
Fingerprint plan_fingerprint(const Plan *plan);
// Which card shows the chunk, or CARD_COUNT for the scene.
CardKind plan_card(const Plan *plan, const Chunk *chunk);

// Chunks are dealt round like cards, so that a costly shot is spread over the shares.
int plan_portion_size(const Plan *plan, Portion portion);
Chunk *plan_portion_chunk(const Plan *plan, Portion portion, int index);
// Claims those of the portion's chunks that are in the cache. Returns the frames of the others.
int plan_claim(Plan *plan, Portion portion, DiskCache *cache);

// Reads the record of a chunk's footage. Leaves `footage` zeroed when that is damaged.
bool plan_read_footage(const Plan *plan, const Chunk *chunk, FILE *stream, Packets *footage);
