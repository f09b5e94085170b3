// Content hashes (XXH3), the same on every little-endian machine.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Pass an earlier result as `seed` to chain several pieces; start with 0.
uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t size);
uint64_t hash_text(uint64_t seed, const char *text);
