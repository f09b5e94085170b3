
#include "core/base/memory.h"
#include "output/codec/libav.h"

#include <stdlib.h>
#include <sys/stat.h>

enum { FINEST_MOVIE_TIMESCALE = 1000000 };
// The muxer holds packets back until every track has one, and subtitles may have none for hours.
// This is how much it may hold: more than a chunk, so that picture and sound still interleave.
enum { MOST_SECONDS_HELD = 4 };

struct Mp4 {
    Muxer muxer;
    AVStream *picture, *sound;
    TextTrack text; // has no stream when there are no subtitles
    AVRational frame_time, sample_time;
    int64_t frames_added;
};

static AVStream *add_stream(Mp4 *mp4, const AVCodecContext *encoder) {
    AVStream *stream = memory_checked(avformat_new_stream(mp4->muxer.context, NULL));
    if (avcodec_parameters_from_context(stream->codecpar, encoder) < 0)
        memory_exhausted();
    stream->time_base = encoder->time_base;
    return stream;
}

// Every encoder of footage has the same stream headers as this one, which is given no frame.
static bool add_picture_stream(Mp4 *mp4, VideoFormat video, Error *error) {
    AVCodecContext *encoder = libav_open_h264(video, error);
    if (!encoder)
        return false;
    mp4->picture = add_stream(mp4, encoder);
    mp4->picture->avg_frame_rate = encoder->framerate;
    mp4->frame_time = encoder->time_base;
    avcodec_free_context(&encoder);
    return true;
}

static bool add_sound_stream(Mp4 *mp4, SoundFormat sound, Error *error) {
    AVCodecContext *encoder = libav_open_aac(sound, error);
    if (!encoder)
        return false;
    mp4->sound = add_stream(mp4, encoder);
    mp4->sample_time = encoder->time_base;
    avcodec_free_context(&encoder);
    return true;
}

// Durations are stored in ticks of the movie's timescale. Where it can, a tick divides both a frame
// and a sample, so that nothing is rounded.
static int movie_timescale(VideoFormat video, SoundFormat sound) {
    int64_t common = video.frames / av_gcd(video.frames, sound.sample_rate) * sound.sample_rate;
    return common <= FINEST_MOVIE_TIMESCALE ? (int)common : sound.sample_rate;
}

// In the movie's timescale, a chapter can start exactly on a frame.
static void add_captions(Mp4 *mp4, const Captions *captions, int timescale) {
    mp4_text_add_chapters(mp4->muxer.context, captions, timescale);
    if (captions->subtitle_count)
        mp4->text = mp4_text_add_track(mp4->muxer.context, captions, timescale);
}

static bool refuse_pipe(const char *path, Error *error) {
    return error_set(error, "cannot write %s: an MP4 needs a file, not a pipe", path);
}

static bool start_file(Mp4 *mp4, const char *path, int timescale, Error *error) {
    struct stat status; // opening a pipe would wait for its reader
    if (stat(path, &status) == 0 && S_ISFIFO(status.st_mode))
        return refuse_pipe(path, error);
    if (!muxer_open(&mp4->muxer, path, error))
        return false;
    if (!mp4->muxer.context->pb->seekable)
        return refuse_pipe(path, error);
    AVDictionary *options = NULL;
    if (av_dict_set(&options, "movflags", "+faststart+write_colr", 0) < 0 ||
        av_dict_set_int(&options, "movie_timescale", timescale, 0) < 0)
        memory_exhausted();
    int code = avformat_write_header(mp4->muxer.context, &options);
    av_dict_free(&options);
    return muxer_check(&mp4->muxer, code, error);
}

static bool create_muxer(Mp4 *mp4, const char *title, Error *error) {
    if (!muxer_create(&mp4->muxer, "mp4", error))
        return false;
    mp4->muxer.context->max_interleave_delta = (int64_t)MOST_SECONDS_HELD * AV_TIME_BASE;
    if (title && av_dict_set(&mp4->muxer.context->metadata, "title", title, 0) < 0)
        memory_exhausted();
    return true;
}

Mp4 *mp4_create(const char *path, const char *title, const Captions *captions, VideoFormat video,
                SoundFormat sound, Error *error) {
    Mp4 *mp4 = memory_alloc(1, sizeof *mp4);
    if (create_muxer(mp4, title, error) && add_picture_stream(mp4, video, error) &&
        add_sound_stream(mp4, sound, error)) {
        int timescale = movie_timescale(video, sound);
        add_captions(mp4, captions, timescale);
        if (start_file(mp4, path, timescale, error))
            return mp4;
    }
    mp4_discard(mp4);
    return NULL;
}

// They go just ahead of the picture that they belong to.
static int write_subtitles(Mp4 *mp4, int64_t end_frame) {
    if (!mp4->text.stream)
        return 0;
    return mp4_text_write_until(&mp4->text, mp4->muxer.context,
                                (double)end_frame * av_q2d(mp4->frame_time));
}

static int write_packets(Mp4 *mp4, const AVStream *stream, const Packets *packets) {
    bool picture = stream == mp4->picture;
    AVPacket *packet = memory_checked(av_packet_alloc());
    uint8_t *bytes = packets->bytes;
    int code = 0;
    for (int i = 0; i < packets->count && code >= 0; i++) {
        const Packet *source = &packets->items[i];
        packet->data = bytes; // not counted, so the muxer copies it
        packet->size = source->size;
        packet->flags = source->key ? AV_PKT_FLAG_KEY : 0;
        packet->pts = (picture ? mp4->frames_added : 0) + source->time;
        packet->dts = picture ? mp4->frames_added + i - H264_REORDER_FRAMES : packet->pts;
        packet->duration = source->duration;
        code = libav_write(mp4->muxer.context, stream, packet,
                           picture ? mp4->frame_time : mp4->sample_time);
        bytes += source->size;
    }
    av_packet_free(&packet);
    return code;
}

bool mp4_add_footage(Mp4 *mp4, const Packets *footage, Error *error) {
    int code = write_subtitles(mp4, mp4->frames_added + footage->count);
    if (code >= 0)
        code = write_packets(mp4, mp4->picture, footage);
    mp4->frames_added += footage->count;
    return muxer_check(&mp4->muxer, code, error);
}

// The encoder's priming samples come before time 0, and the muxer's edit list skips them.
bool mp4_add_sound(Mp4 *mp4, const Packets *sound, Error *error) {
    return muxer_check(&mp4->muxer, write_packets(mp4, mp4->sound, sound), error);
}

bool mp4_finish(Mp4 *mp4, Error *error) {
    int code = muxer_close(&mp4->muxer);
    if (code >= 0 && mp4->text.stream)
        code = mp4_text_disable(&mp4->text, outfile_temporary_path(mp4->muxer.file));
    bool finished = muxer_commit(&mp4->muxer, code, error);
    mp4_discard(mp4);
    return finished;
}

void mp4_discard(Mp4 *mp4) {
    muxer_release(&mp4->muxer);
    free(mp4);
}
