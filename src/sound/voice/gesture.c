#include "sound/voice/internal.h"

#include "core/base/memory.h"
#include "sound/dsp/dsp.h"

#include <stdlib.h>

static const double TAIL = 0.08;         // seconds after the last phone
static const double NASAL_SPREAD = 0.07; // seconds by which the nose opens early and shuts late

// A phone and its neighbours. A stop ends at its release: what follows that is breathed through
// the shape of the next sound.
typedef struct {
    const Speech *speech;
    int index;
    const Phone *phone, *before, *next;
    double start, end;
    Posture posture;
} PhoneSpan;

static int step_at(double time) {
    return (int)round(time * GESTURE_RATE);
}

static bool is_plosive(const Speech *speech, int index) {
    return phoneme_kind(phonetics_phone(speech, index)->phoneme) == KIND_STOP &&
           !phonetics_is_flap(speech, index);
}

// Seconds from the end of the phone before `index` to the start of that one's own posture.
static double border_shift(const Speech *speech, int index) {
    const Phone *before = phonetics_phone(speech, index - 1), *phone = &speech->phones[index];
    if (index == 1 && speech->onset > 0 && is_plosive(speech, 0))
        return speech->onset - phone->start;
    if (phonetics_is_flap(speech, index))
        return (phone->duration - 0.028) / 2;
    if (phonetics_is_flap(speech, index - 1))
        return -(before->duration - 0.028) / 2;
    if (is_plosive(speech, index - 1) && phoneme_is_sonorant(phone->phoneme))
        return -fmin(0.75 * phonetics_voice_onset(speech, index - 1), 0.5 * before->duration);
    return 0;
}

static double border_time(const Speech *speech, int index) {
    if (index == speech->phone_count)
        return speech->duration;
    return speech->phones[index].start + border_shift(speech, index);
}

static PhoneSpan span_at(const Speech *speech, int index) {
    return (PhoneSpan){.speech = speech,
                       .index = index,
                       .phone = &speech->phones[index],
                       .before = phonetics_phone(speech, index - 1),
                       .next = phonetics_phone(speech, index + 1),
                       .start = border_time(speech, index),
                       .end = border_time(speech, index + 1),
                       .posture = phonetics_posture(speech, index)};
}

// Formants ----------------------------------------------------------------------------------------

// How far a posture is pulled from its own values at one of its borders, and for how long.
typedef struct {
    double formants[MOVING_FORMANTS];
    double duration;
} Pull;

// `side` is -1 for the border before the span and 1 for the one after.
static Pull pull_of(const PhoneSpan *span, int side) {
    Pull pull = {.duration = span->end - span->start};
    if (phonetics_phone(span->speech, span->index + side)->phoneme == PH_PAUSE)
        return pull;
    Posture other = phonetics_posture(span->speech, span->index + side);
    const Posture *own = &span->posture;
    for (int i = 0; i < MOVING_FORMANTS; i++) {
        double here = side < 0 ? own->from[i] : own->to[i];
        double there = side < 0 ? other.to[i] : other.from[i];
        double border = (here + there) / 2;
        if (own->rank > other.rank && own->rank > 1)
            border = lerp(own->locus[i], there, own->give[i]);
        else if (other.rank > own->rank && other.rank > 1)
            border = lerp(other.locus[i], here, other.give[i]);
        pull.formants[i] = border - here;
    }
    pull.duration = fmin(pull.duration, own->rank >= other.rank ? own->inner : other.outer);
    return pull;
}

// The share of a pull that is left `time` from its border. The jaw, and with it the first formant,
// moves faster than the tongue.
static double pull_share(const Pull *pull, int formant, double time) {
    double left = clamp(1 - time / (pull->duration * (formant == 0 ? 0.75 : 1)), 0, 1);
    return left * left;
}

static void shape_tract(Gestures *gestures, const PhoneSpan *span) {
    Pull early = pull_of(span, -1), late = pull_of(span, 1);
    const Posture *posture = &span->posture;
    int end =
        span->index + 1 == span->speech->phone_count ? gestures->step_count : step_at(span->end);
    for (int step = step_at(span->start); step < end; step++) {
        double time = clamp((double)step / GESTURE_RATE, span->start, span->end);
        double glide = smoothstep(((time - span->start) / (span->end - span->start) - 0.15) / 0.8);
        Gesture *gesture = &gestures->steps[step];
        for (int i = 0; i < MOVING_FORMANTS; i++) {
            gesture->formants[i] = lerp(posture->from[i], posture->to[i], glide) +
                                   early.formants[i] * pull_share(&early, i, time - span->start) +
                                   late.formants[i] * pull_share(&late, i, span->end - time);
            gesture->bandwidths[i] = posture->bandwidths[i];
        }
    }
}

