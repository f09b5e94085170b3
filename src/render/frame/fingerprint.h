// What pictures depend on. In one build, equal fingerprints mean equal pixels. Nothing is meshed,
// traced or drawn to find one.
#pragma once

#include "core/base/hash.h"
#include "render/frame/renderer.h"

// Of the colour pictures of frames `first_frame` to `end_frame` - 1, with their numbers, size and
// quality. Any thread may ask; asking in order of frames is quickest.
Fingerprint context_fingerprint(RenderContext *context, int first_frame, int end_frame);

// Of every frame of a card, with its length and fades.
Fingerprint card_fingerprint(const Card *card, int width, int height);
