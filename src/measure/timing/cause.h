// Reasons for a miss that no shift of keys would mend: the action is on time, and was not measured
// there.
#pragma once

#include "measure/timing/timing.h"

// Sets what the advice says, and its remedy, for a beat whose action could not be made out. False
// when that is not the reason.
bool cause_explain_unseen(Arena *arena, const Trace *trace, const BeatVerdict *verdict,
                          Advice *advice);
// The same for a beat whose action is in view and on time, where its rule does not find it. It adds
// to what the advice already says.
bool cause_explain_rule(Arena *arena, const Trace *trace, const BeatVerdict *verdict,
                        Advice *advice);
// The same for a beat with no onset, whose subject cannot be made out at the scored time.
bool cause_explain_scored_time(Arena *arena, const Trace *trace, const BeatVerdict *verdict,
                               Advice *advice);
// For a subject that does not act: what changes its picture all the same, or NULL.
const char *cause_of_false_change(Arena *arena, const Trace *trace, const BeatVerdict *verdict);
