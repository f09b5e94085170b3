#include "cli/support/publish.h"

#include "core/base/pending.h"
#include "output/codec/webvtt.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

// An hour and a half of film at 1280x720.
static const int64_t USUAL_CACHE_BYTES = (int64_t)2 << 30;

// Left alone, glibc comes to keep large blocks in each thread's heap, where the encoders and shadow
// maps that come and go leave holes. A 1280x720 frame is just small enough to be kept there.
void handover_return_large_blocks(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 3 << 19);
    mallopt(M_TRIM_THRESHOLD, 8 << 20);
#endif
}

void handover_open_cache(Handover *handover, const Studio *studio) {
    const Options *options = &studio->options;
    if (options_have(options, OPTION_NO_CACHE))
        return;
    int64_t limit =
        options_have(options, OPTION_CACHE_LIMIT) ? options->cache_limit : USUAL_CACHE_BYTES;
    handover->store =
        store_open(studio_cache_folder(studio, studio->film), limit, &handover->warnings);
}

void handover_close_cache(Handover *handover, const Studio *studio) {
    store_close(handover->store);
    handover->store = NULL;
    studio_print_report(studio, &handover->warnings);
    report_release(&handover->warnings);
}

bool handover_prepare_captions(Handover *handover, const Studio *studio, Error *error) {
    const Score *score = &studio->project->score;
    Chapter *beats = ARENA_NEW(studio->arena, Chapter, score->count);
    for (int i = 0; i < score->count; i++)
        beats[i] = (Chapter){score->beats[i].time, score->beats[i].name};
    handover->webvtt = webvtt_path(studio->arena, handover->path);
    return captions_make(&handover->captions, studio->arena, studio->film, handover->plan->range,
                         beats, score->count, error) &&
           (!handover->webvtt || webvtt_check(handover->webvtt, &handover->captions, error));
}

bool handover_publish(Handover *handover, Error *error) {
    if (handover->webvtt && !webvtt_update(handover->webvtt, &handover->captions, error))
        return false;
    if (!handover->captions.subtitle_count)
        handover->webvtt = NULL;
    return pending_publish(error);
}

Json handover_begin_json(const Handover *handover) {
    const Plan *plan = handover->plan;
    int frames = plan->range.end - plan->range.first;
    Json json = json_writer(stdout, 0);
    json_object(&json, NULL);
    json_array(&json, "wrote");
    json_string(&json, NULL, handover->path);
    if (handover->webvtt)
        json_string(&json, NULL, handover->webvtt);
    json_end(&json);
    json_int(&json, "frames", frames);
    if (plan->range.first < 0)
        json_int(&json, "title_frames", -plan->range.first);
    if (plan->range.end > plan->film->frame_count)
        json_int(&json, "end_frames", plan->range.end - plan->film->frame_count);
    json_int(&json, "width", plan->format.width);
    json_int(&json, "height", plan->format.height);
    json_double(&json, "duration", film_time(plan->film, frames));
    return json;
}

void handover_note_mp4(const Handover *handover, const Studio *studio) {
    const Plan *plan = handover->plan;
    int frames = plan->range.end - plan->range.first, subtitles = handover->captions.subtitle_count;
    if (handover->webvtt)
        studio_note(studio, "Wrote %s: %d subtitle%s", handover->webvtt, subtitles,
                    plural(subtitles));
    studio_note(studio, "Wrote %s: %d frame%s at %dx%d, %.2f s with sound", handover->path, frames,
                plural(frames), plan->format.width, plan->format.height,
                film_time(plan->film, frames));
}
