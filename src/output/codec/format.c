#include "output/codec/format.h"

#include <stdint.h>

// docs/internals/formats.md gives the reason for each setting.
#define X264_EXACT "force-cfr=1:stitchable=1:cpu-independent=1"

const MovieFormat MOVIE_FORMATS[MOVIE_KIND_COUNT] = {
    [MOVIE_MP4] =
        {"mp4", "mp4", "an MP4", "mp4", CONTAINER_ISO, "H.264", "libx264",
         "preset=superfast,x264-params=crf=11.7:aq-mode=3:mbtree=1:rc-lookahead=10:" X264_EXACT,
         PIXELS_YUV_420, .reorder_frames = 2, .sound = SOUND_AAC, .cached = true,
         .draft_options = "preset=ultrafast,x264-params=crf=17:8x8dct=1:" X264_EXACT},
    [MOVIE_WEB] = {"web", "mp4", "an MP4", "mp4", CONTAINER_ISO, "H.264", "libx264",
                   "preset=medium,x264-params=crf=24:aq-mode=3:" X264_EXACT, PIXELS_YUV_420,
                   .reorder_frames = 2, .sound = SOUND_AAC_SMALL, .cached = true},
    [MOVIE_MOV] = {"mov", "mov", "a ProRes film", "mov", CONTAINER_ISO, "ProRes", "prores_ks",
                   "profile=hq,vendor=apl0,flags=+qscale,global_quality=236", PIXELS_YUV_422_DEEP,
                   .held_bytes = 0.7, .sound = SOUND_PCM_24},
    [MOVIE_MKV] = {"mkv", "mkv", "a lossless film", "matroska", CONTAINER_MATROSKA, "FFV1", "ffv1",
                   "level=3,g=1,slicecrc=1,coder=range_tab", PIXELS_RGB, .held_bytes = 1.5,
                   .sound = SOUND_FLAC_16},
    [MOVIE_WEBM] = {"webm", "webm", "a WebM", "webm", CONTAINER_MATROSKA, "VP9", "libvpx-vp9",
                    "crf=24,b=0,deadline=good,cpu-used=4", PIXELS_YUV_420, .sound = SOUND_OPUS,
                    .cached = true},
    [MOVIE_GIF] = {"gif", "gif", "a GIF", "gif", CONTAINER_GIF, "GIF", "gif", "global_palette=0",
                   PIXELS_PALETTE, .held_bytes = 2, .sound = SOUND_NONE, .cached = true},
};

// Level 6.2, the highest of both standards: H.264's Table A-1, and VP9's Annex A.
enum { MACROBLOCK = 16 };
static const int64_t MOST_PIXELS = 35651584, H264_MOST_PIXELS_A_SECOND = 4278190080,
                     VP9_MOST_PIXELS_A_SECOND = 4706009088;

// In a smaller picture, libavcodec's slices do not decode to what was encoded.
enum { FFV1_LEAST_SIDE = 3 };

// Browsers show a frame of a hundredth of a second for a tenth.
enum { GIF_MOST_FPS = 50 };

static bool check_level(VideoFormat format, Error *error) {
    const MovieFormat *movie = &MOVIE_FORMATS[format.kind];
    bool is_vp9 = format.kind == MOVIE_WEBM;
    int64_t side = is_vp9 ? 1 : MACROBLOCK;
    int64_t pixels =
        (format.width + side - 1) / side * side * ((format.height + side - 1) / side * side);
    double fps = (double)format.frames / format.seconds;
    double most_fps =
        (double)(is_vp9 ? VP9_MOST_PIXELS_A_SECOND : H264_MOST_PIXELS_A_SECOND) / (double)pixels;
    static const char OTHERS[] = "a .mov, a .mkv or numbered frames can hold it";
    if (pixels > MOST_PIXELS)
        return error_set(error,
                         "%dx%d is beyond every level of %s, which ends at 8192x4352 or as many "
                         "pixels; %s",
                         format.width, format.height, movie->standard, OTHERS);
    return fps <= most_fps ||
           error_set(error,
                     "%dx%d at %g frames a second is beyond every level of %s, which ends at %d "
                     "for that size; %s",
                     format.width, format.height, fps, movie->standard, (int)most_fps, OTHERS);
}

bool video_format_check(VideoFormat format, Error *error) {
    const MovieFormat *movie = &MOVIE_FORMATS[format.kind];
    if (movie->pixels == PIXELS_RGB)
        return (format.width >= FFV1_LEAST_SIDE && format.height >= FFV1_LEAST_SIDE) ||
               error_set(error,
                         "%s needs a width and height of at least %d, not %dx%d; numbered frames "
                         "can be any size",
                         movie->title, FFV1_LEAST_SIDE, format.width, format.height);
    if (movie->pixels == PIXELS_PALETTE)
        return format.frames <= (int64_t)GIF_MOST_FPS * format.seconds ||
               error_set(error,
                         "a GIF plays at most %d frames a second, not %g; an .mp4 or a .webm can",
                         GIF_MOST_FPS, (double)format.frames / format.seconds);
    if (format.width % 2 || format.height % 2)
        return error_set(error,
                         "%s needs an even width and height, not %dx%d: "
                         "the nearest even size is %dx%d",
                         movie->title, format.width, format.height, format.width + format.width % 2,
                         format.height + format.height % 2);
    return movie->pixels != PIXELS_YUV_420 || check_level(format, error);
}
