// The timing and tune of a line.
#pragma once

#include "film/speech/speech.h"

// Settles the phones' durations and starts, and draws the pitch curve.
void prosody_apply(Speech *speech, Manner manner, double pace);
