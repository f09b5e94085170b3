#include "output/sequence/sequence.h"

#include "core/base/memory.h"
#include "output/sequence/schedule.h"
#include "render/cards/card.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

// A chunk between its start and its delivery.
typedef struct {
    H264Encoder *encoder;
    CardPicture *picture; // for a chunk of a card
    Packets footage, sound;
    int64_t *hashes; // of each frame's pixels
    bool reused;
} ChunkSlot;

typedef struct {
    const VideoEncodeJob *job;
    RendererPool renderers;
    uint8_t **own_pixels; // for each worker's cards and frames with an overlay, made on first use
    ChunkSlot *slots;
    int window;
    EncodeTally *tally;
} VideoEncode;

static const Chunk *chunk_at(const VideoEncode *encode, int index) {
    return plan_portion_chunk(encode->job->plan, encode->job->portion, index);
}

static ChunkSlot *slot_of(const VideoEncode *encode, int index) {
    return &encode->slots[index % encode->window];
}

static void close_encoder(ChunkSlot *slot) {
    h264_encoder_destroy(slot->encoder);
    card_picture_destroy(slot->picture);
    slot->encoder = NULL;
    slot->picture = NULL;
}

static void clear_slot(ChunkSlot *slot) {
    close_encoder(slot);
    packets_release(&slot->footage);
    packets_release(&slot->sound);
    free(slot->hashes);
    slot->hashes = NULL;
}

static int length_of(const Chunk *chunk) {
    return chunk->frames.end - chunk->frames.first;
}

// A chunk's entry is a record of its footage, then one of its hashes.
static void keep_chunk(DiskCache *cache, const Chunk *chunk, const ChunkSlot *slot) {
    Entry entry = {ENTRY_PICTURE, chunk->key};
    Outfile *file = disk_cache_begin(cache, entry);
    if (!file)
        return;
    record_write_packets(outfile_stream(file), chunk->key, &slot->footage);
    record_write_numbers(outfile_stream(file), chunk->key, slot->hashes, length_of(chunk));
    disk_cache_commit(cache, entry, file);
}

static bool fetch_chunk(const VideoEncodeJob *job, const Chunk *chunk, ChunkSlot *slot) {
    Entry entry = {ENTRY_PICTURE, chunk->key};
    FILE *stream = disk_cache_read(job->cache, entry);
    if (!stream)
        return false;
    bool whole = plan_read_footage(job->plan, chunk, stream, &slot->footage) &&
                 record_read_numbers(stream, chunk->key, slot->hashes, length_of(chunk)) &&
                 fgetc(stream) == EOF;
    fclose(stream);
    if (!whole) {
        packets_release(&slot->footage);
        disk_cache_reject(job->cache, entry);
    }
    return whole;
}

static bool open_chunk(void *user, int index, int *frame_count, Error *error) {
    const VideoEncode *encode = user;
    const Plan *plan = encode->job->plan;
    const Chunk *chunk = chunk_at(encode, index);
    ChunkSlot *slot = slot_of(encode, index);
    slot->hashes = memory_alloc((size_t)length_of(chunk), sizeof *slot->hashes);
    slot->reused = chunk->claimed && fetch_chunk(encode->job, chunk, slot);
    *frame_count = slot->reused ? 0 : length_of(chunk);
    if (slot->reused)
        return true;
    CardKind card = plan_card(plan, chunk);
    if (card != CARD_COUNT)
        slot->picture =
            card_picture_create(&plan->film->cards[card], plan->format.width, plan->format.height);
    slot->encoder = h264_encoder_create(plan->format, error);
    return slot->encoder;
}

static size_t frame_bytes(const Plan *plan) {
    return 4 * (size_t)plan->format.width * (size_t)plan->format.height;
}

static uint8_t *own_pixels(const VideoEncode *encode, int worker) {
    if (!encode->own_pixels[worker])
        encode->own_pixels[worker] = memory_alloc(frame_bytes(encode->job->plan), 1);
    return encode->own_pixels[worker];
}

static const uint8_t *draw_card(const Plan *plan, CardKind card, const CardPicture *picture,
                                int frame, uint8_t *pixels) {
    frame -= range_of_card(plan->film, card).first;
    card_draw(picture, card_light(&plan->film->cards[card], frame), pixels);
    return pixels;
}

