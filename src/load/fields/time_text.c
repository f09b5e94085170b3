#include "load/fields/times.h"

#include "core/base/limits.h"

#include <stdlib.h>
#include <string.h>

static const char DIGITS[] = "0123456789";
enum { USUAL_DECIMALS = 3, MOST_DECIMALS = 12 };

static double seconds_of(double frames, FrameRate rate) {
    return frames * (double)rate.seconds / (double)rate.frames;
}

static double frames_of(double seconds, FrameRate rate) {
    return seconds * (double)rate.frames / (double)rate.seconds;
}

static bool parse_numeral(const char *text, FrameRate rate, TimeText *time) {
    double number;
    const char *end = numeral_read(text, &number);
    if (!end || (*end && strcmp(end, "f") != 0))
        return false;
    *time = (TimeText){-1, *end ? seconds_of(number, rate) : number,
                       *end ? UNIT_FRAMES : UNIT_SECONDS, (int)strlen(text)};
    return isfinite(time->offset);
}

// On a timeline in drop frame, a label is in drop frame however it is punctuated.
static bool parse_label(const Clock *clock, const char *text, Timecode *code) {
    if (!timecode_parse(text, code))
        return false;
    code->drop |= clock->start.drop;
    return true;
}

// NULL for a label that some frame has.
static const char *fault_of_timecode(Arena *arena, Timecode code, FrameRate rate) {
    if (code.drop && !timecode_may_drop(rate))
        return "a semicolon means drop frame, which is only for 29.97, 59.94 and 119.88 frames a "
               "second";
    if (code.minutes > 59 || code.seconds > 59)
        return "a timecode is HH:MM:SS:FF, and its minutes and seconds go up to 59";
    if (code.frames >= timecode_base(rate))
        return arena ? arena_format(arena, "at this film's rate, a timecode's frames go up to %d",
                                    timecode_base(rate) - 1)
                     : "";
    if (timecode_at(timecode_frames(code, rate), rate, code.drop).frames != code.frames)
        return "drop frame skips this label at the start of the minute";
    return NULL;
}

static bool parse_length(const char *text, FrameRate rate, TimeText *length) {
    Timecode code;
    if (!timecode_parse(text, &code))
        return parse_numeral(text, rate, length);
    *length = (TimeText){-1, seconds_of((double)timecode_frames(code, rate), rate), UNIT_TIMECODE,
                         (int)strlen(text)};
    return !fault_of_timecode(NULL, code, rate);
}

bool length_parse(const char *text, FrameRate rate, double *seconds) {
    TimeText length;
    if (!parse_length(text, rate, &length))
        return false;
    *seconds = length.offset;
    return true;
}

// The length of the sign that starts `text`, or 0.
static size_t sign_length(const char *text) {
    return *text == '+' || *text == '-' ? 1 : !strncmp(text, "\u2212", 3) ? 3 : 0;
}

// The last sign may be that of an exponent, as in "go + 1e-3", so the one before it is tried too.
size_t time_split_offset(const char *text, FrameRate rate, TimeText *offset) {
    size_t end = strlen(text), name = 0;
    for (size_t at = end, tries = 0; tries < 2 && at-- > 1;) {
        const char *rest = text + at + sign_length(text + at);
        if (rest == text + at)
            continue;
        tries++;
        rest += strspn(rest, " ");
        TimeText length;
        if (sign_length(rest) || !parse_length(rest, rate, &length))
            continue;
        *offset = length;
        offset->offset *= text[at] == '+' ? 1 : -1;
        for (name = at; name && text[name - 1] == ' ';)
            name--;
        offset->tail = (int)(end - name);
    }
    return name;
}

// "5|3" or "5|3.5"
static bool parse_bars(const char *text, BarBeat *place) {
    size_t digits = strspn(text, DIGITS);
    if (digits < 1 || digits > 7 || text[digits] != '|' || !strspn(text + digits + 1, DIGITS))
        return false;
    place->bar = (int)strtol(text, NULL, 10);
    const char *end = numeral_read(text + digits + 1, &place->beat);
    return end && !*end;
}

bool time_is_literal(const char *text) {
    return parse_numeral(text, (FrameRate){1, 1}, &(TimeText){0}) ||
           timecode_parse(text, &(Timecode){0}) || parse_bars(text, &(BarBeat){0});
}

static const char *fault_of_bars(Arena *arena, Tempo tempo, BarBeat place) {
    if (!tempo.count)
        return "bars and beats need a tempo, such as `tempo: 120`";
    if (place.bar < 1 || place.beat < 1)
        return "bars and beats count from 1|1";
    int beats = tempo_section(tempo, place.bar)->beats;
    return place.beat < beats + 1 ? NULL : arena_format(arena, "this bar has %d beats", beats);
}

