// The process's unfinished files, and the folders made for them. Each file waits under a temporary
// name beside its target. Any thread may call these. An int result is 0 or an errno value.
#pragma once

#include "core/base/error.h"

typedef struct Pending Pending;

typedef enum {
    PENDING_OUTPUT,
    PENDING_REMOVAL, // the target is to go, and the file is not used
    PENDING_APART,   // is never held, and its folder is not swept of strays
} PendingKind;

// Makes missing folders and an empty file, whose descriptor the caller must close. Gives EEXIST
// when another file that is still being written has the same target.
int pending_start(const char *target, PendingKind kind, Pending **started, int *descriptor);
const char *pending_path(const Pending *pending);
// Both end `pending`. The first moves it to its target, unless it is held.
int pending_finish(Pending *pending);
void pending_drop(Pending *pending);

// From now on finished files are held, until one of the next two is called.
void pending_hold(void);
// Moves all that are held to their targets, in the order in which they were finished; or none.
bool pending_publish(Error *error);
void pending_drop_held(void);

// Removes everything, for a process that is about to end: no other call here returns afterwards.
// Waits for a pending_publish() that has begun. Async-signal-safe, with all signals blocked.
void pending_abandon(void);
