#include "core/base/hash.h"

#include <string.h>
#include <xxhash.h>

uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t size) {
    return XXH3_64bits_withSeed(bytes, size, seed);
}

uint64_t hash_text(uint64_t seed, const char *text) {
    return hash_bytes(seed, text, strlen(text));
}

Fingerprint digest_finish(const Digest *digest) {
    XXH128_hash_t hash = XXH3_128bits(digest->bytes, sizeof(Fingerprint) + digest->count);
    return (Fingerprint){hash.low64, hash.high64};
}

void digest_bytes(Digest *digest, const void *bytes, size_t size) {
    const size_t capacity = sizeof digest->bytes - sizeof(Fingerprint);
    for (const unsigned char *next = bytes; size > 0;) {
        if (digest->count == capacity) {
            Fingerprint before = digest_finish(digest);
            memcpy(digest->bytes, &before, sizeof before);
            digest->count = 0;
        }
        size_t taken = size < capacity - digest->count ? size : capacity - digest->count;
        memcpy(digest->bytes + sizeof(Fingerprint) + digest->count, next, taken);
        digest->count += taken;
        next += taken;
        size -= taken;
    }
}

void digest_int(Digest *digest, int64_t value) {
    digest_bytes(digest, &value, sizeof value);
}

void digest_double(Digest *digest, double value) {
    digest_bytes(digest, &value, sizeof value);
}

void digest_text(Digest *digest, const char *text) {
    size_t length = text ? strlen(text) : 0;
    digest_int(digest, text ? (int64_t)length : -1);
    digest_bytes(digest, text, length);
}

void digest_fingerprint(Digest *digest, Fingerprint fingerprint) {
    digest_bytes(digest, &fingerprint, sizeof fingerprint);
}
