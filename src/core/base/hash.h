// Content hashes (XXH3), the same on every little-endian machine.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Pass an earlier result as `seed` to chain several pieces; start with 0.
uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t size);
uint64_t hash_text(uint64_t seed, const char *text);

// 128 bits: enough that things with equal fingerprints can be taken to be equal.
typedef struct {
    uint64_t low, high;
} Fingerprint;

static inline bool fingerprint_equal(Fingerprint a, Fingerprint b) {
    return a.low == b.low && a.high == b.high;
}

// Makes a fingerprint field by field. Starts zeroed, and holds nothing to release.
typedef struct {
    // The fingerprint of what was fed before, then `count` bytes that are not yet in it.
    unsigned char bytes[2048];
    size_t count;
} Digest;

// Never feed it a pointer, or a struct that has padding. Bytes are simply joined, so feed the
// length of a list before its items.
void digest_bytes(Digest *digest, const void *bytes, size_t size);
void digest_int(Digest *digest, int64_t value);
void digest_double(Digest *digest, double value);
// With its length. `text` may be NULL.
void digest_text(Digest *digest, const char *text);
void digest_fingerprint(Digest *digest, Fingerprint fingerprint);
// Of all that has been fed so far.
Fingerprint digest_finish(const Digest *digest);

// Does nothing, but does not compile unless it is given every field of `Type`, in order. It stands
// beside the code that digests a struct, so that a field added later cannot be forgotten there.
#define EVERY_FIELD(Type, ...)                                                                     \
    _Pragma("GCC diagnostic push")                                                                 \
        _Pragma("GCC diagnostic error \"-Wmissing-field-initializers\"")(void)(Type){__VA_ARGS__}; \
    _Pragma("GCC diagnostic pop")(void) 0
