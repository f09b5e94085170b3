// The words that go with a film's file, as plain data. Times are seconds from the file's start, and
// text is plain UTF-8.
#pragma once

typedef struct {
    double start, end;
    const char *speaker; // or NULL
    const char *text;    // its rows end in \n, but for the last
} Subtitle;

// Lasts until the next one, or the end of the file.
typedef struct {
    double start;
    const char *name;
} Chapter;

typedef struct {
    double duration;           // of the file
    const Subtitle *subtitles; // in order of start; they may overlap
    int subtitle_count;
    const Chapter *chapters; // in order of start, the first at 0
    int chapter_count;
} Captions;
