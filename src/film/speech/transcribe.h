// Words to phonemes, stress and durations. The only user of flite, and only of its front end.
#pragma once

#include "film/speech/speech.h"

// Fills in the phones of `speech`, all but their starts. `text` is from spelling_make_plain().
bool transcribe(const char *text, const Delivery *delivery, Speech *speech, Error *error);
