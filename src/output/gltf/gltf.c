#include "output/gltf/gltf.h"

#include "core/math/camera.h"
#include "output/gltf/animation.h"
#include "output/gltf/models.h"

#define LIGHTS_PUNCTUAL "KHR_lights_punctual"

typedef struct {
    Json *json;
    Tree tree;
    Models models;
    const BranchState *states; // by branch, each in the first frame that uses it
} Document;

static const BranchState *first_states(Arena *arena, const Tree *tree) {
    BranchState *states = ARENA_NEW(arena, BranchState, tree->count);
    Pose *pose = pose_create(tree->film);
    for (int i = 0; i < tree->count; i++) {
        const Branch *branch = &tree->branches[i];
        if (i == 0 || branch->first_frame != branch[-1].first_frame)
            pose_evaluate(pose, film_time(tree->film, branch->first_frame));
        states[i] = branch_state(branch, pose);
    }
    pose_destroy(pose);
    return states;
}

// glTF has no cuts, so they are told in `extras`, in frames from the animation's start.
static void write_cut(Json *json, const Tree *tree, const Branch *camera) {
    const Shot *shot = &tree->film->shots[camera->item];
    json_object(json, "extras");
    json_string(json, "shot", shot->name);
    json_int(json, "from_frame", camera->first_frame - tree->first_frame);
    json_int(json, "to_frame", camera->end_frame - tree->first_frame);
    if (shot->fov.count > 1) { // for a reader without ANIMATION_POINTER
        json_array(json, "fov");
        for (int frame = camera->first_frame; frame < camera->end_frame; frame++) {
            View view = view_of_shot(shot, film_time(tree->film, frame));
            json_fixed(json, NULL, 2 * exact_atan2_degrees(1, view.focal), 6);
        }
        json_end(json);
    }
    json_end(json);
}

static void write_contents(const Document *document, const Branch *branch) {
    Json *json = document->json;
    if (branch->kind == BRANCH_ACTOR) {
        double scale = document->tree.film->actors[branch->actor].scale;
        json_doubles(json, "scale", (double[]){scale, scale, scale}, 3);
    } else if (branch->kind == BRANCH_PART) {
        json_int(json, "mesh", document->models.mesh_of_piece[branch->item]);
    } else if (branch->kind == BRANCH_CAMERA) {
        json_int(json, "camera", branch->slot);
        write_cut(json, &document->tree, branch);
    } else if (branch->kind == BRANCH_LIGHT) {
        json_object(json, "extensions");
        json_object(json, LIGHTS_PUNCTUAL);
        json_int(json, "light", branch->slot);
        json_end(json);
        json_end(json);
    }
}

static void write_node(const Document *document, int index) {
    Json *json = document->json;
    const Branch *branches = document->tree.branches, *branch = &branches[index];
    json_object(json, NULL);
    json_string(json, "name", branch->name);
    json_doubles(json, "translation", document->states[index].traits[TRAIT_TRANSLATION], 3);
    json_doubles(json, "rotation", document->states[index].traits[TRAIT_ROTATION], 4);
    write_contents(document, branch);
    if (branch->first_child >= 0) {
        json_array(json, "children");
        for (int child = branch->first_child; child >= 0; child = branches[child].next_sibling)
            json_int(json, NULL, child);
        json_end(json);
    }
    json_end(json);
}

static void write_scene(Json *json, const Tree *tree) {
    const Film *film = tree->film;
    json_int(json, "scene", 0);
    json_array(json, "scenes");
    json_object(json, NULL);
    if (film->title && film->title[0])
        json_string(json, "name", film->title);
    json_array(json, "nodes");
    for (int i = 0; i < tree->count; i++)
        if (tree->branches[i].parent < 0)
            json_int(json, NULL, i);
    json_end(json);
    json_object(json, "extras");
    json_double(json, "fps", (double)film->rate.frames / (double)film->rate.seconds);
    json_int(json, "first_frame", tree->first_frame);
    json_int(json, "frames", tree->end_frame - tree->first_frame);
    json_int(json, "width", film->width);
    json_int(json, "height", film->height);
    json_end(json);
    json_end(json);
    json_end(json);
}

static void write_camera(const Document *document, int index) {
    Json *json = document->json;
    const Film *film = document->tree.film;
    json_object(json, NULL);
    json_string(json, "name", film->shots[document->tree.branches[index].item].name);
    json_string(json, "type", "perspective");
    json_object(json, "perspective");
    json_double(json, "aspectRatio", (double)film->width / film->height);
    json_double(json, "yfov", document->states[index].traits[TRAIT_FOV][0]);
    json_double(json, "znear", CAMERA_NEAR);
    json_end(json);
    json_end(json);
}

static void write_light(const Document *document, int index) {
    static const char *const TYPES[] = {
        [LIGHT_SUN] = "directional", [LIGHT_SPOT] = "spot", [LIGHT_LAMP] = "point"};
    Json *json = document->json;
    const Light *light = &document->tree.film->look.lights[document->tree.branches[index].item];
    const BranchState *state = &document->states[index];
    json_object(json, NULL);
    json_string(json, "name", light->name);
    json_string(json, "type", TYPES[light->kind]);
    json_doubles(json, "color", state->traits[TRAIT_COLOR], 3);
    json_double(json, "intensity", state->traits[TRAIT_INTENSITY][0]);
    if (light->kind == LIGHT_SPOT) {
        json_object(json, "spot");
        json_double(json, "innerConeAngle", state->traits[TRAIT_INNER_CONE][0]);
        json_double(json, "outerConeAngle", state->traits[TRAIT_OUTER_CONE][0]);
        json_end(json);
    }
    json_end(json);
}

static void write_each(const Document *document, const char *key, BranchKind kind,
                       void (*write)(const Document *document, int index)) {
    json_array(document->json, key);
    for (int i = 0; i < document->tree.count; i++)
        if (document->tree.branches[i].kind == kind)
            write(document, i);
    json_end(document->json);
}

static void write_extensions(const Document *document, bool points) {
    Json *json = document->json;
    bool lit = document->tree.film->look.light_count > 0;
    if (lit) {
        json_object(json, "extensions");
        json_object(json, LIGHTS_PUNCTUAL);
        write_each(document, "lights", BRANCH_LIGHT, write_light);
        json_end(json);
        json_end(json);
    }
    if (!lit && !points && !document->models.glows)
        return;
    json_array(json, "extensionsUsed");
    if (points)
        json_string(json, NULL, ANIMATION_POINTER);
    if (lit)
        json_string(json, NULL, LIGHTS_PUNCTUAL);
    if (document->models.glows)
        json_string(json, NULL, EMISSIVE_STRENGTH);
    json_end(json);
}

bool gltf_write(FILE *stream, const GltfOptions *order, Error *error) {
    Arena *arena = arena_create();
    Glb *glb = glb_create();
    Json *json = glb_json(glb);
    json_object(json, "asset");
    json_string(json, "version", "2.0");
    json_string(json, "generator", "Dowel");
    json_end(json);
    Document document = {
        json, .tree = tree_grow(arena, order->film, order->first_frame, order->end_frame)};
    document.states = first_states(arena, &document.tree);
    document.models = models_write(glb, arena, order->film, order->coarseness);
    write_scene(json, &document.tree);
    json_array(json, "nodes");
    for (int i = 0; i < document.tree.count; i++)
        write_node(&document, i);
    json_end(json);
    write_each(&document, "cameras", BRANCH_CAMERA, write_camera);
    write_extensions(&document, animation_write(glb, &document.tree));
    arena_destroy(arena);
    return glb_finish(glb, stream, error);
}
