#include "render/frame/renderer.h"

#include "core/base/memory.h"
#include "film/format/digest.h"
#include "render/context/context.h"
#include "render/context/look_digest.h"
#include "render/context/outline.h"

#include <assert.h>
#include <stdlib.h>

// A centroid is taken on a canvas of up to so many pixels, however large its subject is on screen.
enum { CANVAS_PIXELS = 1 << 16, CANVAS_SIDE = 2048 };
static const double FURTHEST_OUTSIDE = 8; // pictures: what lies further off is cut
static const double MOST_ZOOM = 64;

struct Matte {
    RenderContext *context;
    const Take *take;
    Raster *raster;
    Draw *draws;
    uint16_t ids[TILE_PIXELS];
};

typedef struct {
    int64_t pixels, sum_x, sum_y;
} Coverage;

Matte *matte_create(RenderContext *context) {
    Matte *matte = memory_alloc(1, sizeof *matte);
    matte->context = context;
    matte->raster = raster_create();
    matte->draws = memory_alloc((size_t)context->film->piece_count, sizeof(Draw));
    return matte;
}

void matte_destroy(Matte *matte) {
    if (!matte)
        return;
    cache_release(matte->context->caches.takes, matte->take);
    raster_destroy(matte->raster);
    free(matte->draws);
    free(matte);
}

void matte_use_meshes(Matte *matte, int frame) {
    take_seek(&matte->take, matte->context, frame);
}

static void bin(Matte *matte, const bool *pieces, const Pose *pose, const Camera *camera) {
    assert(matte->take);
    Projection projection = camera_projection(camera);
    int count = 0;
    for (int i = 0; i < pose->film->piece_count; i++)
        if (pieces[i] && take_draw(matte->take, pose, i, &projection, &matte->draws[count]))
            matte->draws[count++].first_id = 1U << matte->context->triangle_bits;
    raster_bin(
        matte->raster, matte->draws, count,
        (RasterOptions){camera->width, camera->height, .scalar = matte->context->options.scalar});
}

// `covered` may be NULL.
static void add_tile(Matte *matte, const Camera *camera, int left, int top, Coverage *coverage,
                     bool *covered) {
    int width = camera->width - left < TILE_SIDE ? camera->width - left : TILE_SIDE;
    int height = camera->height - top < TILE_SIDE ? camera->height - top : TILE_SIDE;
    raster_draw_ids(
        matte->raster, left / TILE_SIDE, top / TILE_SIDE,
        &(IdTile){matte->ids, NULL, TILE_SIDE, width, height, matte->context->triangle_bits});
    for (int y = 0; y < height; y++) {
        const uint16_t *row = &matte->ids[(size_t)y * TILE_SIDE]; // of 0 and 1
        int64_t pixels = 0, columns = 0;
        for (int64_t x = 0; x < width; x++) {
            pixels += row[x];
            columns += row[x] * x;
        }
        coverage->pixels += pixels;
        coverage->sum_x += columns + pixels * left;
        coverage->sum_y += pixels * (top + y);
        for (int x = 0; covered && x < width; x++)
            covered[(size_t)(top + y) * (size_t)camera->width + (size_t)(left + x)] = row[x];
    }
}

static Coverage draw(Matte *matte, const bool *pieces, const Pose *pose, const Camera *camera,
                     bool *covered) {
    bin(matte, pieces, pose, camera);
    Rect extent = raster_extent(matte->raster);
    Coverage coverage = {0};
    for (int top = extent.top - extent.top % TILE_SIDE; top < extent.bottom; top += TILE_SIDE)
        for (int left = extent.left - extent.left % TILE_SIDE; left < extent.right;
             left += TILE_SIDE)
            add_tile(matte, camera, left, top, &coverage, covered);
    return coverage;
}

typedef struct {
    Matte *matte;
    const bool *pieces;
    const Pose *pose;
    const Camera *camera;
} CoverageJob;

static void *create_coverage(const void *user) {
    const CoverageJob *job = user;
    Coverage *coverage = memory_alloc(1, sizeof *coverage);
    *coverage = draw(job->matte, job->pieces, job->pose, job->camera, NULL);
    return coverage;
}

static size_t bytes_of_coverage(const void *coverage) {
    (void)coverage;
    return 2 * sizeof(Coverage); // with what the heap adds
}

