#include "film/model/clock.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int timecode_base(FrameRate rate) {
    return (int)((rate.frames + rate.seconds - 1) / rate.seconds);
}

bool timecode_may_drop(FrameRate rate) {
    return rate.seconds == 1001 && rate.frames % 30000 == 0;
}

bool timecode_parse(const char *text, Timecode *code) {
    int fields[4];
    bool drop = false;
    for (int i = 0; i < 4; i++) {
        size_t digits = strspn(text, "0123456789");
        char after = text[digits];
        if (digits < 1 || digits > (i < 3 ? 2U : 4U) ||
            (i < 3 ? after != ':' && after != ';' : after != '\0'))
            return false;
        fields[i] = (int)strtol(text, NULL, 10);
        drop |= after == ';';
        text += digits + 1;
    }
    *code = (Timecode){fields[0], fields[1], fields[2], fields[3], drop};
    return true;
}

// At the start of each minute but every tenth.
static int64_t skipped_labels(FrameRate rate, bool drop) {
    return drop ? timecode_base(rate) / 15 : 0;
}

int64_t timecode_frames(Timecode code, FrameRate rate) {
    int64_t minutes = (int64_t)60 * code.hours + code.minutes;
    return (60 * minutes + code.seconds) * timecode_base(rate) + code.frames -
           skipped_labels(rate, code.drop) * (minutes - minutes / 10);
}

Timecode timecode_at(int64_t frames, FrameRate rate, bool drop) {
    assert(frames >= 0);
    int64_t base = timecode_base(rate), skipped = skipped_labels(rate, drop);
    int64_t minute = 60 * base - skipped, ten_minutes = 10 * minute + skipped;
    int64_t rest = frames % ten_minutes;
    int64_t label = frames + skipped * (9 * (frames / ten_minutes) +
                                        (rest < skipped ? 0 : (rest - skipped) / minute));
    int64_t seconds = label / base;
    return (Timecode){(int)(seconds / 3600), (int)(seconds / 60 % 60), (int)(seconds % 60),
                      (int)(label % base), drop};
}

void timecode_format(Timecode code, char text[static TIMECODE_BYTES]) {
    snprintf(text, TIMECODE_BYTES, "%02d:%02d:%02d%c%02d", code.hours, code.minutes, code.seconds,
             code.drop ? ';' : ':', code.frames);
}

// The last section that starts no later than both `bar` and `seconds`, or else the first.
static const TempoSection *find_section(Tempo tempo, double bar, double seconds) {
    assert(tempo.count > 0);
    int low = 0, high = tempo.count;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        if (tempo.sections[middle].bar <= bar && tempo.sections[middle].seconds <= seconds)
            low = middle;
        else
            high = middle;
    }
    return &tempo.sections[low];
}

const TempoSection *tempo_section(Tempo tempo, int bar) {
    return find_section(tempo, bar, INFINITY);
}

double tempo_seconds(Tempo tempo, BarBeat place) {
    const TempoSection *section = tempo_section(tempo, place.bar);
    double beats = ((double)place.bar - section->bar) * section->beats + place.beat - 1;
    return section->seconds + beats * 60 / section->bpm;
}

BarBeat tempo_place(Tempo tempo, double seconds) {
    const TempoSection *section = find_section(tempo, INFINITY, seconds);
    double beats = round((seconds - section->seconds) * section->bpm / 60 * 1000) / 1000;
    double bars = floor(beats / section->beats);
    return (BarBeat){section->bar + (int)bars, 1 + beats - bars * section->beats};
}

int64_t clock_start_frames(const Clock *clock, FrameRate rate, Timecode code) {
    Timecode start = clock->start;
    if (clock->skips_hours)
        start = (Timecode){.hours = code.hours};
    // A start on a tenth minute is a label of both kinds of timeline.
    start.drop = start.drop || (code.drop && start.minutes % 10 == 0);
    return timecode_frames(start, rate);
}
