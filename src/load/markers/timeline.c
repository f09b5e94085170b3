// Where the film starts on a timeline whose markers count seconds or frames.
#include "load/markers/internal.h"

enum { HOUR = 3600, HOURS_IN_DAY = 24 };

static double seconds_to(const Film *film, Timecode code) {
    return film_time(film, (double)timecode_frames(code, film->rate));
}

// Markers may count from the film's `timecode` or, like labels on its soundtrack, from 0. Their
// size tells which, unless the film is long enough to reach that timecode from 0.
static double given_start(const MarkerList *list, double earliest) {
    const Film *film = list->reader->film;
    double start = seconds_to(film, film->clock.start);
    double duration = film_time(film, film->frame_count);
    bool counts_it = start > duration ? earliest >= (start + duration) / 2 : !list->is_plain;
    return counts_it ? start : 0;
}

static double whole_hours(const MarkerList *list, const Marker *earliest) {
    const Film *film = list->reader->film;
    bool by_timecode = earliest->position.zero == ZERO_TIMECODE;
    double hour = by_timecode ? seconds_to(film, (Timecode){.hours = 1}) : HOUR;
    int hours = (int)(earliest->position.seconds / hour);
    if (hours < 1 || hours >= HOURS_IN_DAY)
        return 0;
    double labelled = seconds_to(film, (Timecode){.hours = hours});
    if (!by_timecode && labelled != hours * hour)
        report_warning(list->reader->report, earliest->time_origin,
                       "the timeline is taken to start at %d s; if it starts at that hour's "
                       "timecode, which is %.1f s at this rate, give the film `timecode: "
                       "\"%02d:00:00:00\"`",
                       hours * HOUR, labelled, hours);
    if (by_timecode && timecode_may_drop(film->rate))
        report_warning(list->reader->report, earliest->time_origin,
                       "the timeline is taken to start at %02d:00:00:00; if it is in drop frame, "
                       "give the film `timecode: \"%02d:00:00;00\"`",
                       hours, hours);
    return hours * hour;
}

double timeline_start(const MarkerList *list, const Marker *earliest) {
    const Clock *clock = &list->reader->film->clock;
    if (earliest->position.zero == ZERO_FILM)
        return 0;
    if (clock->has_start)
        return given_start(list, earliest->position.seconds);
    return clock->skips_hours ? whole_hours(list, earliest) : 0;
}
