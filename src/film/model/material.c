#include "film/model/material.h"

const MaterialTraits MATERIAL_TRAITS[MATERIAL_KIND_COUNT] = {
    [MATERIAL_WOOD] = {0.4, 0.003, 0, 0.24, {1, 1, 1}, .color = 0xc9a06c},
    [MATERIAL_PAINT] = {0.5, 0.003, 0.3, 0.04, {1, 1, 1}, .color = 0xe8dfca},
    [MATERIAL_BRASS] = {0.7, 0.002, 0, 0.06, {1.7, 0.1, 1}, .color = 0xe3b95f, .metallic = true},
    [MATERIAL_FELT] = {0, 0.02, 0, 0.03, {0.6, 6, 0.15}, .color = 0xa8322c},
    [MATERIAL_GLOW] = {0, 0, 0, 0, {1, 1, 1}, .color = 0xffd9a0, .emissive = true},
    [MATERIAL_CORD] = {0, 0.02, 0, 0.04, {0.7, 4, 0.3}, .color = 0xb79b6c, .spun = true},
};
