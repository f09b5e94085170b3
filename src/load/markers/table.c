// A table's columns are known by its header, or else by what they hold.
#include "load/markers/internal.h"

#include "load/tables/csv.h"

#include <string.h>

// Headings as marker_key() gives them, the likeliest first. Resolve has `Record In`, Premiere `In`
// and REAPER `Start`.
static const char NAMES[] = "markername name marker label beatname cuename beat cue event title";
static const char NOTES[] = "notes note description comments comment";
static const char TIMES[] =
    "recordin time time(s) times time(seconds) timeseconds seconds timecode "
    "tc start start(s) starttime in position frame frames";
static const char FRAMES[] = "frame frames";

enum { RATED_TEXT, RATED_MARKER, RATED_HEADER };

typedef struct {
    int name, note, time; // -1 for none
    int header;           // its row, or -1
    int first;            // the first row of markers
} MarkerColumns;

static const char *cell_text(const Node *row, int column) {
    return column >= 0 && column < row->count ? row->items[column]->text : "";
}

static int heading_rank(Arena *arena, const Node *row, int column, const char *headings) {
    const char *text = cell_text(row, column);
    return *text ? words_index(headings, marker_key(arena, text)) : -1;
}

static int find_heading(Arena *arena, const Node *row, const char *headings) {
    int found = -1, best = 0;
    for (int i = 0; i < row->count; i++) {
        int rank = heading_rank(arena, row, i, headings);
        if (rank >= 0 && (found < 0 || rank < best)) {
            found = i;
            best = rank;
        }
    }
    return found;
}

static bool is_header(Arena *arena, const Node *row) {
    return find_heading(arena, row, TIMES) >= 0 &&
           (find_heading(arena, row, NAMES) >= 0 || find_heading(arena, row, NOTES) >= 0);
}

static bool is_time(Arena *arena, const Film *film, const char *text) {
    return *text && (position_is_literal(text) ||
                     time_parse(arena, film, text, &(TimeText){0}, &(TimeFault){0}));
}

// A name with another separator in it is a sign of the wrong one, as in `comes;13,5`.
static int rate_row(Arena *arena, const Node *row, const void *film) {
    if (is_header(arena, row))
        return RATED_HEADER;
    bool has_time = false, has_name = false;
    for (int i = 0; i < row->count; i++) {
        const Node *cell = row->items[i];
        has_time = has_time || is_time(arena, film, cell->text);
        has_name = has_name || (cell->text[0] && !position_is_literal(cell->text) &&
                                (cell->quoted || !strpbrk(cell->text, ";\t")));
    }
    return has_time && has_name && row->count > 1 ? RATED_MARKER : RATED_TEXT;
}

static bool check_named_once(const MarkerList *list, const Node *header, int column) {
    Arena *arena = list->reader->arena;
    const char *key = marker_key(arena, cell_text(header, column));
    for (int i = column + 1; column >= 0 && i < header->count; i++)
        if (!strcmp(key, marker_key(arena, cell_text(header, i))))
            return report_error(list->reader->report, header->items[i]->origin,
                                "the column '%s' is named twice, as columns %d and %d; rename one",
                                cell_text(header, i), column + 1, i + 1);
    return true;
}

static bool columns_by_header(const MarkerList *list, const Node *rows, MarkerColumns *columns) {
    Arena *arena = list->reader->arena;
    const Node *header = rows->items[columns->header];
    columns->name = find_heading(arena, header, NAMES);
    columns->note = find_heading(arena, header, NOTES);
    columns->time = find_heading(arena, header, TIMES);
    columns->first = columns->header + 1;
    return check_named_once(list, header, columns->name) &&
           check_named_once(list, header, columns->time);
}

// Whether every number in the column is whole.
static bool counts_only(const Node *rows, MarkerColumns columns) {
    for (int i = columns.first; i < rows->count; i++) {
        const char *text = cell_text(rows->items[i], columns.time);
        if (numeral_has_mark(text, '.') || numeral_has_mark(text, ','))
            return false;
    }
    return true;
}

// The first column, besides that of the times, which holds a word in any row.
static int find_names(const Node *rows, MarkerColumns columns) {
    int found = -1;
    for (int i = columns.first; i < rows->count; i++) {
        for (int j = 0; j < rows->items[i]->count && (found < 0 || j < found); j++) {
            const char *text = cell_text(rows->items[i], j);
            if (j != columns.time && *text && !position_is_literal(text))
                found = j;
        }
    }
    return found;
}

static int count_times(const Node *row) {
    int count = 0;
    for (int i = 0; i < row->count; i++)
        count += position_is_literal(cell_text(row, i));
    return count;
}

// The first of the markers with the most times in it, since another may have lost one.
static const Node *fullest_row(const Reader *reader, const Node *rows, int first) {
    const Node *fullest = rows->items[first];
    int most = count_times(fullest);
    for (int i = first + 1; i < rows->count; i++) {
        int count = count_times(rows->items[i]);
        if (count > most && rate_row(reader->arena, rows->items[i], reader->film) == RATED_MARKER) {
            fullest = rows->items[i];
            most = count;
        }
    }
    return fullest;
}

