// A page of labelled panels, in rows and columns under a title.
#pragma once

#include "review/canvas/canvas.h"

#include <stdio.h>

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
