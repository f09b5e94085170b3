// A sheet of one figure from the front, the side and the top, with every joint named.
#pragma once

#include "author/probe/posed_rig.h"
#include "render/frame/renderer.h"
#include "review/canvas/canvas.h"

// `moment` says which pose it is: "at rest". The caller destroys the canvas.
Canvas figure_sheet_draw(const Film *film, const Actor *actor, const PosedRig *posed_rig,
                         const char *moment, RenderOptions options);
