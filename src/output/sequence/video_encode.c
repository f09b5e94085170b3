#include "output/sequence/sequence.h"

#include "core/base/memory.h"
#include "output/sequence/schedule.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

// A chunk between its start and its delivery.
typedef struct {
    VideoEncoder *encoder;
    Packets footage, sound;
    int64_t *hashes; // of each frame's pixels
    bool reused;
} ChunkSlot;

typedef struct {
    const VideoEncodeJob *job;
    FrameDrawer **drawers; // one for each of the schedule's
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
    video_encoder_destroy(slot->encoder);
    slot->encoder = NULL;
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

static int open_chunk(void *user, int index) {
    const VideoEncode *encode = user;
    const Chunk *chunk = chunk_at(encode, index);
    ChunkSlot *slot = slot_of(encode, index);
    slot->hashes = memory_alloc((size_t)length_of(chunk), sizeof *slot->hashes);
    slot->reused = chunk->claimed && fetch_chunk(encode->job, chunk, slot);
    return slot->reused ? 0 : length_of(chunk);
}

static void *draw_frame(void *user, int index, int offset, int drawer) {
    VideoEncode *encode = user;
    const Plan *plan = encode->job->plan;
    const Chunk *chunk = chunk_at(encode, index);
    FramePixels pixels = frame_drawer_draw(encode->drawers[drawer], chunk->frames.first + offset);
    size_t size = 4 * (size_t)plan->format.width * (size_t)plan->format.height;
    slot_of(encode, index)->hashes[offset] = (int64_t)hash_bytes(0, pixels.rgba, size);
    if (!chunk->claimed)
        progress_step(encode->job->progress);
    return video_frame_create(plan->format, pixels);
}

// A chunk goes into the cache as soon as it is whole, so that an interrupted render loses little.
static bool encode_frame(void *user, int index, int offset, void *frame, Error *error) {
    const VideoEncode *encode = user;
    const Chunk *chunk = chunk_at(encode, index);
    ChunkSlot *slot = slot_of(encode, index);
    if (offset == 0)
        slot->encoder = video_encoder_create(encode->job->plan->format, error);
    if (!slot->encoder || !video_encode(slot->encoder, frame, &slot->footage, error))
        return false;
    if (chunk->frames.first + offset + 1 < chunk->frames.end)
        return true;
    if (!video_encode(slot->encoder, NULL, &slot->footage, error))
        return false;
    close_encoder(slot);
    keep_chunk(encode->job->cache, chunk, slot);
    return true;
}

static void discard_frame(void *frame) {
    video_frame_destroy(frame);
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
    *tally = (EncodeTally){.sound = audio_encode_tally(job->audio)};
    int drawers = budget_frames_at_once(job->plan->context, true);
    VideoEncode encode = {.job = job, .window = schedule_window(drawers), .tally = tally};
    encode.slots = memory_alloc((size_t)encode.window, sizeof *encode.slots);
    encode.drawers = memory_alloc((size_t)drawers, sizeof(FrameDrawer *));
    bool deep = MOVIE_FORMATS[job->plan->format.kind].pixels == PIXELS_YUV_422_DEEP;
    for (int i = 0; i < drawers; i++)
        encode.drawers[i] = frame_drawer_create(job->plan->context, job->plan->overlay, deep);
    Steps steps = {.open = open_chunk,
                   .draw = draw_frame,
                   .encode = encode_frame,
                   .discard = discard_frame,
                   .audio = job->audio ? add_sound : NULL,
                   .write = deliver_chunk};
    bool whole = schedule_run(pool, drawers, plan_portion_size(job->plan, job->portion), &steps,
                              &encode, error);
    for (int i = 0; i < encode.window; i++)
        clear_slot(&encode.slots[i]);
    free(encode.slots);
    for (int i = 0; i < drawers; i++)
        frame_drawer_destroy(encode.drawers[i]);
    free(encode.drawers);
    return whole;
}
