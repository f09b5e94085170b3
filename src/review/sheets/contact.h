// Chosen frames of a film in one picture: side by side, or over one another.
#pragma once

#include "core/base/progress.h"
#include "film/score/score.h"
#include "render/frame/renderer.h"
#include "review/canvas/sheet.h"
#include "review/sheets/framing.h"

enum { ONION_MOST_PICKS = 16 };

typedef struct {
    const Film *film;
    const Score *score;
    Picks picks;
    FrameRange span; // the beats that are due in it are marked
    Figure figure;
    RenderOptions render; // with the size of a panel
    int columns;          // of a contact sheet
    unsigned layers;      // to burn in
    Progress progress;    // steps for each pick
} ContactOptions;

// The width of a panel that makes a sheet of so many columns about as wide as a screen.
int contact_panel_width(int columns);
// Pick i is in the sheet's panel i, row after row.
Sheet contact_sheet(const ContactOptions *options);
// Has one panel, which shows the key pick solid and the others as ghosts.
Sheet onion_sheet(const ContactOptions *options);

// For both kinds of sheet:

// "12 frames, 3f apart"
const char *contact_summary(Arena *arena, const ContactOptions *options);
// "frame 179 · 7.458 s"
void contact_say_moment(SheetLine *line, const Film *film, int frame);
// The beats that are nearer to pick `index` than to any other. Returns their number.
int contact_beats(const ContactOptions *options, int index, const Beat **first);
// "looks_back: in 3f"
void contact_say_beat(SheetLine *line, const Film *film, const Beat *beat, int frame);
