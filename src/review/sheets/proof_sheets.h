// The pictures of a proof, as JPEG. A failed write shows in the stream's error flag.
#pragma once

#include "measure/proof/proof.h"

#include <stdio.h>

// The joint graph of every actor over four frames, with each of its standard's `changes` in a
// second colour.
void proof_sheet_joints(FILE *stream, const Film *film, RenderContext *context);
// Each beat just before, at and after its onset: whole frames, and cropped to what is measured.
void proof_sheet_choices(FILE *full, FILE *cropped, const Film *film, RenderContext *context,
                         const Timing *timing);
// The mix's spectrogram and level, with its lines, touchdowns and beats marked.
void proof_sheet_sound(FILE *stream, const Proof *proof, Soundtrack *soundtrack);