static bool parse_moment(Arena *arena, const Film *film, const char *text, TimeText *time,
                         TimeFault *fault) {
    const Names *names = &film->clock.moment_names;
    *time = (TimeText){.base = names_find(names, text)};
    if (time->base >= 0)
        return true;
    size_t length = time_split_offset(text, film->rate, time);
    const char *name = length ? arena_text(arena, text, length) : text;
    time->base = length ? names_find(names, name) : -1;
    if (time->base < 0 && *name && !numeral_read(name, &(double){0}))
        fault->unknown = name;
    return time->base >= 0;
}

bool time_parse(Arena *arena, const Film *film, const char *text, TimeText *time,
                TimeFault *fault) {
    const Clock *clock = &film->clock;
    Timecode code;
    BarBeat place;
    *fault = (TimeFault){0};
    if (parse_label(clock, text, &code)) {
        int64_t frame =
            timecode_frames(code, film->rate) - clock_start_frames(clock, film->rate, code);
        *time = (TimeText){-1, film_time(film, (double)frame), UNIT_TIMECODE, (int)strlen(text)};
        fault->cause = fault_of_timecode(arena, code, film->rate);
    } else if (parse_bars(text, &place)) {
        fault->cause = fault_of_bars(arena, clock->tempo, place);
        *time = (TimeText){clock->moment_names.count,
                           fault->cause ? 0 : tempo_seconds(clock->tempo, place), UNIT_BARS,
                           (int)strlen(text)};
    } else if (!parse_numeral(text, film->rate, time) &&
               !parse_moment(arena, film, text, time, fault)) {
        return false;
    }
    return !fault->cause && fabs(time->offset) <= LIMIT_MAGNITUDE;
}

const char *numeral_format_like(Arena *arena, double value, const char *like, int most) {
    const char *mark = strpbrk(like, ".,");
    size_t written = mark ? strspn(mark + 1, DIGITS) : 0;
    int least = written < MOST_DECIMALS ? (int)written : MOST_DECIMALS;
    char *text = arena_format(arena, "%.*f", least > most ? least : most, value);
    if (written && mark[written] != '0')
        least = 0;
    char *point = strchr(text, '.');
    for (char *end = text + strlen(text); point && end - point > least + 1 && end[-1] == '0';)
        *--end = '\0';
    if (point && !point[1])
        *point = '\0';
    return text + (*text == '-' && !strpbrk(text, DIGITS + 1));
}

// With the separators of `like`. `start` is the frame that 0 s stands for.
static const char *format_timecode(Arena *arena, FrameRate rate, const char *like, bool drop,
                                   int64_t start, double seconds) {
    int64_t frame = start + (int64_t)round(frames_of(seconds, rate));
    if (frame < 0)
        return NULL;
    char *text = arena_alloc(arena, TIMECODE_BYTES, 1);
    timecode_format(timecode_at(frame, rate, drop), text);
    for (char *at = text; (at = strpbrk(at, ":;")); at++) {
        like += strspn(like, DIGITS);
        *at = *like++;
    }
    return text;
}

static const char *format_length(Arena *arena, FrameRate rate, const char *like, TimeUnit unit,
                                 double seconds) {
    if (unit == UNIT_TIMECODE)
        return format_timecode(arena, rate, like, strchr(like, ';'), 0, seconds);
    if (unit == UNIT_SECONDS)
        return numeral_format_like(arena, seconds, like, USUAL_DECIMALS);
    return arena_format(arena, "%sf",
                        numeral_format_like(arena, frames_of(seconds, rate), like, USUAL_DECIMALS));
}

// The spaces round the sign stay as they were. An offset that comes to nothing is left out.
static const char *format_offset(Arena *arena, FrameRate rate, const char *tail, TimeUnit unit,
                                 double offset) {
    if (!*tail)
        tail = " + 0";
    int before = (int)strspn(tail, " ");
    const char *after = tail + before + sign_length(tail + before);
    int spaces = (int)strspn(after, " ");
    const char *length = format_length(arena, rate, after + spaces, unit, fabs(offset));
    if (!strpbrk(length, DIGITS + 1))
        return "";
    return arena_format(arena, "%.*s%c%.*s%s", before, tail, offset < 0 ? '-' : '+', spaces, after,
                        length);
}

const char *time_format_tail(Arena *arena, const Film *film, const char *text, TimeText time,
                             double offset) {
    const char *tail = text + strlen(text) - time.tail;
    Timecode code;
    if (time.unit == UNIT_BARS) {
        BarBeat place = tempo_place(film->clock.tempo, offset);
        return place.bar < 1
                   ? NULL
                   : arena_format(arena, "%d|%s", place.bar,
                                  numeral_format_like(arena, place.beat, tail, USUAL_DECIMALS));
    }
    if (time.base >= 0)
        return format_offset(arena, film->rate, tail, time.unit, offset);
    if (parse_label(&film->clock, tail, &code))
        return format_timecode(arena, film->rate, tail, code.drop,
                               clock_start_frames(&film->clock, film->rate, code), offset);
    return format_length(arena, film->rate, tail, time.unit, offset);
}
