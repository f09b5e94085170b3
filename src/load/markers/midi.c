// Markers and cue points, under the file's tempo map. Debian's libraries for this, libsmf and
// portSMF, both crash on damaged files.
#include "load/markers/internal.h"

#include "core/base/memory.h"
#include "core/base/utf8.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { STATUS_SYSEX = 0xf0, STATUS_ESCAPE = 0xf7, STATUS_META = 0xff };
enum {
    META_MARKER = 0x06,
    META_CUE_POINT = 0x07,
    META_END_OF_TRACK = 0x2f,
    META_TEMPO = 0x51,
    META_SMPTE_OFFSET = 0x54,
};
enum { USUAL_TEMPO = 500000 }; // microseconds in a quarter note

typedef struct {
    const uint8_t *at, *end;
} MidiBytes;

// A change of tempo, or else a marker.
typedef struct {
    int64_t tick;
    int order;      // in the file
    uint32_t tempo; // 0 for a marker
    size_t marker;
} MidiEvent;

typedef struct {
    MarkerList *list;
    const uint8_t *start;
    const char *fault; // the first; once it is set, reading gives zeros
    ptrdiff_t fault_at;
    int track; // counting from 1
    uint32_t division;
    Position offset; // of tick 0
    MidiEvent *events;
    size_t count, capacity;
} MidiFile;

static void fail(MidiFile *file, const MidiBytes *bytes, const char *cause) {
    if (!file->fault) {
        file->fault = cause;
        file->fault_at = bytes->at - file->start;
    }
}

static MidiBytes take(MidiFile *file, MidiBytes *bytes, uint32_t count) {
    if (count > (size_t)(bytes->end - bytes->at))
        fail(file, bytes, "it is cut short, or a length in it is wrong");
    const uint8_t *start = bytes->at;
    bytes->at += file->fault ? 0 : count;
    return (MidiBytes){start, bytes->at};
}

// Big-endian.
static uint32_t take_number(MidiFile *file, MidiBytes *bytes, uint32_t size) {
    uint32_t number = 0;
    for (MidiBytes digits = take(file, bytes, size); digits.at < digits.end; digits.at++)
        number = number << 8 | *digits.at;
    return number;
}

// A variable-length quantity.
static uint32_t take_quantity(MidiFile *file, MidiBytes *bytes) {
    uint32_t number = 0;
    for (int i = 0; i < 4; i++) {
        uint32_t byte = take_number(file, bytes, 1);
        number = number << 7 | (byte & 0x7f);
        if (byte < 0x80)
            return number;
    }
    fail(file, bytes, "a number has more than four bytes");
    return 0;
}

static void add_event(MidiFile *file, MidiEvent event) {
    file->events = memory_grow(file->events, &file->capacity, file->count + 1, sizeof event);
    event.order = (int)file->count;
    file->events[file->count++] = event;
}

// The format names no encoding. Programs write UTF-8, or else mostly Latin-1.
static const char *decode_text(Arena *arena, MidiBytes bytes) {
    const char *text = arena_text(arena, (const char *)bytes.at, (size_t)(bytes.end - bytes.at));
    if (utf8_is_valid(text))
        return utf8_nfc(arena, text);
    char *wide = arena_alloc(arena, 2 * strlen(text) + 1, 1), *end = wide;
    for (const uint8_t *at = (const uint8_t *)text; *at; at++) {
        if (*at >= 0x80)
            *end++ = (char)(0xc0 | *at >> 6);
        *end++ = (char)(*at >= 0x80 ? *at & 0xbf : *at);
    }
    return wide;
}

static bool add_marker(MidiFile *file, int64_t tick, MidiBytes text) {
    MarkerList *list = file->list;
    Arena *arena = list->reader->arena;
    if (text.at == text.end || !*text.at)
        return true;
    Origin origin = {.file = list->path};
    add_event(file, (MidiEvent){tick, .marker = list->count});
    return markers_add(
        list, (Marker){.name = decode_text(arena, text),
                       .note = "",
                       .origin = origin,
                       .place = arena_format(arena, "track %d, tick %" PRId64, file->track, tick),
                       .written = arena_format(arena, "tick %" PRId64, tick),
                       .time_origin = origin});
}

// The timecode of tick 0. Its first byte holds the kind of timecode and the hour.
static void read_offset(MidiFile *file, MidiBytes data) {
    static const FrameRate RATES[] = {{24, 1}, {25, 1}, {30000, 1001}, {30, 1}};
    int fields[5];
    for (int i = 0; i < 5; i++)
        fields[i] = (int)take_number(file, &data, 1);
    FrameRate rate = RATES[fields[0] >> 5 & 3], film_rate = file->list->reader->film->rate;
    Timecode code = {fields[0] & 31, fields[1], fields[2], fields[3], timecode_may_drop(rate)};
    // The format has no way to say 23.976, or 29.97 without drop frame.
    bool is_slowed = !code.drop && film_rate.seconds == 1001;
    double frames = (double)timecode_frames(code, rate) + fields[4] / 100.0;
    file->offset.seconds =
        frames * (double)rate.seconds / (double)rate.frames * (is_slowed ? 1.001 : 1);
    file->offset.zero = is_slowed && frames > 0 ? ZERO_TIMECODE : ZERO_CLOCK;
}

