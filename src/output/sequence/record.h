// Checked records, which make up cache entries and shares: see docs/internals/formats.md.
// A record's checksum covers a key that is not stored, so one in the wrong place reads as damaged.
#pragma once

#include "core/base/hash.h"
#include "output/codec/packets.h"

#include <stdio.h>

// Opens a regular file to read, and never waits as a pipe would. NULL, with errno, for others.
FILE *record_open(const char *path);

// What follows the body of a record.
Fingerprint record_checksum(Fingerprint key, const void *body, size_t size);

// A failed write shows in the stream's error flag.
void record_write_numbers(FILE *stream, Fingerprint key, const int64_t *numbers, int count);
void record_write_packets(FILE *stream, Fingerprint key, const Packets *packets);

// These trust nothing, and are false for a record that is damaged, cut short or of another shape.
bool record_read_numbers(FILE *stream, Fingerprint key, int64_t *numbers, int count);
// Leaves `packets` zeroed when it fails. The record may take at most `most_bytes`.
bool record_read_packets(FILE *stream, Fingerprint key, size_t most_bytes, Packets *packets);
