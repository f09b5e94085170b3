// Whether baked keys still do what a film asks, judged by where they put the feet.
#pragma once

#include "film/model/film.h"

// `film` must have been loaded with the keys.
bool baked_keys_fit(const Film *film);
