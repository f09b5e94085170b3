#include "output/sequence/video_encode.h"

#include "core/base/memory.h"
#include "output/codec/h264.h"
#include "output/sequence/record.h"
#include "output/sequence/schedule.h"
#include "render/cards/card.h"
#include "render/frame/renderer_pool.h"

#include <stdlib.h>
#include <string.h>

// A chunk between its start and its delivery.
typedef struct {
    FootageEncoder *encoder;
    CardPlate *plate; // for a chunk of a card
    Packets footage, sound;
    int64_t *hashes; // of each frame's pixels
    bool reused;
} Place;

typedef struct {
    const ShootOrder *order;
    Crew crew;
    uint8_t **own_pixels; // for each worker's cards and stamped frames, made on first use
    Place *places;
    int window;
    Tally *tally;
} Shoot;

static const Chunk *chunk_at(const Shoot *shoot, int index) {
    return plan_portion_chunk(shoot->order->plan, shoot->order->portion, index);
}

static Place *place_of(const Shoot *shoot, int index) {
    return &shoot->places[index % shoot->window];
}

static void put_tools_away(Place *place) {
    footage_encoder_destroy(place->encoder);
    card_plate_destroy(place->plate);
    place->encoder = NULL;
    place->plate = NULL;
}

static void clear_place(Place *place) {
    put_tools_away(place);
    packets_release(&place->footage);
    packets_release(&place->sound);
    free(place->hashes);
    place->hashes = NULL;
}

static int length_of(const Chunk *chunk) {
    return chunk->frames.end - chunk->frames.first;
}

// A chunk's entry is a record of its footage, then one of its hashes.
static void keep_chunk(Store *store, const Chunk *chunk, const Place *place) {
    Entry entry = {ENTRY_PICTURE, chunk->key};
    Outfile *file = store_begin(store, entry);
    if (!file)
        return;
    record_write_packets(outfile_stream(file), chunk->key, &place->footage);
    record_write_numbers(outfile_stream(file), chunk->key, place->hashes, length_of(chunk));
    store_commit(store, entry, file);
}

static bool fetch_chunk(const ShootOrder *order, const Chunk *chunk, Place *place) {
    Entry entry = {ENTRY_PICTURE, chunk->key};
    FILE *stream = store_read(order->store, entry);
    if (!stream)
        return false;
    bool whole = plan_read_footage(order->plan, chunk, stream, &place->footage) &&
                 record_read_numbers(stream, chunk->key, place->hashes, length_of(chunk)) &&
                 fgetc(stream) == EOF;
    fclose(stream);
    if (!whole) {
        packets_release(&place->footage);
        store_reject(order->store, entry);
    }
    return whole;
}

static bool open_chunk(void *context, int index, int *frame_count, Error *error) {
    const Shoot *shoot = context;
    const Plan *plan = shoot->order->plan;
    const Chunk *chunk = chunk_at(shoot, index);
    Place *place = place_of(shoot, index);
    place->hashes = memory_alloc((size_t)length_of(chunk), sizeof *place->hashes);
    place->reused = chunk->claimed && fetch_chunk(shoot->order, chunk, place);
    *frame_count = place->reused ? 0 : length_of(chunk);
    if (place->reused)
        return true;
    CardKind card = plan_card(plan, chunk);
    if (card != CARD_COUNT)
        place->plate =
            card_plate_create(&plan->film->cards[card], plan->format.width, plan->format.height);
    place->encoder = footage_encoder_create(plan->format, error);
    return place->encoder;
}

static size_t frame_bytes(const Plan *plan) {
    return 4 * (size_t)plan->format.width * (size_t)plan->format.height;
}

static uint8_t *own_pixels(const Shoot *shoot, int worker) {
    if (!shoot->own_pixels[worker])
        shoot->own_pixels[worker] = memory_alloc(frame_bytes(shoot->order->plan), 1);
    return shoot->own_pixels[worker];
}

static const uint8_t *print_card(const Plan *plan, CardKind card, const CardPlate *plate, int frame,
                                 uint8_t *pixels) {
    frame -= range_of_card(plan->film, card).first;
    card_print(plate, card_light(&plan->film->cards[card], frame), pixels);
    return pixels;
}

