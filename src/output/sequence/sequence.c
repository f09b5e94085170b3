#include "output/sequence/sequence.h"

static Mp4 *start_file(const SequenceJob *job, Error *error) {
    return mp4_create(job->path, job->plan->film->title, &job->captions, job->plan->format,
                      SOUNDTRACK_FORMAT, error);
}

static bool end_file(Mp4 *mp4, bool whole, Error *error) {
    if (whole)
        return mp4_finish(mp4, error);
    mp4_discard(mp4);
    return false;
}

static bool add_chunk(void *mp4, const Chunk *chunk, const Packets *footage, const Packets *sound,
                      Error *error) {
    (void)chunk;
    return mp4_add_footage(mp4, footage, error) && mp4_add_sound(mp4, sound, error);
}

bool sequence_render(const SequenceJob *job, EncodeTally *tally, Error *error) {
    Mp4 *mp4 = start_file(job, error);
    if (!mp4)
        return false;
    VideoEncodeJob encode = {.plan = job->plan,
                             .portion = PORTION_WHOLE,
                             .cache = job->cache,
                             .audio = audio_encode_create(job->plan, job->cache, job->soundtrack),
                             .progress = job->progress,
                             .deliver = add_chunk,
                             .user = mp4,
                             .hashes = job->hashes};
    bool whole = video_encode_chunks(&encode, tally, error);
    audio_encode_destroy(encode.audio);
    return end_file(mp4, whole, error);
}

bool sequence_join(const SequenceJob *job, ShareSet *shares, EncodeTally *tally, Error *error) {
    Mp4 *mp4 = start_file(job, error);
    if (!mp4)
        return false;
    AudioEncode *audio = audio_encode_create(job->plan, job->cache, job->soundtrack);
    *tally = (EncodeTally){.sound_reused = audio_encode_is_reused(audio)};
    bool whole = true;
    for (int i = 0; i < job->plan->chunk_count && whole; i++) {
        Packets footage = {0}, sound = {0};
        whole = share_set_read(shares, i, &footage, error) &&
                audio_encode_chunk(audio, i, &sound, error) &&
                add_chunk(mp4, &job->plan->chunks[i], &footage, &sound, error);
        for (int frame = 0; frame < footage.count; frame++)
            progress_step(job->progress);
        packets_release(&footage);
        packets_release(&sound);
    }
    audio_encode_destroy(audio);
    return end_file(mp4, whole, error);
}
