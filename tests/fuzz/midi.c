// A MIDI file's markers.
#include "fuzz/scores.h"

Outcome fuzz_midi(Input input) {
    return scores_try("markers.mid", input);
}
