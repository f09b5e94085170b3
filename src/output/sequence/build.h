// Which Dowel this is.
#pragma once

#include "core/base/error.h"
#include "core/base/hash.h"

const char *build_source_hash(void);
// Of Dowel's sources and of the picture's encoder. The compiler and the CPU change no byte of a
// chunk, and are left out.
bool build_fingerprint(Fingerprint *fingerprint, bool scalar, Error *error);
