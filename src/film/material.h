// What things are made of.
#pragma once

// Linear light, with sRGB primaries.
typedef struct {
    double r, g, b;
} Color;

typedef enum {
    MATERIAL_WOOD,
    MATERIAL_PAINT,
    MATERIAL_BRASS,
    MATERIAL_FELT,
    MATERIAL_GLOW
} MaterialKind;

typedef struct {
    const char *name;
    MaterialKind kind;
    Color color;
    double power; // how brightly a glow shines: 1 is its colour as written
    double grain; // the size of its pattern: 1 is life size, and 0 is plain
} Material;
