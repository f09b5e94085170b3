// What is allowed, but most likely not meant. Each needs a film without mistakes, but
// check_lines().
#pragma once

#include "load/project/project.h"
#include "render/frame/renderer.h"

// A line that cannot be spoken is a mistake, and one that the film's end cuts off gets a warning.
void check_lines(const Film *film, Report *report);
// All of those below.
void warn_of_all(const Project *project, RenderContext *context, Report *report);

// A name that says left on the figure's right, or the reverse.
void warn_of_sides(const Project *project, const Rig *rig, Report *report);
// A control whose +1 goes against its name.
void warn_of_controls(const Project *project, const Rig *rig, Report *report);
// What is written and has no effect.
void warn_of_unused(const Project *project, Report *report);
// Radians for degrees, and degrees for a control's weight.
void warn_of_units(const Project *project, Report *report);
// An angle that leaps between two frames.
void warn_of_jumps(const Project *project, Report *report);
// An actor that shows in no frame's id pass.
void warn_of_unseen(const Film *film, RenderContext *context, Report *report);
