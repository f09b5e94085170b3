#include "proof/claims.h"

#include "proof/sound_claims.h"

#include <stdlib.h>

static const double TURN_ROUNDING = 1e-9;   // degrees
static const double MOST_BACKWARD_BEND = 5; // degrees: a straight leg may lock a little past it
static const double LEAST_SPEED = 0.01;     // m/s, for there to be a walk to judge
static const double NOTHING = 5e-5;         // m or degrees: too little to have a place

// A figure that must not pass `limit`. Both are shown times `scale`, in `unit`.
static void add_figure(Ledger *ledger, const char *what, Worst worst, const char *item,
                       double limit, double scale, const char *unit) {
    bool has_place = item && !(worst.value < NOTHING);
    const char *found = TEXT("%.2f%s", worst.value * scale, unit);
    add_measured(ledger, what, has_place ? TEXT("%s (%s)", found, item) : found,
                 isfinite(limit) ? TEXT("%g%s", limit * scale, unit) : NULL,
                 has_place ? worst.frame : -1, worst.value <= limit);
}

static void add_foot_length(Ledger *ledger, const char *what, Worst worst, double limit) {
    add_figure(ledger, what, worst, ledger->actor->rig->feet[worst.item].name, limit, 1000, " mm");
}

static void add_turn(Ledger *ledger, const char *what, Worst worst, double limit) {
    add_figure(ledger, what, worst, ledger->actor->rig->joints[worst.item].name, limit, 1, "°");
}

static void claim_timing(Ledger *ledger) {
    const Timing *timing = &ledger->proof->timing;
    for (int i = 0; i < timing->beat_count; i++) {
        const BeatVerdict *v = &timing->beats[i];
        int late = v->frame - film_frame(ledger->proof->film, v->beat->time);
        const char *found =
            v->measure < 0 ? "it has no measure"
            : v->frame < 0 ? "not seen"
                           : TEXT("at %.3f s: %+.3f s, %+d f", v->measured, beat_lateness(v), late);
        add_measured(ledger, TEXT("%s, scored at %.3f s", v->beat->name, v->beat->time), found,
                     TEXT("%g s", v->beat->tolerance), v->frame, v->ok);
    }
    for (int i = 0; i < timing->invariant_count; i++) {
        const InvariantVerdict *v = &timing->invariants[i];
        const char *says = v->invariant->says;
        add_measured(ledger, TEXT("%s%s%s", v->invariant->name, *says ? ": " : "", says), v->found,
                     "as declared", -1, v->ok);
    }
}

static void add_rounding(Ledger *ledger, const char *what, Worst worst) {
    double limit = rigidity_limit(&ledger->measured->rigidity);
    add_measured(ledger, what, TEXT("%.1e", worst.value), TEXT("%.0e", limit),
                 worst.value == 0 ? -1 : worst.frame, worst.value < limit);
}

static void claim_kinematics(Ledger *ledger) {
    const Rigidity *rigidity = &ledger->measured->rigidity;
    const Rig *rig = ledger->actor->rig;
    const char *sliding = NULL;
    for (int i = 0; i < rig->joint_count; i++)
        if (rigidity->joints[i].slides)
            sliding = sliding ? TEXT("%s, %s", sliding, rig->joints[i].name) : rig->joints[i].name;
    add_rounding(ledger, "T1, each joint's distance to its parent against its offset",
                 rigidity->length);
    add_measured(ledger, "joints that slide", sliding ? sliding : "none",
                 ledger->standard->rigid ? "none" : NULL, -1, !sliding || !ledger->standard->rigid);
    add_rounding(ledger, "T2, each world matrix against a separate derivation", rigidity->matrix);
    double limit = rigidity_limit(rigidity);
    for (int i = 0; i < ledger->standard->change_count; i++) {
        const ChangeErrors *errors = &rigidity->changes[i];
        Term change = ledger->standard->changes[i];
        add_measured(ledger,
                     TEXT("T3, %s %+g°", rig->channel_names.names[change.channel], change.amount),
                     TEXT("descendants stray %.1e; other joints move %g", errors->follow.value,
                          errors->others.value),
                     TEXT("%.0e; 0", limit), errors->follow.value == 0 ? -1 : errors->follow.frame,
                     errors->follow.value < limit && errors->others.value == 0 &&
                         errors->turn.value < TURN_ROUNDING);
    }
}

