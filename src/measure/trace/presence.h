// Which actors ever show in the id pass.
#pragma once

#include "render/frame/renderer.h"

// A longer film is looked at in this many frames, evenly spread, and at both ends of each shot.
enum { PRESENCE_FRAMES = 1024 };

// By actor: whether it has parts, and no frame that was tried shows any. With `any_will_do`, the
// search ends at the first actor that is seen.
bool *presence_find_unseen(Arena *arena, const Film *film, RenderContext *context,
                           bool any_will_do);