// The stamp goes on a copy, since a renderer keeps tiles from one frame to the next.
static const uint8_t *draw_scene(Shoot *shoot, int frame, int worker) {
    const Plan *plan = shoot->order->plan;
    const Stamp *stamp = &plan->stamp;
    const uint8_t *clean = renderer_draw_color(crew_renderer(&shoot->crew, worker), frame);
    if (!stamp->layers)
        return clean;
    uint8_t *copy = memcpy(own_pixels(shoot, worker), clean, frame_bytes(plan));
    stamp->draw(stamp->context, stamp->layers, frame, copy, plan->format.width,
                plan->format.height);
    return copy;
}

static void *draw_frame(void *context, int index, int offset, int worker) {
    Shoot *shoot = context;
    const Plan *plan = shoot->order->plan;
    const Chunk *chunk = chunk_at(shoot, index);
    const CardPlate *plate = place_of(shoot, index)->plate;
    int frame = chunk->frames.first + offset;
    const uint8_t *pixels =
        plate ? print_card(plan, plan_card(plan, chunk), plate, frame, own_pixels(shoot, worker))
              : draw_scene(shoot, frame, worker);
    place_of(shoot, index)->hashes[offset] = (int64_t)hash_bytes(0, pixels, frame_bytes(plan));
    if (!chunk->claimed)
        progress_step(shoot->order->progress);
    return footage_frame_create(plan->format, pixels);
}

// A chunk goes into the cache as soon as it is whole, so that an interrupted render loses little.
static bool encode_frame(void *context, int index, int offset, void *frame, Error *error) {
    const Shoot *shoot = context;
    const Chunk *chunk = chunk_at(shoot, index);
    Place *place = place_of(shoot, index);
    if (!footage_encode(place->encoder, frame, &place->footage, error))
        return false;
    if (chunk->frames.first + offset + 1 < chunk->frames.end)
        return true;
    if (!footage_encode(place->encoder, NULL, &place->footage, error))
        return false;
    put_tools_away(place);
    keep_chunk(shoot->order->store, chunk, place);
    return true;
}

static void discard_frame(void *frame) {
    footage_frame_destroy(frame);
}

static bool add_sound(void *context, int index, Error *error) {
    const Shoot *shoot = context;
    return dub_chunk(shoot->order->dub, index, &place_of(shoot, index)->sound, error);
}

static bool deliver_chunk(void *context, int index, Error *error) {
    const Shoot *shoot = context;
    const ShootOrder *order = shoot->order;
    Place *place = place_of(shoot, index);
    shoot->tally->chunks_reused += place->reused;
    shoot->tally->chunks_drawn += !place->reused;
    const Chunk *chunk = chunk_at(shoot, index);
    if (order->hashes)
        memcpy(order->hashes + (chunk->frames.first - order->plan->range.first), place->hashes,
               (size_t)length_of(chunk) * sizeof *place->hashes);
    bool delivered = order->deliver(order->context, chunk, &place->footage, &place->sound, error);
    clear_place(place);
    return delivered;
}

bool shoot_chunks(const ShootOrder *order, Tally *tally, Error *error) {
    Pool *pool = stage_options(order->plan->stage).pool;
    *tally = (Tally){.sound_reused = order->dub && dub_is_reused(order->dub)};
    Shoot shoot = {.order = order,
                   .crew = crew_create(order->plan->stage),
                   .window = schedule_window(pool),
                   .tally = tally};
    shoot.places = memory_alloc((size_t)shoot.window, sizeof *shoot.places);
    shoot.own_pixels = memory_alloc((size_t)pool_size(pool), sizeof(uint8_t *));
    Steps steps = {.open = open_chunk,
                   .draw = draw_frame,
                   .encode = encode_frame,
                   .discard = discard_frame,
                   .dub = order->dub ? add_sound : NULL,
                   .write = deliver_chunk};
    bool shot =
        schedule_run(pool, plan_portion_size(order->plan, order->portion), &steps, &shoot, error);
    for (int i = 0; i < shoot.window; i++)
        clear_place(&shoot.places[i]);
    free(shoot.places);
    for (int i = 0; i < pool_size(pool); i++)
        free(shoot.own_pixels[i]);
    free(shoot.own_pixels);
    crew_destroy(&shoot.crew);
    return shot;
}
