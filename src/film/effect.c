#include "film/effect.h"

#include <stddef.h>

const Effect *effects_clatter_of(const Effects *effects, int piece) {
    for (int i = 0; i < effects->count; i++)
        if (effects->items[i].kind == EFFECT_CLATTER && effects->items[i].pieces[piece])
            return &effects->items[i];
    return NULL;
}
