#include "output/sequence/sequence.h"

#include "core/base/utf8.h"
#include "sound/voice/voice.h"

#include <math.h>
#include <string.h>

static const double SHORTEST_READING = 1; // s
static const double CHARACTERS_READ_A_SECOND = 17;
// Whatever is shorter would have no length once a file has rounded its times.
static const double SHORTEST_SPAN = 0.002; // s

// In seconds of the scene.
typedef struct {
    double start, end; // of the range
    double scene_end;  // or the range's end, if that comes first
} TimeWindow;

// Without the space round it, and with \n for every kind of line break.
static const char *tidy_text(Arena *arena, const char *text) {
    static const char SPACE[] = " \t\n\v\f\r";
    text += strspn(text, SPACE);
    char *tidy = arena_text(arena, text, strlen(text)), *end = tidy;
    for (; *text; text++)
        if (text[0] != '\r' || text[1] != '\n')
            *end++ = strchr("\v\f\r", *text) ? (char)'\n' : *text;
    while (end > tidy && strchr(SPACE, end[-1]))
        end--;
    *end = '\0';
    return tidy;
}

static double reading_time(const char *text) {
    int characters = 0;
    for (; *text; characters++)
        utf8_next(&text);
    return fmax(SHORTEST_READING, characters / CHARACTERS_READ_A_SECOND);
}

static bool add_subtitles(Captions *captions, Arena *arena, const Film *film, TimeWindow window,
                          Error *error) {
    Subtitle *subtitles = ARENA_NEW(arena, Subtitle, film->audio.line_count);
    captions->subtitles = subtitles;
    for (int i = 0; i < film->audio.line_count; i++) {
        const Line *line = &film->audio.lines[i];
        int samples = 0;
        if (!voice_line_length(line, &samples, error))
            return false;
        double spoken = (double)samples / SAMPLE_RATE;
        const char *text = tidy_text(arena, line->text);
        double start = fmax(line->time, window.start);
        double end = fmin(line->time + fmax(spoken, reading_time(text)), window.scene_end);
        if (*text && end - start >= SHORTEST_SPAN)
            subtitles[captions->subtitle_count++] =
                (Subtitle){start - window.start, end - window.start, line->speaker_name, text};
    }
    return true;
}

// Takes the place of the last chapter, if that leaves it no length.
static void add_chapter(Chapter *chapters, int *count, double start, const char *name) {
    if (*count && start - chapters[*count - 1].start < SHORTEST_SPAN)
        chapters[*count - 1].name = name;
    else
        chapters[(*count)++] = (Chapter){start, name};
}

static void add_chapters(Captions *captions, Arena *arena, TimeWindow window, const Chapter *beats,
                         int beat_count) {
    Chapter *chapters = ARENA_NEW(arena, Chapter, beat_count + 2);
    int count = 0;
    add_chapter(chapters, &count, 0, "Opening");
    for (int i = 0; i < beat_count && window.scene_end - beats[i].start >= SHORTEST_SPAN; i++) {
        const char *name = beats[i].name;
        if (i && beats[i].start - beats[i - 1].start < SHORTEST_SPAN)
            name = arena_format(arena, "%s, %s", chapters[count - 1].name, name);
        add_chapter(chapters, &count, beats[i].start - window.start, name);
    }
    if (window.end > window.scene_end)
        add_chapter(chapters, &count, window.scene_end - window.start, "End card");
    captions->chapters = chapters;
    captions->chapter_count = count;
}

bool captions_make(Captions *captions, Arena *arena, const Film *film, FrameRange range,
                   const Chapter *beats, int beat_count, Error *error) {
    TimeWindow window = {.start = film_time(film, range.first), .end = film_time(film, range.end)};
    window.scene_end = fmin(window.end, film_time(film, film->frame_count));
    *captions = (Captions){.duration = film_time(film, range.end - range.first)};
    if (beat_count)
        add_chapters(captions, arena, window, beats, beat_count);
    return add_subtitles(captions, arena, film, window, error);
}
