// The claims on sound.
#include "core/base/memory.h"
#include "measure/audio/audio.h"
#include "measure/proof/claims.h"

static const char NO_ONSET[] = "no onset of its own";

static int frame_at(const ClaimList *list, double time) {
    const Film *film = list->proof->film;
    return isnan(time) ? -1 : (int)clamp(film_frame(film, time), 0, film->frame_count - 1);
}

static void add_check(ClaimList *list, const char *check, const char *what, const char *found,
                      const char *limit, double time, bool holds) {
    add_measured(list, check, what, found, limit, frame_at(list, time), holds);
}

static const char *level_text(ClaimList *list, double level, const char *unit) {
    return isnan(level) ? "not measurable" : isinf(level) ? "silent" : TEXT("%.1f %s", level, unit);
}

static void add_within(ClaimList *list, const char *check, const char *what, double level,
                       Bracket limit, const char *unit) {
    add_check(list, check, what, level_text(list, level, unit),
              isfinite(limit.least) ? TEXT("%g to %g %s", limit.least, limit.most, unit) : NULL,
              NAN, level >= limit.least && level <= limit.most);
}

// In dBFS; NaN when no call is heard.
static double mean_call_level(const Proof *proof) {
    double sum = 0;
    int count = 0;
    for (int i = 0; i < proof->film->audio.line_count; i++) {
        double level = proof->sync.lines[i].level;
        if (proof->film->audio.lines[i].manner == MANNER_CALL && !isnan(level)) {
            sum += level;
            count++;
        }
    }
    return count ? sum / count : NAN;
}

static void claim_line(ClaimList *list, const Line *line, const HeardLine *heard, double calls) {
    const SoundLimits *limits = &list->proof->film->proof.sound;
    double late = round((heard->onset - line->time) * 1000) / 1000 + 0.0;
    add_check(list, "onsets", TEXT("%s, “%s”, due at %.3f s", line->name, line->text, line->time),
              isnan(late) ? NO_ONSET : TEXT("at %.3f s: %+.3f s", heard->onset, late),
              isfinite(limits->onsets) ? TEXT("%g s", limits->onsets) : NULL, heard->onset,
              fabs(late) <= limits->onsets);
    add_within(list, "calls", TEXT("%s, RMS level", line->name), heard->level,
               line->manner == MANNER_CALL ? limits->calls : BRACKET_OPEN, "dBFS");
    if (line->manner == MANNER_SOFT && (!isnan(calls) || isfinite(limits->soft_under.least)))
        add_within(list, "soft_under", TEXT("%s, under the calls", line->name),
                   to_tenths(calls - heard->level), limits->soft_under, "dB");
}

static void claim_answer(ClaimList *list, Answer answer) {
    const Proof *proof = list->proof;
    double onset = proof->sync.lines[answer.line].onset;
    int frame = proof->onsets[answer.measure].frame;
    double beat = frame < 0 ? NAN : film_time(proof->film, frame);
    const char *found = isnan(onset)  ? NO_ONSET
                        : isnan(beat) ? "the beat is not seen"
                                      : TEXT("%.3f s %s", fabs(beat - onset),
                                             onset <= beat ? "before it" : "after it");
    add_check(list, "answers",
              TEXT("%s, answered by %s", proof->film->audio.lines[answer.line].name,
                   proof->film->measures.measures[answer.measure].name),
              found,
              isfinite(answer.within) ? TEXT("0 to %g s before it", answer.within)
                                      : "at or before it",
              beat, onset <= beat && beat - onset <= answer.within);
}

