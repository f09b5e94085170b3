// Gives each marker's time to the beat, or the measure, that it names.
#include "load/markers/internal.h"

#include "core/base/limits.h"
#include "core/base/utf8.h"
#include "load/fields/fields.h"

#include <assert.h>
#include <string.h>

enum { MOST_LISTED = 40 };
static const double SAME_TIME = 0.0005; // seconds

// The beats with one key: the first, and another or else -1.
typedef struct {
    int first, second;
} Namesakes;

typedef struct {
    const MarkerList *list;
    Arena *arena;
    Report *report;
    Names names; // of the score's beats, and then of the measures that have none
    Names keys;
    Namesakes *namesakes; // for each key
    int *beat_of;         // for each marker, or -1
    double starts[ZERO_TIMECODE + 1];
} Matching;

static void add_name(Matching *matching, const char *name) {
    if (!name || names_find(&matching->names, name) >= 0)
        return;
    int beat = names_add(&matching->names, matching->arena, name), known = matching->keys.count;
    int key = names_intern(&matching->keys, matching->arena, marker_key(matching->arena, name));
    if (key < known)
        matching->namesakes[key].second = beat;
    else
        matching->namesakes[key] = (Namesakes){beat, -1};
}

static const char *name_of(const Matching *matching, int beat) {
    assert(matching->names.names);
    return matching->names.names[beat];
}

static int find_beat(const Matching *matching, const Marker *marker, const char *text) {
    int exact = names_find(&matching->names, text);
    if (exact >= 0)
        return exact;
    const char *key = marker_key(matching->arena, text);
    int found = *key ? names_find(&matching->keys, key) : -1;
    if (found < 0)
        return -1;
    Namesakes beats = matching->namesakes[found];
    if (beats.second >= 0)
        report_error(
            matching->report, marker->origin,
            "the marker '%.60s' matches both '%s' and '%s'; spell it exactly as one of them", text,
            name_of(matching, beats.first), name_of(matching, beats.second));
    return beats.first;
}

// A note counts only for a beat that no marker names. Returns how many markers have a beat.
static int assign_beats(const Matching *matching) {
    const MarkerList *list = matching->list;
    bool *named = ARENA_NEW(matching->arena, bool, matching->names.count);
    for (size_t i = 0; i < list->count; i++) {
        int beat = matching->beat_of[i] = find_beat(matching, &list->items[i], list->items[i].name);
        if (beat >= 0)
            named[beat] = true;
    }
    int count = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (matching->beat_of[i] < 0) {
            int beat = find_beat(matching, &list->items[i], list->items[i].note);
            matching->beat_of[i] = beat >= 0 && !named[beat] ? beat : -1;
        }
        count += matching->beat_of[i] >= 0;
    }
    return count;
}

static const char *title_of(const Marker *marker) {
    return marker->name[0] ? marker->name : marker->note;
}

// One in another encoding may be meant for a beat whose name goes beyond ASCII.
static void check_encodings(const Matching *matching) {
    bool beyond_ascii = false;
    for (int i = 0; i < matching->names.count; i++)
        for (const char *at = name_of(matching, i); *at; at++)
            beyond_ascii = beyond_ascii || *at & 0x80;
    for (size_t i = 0; beyond_ascii && i < matching->list->count; i++) {
        const Marker *marker = &matching->list->items[i];
        if (matching->beat_of[i] < 0 && !utf8_is_valid(title_of(marker))) {
            report_error(matching->report, marker->origin,
                         "this marker's name is not UTF-8 text, but perhaps Latin-1 or a Windows "
                         "code page; save the file as plain text in UTF-8");
            return;
        }
    }
}

static const char *guess_beat(const Matching *matching, const Marker *marker) {
    const char *key = marker_key(matching->arena, title_of(marker));
    const char *near = names_nearest(&matching->keys, key);
    if (!near || !strcmp(near, key) || names_distance(key, near) * 4 > (int)strlen(near))
        return "";
    int beat = matching->namesakes[names_find(&matching->keys, near)].first;
    return arena_format(matching->arena, ", perhaps for '%s'", name_of(matching, beat));
}

static const char *append(Arena *arena, const char *list, const char *item) {
    return arena_format(arena, "%s%s%s", list, *list ? ", " : "", item);
}

static const char *with_rest(Arena *arena, const char *list, int count) {
    return count > MOST_LISTED ? arena_format(arena, "%s, and %d more", list, count - MOST_LISTED)
                               : list;
}

static const char *advise_names(const Matching *matching) {
    const char *list = "";
    for (int i = 0; i < matching->names.count && i < MOST_LISTED; i++)
        list = append(matching->arena, list, name_of(matching, i));
    return *list ? arena_format(matching->arena, "name each marker as one of: %s",
                                with_rest(matching->arena, list, matching->names.count))
                 : "the film has no beats and no `measures`";
}

static void report_unmatched(const Matching *matching, int matched) {
    Arena *arena = matching->arena;
    const char *list = "";
    Origin origin = {.file = matching->list->path};
    int count = 0;
    for (size_t i = 0; i < matching->list->count; i++) {
        const Marker *marker = &matching->list->items[i];
        if (matching->beat_of[i] >= 0 || marker->may_be_title || ++count > MOST_LISTED)
            continue;
        origin = count == 1 ? marker->origin : origin;
        list = append(arena, list,
                      arena_format(arena, "'%.60s' (%s%s)", title_of(marker), marker->place,
                                   guess_beat(matching, marker)));
    }
    list = with_rest(arena, list, count);
    if (!matched && !count)
        report_error(matching->report, origin, "it has no markers with names; %s",
                     advise_names(matching));
    else if (!matched)
        report_error(matching->report, origin, "no marker matches a beat: %s; %s", list,
                     advise_names(matching));
    else if (count)
        report_warning(matching->report, origin, "%d %s no beat: %s", count,
                       count == 1 ? "marker matches" : "markers match", list);
}

