
#include "core/base/memory.h"
#include "output/codec/libav.h"

#include <libavutil/avstring.h>
#include <libavutil/intreadwrite.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

// What the fields of the file can hold.
enum { MOST_SAMPLE_TICKS = INT32_MAX - 1, MOST_SAMPLE_BYTES = 65535, MOST_CHAPTER_BYTES = 255 };

// clang-format off
static const uint8_t TEXT_SAMPLE_ENTRY[] = {
    0, 0, 0, 0,                         // no display flags
    1, 0xff,                            // centred, at the bottom
    0, 0, 0, 0,                         // a clear background
    0, 0, 0, 0, 0, 0, 0, 0,             // the text box is left to the player
    0, 0, 0, 0, 0, 1, 0, 18,            // font 1, plain, size 18
    0xff, 0xff, 0xff, 0xff,             // white
    0, 0, 0, 23, 'f', 't', 'a', 'b',    // the table of fonts
    0, 1, 0, 1, 10, 'S', 'a', 'n', 's', '-', 'S', 'e', 'r', 'i', 'f'};
// clang-format on

static int64_t ticks(double seconds, int timescale) {
    return (int64_t)round(seconds * timescale);
}

// Rounded down, so that text never makes the file longer.
static int64_t end_tick(const Captions *captions, int timescale) {
    return (int64_t)floor(captions->duration * timescale + 1e-4);
}

// How many bytes of `text` fit in `room`, in whole characters.
static size_t fitting_length(const char *text, size_t room) {
    size_t length = strnlen(text, room);
    while (length && (text[length] & 0xc0) == 0x80)
        length--;
    return length;
}

TextTrack mp4_text_add_track(AVFormatContext *muxer, const Captions *captions, int timescale) {
    AVStream *stream = memory_checked(avformat_new_stream(muxer, NULL));
    stream->time_base = (AVRational){1, timescale};
    AVCodecParameters *codec = stream->codecpar;
    codec->codec_type = AVMEDIA_TYPE_SUBTITLE;
    codec->codec_id = AV_CODEC_ID_MOV_TEXT;
    codec->extradata =
        memory_checked(av_mallocz(sizeof TEXT_SAMPLE_ENTRY + AV_INPUT_BUFFER_PADDING_SIZE));
    memcpy(codec->extradata, TEXT_SAMPLE_ENTRY, sizeof TEXT_SAMPLE_ENTRY);
    codec->extradata_size = sizeof TEXT_SAMPLE_ENTRY;
    if (av_dict_set(&stream->metadata, "language", "eng", 0) < 0)
        memory_exhausted();
    return (TextTrack){.captions = captions, .stream = stream, .timescale = timescale};
}

static void add_chapter(AVFormatContext *muxer, const char *name, int64_t start, int64_t end,
                        int timescale) {
    AVChapter *chapter = memory_checked(av_mallocz(sizeof *chapter));
    int count = (int)muxer->nb_chapters;
    *chapter = (AVChapter){.id = count, .time_base = {1, timescale}, .start = start, .end = end};
    char *title = memory_checked(av_strndup(name, fitting_length(name, MOST_CHAPTER_BYTES)));
    if (av_dict_set(&chapter->metadata, "title", title, AV_DICT_DONT_STRDUP_VAL) < 0 ||
        av_dynarray_add_nofree(&muxer->chapters, &count, chapter) < 0)
        memory_exhausted();
    muxer->nb_chapters = (unsigned)count;
}

// Each is one sample of a track, so a chapter of hours is written as several.
void mp4_text_add_chapters(AVFormatContext *muxer, const Captions *captions, int movie_timescale) {
    for (int i = 0; i < captions->chapter_count; i++) {
        const Chapter *chapter = &captions->chapters[i];
        int64_t end = i + 1 < captions->chapter_count ? ticks(chapter[1].start, movie_timescale)
                                                      : end_tick(captions, movie_timescale);
        for (int64_t at = ticks(chapter->start, movie_timescale); at < end; at += MOST_SAMPLE_TICKS)
            add_chapter(muxer, chapter->name, at, FFMIN(end, at + MOST_SAMPLE_TICKS),
                        movie_timescale);
    }
}

// Returns the new size of `text`.
static size_t append_row(uint8_t *text, size_t size, const char *row) {
    if (size && size < MOST_SAMPLE_BYTES)
        text[size++] = '\n';
    size_t length = fitting_length(row, MOST_SAMPLE_BYTES - size);
    memcpy(text + size, row, length);
    return size + length;
}

// Samples cannot overlap, so each has a row for every subtitle then showing, and lasts until one
// comes or goes. `packet` has room for the longest.
static void fill_sample(TextTrack *track, AVPacket *packet) {
    const Captions *captions = track->captions;
    int64_t now = track->next;
    int64_t change = FFMIN(end_tick(captions, track->timescale), now + MOST_SAMPLE_TICKS);
    size_t size = 0;
    for (int i = track->first; i < captions->subtitle_count; i++) {
        const Subtitle *subtitle = &captions->subtitles[i];
        int64_t start = ticks(subtitle->start, track->timescale);
        int64_t end = ticks(subtitle->end, track->timescale);
        if (start > now) {
            change = FFMIN(change, start);
            break;
        }
        if (end > now) {
            change = FFMIN(change, end);
            size = append_row(packet->data + 2, size, subtitle->text);
        } else if (i == track->first) {
            track->first++;
        }
    }
    AV_WB16(packet->data, size);
    av_shrink_packet(packet, 2 + (int)size);
    packet->pts = packet->dts = now;
    packet->duration = change - now;
    track->next = change;
}

int mp4_text_write_until(TextTrack *track, AVFormatContext *muxer, double seconds) {
    int64_t end =
        FFMIN(ticks(seconds, track->timescale), end_tick(track->captions, track->timescale));
    AVPacket *packet = memory_checked(av_packet_alloc());
    int code = 0;
    while (code >= 0 && track->next < end) {
        if (av_new_packet(packet, 2 + MOST_SAMPLE_BYTES) < 0)
            memory_exhausted();
        fill_sample(track, packet);
        packet->flags = AV_PKT_FLAG_KEY;
        code = libav_write(muxer, track->stream, packet, (AVRational){1, track->timescale});
    }
    av_packet_free(&packet);
    return code;
}

// Steps over boxes and into the one of `type` that has `skipped` others of its type before it.
static bool enter_box(FILE *file, const char *type, int skipped) {
    uint8_t head[8]; // the box's size, then its type
    while (fread(head, sizeof head, 1, file) == 1 && AV_RB32(head) >= sizeof head) {
        if (!memcmp(head + 4, type, 4) && skipped-- == 0)
            return true;
        if (fseeko(file, (off_t)(AV_RB32(head) - sizeof head), SEEK_CUR) != 0)
            break;
    }
    return false;
}

int mp4_text_disable(const TextTrack *track, const char *path) {
    static const uint8_t FLAGS[] = {0, 0, 2}; // in the movie, but not enabled
    FILE *file = fopen(path, "r+b");
    if (!file)
        return AVERROR(errno);
    int code = 0;
    // A device such as /dev/null gives no boxes back. The flags follow a byte of version.
    if (enter_box(file, "moov", 0) && enter_box(file, "trak", track->stream->index) &&
        enter_box(file, "tkhd", 0) &&
        (fseeko(file, 1, SEEK_CUR) != 0 || fwrite(FLAGS, sizeof FLAGS, 1, file) != 1))
        code = AVERROR(errno);
    return fclose(file) == 0 ? code : AVERROR(errno);
}
