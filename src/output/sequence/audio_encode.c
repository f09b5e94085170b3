#include "output/sequence/audio_encode.h"

#include "core/base/memory.h"
#include "output/codec/aac.h"
#include "output/sequence/record.h"
#include "sound/mix/fingerprint.h"

#include <stdlib.h>

struct Dub {
    const Plan *plan;
    Store *store;
    Soundtrack *lent;
    Entry entry;  // a record for each chunk
    FILE *cached; // the entry, when it is whole
    // Otherwise these, from the first chunk on.
    Soundtrack *soundtrack;
    AacEncoder *encoder;
    Outfile *kept;
};

static int64_t first_sample(const Plan *plan, int chunk) {
    int frame = chunk < plan->chunk_count ? plan->chunks[chunk].frames.first : plan->range.end;
    return soundtrack_sample(plan->film, frame);
}

static Fingerprint key_of_sound(const Plan *plan) {
    Digest digest = {0};
    digest_fingerprint(&digest, plan->build);
    digest_text(&digest, aac_version());
    digest_fingerprint(&digest, soundtrack_fingerprint(plan->film));
    for (int chunk = 0; chunk <= plan->chunk_count; chunk++)
        digest_int(&digest, first_sample(plan, chunk));
    return digest_finish(&digest);
}

static Fingerprint key_of_record(const Dub *dub, int chunk) {
    Digest digest = {0};
    digest_fingerprint(&digest, dub->entry.key);
    digest_int(&digest, chunk);
    return digest_finish(&digest);
}

// AAC takes at most 6 bits a sample, and the encoder holds back a few thousand samples.
static bool read_chunk(const Dub *dub, int chunk, Packets *sound) {
    int64_t samples = first_sample(dub->plan, chunk + 1) - first_sample(dub->plan, chunk);
    size_t most_bytes = (size_t)(samples + SAMPLE_RATE) * CHANNEL_COUNT;
    return record_read_packets(dub->cached, key_of_record(dub, chunk), most_bytes, sound);
}

// All of it is checked first, because encoding cannot take over in the middle.
static bool is_whole(const Dub *dub) {
    for (int chunk = 0; chunk < dub->plan->chunk_count; chunk++) {
        Packets sound;
        if (!read_chunk(dub, chunk, &sound))
            return false;
        packets_release(&sound);
    }
    return fgetc(dub->cached) == EOF && fseek(dub->cached, 0, SEEK_SET) == 0;
}

Dub *dub_create(const Plan *plan, Store *store, Soundtrack *lent) {
    Dub *dub = memory_alloc(1, sizeof *dub);
    *dub = (Dub){
        .plan = plan, .store = store, .lent = lent, .entry = {ENTRY_SOUND, key_of_sound(plan)}};
    if (store_claim(store, dub->entry))
        dub->cached = store_read(store, dub->entry);
    if (dub->cached && !is_whole(dub)) {
        fclose(dub->cached);
        dub->cached = NULL;
        store_reject(store, dub->entry);
    }
    return dub;
}

void dub_destroy(Dub *dub) {
    if (dub->cached)
        fclose(dub->cached);
    if (!dub->lent)
        soundtrack_destroy(dub->soundtrack);
    aac_destroy(dub->encoder);
    outfile_discard(dub->kept);
    free(dub);
}

bool dub_is_reused(const Dub *dub) {
    return dub->cached;
}

static bool start_encoding(Dub *dub, Error *error) {
    if (dub->lent)
        soundtrack_keep_mix(dub->lent);
    dub->soundtrack = dub->lent ? dub->lent : soundtrack_create(dub->plan->film, error);
    dub->encoder = dub->soundtrack ? aac_create(SOUNDTRACK_FORMAT, error) : NULL;
    if (dub->encoder)
        dub->kept = store_begin(dub->store, dub->entry);
    return dub->encoder;
}

static bool encode_chunk(Dub *dub, int chunk, Packets *sound, Error *error) {
    const Plan *plan = dub->plan;
    SoundBlocks blocks =
        sound_blocks(dub->soundtrack, plan->film, STEM_ALL, plan->chunks[chunk].frames);
    while (sound_blocks_next(&blocks))
        if (!aac_encode(dub->encoder, blocks.samples, blocks.count, sound, error))
            return false;
    bool last = chunk == plan->chunk_count - 1;
    if (last && !aac_finish(dub->encoder, sound, error))
        return false;
    if (dub->kept)
        record_write_packets(outfile_stream(dub->kept), key_of_record(dub, chunk), sound);
    if (last) {
        store_commit(dub->store, dub->entry, dub->kept);
        dub->kept = NULL;
    }
    return true;
}

bool dub_chunk(Dub *dub, int chunk, Packets *sound, Error *error) {
    if (dub->cached)
        return read_chunk(dub, chunk, sound) ||
               error_set(error, "the sound in the cache changed while it was read: try again");
    return (chunk > 0 || start_encoding(dub, error)) && encode_chunk(dub, chunk, sound, error);
}

SoundBlocks sound_blocks(Soundtrack *soundtrack, const Film *film, Stems stems, FrameRange range) {
    return (SoundBlocks){.soundtrack = soundtrack,
                         .stems = stems,
                         .next = soundtrack_sample(film, range.first),
                         .end = soundtrack_sample(film, range.end)};
}

bool sound_blocks_next(SoundBlocks *blocks) {
    int64_t left = blocks->end - blocks->next;
    if (left <= 0)
        return false;
    blocks->count = left < SOUND_BLOCK_SAMPLES ? (int)left : SOUND_BLOCK_SAMPLES;
    soundtrack_read(blocks->soundtrack, blocks->stems, blocks->next, blocks->count,
                    blocks->samples);
    blocks->next += blocks->count;
    return true;
}
