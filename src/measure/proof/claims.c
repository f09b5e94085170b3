#include "measure/proof/claims.h"

#include "measure/proof/claim_list.h"
#include "measure/timing/wording.h"

#include <stdlib.h>
#include <string.h>

static const double TURN_ROUNDING = 1e-9; // degrees

static void claim_timing(Ledger *ledger) {
    const Timing *timing = &ledger->proof->timing;
    for (int i = 0; i < timing->beat_count; i++) {
        const BeatVerdict *v = &timing->beats[i];
        int late = v->frame - film_frame(ledger->proof->film, v->beat->time);
        const char *found =
            v->measure < 0                   ? "it has no measure"
            : v->advice && v->advice->unseen ? v->advice->says
            : v->frame < 0                   ? "not seen"
                           : TEXT("at %.3f s: %+.3f s, %+d f", v->measured, beat_lateness(v), late);
        add_measured(ledger, v->beat->name,
                     TEXT("%s, scored at %.3f s", v->beat->name, v->beat->time), found,
                     TEXT("%g s", v->beat->tolerance), v->frame, v->ok);
    }
    for (int i = 0; i < timing->invariant_count; i++) {
        const InvariantVerdict *v = &timing->invariants[i];
        const char *says = v->invariant->says;
        add_measured(ledger, v->invariant->name,
                     TEXT("%s%s%s", v->invariant->name, *says ? ": " : "", says), v->found,
                     "as declared", -1, v->ok);
    }
}

static void claim_picture(Ledger *ledger) {
    int frame = ledger->proof->lit_frame;
    bool is_empty = ledger->proof->cast_unseen;
    add_measured(ledger, "picture", "the picture shows the film",
                 frame < 0  ? "every frame that was tried is too dark to make anything out"
                 : is_empty ? "no shot sees any actor; `dowel check` says why"
                            : "it does",
                 "some light, and some actor", frame, frame >= 0 && !is_empty);
}

static void add_self_test(Ledger *ledger, const char *what, const char *found, const char *limit,
                          Worst worst, bool holds) {
    add_claim(ledger, (Claim){.what = what,
                              .found = found,
                              .limit = limit,
                              .frame = worst.value == 0 ? -1 : worst.frame,
                              .self_test = true,
                              .status = holds ? CLAIM_HOLDS : CLAIM_FAILS});
}

static void add_rounding(Ledger *ledger, const char *what, Worst worst) {
    double limit = rigidity_limit(&ledger->measured->rigidity);
    add_self_test(ledger, what, TEXT("%.1e", worst.value), TEXT("%.0e", limit), worst,
                  worst.value < limit);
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
    add_measured(ledger, "rigid", "joints that slide", sliding ? sliding : "none",
                 ledger->standard->rigid ? "none" : NULL, -1, !sliding || !ledger->standard->rigid);
    add_rounding(ledger, "T2, each world matrix against a separate derivation", rigidity->matrix);
    double limit = rigidity_limit(rigidity);
    for (int i = 0; i < ledger->standard->change_count; i++) {
        const ChangeErrors *errors = &rigidity->changes[i];
        Term change = ledger->standard->changes[i];
        add_self_test(ledger,
                      TEXT("T3, %s %+g°", rig->channel_names.names[change.channel], change.amount),
                      TEXT("descendants stray %.1e; other joints move %g", errors->follow.value,
                           errors->others.value),
                      TEXT("%.0e; 0", limit), errors->follow,
                      errors->follow.value < limit && errors->others.value == 0 &&
                          errors->turn.value < TURN_ROUNDING);
    }
}

static void claim_overlap(Ledger *ledger, OverlapKind kind) {
    static const char *const KINDS[OVERLAP_KINDS] = {"the set", "another actor", "itself"};
    const Piece *pieces = ledger->proof->film->pieces;
    const Overlap *worst = &ledger->measured->overlaps[kind];
    Limit limit = ledger->standard->overlap;
    if (!limit.declared)
        limit.most = worst->depth > 0 ? worst->allowed : overlap_least_allowed(ledger->actor);
    add_figure(ledger, "overlap", TEXT("deepest part in %s", KINDS[kind]),
               (Worst){worst->depth, worst->frame, 0},
               worst->depth > 0
                   ? TEXT("%s in %s", pieces[worst->piece].name, pieces[worst->other].name)
                   : NULL,
               limit, 1000, " mm");
}

