// Keeps the probes' light up to date: the sky where it can reach, and what the set returns of it
// and of the lights. It is traced at a few moments, shared between renderers, and mixed for each
// frame. For use inside render/ only.
#pragma once

#include "core/base/hash.h"
#include "render/context/context.h"
#include "render/scene/probes.h"

typedef struct Bounce Bounce;

Bounce *bounce_create(Stage *stage);
void bounce_destroy(Bounce *bounce);

// Valid until the next update. What was asked for before never changes the result.
Probes bounce_update(Bounce *bounce, double time, Vec3 eye);
// Of all that an update for `time` depends on, besides the eye and digest_piece(). Traces nothing.
Fingerprint bounce_fingerprint(Bounce *bounce, double time);
