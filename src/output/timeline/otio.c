#include "output/timeline/timeline.h"

#include "core/base/json.h"

#include <string.h>

enum { INDENTED_DEPTH = 6 }; // a line for each field of a clip

static const char MEDIA_KEY[] = "DEFAULT_MEDIA";

typedef struct {
    Json json;
    const Timeline *timeline;
    const char *url; // of the MP4
} OtioWriter;

// RFC 8089, with all but RFC 3986's unreserved characters percent-encoded.
static const char *file_url(Arena *arena, const char *path) {
    static const char PLAIN[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~/";
    char *encoded = arena_alloc(arena, 3 * strlen(path) + 1, 1), *end = encoded;
    for (; *path; path++)
        if (strchr(PLAIN, *path))
            *end++ = *path;
        else
            end += snprintf(end, sizeof "%00", "%%%02X", (unsigned char)*path);
    return arena_format(arena, "file://%s", encoded);
}

static void begin(Json *json, const char *key, const char *schema) {
    json_object(json, key);
    json_string(json, "OTIO_SCHEMA", schema);
}

static void begin_named(Json *json, const char *key, const char *schema, const char *name) {
    begin(json, key, schema);
    json_string(json, "name", name);
    json_object(json, "metadata");
    json_end(json);
}

static void write_time(OtioWriter *writer, const char *key, int64_t frames) {
    FrameRate rate = writer->timeline->rate;
    begin(&writer->json, key, "RationalTime.1");
    json_double(&writer->json, "rate", (double)rate.frames / (double)rate.seconds);
    json_int(&writer->json, "value", frames);
    json_end(&writer->json);
}

// Counted from the frame `origin`.
static void write_range(OtioWriter *writer, const char *key, FrameRange frames, int origin) {
    begin(&writer->json, key, "TimeRange.1");
    write_time(writer, "start_time", frames.first - origin);
    write_time(writer, "duration", frames.end - frames.first);
    json_end(&writer->json);
}

static void write_marker(OtioWriter *writer, const TimelineMarker *marker) {
    Json *json = &writer->json;
    begin_named(json, NULL, "Marker.2", marker->name);
    json_string(json, "color", marker->kind == TIMELINE_BEAT ? "RED" : "CYAN");
    json_string(json, "comment", marker->comment);
    write_range(writer, "marked_range", marker->frames, writer->timeline->frames.first);
    json_end(json);
}

// Opens a stack, a track or a clip, with the first `marker_count` of the timeline's markers.
static void begin_item(OtioWriter *writer, const char *key, const char *schema, const char *name,
                       int marker_count) {
    Json *json = &writer->json;
    begin_named(json, key, schema, name);
    json_bool(json, "enabled", true);
    json_array(json, "effects");
    json_end(json);
    json_array(json, "markers");
    for (int i = 0; i < marker_count; i++)
        write_marker(writer, &writer->timeline->markers[i]);
    json_end(json);
}

static void write_clip(OtioWriter *writer, const TimelineClip *clip) {
    Json *json = &writer->json;
    FrameRange media = writer->timeline->media;
    begin_item(writer, NULL, "Clip.2", clip->name, 0);
    write_range(writer, "source_range", clip->frames, media.first);
    json_string(json, "active_media_reference_key", MEDIA_KEY);
    json_object(json, "media_references");
    begin_named(json, MEDIA_KEY, "ExternalReference.1", timeline_media_name(writer->timeline));
    json_string(json, "target_url", writer->url);
    write_range(writer, "available_range", media, media.first);
    json_null(json, "available_image_bounds");
    json_end(json);
    json_end(json);
    json_end(json);
}

static void write_track(OtioWriter *writer, const char *name, const char *kind) {
    Json *json = &writer->json;
    begin_item(writer, NULL, "Track.1", name, 0);
    json_null(json, "source_range");
    json_string(json, "kind", kind);
    json_array(json, "children");
    for (int i = 0; i < writer->timeline->clip_count; i++)
        write_clip(writer, &writer->timeline->clips[i]);
    json_end(json);
    json_end(json);
}

// Editors take the markers of the outermost stack for the timeline's own.
void otio_write(FILE *stream, const Timeline *timeline) {
    Arena *arena = arena_create();
    OtioWriter writer = {json_writer(stream, INDENTED_DEPTH), timeline,
                         file_url(arena, timeline->media_path)};
    Json *json = &writer.json;
    begin_named(json, NULL, "Timeline.1", timeline->title);
    write_time(&writer, "global_start_time", timeline->scene_start + timeline->frames.first);
    begin_item(&writer, "tracks", "Stack.1", "tracks", timeline->marker_count);
    json_null(json, "source_range");
    json_array(json, "children");
    write_track(&writer, "Picture", "Video");
    write_track(&writer, "Sound", "Audio");
    json_end(json);
    json_end(json);
    json_end(json);
    arena_destroy(arena);
}
