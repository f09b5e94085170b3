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
    Stage *stage;
    Plan plan;
    Fingerprint picture;
    int votes; // shares that were made from this film in this way
} Way;

typedef struct {
    const char *path;
    Label label;
    Way *way;    // NULL when the file was turned down for its label
    off_t place; // of the next chunk
} Share;

struct Gathering {
    GatherOrder order;
    Arena *arena;
    Share *shares; // one for each path
    Way *ways;
    int way_count;
    const Way *chosen;
    Share **by_number; // from 0
    int complaints;
};

__attribute__((format(printf, 2, 3))) static void complain(Gathering *gathering, const char *format,
                                                           ...) {
    va_list arguments;
    va_start(arguments, format);
    gathering->order.complain(arena_format_list(gathering->arena, format, arguments));
    va_end(arguments);
    gathering->complaints++;
}

static void turn_down(Gathering *gathering, const Share *share, const char *why) {
    complain(gathering, "%s: share %d of %d %s", share->path, share->label.portion.number,
             share->label.portion.count, why);
}

static bool read_label(Gathering *gathering, Share *share) {
    static const char *const FAULTS[] = {
        [LABEL_ABSENT] = "this is not a share, or is damaged; `dowel render --chunk` makes one",
        [LABEL_OTHER_VERSION] = "this share is from another build of Dowel, or is damaged",
        [LABEL_DAMAGED] = "this share is damaged"};
    FILE *stream = record_open(share->path);
    if (!stream) {
        complain(gathering, "%s: cannot read this share: %s", share->path, strerror(errno));
        return false;
    }
    LabelReading reading = share_read_label(stream, &share->label);
    share->place = ftello(stream);
    fclose(stream);
    if (reading != LABEL_READ)
        complain(gathering, "%s: %s", share->path, FAULTS[reading]);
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
static Way *find_way(Gathering *gathering, const Label *label, Error *error) {
    const GatherOrder *order = &gathering->order;
    Way *way = gathering->ways;
    for (; way < gathering->ways + gathering->way_count; way++)
        if (same_way(&way->label, label))
            return way;
    gathering->way_count++;
    way->label = *label;
    way->stage = stage_create(order->film, (RenderOptions){.width = label->width,
                                                           .height = label->height,
                                                           .quality = label->quality,
                                                           .scalar = order->scalar,
                                                           .pool = order->pool});
    if (!plan_make(&way->plan, order->film, way->stage, label->range, order->scalar, error))
        return NULL;
    Stamp stamp = order->stamp;
    stamp.layers = label->layers;
    plan_stamp(&way->plan, stamp);
    way->picture = plan_fingerprint(&way->plan);
    return way;
}

// Gives a way to each share that is of this build and this film.
static bool read_labels(Gathering *gathering, Error *error) {
    static const char OTHER_FILM[] = "is from another film, or the picture has been edited since";
    const GatherOrder *order = &gathering->order;
    Fingerprint build;
    if (!build_fingerprint(&build, order->scalar, error))
        return false;
    for (int i = 0; i < order->path_count; i++) {
        Share *share = &gathering->shares[i];
        share->path = order->paths[i];
        if (!read_label(gathering, share))
            continue;
        if (!fingerprint_equal(share->label.build, build)) {
            turn_down(gathering, share, "is from another build of Dowel, libavcodec or libx264");
            continue;
        }
        if (!film_has_range(order->film, &share->label)) {
            turn_down(gathering, share, OTHER_FILM);
            continue;
        }
        Way *way = find_way(gathering, &share->label, error);
        if (!way)
            return false;
        if (fingerprint_equal(share->label.picture, way->picture)) {
            share->way = way;
            way->votes++;
        } else {
            turn_down(gathering, share, OTHER_FILM);
        }
    }
    return true;
}

// That of most shares, or else of the first. NULL when no share has one.
static const Way *commonest_way(const Gathering *gathering) {
    const Way *best = NULL;
    for (const Way *way = gathering->ways; way < gathering->ways + gathering->way_count; way++)
        if (way->votes > (best ? best->votes : 0))
            best = way;
    return best;
}

static const char *describe(const Gathering *gathering, const Label *label) {
    Arena *arena = gathering->arena;
    return arena_format(
        arena, "%d share%s, %dx%d, %s quality, %s%s", label->portion.count,
        label->portion.count == 1 ? "" : "s", label->width, label->height,
        quality_name(label->quality),
        label->cards
            ? "the whole film"
            : arena_format(arena, "%df to %df with no cards", label->range.first, label->range.end),
        label->layers ? arena_format(arena, ", with %s",
                                     gathering->order.stamp.describe(arena, label->layers))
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

static void seat_share(Gathering *gathering, Share *share) {
    Arena *arena = gathering->arena;
    if (share->way != gathering->chosen) {
        turn_down(gathering, share,
                  arena_format(arena, "was made with other options (%s) than the rest (%s)",
                               describe(gathering, &share->label),
                               describe(gathering, &gathering->chosen->label)));
        return;
    }
    Share **seat = &gathering->by_number[share->label.portion.number - 1];
    if (*seat)
        turn_down(gathering, share,
                  arena_format(arena, "is repeated: it was first given as %s", (*seat)->path));
    else
        *seat = share;
    if (!holds_its_chunks(share))
        turn_down(gathering, share, "is damaged or cut short");
}

static void name_the_missing(Gathering *gathering) {
    int count = gathering_share_count(gathering);
    for (int first = 0, end; first < count; first = end + 1) {
        for (end = first; end < count && !gathering->by_number[end];)
            end++;
        if (end - first > MOST_MISSING_LISTED)
            complain(gathering, "shares %d to %d of %d are missing", first + 1, end, count);
        else
            for (int i = first; i < end; i++)
                complain(gathering, "share %d of %d is missing", i + 1, count);
    }
}

static bool gather(Gathering *gathering, Error *error) {
    if (!read_labels(gathering, error))
        return false;
    gathering->chosen = commonest_way(gathering);
    if (gathering->chosen) {
        gathering->by_number =
            ARENA_NEW(gathering->arena, Share *, gathering_share_count(gathering));
        for (int i = 0; i < gathering->order.path_count; i++)
            if (gathering->shares[i].way)
                seat_share(gathering, &gathering->shares[i]);
        name_the_missing(gathering);
    }
    return (gathering->chosen && !gathering->complaints) ||
           error_set(error, "the shares were not joined");
}

Gathering *gathering_create(const GatherOrder *order, Error *error) {
    Arena *arena = arena_create();
    Gathering *gathering = ARENA_NEW(arena, Gathering, 1);
    *gathering = (Gathering){.order = *order,
                             .arena = arena,
                             .shares = ARENA_NEW(arena, Share, order->path_count),
                             .ways = ARENA_NEW(arena, Way, order->path_count)};
    if (gather(gathering, error))
        return gathering;
    gathering_destroy(gathering);
    return NULL;
}

void gathering_destroy(Gathering *gathering) {
    for (int i = 0; i < gathering->way_count; i++) {
        plan_release(&gathering->ways[i].plan);
        stage_destroy(gathering->ways[i].stage);
    }
    arena_destroy(gathering->arena);
}

const Plan *gathering_plan(const Gathering *gathering) {
    return &gathering->chosen->plan;
}

int gathering_share_count(const Gathering *gathering) {
    return gathering->chosen->label.portion.count;
}

// Each file is opened anew for each chunk, as there may be more shares than a process can have
// open.
bool gathering_read(Gathering *gathering, int chunk, Packets *footage, Error *error) {
    const Plan *plan = gathering_plan(gathering);
    Share *share = gathering->by_number[chunk % gathering_share_count(gathering)];
    FILE *stream = record_open(share->path);
    bool read = stream && fseeko(stream, share->place, SEEK_SET) == 0 &&
                plan_read_footage(plan, &plan->chunks[chunk], stream, footage);
    if (stream) {
        share->place = ftello(stream);
        fclose(stream);
    }
    return read || error_set(error, "%s: this share changed while it was being read", share->path);
}