// The mouth keeps its shape while the sound before a pause dies away.
static void hold_tract(Gestures *gestures, const PhoneSpan *pause) {
    int first = step_at(pause->start);
    for (int step = first; step < step_at(pause->start + TAIL); step++) {
        for (int i = 0; i < MOVING_FORMANTS; i++) {
            gestures->steps[step].formants[i] = gestures->steps[first - 1].formants[i];
            gestures->steps[step].bandwidths[i] = gestures->steps[first - 1].bandwidths[i];
        }
    }
}

// Sources -----------------------------------------------------------------------------------------

static void add_hiss(Gestures *gestures, Hiss hiss) {
    gestures->hisses[gestures->hiss_count++] = hiss;
}

static void aspirate(Gestures *gestures, double start, double end, double first, double last) {
    for (int step = step_at(start); step < step_at(end) && step < gestures->step_count; step++)
        gestures->steps[step].aspiration =
            lerp(first, last, ((double)step / GESTURE_RATE - start) / (end - start));
}

static double nasality_at(const PhoneSpan *span, double time) {
    if (phoneme_kind(span->phone->phoneme) == KIND_NASAL)
        return 1;
    double nearness = 0;
    if (phoneme_kind(span->before->phoneme) == KIND_NASAL)
        nearness = 1 - 2 * (time - span->start) / NASAL_SPREAD;
    if (phoneme_kind(span->next->phoneme) == KIND_NASAL)
        nearness = fmax(nearness, 1 - (span->end - time) / NASAL_SPREAD);
    return 0.5 * clamp(nearness, 0, 1);
}

static void voice_sonorant(Gestures *gestures, const PhoneSpan *span) {
    double onset = span->start;
    if (is_plosive(span->speech, span->index - 1)) {
        double delay = phonetics_voice_onset(span->speech, span->index - 1);
        onset += fmin(delay, 0.8 * (span->end - span->start));
        double breath = phoneme_is_voiced(span->before->phoneme) ? 0.5 : 1;
        aspirate(gestures, span->start + 0.005, onset + 0.005, breath, 0.7 * breath);
    }
    double level = gain_of_decibels(span->posture.voicing);
    // A catch in the throat parts an accented word that starts with a vowel from a vowel before it.
    bool catches = span->phone->starts_word && span->phone->accented &&
                   phoneme_is_vowel(span->phone->phoneme) &&
                   phoneme_is_vowel(span->before->phoneme);
    for (int step = step_at(onset); step < step_at(span->end); step++) {
        double time = (double)step / GESTURE_RATE;
        Gesture *gesture = &gestures->steps[step];
        gesture->voicing = level;
        if (catches)
            gesture->voicing *= lerp(0.1, 1, smoothstep((time - span->start) / 0.04));
        if (span->before->phoneme == PH_PAUSE)
            gesture->voicing *= lerp(0.3, 1, smoothstep((time - span->start) / 0.03));
        gesture->nasality = nasality_at(span, time);
        gesture->muffling =
            phoneme_kind(span->phone->phoneme) == KIND_NASAL ? GESTURE_NASAL_MUFFLING : 0;
        gesture->vowel = phoneme_is_vowel(span->phone->phoneme);
    }
}

// Behind an obstruction the air backs up, and voicing dies away towards `last` of its strength.
static void voice_obstruent(Gestures *gestures, const PhoneSpan *span, double muffling,
                            double last) {
    if (!phoneme_is_voiced(span->phone->phoneme) && !phonetics_is_flap(span->speech, span->index))
        return;
    double level = gain_of_decibels(span->posture.voicing);
    if (!phoneme_is_voiced(span->before->phoneme) && span->before->phoneme != PH_PAUSE)
        level *= 0.3;
    if (!phoneme_is_voiced(span->next->phoneme))
        last = 0.1;
    for (int step = step_at(span->start); step < step_at(span->end); step++) {
        double share = ((double)step / GESTURE_RATE - span->start) / (span->end - span->start);
        gestures->steps[step].voicing = level * lerp(1, last, share);
        gestures->steps[step].muffling = muffling;
    }
}

// Between voiced sounds, the folds go on flapping through an /h/.
static void murmur(Gestures *gestures, const PhoneSpan *span) {
    for (int step = step_at(span->start); step < step_at(span->end); step++) {
        gestures->steps[step].voicing = 0.15;
        gestures->steps[step].muffling = 0.8;
    }
}

