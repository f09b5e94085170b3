// Feeds a film's values to a digest: never where they were written, or where they lie in memory.
#pragma once

#include "core/base/hash.h"
#include "film/model/film.h"

void digest_vec(Digest *digest, Vec3 v);
void digest_color(Digest *digest, Color color);
void digest_transforms(Digest *digest, const Transform *transforms, int count);
void digest_curve(Digest *digest, Curve curve);
void digest_curve3(Digest *digest, const Curve3 *curve);

// All that decides where the actor's joints, points and pieces are, given the camera.
void digest_motion(Digest *digest, const Film *film, const Actor *actor);
