#include "core/base/hash.h"
#include "cli/support/command.h"
#include "cli/support/console.h"
#include "cli/support/session.h"
#include "output/sequence/sequence.h"
#include "render/frame/renderer.h"

#include <inttypes.h>

typedef struct {
    uint64_t pose, ids, pixels;
} FrameHashes;

typedef struct {
    RendererPool renderers;
    int first_frame;
    FrameHashes *frames;
    Progress progress;
} Hashing;

typedef struct {
    char digits[17];
} Hex;

static Hex hex(uint64_t hash) {
    Hex text;
    snprintf(text.digits, sizeof text.digits, "%016" PRIx64, hash);
    return text;
}

static void hash_frame(void *user, int index, int worker) {
    Hashing *hashing = user;
    Renderer *renderer = renderer_pool_get(&hashing->renderers, worker);
    RenderOptions options = context_options(hashing->renderers.context);
    size_t pixels = (size_t)options.width * (size_t)options.height;
    int frame = hashing->first_frame + index;
    FrameHashes *hashes = &hashing->frames[index];
    hashes->pixels = hash_bytes(0, renderer_draw_color(renderer, frame), pixels * 4);
    hashes->ids = hash_bytes(0, renderer_draw_pieces(renderer, frame), pixels * sizeof(uint16_t));
    hashes->pose = pose_hash(renderer_pose(renderer));
    progress_step(hashing->progress);
}

static const FrameHashes *hash_frames(Session *session, FrameRange range) {
    int count = range.end - range.first;
    Meter *meter = meter_start(&session->options, "Hashing", count);
    Hashing hashing = {renderer_pool_create(session->context, true), range.first,
                       ARENA_NEW(session->arena, FrameHashes, count), meter_progress(meter)};
    renderer_pool_run(&hashing.renderers, count, hash_frame, &hashing);
    renderer_pool_destroy(&hashing.renderers);
    meter_finish(meter);
    return hashing.frames;
}

static bool hash_sound(const Film *film, FrameRange range, uint64_t *hash, Error *error) {
    Soundtrack *soundtrack = soundtrack_create(film, error);
    if (!soundtrack)
        return false;
    *hash = 0;
    SoundBlocks blocks;
    sound_blocks_start(&blocks, soundtrack, film, STEM_ALL, range, NULL);
    while (sound_blocks_next(&blocks, blocks.end))
        *hash = hash_bytes(*hash, blocks.samples,
                           (size_t)blocks.count * CHANNEL_COUNT * sizeof *blocks.samples);
    soundtrack_destroy(soundtrack);
    return true;
}

static void print_lines(FrameRange range, const FrameHashes *hashes, uint64_t sound) {
    for (int frame = range.first; frame < range.end; frame++, hashes++)
        printf("frame %d pose %s ids %s pixels %s\n", frame, hex(hashes->pose).digits,
               hex(hashes->ids).digits, hex(hashes->pixels).digits);
    printf("sound %s\n", hex(sound).digits);
}

static void print_json(FrameRange range, const FrameHashes *hashes, uint64_t sound) {
    Json json = json_writer(stdout, 0);
    for (int frame = range.first; frame < range.end; frame++, hashes++) {
        json_object(&json, NULL);
        json_int(&json, "frame", frame);
        json_string(&json, "pose", hex(hashes->pose).digits);
        json_string(&json, "ids", hex(hashes->ids).digits);
        json_string(&json, "pixels", hex(hashes->pixels).digits);
        json_end(&json);
    }
    json_object(&json, NULL);
    json_string(&json, "sound", hex(sound).digits);
    json_end(&json);
}

static Status run(Session *session, Error *error) {
    FrameRange range;
    uint64_t sound;
    if (!times_range(session, &range, error) || !hash_sound(session->film, range, &sound, error) ||
        !session_start_renderer(session, error))
        return STATUS_ERROR;
    const FrameHashes *frames = hash_frames(session, range);
    if (options_have(&session->options, OPTION_JSON))
        print_json(range, frames, sound);
    else
        print_lines(range, frames, sound);
    return STATUS_DONE;
}

const Command hash_command = {
    .name = "hash",
    .synopsis = "[FILM]",
    .summary = "print hashes of every frame and of the sound",
    .details = "Prints a line for each frame, with hashes of its pose, its ids and its pixels,\n"
               "and then one for the sound. Compare two runs to find what changed, and when.\n"
               "Cards are outside scene time, and are never hashed.\n",
    .example = "diff <(dowel hash --threads 1) <(dowel hash --scalar)",
    .options = OPTIONS_RANGE | OPTIONS_PICTURE | OPTIONS_MACHINE | OPTION_NO_CARDS |
               OPTION_NO_CACHE | OPTION_JSON,
    .run = run,
};
