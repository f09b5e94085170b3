// Drawing on pictures: shapes, labels and the layout of sheets.
#pragma once

#include "core/math/aabb.h"
#include "core/simd/kernel.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// canvas.c: A picture to draw on. Places are in pixels from the top left, and the first pixel's
// centre is (0.5, 0.5). Whatever falls outside is clipped.

// sRGB. An `alpha` of 255 is opaque.
typedef struct {
    uint8_t red, green, blue, alpha;
} Ink;

// Round a mark, it keeps that clear on any picture.
static const Ink INK_EDGE = {0, 0, 0, 190};

typedef struct {
    double x, y;
} Spot;

typedef struct {
    int width, height;
    int stride;    // pixels from one row to the next
    uint8_t *rgba; // opaque
} Canvas;

Canvas canvas_create(int width, int height, Ink ink);
void canvas_destroy(Canvas canvas);
// A rectangle of `canvas`, which shares its pixels and is not destroyed. No corner is negative.
Canvas canvas_part(Canvas canvas, int left, int top, int width, int height);

// From a picture of the canvas's size, with four bytes a pixel.
void canvas_paste(Canvas canvas, const uint8_t *rgba);
// One pixel, of which the ink covers a share.
void canvas_blend(Canvas canvas, int x, int y, Ink ink, double coverage);
void canvas_fill(Canvas canvas, Ink ink);
// With round ends.
void canvas_line(Canvas canvas, Spot from, Spot to, double width, Ink ink);
void canvas_disc(Canvas canvas, Spot centre, double radius, Ink ink);
// `radius` is to the middle of the stroke.
void canvas_ring(Canvas canvas, Spot centre, double radius, double width, Ink ink);
// Text whose baseline starts at `at`, cut short with an ellipsis at the canvas's right edge.
// Returns the x at which it ends.
double canvas_label(Canvas canvas, Spot at, double size, Ink ink, const char *text);

// sheet.c: A page of labelled panels, in rows and columns under a title.
enum { SHEET_TITLE_SIZE = 36, SHEET_HEADING_SIZE = 26, SHEET_CAPTION_SIZE = 21 }; // of the type

static const Ink INK_PAPER = {27, 25, 24, 255}, INK_TEXT = {240, 232, 218, 255},
                 INK_QUIET = {176, 167, 154, 255}, INK_ALARM = {255, 138, 110, 255},
                 INK_DUE = {255, 214, 92, 255};

typedef struct {
    int columns, rows;
    int cell_width;                    // a panel fits a square of this side
    int picture_width, picture_height; // which give the panels their shape
    int caption_lines;                 // under each panel
} SheetLayout;

typedef struct {
    SheetLayout layout;
    int panel_width, panel_height, heading_height;
    Canvas canvas;
} Sheet;

// A line of text, written piece by piece.
typedef struct {
    Canvas canvas;
    double size, x;
} SheetLine;

// `note` goes under the title and its `subject`.
Sheet sheet_create(SheetLayout layout, const char *title, const char *subject, const char *note);
// The same, with panels of the pictures' own size, which the cells must hold, and no headings.
Sheet sheet_create_unscaled(SheetLayout layout, const char *title, const char *subject,
                            const char *note);
// Writes the sheet as a JPEG, and releases it.
void sheet_finish(Sheet sheet, FILE *stream, int quality);

Spot sheet_panel_corner(const Sheet *sheet, int row, int column);
Canvas sheet_panel(const Sheet *sheet, int row, int column);
// The line over a row, as wide as the sheet.
SheetLine sheet_heading(const Sheet *sheet, int row);
// The same line, over one panel.
SheetLine sheet_cell_heading(const Sheet *sheet, int row, int column);
SheetLine sheet_caption(const Sheet *sheet, int row, int column, int line);

void sheet_say(SheetLine *line, Ink ink, const char *text);
// The same, cut short `width` pixels from the line's start.
void sheet_say_within(SheetLine *line, int width, Ink ink, const char *text);
// The same for a text of any length, which may take only half of the line.
void sheet_say_name(SheetLine *line, Ink ink, const char *name);
// "+" or a true minus sign.
const char *sheet_sign(double value);

// window.c: A crop of a picture: how one is chosen, and resampled onto a canvas with a Catmull-Rom
// filter.
typedef struct {
    int width, height; // of the whole picture
    Bounds bounds;     // its edges may lie between pixels
} Window;

Window window_whole(int width, int height);
// A window of the picture's own shape and inside it, round `subject` with a margin, and at least
// `least` of the picture's width. It is the whole picture when the subject is empty.
Window window_round(int width, int height, Bounds subject, double least);

// Fills the canvas with what the window shows of `rgba`, which has four bytes a pixel. `scalar` is
// as in a render context's options.
void window_show(Window window, const uint8_t *rgba, Canvas canvas, bool scalar);
// Where a place in the picture is then on the canvas.
Spot window_place(Window window, Spot spot, Canvas canvas);

// A source pixel's share in an output pixel, along one axis.
typedef struct {
    int source;
    float weight;
} Tap;

// Blends the rows of `rgba` that the taps name, from column `first` to before `end`, into a row of
// each colour. Those have room for eight pixels more than `width`.
typedef void BlendRows(const Tap *taps, int count, const uint8_t *rgba, int width, int first,
                       int end, float *const colors[3]);
KERNEL_DECLARE(BlendRows, window_blend_rows);

// tags.c: Short labels, each tied by a line to a spot in a picture, which keep clear of one
// another.
enum { MOST_TAGS = 32 };

typedef struct {
    Spot spot;
    const char *text;
    Ink ink;
    bool lit; // dark words on the ink, and not the reverse
} Tag;

// In the order given, each takes a free place near its spot, and if it can, one over no pixel that
// is `busy`.
void tags_draw(Canvas canvas, const bool *busy, const Tag *tags, int count);

// callouts.c: Places for labels in a column on each side of a picture, as in an anatomical drawing:
// no label covers another or the subject, and no two leaders of one column cross.
enum { CALLOUT_HEIGHT = 24 }; // pixels

typedef struct {
    Spot spot; // that it names
    Spot end;  // of its leader: the middle of the label's inner edge
    int index; // the caller's own
    bool on_right;
} Callout;

// The least height that holds them all.
static inline int callouts_height(int count) {
    return (count + 1) / 2 * CALLOUT_HEIGHT;
}

// Sorts them, and sets `end` and `on_right`. The columns' inner edges are at `left` and `right`,
// with every spot between them, and they run from 0 down to `height`.
void callouts_place(Callout *callouts, int count, double left, double right, double height);
