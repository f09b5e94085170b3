// An MP4 file of H.264 and AAC with its index at the front, written as picture and sound arrive.
#pragma once

#include "output/codec/captions.h"
#include "output/codec/h264.h"

// For one thread at a time.
typedef struct Mp4 Mp4;

// Finds out at once whether the encoders are there, and whether `path` can be written.
// `title` may be NULL. `captions` must outlive the Mp4, and have the duration of the footage to
// come.
Mp4 *mp4_create(const char *path, const char *title, const Captions *captions, VideoFormat video,
                SoundFormat sound, Error *error);

// Picture and sound each follow what was added before. Whichever is ahead waits in memory.
bool mp4_add_footage(Mp4 *mp4, const Packets *footage, Error *error);
// `sound` is from output/codec/aac.h.
bool mp4_add_sound(Mp4 *mp4, const Packets *sound, Error *error);

// Both free `mp4`. Only a successful finish touches the target.
bool mp4_finish(Mp4 *mp4, Error *error);
void mp4_discard(Mp4 *mp4);
