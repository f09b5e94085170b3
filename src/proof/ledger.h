// Claims as they are being written.
#pragma once

#include "proof/proof.h"

typedef struct {
    Arena *arena;
    const Proof *proof;
    Claim *claims; // release with free()
    size_t count, capacity;
    // What is being written about:
    Topic topic;
    const Actor *actor;
    const Standard *standard;
    const ActorProof *measured;
} Ledger;

// For use where a `ledger` is in scope.
#define TEXT(...) arena_format(ledger->arena, __VA_ARGS__)

// `limit` is NULL where nothing is asked, and `frame` -1 where there is no place to name.
void add_measured(Ledger *ledger, const char *what, const char *found, const char *limit, int frame,
                  bool holds);
void add_statement(Ledger *ledger, Basis basis, const char *what, const char *found);
