#include "render/cards/figure.h"

#include "core/base/memory.h"

#include <math.h>
#include <stdlib.h>

// The view is orthographic, from the rig's right. It is turned a little toward the front and the
// top, so that left and right joints are seen apart.
static const double VIEW_YAW = -28, VIEW_TILT = 10;
static const Vec3 TO_LIGHT = {0.36, 0.8, 0.48};

// Shares of the drawing's shorter side.
static const double OUTLINE_WIDTH = 0.003, BONE_WIDTH = 0.0055, JOINT_RADIUS = 0.011;
// Of full ink.
static const double OUTLINE_INK = 0.3, SHADED_INK = 0.012, LIT_INK = 0.11;
static const double MESH_TOLERANCE = 0.004; // of a part's size

// The body is supersampled until it has about so many rows.
enum { SAMPLE_ROWS = 1200, MOST_SAMPLES = 3, FULL_INK = 255 };

typedef struct {
    float depth; // grows toward the viewer
    int part;    // 1 + its index, or 0 for none
    float ink;
} BodySample;

typedef struct {
    int width, height, across; // `across` samples span a pixel
    BodySample *samples;
    Vec3 middle;  // of the figure, in the view
    double scale; // samples for each of the rig's units
} Plate;

// In samples, with y running down.
static Vec3 on_plate(const Plate *plate, Vec3 point) {
    Vec3 from = vec_scale(vec_sub(point, plate->middle), plate->scale);
    return (Vec3){plate->width / 2.0 + from.x, plate->height / 2.0 - from.y, from.z};
}

static double edge_function(Vec3 a, Vec3 b, double x, double y) {
    return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
}

static void fill_triangle(Plate *plate, Vec3 a, Vec3 b, Vec3 c, BodySample paint) {
    double area = edge_function(a, b, c.x, c.y);
    if (area >= 0)
        return;
    int left = (int)fmax(fmin(a.x, fmin(b.x, c.x)), 0);
    int right = (int)fmin(fmax(a.x, fmax(b.x, c.x)), plate->width - 1);
    int top = (int)fmax(fmin(a.y, fmin(b.y, c.y)), 0);
    int bottom = (int)fmin(fmax(a.y, fmax(b.y, c.y)), plate->height - 1);
    for (int y = top; y <= bottom; y++)
        for (int x = left; x <= right; x++) {
            double u = edge_function(b, c, x + 0.5, y + 0.5) / area;
            double v = edge_function(c, a, x + 0.5, y + 0.5) / area;
            double w = edge_function(a, b, x + 0.5, y + 0.5) / area;
            BodySample *sample = &plate->samples[(size_t)y * (size_t)plate->width + (size_t)x];
            paint.depth = (float)(u * a.z + v * b.z + w * c.z);
            if (u >= 0 && v >= 0 && w >= 0 && (!sample->part || paint.depth > sample->depth))
                *sample = paint;
        }
}

static void fill_part(Plate *plate, const Mesh *mesh, const Transform *placement, int part) {
    for (int i = 0; i < mesh->triangle_count; i++) {
        Vec3 corners[3];
        for (int k = 0; k < 3; k++)
            corners[k] = on_plate(
                plate, transform_point(placement, mesh_vertex(mesh, mesh->triangles[i][k])));
        double lit = vec_dot(transform_direction(placement, mesh_face_normal(mesh, i)), TO_LIGHT);
        BodySample paint = {0, part + 1, (float)lerp(SHADED_INK, LIT_INK, fmax(lit, 0))};
        fill_triangle(plate, corners[0], corners[1], corners[2], paint);
    }
}

static Transform view_turn(void) {
    Transform tilt = transform_make((Vec3){0}, (Angles){.roll = VIEW_TILT});
    Transform yaw = transform_make((Vec3){0}, (Angles){.yaw = VIEW_YAW});
    return transform_compose(&tilt, &yaw);
}

static Transform part_in_view(const Part *part, const Vec3 *places) {
    Transform view = view_turn(), placement = part->placement;
    placement.origin = vec_add(placement.origin, places[part->joint]);
    return transform_compose(&view, &placement);
}

// By part, and NULL for a hidden one.
static Mesh **mesh_parts(const Rig *rig) {
    Mesh **meshes = memory_alloc((size_t)rig->part_count + 1, sizeof(Mesh *));
    for (int i = 0; i < rig->part_count; i++) {
        const Shape *shape = &rig->parts[i].shape;
        if (!rig->parts[i].hidden)
            meshes[i] = shape_mesh(shape, MESH_TOLERANCE * vec_length(shape_size(shape)));
    }
    return meshes;
}

