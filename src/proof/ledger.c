#include "proof/ledger.h"

#include "base/memory.h"

static void add(Ledger *ledger, Claim claim) {
    claim.topic = ledger->topic;
    if (ledger->actor)
        claim.what = TEXT("%s: %s", ledger->actor->name, claim.what);
    ledger->claims =
        memory_grow(ledger->claims, &ledger->capacity, ledger->count + 1, sizeof claim);
    ledger->claims[ledger->count++] = claim;
}

void add_measured(Ledger *ledger, const char *what, const char *found, const char *limit, int frame,
                  bool holds) {
    add(ledger,
        (Claim){.what = what, .found = found, .limit = limit, .frame = frame, .fails = !holds});
}

void add_statement(Ledger *ledger, Basis basis, const char *what, const char *found) {
    add(ledger, (Claim){.basis = basis, .what = what, .found = found, .frame = -1});
}
