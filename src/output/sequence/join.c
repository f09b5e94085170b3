#include "output/sequence/join.h"

#include "core/base/memory.h"
#include "output/sequence/build.h"
#include "output/sequence/record.h"

#include <errno.h>
#include <string.h>

// Longer runs of missing shares are given by their ends.
enum { MOST_MISSING_LISTED = 20 };

// One way to render the film, and to share it out, that some label speaks of.
typedef struct {
    Label label; // the first that did
    RenderContext *context;
    Plan plan;
    Fingerprint picture;
    int votes; // shares that were made from this film in this way
} ShareDifference;

typedef struct {
    const char *path;
    Label label;
    ShareDifference *way; // NULL when the file was turned down for its label
    off_t place;          // of the next chunk
} Share;

struct ShareSet {
    JoinJob job;
    Arena *arena;
    Share *shares; // one for each path
    ShareDifference *ways;
    int way_count;
    const ShareDifference *chosen;
    Share **by_number; // from 0
    int complaints;
};

__attribute__((format(printf, 2, 3))) static void complain(ShareSet *shares, const char *format,
                                                           ...) {
    va_list arguments;
    va_start(arguments, format);
    shares->job.complain(arena_format_list(shares->arena, format, arguments));
    va_end(arguments);
    shares->complaints++;
}

static void turn_down(ShareSet *shares, const Share *share, const char *why) {
    complain(shares, "%s: share %d of %d %s", share->path, share->label.portion.number,
             share->label.portion.count, why);
}

static bool read_label(ShareSet *shares, Share *share) {
    static const char *const FAULTS[] = {
        [LABEL_ABSENT] = "this is not a share, or is damaged; `dowel render --chunk` makes one",
        [LABEL_OTHER_VERSION] = "this share is from another build of Dowel, or is damaged",
        [LABEL_DAMAGED] = "this share is damaged"};
    FILE *stream = record_open(share->path);
    if (!stream) {
        complain(shares, "%s: cannot read this share: %s", share->path, strerror(errno));
        return false;
    }
    LabelReading reading = share_read_label(stream, &share->label);
    share->place = ftello(stream);
    fclose(stream);
    if (reading != LABEL_READ)
        complain(shares, "%s: %s", share->path, FAULTS[reading]);
    return reading == LABEL_READ;
}

static bool same_range(FrameRange a, FrameRange b) {
    return a.first == b.first && a.end == b.end;
}

static bool film_has_range(const Film *film, const Label *label) {
    return label->cards ? same_range(label->range, range_with_cards(film))
                        : label->range.first >= 0 && label->range.end <= film->frame_count;
}

static bool same_way(const Label *a, const Label *b) {
    return a->portion.count == b->portion.count && a->width == b->width && a->height == b->height &&
           a->quality == b->quality && a->layers == b->layers && same_range(a->range, b->range);
}

// NULL only with an error.
static ShareDifference *find_way(ShareSet *shares, const Label *label, Error *error) {
    const JoinJob *job = &shares->job;
    ShareDifference *way = shares->ways;
    for (; way < shares->ways + shares->way_count; way++)
        if (same_way(&way->label, label))
            return way;
    shares->way_count++;
    way->label = *label;
    way->context = context_create(job->film, (RenderOptions){.width = label->width,
                                                             .height = label->height,
                                                             .quality = label->quality,
                                                             .scalar = job->scalar,
                                                             .pool = job->pool});
    if (!plan_make(&way->plan, job->film, way->context, label->range, job->scalar, error))
        return NULL;
    FrameOverlay stamp = job->stamp;
    stamp.layers = label->layers;
    plan_set_overlay(&way->plan, stamp);
    way->picture = plan_fingerprint(&way->plan);
    return way;
}

// Gives a way to each share that is of this build and this film.
static bool read_labels(ShareSet *shares, Error *error) {
    static const char OTHER_FILM[] = "is from another film, or the picture has been edited since";
    const JoinJob *job = &shares->job;
    Fingerprint build;
    if (!build_fingerprint(&build, job->scalar, error))
        return false;
    for (int i = 0; i < job->path_count; i++) {
        Share *share = &shares->shares[i];
        share->path = job->paths[i];
        if (!read_label(shares, share))
            continue;
        if (!fingerprint_equal(share->label.build, build)) {
            turn_down(shares, share, "is from another build of Dowel, libavcodec or libx264");
            continue;
        }
        if (!film_has_range(job->film, &share->label)) {
            turn_down(shares, share, OTHER_FILM);
            continue;
        }
        ShareDifference *way = find_way(shares, &share->label, error);
        if (!way)
            return false;
        if (fingerprint_equal(share->label.picture, way->picture)) {
            share->way = way;
            way->votes++;
        } else {
            turn_down(shares, share, OTHER_FILM);
        }
    }
    return true;
}

