// Feeds a film's values to a digest: never where they were written, or where they lie in memory.
#pragma once

#include "core/base/hash.h"
#include "film/format/field.h"
#include "film/model/film.h"

void digest_vec(Digest *digest, Vec3 v);
void digest_transforms(Digest *digest, const Transform *transforms, int count);
void digest_curve(Digest *digest, Curve curve);
// The members of a struct that its table stores for one of `uses`. Curves go in as their values at
// `time`, or whole when that is NaN. A number at its default is left out, so that a key which is
// added to the format changes no fingerprint of a film that does not use it.
void digest_fields(Digest *digest, const FieldTable *table, const void *from, unsigned uses,
                   double time);

// All that decides where the actor's joints, points and pieces are, given the camera.
void digest_motion(Digest *digest, const Film *film, const Actor *actor);
