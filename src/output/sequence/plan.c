#include "output/sequence/plan.h"

#include "core/base/memory.h"
#include "render/cards/card.h"
#include "render/frame/renderer.h"

#include <assert.h>
#include <stdlib.h>

CardKind plan_card(const Plan *plan, const Chunk *chunk) {
    return card_of_frame(plan->film, chunk->frames.first);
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
    chunk->frames =
        chunk_frames(plan->film, plan->range, chunk_length_for(plan->film, plan->format), index);
    Digest digest = {0};
    digest_fingerprint(&digest, plan->build);
    EVERY_FIELD(VideoFormat, 1, 1, 1, 1, false, 1, false); // `scalar` changes no byte
    digest_int(&digest, plan->format.kind);
    digest_int(&digest, plan->format.draft);
    digest_int(&digest, plan->format.width);
    digest_int(&digest, plan->format.height);
    digest_int(&digest, plan->format.frames);
    digest_int(&digest, plan->format.seconds);
    digest_pixels(&digest, plan, chunk);
    chunk->key = digest_finish(&digest);
}

bool plan_make(Plan *plan, const Film *film, RenderContext *context, FrameRange range,
               MovieKind kind, bool scalar, Error *error) {
    RenderOptions options = context_options(context);
    *plan =
        (Plan){.film = film_as_cut(film),
               .context = context,
               .range = range,
               .format = {options.width, options.height, (int)film->rate.frames,
                          (int)film->rate.seconds, scalar, kind, options.quality == QUALITY_DRAFT}};
    if (!video_format_check(plan->format, error) ||
        !build_fingerprint(&plan->build, kind, scalar, error))
        return false;
    plan->chunk_count = chunk_count(film, range, chunk_length_for(film, plan->format));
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
    size_t most_bytes = (size_t)count * video_most_frame_bytes(plan->format);
    if (record_read_packets(stream, chunk->key, most_bytes, footage) &&
        video_is_whole(plan->format.kind, footage, count))
        return true;
    packets_release(footage);
    return false;
}
