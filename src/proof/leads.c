#include "proof/leads.h"

#include "proof/excerpt.h"
#include "proof/trial.h"

enum { MOST_LEADS = 5 };
static const double LEAST_SHARE = 0.08;
static const double NO_SHIFT = 1e-7; // m

typedef struct {
    Inquiry inquiry;
    Trial *trial;
    const Mover *movers;
    int count;
    double *effects; // by mover; never negative
    Vec3 change;     // of the signal, with nothing held
    Vec3 way;        // a unit of the change that the measure looks for
} Search;

static double total_effect(const Search *search) {
    double total = 0;
    for (int i = 0; i < search->count; i++)
        total += search->effects[i];
    return total;
}

// How much of the signal's change is lost when the mover that is held stands still.
static double lost_change(const Search *search) {
    Vec3 lost = vec_sub(search->change, trial_change(search->trial));
    double effect = search->inquiry.either_way ? vec_length(lost) : vec_dot(lost, search->way);
    return effect > 1e-9 ? effect : 0;
}

// With `bystanders`, tries those that move only other parts, which may hide or reveal the signal's.
static void weigh_by_signal(Search *search, bool bystanders) {
    for (int i = 0; i < search->count; i++) {
        trial_hold(search->trial, &search->movers[i]);
        bool moves_subject = trial_subject_shift(search->trial) > NO_SHIFT;
        if (bystanders ? !moves_subject && trial_any_shift(search->trial) > NO_SHIFT
                       : moves_subject)
            search->effects[i] = lost_change(search);
    }
}

static void weigh_by_movement(Search *search) {
    for (int i = 0; i < search->count; i++) {
        trial_hold(search->trial, &search->movers[i]);
        double shift = trial_subject_shift(search->trial);
        search->effects[i] = shift > NO_SHIFT ? shift : 0;
    }
}

static void weigh(Search *search) {
    search->change = trial_change(search->trial);
    Change wanted = search->inquiry.measure->change;
    double size = vec_length(search->change);
    search->way = wanted == CHANGE_MOVES && size > 0
                      ? vec_scale(search->change, 1 / size)
                      : (Vec3){wanted == CHANGE_FALLS ? -1 : 1, 0, 0};
    if (size > 1e-9) {
        weigh_by_signal(search, false);
        if (total_effect(search) < size / 2)
            weigh_by_signal(search, true);
    }
    if (total_effect(search) == 0 && search->inquiry.either_way)
        weigh_by_movement(search);
}

// A leg that takes no step is baked to follow the body. So its effect goes to the keys that would
// otherwise drag its foot, by how far each would.
static void pass_to_body(Search *search, int leg, double *drags) {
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

static bool is_baked_from(const Search *search, const Mover *mover) {
    for (const Mover *leg = search->movers; leg < search->movers + search->count; leg++) {
        if (leg->actor == mover->actor && leg->foot >= 0) {
            trial_hold(search->trial, mover);
            return trial_foot_shift(search->trial, -1) > NO_SHIFT;
        }
    }
    return false;
}

static int take_greatest(Arena *arena, Search *search, Excerpt excerpt, Lead *leads) {
    double total = total_effect(search);
    int count = 0;
    for (; total > 0 && count < MOST_LEADS; count++) {
        int best = 0;
        for (int i = 1; i < search->count; i++)
            best = search->effects[i] > search->effects[best] ? i : best;
        double share = search->effects[best] / total;
        if (count && share < LEAST_SHARE)
            break;
        search->effects[best] = 0;
        leads[count] = excerpt_lead(arena, excerpt, &search->movers[best]);
        leads[count].share = share;
        leads[count].baked = is_baked_from(search, &search->movers[best]);
    }
    return count;
}

int leads_find(Arena *arena, const Trace *trace, Inquiry inquiry, const Lead **leads) {
    const Film *film = trace->film;
    Arena *scratch = arena_create();
    Search search = {inquiry,
                     .trial = trial_create(trace, &film->measures.signals[inquiry.measure->signal],
                                           inquiry.first, inquiry.last, inquiry.camera_frame)};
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
    Lead *found = ARENA_NEW(arena, Lead, MOST_LEADS);
    int count = take_greatest(arena, &search, excerpt, found);
    trial_destroy(search.trial);
    arena_destroy(scratch);
    *leads = found;
    return count;
}
