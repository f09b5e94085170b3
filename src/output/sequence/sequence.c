#include "output/sequence/sequence.h"

#include "output/codec/mp4.h"
#include "output/sequence/audio_encode.h"

static Mp4 *start_file(const ReelOrder *order, Error *error) {
    return mp4_create(order->path, order->plan->film->title, &order->captions, order->plan->format,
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

bool reel_render(const ReelOrder *order, Tally *tally, Error *error) {
    Mp4 *mp4 = start_file(order, error);
    if (!mp4)
        return false;
    ShootOrder shoot = {.plan = order->plan,
                        .portion = PORTION_WHOLE,
                        .store = order->store,
                        .dub = dub_create(order->plan, order->store, order->soundtrack),
                        .progress = order->progress,
                        .deliver = add_chunk,
                        .context = mp4,
                        .hashes = order->hashes};
    bool whole = shoot_chunks(&shoot, tally, error);
    dub_destroy(shoot.dub);
    return end_file(mp4, whole, error);
}

bool reel_join(const ReelOrder *order, Gathering *gathering, Tally *tally, Error *error) {
    Mp4 *mp4 = start_file(order, error);
    if (!mp4)
        return false;
    Dub *dub = dub_create(order->plan, order->store, order->soundtrack);
    *tally = (Tally){.sound_reused = dub_is_reused(dub)};
    bool whole = true;
    for (int i = 0; i < order->plan->chunk_count && whole; i++) {
        Packets footage = {0}, sound = {0};
        whole = gathering_read(gathering, i, &footage, error) && dub_chunk(dub, i, &sound, error) &&
                add_chunk(mp4, &order->plan->chunks[i], &footage, &sound, error);
        for (int frame = 0; frame < footage.count; frame++)
            progress_step(order->progress);
        packets_release(&footage);
        packets_release(&sound);
    }
    dub_destroy(dub);
    return end_file(mp4, whole, error);
}
