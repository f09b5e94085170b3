#include "render/context/look_digest.h"

#include "film/format/digest.h"

static void digest_mark(Digest *digest, const Mark *mark) {
    const Vec3 placing[] = {mark->centre,    mark->across,    mark->up,       mark->facing,
                            mark->slides[0], mark->slides[1], mark->slides[2]};
    const double values[] = {mark->kind, mark->half_width, mark->half_height, mark->bend,
                             mark->arch, mark->within,     mark->outside};
    digest_bytes(digest, placing, sizeof placing);
    digest_bytes(digest, values, sizeof values);
    digest_fields(digest, &MARK_FIELDS, mark, USE_DRAWN, NAN);
}

// Its name seeds its pattern. An actor's piece is placed by the pose, and `ground` is not seen.
void digest_piece(Digest *digest, const Film *film, int piece) {
    const Piece *it = &film->pieces[piece];
    const Part *part = it->part;
    EVERY_FIELD(Piece, it->name, it->part, it->actor);
    digest_text(digest, it->name);
    digest_int(digest, it->actor);
    if (it->actor < 0)
        digest_transforms(digest, &part->placement, 1);
    shape_digest(&part->shape, digest);
    digest_fields(digest, &PART_FIELDS, part, USE_DRAWN, NAN);
    const Material *material = &film->look.materials[part->material];
    digest_int(digest, material->kind);
    digest_fields(digest, &MATERIAL_FIELDS, material, USE_DRAWN, NAN);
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
                           {camera->scale, camera->centre_x, camera->centre_y},
                           {camera->width, camera->height, 0}};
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

void digest_lights(Digest *digest, const Look *look, double time) {
    EVERY_FIELD(Look, look->materials, look->material_count, look->lights, look->light_count,
                look->sky);
    digest_fields(digest, &SKY_FIELDS, &look->sky, USE_DRAWN, time);
    for (int k = 0; k < look->light_count; k++) {
        const Light *light = &look->lights[k];
        Lamp lamp = lamp_at(light, time);
        if (vec_length(lamp.color) == 0)
            continue;
        digest_int(digest, light->kind);
        digest_fields(digest, &LIGHT_FIELDS, light, USE_DRAWN, time);
    }
    digest_int(digest, -1);
}
