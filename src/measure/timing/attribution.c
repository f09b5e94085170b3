#include "measure/timing/attribution.h"

#include "measure/timing/excerpt.h"
#include "measure/timing/trial.h"

enum { MOST_RANKED = 5 };
static const double LEAST_SHARE = 0.08;
static const double NO_SHIFT = 1e-7, LEAST_DRAG = 0.003; // m

typedef struct {
    Inquiry inquiry;
    Trial *trial;
    SignalKind kind;
    const Mover *movers;
    int count;
    double *effects; // by mover; never negative
    Vec3 change;     // of the signal, with nothing held
    Vec3 way;        // a unit of the change that the measure looks for
    bool *taken;     // by mover: it has a lead
    Attribution *leads;
    int lead_count;
} AttributionSearch;

static double total_effect(const AttributionSearch *search) {
    double total = 0;
    for (int i = 0; i < search->count; i++)
        total += search->effects[i];
    return total;
}

// How much of the signal's change is lost when the mover that is held stands still.
static double lost_change(const AttributionSearch *search) {
    Vec3 lost = vec_sub(search->change, trial_change(search->trial));
    double effect = search->inquiry.either_way ? vec_length(lost) : vec_dot(lost, search->way);
    return effect > 1e-9 ? effect : 0;
}

// With `bystanders`, tries those that move only other parts, which may hide or reveal the signal's.
static void weigh_by_signal(AttributionSearch *search, bool bystanders) {
    for (int i = 0; i < search->count; i++) {
        trial_hold(search->trial, &search->movers[i]);
        bool moves_subject = trial_subject_shift(search->trial) > NO_SHIFT;
        if (bystanders ? !moves_subject && trial_any_shift(search->trial) > NO_SHIFT
                       : moves_subject)
            search->effects[i] = lost_change(search);
    }
}

static void weigh_by_movement(AttributionSearch *search) {
    for (int i = 0; i < search->count; i++) {
        trial_hold(search->trial, &search->movers[i]);
        double shift = trial_subject_shift(search->trial);
        search->effects[i] = shift > NO_SHIFT ? shift : 0;
    }
}

static void weigh(AttributionSearch *search) {
    search->change = trial_change(search->trial);
    Change wanted = search->inquiry.measure->change;
    double size = vec_length(search->change);
    search->way = !change_has_direction(wanted) && size > 0
                      ? vec_scale(search->change, 1 / size)
                      : (Vec3){wanted == CHANGE_FALLS ? -1 : 1, 0, 0};
    if (size > 1e-9) {
        weigh_by_signal(search, false);
        if (search->kind == SIGNAL_PIXELS && total_effect(search) < size / 2)
            weigh_by_signal(search, true);
    }
    if (total_effect(search) == 0 && search->inquiry.either_way)
        weigh_by_movement(search);
}

// A leg that takes no step is baked to follow the body. So its effect goes to the keys that would
// otherwise drag its foot, by how far each would.
static void pass_to_body(AttributionSearch *search, int leg, double *drags) {
    const Mover *baked = &search->movers[leg];
    double total = 0;
    for (int i = 0; i < search->count; i++) {
        drags[i] = 0;
        if (search->movers[i].actor != baked->actor || search->movers[i].foot >= 0)
            continue;
        trial_hold(search->trial, &search->movers[i]);
        total += drags[i] = trial_foot_shift(search->trial, baked->foot);
    }
    if (total <= NO_SHIFT)
        return;
    for (int i = 0; i < search->count; i++)
        search->effects[i] += search->effects[leg] * drags[i] / total;
    search->effects[leg] = 0;
}

static bool is_baked_from(const AttributionSearch *search, const Mover *mover) {
    for (const Mover *leg = search->movers; leg < search->movers + search->count; leg++) {
        if (leg->actor == mover->actor && leg->foot >= 0) {
            trial_hold(search->trial, mover);
            return trial_foot_shift(search->trial, -1) > NO_SHIFT;
        }
    }
    return false;
}

static void take(Arena *arena, AttributionSearch *search, Excerpt excerpt, int mover,
                 double share) {
    Attribution *lead = &search->leads[search->lead_count++];
    *lead = excerpt_lead(arena, excerpt, &search->movers[mover]);
    lead->share = share;
    lead->baked = is_baked_from(search, &search->movers[mover]);
    search->taken[mover] = true;
}

static void take_greatest(Arena *arena, AttributionSearch *search, Excerpt excerpt, double total) {
    while (search->lead_count < MOST_RANKED) {
        int best = -1;
        for (int i = 0; i < search->count; i++)
            if (!search->taken[i] && (best < 0 || search->effects[i] > search->effects[best]))
                best = i;
        if (best < 0 || (search->lead_count && search->effects[best] < LEAST_SHARE * total))
            return;
        take(arena, search, excerpt, best, search->effects[best] / total);
    }
}

// A body's keys, its gait's weight and its steps must move together, or the feet are left out of
// reach. So when one of them is named, so are the rest that are at work.
static void take_footwork(Arena *arena, AttributionSearch *search, Excerpt excerpt, double total) {
    bool *named = ARENA_NEW(arena, bool, excerpt.film->actor_count);
    for (int i = 0; i < search->count; i++)
        if (search->taken[i] && is_baked_from(search, &search->movers[i]))
            named[search->movers[i].actor] = true;
    for (int i = 0; i < search->count; i++) {
        const Mover *mover = &search->movers[i];
        if (search->taken[i] || !named[mover->actor] || mover_swings(excerpt.film, mover))
            continue;
        trial_hold(search->trial, mover);
        if (mover->foot >= 0 ? !excerpt_has_step(excerpt, mover)
                             : trial_foot_shift(search->trial, -1) < LEAST_DRAG)
            continue;
        take(arena, search, excerpt, i, search->effects[i] / total);
        Attribution *lead = &search->leads[search->lead_count - 1];
        lead->note = arena_format(arena, "the feet need it to keep pace%s%s",
                                  lead->note ? "; " : "", lead->note ? lead->note : "");
    }
}

int attribution_find(Arena *arena, const Trace *trace, Inquiry inquiry, const Attribution **leads) {
    const Film *film = trace->film;
    Arena *scratch = arena_create();
    const Signal *signal = &film->measures.signals[inquiry.measure->signal];
    AttributionSearch search = {
        inquiry, trial_create(trace, signal, inquiry.first, inquiry.last, inquiry.camera_frame),
        .kind = signal->kind};
    search.count = movers_find(scratch, film, &search.movers);
    search.effects = ARENA_NEW(scratch, double, search.count);
    weigh(&search);
    Excerpt excerpt = {film, film_time(film, inquiry.first), film_time(film, inquiry.last),
                       inquiry.shift};
    double *drags = ARENA_NEW(scratch, double, search.count);
    for (int i = 0; i < search.count; i++)
        if (search.movers[i].foot >= 0 && search.effects[i] > 0 &&
            !excerpt_has_step(excerpt, &search.movers[i]))
            pass_to_body(&search, i, drags);
    search.taken = ARENA_NEW(scratch, bool, search.count);
    search.leads = ARENA_NEW(scratch, Attribution, search.count);
    double total = total_effect(&search);
    if (total > 0)
        take_greatest(arena, &search, excerpt, total);
    if (inquiry.shift != 0)
        take_footwork(arena, &search, excerpt, total);
    *leads = arena_copy(arena, search.leads, (size_t)search.lead_count, sizeof(Attribution));
    trial_destroy(search.trial);
    arena_destroy(scratch);
    return search.lead_count;
}