// A cause is given once, since it often holds for every row.
static bool check_times(const Matching *matching) {
    Names causes = {0};
    const char *too_far =
        arena_format(matching->arena, "it is more than %d s from the start", LIMIT_MAGNITUDE);
    for (size_t i = 0; i < matching->list->count; i++) {
        const Marker *marker = &matching->list->items[i];
        Position position = marker->position;
        const char *cause = fabs(position.seconds) > LIMIT_MAGNITUDE ? too_far : position.fault;
        if (!cause || (matching->beat_of[i] < 0 && !position.taints) ||
            names_find(&causes, cause) >= 0)
            continue;
        names_add(&causes, matching->arena, cause);
        if (marker->written[0])
            report_error(matching->report, marker->time_origin,
                         "cannot read '%.60s' as the time of '%.60s': %s", marker->written,
                         title_of(marker), cause);
        else
            report_error(matching->report, marker->time_origin, "the marker '%.60s' has no time",
                         title_of(marker));
    }
    return !causes.count;
}

static void find_starts(Matching *matching) {
    for (Zero zero = ZERO_CLOCK; zero <= ZERO_TIMECODE; zero++) {
        const Marker *earliest = NULL;
        for (size_t i = 0; i < matching->list->count; i++) {
            const Marker *marker = &matching->list->items[i];
            if (matching->beat_of[i] >= 0 && marker->position.zero == zero &&
                (!earliest || marker->position.seconds < earliest->position.seconds))
                earliest = marker;
        }
        if (earliest)
            matching->starts[zero] = timeline_start(matching->list, earliest);
    }
}

// To a nanosecond, so that 3608.2 less an hour is the same number as 8.2.
static double time_in_film(const Matching *matching, const Marker *marker) {
    double start = matching->starts[marker->position.zero];
    return start > 0 ? round((marker->position.seconds - start) * 1e9) / 1e9 + 0.0
                     : marker->position.seconds;
}

static void check_range(const Matching *matching, const Marker *marker, const Beat *beat) {
    const Film *film = matching->list->reader->film;
    if (beat->time < 0)
        report_error(matching->report, marker->time_origin,
                     "the marker for '%s' is %.7g s before the scene's first frame%s", beat->name,
                     -beat->time,
                     film->clock.has_start ? ", which is at the film's `timecode`" : "");
    else if (film->frame_count && !matching->list->reader->may_grow &&
             beat->time >= film_time(film, film->frame_count - 0.5))
        report_warning(matching->report, marker->time_origin,
                       "the marker for '%s' is at %.7g s, beyond the last frame; move it earlier, "
                       "lengthen `duration`, or give the timeline's start as `timecode`",
                       beat->name, beat->time);
}

static Score merge_beats(const Matching *matching, Score score) {
    int most = matching->names.count, count = 0;
    Beat *beats = ARENA_NEW(matching->arena, Beat, most);
    const Marker **givers = ARENA_NEW(matching->arena, const Marker *, most);
    double tolerance = field_find(&BEAT_FIELDS, ANY_VARIANT, "tolerance")->usual[0];
    for (int i = 0; i < score.count; i++)
        beats[i] = score.beats[i];
    for (size_t i = 0; i < matching->list->count; i++) {
        const Marker *marker = &matching->list->items[i];
        int at = matching->beat_of[i];
        if (at < 0)
            continue;
        double time = time_in_film(matching, marker);
        if (!givers[at]) {
            givers[at] = marker;
            if (at >= score.count)
                beats[at] = (Beat){name_of(matching, at), marker->origin, 0, tolerance};
            beats[at].time = time;
            check_range(matching, marker, &beats[at]);
        } else if (fabs(time - beats[at].time) > SAME_TIME) {
            report_error(matching->report, marker->origin,
                         "two markers give the beat '%s' different times, %.7g s (%s) and %.7g s "
                         "(%s); remove or rename one",
                         beats[at].name, beats[at].time, givers[at]->place, time, marker->place);
        }
    }
    for (int i = 0; i < most; i++)
        if (beats[i].name)
            beats[count++] = beats[i];
    return score_sorted(beats, count);
}

Score match_markers(const MarkerList *list, Score score) {
    const Reader *reader = list->reader;
    const Measures *measures = &reader->film->measures;
    Matching matching = {
        list, reader->arena, reader->report,
        .namesakes = ARENA_NEW(reader->arena, Namesakes, score.count + measures->measure_count),
        .beat_of = ARENA_NEW(reader->arena, int, list->count)};
    for (int i = 0; i < score.count; i++)
        add_name(&matching, score.beats[i].name);
    for (int i = 0; i < measures->measure_count; i++)
        add_name(&matching, measures->measures[i].name);
    int errors = reader->report->error_count, matched = assign_beats(&matching);
    check_encodings(&matching);
    if (reader->report->error_count > errors)
        return score;
    report_unmatched(&matching, matched);
    if (!matched || !check_times(&matching))
        return score;
    find_starts(&matching);
    return merge_beats(&matching, score);
}
