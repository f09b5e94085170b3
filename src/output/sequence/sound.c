#include "reel/sound.h"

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
