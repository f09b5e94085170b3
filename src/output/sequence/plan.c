#include "output/sequence/plan.h"

#include "core/base/memory.h"
#include "core/math/exact.h"
#include "render/frame/renderer.h"

#include <assert.h>
#include <stdlib.h>

CardKind plan_card(const Plan *plan, const Chunk *chunk) {
    if (chunk->frames.first < 0)
        return CARD_TITLE;
    return chunk->frames.first < plan->film->frame_count ? CARD_COUNT : CARD_END;
}

// A card's frames are counted from its own start, so its chunks outlast a change of the scene's
// length.
static void digest_pixels(Digest *digest, const Plan *plan, const Chunk *chunk) {
    CardKind card = plan_card(plan, chunk);
    FrameRange frames = chunk->frames;
    digest_int(digest, card);
    digest_int(digest, frames.end - frames.first);
    if (card == CARD_COUNT) {
        digest_fingerprint(digest, context_fingerprint(plan->context, frames.first, frames.end));
        return;
    }
    digest_int(digest, frames.first - range_of_card(plan->film, card).first);
    digest_fingerprint(digest, card_fingerprint(&plan->film->cards[card], plan->format.width,
                                                plan->format.height));
}

static void plan_chunk(void *user, int index, int worker) {
    (void)worker;
    const Plan *plan = user;
    Chunk *chunk = &plan->chunks[index];
    chunk->frames = chunk_frames(plan->film, plan->range, index);
    Digest digest = {0};
    digest_fingerprint(&digest, plan->build);
    EVERY_FIELD(VideoFormat, 1, 1, 1, 1, false); // `scalar` changes no byte
    digest_int(&digest, plan->format.width);
    digest_int(&digest, plan->format.height);
    digest_int(&digest, plan->format.frames);
    digest_int(&digest, plan->format.seconds);
    digest_pixels(&digest, plan, chunk);
    chunk->key = digest_finish(&digest);
}

bool plan_make(Plan *plan, const Film *film, RenderContext *context, FrameRange range, bool scalar,
               Error *error) {
    RenderOptions options = context_options(context);
    *plan = (Plan){.film = film_as_cut(film),
                   .context = context,
                   .range = range,
                   .format = {options.width, options.height, (int)film->rate.frames,
                              (int)film->rate.seconds, scalar}};
    if (!h264_check_size(plan->format, error) || !build_fingerprint(&plan->build, scalar, error))
        return false;
    plan->chunk_count = chunk_count(film, range);
    plan->chunks = memory_alloc((size_t)plan->chunk_count, sizeof *plan->chunks);
    pool_run(options.pool, plan->chunk_count, plan_chunk, plan);
    return true;
}

static void digest_overlay(void *user, int index, int worker) {
    (void)worker;
    const Plan *plan = user;
    Chunk *chunk = &plan->chunks[index];
    if (plan_card(plan, chunk) != CARD_COUNT)
        return;
    Digest digest = {0};
    digest_fingerprint(&digest, chunk->key);
    for (int frame = chunk->frames.first; frame < chunk->frames.end; frame++)
        plan->overlay.digest(plan->overlay.user, plan->overlay.layers, frame, &digest);
    chunk->key = digest_finish(&digest);
}

void plan_set_overlay(Plan *plan, FrameOverlay overlay) {
    assert(!plan->overlay.layers);
    plan->overlay = overlay;
    if (overlay.layers)
        pool_run(context_options(plan->context).pool, plan->chunk_count, digest_overlay, plan);
}

void plan_release(Plan *plan) {
    free(plan->chunks);
    *plan = (Plan){0};
}

// With the scene's length, so that the whole of a film is not taken for a range of a longer one.
Fingerprint plan_fingerprint(const Plan *plan) {
    Digest digest = {0};
    digest_int(&digest, plan->film->frame_count);
    for (int i = 0; i < plan->chunk_count; i++)
        digest_fingerprint(&digest, plan->chunks[i].key);
    return digest_finish(&digest);
}

