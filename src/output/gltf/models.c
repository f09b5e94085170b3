#include "output/gltf/models.h"

#include "film/format/digest.h"
#include "output/gltf/geometry.h"
#include "render/material/swatch.h"

#include <stdlib.h>

// One glTF mesh.
typedef struct {
    const Piece *piece; // the first that uses it
    Fingerprint shape;  // of its solid and its atlas
    Geometry geometry;
    int gltf_material;
} Model;

// One glTF material: a film's, or a marked part's own.
typedef struct {
    const char *name;
    const Material *material;
    int texture; // or -1
} ModelMaterial;

typedef struct {
    Glb *glb;
    const Film *film;
    double coarseness;
    Model *models;
    ModelMaterial *materials;
    int *picture_views; // by texture
    int model_count, material_count, texture_count;
} ModelBuilder;

static double tolerance_of(const Shape *shape, double coarseness) {
    Vec3 size = vec_sorted(shape_size(shape));
    return coarseness * fmin(size.y, 10 * size.x); // a plate keeps its rim
}

static int plain_material(ModelBuilder *builder, const Material *material) {
    for (int i = 0; i < builder->material_count; i++)
        if (builder->materials[i].material == material && builder->materials[i].texture < 0)
            return i;
    builder->materials[builder->material_count] = (ModelMaterial){material->name, material, -1};
    return builder->material_count++;
}

static int marked_material(ModelBuilder *builder, const Material *material, const Piece *piece,
                           const Mesh *mesh, const Atlas *atlas) {
    uint8_t *rgba = atlas_paint(atlas, mesh, piece, material);
    builder->picture_views[builder->texture_count] =
        glb_add_picture(builder->glb, rgba, atlas->width, atlas->height);
    free(rgba);
    builder->materials[builder->material_count] =
        (ModelMaterial){piece->name, material, builder->texture_count++};
    return builder->material_count++;
}

static int find_model(ModelBuilder *builder, const Piece *piece) {
    const Part *part = piece->part;
    Atlas atlas = atlas_for(part);
    Digest digest = {0};
    shape_digest(&part->shape, &digest);
    digest_int(&digest, atlas.height);
    Model model = {piece, .shape = digest_finish(&digest)};
    const Model *twin = NULL;
    for (int i = 0; i < builder->model_count; i++) {
        if (!fingerprint_equal(builder->models[i].shape, model.shape))
            continue;
        twin = &builder->models[i];
        const Part *other = twin->piece->part;
        if (other->material == part->material && (!part->mark_count || other->marks == part->marks))
            return i;
    }
    const Material *material = &builder->film->look.materials[part->material];
    Mesh *mesh = shape_mesh(&part->shape, tolerance_of(&part->shape, builder->coarseness));
    model.geometry = twin ? twin->geometry : geometry_store(builder->glb, mesh, &atlas);
    model.gltf_material = part->mark_count ? marked_material(builder, material, piece, mesh, &atlas)
                                           : plain_material(builder, material);
    mesh_destroy(mesh);
    builder->models[builder->model_count] = model;
    return builder->model_count++;
}

static void write_mesh(Json *json, const Model *model) {
    json_object(json, NULL);
    json_string(json, "name", model->piece->name);
    json_array(json, "primitives");
    json_object(json, NULL);
    json_object(json, "attributes");
    json_int(json, "POSITION", model->geometry.positions);
    json_int(json, "NORMAL", model->geometry.normals);
    if (model->geometry.places >= 0)
        json_int(json, "TEXCOORD_0", model->geometry.places);
    json_end(json);
    json_int(json, "indices", model->geometry.indices);
    json_int(json, "material", model->gltf_material);
    json_end(json);
    json_end(json);
    json_end(json);
}

static void write_texture_use(Json *json, const char *key, int texture) {
    if (texture < 0)
        return;
    json_object(json, key);
    json_int(json, "index", texture);
    json_end(json);
}

// Returns whether it needs EMISSIVE_STRENGTH.
static bool write_emission(Json *json, const ModelMaterial *gltf_material) {
    Color color = gltf_material->material->color;
    double power = gltf_material->material->power, share = fmin(power, 1);
    json_doubles(json, "emissiveFactor",
                 (double[]){color.r * share, color.g * share, color.b * share}, 3);
    write_texture_use(json, "emissiveTexture", gltf_material->texture);
    if (power <= 1 || color.r + color.g + color.b == 0)
        return false;
    json_object(json, "extensions");
    json_object(json, EMISSIVE_STRENGTH);
    json_double(json, "emissiveStrength", power);
    json_end(json);
    json_end(json);
    return true;
}

// Returns the same.
static bool write_material(Json *json, const ModelMaterial *gltf_material) {
    const Material *material = gltf_material->material;
    bool glows = MATERIAL_TRAITS[material->kind].emissive;
    Color base = glows                        ? (Color){0}
                 : gltf_material->texture < 0 ? material->color
                                              : (Color){1, 1, 1};
    json_object(json, NULL);
    if (gltf_material->name)
        json_string(json, "name", gltf_material->name);
    json_object(json, "pbrMetallicRoughness");
    json_doubles(json, "baseColorFactor", (double[]){base.r, base.g, base.b, 1}, 4);
    write_texture_use(json, "baseColorTexture", glows ? -1 : gltf_material->texture);
    json_double(json, "metallicFactor", MATERIAL_TRAITS[material->kind].metallic);
    json_fixed(json, "roughnessFactor", sqrt(swatch_alpha(material)), 4);
    json_end(json);
    bool strong = glows && write_emission(json, gltf_material);
    json_end(json);
    return strong;
}

static void write_textures(Json *json, const ModelBuilder *builder) {
    json_array(json, "textures");
    for (int i = 0; i < builder->texture_count; i++) {
        json_object(json, NULL);
        json_int(json, "source", i);
        json_end(json);
    }
    json_end(json);
    json_array(json, "images");
    for (int i = 0; i < builder->texture_count; i++) {
        json_object(json, NULL);
        json_int(json, "bufferView", builder->picture_views[i]);
        json_string(json, "mimeType", "image/png");
        json_end(json);
    }
    json_end(json);
}

Models models_write(Glb *glb, Arena *arena, const Film *film, double coarseness) {
    int count = film->piece_count;
    int *mesh_of_piece = ARENA_NEW(arena, int, count);
    Models models = {mesh_of_piece, false};
    if (!count)
        return models;
    ModelBuilder builder = {glb,
                            film,
                            coarseness,
                            .models = ARENA_NEW(arena, Model, count),
                            .materials = ARENA_NEW(arena, ModelMaterial, count),
                            .picture_views = ARENA_NEW(arena, int, count)};
    for (int i = 0; i < count; i++)
        mesh_of_piece[i] = find_model(&builder, &film->pieces[i]);
    Json *json = glb_json(glb);
    json_array(json, "meshes");
    for (int i = 0; i < builder.model_count; i++)
        write_mesh(json, &builder.models[i]);
    json_end(json);
    json_array(json, "materials");
    for (int i = 0; i < builder.material_count; i++)
        models.glows |= write_material(json, &builder.materials[i]);
    json_end(json);
    if (builder.texture_count)
        write_textures(json, &builder);
    return models;
}
