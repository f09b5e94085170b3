#include "load/markers/internal.h"

#include <stdlib.h>
#include <string.h>

static const char DIGITS[] = "0123456789";

// Reads up to three whole numbers with `mark` between them, and returns how many.
static int read_fields(const char **text, char mark, int fields[static 3]) {
    int count = 0;
    for (const char *at = *text; count < 3; at++) {
        size_t digits = strspn(at, DIGITS);
        if (digits < 1 || digits > 7)
            break;
        fields[count++] = (int)strtol(at, NULL, 10);
        *text = at += digits;
        if (*at != mark)
            break;
    }
    return count;
}

// "0:08.2" or "1:00:08,200"
static bool parse_clock(const char *text, double *seconds) {
    int fields[3], sign = *text == '-' ? -1 : 1;
    text += sign < 0;
    int count = read_fields(&text, ':', fields);
    if (count < 2 || fields[count - 1] > 59 || (count == 3 && fields[1] > 59))
        return false;
    double units = 0, scale = 1;
    for (int i = 0; i < count; i++)
        units = units * 60 + fields[i];
    if (*text == '.' || *text == ',') {
        for (text++; strspn(text, DIGITS) && scale < 1e12; text++) {
            units = units * 10 + (*text - '0');
            scale *= 10;
        }
        text += strspn(text, DIGITS);
    }
    *seconds = sign * units / scale;
    return !*text;
}

// REAPER's "5.1.40" is 40 hundredths of a beat after the first beat of bar 5.
static bool parse_measures(const char *text, int fields[static 3]) {
    return read_fields(&text, '.', fields) == 3 && !*text && text[-3] == '.';
}

bool position_is_literal(const char *text) {
    return time_is_literal(text) || numeral_has_mark(text, ',') ||
           parse_clock(text, &(double){0}) || parse_measures(text, (int[3]){0});
}

static Position faulty(const char *cause) {
    return (Position){.fault = cause};
}

static Position parse_number(const Reader *reader, Ruler ruler, double number) {
    if (ruler.numbers == NUMBERS_FRAMES)
        return (Position){film_time(reader->film, number), .zero = ZERO_TIMECODE};
    if (ruler.numbers == NUMBERS_UNKNOWN)
        return faulty(ruler.remedy);
    return (Position){number, .zero = ZERO_CLOCK};
}

static Position parse_as_film_does(const Reader *reader, const char *text) {
    TimeText time;
    TimeFault fault;
    if (time_parse(reader->arena, reader->film, text, &time, &fault))
        return (Position){time_seconds(reader->film, time),
                          .zero = time.base < 0 && time.unit == UNIT_FRAMES ? ZERO_TIMECODE
                                                                            : ZERO_FILM};
    if (fault.cause && timecode_parse(text, &(Timecode){0}))
        return (Position){
            .fault =
                arena_format(reader->arena, "%s; the timeline needs the film's `fps`", fault.cause),
            .taints = true};
    if (fault.cause)
        return faulty(fault.cause);
    const char *slip = numeral_has_groups(text) ? "write it without marks between thousands"
                                                : lookalike_in(reader->arena, text, LOOKALIKE_ANY);
    return faulty(slip ? slip
                       : "write seconds, 0:08.2, 00:00:08:05, 197f, 5|3 or one of the film's "
                         "`moments`");
}

Position position_parse(const Reader *reader, Ruler ruler, const char *text) {
    double number;
    int fields[3];
    if (numeral_has_mark(text, ',')) {
        if (numeral_may_be_thousands(text) && !ruler.decimal_commas)
            return faulty("its comma may mark decimals or thousands; write a point, or no mark");
        text = numeral_with_point(reader->arena, text);
    }
    if (number_parse(text, &number))
        return parse_number(reader, ruler, number);
    if (parse_clock(text, &number))
        return (Position){number, .zero = ZERO_CLOCK};
    if (!parse_measures(text, fields))
        return parse_as_film_does(reader, text);
    if (!reader->film->clock.tempo.count)
        return faulty("it counts measures and beats, and the film has no `tempo`; give it one, or "
                      "export with the ruler in minutes and seconds");
    return parse_as_film_does(
        reader, arena_format(reader->arena, "%d|%d.%02d", fields[0], fields[1], fields[2]));
}
