#include "render/context/look_digest.h"

#include "film/format/digest.h"

static void digest_material(Digest *digest, const Material *material) {
    EVERY_FIELD(Material, material->name, material->kind, material->color, material->power,
                material->grain, material->figure, material->gloss, material->bevel,
                material->gouge, material->wear, material->under);
    const double values[] = {material->kind,  material->power, material->grain, material->figure,
                             material->gloss, material->bevel, material->gouge, material->wear};
    digest_bytes(digest, values, sizeof values);
    digest_color(digest, material->color);
    digest_color(digest, material->under);
}

static void digest_mark(Digest *digest, const Mark *mark) {
    EVERY_FIELD(Mark, mark->kind, mark->centre, mark->across, mark->up, mark->facing, mark->through,
                mark->half_width, mark->half_height, mark->bend, mark->taper, mark->dashes,
                mark->ragged, mark->soft, mark->color, mark->opacity, mark->gloss);
    const Vec3 placing[] = {mark->centre, mark->across, mark->up, mark->facing};
    const double values[] = {mark->kind, mark->through, mark->half_width, mark->half_height,
                             mark->bend, mark->taper,   mark->dashes,     mark->ragged,
                             mark->soft, mark->opacity, mark->gloss};
    digest_bytes(digest, placing, sizeof placing);
    digest_bytes(digest, values, sizeof values);
    digest_color(digest, mark->color);
}

// Its name seeds its pattern. An actor's piece is placed by the pose, and `ground` is not seen.
void digest_piece(Digest *digest, const Film *film, int piece) {
    const Piece *it = &film->pieces[piece];
    const Part *part = it->part;
    EVERY_FIELD(Piece, it->name, it->part, it->actor);
    EVERY_FIELD(Part, part->name, part->joint, part->placement, part->shape, part->material,
                part->marks, part->mark_count, part->ground);
    digest_text(digest, it->name);
    digest_int(digest, it->actor);
    if (it->actor < 0)
        digest_transforms(digest, &part->placement, 1);
    shape_digest(&part->shape, digest);
    digest_material(digest, &film->look.materials[part->material]);
    digest_int(digest, part->mark_count);
    for (int i = 0; i < part->mark_count; i++)
        digest_mark(digest, &part->marks[i]);
}

void digest_camera(Digest *digest, const Camera *camera) {
    EVERY_FIELD(Camera, camera->eye, camera->right, camera->up, camera->forward, camera->parallel,
                camera->scale, camera->centre_x, camera->centre_y, camera->width, camera->height);
    const Vec3 values[] = {camera->eye,
                           camera->right,
                           camera->up,
                           camera->forward,
                           {camera->scale, camera->centre_x, camera->centre_y}};
    digest_bytes(digest, values, sizeof values);
}

void digest_lamp(Digest *digest, const Lamp *lamp) {
    EVERY_FIELD(Lamp, lamp->kind, lamp->at, lamp->beam, lamp->color, lamp->cone, lamp->radius);
    const Vec3 values[] = {
        lamp->at, lamp->beam, lamp->color, {lamp->kind, lamp->cone, lamp->radius}};
    digest_bytes(digest, values, sizeof values);
}

void digest_skylight(Digest *digest, const Sky *sky, double time) {
    const Vec3 values[] = {curve3_at(&sky->top, time), curve3_at(&sky->horizon, time),
                           curve3_at(&sky->ground, time), curve3_at(&sky->glow, time),
                           curve3_at(&sky->glow_toward, time)};
    digest_bytes(digest, values, sizeof values);
    digest_double(digest, curve_at(sky->light, time));
}

static void digest_sky(Digest *digest, const Sky *sky, double time) {
    EVERY_FIELD(Sky, sky->top, sky->horizon, sky->ground, sky->glow, sky->glow_toward,
                sky->cloud_color, sky->clouds, sky->stars, sky->moon_color, sky->moon_toward,
                sky->moon_size, sky->light, sky->occlusion);
    digest_skylight(digest, sky, time);
    digest_vec(digest, curve3_at(&sky->cloud_color, time));
    digest_vec(digest, curve3_at(&sky->moon_color, time));
    digest_vec(digest, curve3_at(&sky->moon_toward, time));
    const double values[] = {curve_at(sky->clouds, time), curve_at(sky->stars, time),
                             curve_at(sky->moon_size, time), curve_at(sky->occlusion, time)};
    digest_bytes(digest, values, sizeof values);
}

void digest_lights(Digest *digest, const Look *look, double time) {
    EVERY_FIELD(Look, look->materials, look->material_count, look->lights, look->light_count,
                look->sky);
    digest_sky(digest, &look->sky, time);
    for (int k = 0; k < look->light_count; k++) {
        const Light *light = &look->lights[k];
        EVERY_FIELD(Light, light->name, light->kind, light->at, light->target, light->color,
                    light->power, light->cone, light->size, light->bounce, light->shadows);
        Lamp lamp = lamp_at(light, time);
        if (vec_length(lamp.color) == 0)
            continue;
        digest_int(digest, light->shadows);
        digest_lamp(digest, &lamp);
    }
    digest_int(digest, -1);
}
