#include "random/sample.h"

#include "core/math/exact.h"
#include "random/things.h"
#include "support/project.h"

#include <stdlib.h>

// Returns the number of frames.
static int put_header(Pen *pen, bool tiny, bool acts) {
    static const char *const RATES[] = {"24", "29.97", "24000/1001", "1/3", "7.3", "60"};
    static const double SECONDS_A_FRAME[] = {1 / 24.0, 1 / 30.0, 1 / 24.0, 3, 1 / 7.3, 1 / 60.0};
    int frames = pen_pick_whole(pen, (Range){1, 1, 12, 80});
    double interval;
    if (pen_is_wild(pen)) {
        double fps =
            pen_pick(pen, acts ? (Range){0.001, 1, 240, 240} : (Range){0.001, 0.001, 10000, 10000});
        put(pen, "fps: %.15g\n", fps);
        interval = 1 / fps;
    } else {
        int rate = dice_below(&pen->dice, 6);
        put(pen, "fps: %s\n", RATES[rate]);
        interval = SECONDS_A_FRAME[rate];
    }
    if (acts) // the loader wants frames, and time, between one action and the next
        frames = (int)fmax(dice_between(&pen->dice, 5, 12) / interval, 20);
    pen->duration = frames * interval;
    put(pen, "dowel: 1\nduration: %df\n", frames);
    // The long sides cross tiles, and are tall enough for depth of field.
    int width = pen_pick_whole(pen, tiny ? (Range){1, 1, 9, 9} : (Range){1, 8, 40, 200});
    int height = pen_pick_whole(pen, tiny ? (Range){1, 1, 9, 9} : (Range){1, 6, 30, 200});
    if (width * height > 3000)
        width = 3000 / height;
    put(pen, "size: [%d, %d]\n", width, height);
    return frames;
}

// Constant or moving, and at every time a micron or more apart along one axis.
static void put_aim(Pen *pen, Vec3 target) {
    Vec3 way = vec_unit(pen_pick_direction(pen));
    double distance = pen_pick(pen, (Range){4e-6, 2 * pen->unit, 5 * pen->unit, MOST});
    Vec3 offset = vec_scale(way, distance);
    double at[3] = {target.x, target.y, target.z}, offsets[3] = {offset.x, offset.y, offset.z};
    int apart = 0;
    for (int axis = 0; axis < 3; axis++) {
        at[axis] += fabs(at[axis] + offsets[axis]) <= MOST ? offsets[axis] : -offsets[axis];
        apart = fabs(offsets[axis]) > fabs(offsets[apart]) ? axis : apart;
    }
    Vec3 from = {at[0], at[1], at[2]}, to = pen_pick_place(pen, 4);
    put_vec(pen, "target", target);
    if (pen_chance(pen, 0.7))
        put_vec(pen, "at", from);
    else
        put_move(pen, "at", from,
                 (Vec3){apart == 0 ? from.x : to.x, apart == 1 ? from.y : to.y,
                        apart == 2 ? from.z : to.z});
}

static void put_light(Pen *pen, int number, bool shadows) {
    static const char *const KINDS[] = {"sun", "spot", "lamp"};
    enum { SUN, SPOT, LAMP };
    int kind = dice_below(&pen->dice, 3);
    put(pen, "\n  l%d: {kind: %s, shadows: %s, ", number, KINDS[kind], shadows ? "true" : "false");
    Vec3 place = pen_pick_place(pen, kind == LAMP ? 3 : 1);
    if (kind != LAMP)
        put_aim(pen, place);
    else
        put_move(pen, "at", place, pen_chance(pen, 0.7) ? place : pen_pick_place(pen, 3));
    if (kind == SPOT)
        maybe_curve(pen, "cone", pen_range(&LIGHT_FIELDS, kind, "cone", 10, 170));
    put_curve(
        pen, "power",
        pen_range(&LIGHT_FIELDS, kind, "power", 0, kind == SUN ? 2 : 10 * pen->unit * pen->unit));
    maybe_curve(pen, "size",
                pen_range(&LIGHT_FIELDS, kind, "size", 0, kind == SUN ? 10 : pen->unit));
    maybe_fields(pen, &LIGHT_FIELDS, kind, "cone power size shadows");
    put(pen, "},");
}

// Shadow maps are as large for a small picture as for a large one, so few lights have them.
static void put_lights(Pen *pen, double shadow_share) {
    int count = pen_chance(pen, 0.01) ? LIMIT_LIGHTS : dice_below(&pen->dice, 4);
    put(pen, "lights: {");
    for (int i = 0; i < count; i++)
        put_light(pen, i, pen_chance(pen, shadow_share / count));
    put(pen, "}\n");
}

// A direction may pass through zero on its way.
static void maybe_direction(Pen *pen, const char *key) {
    Vec3 way = pen_pick_direction(pen);
    if (pen_chance(pen, 0.5))
        put_move(pen, key, way, pen_is_wild(pen) ? (Vec3){0, 0, 0} : pen_pick_direction(pen));
}

