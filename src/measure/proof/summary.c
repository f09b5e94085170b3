#include "measure/proof/summary.h"

enum { MOST_NAMED = 12 };

// The claims of one status, each named once, or NULL for none.
static const char *list_claims(Arena *arena, const Proof *proof, ClaimStatus status) {
    Names names = {0};
    const char *text = NULL;
    for (const Claim *claim = proof->claims; claim < proof->claims + proof->claim_count; claim++) {
        if (claim->status != status)
            continue;
        const char *name = status == CLAIM_WAIVED
                               ? claim->check
                               : arena_format(arena, "%s (%s)", claim->what, claim->found);
        if (names_find(&names, name) < 0 && names_add(&names, arena, name) < MOST_NAMED)
            text = text ? arena_format(arena, "%s%s %s", text, status == CLAIM_WAIVED ? "," : ";",
                                       name)
                        : name;
    }
    return names.count > MOST_NAMED
               ? arena_format(arena, "%s, and %d more", text, names.count - MOST_NAMED)
               : text;
}

static const char *say_statements(Arena *arena, const Proof *proof) {
    int stale = 0, untied = 0, count = proof->film->proof.by_eye.count;
    for (int i = 0; i < proof->claim_count; i++) {
        stale += proof->claims[i].status == CLAIM_OUT_OF_DATE;
        untied += proof->claims[i].status == CLAIM_UNTIED;
    }
    return arena_format(
        arena, "The author's statements by eye are not checks: %d current, %d out of date%s.",
        count - stale - untied, stale,
        untied ? arena_format(arena, ", %d not tied to any frames", untied) : "");
}

Summary proof_summarize(Arena *arena, const Proof *proof) {
    Count checks = proof->checks, own = proof->self_tests;
    Summary summary = {{arena_format(arena, "%d of %d checks of the film hold.", checks.held,
                                     checks.held + checks.failed)},
                       1};
    if (own.held + own.failed)
        summary.lines[0] = arena_format(
            arena, "%s Apart from those, %d of %d self-tests of Dowel (T1 to T3) pass.",
            summary.lines[0], own.held, own.held + own.failed);
    const char *waived = list_claims(arena, proof, CLAIM_WAIVED);
    const char *unmeasured = list_claims(arena, proof, CLAIM_UNMEASURED);
    if (waived)
        summary.lines[summary.count++] = arena_format(arena, "Waived by the film: %s.", waived);
    if (unmeasured)
        summary.lines[summary.count++] = arena_format(arena, "Not measured: %s.", unmeasured);
    if (proof->film->proof.by_eye.count)
        summary.lines[summary.count++] = say_statements(arena, proof);
    return summary;
}
