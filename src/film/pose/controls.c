#include "film/pose/pose.h"

enum { MOST_SWEEPS = 40 };
static const double DEGREES_PER_UNIT = 100; // a slide of a centimetre counts as a degree
static const double SQUARE = 1e-15;         // the cosine below which columns are at right angles
static const double DEPENDENT = 1e-9; // a singular value below this share of the table's size is 0

// The table has a row for each joint's axis that a control moves, and a column for each blend,
// empty for a pose. Matrices are stored by columns.
struct ControlTable {
    const Rig *rig;
    int *channels; // of the rows
    int rows, columns;
    double *inverse; // for each blend, what a unit of each row adds to its reading
    double *blind;   // for each blend, what each key adds: 0 unless the joints cannot tell
};

static double *column(double *matrix, int height, int index) {
    return matrix + (size_t)height * (size_t)index;
}

static double dot(const double *a, const double *b, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

static double weight_of(int channel) {
    return channel % AXIS_COUNT >= AXIS_X ? DEGREES_PER_UNIT : 1;
}

// The actor's own axes are left out: they say where it stands.
static double *fill_table(Arena *arena, ControlTable *table) {
    const Rig *rig = table->rig;
    int *row_after = ARENA_NEW(arena, int, rig_axis_count(rig)); // by channel; 0 for no row
    table->channels = ARENA_NEW(arena, int, rig_axis_count(rig));
    for (const Blend *blend = rig->blends; blend < rig->blends + rig->blend_count; blend++)
        for (int i = 0; blend->clamped && i < blend->term_count; i++) {
            int channel = blend->terms[i].channel;
            if (channel >= AXIS_COUNT && !row_after[channel]) {
                table->channels[table->rows++] = channel;
                row_after[channel] = table->rows;
            }
        }
    double *matrix = ARENA_NEW(arena, double, (size_t)table->rows *(size_t)table->columns);
    for (int i = 0; i < table->columns; i++)
        for (int j = 0; rig->blends[i].clamped && j < rig->blends[i].term_count; j++) {
            Term term = rig->blends[i].terms[j];
            if (row_after[term.channel])
                column(matrix, table->rows, i)[row_after[term.channel] - 1] =
                    term.amount * weight_of(term.channel);
        }
    return matrix;
}

static void rotate(double *a, double *b, int count, SinCos turn) {
    for (int i = 0; i < count; i++) {
        double first = a[i];
        a[i] = turn.cos * first - turn.sin * b[i];
        b[i] = turn.sin * first + turn.cos * b[i];
    }
}

// One sweep of one-sided Jacobi: each pair of columns is turned to right angles, and those of
// `turns` with them. False when none had to be. A squared length of `nothing` or less counts as 0.
static bool sweep(double *matrix, double *turns, int rows, int columns, double nothing) {
    bool turned = false;
    for (int i = 0; i < columns; i++)
        for (int j = i + 1; j < columns; j++) {
            double *a = column(matrix, rows, i), *b = column(matrix, rows, j);
            double aa = dot(a, a, rows), bb = dot(b, b, rows), ab = dot(a, b, rows);
            if (fmin(aa, bb) <= nothing || fabs(ab) <= SQUARE * sqrt(aa * bb))
                continue;
            double cot = (bb - aa) / (2 * ab);
            double tangent = (cot < 0 ? -1 : 1) / (fabs(cot) + sqrt(1 + cot * cot));
            double cosine = 1 / sqrt(1 + tangent * tangent);
            SinCos turn = {cosine * tangent, cosine};
            rotate(a, b, rows, turn);
            rotate(column(turns, columns, i), column(turns, columns, j), columns, turn);
            turned = true;
        }
    return turned;
}

// By the singular value decomposition: the pseudoinverse, and the projection onto the null space.
const ControlTable *controls_prepare(Arena *arena, const Rig *rig) {
    ControlTable *table = ARENA_NEW(arena, ControlTable, 1);
    *table = (ControlTable){rig, .columns = rig->blend_count};
    double *matrix = fill_table(arena, table);
    int rows = table->rows, columns = table->columns;
    double *turns = ARENA_NEW(arena, double, (size_t)columns *(size_t)columns), size = 0; // squared
    for (int i = 0; i < columns; i++) {
        const double *own = column(matrix, rows, i);
        size += dot(own, own, rows);
        column(turns, columns, i)[i] = 1;
    }
    for (int i = 0; i < MOST_SWEEPS; i++)
        if (!sweep(matrix, turns, rows, columns, SQUARE * SQUARE * size))
            break;
    double nothing = DEPENDENT * DEPENDENT * size;
    table->inverse = ARENA_NEW(arena, double, (size_t)rows *(size_t)columns);
    table->blind = ARENA_NEW(arena, double, (size_t)columns *(size_t)columns);
    for (int k = 0; k < columns; k++) {
        const double *u = column(matrix, rows, k), *v = column(turns, columns, k);
        double square = dot(u, u, rows);
        for (int i = 0; i < columns; i++) {
            for (int row = 0; square > nothing && row < rows; row++)
                column(table->inverse, rows, i)[row] += v[i] * u[row] / square;
            for (int j = 0; square <= nothing && j < columns; j++)
                column(table->blind, columns, i)[j] += v[i] * v[j];
        }
    }
    return table;
}

double controls_read(const ControlTable *table, int blend, const double *values) {
    const double *inverse = column(table->inverse, table->rows, blend);
    const double *blind = column(table->blind, table->columns, blend);
    double reading = 0;
    for (int row = 0; row < table->rows; row++)
        reading += inverse[row] * weight_of(table->channels[row]) * values[table->channels[row]];
    for (int i = 0; i < table->columns; i++)
        reading += blind[i] * values[table->rig->blends[i].channel];
    return reading;
}
