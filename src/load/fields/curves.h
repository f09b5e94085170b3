// Curves from lists of keys.
#pragma once

#include "load/fields/reader.h"

// A number, a list of keys, or columns of a CSV file.
Curve read_curve(Reader *reader, const Node *node, double fallback);
// As read_curve(), with every key's value from `low` to `high`.
Curve read_curve_between(Reader *reader, const Node *node, double low, double high,
                         double fallback);
// Whether the curves in `map` that are columns of tables keep within the limit on keys. It counts
// without reading them, which would fill the memory first.
bool table_curves_fit(Reader *reader, const Node *map);
// [x, y, z], or a list of keys whose values are such triples.
Curve3 read_curve3(Reader *reader, const Node *node, Vec3 fallback);
// "#rrggbb", or a list of keys whose values are such colours, as linear red, green and blue.
Curve3 read_color_curve(Reader *reader, const Node *node, int fallback);
// Keys whose times are phases in [0, 1), or bare values spread evenly over the cycle.
Curve read_cycle(Reader *reader, const Node *node);