static void claim_entries(Ledger *ledger) {
    const Film *film = ledger->proof->film;
    add_claim(ledger,
              (Claim){.what = "parts that it may enter",
                      .found = wording_group(ledger->arena, film, ledger->standard->may_enter),
                      .frame = -1,
                      .check = "may_enter",
                      .status = CLAIM_WAIVED});
}

// With no declared limit, a row that nothing could fail is left out.
static void claim_overlaps(Ledger *ledger) {
    const Film *film = ledger->proof->film;
    Limit limit = ledger->standard->overlap;
    int own = ledger->actor->rig->part_count;
    if (!own && limit.declared)
        add_unmeasured(ledger, "overlap", "parts passing through others", "its rig has no parts",
                       TEXT("`overlap: %g`", limit.most));
    if (!own)
        return;
    if (film->set_count || limit.declared)
        claim_overlap(ledger, OVERLAP_SET);
    if (film->piece_count > film->set_count + own || limit.declared)
        claim_overlap(ledger, OVERLAP_ACTORS);
    if (limit.declared)
        claim_overlap(ledger, OVERLAP_SELF);
    else if (ledger->actor->rig->joint_count > 2 && !limit.waived)
        add_unmeasured(ledger, "overlap", "deepest part in itself",
                       "that needs a limit on `overlap`", NULL);
    if (ledger->standard->may_enter)
        claim_entries(ledger);
}

static void add_statement(Ledger *ledger, Basis basis, const char *what, const char *found,
                          ClaimStatus status) {
    add_claim(ledger,
              (Claim){.basis = basis, .what = what, .found = found, .frame = -1, .status = status});
}

static void claim_by_eye(Ledger *ledger, const Statement *statement, const char *now) {
    const char *what = TEXT("The author states: %s", statement->says);
    const char *frames = TEXT("frames %d to %d", statement->first_frame, statement->end_frame - 1);
    const char *tie = TEXT("If it is true of them now, write `frames: \"%s\"`", now);
    if (!statement->frames)
        add_statement(ledger, BASIS_BY_EYE, what,
                      TEXT("not tied to %s, so it may be out of date. %s", frames, tie),
                      CLAIM_UNTIED);
    else if (strcmp(statement->frames, now) != 0)
        add_statement(ledger, BASIS_BY_EYE, what,
                      TEXT("out of date: %s have changed since. %s", frames, tie),
                      CLAIM_OUT_OF_DATE);
    else
        add_statement(ledger, BASIS_BY_EYE, what, TEXT("said of %s, as they still are", frames),
                      CLAIM_REPORTED);
}

static void claim_unmeasured(Ledger *ledger) {
    const Standards *standards = &ledger->proof->film->proof;
    add_statement(ledger, BASIS_STRUCTURAL, "Nothing is solved while rendering.",
                  "Dowel's include check keeps the leg solver out of reach of the renderer",
                  CLAIM_REPORTED);
    add_statement(ledger, BASIS_STRUCTURAL, "Onsets are found without the score.",
                  "Dowel's include check keeps the score out of reach of the tracer",
                  CLAIM_REPORTED);
    for (int i = 0; i < standards->by_eye.count; i++)
        claim_by_eye(ledger, &standards->by_eye.items[i], ledger->proof->fingerprints[i]);
    if (!standards->by_eye.count)
        add_statement(ledger, BASIS_UNKNOWN, "Whether the picture reads as it is meant to.",
                      "the film states nothing as judged by eye", CLAIM_REPORTED);
    for (int i = 0; i < standards->unknown.count; i++)
        add_statement(ledger, BASIS_UNKNOWN, standards->unknown.items[i].says,
                      "as the film states it", CLAIM_REPORTED);
}

void claims_make(Arena *arena, Proof *proof) {
    static const struct {
        void (*write)(Ledger *ledger);
        bool for_each_actor;
    } TOPICS[TOPIC_COUNT] = {{claim_timing, false},    {claim_picture, false},
                             {claim_kinematics, true}, {claim_feet, true},
                             {claim_gait, true},       {claim_overlaps, true},
                             {claim_sound, false},     {claim_unmeasured, false}};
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
        Count *count = proof->claims[i].self_test ? &proof->self_tests : &proof->checks;
        count->held += proof->claims[i].status == CLAIM_HOLDS;
        count->failed += proof->claims[i].status == CLAIM_FAILS;
    }
    free(ledger.claims);
}
