#include "output/timeline/timeline.h"

#include "core/base/memory.h"
#include "core/base/utf8.h"

enum { MOST_EVENTS = 999, HOURS_IN_A_DAY = 24 };
enum { MOST_TITLE_CHARACTERS = 70, MOST_COMMENT_CHARACTERS = 255 };

static const FrameRate RATES[] = {{24000, 1001}, {24, 1}, {25, 1}, {30000, 1001}, {30, 1},
                                  {48000, 1001}, {48, 1}, {50, 1}, {60000, 1001}, {60, 1}};

static bool has_timecode(FrameRate rate) {
    for (int i = 0; i < COUNT_OF(RATES); i++)
        if (RATES[i].frames == rate.frames && RATES[i].seconds == rate.seconds)
            return true;
    return false;
}

bool edl_check(const Timeline *timeline, Error *error) {
    FrameRate rate = timeline->rate;
    if (!has_timecode(rate))
        return error_set(error,
                         "an EDL counts in timecode, at 23.976, 24, 25, 29.97, 30, 47.952, 48, 50, "
                         "59.94 or 60 frames a second, and this film has %g: export it as .otio",
                         (double)rate.frames / (double)rate.seconds);
    if (timeline->clip_count > MOST_EVENTS)
        return error_set(error,
                         "an EDL holds at most %d events, and this cut has %d: export it as .otio, "
                         "or in parts with --from and --to",
                         MOST_EVENTS, timeline->clip_count);
    int64_t record_end = timeline->scene_start + timeline->frames.end;
    int64_t source_end = timeline->media.end - timeline->media.first;
    int64_t day = timecode_frames((Timecode){HOURS_IN_A_DAY, .drop = timeline->drop}, rate);
    if (record_end >= day || source_end >= day)
        return error_set(error, "an EDL's timecode ends at 24 hours, and this cut goes on to then: "
                                "give the film an earlier `timecode`, or export it as .otio");
    return true;
}

// Ends a line with a user's text, in which each run of spaces and control characters is one space.
static void end_with_text(FILE *stream, const char *text, int most_characters) {
    bool spaced = false;
    for (int count = 0; *text;) {
        const char *start = text;
        uint32_t character = utf8_next(&text);
        if (character == ' ' || utf8_is_control(character)) {
            spaced = count > 0;
            continue;
        }
        count += 1 + spaced;
        if (count > most_characters)
            break;
        fprintf(stream, "%s%.*s", spaced ? " " : "", (int)(text - start), start);
        spaced = false;
    }
    fputs("\r\n", stream);
}

// The MP4 has no timecode of its own, so it counts from zero.
static void write_source_timecode(FILE *stream, const Timeline *timeline, int frame) {
    char text[TIMECODE_BYTES];
    timecode_format(timecode_at(frame - timeline->media.first, timeline->rate, timeline->drop),
                    text);
    fprintf(stream, "%s ", text);
}

// A cut of the picture and both channels of sound, from the reel that stands for any file.
static void write_event(FILE *stream, Arena *arena, const Timeline *timeline, int index) {
    const TimelineClip *clip = &timeline->clips[index];
    fprintf(stream, "\r\n%03d  AX       AA/V  C        ", index + 1);
    write_source_timecode(stream, timeline, clip->frames.first);
    write_source_timecode(stream, timeline, clip->frames.end);
    fprintf(stream, "%s %s\r\n", timeline_timecode(arena, timeline, clip->frames.first),
            timeline_timecode(arena, timeline, clip->frames.end));
    fputs("* FROM CLIP NAME: ", stream);
    end_with_text(stream, clip->name, MOST_COMMENT_CHARACTERS);
    fputs("* SOURCE FILE: ", stream);
    end_with_text(stream, timeline_media_name(timeline), MOST_COMMENT_CHARACTERS);
}

// As Avid writes one: at its record timecode, under the event that it falls in.
static void write_locator(FILE *stream, Arena *arena, const Timeline *timeline,
                          const TimelineMarker *marker) {
    fprintf(stream, "* LOC: %s %-7s ", timeline_timecode(arena, timeline, marker->frames.first),
            marker->kind == TIMELINE_BEAT ? "RED" : "CYAN");
    end_with_text(stream, marker->name, MOST_COMMENT_CHARACTERS);
}

void edl_write(FILE *stream, const Timeline *timeline) {
    Arena *arena = arena_create();
    fputs("TITLE: ", stream);
    end_with_text(stream, timeline->title, MOST_TITLE_CHARACTERS);
    fprintf(stream, "FCM: %s FRAME\r\n", timeline->drop ? "DROP" : "NON-DROP");
    for (int clip = 0, marker = 0; clip < timeline->clip_count; clip++) {
        write_event(stream, arena, timeline, clip);
        while (marker < timeline->marker_count &&
               timeline->markers[marker].frames.first < timeline->clips[clip].frames.end)
            write_locator(stream, arena, timeline, &timeline->markers[marker++]);
    }
    arena_destroy(arena);
}
