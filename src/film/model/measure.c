#include "film/model/measure.h"

#include <string.h>

static bool is_in_world(const Signal *signal) {
    return signal->kind == SIGNAL_TOP || signal->kind == SIGNAL_PLACE || signal->plane_axis >= 0;
}

int signal_width(const Signal *signal) {
    bool is_point = signal->kind == SIGNAL_CENTROID || signal->kind == SIGNAL_POSITION ||
                    signal->kind == SIGNAL_PLACE;
    return !is_point || signal->axis >= 0 ? 1 : is_in_world(signal) ? 3 : 2;
}

int signal_landmark_count(const Signal *signal) {
    switch (signal->kind) {
    case SIGNAL_POSITION:
    case SIGNAL_PLACE:
        return 1;
    case SIGNAL_DIRECTION:
        return 2;
    case SIGNAL_ANGLE:
        return 3;
    default:
        return 0;
    }
}

const char *signal_unit(const Signal *signal) {
    if (signal->kind == SIGNAL_DIRECTION || signal->kind == SIGNAL_ANGLE)
        return "deg";
    return signal->kind == SIGNAL_CHANNEL ? "" : is_in_world(signal) ? "m" : "px";
}

const char *change_name(Change change) {
    static const char *const NAMES[] = {"rises", "falls", "moves", "settles"};
    return NAMES[change];
}

int measures_find(const Measures *measures, const char *name) {
    for (int i = 0; i < measures->measure_count; i++)
        if (!strcmp(measures->measures[i].name, name))
            return i;
    return -1;
}