static void claim_feet(Ledger *ledger) {
    const Footfalls *footfalls = &ledger->measured->footfalls;
    const Standard *standard = ledger->standard;
    if (!footfalls->foot_count)
        return;
    if (!footfalls->stance_count) {
        add_statement(ledger, BASIS_UNKNOWN, "T4, slip and drift", "no foot is ever planted");
        return;
    }
    for (int i = 0; i < standard->passage_count; i++) {
        const Passage *passage = &standard->passages[i];
        const PassageFigures *figures = &footfalls->passages[i];
        if (!figures->frames)
            continue;
        add_foot_length(ledger, TEXT("T4, %s, largest slip in a frame", passage->name),
                        figures->slip, passage->slip);
        if (i == PASSAGE_WALKING || isfinite(passage->mean_slip))
            add_figure(ledger, TEXT("T4, %s, mean slip in a frame", passage->name),
                       (Worst){.value = passage_mean_slip(figures)}, NULL, passage->mean_slip, 1000,
                       " mm");
    }
    add_foot_length(ledger, "T4, largest drift in one stance", footfalls->drift, standard->drift);
    add_foot_length(ledger, "T4, deepest foot in the ground", footfalls->depth, standard->depth);
}

static const char *way_name(int way) {
    return way > 0 ? "forward" : "back";
}

