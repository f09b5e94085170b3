#include "load/audio.h"

#include <stdlib.h>
#include <string.h>

// Everyone who can speak: the actors, in order, then the voices that belong to no actor.
typedef struct {
    Names names;
    int actor_count;
    Voice *voices;
    bool *heard;
} Speakers;

static Voice read_voice(Reader *reader, const Node *node) {
    read_fields(reader, node, "pitch tract");
    Voice voice = VOICE_DEFAULT;
    voice.pitch = read_between(reader, node_get(node, "pitch"), VOICE_LOWEST_PITCH,
                               VOICE_HIGHEST_PITCH, voice.pitch);
    voice.tract = read_between(reader, node_get(node, "tract"), VOICE_SHORTEST_TRACT,
                               VOICE_LONGEST_TRACT, voice.tract);
    return voice;
}

static Speakers read_speakers(Reader *reader, const Node *voices, const Names *actors) {
    int count = read_named(reader, voices);
    Speakers speakers = {.actor_count = actors->count,
                         .voices = ARENA_NEW(reader->arena, Voice, actors->count + count),
                         .heard = ARENA_NEW(reader->arena, bool, actors->count + count)};
    for (int i = 0; i < actors->count; i++) {
        names_add(&speakers.names, reader->arena, actors->names[i]);
        speakers.voices[i] = VOICE_DEFAULT;
    }
    for (int i = 0; i < count; i++) {
        const Node *node = voices->items[i];
        int speaker = names_find(&speakers.names, node->key);
        if (speaker < 0)
            speaker = names_add(&speakers.names, reader->arena, node->key);
        speakers.voices[speaker] = read_voice(reader, node);
    }
    return speakers;
}

static double read_start(Reader *reader, const Node *line) {
    const Node *node = read_required(reader, line, "time");
    double time = read_time(reader, node, 0);
    double end = film_time(reader->film, reader->film->frame_count);
    if (time < 0)
        report_error(reader->report, node->origin, "line '%s' starts before the film does",
                     line->key);
    else if (time > 0 && time >= end)
        report_warning(reader->report, node->origin,
                       "line '%s' starts after the film's end at %g s, and will not be heard",
                       line->key, end);
    return time;
}

static Line read_line(Reader *reader, const Node *node, Speakers *speakers) {
    read_fields(reader, node, "time text speaker manner");
    Line line = {.name = node->key, .speaker = -1, .voice = VOICE_DEFAULT};
    line.time = read_start(reader, node);
    const Node *text = read_required(reader, node, "text");
    line.origin = text ? text->origin : node->origin;
    line.text = read_text(reader, text, "");
    line.manner =
        (Manner)read_choice(reader, node_get(node, "manner"), "neutral call soft", MANNER_NEUTRAL);
    int speaker =
        read_reference(reader, node_get(node, "speaker"), &speakers->names, "actor or voice");
    if (speaker >= 0) {
        line.speaker = speaker < speakers->actor_count ? speaker : -1;
        line.voice = speakers->voices[speaker];
        speakers->heard[speaker] = true;
    }
    return line;
}

// Such a voice is most likely a slip for an actor's name, which would leave that actor the default.
static void warn_of_stray_voices(Reader *reader, const Node *voices, const Speakers *speakers) {
    for (int i = 0, count = read_named(reader, voices); i < count; i++) {
        const Node *node = voices->items[i];
        int speaker = names_find(&speakers->names, node->key);
        if (speaker >= speakers->actor_count && !speakers->heard[speaker])
            report_warning(reader->report, node->key_origin,
                           "voice '%s' belongs to no actor and speaks no line", node->key);
    }
}

static int compare_lines(const void *first, const void *second) {
    const Line *a = first, *b = second;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return strcmp(a->name, b->name);
}

void load_audio(Reader *reader, const Node *root, const Names *actors) {
    const Node *voices = node_get(root, "voices"), *nodes = node_get(root, "lines");
    Speakers speakers = read_speakers(reader, voices, actors);
    int count = read_named(reader, nodes);
    Line *lines = ARENA_NEW(reader->arena, Line, count);
    for (int i = 0; i < count; i++)
        lines[i] = read_line(reader, nodes->items[i], &speakers);
    qsort(lines, (size_t)count, sizeof *lines, compare_lines);
    warn_of_stray_voices(reader, voices, &speakers);
    reader->film->audio = (Audio){lines, count};
}