// The overlay goes on a copy, since a renderer keeps tiles from one frame to the next.
static const uint8_t *draw_scene(VideoEncode *encode, int frame, int worker) {
    const Plan *plan = encode->job->plan;
    const FrameOverlay *overlay = &plan->overlay;
    const uint8_t *clean =
        renderer_draw_color(renderer_pool_get(&encode->renderers, worker), frame);
    if (!overlay->layers)
        return clean;
    uint8_t *copy = memcpy(own_pixels(encode, worker), clean, frame_bytes(plan));
    overlay->draw(overlay->user, overlay->layers, frame, copy, plan->format.width,
                  plan->format.height);
    return copy;
}

static void *draw_frame(void *user, int index, int offset, int worker) {
    VideoEncode *encode = user;
    const Plan *plan = encode->job->plan;
    const Chunk *chunk = chunk_at(encode, index);
    const CardPicture *picture = slot_of(encode, index)->picture;
    int frame = chunk->frames.first + offset;
    const uint8_t *pixels = picture ? draw_card(plan, plan_card(plan, chunk), picture, frame,
                                                own_pixels(encode, worker))
                                    : draw_scene(encode, frame, worker);
    slot_of(encode, index)->hashes[offset] = (int64_t)hash_bytes(0, pixels, frame_bytes(plan));
    if (!chunk->claimed)
        progress_step(encode->job->progress);
    return h264_frame_create(plan->format, pixels);
}

// A chunk goes into the cache as soon as it is whole, so that an interrupted render loses little.
static bool encode_frame(void *user, int index, int offset, void *frame, Error *error) {
    const VideoEncode *encode = user;
    const Chunk *chunk = chunk_at(encode, index);
    ChunkSlot *slot = slot_of(encode, index);
    if (!h264_encode(slot->encoder, frame, &slot->footage, error))
        return false;
    if (chunk->frames.first + offset + 1 < chunk->frames.end)
        return true;
    if (!h264_encode(slot->encoder, NULL, &slot->footage, error))
        return false;
    close_encoder(slot);
    keep_chunk(encode->job->cache, chunk, slot);
    return true;
}

static void discard_frame(void *frame) {
    h264_frame_destroy(frame);
}

static bool add_sound(void *user, int index, Error *error) {
    const VideoEncode *encode = user;
    return audio_encode_chunk(encode->job->audio, index, &slot_of(encode, index)->sound, error);
}

static bool deliver_chunk(void *user, int index, Error *error) {
    const VideoEncode *encode = user;
    const VideoEncodeJob *job = encode->job;
    ChunkSlot *slot = slot_of(encode, index);
    encode->tally->chunks_reused += slot->reused;
    encode->tally->chunks_drawn += !slot->reused;
    const Chunk *chunk = chunk_at(encode, index);
    if (job->hashes)
        memcpy(job->hashes + (chunk->frames.first - job->plan->range.first), slot->hashes,
               (size_t)length_of(chunk) * sizeof *slot->hashes);
    bool delivered = job->deliver(job->user, chunk, &slot->footage, &slot->sound, error);
    clear_slot(slot);
    return delivered;
}

bool video_encode_chunks(const VideoEncodeJob *job, EncodeTally *tally, Error *error) {
    assert(!job->audio || job->portion.count == 1);
    Pool *pool = context_options(job->plan->context).pool;
    *tally = (EncodeTally){.sound_reused = job->audio && audio_encode_is_reused(job->audio)};
    VideoEncode encode = {.job = job,
                          .renderers = renderer_pool_create(job->plan->context),
                          .window = schedule_window(pool),
                          .tally = tally};
    encode.slots = memory_alloc((size_t)encode.window, sizeof *encode.slots);
    encode.own_pixels = memory_alloc((size_t)pool_size(pool), sizeof(uint8_t *));
    Steps steps = {.open = open_chunk,
                   .draw = draw_frame,
                   .encode = encode_frame,
                   .discard = discard_frame,
                   .audio = job->audio ? add_sound : NULL,
                   .write = deliver_chunk};
    bool whole =
        schedule_run(pool, plan_portion_size(job->plan, job->portion), &steps, &encode, error);
    for (int i = 0; i < encode.window; i++)
        clear_slot(&encode.slots[i]);
    free(encode.slots);
    for (int i = 0; i < pool_size(pool); i++)
        free(encode.own_pixels[i]);
    free(encode.own_pixels);
    renderer_pool_destroy(&encode.renderers);
    return whole;
}
