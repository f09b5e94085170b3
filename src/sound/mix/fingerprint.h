// What a film's sound depends on.
#pragma once

#include "core/base/hash.h"
#include "film/model/film.h"

// In one build, films with equal fingerprints have equal samples, under the cards too. Nothing is
// posed or spoken to find it.
Fingerprint soundtrack_fingerprint(const Film *film);
