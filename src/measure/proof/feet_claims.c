// The claims on planted feet and on gait.
#include "measure/proof/claim_list.h"

static const double MOST_BACKWARD_BEND = 5; // degrees: a straight leg may lock a little past it
// For there to be a walk to judge, at a stature of 1: m/s, and m over planted feet.
static const double LEAST_SPEED = 0.01, LEAST_WALK = 0.1;
static const double LEAST_MOVE = 0.02; // m likewise, for a limit that the film declares

// Why nothing of the actor's feet can be measured, or NULL.
static const char *why_no_stance(const Ledger *ledger) {
    const Footfalls *footfalls = &ledger->measured->footfalls;
    return !footfalls->foot_count     ? "its rig has no `feet`"
           : !footfalls->stance_count ? "no foot is ever planted"
                                      : NULL;
}

// Fails a limit that the film declares, and says nothing of one that it does not.
static void fail_if_declared(Ledger *ledger, const char *check, const char *what, Limit limit,
                             const char *why) {
    if (limit.declared)
        add_unmeasured(ledger, check, what, why, TEXT("`%s: %g`", check, limit.most));
}

static void add_foot_length(Ledger *ledger, const char *check, const char *what, Worst worst,
                            Limit limit) {
    add_figure(ledger, check, what, worst, ledger->actor->rig->feet[worst.item].name, limit, 1000,
               " mm");
}

static void claim_slip(Ledger *ledger, int index) {
    const Passage *passage = &ledger->standard->passages[index];
    const PassageFigures *figures = &ledger->measured->footfalls.passages[index];
    const char *largest = TEXT("T4, %s, largest slip in a frame", passage->name);
    const char *mean = TEXT("T4, %s, mean slip in a frame", passage->name);
    if (!figures->planted_steps) {
        const char *why = !figures->frames        ? "the film has no such frames"
                          : why_no_stance(ledger) ? why_no_stance(ledger)
                                                  : "no foot stays planted then";
        fail_if_declared(ledger, "slip", largest, passage->slip, why);
        fail_if_declared(ledger, "mean_slip", mean, passage->mean_slip, why);
        return;
    }
    add_foot_length(ledger, "slip", largest, figures->slip, passage->slip);
    if (index == PASSAGE_WALKING || isfinite(passage->mean_slip.most))
        add_figure(ledger, "mean_slip", mean, (Worst){.value = passage_mean_slip(figures)}, NULL,
                   passage->mean_slip, 1000, " mm");
}

// "120 mm above set.floor"
static const char *say_height(Ledger *ledger, const Lapse *lapse) {
    const char *surface =
        lapse->piece < 0 ? "the ground" : ledger->proof->film->pieces[lapse->piece].name;
    if (isinf(lapse->height))
        return "with nothing drawn under it";
    return TEXT(fabs(lapse->height) < 0.1 ? "%.3g mm %s %s" : "%.0f mm %s %s",
                fabs(lapse->height) * 1000, lapse->height < 0 ? "below the top of" : "above",
                surface);
}

static void claim_support(Ledger *ledger) {
    const Film *film = ledger->proof->film;
    const Lapse *standing = &ledger->measured->support.standing;
    const Lapse *skating = &ledger->measured->support.skating;
    const char *found = "none";
    if (standing->frames) {
        found = TEXT("%s stands for %.2f s %s", ledger->actor->rig->feet[standing->foot].name,
                     film_time(film, standing->frames), say_height(ledger, standing));
        if (standing->piece >= 0 && !film->pieces[standing->piece].part->ground)
            found = TEXT("%s, which is not marked `ground: true`", found);
    }
    add_measured(ledger, "support", "feet that stand on nothing", found, "none",
                 standing->frames ? standing->first_frame : -1, !standing->frames);
    double limit = support_skating_limit(ledger->actor);
    found = skating->distance > 0
                ? TEXT("%.3f m in %.2f s, %s", skating->distance, film_time(film, skating->frames),
                       say_height(ledger, skating))
                : "none";
    add_measured(ledger, "skating", "skating, with no foot down", found, TEXT("%.2g m", limit),
                 skating->distance > 0 ? skating->first_frame : -1, skating->distance <= limit);
}

