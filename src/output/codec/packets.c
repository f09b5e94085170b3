#include "output/codec/video.h"

#include "core/base/memory.h"

#include <stdlib.h>
#include <string.h>

void packets_add(Packets *packets, Packet packet, const uint8_t *bytes) {
    packets->items = memory_grow(packets->items, &packets->item_capacity,
                                 (size_t)packets->count + 1, sizeof *packets->items);
    packets->items[packets->count++] = packet;
    size_t size = (size_t)packet.size;
    packets->bytes = memory_grow(packets->bytes, &packets->byte_capacity, packets->size + size, 1);
    memcpy(packets->bytes + packets->size, bytes, size);
    packets->size += size;
}

void packets_release(Packets *packets) {
    free(packets->items);
    free(packets->bytes);
    *packets = (Packets){0};
}
