// Controls read back from the joints' angles, by linear least squares: the pseudoinverse of the
// rig's table of controls, from a one-sided Jacobi SVD.
#pragma once

#include "film/model/rig.h"

typedef struct ControlTable ControlTable;

const ControlTable *controls_prepare(Arena *arena, const Rig *rig);
// What the control with that index among the rig's blends amounts to, unclamped, whatever moved the
// joints. `values` are those of motion_evaluate(). Where several readings fit equally well, it is
// the one nearest the controls' keys.
double controls_read(const ControlTable *table, int blend, const double *values);