static void claim_leg(Ledger *ledger, const Foot *foot, const LegFigures *leg) {
    double allowed = ledger->standard->wrong_sweeps;
    const char *limit = allowed < 1 ? "none the wrong way" : TEXT("%g the wrong way", allowed);
    if (leg->tailward + leg->headward + leg->wrong)
        add_measured(ledger, TEXT("%s, sweep of each stance", foot->name),
                     TEXT("%d tailward going forward, %d headward going back, %d the wrong way",
                          leg->tailward, leg->headward, leg->wrong),
                     isfinite(allowed) ? limit : NULL, leg->wrong ? leg->first_wrong_frame : -1,
                     leg->wrong <= allowed);
    if (!leg->fold)
        return;
    bool bends_backward = leg->backward_bend.value > MOST_BACKWARD_BEND;
    const char *found = TEXT("points %s, bent %.0f°", way_name(leg->fold), leg->flexion.value);
    if (bends_backward && leg->fold == foot->knee)
        found = TEXT("%s; but also bends %.0f° the other way", found, leg->backward_bend.value);
    add_measured(ledger, TEXT("%s, knee at full flexion", foot->name), found,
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
    add_measured(ledger, "feet on the ground", found, wanted ? TEXT("%d or more", wanted) : NULL,
                 footfalls->feet_up.frame, fewest >= wanted);
}

static void claim_gait(Ledger *ledger) {
    const Footfalls *footfalls = &ledger->measured->footfalls;
    const Standard *standard = ledger->standard;
    for (int i = 0; i < footfalls->foot_count; i++)
        claim_leg(ledger, &ledger->actor->rig->feet[i], &footfalls->legs[i]);
    if (footfalls->foot_count)
        claim_feet_down(ledger);
    if (footfalls->speed > LEAST_SPEED)
        add_measured(
            ledger, "ground speed implied by the stride, against actual",
            TEXT("%.3f against %.3f m/s", footfalls->implied_speed, footfalls->speed),
            isfinite(standard->speed_error) ? TEXT("within %g%%", standard->speed_error * 100)
                                            : NULL,
            -1, fabs(footfalls->implied_speed / footfalls->speed - 1) <= standard->speed_error);
    add_turn(ledger, "largest turn of a joint in a frame", footfalls->turn, INFINITY);
    for (int i = 0; i < standard->passage_count; i++)
        if (footfalls->passages[i].frames && isfinite(standard->passages[i].turn))
            add_turn(ledger,
                     TEXT("%s, largest turn of a joint in a frame", standard->passages[i].name),
                     footfalls->passages[i].turn, standard->passages[i].turn);
}

static void claim_overlaps(Ledger *ledger) {
    static const char *const KINDS[OVERLAP_KINDS] = {"the set", "another actor", "itself"};
    const Film *film = ledger->proof->film;
    const Overlap *overlaps = ledger->measured->overlaps;
    if (!overlaps)
        add_statement(ledger, BASIS_UNKNOWN, "parts passing through others",
                      "measured only when the film sets a limit on overlap");
    for (int kind = 0; overlaps && kind < OVERLAP_KINDS; kind++) {
        Worst worst = {0};
        for (int frame = 0; frame < film->frame_count; frame++)
            worst_note(&worst, overlaps[(size_t)frame * OVERLAP_KINDS + kind].depth, frame, 0);
        const Overlap *deepest = &overlaps[(size_t)worst.frame * OVERLAP_KINDS + kind];
        add_figure(ledger, TEXT("deepest part in %s", KINDS[kind]), worst,
                   worst.value > 0 ? TEXT("%s in %s", film->pieces[deepest->piece].name,
                                          film->pieces[deepest->other].name)
                                   : NULL,
                   ledger->standard->overlap, 1000, " mm");
    }
}

static void claim_unmeasured(Ledger *ledger) {
    const Standards *standards = &ledger->proof->film->proof;
    add_statement(ledger, BASIS_STRUCTURAL, "Nothing is solved while rendering.",
                  "Dowel's include check keeps the leg solver out of reach of the renderer");
    add_statement(ledger, BASIS_STRUCTURAL, "Onsets are found without the score.",
                  "Dowel's include check keeps the score out of reach of the tracer");
    for (int i = 0; i < standards->by_eye.count; i++)
        add_statement(ledger, BASIS_BY_EYE, standards->by_eye.items[i], "as the film states it");
    if (!standards->by_eye.count)
        add_statement(ledger, BASIS_UNKNOWN, "Whether the picture reads as it is meant to.",
                      "the film states nothing as judged by eye");
    for (int i = 0; i < standards->unknown.count; i++)
        add_statement(ledger, BASIS_UNKNOWN, standards->unknown.items[i], "as the film states it");
}

void claims_make(Arena *arena, Proof *proof) {
    static const struct {
        void (*write)(Ledger *ledger);
        bool for_each_actor;
    } TOPICS[TOPIC_COUNT] = {{claim_timing, false},    {claim_kinematics, true},
                             {claim_feet, true},       {claim_gait, true},
                             {claim_overlaps, true},   {claim_sound, false},
                             {claim_unmeasured, false}};
    const Film *film = proof->film;
    Ledger ledger = {.arena = arena, .proof = proof};
    for (int topic = 0; topic < TOPIC_COUNT; topic++) {
        ledger.topic = (Topic)topic;
        ledger.actor = NULL;
        if (!TOPICS[topic].for_each_actor)
            TOPICS[topic].write(&ledger);
        for (int i = 0; TOPICS[topic].for_each_actor && i < film->actor_count; i++) {
            ledger.actor = &film->actors[i];
            ledger.standard = &film->proof.standards[i];
            ledger.measured = &proof->actors[i];
            TOPICS[topic].write(&ledger);
        }
    }
    proof->claims = arena_copy(arena, ledger.claims, ledger.count, sizeof(Claim));
    proof->claim_count = (int)ledger.count;
    for (int i = 0; i < proof->claim_count; i++) {
        proof->check_count += proof->claims[i].limit != NULL;
        proof->failure_count += proof->claims[i].fails;
    }
    free(ledger.claims);
}
