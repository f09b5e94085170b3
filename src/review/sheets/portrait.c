#include "review/sheets/portrait.h"

static const double DISTANCE = 200; // in reaches
static const double GROUND = 0.9;   // linear light

static Look even_look(Arena *arena, const Look *own) {
    Light *light = ARENA_NEW(arena, Light, 1);
    Curve3 white = constant_curve3(arena, (Vec3){1, 1, 1});
    Curve3 ground = constant_curve3(arena, (Vec3){GROUND, GROUND, GROUND});
    Curve3 up = constant_curve3(arena, (Vec3){0, 1, 0});
    *light = (Light){"sun",
                     LIGHT_SUN,
                     .at = constant_curve3(arena, (Vec3){-3, 4, 4}),
                     .color = white,
                     .power = constant_curve(arena, 0.8),
                     .size = constant_curve(arena, 2)};
    Sky sky = {ground,
               ground,
               ground,
               .glow_toward = up,
               .moon_toward = up,
               .light = constant_curve(arena, 0.35)};
    return (Look){own->materials, own->material_count, light, 1, sky};
}

// Held by a constant key on every axis, with its centre at the origin.
static const Actor *held_actor(Arena *arena, const Actor *actor, const PosedRig *posed_rig,
                               PortraitView view) {
    double *values = posed_rig_values(arena, posed_rig);
    values[AXIS_YAW] = view.turn.yaw;
    values[AXIS_PITCH] = view.turn.pitch;
    values[AXIS_ROLL] = view.turn.roll;
    int count = rig_axis_count(actor->rig);
    Track *tracks = ARENA_NEW(arena, Track, count);
    for (int i = 0; i < count; i++)
        tracks[i] = (Track){.channel = i, .sign = 1, .curve = constant_curve(arena, values[i])};
    Actor *held = arena_copy(arena, actor, 1, sizeof *actor);
    held->tracks = (Tracks){tracks, count};
    held->pivot = vec_add(actor->pivot, vec_scale(view.centre, 1 / actor->scale));
    held->first_joint = held->first_piece = 0;
    return held;
}

const Film *portrait_film(Arena *arena, const Film *film, const Actor *actor,
                          const PosedRig *posed_rig, PortraitView view) {
    const Rig *rig = actor->rig;
    Piece *pieces = ARENA_NEW(arena, Piece, rig->part_count);
    for (int i = 0; i < rig->part_count; i++)
        pieces[i] = (Piece){film->pieces[actor->first_piece + i].name, &rig->parts[i], 0};
    double distance = DISTANCE * view.reach;
    double fov = 2 * exact_atan2_degrees(view.height / view.scale / 2, distance);
    Shot shot = {"portrait", .end_frame = 1, .at = constant_curve3(arena, (Vec3){0, 0, distance}),
                 .fov = constant_curve(arena, fov)};
    Film portrait = {.title = "",
                     .folder = film->folder,
                     .rate = film->rate,
                     .width = view.width,
                     .height = view.height,
                     .frame_count = 1,
                     .look = even_look(arena, &film->look),
                     .actors = held_actor(arena, actor, posed_rig, view),
                     .actor_count = 1,
                     .joint_count = rig->joint_count,
                     .pieces = pieces,
                     .piece_count = rig->part_count,
                     .shots = arena_copy(arena, &shot, 1, sizeof shot),
                     .shot_count = 1};
    return arena_copy(arena, &portrait, 1, sizeof portrait);
}
