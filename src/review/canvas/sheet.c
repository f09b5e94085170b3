#include "review/canvas/canvas.h"

#include "output/codec/image.h"

// In pixels: spaces, and the heights of lines.
enum { MARGIN = 24, GUTTER = 8, TITLE_LINE = 48, HEADING_LINE = 48, CAPTION_LINE = 28 };
static const double BELOW_BASELINE = 0.36; // of the type's size

static int row_top(const Sheet *sheet, int row) {
    int row_height =
        sheet->heading_height + sheet->panel_height + sheet->layout.caption_lines * CAPTION_LINE;
    return MARGIN + TITLE_LINE + CAPTION_LINE + row * row_height;
}

static int column_left(const Sheet *sheet, int column) {
    return MARGIN + column * (sheet->layout.cell_width + GUTTER);
}

static SheetLine line_across(const Sheet *sheet, int top, int height, double size) {
    int width = sheet->canvas.width - 2 * MARGIN;
    return (SheetLine){canvas_part(sheet->canvas, MARGIN, top, width, height), size, 0};
}

static SheetLine line_in_cell(const Sheet *sheet, int column, int top, int height, double size) {
    int left = column_left(sheet, column), width = sheet->layout.cell_width;
    return (SheetLine){canvas_part(sheet->canvas, left, top, width, height), size, 0};
}

// Gives the sheet its canvas, with the words at its top.
static Sheet begin(Sheet sheet, const char *title, const char *subject, const char *note) {
    sheet.canvas = canvas_create(column_left(&sheet, sheet.layout.columns) - GUTTER + MARGIN,
                                 row_top(&sheet, sheet.layout.rows) + MARGIN, INK_PAPER);
    SheetLine line = line_across(&sheet, MARGIN, TITLE_LINE, SHEET_TITLE_SIZE);
    if (*title) {
        sheet_say_name(&line, INK_TEXT, title);
        sheet_say(&line, INK_QUIET, " · ");
    }
    sheet_say(&line, INK_QUIET, subject);
    line = line_across(&sheet, MARGIN + TITLE_LINE, CAPTION_LINE, SHEET_CAPTION_SIZE);
    sheet_say(&line, INK_QUIET, note);
    return sheet;
}

Sheet sheet_create(SheetLayout layout, const char *title, const char *subject, const char *note) {
    double scale = layout.cell_width / fmax(layout.picture_width, layout.picture_height);
    Sheet sheet = {.layout = layout,
                   .panel_width = (int)fmax(round(layout.picture_width * scale), 1),
                   .panel_height = (int)fmax(round(layout.picture_height * scale), 1),
                   .heading_height = HEADING_LINE};
    return begin(sheet, title, subject, note);
}

Sheet sheet_create_unscaled(SheetLayout layout, const char *title, const char *subject,
                            const char *note) {
    Sheet sheet = {.layout = layout,
                   .panel_width = layout.picture_width,
                   .panel_height = layout.picture_height,
                   .heading_height = 2 * GUTTER};
    return begin(sheet, title, subject, note);
}

void sheet_finish(Sheet sheet, FILE *stream, int quality) {
    jpeg_write(stream, sheet.canvas.rgba, sheet.canvas.width, sheet.canvas.height, quality);
    canvas_destroy(sheet.canvas);
}

Spot sheet_panel_corner(const Sheet *sheet, int row, int column) {
    return (Spot){column_left(sheet, column), row_top(sheet, row) + sheet->heading_height};
}

Canvas sheet_panel(const Sheet *sheet, int row, int column) {
    Spot corner = sheet_panel_corner(sheet, row, column);
    return canvas_part(sheet->canvas, (int)corner.x, (int)corner.y, sheet->panel_width,
                       sheet->panel_height);
}

SheetLine sheet_heading(const Sheet *sheet, int row) {
    return line_across(sheet, row_top(sheet, row), HEADING_LINE, SHEET_HEADING_SIZE);
}

SheetLine sheet_cell_heading(const Sheet *sheet, int row, int column) {
    return line_in_cell(sheet, column, row_top(sheet, row), HEADING_LINE, SHEET_HEADING_SIZE);
}

SheetLine sheet_caption(const Sheet *sheet, int row, int column, int line) {
    int top =
        row_top(sheet, row) + sheet->heading_height + sheet->panel_height + line * CAPTION_LINE;
    return line_in_cell(sheet, column, top, CAPTION_LINE, SHEET_CAPTION_SIZE);
}

void sheet_say_within(SheetLine *line, int width, Ink ink, const char *text) {
    Canvas room = canvas_part(line->canvas, 0, 0, width, line->canvas.height);
    Spot at = {line->x, round(room.height - BELOW_BASELINE * line->size)};
    line->x = canvas_label(room, at, line->size, ink, text);
}

void sheet_say(SheetLine *line, Ink ink, const char *text) {
    sheet_say_within(line, line->canvas.width, ink, text);
}

void sheet_say_name(SheetLine *line, Ink ink, const char *name) {
    sheet_say_within(line, (int)line->x + line->canvas.width / 2, ink, name);
}

const char *sheet_sign(double value) {
    return value < 0 ? "−" : "+";
}