static void put_sky(Pen *pen) {
    put(pen, "sky: {");
    maybe_curve(pen, "occlusion", pen_range(&SKY_FIELDS, ANY_VARIANT, "occlusion", 0, pen->unit));
    maybe_curve(pen, "moon_size", pen_range(&SKY_FIELDS, ANY_VARIANT, "moon_size", 0, 30));
    maybe_fields(pen, &SKY_FIELDS, ANY_VARIANT, "occlusion moon_size");
    maybe_direction(pen, "glow_toward");
    maybe_direction(pen, "moon_toward");
    put(pen, "}\n");
}

static void put_lens(Pen *pen) {
    maybe_curve(pen, "aperture",
                pen_range(&LENS_FIELDS, ANY_VARIANT, "aperture", 0, 0.3 * pen->unit));
    maybe_curve(pen, "focus",
                pen_range(&LENS_FIELDS, ANY_VARIANT, "focus", pen->unit, 6 * pen->unit));
    maybe_fields(pen, &LENS_FIELDS, ANY_VARIANT, "aperture focus");
}

static void put_shots(Pen *pen, int frames) {
    put(pen, "camera: {");
    maybe_fields(pen, &FILM_CAMERA_FIELDS, ANY_VARIANT, "");
    put(pen, "}\nshots:\n");
    for (int first = 0; first < frames; first += 1 + dice_below(&pen->dice, 2 * frames)) {
        put(pen, "  - {from: %df, ", first);
        if (pen_chance(pen, 0.3))
            put(pen, "%s: 1f, ", first && pen_chance(pen, 0.7) ? "dissolve" : "fade");
        put(pen, "camera: {");
        if (pen_chance(pen, 0.9)) // or else the loader frames the subject
            put_aim(pen, pen_pick_place(pen, 0.5));
        maybe_curve(pen, "fov", pen_range(&SHOT_CAMERA_FIELDS, ANY_VARIANT, "fov", 20, 70));
        maybe_fields(pen, &SHOT_CAMERA_FIELDS, ANY_VARIANT, "fov");
        put_lens(pen);
        put(pen, "}}\n");
    }
}

static void put_lettering(Pen *pen, const char *key) {
    static const char *const PIECES[] = {"A", "Wj", " ", "   ", "\\n", "é",
                                         "Ж", "Ω",  "—", "ffi", "."};
    put(pen, "%s: \"x", key);
    for (int left = pen_pick_whole(pen, (Range){0, 0, 20, 500}); left > 0; left--)
        put(pen, "%s", PIECES[dice_below(&pen->dice, sizeof PIECES / sizeof *PIECES)]);
    put(pen, "\", ");
}

static void put_card(Pen *pen) {
    int frames = pen_pick_whole(pen, (Range){1, 1, 48, 80});
    put(pen, "cards: {%s: {duration: %df, ", pen_chance(pen, 0.5) ? "title" : "end", frames);
    if (pen_chance(pen, 0.8))
        put_lettering(pen, "heading");
    if (pen_chance(pen, 0.5))
        put_lettering(pen, "lines");
    if (pen_chance(pen, 0.5))
        put(pen, "figure: a1, ");
    maybe_fields(pen, &CARD_FIELDS, ANY_VARIANT, "");
    if (pen_chance(pen, 0.5))
        put(pen, "fade: %.15gf", frames * pen_pick(pen, SHARE) / 2);
    put(pen, "}}\n");
}

Sample sample_make(uint64_t seed) {
    static const double WILDNESS[] = {0.02, 0.05, 0.1, 0.2, 0.4, 0.8};
    Sample sample = {0};
    size_t size;
    Pen pen = {open_memstream(&sample.text, &size), {random_bits(seed, 0), 0}, .unit = 1};
    assert_non_null(pen.out);
    pen.wildness = WILDNESS[dice_below(&pen.dice, 6)];
    if (pen_chance(&pen, 0.3))
        pen.unit = exact_pow(10, dice_below(&pen.dice, 10) - 4);
    if (pen_chance(&pen, 0.3))
        pen.centre = pen_pick_triple(&pen, (Range){-MOST, -MOST, MOST, MOST});
    double luck = dice_between(&pen.dice, 0, 1);
    sample.quality = luck < 0.01 ? QUALITY_MASTER : luck < 0.5 ? QUALITY_FINAL : QUALITY_DRAFT;

    bool master = sample.quality == QUALITY_MASTER;
    sample.acts = pen_chance(&pen, 0.3);
    if (sample.acts) // one extreme place is enough for the baker to refuse a film
        pen.wildness /= 10;
    int frames = put_header(&pen, master, sample.acts);
    sample.frame = dice_below(&pen.dice, frames);
    put_things(&pen, sample.acts);
    put_lights(&pen, master ? 0.1 : 0.5);
    put_sky(&pen);
    put_shots(&pen, frames);
    if (pen_chance(&pen, 0.1))
        put_card(&pen);
    assert_int_equal(fclose(pen.out), 0);
    return sample;
}

Project *sample_load(const Sample *sample, Report *report, bool *is_baked) {
    Project *baked = sample->acts ? project_try_baking(sample->text, report) : NULL;
    *is_baked = baked != NULL;
    if (baked)
        return baked;
    for (int i = 0; i < report->count; i++)
        if (report->findings[i].origin.line < 1)
            return NULL;
    report_release(report);
    *report = (Report){0};
    return project_try_text(sample->text, report);
}
