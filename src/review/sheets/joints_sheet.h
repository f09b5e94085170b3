// The sheet of joints: which frames it shows, how much of each, and which changes on which.
#pragma once

#include "render/frame/renderer.h"
#include "review/canvas/canvas.h"

enum { JOINTS_PANELS = 4, JOINTS_PANEL_CHANGES = 9 };

typedef struct {
    int actor;
    Term term;
} ActorChange;

typedef struct {
    int frame;
    Window window;
    ActorChange changes[JOINTS_PANEL_CHANGES];
    int change_count;
} JointsPanel;

typedef struct {
    JointsPanel panels[JOINTS_PANELS];
    int panel_count; // fewer only when the film has fewer frames
    int left_out;    // changes on no panel: their joint is out of view, or there is no room
} JointsPlan;

// Takes from each quarter of the film the frame that shows the actors' joints best, and deals each
// actor's changes round the frames that show it.
JointsPlan joints_plan(const Film *film, RenderContext *context);
