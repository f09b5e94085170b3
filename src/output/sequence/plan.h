// A range of a film as a list of chunks, each with the key of all that its bytes depend on.
#pragma once

#include "output/codec/format.h"
#include "output/codec/packets.h"
#include "output/sequence/chunk.h"
#include "output/sequence/disk_cache.h"
#include "output/sequence/frame_overlay.h"
#include "render/frame/renderer.h"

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
// Draws it over the scene's frames, which changes their chunks' keys. At most once, before any
// claim.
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
