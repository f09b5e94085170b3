// What the files of film/speech share.
#pragma once

#include "film/speech/speech.h"

// shorthand.c: Written forms that flite would misread: sums of money, abbreviations, units and
// decades.
enum { SHORTHAND_GROWTH = 12 }; // no reading takes more bytes than this for each one written

// If such a form starts at `*at`, a place in the UTF-8 `text`, writes it out in words at `*to` and
// moves both past it.
void shorthand_expand(const char *text, const char **at, char **to);

// transcribe.c: Words to phonemes, stress and durations. The only user of flite, and only of its
// front end.

// Fills in the phones of `speech`, all but their starts. `text` is from spelling_make_plain().
bool transcribe(const char *text, const Delivery *delivery, Speech *speech, Error *error);

// prosody.c: The timing and tune of a line.

// Settles the phones' durations and starts, and draws the pitch curve.
void prosody_apply(Speech *speech, Manner manner, double pace);
