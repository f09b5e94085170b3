#include "measure/proof/claim_list.h"

#include "core/base/memory.h"

static const double NOTHING = 5e-5; // m or degrees: too little to have a place

void add_claim(ClaimList *list, Claim claim) {
    const ProofLimits *standards = &list->proof->film->proof;
    bool waived = claim.check && proof_limits_waive(standards, claim.check);
    claim.topic = list->topic;
    if (list->actor)
        claim.what = TEXT("%s: %s", list->actor->name, claim.what);
    if (list->actor && claim.check) {
        claim.check = TEXT("%s.%s", list->actor->name, claim.check);
        waived = waived || proof_limits_waive(standards, claim.check);
    }
    if (waived && claim.status != CLAIM_REPORTED)
        claim.status = CLAIM_WAIVED;
    list->claims = memory_grow(list->claims, &list->capacity, list->count + 1, sizeof claim);
    list->claims[list->count++] = claim;
}

void add_measured(ClaimList *list, const char *check, const char *what, const char *found,
                  const char *limit, int frame, bool holds) {
    add_claim(list, (Claim){.what = what,
                            .found = found,
                            .limit = limit,
                            .frame = frame,
                            .check = limit ? check : NULL,
                            .status = !limit  ? CLAIM_REPORTED
                                      : holds ? CLAIM_HOLDS
                                              : CLAIM_FAILS});
}

void add_limited(ClaimList *list, const char *check, const char *what, const char *found,
                 Limit limit, const char *text, int frame, bool holds) {
    if (limit.waived)
        add_claim(list, (Claim){.what = what,
                                .found = found,
                                .frame = frame,
                                .check = check,
                                .status = CLAIM_WAIVED});
    else
        add_measured(list, check, what, found, isfinite(limit.most) ? text : NULL, frame, holds);
}

void add_figure(ClaimList *list, const char *check, const char *what, Worst worst, const char *item,
                Limit limit, double scale, const char *unit) {
    bool holds = worst.value <= limit.most;
    bool has_place = item && !(holds && worst.value < NOTHING);
    // A miniature's figures need more places, to be told from their limit.
    int places = limit.most * scale < 0.1 && limit.most > 0 ? 4 : limit.most * scale < 1 ? 3 : 2;
    const char *found = TEXT("%.*f%s", limit.declared ? 2 : places, worst.value * scale, unit);
    const char *text = TEXT(limit.declared || limit.most * scale >= 1000 ? "%g%s" : "%.3g%s",
                            limit.most * scale, unit);
    add_limited(list, check, what, has_place ? TEXT("%s (%s)", found, item) : found, limit, text,
                has_place ? worst.frame : -1, holds);
}

void add_unmeasured(ClaimList *list, const char *check, const char *what, const char *why,
                    const char *limit) {
    add_claim(list, (Claim){.basis = BASIS_UNKNOWN,
                            .what = what,
                            .found = limit ? TEXT("cannot be measured: %s", why) : why,
                            .limit = limit,
                            .frame = -1,
                            .check = check,
                            .status = limit ? CLAIM_FAILS : CLAIM_UNMEASURED});
}
