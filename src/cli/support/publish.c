#include "cli/support/output.h"

#include "core/base/path.h"
#include "core/base/pending.h"
#include "output/codec/video.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

// An hour and a half of film at 1280x720.
static const int64_t USUAL_CACHE_BYTES = (int64_t)2 << 30;

// Left alone, glibc comes to keep large blocks in each thread's heap, where the encoders and shadow
// maps that come and go leave holes. A 1280x720 frame is just small enough to be kept there.
void publish_return_large_blocks(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 3 << 19);
    mallopt(M_ARENA_MAX, 8); // each reserves 64 MB, which counts against a limit on address space
    mallopt(M_TRIM_THRESHOLD, 8 << 20);
#endif
}

static const MovieFormat *format_of(const Publication *publication) {
    return &MOVIE_FORMATS[publication->plan->format.kind];
}

void publish_open_cache(Publication *publication, const Session *session) {
    const Options *options = &session->options;
    if (options_have(options, OPTION_NO_CACHE) || !format_of(publication)->cached)
        return;
    int64_t limit =
        options_have(options, OPTION_CACHE_LIMIT) ? options->cache_limit : USUAL_CACHE_BYTES;
    publication->cache = disk_cache_open(session_cache_folder(session, session->film), limit,
                                         &publication->warnings);
}

void publish_close_cache(Publication *publication, const Session *session) {
    disk_cache_close(publication->cache);
    publication->cache = NULL;
    session_print_report(session, &publication->warnings);
    report_release(&publication->warnings);
}

bool publish_prepare_captions(Publication *publication, const Session *session, Error *error) {
    const Score *score = &session->project->score;
    Chapter *beats = ARENA_NEW(session->arena, Chapter, score->count);
    for (int i = 0; i < score->count; i++)
        beats[i] = (Chapter){score->beats[i].time, score->beats[i].name};
    if (format_of(publication)->sound != SOUND_NONE)
        publication->webvtt =
            path_of_sidecar(session->arena, publication->path, MOVIE_ENDINGS, "vtt");
    return captions_make(&publication->captions, session->arena, session->film,
                         publication->plan->range, beats, score->count, error) &&
           (!publication->webvtt ||
            webvtt_check(publication->webvtt, &publication->captions, error));
}

bool publish_files(Publication *publication, Error *error) {
    if (publication->webvtt && !webvtt_update(publication->webvtt, &publication->captions, error))
        return false;
    if (!publication->captions.subtitle_count)
        publication->webvtt = NULL;
    return pending_publish(error);
}

Json publish_begin_json(const Publication *publication) {
    const Plan *plan = publication->plan;
    int frames = plan->range.end - plan->range.first;
    Json json = json_writer(stdout, 0);
    json_object(&json, NULL);
    json_array(&json, "wrote");
    json_string(&json, NULL, publication->path);
    if (publication->webvtt)
        json_string(&json, NULL, publication->webvtt);
    json_end(&json);
    json_string(&json, "format", format_of(publication)->name);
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

void publish_note_loudness(const LoudnessFit *fit, const Session *session) {
    session_note(session, "A gain of %+.1f dB gives %.1f LUFS, with a true peak of %.1f dBTP",
                 fit->mastering.gain, fit->met.integrated, fit->met.true_peak);
    if (fit->cut >= 1)
        session_note(session,
                     "The limiter takes up to %.0f dB off the loudest sounds; a lower --loudness "
                     "keeps more of their contrast",
                     fit->cut);
}

void publish_note_movie(const Publication *publication, const Session *session) {
    if (publication->tally.sound.fit.met.integrated)
        publish_note_loudness(&publication->tally.sound.fit, session);
    const Plan *plan = publication->plan;
    int frames = plan->range.end - plan->range.first,
        subtitles = publication->captions.subtitle_count;
    if (publication->webvtt)
        session_note(session, "Wrote %s: %d subtitle%s", publication->webvtt, subtitles,
                     plural(subtitles));
    session_note(session, "Wrote %s: %d frame%s at %dx%d, %.2f s with%s sound", publication->path,
                 frames, plural(frames), plan->format.width, plan->format.height,
                 film_time(plan->film, frames),
                 format_of(publication)->sound == SOUND_NONE ? " no" : "");
}
