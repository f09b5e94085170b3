// Where a film's probes go. For use inside render/ only.
#pragma once

#include "render/context/context.h"
#include "render/scene/probes.h"

// Even round the action and the lamps, and ever wider beyond. A line is moved into each large wall
// or floor that lies along the world's axes, so that no cell has open probes on both sides of one.
ProbeGrid probe_grid_make(const RenderContext *context);