int plan_portion_size(const Plan *plan, Portion portion) {
    return (plan->chunk_count + portion.count - portion.number) / portion.count;
}

Chunk *plan_portion_chunk(const Plan *plan, Portion portion, int index) {
    assert(index >= 0 && index < plan_portion_size(plan, portion));
    return &plan->chunks[portion.number - 1 + index * portion.count];
}

int plan_claim(Plan *plan, Portion portion, DiskCache *cache) {
    int frames = 0;
    for (int i = 0; i < plan_portion_size(plan, portion); i++) {
        Chunk *chunk = plan_portion_chunk(plan, portion, i);
        chunk->claimed = disk_cache_claim(cache, (Entry){ENTRY_PICTURE, chunk->key});
        frames += chunk->claimed ? 0 : chunk->frames.end - chunk->frames.first;
    }
    return frames;
}

bool plan_read_footage(const Plan *plan, const Chunk *chunk, FILE *stream, Packets *footage) {
    int count = chunk->frames.end - chunk->frames.first;
    size_t most_bytes = (size_t)count * h264_most_frame_bytes(plan->format);
    if (record_read_packets(stream, chunk->key, most_bytes, footage) &&
        h264_is_whole(footage, count))
        return true;
    packets_release(footage);
    return false;
}

// Shorter chunks cost size, since each starts with a key frame. Longer ones share out less evenly,
// and wait in memory.
enum { CHUNK_SECONDS = 2, MOST_CHUNK_FRAMES = 240 };

enum { PART_TITLE, PART_SCENE, PART_END, PART_COUNT };

int chunk_length(FrameRate rate) {
    double frames = round(CHUNK_SECONDS * (double)rate.frames / (double)rate.seconds);
    return (int)clamp(frames, 1, MOST_CHUNK_FRAMES);
}

FrameRange range_of_card(const Film *film, CardKind kind) {
    int count = film->cards[kind].frame_count;
    int first = kind == CARD_TITLE ? -count : film->frame_count;
    return (FrameRange){first, first + count};
}

FrameRange range_with_cards(const Film *film) {
    return (FrameRange){range_of_card(film, CARD_TITLE).first, range_of_card(film, CARD_END).end};
}

static FrameRange overlap(FrameRange a, FrameRange b) {
    return (FrameRange){a.first > b.first ? a.first : b.first, a.end < b.end ? a.end : b.end};
}

static FrameRange part_of(const Film *film, int part) {
    return part == PART_SCENE ? (FrameRange){0, film->frame_count}
                              : range_of_card(film, part == PART_TITLE ? CARD_TITLE : CARD_END);
}

// Which of a part's chunks `range` touches, numbered from the part's start.
static FrameRange chunks_touched(FrameRange part, FrameRange range, int length) {
    FrameRange frames = overlap(part, range);
    if (frames.first >= frames.end)
        return (FrameRange){0, 0};
    return (FrameRange){(frames.first - part.first) / length,
                        (frames.end - 1 - part.first) / length + 1};
}

int chunk_count(const Film *film, FrameRange range) {
    int count = 0;
    for (int i = 0; i < PART_COUNT; i++) {
        FrameRange chunks = chunks_touched(part_of(film, i), range, chunk_length(film->rate));
        count += chunks.end - chunks.first;
    }
    return count;
}

FrameRange chunk_frames(const Film *film, FrameRange range, int index) {
    int length = chunk_length(film->rate);
    for (int i = 0; i < PART_COUNT; i++) {
        FrameRange part = part_of(film, i), chunks = chunks_touched(part, range, length);
        if (chunks.first + index < chunks.end) {
            int first = part.first + (chunks.first + index) * length;
            return overlap((FrameRange){first, first + length}, overlap(part, range));
        }
        index -= chunks.end - chunks.first;
    }
    return (FrameRange){range.end, range.end};
}