static void release_stop(Gestures *gestures, const PhoneSpan *span) {
    Phoneme phoneme = span->phone->phoneme;
    bool voiced = phoneme_is_voiced(phoneme), lips = phoneme == PH_P || phoneme == PH_B;
    if (phonetics_is_unreleased(span->speech, span->index))
        return;
    Hiss burst = {.start = span->end, .duration = lips ? 0.012 : voiced ? 0.026 : 0.04};
    burst.turbulence = phonetics_turbulence(span->speech, span->index);
    if (span->next->phoneme == PH_PAUSE) {
        burst.start -= 0.015;
        burst.duration *= 1.5;
        burst.turbulence.level -= 4;
        aspirate(gestures, burst.start + 0.005, burst.start + 0.07, voiced ? 0.25 : 0.5, 0);
    } else if (phoneme_is_sonorant(span->next->phoneme)) {
        double onset = phonetics_voice_onset(span->speech, span->index);
        burst.duration = fmin(burst.duration, onset + 0.008);
    } else { // the next constriction is already forming
        burst.duration = fmin(burst.duration, 0.02);
        burst.start -= 0.015;
        burst.turbulence.level -= phoneme_kind(span->next->phoneme) == KIND_STOP ? 10 : 5;
    }
    burst.start = fmax(burst.start, span->speech->onset);
    burst.rise = 0.001;
    burst.fall = 0.8 * burst.duration;
    add_hiss(gestures, burst);
}

static void sound_phone(Gestures *gestures, const PhoneSpan *span) {
    double length = span->end - span->start;
    Hiss hiss = {.turbulence = phonetics_turbulence(span->speech, span->index)};
    hiss.fall = span->next->phoneme == PH_PAUSE ? 0.6 * length : 0.02;
    switch (phoneme_kind(span->phone->phoneme)) {
    case KIND_FRICATIVE:
        voice_obstruent(gestures, span, 0.5, 0.7);
        hiss.start = fmax(span->start - 0.008, 0);
        hiss.duration = span->end + 0.008 - hiss.start;
        hiss.rise = span->index == 0 ? 0.02 : 0.035;
        add_hiss(gestures, hiss);
        break;
    case KIND_AFFRICATE:
        voice_obstruent(gestures, span, 1, 0.7);
        hiss.start = span->start + SPEECH_CLOSURE * length;
        hiss.duration = span->end + 0.008 - hiss.start;
        hiss.rise = 0.003;
        add_hiss(gestures, hiss);
        break;
    case KIND_STOP:
        if (phonetics_is_flap(span->speech, span->index)) {
            voice_obstruent(gestures, span, 0.2, 1);
        } else {
            voice_obstruent(gestures, span, 1, 0.1);
            release_stop(gestures, span);
        }
        break;
    case KIND_ASPIRATE:
        aspirate(gestures, span->start, span->end + 0.015, 0.4, 0.7);
        if (phoneme_is_sonorant(span->before->phoneme))
            murmur(gestures, span);
        break;
    case KIND_PAUSE:
        hold_tract(gestures, span);
        break;
    default:
        voice_sonorant(gestures, span);
    }
}

// The breath runs down over the last syllable before a pause.
static void fade_phrase(Gestures *gestures, double end) {
    const double length = 0.25;
    for (int step = step_at(fmax(end - length, 0)); step < step_at(end); step++) {
        double left = end - (double)step / GESTURE_RATE;
        gestures->steps[step].voicing *=
            lerp(0.55, 1, left / length) * lerp(0.15, 1, smoothstep(left / 0.06));
    }
}

// Nothing in a throat moves at once. Passing forwards and then backwards adds no delay.
static void soften(Gestures *gestures, int first, int direction) {
    for (int n = 1; n < gestures->step_count; n++) {
        Gesture *step = &gestures->steps[first + n * direction];
        const Gesture *last = step - direction;
        step->voicing = lerp(last->voicing, step->voicing, 0.25);
        step->aspiration = lerp(last->aspiration, step->aspiration, 0.3);
        step->muffling = lerp(last->muffling, step->muffling, 0.3);
        step->nasality = lerp(last->nasality, step->nasality, 0.25);
        for (int i = 0; i < MOVING_FORMANTS; i++) {
            step->formants[i] = lerp(last->formants[i], step->formants[i], 0.35);
            step->bandwidths[i] = lerp(last->bandwidths[i], step->bandwidths[i], 0.25);
        }
    }
}

int gestures_count(const Speech *speech) {
    return step_at(speech->duration + TAIL);
}

Gestures gestures_create(const Speech *speech) {
    Gestures gestures = {.step_count = gestures_count(speech)};
    gestures.steps = memory_alloc((size_t)gestures.step_count, sizeof(Gesture));
    gestures.hisses = memory_alloc((size_t)speech->phone_count, sizeof(Hiss));
    for (int i = 0; i < speech->phone_count; i++) {
        PhoneSpan span = span_at(speech, i);
        shape_tract(&gestures, &span);
        sound_phone(&gestures, &span);
        if (span.next->phoneme == PH_PAUSE)
            fade_phrase(&gestures, span.end);
    }
    soften(&gestures, 0, 1);
    soften(&gestures, gestures.step_count - 1, -1);
    for (int i = 0; i < gestures.step_count; i++)
        gestures.steps[i].pitch = speech_pitch_at(speech, (double)i / GESTURE_RATE);
    return gestures;
}

void gestures_release(Gestures *gestures) {
    free(gestures->steps);
    free(gestures->hisses);
    *gestures = (Gestures){0};
}