// Baking puts feet only on what is marked as ground, so any other part is the likely cause.
static const char *say_sunk_foot(Ledger *ledger) {
    const Footfalls *footfalls = &ledger->measured->footfalls;
    Worst depth = footfalls->depth;
    const char *foot = ledger->actor->rig->feet[depth.item].name;
    int ground = footfalls_at(footfalls, depth.frame, depth.item)->drawn.ground;
    const Piece *pieces = ledger->proof->film->pieces;
    return ground < 0 || pieces[ground].part->ground || depth.value <= ledger->standard->depth.most
               ? foot
               : TEXT("%s in %s, which is not marked `ground: true`", foot, pieces[ground].name);
}

void claim_feet(Ledger *ledger) {
    static const char DRIFT[] = "T4, largest drift in one stance";
    static const char DEPTH[] = "T4, deepest foot in the ground";
    const Footfalls *footfalls = &ledger->measured->footfalls;
    const Standard *standard = ledger->standard;
    int planted_steps = 0;
    for (int i = 0; i < standard->passage_count; i++) {
        claim_slip(ledger, i);
        planted_steps += footfalls->passages[i].planted_steps;
    }
    const char *why = why_no_stance(ledger) ? why_no_stance(ledger) : "no foot stays planted";
    if (planted_steps) {
        add_foot_length(ledger, "drift", DRIFT, footfalls->drift, standard->drift);
    } else {
        if (footfalls->foot_count && !standard->usual.slip.declared)
            add_unmeasured(ledger, "slip", "T4, slip and drift", why, NULL);
        fail_if_declared(ledger, "slip", "T4, largest slip in a frame", standard->usual.slip, why);
        fail_if_declared(ledger, "mean_slip", "T4, mean slip in a frame", standard->usual.mean_slip,
                         why);
        fail_if_declared(ledger, "drift", DRIFT, standard->drift, why);
    }
    if (footfalls->stance_count)
        add_figure(ledger, "depth", DEPTH, footfalls->depth, say_sunk_foot(ledger), standard->depth,
                   1000, " mm");
    else
        fail_if_declared(ledger, "depth", DEPTH, standard->depth, why);
    if (footfalls->foot_count)
        claim_support(ledger);
}

static const char *way_name(int way) {
    return way > 0 ? "forward" : "back";
}

static void claim_leg(Ledger *ledger, const Foot *foot, const LegFigures *leg) {
    Limit allowed = ledger->standard->wrong_sweeps;
    if (leg->tailward + leg->headward + leg->wrong)
        add_limited(ledger, "wrong_sweeps", TEXT("%s, sweep of each stance", foot->name),
                    TEXT("%d tailward going forward, %d headward going back, %d the wrong way",
                         leg->tailward, leg->headward, leg->wrong),
                    allowed,
                    allowed.most < 1 ? "none the wrong way"
                                     : TEXT("%g the wrong way", allowed.most),
                    leg->wrong ? leg->first_wrong_frame : -1, leg->wrong <= allowed.most);
    if (!leg->fold)
        return;
    bool bends_backward = leg->backward_bend.value > MOST_BACKWARD_BEND;
    const char *found = TEXT("points %s, bent %.0f°", way_name(leg->fold), leg->flexion.value);
    if (bends_backward && leg->fold == foot->knee)
        found = TEXT("%s; but also bends %.0f° the other way", found, leg->backward_bend.value);
    add_measured(ledger, "knees", TEXT("%s, knee at full flexion", foot->name), found,
                 foot->knee ? TEXT("points %s", way_name(foot->knee)) : NULL,
                 bends_backward ? leg->backward_bend.frame : leg->flexion.frame, !bends_backward);
}

