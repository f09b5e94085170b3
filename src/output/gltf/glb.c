#include "output/gltf/internal.h"

#include "core/base/memory.h"
#include "output/codec/image.h"

#include <stdlib.h>
#include <string.h>

// glTF's codes.
enum { UNSIGNED_SHORT = 5123, UNSIGNED_INT = 5125, FLOAT = 5126 };
enum { ARRAY_BUFFER = 34962, ELEMENT_ARRAY_BUFFER = 34963 };
enum { HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8, ALIGNMENT = 4 };

// A stream into memory. `bytes` and `size` are current after settle().
typedef struct {
    FILE *stream;
    char *bytes;
    size_t size;
} GlbChunk;

// A view, with the one accessor that reads it, unless it is a picture's.
typedef struct {
    size_t offset, size, count;
    int target;           // or 0
    int component, width; // 0 for a picture
    bool bounded;
    double least[4], most[4];
} BufferBlock;

struct Glb {
    GlbChunk text, buffer;
    Json json;
    BufferBlock *blocks;
    size_t block_count, capacity;
    int accessor_count;
};

static size_t settle(GlbChunk *chunk) {
    fflush(chunk->stream);
    return chunk->size;
}

static size_t align(GlbChunk *chunk, char padding) {
    while (settle(chunk) % ALIGNMENT)
        fputc(padding, chunk->stream);
    return chunk->size;
}

static void put_little_endian(FILE *stream, uint32_t value, int bytes) {
    for (int i = 0; i < bytes; i++)
        fputc((uint8_t)(value >> 8 * i), stream);
}

Glb *glb_create(void) {
    Glb *glb = memory_alloc(1, sizeof *glb);
    glb->text.stream = memory_stream(&glb->text.bytes, &glb->text.size);
    glb->buffer.stream = memory_stream(&glb->buffer.bytes, &glb->buffer.size);
    glb->json = json_writer(glb->text.stream, 0);
    json_object(&glb->json, NULL);
    return glb;
}

Json *glb_json(Glb *glb) {
    return &glb->json;
}

// Records what has been written since `block.offset`.
static void end_block(Glb *glb, BufferBlock block) {
    block.size = settle(&glb->buffer) - block.offset;
    glb->blocks = memory_grow(glb->blocks, &glb->capacity, glb->block_count + 1, sizeof block);
    glb->blocks[glb->block_count++] = block;
}

int glb_add_floats(Glb *glb, FloatUse use, const float *values, size_t count, int width) {
    BufferBlock block = {.offset = align(&glb->buffer, 0),
                         .count = count,
                         .target = use == USE_POSITIONS || use == USE_ATTRIBUTE ? ARRAY_BUFFER : 0,
                         .component = FLOAT,
                         .width = width,
                         .bounded = use == USE_POSITIONS || use == USE_TIMES};
    for (size_t i = 0; i < count; i++)
        for (int k = 0; k < width; k++, values++) {
            if (i == 0 || *values < block.least[k])
                block.least[k] = *values;
            if (i == 0 || *values > block.most[k])
                block.most[k] = *values;
            uint32_t bits;
            memcpy(&bits, values, sizeof bits);
            put_little_endian(glb->buffer.stream, bits, 4);
        }
    end_block(glb, block);
    return glb->accessor_count++;
}

int glb_add_indices(Glb *glb, const uint32_t *indices, size_t count, size_t vertex_count) {
    bool narrow = vertex_count <= UINT16_MAX; // the greatest index of a type is reserved
    BufferBlock block = {.offset = align(&glb->buffer, 0),
                         .count = count,
                         .target = ELEMENT_ARRAY_BUFFER,
                         .component = narrow ? UNSIGNED_SHORT : UNSIGNED_INT,
                         .width = 1};
    for (size_t i = 0; i < count; i++)
        put_little_endian(glb->buffer.stream, indices[i], narrow ? 2 : 4);
    end_block(glb, block);
    return glb->accessor_count++;
}

int glb_add_picture(Glb *glb, const uint8_t *rgba, int width, int height) {
    BufferBlock block = {.offset = align(&glb->buffer, 0)};
    png_write_color(glb->buffer.stream, rgba, width, height);
    end_block(glb, block);
    return (int)glb->block_count - 1;
}

static void write_accessor(Json *json, const BufferBlock *block, size_t view) {
    static const char *const TYPES[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    json_object(json, NULL);
    json_int(json, "bufferView", (int64_t)view);
    json_int(json, "componentType", block->component);
    json_int(json, "count", (int64_t)block->count);
    json_string(json, "type", TYPES[block->width - 1]);
    if (block->bounded) {
        json_doubles(json, "min", block->least, block->width);
        json_doubles(json, "max", block->most, block->width);
    }
    json_end(json);
}

static void write_blocks(Glb *glb) {
    Json *json = &glb->json;
    json_array(json, "accessors");
    for (size_t i = 0; i < glb->block_count; i++)
        if (glb->blocks[i].component)
            write_accessor(json, &glb->blocks[i], i);
    json_end(json);
    json_array(json, "bufferViews");
    for (const BufferBlock *block = glb->blocks; block < glb->blocks + glb->block_count; block++) {
        json_object(json, NULL);
        json_int(json, "buffer", 0);
        json_int(json, "byteOffset", (int64_t)block->offset);
        json_int(json, "byteLength", (int64_t)block->size);
        if (block->target)
            json_int(json, "target", block->target);
        json_end(json);
    }
    json_end(json);
    json_array(json, "buffers");
    json_object(json, NULL);
    json_int(json, "byteLength", (int64_t)align(&glb->buffer, 0));
    json_end(json);
    json_end(json);
}

// Its size in the file, which leaves out an empty one.
static size_t stored_size(const GlbChunk *chunk) {
    return chunk->size ? CHUNK_HEADER_BYTES + chunk->size : 0;
}

static void write_chunk(FILE *stream, const GlbChunk *chunk, const char tag[4]) {
    if (!chunk->size)
        return;
    put_little_endian(stream, (uint32_t)chunk->size, 4);
    fwrite(tag, 1, 4, stream);
    fwrite(chunk->bytes, 1, chunk->size, stream);
}

static void close_chunk(GlbChunk *chunk) {
    fclose(chunk->stream);
    free(chunk->bytes);
}

bool glb_finish(Glb *glb, FILE *stream, Error *error) {
    if (glb->block_count)
        write_blocks(glb);
    json_end(&glb->json);
    align(&glb->text, ' ');
    size_t size = HEADER_BYTES + stored_size(&glb->text) + stored_size(&glb->buffer);
    bool fits = size <= UINT32_MAX;
    if (fits) {
        fputs("glTF", stream);
        put_little_endian(stream, 2, 4);
        put_little_endian(stream, (uint32_t)size, 4);
        write_chunk(stream, &glb->text, "JSON");
        write_chunk(stream, &glb->buffer, "BIN");
    }
    close_chunk(&glb->text);
    close_chunk(&glb->buffer);
    free(glb->blocks);
    free(glb);
    return fits || error_set(error, "a .glb file holds at most 4 GiB: export a shorter range");
}
