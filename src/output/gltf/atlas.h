// A texture atlas that holds a part's marks, by box mapping. It has six panels, each the part seen
// along one axis, and each triangle lies in the panel that it faces most.
#pragma once

#include "film/model/film.h"
#include "film/shape/shape.h"

typedef struct {
    int width, height; // texels; 0 for a part without marks
    Vec3 reach;        // the part's
} Atlas;

// Fine enough for the part's thinnest mark, within a limit.
Atlas atlas_for(const Part *part);
int atlas_panel(const Atlas *atlas, const Mesh *mesh, int triangle);
// Where a point of the part lies in a panel, from 0 to 1 across and down the whole texture.
void atlas_place(const Atlas *atlas, int panel, Vec3 point, float place[2]);
// sRGB, four bytes a texel. Release with free().
uint8_t *atlas_paint(const Atlas *atlas, const Mesh *mesh, const Piece *piece,
                     const Material *material);

// The unit normal that is drawn at a point of a triangle.
Vec3 atlas_normal(const Mesh *mesh, int triangle, Vec3 point);