static void read_tempo(MidiFile *file, int64_t tick, MidiBytes data) {
    uint32_t tempo = take_number(file, &data, 3);
    if (tempo)
        add_event(file, (MidiEvent){tick, .tempo = tempo});
    else
        fail(file, &data, "a quarter note lasts no time");
}

// An event with no status byte has the `running` one.
static void skip_channel_event(MidiFile *file, MidiBytes *track, uint32_t first,
                               uint32_t *running) {
    bool has_status = first >= 0x80;
    if (has_status)
        *running = first;
    if (!*running || *running >= STATUS_SYSEX)
        fail(file, track, "an event is of no known kind");
    uint32_t size = (*running & 0xe0) == 0xc0 ? 1 : 2;
    if (take_number(file, track, size - !has_status) & 0x8080)
        fail(file, track, "an event lacks its data");
}

// False at the limit on markers.
static bool read_track(MidiFile *file, MidiBytes track) {
    uint32_t running = 0;
    for (int64_t tick = 0; track.at < track.end && !file->fault;) {
        tick += take_quantity(file, &track);
        uint32_t status = take_number(file, &track, 1);
        if (status != STATUS_META && status != STATUS_SYSEX && status != STATUS_ESCAPE) {
            skip_channel_event(file, &track, status, &running);
            continue;
        }
        uint32_t kind = status == STATUS_META ? take_number(file, &track, 1) : 0;
        MidiBytes data = take(file, &track, take_quantity(file, &track));
        if (kind == META_END_OF_TRACK)
            break;
        if (kind == META_TEMPO)
            read_tempo(file, tick, data);
        if (kind == META_SMPTE_OFFSET && file->track == 1) // it has no meaning in another
            read_offset(file, data);
        if ((kind == META_MARKER || kind == META_CUE_POINT) && !add_marker(file, tick, data))
            return false;
    }
    return true;
}

// In a division of SMPTE frames, or 0 for one of quarter notes.
static double ticks_in_second(uint32_t division) {
    uint32_t rate = 256 - (division >> 8);
    return division < 0x8000 ? 0 : (rate == 29 ? 30000 / 1001.0 : rate) * (division & 0xff);
}

static bool is_valid_division(uint32_t division) {
    uint32_t rate = 256 - (division >> 8);
    return division < 0x8000
               ? division > 0
               : (rate == 24 || rate == 25 || rate == 29 || rate == 30) && (division & 0xff);
}

static bool read_chunks(MidiFile *file, MidiBytes bytes) {
    Report *report = file->list->reader->report;
    Origin origin = {.file = file->list->path};
    if (bytes.end - bytes.at < 4 || memcmp(take(file, &bytes, 4).at, "MThd", 4) != 0)
        return report_error(report, origin,
                            "this is not a Standard MIDI File, which starts with "
                            "`MThd`");
    MidiBytes header = take(file, &bytes, take_number(file, &bytes, 4));
    uint32_t format = take_number(file, &header, 2), tracks = take_number(file, &header, 2);
    file->division = take_number(file, &header, 2);
    if (format > 1)
        return report_error(report, origin,
                            "this MIDI file is in format %" PRIu32 ", whose tracks share no "
                            "timeline; export it in format 0 or 1",
                            format);
    if (!is_valid_division(file->division))
        fail(file, &header, "its header gives a tick no valid length");
    while (file->track < (int)tracks && !file->fault) {
        MidiBytes kind = take(file, &bytes, 4);
        MidiBytes chunk = take(file, &bytes, take_number(file, &bytes, 4));
        if (file->fault || memcmp(kind.at, "MTrk", 4) != 0)
            continue;
        file->track++;
        if (!read_track(file, chunk))
            return false;
    }
    return !file->fault ||
           report_error(report, origin, "this MIDI file is damaged near byte %td: %s",
                        file->fault_at, file->fault);
}

static int compare_events(const void *first, const void *second) {
    const MidiEvent *a = first, *b = second;
    return a->tick != b->tick ? (a->tick < b->tick ? -1 : 1) : a->order - b->order;
}

static void place_markers(MidiFile *file) {
    if (file->count)
        qsort(file->events, file->count, sizeof *file->events, compare_events);
    double fixed_rate = ticks_in_second(file->division), tempo = USUAL_TEMPO;
    double elapsed = 0; // microseconds, times the division
    for (size_t i = 0; i < file->count; i++) {
        const MidiEvent *event = &file->events[i];
        elapsed += (double)(event->tick - (i ? event[-1].tick : 0)) * tempo;
        if (event->tempo) {
            tempo = event->tempo;
            continue;
        }
        Position position = file->offset;
        position.seconds +=
            fixed_rate > 0 ? (double)event->tick / fixed_rate : elapsed / (file->division * 1e6);
        file->list->items[event->marker].position = position;
    }
}

bool read_midi(MarkerList *list, SourceText source) {
    const uint8_t *start = (const uint8_t *)source.bytes;
    MidiFile file = {list, start, .offset = {.zero = ZERO_CLOCK}};
    bool read = read_chunks(&file, (MidiBytes){start, start + source.size});
    if (read)
        place_markers(&file);
    free(file.events);
    return read;
}
