// Audacity's labels, or else a table of markers: a .txt file may be either.
#include "fuzz/scores.h"

Outcome fuzz_markers(Input input) {
    return scores_try("markers.txt", input);
}
