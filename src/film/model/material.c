#include "film/model/material.h"

const MaterialTraits MATERIAL_TRAITS[MATERIAL_KIND_COUNT] = {
    [MATERIAL_WOOD] = {0xc9a06c, 0.4, 0.003, 0, 0.24, .timbre = {1, 1, 1}},
    [MATERIAL_PAINT] = {0xe8dfca, 0.5, 0.003, 0.3, 0.04, .timbre = {1, 1, 1}},
    [MATERIAL_BRASS] = {0xe3b95f, 0.7, 0.002, 0, 0.06, .timbre = {1.7, 0.1, 1}, .metallic = true},
    [MATERIAL_FELT] = {0xa8322c, 0, 0.02, 0, 0.03, .timbre = {0.6, 6, 0.15}},
    [MATERIAL_GLOW] = {0xffd9a0, 0, 0, 0, 0, .timbre = {1, 1, 1}, .emissive = true},
    [MATERIAL_CORD] = {0xb79b6c, 0, 0.02, 0, 0.04, .timbre = {0.7, 4, 0.3}, .spun = true},
};
