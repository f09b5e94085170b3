
#include "author/mocap/internal.h"
#include "core/base/limits.h"
#include "core/base/memory.h"

#include <stdlib.h>
#include <string.h>

// A change that is no larger is the file's rounding.
static const double LEAST_SLIDE = 2e-7; // of the figure's height
static const double LEAST_TURN = 1e-6;  // degrees
static const double LEAST_HEIGHT = 1e-3, FURTHEST = LIMIT_MAGNITUDE / 20.0; // m

enum { YAW, PITCH, ROLL, X, Y, Z, AXES };
static const char *const AXIS_NAMES[AXES] = {"yaw", "pitch", "roll", "x", "y", "z"};

// A node in its parent's frame in the rig; or, for a root, in the film's world.
static Transform converted(const Import *import, int node, int row) {
    const Staging *staging = &import->staging;
    Transform outer = import->bvh.nodes[node].parent < 0
                          ? staging->world
                          : transform_scaled(staging->rig, staging->scale);
    Transform inner = transform_scaled(transform_inverse(&staging->rig), 1 / staging->scale);
    Transform local = capture_local(&import->capture, node, row);
    local = transform_compose(&outer, &local);
    return transform_compose(&local, &inner);
}

// Returns whether it was needed.
static bool add_track(Import *import, Arena *arena, const char *joint, int axis,
                      const double *values) {
    double least = axis < X ? LEAST_TURN : LEAST_SLIDE * import_height(import);
    int rows = import->bvh.row_count;
    bool varies = false;
    for (int row = 1; row < rows && !varies; row++)
        varies = fabs(values[row] - values[0]) > least;
    if (!varies && fabs(values[0]) < least / 2)
        return false;
    import->tracks[import->track_count++] = (ImportTrack){
        joint ? arena_format(arena, "%s.%s", joint, AXIS_NAMES[axis]) : AXIS_NAMES[axis],
        arena_copy(arena, values, varies ? (size_t)rows : 1, sizeof *values), axis < X, varies};
    return true;
}

// A lone root's travel and heading are the actor's, so that the proof sees a figure that walks.
static void add_tracks(Import *import, Arena *arena, int node, double *columns) {
    const BvhFile *bvh = &import->bvh;
    bool leads = node == 0 && bvh->nodes[0].end == bvh->node_count;
    size_t rows = bvh->nodes[node].channel_count ? (size_t)bvh->row_count : 1;
    Vec3 offset = leads ? (Vec3){0, 0, 0} : converted(import, node, 0).origin;
    import->offsets[node] = offset;
    Angles angles = {0, 0, 0};
    Vec3 slide = {0, 0, 0};
    for (size_t row = 0; row < (size_t)bvh->row_count; row++) {
        if (row < rows) {
            Transform local = converted(import, node, (int)row);
            angles = euler_nearest(&local, angles);
            slide = vec_sub(local.origin, offset);
        }
        const double values[AXES] = {angles.yaw, angles.pitch, angles.roll,
                                     slide.x,    slide.y,      slide.z};
        for (size_t axis = 0; axis < AXES; axis++)
            columns[axis * (size_t)bvh->row_count + row] = values[axis];
    }
    for (int axis = 0; axis < AXES; axis++) {
        bool is_actors = leads && (axis == YAW || axis >= X);
        if (add_track(import, arena, is_actors ? NULL : bvh->nodes[node].name, axis,
                      columns + (size_t)axis * (size_t)bvh->row_count) &&
            axis >= X && !is_actors)
            import->slides[node] = true;
    }
    import->sliding_count += import->slides[node];
    import->joint_count++;
}

static bool check_limits(const Import *import, Origin origin, Report *report) {
    const Staging *staging = &import->staging;
    double furthest = fmax(vec_length(staging->low), vec_length(staging->high));
    for (int i = 0; i < import->bvh.node_count; i++)
        furthest = fmax(furthest, vec_length(import->offsets[i]));
    if (!(import_height(import) >= LEAST_HEIGHT && furthest <= FURTHEST))
        return report_error(report, origin,
                            "at a scale of %g the figure is %g m tall and goes %g m from the "
                            "origin, which no film can show; try another --scale",
                            staging->scale, import_height(import), furthest);
    for (const ImportTrack *track = import->tracks; track < import->tracks + import->track_count;
         track++)
        for (int row = 0; track->varies && row < import->bvh.row_count; row++)
            if (!(fabs(track->values[row]) <= LIMIT_MAGNITUDE))
                return report_error(report, origin,
                                    "%s passes a million in frame %d; split the take", track->name,
                                    row);
    return true;
}

static const char *title_of(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path,
               *dot = strrchr(name, '.');
    return arena_text(arena, name, dot && dot > name ? (size_t)(dot - name) : strlen(name));
}

Import *import_bvh(Arena *arena, const char *bytes, size_t size, const char *path,
                   ImportChoices choices, Report *report) {
    Import *import = ARENA_NEW(arena, Import, 1);
    const BvhFile *bvh = &import->bvh;
    if (!bvh_read(&import->bvh, arena, bytes, size, path, report))
        return NULL;
    // Joints with no channels cost a file no bytes, so its size alone does not bound the work.
    if ((double)bvh->node_count * bvh->row_count > LIMIT_NODES) {
        report_error(
            report, (Origin){.file = path},
            "%d joints and End Sites in each of %d frames are more than %d in all; split the take",
            bvh->node_count, bvh->row_count, LIMIT_NODES);
        return NULL;
    }
    import->title = title_of(arena, path);
    import->capture = capture_study(arena, bvh);
    import->anatomy = anatomy_find(arena, &import->capture);
    import->blocks = mannequin_make(arena, &import->anatomy);
    import->staging =
        staging_plan(arena, &import->capture, &import->blocks, choices.scale, choices.keeps_axes);
    import->offsets = ARENA_NEW(arena, Vec3, bvh->node_count);
    import->slides = ARENA_NEW(arena, bool, bvh->node_count);
    import->tracks = ARENA_NEW(arena, ImportTrack, AXES * bvh->node_count);
    double *columns = memory_alloc(AXES * (size_t)bvh->row_count, sizeof *columns);
    for (int node = 0; node < bvh->node_count; node++)
        if (!bvh->nodes[node].is_end_site)
            add_tracks(import, arena, node, columns);
    free(columns);
    return check_limits(import, (Origin){.file = path}, report) ? import : NULL;
}
