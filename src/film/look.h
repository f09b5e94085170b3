// What things are made of, and how they are lit.
#pragma once

#include "base/error.h"
#include "film/material.h"
#include "math/curve.h"

typedef enum { LIGHT_SUN, LIGHT_SPOT, LIGHT_LAMP } LightKind;

typedef struct {
    const char *name;
    LightKind kind;
    Curve3 at, target; // a sun shines along the line from one to the other
    Color color;
    Curve power; // how bright it makes white that faces it: from 1 m away, unless it is a sun
    double cone; // a spot's whole angle, in degrees
    bool shadows;
} Light;

typedef struct {
    Color top, horizon, ground;
    double light; // how strongly it lights the scene; 1 is as bright as it looks
} Sky;

typedef struct {
    const Material *materials; // the first is the default, for a part that names none
    int material_count;
    const Light *lights;
    int light_count;
    Sky sky;
} Look;