// As draw(), but kept from one edit to the next.
static Coverage find_coverage(Matte *matte, const bool *pieces, const Pose *pose,
                              const Camera *camera) {
    Digest digest = {0};
    digest_int(&digest, (int64_t)matte->take->key);
    digest_camera(&digest, camera);
    for (int i = 0; i < pose->film->piece_count; i++)
        if (pieces[i] && !pose->hidden[i]) {
            digest_int(&digest, i);
            digest_transforms(&digest, &pose->pieces[i], 1);
        }
    Cache *cache = matte->context->caches.id_readings;
    const Coverage *kept = cache_hold(
        cache, &(CacheRecipe){digest_finish(&digest).low, create_coverage, free,
                              &(CoverageJob){matte, pieces, pose, camera}, bytes_of_coverage});
    Coverage coverage = *kept;
    cache_release(cache, kept);
    return coverage;
}

// Where a piece's box lies, in the camera's pixels. Empty when none of it is in front.
static Aabb piece_outline(const Matte *matte, const Pose *pose, int piece, const Camera *camera) {
    Vantage vantage = vantage_of(camera);
    Corners corners =
        corners_of_box(&pose->pieces[piece], matte->take->meshes[piece]->reach, camera->eye);
    Aabb outline = outline_of(&corners, &vantage);
    Vec3 centre = {camera->centre_x, camera->centre_y, 0};
    return (Aabb){vec_add(centre, vec_scale(outline.low, camera->scale)),
                  vec_add(centre, vec_scale(outline.high, camera->scale))};
}

// The camera with its picture moved and zoomed to hold the pieces in both poses. Whole pixels and
// powers of two keep the samples in the same places from one frame to the next, so that rounding
// does not build up in a sum of changes.
static bool fit_canvas(const Matte *matte, const bool *pieces, const Pose *const poses[2],
                       Camera *camera) {
    Aabb box = AABB_EMPTY;
    for (int k = 0; k < 2; k++)
        for (int i = 0; i < poses[k]->film->piece_count; i++)
            if (pieces[i])
                box = aabb_join(piece_outline(matte, poses[k], i, camera), box);
    double margin = FURTHEST_OUTSIDE * fmax(camera->width, camera->height);
    double left = fmax(box.low.x, -margin), top = fmax(box.low.y, -margin);
    double width = fmin(box.high.x, camera->width + margin) - left;
    double height = fmin(box.high.y, camera->height + margin) - top;
    if (!(width > 0 && height > 0))
        return false;
    double zoom = MOST_ZOOM;
    while (width * height * zoom * zoom > CANVAS_PIXELS || fmax(width, height) * zoom > CANVAS_SIDE)
        zoom /= 2;
    camera->scale *= zoom;
    camera->centre_x = camera->centre_x * zoom - floor(left * zoom);
    camera->centre_y = camera->centre_y * zoom - floor(top * zoom);
    camera->width = (int)(width * zoom) + 2;
    camera->height = (int)(height * zoom) + 2;
    return true;
}

bool matte_centroids(Matte *matte, const bool *pieces, const Pose *const poses[2], Vec3 found[2]) {
    Camera camera = context_camera(matte->context, &poses[0]->view), canvas = camera;
    if (!fit_canvas(matte, pieces, poses, &canvas))
        return false;
    for (int k = 0; k < 2; k++) {
        Coverage coverage = find_coverage(matte, pieces, poses[k], &canvas);
        if (!coverage.pixels)
            return false;
        Vec3 offset = {(double)coverage.sum_x / (double)coverage.pixels + 0.5 - canvas.centre_x,
                       (double)coverage.sum_y / (double)coverage.pixels + 0.5 - canvas.centre_y, 0};
        found[k] = vec_add((Vec3){camera.centre_x, camera.centre_y, 0},
                           vec_scale(offset, camera.scale / canvas.scale));
    }
    return true;
}

double matte_top(const Matte *matte, const bool *pieces, const Pose *pose) {
    double top = -INFINITY;
    for (int i = 0; i < pose->film->piece_count; i++) {
        const Mesh *mesh = matte->take->meshes[i];
        const Transform *place = &pose->pieces[i];
        if (pieces[i] && !pose->hidden[i] &&
            place->origin.y + transform_reach(place, mesh->reach).y > top)
            top = fmax(top, mesh_support(mesh, place, (Vec3){0, 1, 0}).y);
    }
    return top;
}

bool matte_is_framed(const Matte *matte, const bool *pieces, const Pose *pose) {
    const RenderOptions *options = &matte->context->options;
    for (int i = 0; i < pose->film->piece_count; i++)
        if (pieces[i] &&
            view_contains(&pose->view, options->width, options->height, pose->pieces[i].origin))
            return true;
    return false;
}

int matte_cover(Matte *matte, const bool *pieces, const Pose *pose, bool *covered) {
    Camera camera = context_camera(matte->context, &pose->view);
    return (int)draw(matte, pieces, pose, &camera, covered).pixels;
}