static void claim_feet_down(Ledger *ledger) {
    const Footfalls *footfalls = &ledger->measured->footfalls;
    int *frames = ARENA_NEW(ledger->arena, int, footfalls->foot_count + 1);
    for (int frame = 0; frame < ledger->proof->film->frame_count; frame++)
        frames[footfalls->body[frame].feet_down]++;
    int fewest = footfalls->foot_count - (int)footfalls->feet_up.value,
        wanted = ledger->standard->feet_down;
    const char *found = TEXT("%d in %d frames", fewest, frames[fewest]);
    for (int down = fewest + 1; down <= footfalls->foot_count; down++)
        found = TEXT("%s, %d in %d", found, down, frames[down]);
    add_measured(ledger, "feet_down", "feet on the ground", found,
                 wanted ? TEXT("%d or more", wanted) : NULL, footfalls->feet_up.frame,
                 fewest >= wanted);
}

static void claim_speed(Ledger *ledger) {
    static const char WHAT[] = "ground speed implied by the stride, against actual";
    const Footfalls *footfalls = &ledger->measured->footfalls;
    Limit limit = ledger->standard->speed_error;
    bool walks = footfalls->speed > LEAST_SPEED * footfalls->stature &&
                 footfalls->walked > LEAST_WALK * footfalls->stature;
    if (walks || (limit.declared && footfalls->walked > LEAST_MOVE * footfalls->stature))
        add_limited(ledger, "speed_error", WHAT,
                    TEXT("%.3f against %.3f m/s", footfalls->implied_speed, footfalls->speed),
                    limit, TEXT("within %g%%", limit.most * 100), -1,
                    fabs(footfalls->implied_speed / footfalls->speed - 1) <= limit.most);
    else
        fail_if_declared(ledger, "speed_error", WHAT, limit,
                         why_no_stance(ledger) ? why_no_stance(ledger) : "it never walks");
}

static void add_turn(Ledger *ledger, const char *what, Worst worst, Limit limit) {
    add_figure(ledger, "turn", what, worst, ledger->actor->rig->joints[worst.item].name, limit, 1,
               "°");
}

static void claim_turns(Ledger *ledger) {
    const Footfalls *footfalls = &ledger->measured->footfalls;
    add_turn(ledger, "largest turn of a joint in a frame", footfalls->turn,
             (Limit){.most = INFINITY});
    for (int i = 0; i < ledger->standard->passage_count; i++) {
        const Passage *passage = &ledger->standard->passages[i];
        const char *what = TEXT("%s, largest turn of a joint in a frame", passage->name);
        if (!footfalls->passages[i].frames)
            fail_if_declared(ledger, "turn", what, passage->turn, "the film has no such frames");
        else if (isfinite(passage->turn.most) || passage->turn.waived)
            add_turn(ledger, what, footfalls->passages[i].turn, passage->turn);
    }
}

static void claim_snaps(Ledger *ledger) {
    int count = ledger->measured->snap_count;
    const Jump *first = ledger->measured->snaps;
    const char *found = "none";
    if (count)
        found =
            TEXT("%s jumps from %.4g to %.4g degrees",
                 ledger->actor->rig->channel_names.names[first->channel], first->from, first->to);
    if (count > 1)
        found = TEXT("%s, the first of %d%s", found, count, count == MOST_SNAPS ? " or more" : "");
    add_measured(ledger, "snaps", "joints that snap", found, "none", count ? first->frame : -1,
                 !count);
}

void claim_gait(Ledger *ledger) {
    const Footfalls *footfalls = &ledger->measured->footfalls;
    for (int i = 0; i < footfalls->foot_count; i++)
        claim_leg(ledger, &ledger->actor->rig->feet[i], &footfalls->legs[i]);
    if (why_no_stance(ledger))
        fail_if_declared(ledger, "wrong_sweeps", "sweep of each stance",
                         ledger->standard->wrong_sweeps, why_no_stance(ledger));
    if (footfalls->foot_count)
        claim_feet_down(ledger);
    claim_speed(ledger);
    claim_turns(ledger);
    claim_snaps(ledger);
}