static void claim_levels(ClaimList *list) {
    const Proof *proof = list->proof;
    const Hearing *hearing = &proof->hearing;
    const SoundLimits *limits = &proof->film->proof.sound;
    add_within(list, NULL, "room tone, RMS level", hearing->room_tone, BRACKET_OPEN, "dBFS");
    double quietest = NAN;
    for (int i = 0; i < proof->film->audio.line_count; i++)
        quietest = fmin(quietest, proof->sync.lines[i].level);
    double under = to_tenths(quietest - hearing->room_tone);
    if (proof->film->audio.line_count)
        add_check(list, "room_under", "room tone, under the quietest line",
                  level_text(list, under, "dB"),
                  isfinite(limits->room_under) ? TEXT("%g dB or more", limits->room_under) : NULL,
                  NAN, under >= limits->room_under);
    add_within(list, NULL, "integrated loudness", hearing->loudness, BRACKET_OPEN, "LUFS");
    add_check(list, "true_peak", "true peak", level_text(list, hearing->true_peak, "dBTP"),
              isfinite(limits->true_peak) ? TEXT("%g dBTP", limits->true_peak) : NULL, NAN,
              hearing->true_peak <= limits->true_peak);
}

static void claim_knocks(ClaimList *list) {
    const Proof *proof = list->proof;
    const Sync *sync = &proof->sync;
    if (!sync->landing_count && !sync->stray_count)
        return;
    const Landing *furthest = NULL;
    double first_silent = NAN;
    for (int i = 0; i < sync->landing_count; i++) {
        const Landing *landing = &sync->landings[i];
        if (!landing->knock)
            first_silent = fmin(first_silent, landing->touchdown->time);
        else if (!furthest || fabs(landing_lag(landing)) > fabs(landing_lag(furthest)))
            furthest = landing;
    }
    double reach = proof->film->proof.sound.knocks;
    const char *limit = isfinite(reach) ? TEXT("0, within %g ms", reach * 1000) : NULL;
    add_check(list, "knocks", "touchdowns with no knock",
              TEXT("%d of %d", sync->silent_count, sync->landing_count), limit, first_silent,
              !sync->silent_count);
    add_check(list, "knocks", "knocks with no touchdown",
              TEXT("%d of %d", sync->stray_count, proof->hearing.knock_count), limit,
              sync->stray_count ? sync->strays[0] : NAN, !sync->stray_count);
    if (furthest)
        add_check(list, NULL, "furthest that a touchdown is from its knock",
                  TEXT("%.2f ms (%s)", fabs(landing_lag(furthest)) * 1000,
                       proof->film->pieces[furthest->touchdown->piece].name),
                  NULL, furthest->touchdown->time, true);
}

static bool has_manner(const Film *film, Manner manner) {
    for (int i = 0; i < film->audio.line_count; i++)
        if (film->audio.lines[i].manner == manner)
            return true;
    return false;
}

// Limits that the film declares, on things that it does not have.
static void claim_absent(ClaimList *list) {
    const Film *film = list->proof->film;
    const SoundLimits *limits = &film->proof.sound;
    const Sync *sync = &list->proof->sync;
    bool is_silent = !film->audio.line_count;
    const struct {
        bool absent;
        const char *check, *what, *why;
    } LIMITS[] = {
        {isfinite(limits->calls.least) && !has_manner(film, MANNER_CALL), "calls",
         "the level of calls", "no line is a call"},
        {isfinite(limits->soft_under.least) && !has_manner(film, MANNER_SOFT), "soft_under",
         "soft lines, under the calls", "no line is soft"},
        {isfinite(limits->room_under) && is_silent, "room_under",
         "room tone, under the quietest line", "the film has no lines"},
        {isfinite(limits->onsets) && is_silent, "onsets", "the onsets of lines",
         "the film has no lines"},
        {isfinite(limits->knocks) && !sync->landing_count && !sync->stray_count, "knocks",
         "touchdowns with no knock", "nothing touches down"},
    };
    for (int i = 0; i < COUNT_OF(LIMITS); i++)
        if (LIMITS[i].absent)
            add_unmeasured(list, LIMITS[i].check, LIMITS[i].what, LIMITS[i].why, "as declared");
}

void claim_sound(ClaimList *list) {
    const Proof *proof = list->proof;
    const Film *film = proof->film;
    double calls = mean_call_level(proof);
    for (int i = 0; i < film->audio.line_count; i++)
        claim_line(list, &film->audio.lines[i], &proof->sync.lines[i], calls);
    for (int i = 0; i < film->proof.sound.answer_count; i++)
        claim_answer(list, film->proof.sound.answers[i]);
    claim_levels(list);
    claim_knocks(list);
    claim_absent(list);
}
