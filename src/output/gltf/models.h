// A film's pieces as glTF meshes, materials and textures. Pieces that look the same share them.
#pragma once

#include "film/model/film.h"
#include "output/gltf/glb.h"

#define EMISSIVE_STRENGTH "KHR_materials_emissive_strength"

typedef struct {
    const int *mesh_of_piece;
    bool glows; // a material uses EMISSIVE_STRENGTH
} Models;

// Writes "meshes", "materials" and the textures' lists, where they would not be empty. A smooth
// mesh strays from its surface by at most `coarseness` times the part's middle half-extent.
Models models_write(Glb *glb, Arena *arena, const Film *film, double coarseness);