// The times are in the first column that holds one. Where only moments give them, the names may be
// those of moments too, and come first.
static bool columns_by_content(const MarkerList *list, const Node *rows, MarkerColumns *columns) {
    const Reader *reader = list->reader;
    const Node *row = fullest_row(reader, rows, columns->first);
    int literals = 0, moment = -1;
    for (int i = 0; i < row->count; i++) {
        const char *text = cell_text(row, i);
        if (position_is_literal(text))
            columns->time = literals++ ? columns->time : i;
        else if (is_time(reader->arena, reader->film, text))
            moment = i;
    }
    if (!literals)
        columns->time = moment;
    columns->name = find_names(rows, *columns);
    if (literals > 1 && numeral_is_whole(cell_text(row, columns->time)) &&
        counts_only(rows, *columns))
        return report_error(reader->report, row->origin,
                            "more than one column may hold the times; add a header that names "
                            "`name` and `time`");
    return true;
}

static bool find_columns(const MarkerList *list, const Node *rows, MarkerColumns *columns) {
    *columns = (MarkerColumns){-1, -1, -1, -1, -1};
    for (int i = 0; i < rows->count && columns->header < 0; i++) {
        int rating = rate_row(list->reader->arena, rows->items[i], list->reader->film);
        if (rating == RATED_HEADER)
            columns->header = i;
        if (rating == RATED_MARKER && columns->first < 0)
            columns->first = i;
    }
    if (columns->header >= 0)
        return columns_by_header(list, rows, columns);
    if (columns->first >= 0)
        return columns_by_content(list, rows, columns);
    return report_error(list->reader->report, (Origin){list->path, 1, 1},
                        "there are no markers here; each row needs a name and a time, as in "
                        "`comes,13.5`");
}

static bool is_export(Arena *arena, const Node *rows, MarkerColumns columns) {
    if (columns.header < 0)
        return false;
    const Node *header = rows->items[columns.header];
    return heading_rank(arena, header, columns.time, "recordin in") >= 0 ||
           (heading_rank(arena, header, columns.time, "start") >= 0 &&
            !strcmp(cell_text(header, 0), "#"));
}

static Ruler find_ruler(const MarkerList *list, const Node *rows, MarkerColumns columns,
                        char separator) {
    Ruler ruler = {NUMBERS_SECONDS, .decimal_commas = separator == ';' || !list->is_plain};
    for (int i = columns.first; i < rows->count; i++) {
        const char *text = cell_text(rows->items[i], columns.time);
        ruler.decimal_commas |= numeral_has_mark(text, ',') && !numeral_may_be_thousands(text);
    }
    if (columns.header >= 0 &&
        heading_rank(list->reader->arena, rows->items[columns.header], columns.time, FRAMES) >= 0) {
        ruler.numbers = NUMBERS_FRAMES;
    } else if (!list->is_plain && counts_only(rows, columns)) {
        ruler.numbers = NUMBERS_UNKNOWN;
        ruler.remedy = "it may count samples, frames or seconds; export with the ruler in "
                       "timecode, or in minutes and seconds";
    } else if (columns.header < 0 && columns.first > 0 &&
               cell_text(rows->items[columns.first - 1], columns.time)[0] &&
               cell_text(rows->items[columns.first - 1], columns.name)[0] &&
               counts_only(rows, columns)) {
        ruler.numbers = NUMBERS_UNKNOWN;
        ruler.remedy = "its column's heading gives no known unit; call the columns `name`, and "
                       "`time` or `frame`";
    }
    return ruler;
}

// As `comes,13,5` is, whose last cell is beyond the header or stands where a note would.
static bool is_split_at_comma(const Node *rows, const Node *row, MarkerColumns columns) {
    const Node *model = rows->items[columns.header >= 0 ? columns.header : columns.first];
    return (row->count > model->count || columns.note == columns.time + 1) &&
           numeral_is_whole(cell_text(row, columns.time)) &&
           numeral_is_whole(cell_text(row, columns.time + 1));
}

static bool read_rows(MarkerList *list, const Node *rows, MarkerColumns columns, char separator) {
    list->is_plain = !is_export(list->reader->arena, rows, columns);
    Ruler ruler = find_ruler(list, rows, columns, separator);
    for (int i = columns.header + 1; i < rows->count; i++) {
        const Node *row = rows->items[i];
        const char *time = cell_text(row, columns.time);
        Origin time_origin = *time ? row->items[columns.time]->origin : row->origin;
        if (separator == ',' && is_split_at_comma(rows, row, columns))
            return report_error(list->reader->report, time_origin,
                                "a decimal comma parts this time into two cells; write %s.%s", time,
                                cell_text(row, columns.time + 1));
        if (!markers_add(list, (Marker){.name = cell_text(row, columns.name),
                                        .note = cell_text(row, columns.note),
                                        .origin = row->origin,
                                        .written = time,
                                        .time_origin = time_origin,
                                        .position = position_parse(list->reader, ruler, time),
                                        .may_be_title = i < columns.first}))
            return false;
    }
    return true;
}

bool read_marker_table(MarkerList *list, SourceText source) {
    Reader *reader = list->reader;
    char separator;
    const Node *rows =
        csv_parse_table(reader->arena, reader->report, source, list->path,
                        (RowRater){rate_row, reader->film, RATED_HEADER}, &separator);
    MarkerColumns columns;
    return rows && find_columns(list, rows, &columns) && read_rows(list, rows, columns, separator);
}
