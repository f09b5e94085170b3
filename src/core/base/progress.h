// How long work tells its caller that it is getting on.
#pragma once

// `step` is called once for each frame finished, from any thread.
typedef struct {
    void (*step)(void *user);
    void *user;
} Progress;

// A zeroed Progress tells nobody.
static inline void progress_step(Progress progress) {
    if (progress.step)
        progress.step(progress.user);
}
