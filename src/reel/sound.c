#include "reel/sound.h"

#include <string.h>

SoundBlocks sound_blocks(Soundtrack *soundtrack, const Film *film, Stems stems, FrameRange range) {
    return (SoundBlocks){.soundtrack = soundtrack,
                         .stems = stems,
                         .next = soundtrack_sample(film, range.first),
                         .end = soundtrack_sample(film, range.end),
                         .scene_end = soundtrack_sample(film, film->frame_count)};
}

bool sound_blocks_next(SoundBlocks *blocks) {
    // No block lies partly under a card.
    bool in_scene = blocks->next >= 0 && blocks->next < blocks->scene_end;
    int64_t edge = in_scene ? blocks->scene_end : blocks->next < 0 ? 0 : blocks->end;
    int64_t left = (edge < blocks->end ? edge : blocks->end) - blocks->next;
    if (left <= 0)
        return false;
    blocks->count = left < SOUND_BLOCK_SAMPLES ? (int)left : SOUND_BLOCK_SAMPLES;
    if (in_scene)
        soundtrack_read(blocks->soundtrack, blocks->stems, blocks->next, blocks->count,
                        blocks->samples);
    else
        memset(blocks->samples, 0, sizeof blocks->samples);
    blocks->next += blocks->count;
    return true;
}