// That of most shares, or else of the first. NULL when no share has one.
static const ShareDifference *commonest_way(const ShareSet *shares) {
    const ShareDifference *best = NULL;
    for (const ShareDifference *way = shares->ways; way < shares->ways + shares->way_count; way++)
        if (way->votes > (best ? best->votes : 0))
            best = way;
    return best;
}

static const char *describe(const ShareSet *shares, const Label *label) {
    Arena *arena = shares->arena;
    return arena_format(
        arena, "%d share%s, %dx%d, %s quality, %s%s", label->portion.count,
        label->portion.count == 1 ? "" : "s", label->width, label->height,
        quality_name(label->quality),
        label->cards
            ? "the whole film"
            : arena_format(arena, "%df to %df with no cards", label->range.first, label->range.end),
        label->layers
            ? arena_format(arena, ", with %s", shares->job.stamp.describe(arena, label->layers))
            : "");
}

static bool holds_its_chunks(const Share *share) {
    const Plan *plan = &share->way->plan;
    Portion portion = share->label.portion;
    FILE *stream = record_open(share->path);
    if (!stream)
        return false;
    bool whole = fseeko(stream, share->place, SEEK_SET) == 0;
    for (int i = 0; whole && i < plan_portion_size(plan, portion); i++) {
        Packets footage;
        whole = plan_read_footage(plan, plan_portion_chunk(plan, portion, i), stream, &footage);
        packets_release(&footage);
    }
    whole = whole && fgetc(stream) == EOF;
    fclose(stream);
    return whole;
}

static void seat_share(ShareSet *shares, Share *share) {
    Arena *arena = shares->arena;
    if (share->way != shares->chosen) {
        turn_down(shares, share,
                  arena_format(arena, "was made with other options (%s) than the rest (%s)",
                               describe(shares, &share->label),
                               describe(shares, &shares->chosen->label)));
        return;
    }
    Share **seat = &shares->by_number[share->label.portion.number - 1];
    if (*seat)
        turn_down(shares, share,
                  arena_format(arena, "is repeated: it was first given as %s", (*seat)->path));
    else
        *seat = share;
    if (!holds_its_chunks(share))
        turn_down(shares, share, "is damaged or cut short");
}

static void name_the_missing(ShareSet *shares) {
    int count = share_set_share_count(shares);
    for (int first = 0, end; first < count; first = end + 1) {
        for (end = first; end < count && !shares->by_number[end];)
            end++;
        if (end - first > MOST_MISSING_LISTED)
            complain(shares, "shares %d to %d of %d are missing", first + 1, end, count);
        else
            for (int i = first; i < end; i++)
                complain(shares, "share %d of %d is missing", i + 1, count);
    }
}

static bool gather(ShareSet *shares, Error *error) {
    if (!read_labels(shares, error))
        return false;
    shares->chosen = commonest_way(shares);
    if (shares->chosen) {
        shares->by_number = ARENA_NEW(shares->arena, Share *, share_set_share_count(shares));
        for (int i = 0; i < shares->job.path_count; i++)
            if (shares->shares[i].way)
                seat_share(shares, &shares->shares[i]);
        name_the_missing(shares);
    }
    return (shares->chosen && !shares->complaints) ||
           error_set(error, "the shares were not joined");
}

ShareSet *share_set_create(const JoinJob *job, Error *error) {
    Arena *arena = arena_create();
    ShareSet *shares = ARENA_NEW(arena, ShareSet, 1);
    *shares = (ShareSet){.job = *job,
                         .arena = arena,
                         .shares = ARENA_NEW(arena, Share, job->path_count),
                         .ways = ARENA_NEW(arena, ShareDifference, job->path_count)};
    if (gather(shares, error))
        return shares;
    share_set_destroy(shares);
    return NULL;
}

void share_set_destroy(ShareSet *shares) {
    for (int i = 0; i < shares->way_count; i++) {
        plan_release(&shares->ways[i].plan);
        context_destroy(shares->ways[i].context);
    }
    arena_destroy(shares->arena);
}

const Plan *share_set_plan(const ShareSet *shares) {
    return &shares->chosen->plan;
}

int share_set_share_count(const ShareSet *shares) {
    return shares->chosen->label.portion.count;
}

// Each file is opened anew for each chunk, as there may be more shares than a process can have
// open.
bool share_set_read(ShareSet *shares, int chunk, Packets *footage, Error *error) {
    const Plan *plan = share_set_plan(shares);
    Share *share = shares->by_number[chunk % share_set_share_count(shares)];
    FILE *stream = record_open(share->path);
    bool read = stream && fseeko(stream, share->place, SEEK_SET) == 0 &&
                plan_read_footage(plan, &plan->chunks[chunk], stream, footage);
    if (stream) {
        share->place = ftello(stream);
        fclose(stream);
    }
    return read || error_set(error, "%s: this share changed while it was being read", share->path);
}