// Leaves a border for the joints' discs.
static void fit_plate(Plate *plate, const Rig *rig, const Vec3 *places, Mesh *const *meshes) {
    Transform view = view_turn();
    Aabb box = AABB_EMPTY;
    for (int i = 0; i < rig->joint_count; i++)
        aabb_include(&box, transform_point(&view, places[i]));
    for (int i = 0; i < rig->part_count; i++) {
        Transform placement = part_in_view(&rig->parts[i], places);
        for (int k = 0; meshes[i] && k < meshes[i]->vertex_count; k++)
            aabb_include(&box, transform_point(&placement, mesh_vertex(meshes[i], (uint32_t)k)));
    }
    Vec3 span = vec_sub(box.high, box.low);
    double border = 4 * JOINT_RADIUS * fmin(plate->width, plate->height);
    double units = fmax(span.x / (plate->width - border), span.y / (plate->height - border));
    plate->middle = vec_scale(vec_add(box.low, box.high), 0.5);
    plate->scale = units > 0 ? 1 / units : 0;
}

// An outline runs wherever the part changes.
static double ink_at(const Plate *plate, int x, int y, int outline) {
    const BodySample *sample = &plate->samples[(size_t)y * (size_t)plate->width + (size_t)x];
    bool parted = (x >= outline && sample[-outline].part != sample->part) ||
                  (y >= outline && sample[-(ptrdiff_t)outline * plate->width].part != sample->part);
    return parted ? OUTLINE_INK : sample->ink;
}

static void resolve_body(const Plate *plate, uint8_t *body) {
    int across = plate->across;
    int outline = (int)ceil(OUTLINE_WIDTH * fmin(plate->width, plate->height) - 0.25);
    for (int y = 0; y < plate->height; y += across)
        for (int x = 0; x < plate->width; x += across) {
            double sum = 0;
            for (int k = 0; k < across * across; k++)
                sum += ink_at(plate, x + k % across, y + k / across, outline);
            *body++ = (uint8_t)round(FULL_INK * sum / (across * across));
        }
}

// A capsule between two places on the plate, antialiased by distance. `radius` is in pixels.
static void stroke(const Plate *plate, Vec3 from, Vec3 to, double radius, uint8_t *graph) {
    int width = plate->width / plate->across, height = plate->height / plate->across;
    Vec3 a = {from.x / plate->across, from.y / plate->across, 0};
    Vec3 b = {to.x / plate->across, to.y / plate->across, 0};
    int right = (int)fmin(fmax(a.x, b.x) + radius + 1, width - 1);
    int bottom = (int)fmin(fmax(a.y, b.y) + radius + 1, height - 1);
    for (int y = (int)fmax(fmin(a.y, b.y) - radius - 1, 0); y <= bottom; y++)
        for (int x = (int)fmax(fmin(a.x, b.x) - radius - 1, 0); x <= right; x++) {
            double distance = vec_distance_to_segment((Vec3){x + 0.5, y + 0.5, 0}, a, b);
            uint8_t *dot = &graph[(size_t)y * (size_t)width + (size_t)x];
            *dot = (uint8_t)fmax(*dot, round(FULL_INK * clamp(radius + 0.5 - distance, 0, 1)));
        }
}

static void draw_graph(const Plate *plate, const Rig *rig, const Vec3 *places, uint8_t *graph) {
    Transform view = view_turn();
    double side = fmin(plate->width, plate->height) / plate->across;
    for (int i = 0; i < rig->joint_count; i++) {
        Vec3 joint = on_plate(plate, transform_point(&view, places[i]));
        stroke(plate, joint, joint, JOINT_RADIUS * side, graph);
        int parent = rig->joints[i].parent;
        if (parent >= 0)
            stroke(plate, joint, on_plate(plate, transform_point(&view, places[parent])),
                   BONE_WIDTH / 2 * side, graph);
    }
}

FigureDrawing figure_draw(const Rig *rig, int width, int height) {
    int across = (int)clamp(SAMPLE_ROWS / fmax(width / 3.0, height), 1, MOST_SAMPLES);
    Plate plate = {across * width, across * height, .across = across};
    plate.samples = memory_alloc((size_t)plate.width * (size_t)plate.height, sizeof *plate.samples);
    Vec3 *places = rig_rest_places(rig);
    Mesh **meshes = mesh_parts(rig);
    fit_plate(&plate, rig, places, meshes);
    for (int i = 0; i < rig->part_count; i++) {
        if (!meshes[i])
            continue;
        Transform placement = part_in_view(&rig->parts[i], places);
        fill_part(&plate, meshes[i], &placement, i);
        mesh_destroy(meshes[i]);
    }
    free(meshes);
    size_t count = (size_t)width * (size_t)height;
    FigureDrawing drawing = {memory_alloc(count, 1), memory_alloc(count, 1)};
    resolve_body(&plate, drawing.body);
    draw_graph(&plate, rig, places, drawing.graph);
    free(places);
    free(plate.samples);
    return drawing;
}

void figure_digest(Digest *digest, const Rig *rig) {
    digest_int(digest, rig->joint_count);
    for (const Joint *joint = rig->joints; joint < rig->joints + rig->joint_count; joint++) {
        digest_int(digest, joint->parent);
        digest_bytes(digest, &joint->offset, sizeof joint->offset);
    }
    for (const Part *part = rig->parts; part < rig->parts + rig->part_count; part++) {
        if (part->hidden)
            continue;
        digest_int(digest, part->joint);
        digest_bytes(digest, &part->placement, sizeof part->placement);
        shape_digest(&part->shape, digest);
    }
}
