#include "output/sequence/plan.h"

#include "core/base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are stored as they are held");

// What is stored of a packet, before its bytes.
typedef struct {
    int64_t time;
    int32_t duration, size;
    int64_t key;
} PacketHead;
_Static_assert(sizeof(PacketHead) == 24, "no padding is stored");

FILE *record_open(const char *path) {
    int file = open(path, O_RDONLY | O_NONBLOCK);
    if (file < 0)
        return NULL;
    struct stat status = {0};
    bool regular = fstat(file, &status) == 0 && S_ISREG(status.st_mode);
    FILE *stream = regular ? memory_checked(fdopen(file, "rb")) : NULL;
    if (!stream) {
        close(file);
        errno = S_ISDIR(status.st_mode) ? EISDIR : ESPIPE;
    }
    return stream;
}

Fingerprint record_checksum(Fingerprint key, const void *body, size_t size) {
    Digest digest = {0};
    digest_fingerprint(&digest, key);
    digest_bytes(&digest, body, size);
    return digest_finish(&digest);
}

static void write_record(FILE *stream, Fingerprint key, const void *body, size_t size) {
    uint64_t length = size;
    Fingerprint sum = record_checksum(key, body, size);
    fwrite(&length, sizeof length, 1, stream);
    fwrite(body, 1, size, stream);
    fwrite(&sum, sizeof sum, 1, stream);
}

// Returns the body, to release with free(), or NULL.
static uint8_t *read_record(FILE *stream, Fingerprint key, size_t most_bytes, size_t *size) {
    uint64_t length;
    struct stat status;
    if (fread(&length, sizeof length, 1, stream) != 1 || length > most_bytes ||
        fstat(fileno(stream), &status) != 0 || length > (uint64_t)status.st_size)
        return NULL;
    *size = (size_t)length;
    uint8_t *body = memory_alloc(*size, 1);
    Fingerprint sum;
    if (fread(body, 1, *size, stream) == *size && fread(&sum, sizeof sum, 1, stream) == 1 &&
        fingerprint_equal(sum, record_checksum(key, body, *size)))
        return body;
    free(body);
    return NULL;
}

void record_write_numbers(FILE *stream, Fingerprint key, const int64_t *numbers, int count) {
    write_record(stream, key, numbers, (size_t)count * sizeof *numbers);
}

bool record_read_numbers(FILE *stream, Fingerprint key, int64_t *numbers, int count) {
    size_t wanted = (size_t)count * sizeof *numbers, size = 0;
    uint8_t *body = read_record(stream, key, wanted, &size);
    bool read = body && size == wanted;
    if (read)
        memcpy(numbers, body, size);
    free(body);
    return read;
}

void record_write_packets(FILE *stream, Fingerprint key, const Packets *packets) {
    size_t size = (size_t)packets->count * sizeof(PacketHead) + packets->size;
    uint8_t *body = memory_alloc(size, 1), *end = body;
    const uint8_t *bytes = packets->bytes;
    for (int i = 0; i < packets->count; i++) {
        Packet packet = packets->items[i];
        PacketHead head = {packet.time, packet.duration, packet.size, packet.key};
        memcpy(end, &head, sizeof head);
        memcpy(end + sizeof head, bytes, (size_t)packet.size);
        end += sizeof head + (size_t)packet.size;
        bytes += packet.size;
    }
    write_record(stream, key, body, size);
    free(body);
}

static bool parse_packets(const uint8_t *body, size_t size, Packets *packets) {
    for (PacketHead head; size >= sizeof head && packets->count < INT_MAX;) {
        memcpy(&head, body, sizeof head);
        body += sizeof head;
        size -= sizeof head;
        if (head.size < 1 || (size_t)head.size > size || head.duration < 0)
            return false;
        packets_add(packets, (Packet){head.time, head.duration, head.size, head.key != 0}, body);
        body += head.size;
        size -= (size_t)head.size;
    }
    return size == 0;
}

bool record_read_packets(FILE *stream, Fingerprint key, size_t most_bytes, Packets *packets) {
    *packets = (Packets){0};
    size_t size = 0;
    uint8_t *body = read_record(stream, key, most_bytes, &size);
    bool read = body && parse_packets(body, size, packets);
    free(body);
    if (!read)
        packets_release(packets);
    return read;
}
