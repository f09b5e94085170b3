#include "output/sequence/sequence.h"

#include "core/base/memory.h"

#include <stdlib.h>

struct AudioEncode {
    const Plan *plan;
    DiskCache *cache;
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

static Fingerprint key_of_record(const AudioEncode *audio, int chunk) {
    Digest digest = {0};
    digest_fingerprint(&digest, audio->entry.key);
    digest_int(&digest, chunk);
    return digest_finish(&digest);
}

// AAC takes at most 6 bits a sample, and the encoder holds back a few thousand samples.
static bool read_chunk(const AudioEncode *audio, int chunk, Packets *sound) {
    int64_t samples = first_sample(audio->plan, chunk + 1) - first_sample(audio->plan, chunk);
    size_t most_bytes = (size_t)(samples + SAMPLE_RATE) * CHANNEL_COUNT;
    return record_read_packets(audio->cached, key_of_record(audio, chunk), most_bytes, sound);
}

// All of it is checked first, because encoding cannot take over in the middle.
static bool is_whole(const AudioEncode *audio) {
    for (int chunk = 0; chunk < audio->plan->chunk_count; chunk++) {
        Packets sound;
        if (!read_chunk(audio, chunk, &sound))
            return false;
        packets_release(&sound);
    }
    return fgetc(audio->cached) == EOF && fseek(audio->cached, 0, SEEK_SET) == 0;
}

AudioEncode *audio_encode_create(const Plan *plan, DiskCache *cache, Soundtrack *lent) {
    AudioEncode *audio = memory_alloc(1, sizeof *audio);
    *audio = (AudioEncode){
        .plan = plan, .cache = cache, .lent = lent, .entry = {ENTRY_SOUND, key_of_sound(plan)}};
    if (disk_cache_claim(cache, audio->entry))
        audio->cached = disk_cache_read(cache, audio->entry);
    if (audio->cached && !is_whole(audio)) {
        fclose(audio->cached);
        audio->cached = NULL;
        disk_cache_reject(cache, audio->entry);
    }
    return audio;
}

void audio_encode_destroy(AudioEncode *audio) {
    if (audio->cached)
        fclose(audio->cached);
    if (!audio->lent)
        soundtrack_destroy(audio->soundtrack);
    aac_destroy(audio->encoder);
    outfile_discard(audio->kept);
    free(audio);
}

bool audio_encode_is_reused(const AudioEncode *audio) {
    return audio->cached;
}

static bool start_encoding(AudioEncode *audio, Error *error) {
    if (audio->lent)
        soundtrack_keep_mix(audio->lent);
    audio->soundtrack = audio->lent ? audio->lent : soundtrack_create(audio->plan->film, error);
    audio->encoder = audio->soundtrack ? aac_create(SOUNDTRACK_FORMAT, error) : NULL;
    if (audio->encoder)
        audio->kept = disk_cache_begin(audio->cache, audio->entry);
    return audio->encoder;
}

static bool encode_chunk(AudioEncode *audio, int chunk, Packets *sound, Error *error) {
    const Plan *plan = audio->plan;
    SoundBlocks blocks =
        sound_blocks(audio->soundtrack, plan->film, STEM_ALL, plan->chunks[chunk].frames);
    while (sound_blocks_next(&blocks))
        if (!aac_encode(audio->encoder, blocks.samples, blocks.count, sound, error))
            return false;
    bool last = chunk == plan->chunk_count - 1;
    if (last && !aac_finish(audio->encoder, sound, error))
        return false;
    if (audio->kept)
        record_write_packets(outfile_stream(audio->kept), key_of_record(audio, chunk), sound);
    if (last) {
        disk_cache_commit(audio->cache, audio->entry, audio->kept);
        audio->kept = NULL;
    }
    return true;
}

bool audio_encode_chunk(AudioEncode *audio, int chunk, Packets *sound, Error *error) {
    if (audio->cached)
        return read_chunk(audio, chunk, sound) ||
               error_set(error, "the sound in the cache changed while it was read: try again");
    return (chunk > 0 || start_encoding(audio, error)) && encode_chunk(audio, chunk, sound, error);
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
