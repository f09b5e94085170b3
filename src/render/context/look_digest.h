// Feeds a digest with how things look, and how they are seen and lit.
#pragma once

#include "core/base/hash.h"
#include "film/model/film.h"
#include "render/scene/scene.h"

// All that stays the same of a piece through the film.
void digest_piece(Digest *digest, const Film *film, int piece);
void digest_camera(Digest *digest, const Camera *camera);
void digest_lamp(Digest *digest, const Lamp *lamp);
// The part of the sky that lights the scene: not its clouds, stars or moon.
void digest_skylight(Digest *digest, const Sky *sky, double time);
// The whole sky, and the lights that are lit, without their bounce.
void digest_lights(Digest *digest, const Look *look, double time);
