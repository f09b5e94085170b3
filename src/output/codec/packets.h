// Encoded picture or sound, as plain data.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Times are in frames from the start of the footage, or in samples from the start of the sound.
typedef struct {
    int64_t time;
    int duration;
    int size; // bytes
    bool key; // decoding can start here
} Packet;

// In decoding order, with their bytes one after another. Starts zeroed.
typedef struct {
    Packet *items;
    int count;
    uint8_t *bytes;
    size_t size;
    size_t item_capacity, byte_capacity;
} Packets;

void packets_add(Packets *packets, Packet packet, const uint8_t *bytes);
// Leaves the packets zeroed.
void packets_release(Packets *packets);
