#include "review/sheets/sheets.h"

#include "core/text/text.h"
#include "review/canvas/overlay.h"

_Static_assert((int)BURN_LAYER_COUNT <= OVERLAY_MOST_LAYERS, "a share records the layers");

enum { MOST_BEATS = 3 };
static const double BEAT_REACH = 0.5; // seconds either side of a beat in which it is named
// Type grows with the picture, from a size that can still be read. Where the words would not fit,
// it shrinks a little.
static const double TYPE_SHARE = 1.0 / 24, SMALL_TYPE = 15, MOST_SHRUNK = 0.6;
static const double LABEL_HEIGHT = 1.4, PADDING = 0.4; // of the type's size
static const double JOINTS_FULL_SIDE = 600, LEAST_JOINTS_SCALE = 0.45;
static const Ink INK_BACKING = {12, 11, 10, 225};

// A line of words on a backing of its own. The name gives way when there is too little room.
typedef struct {
    const char *before, *name, *after;
    bool lit;
} BurnLabel;

static bool has(unsigned layers, BurnLayer layer) {
    return layers >> layer & 1;
}

const char *burn_when(Arena *arena, int frame, int beat_frame) {
    if (frame == beat_frame)
        return ": now";
    return frame < beat_frame ? arena_format(arena, ": in %df", beat_frame - frame)
                              : arena_format(arena, ": %df ago", frame - beat_frame);
}

static BurnLabel time_label(Arena *arena, const Film *film, int frame) {
    return (BurnLabel){arena_format(arena, "frame %d · %.3f s · ", frame, film_time(film, frame)),
                       film->shots[film_shot(film, frame)].name, "", false};
}

// The nearest of the beats within reach, in the score's order. Returns their number.
static int beat_labels(Arena *arena, const Burner *burner, int frame,
                       BurnLabel labels[MOST_BEATS]) {
    const Film *film = burner->film;
    const Beat *first = burner->score->beats;
    int reach = film_frame(film, BEAT_REACH), count = 0;
    for (int i = 0; i < burner->score->count; i++) {
        const Beat *beat = &burner->score->beats[i];
        int ahead = film_frame(film, beat->time) - frame;
        if (ahead > reach || ahead < -reach)
            continue;
        if (!count)
            first = beat;
        if (count < MOST_BEATS)
            count++;
        else if (ahead <= frame - film_frame(film, first->time))
            first++;
    }
    for (int i = 0; i < count; i++) {
        int due = film_frame(film, first[i].time);
        labels[i] = (BurnLabel){"", first[i].name, burn_when(arena, frame, due), due == frame};
    }
    return count;
}

static double label_ems(BurnLabel label) {
    return lettering_width(label.before, 1) + lettering_width(label.name, 1) +
           lettering_width(label.after, 1) + 2 * PADDING;
}

// Rows count from 0 at the top left corner, and from -1 at the bottom left.
static void draw_label(Canvas canvas, BurnLabel label, int row) {
    double usual = fmax(fmin(canvas.width, canvas.height) * TYPE_SHARE, SMALL_TYPE);
    double size = clamp((canvas.width - 2) / label_ems(label), MOST_SHRUNK * usual, usual);
    int height = (int)ceil(LABEL_HEIGHT * usual);
    int top = row < 0 ? canvas.height + row * height : row * height;
    Canvas face =
        canvas_part(canvas, 0, top < 0 ? 0 : top, (int)ceil(label_ems(label) * size) + 1, height);
    canvas_fill(face, label.lit ? INK_DUE : INK_BACKING);
    Ink ink = label.lit ? INK_PAPER : INK_TEXT;
    Spot at = {PADDING * size, round((face.height + lettering_cap_height(size)) / 2)};
    at.x = canvas_label(face, at, size, ink, label.before);
    int room = face.width - (int)ceil(lettering_width(label.after, size));
    at.x = canvas_label(canvas_part(face, 0, 0, room, height), at, size, ink, label.name);
    canvas_label(face, at, size, ink, label.after);
}

void burn_draw(const Burner *burner, unsigned layers, int frame, Canvas canvas) {
    if (has(layers, BURN_JOINTS)) {
        Pose *pose = pose_create_at(burner->film, film_time(burner->film, frame));
        double scale = fmin(canvas.width, canvas.height) / JOINTS_FULL_SIDE;
        overlay_joints(&(Overlay){pose, window_whole(canvas.width, canvas.height), canvas},
                       fmax(scale, LEAST_JOINTS_SCALE));
        pose_destroy(pose);
    }
    Arena *arena = arena_create();
    if (has(layers, BURN_TIME))
        draw_label(canvas, time_label(arena, burner->film, frame), -1);
    BurnLabel beats[MOST_BEATS];
    int count = has(layers, BURN_BEAT) ? beat_labels(arena, burner, frame, beats) : 0;
    for (int i = 0; i < count; i++)
        draw_label(canvas, beats[i], i);
    arena_destroy(arena);
}

static void digest_label(Digest *digest, BurnLabel label) {
    EVERY_FIELD(BurnLabel, "", "", "", false);
    digest_text(digest, label.before);
    digest_text(digest, label.name);
    digest_text(digest, label.after);
    digest_int(digest, label.lit);
}

// The picture's own fingerprint leaves out a joint that carries no part in view.
static void digest_joints(Digest *digest, const Film *film, int frame) {
    Pose *pose = pose_create_at(film, film_time(film, frame));
    digest_bytes(digest, &pose->view, sizeof pose->view);
    digest_int(digest, film->joint_count);
    for (const Actor *actor = film->actors; actor < film->actors + film->actor_count; actor++)
        for (int i = 0; i < actor->rig->joint_count; i++) {
            digest_int(digest, actor->rig->joints[i].parent);
            digest_bytes(digest, &pose->joints[actor->first_joint + i].origin, sizeof(Vec3));
        }
    pose_destroy(pose);
}

static void digest_frame(const void *user, unsigned layers, int frame, Digest *digest) {
    const Burner *burner = user;
    digest_int(digest, layers);
    if (has(layers, BURN_JOINTS))
        digest_joints(digest, burner->film, frame);
    Arena *arena = arena_create();
    if (has(layers, BURN_TIME))
        digest_label(digest, time_label(arena, burner->film, frame));
    BurnLabel beats[MOST_BEATS];
    int count = has(layers, BURN_BEAT) ? beat_labels(arena, burner, frame, beats) : 0;
    digest_int(digest, count);
    for (int i = 0; i < count; i++)
        digest_label(digest, beats[i]);
    arena_destroy(arena);
}

static void draw_frame(const void *user, unsigned layers, int frame, uint8_t *rgba, int width,
                       int height) {
    burn_draw(user, layers, frame, (Canvas){width, height, width, rgba});
}

static const char *describe(Arena *arena, unsigned layers) {
    const char *list = "";
    for (BurnLayer layer = 0; layer < BURN_LAYER_COUNT; layer++)
        if (has(layers, layer))
            list = arena_format(arena, "%s%s%s", list, *list ? "," : "",
                                words_split(arena, BURN_NAMES).names[layer]);
    return arena_format(arena, "the overlay %s", list);
}

FrameOverlay burn_overlay(const Burner *burner, unsigned layers) {
    return (FrameOverlay){layers, draw_frame, digest_frame, describe, burner};
}
