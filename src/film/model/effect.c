#include "film/model/effect.h"

#include <stddef.h>

const Effect *effects_clatter_of(const Effects *effects, int piece) {
    for (int i = 0; i < effects->count; i++) {
        const Effect *item = &effects->items[i];
        if (item->kind == EFFECT_CLATTER && !item->against && item->pieces[piece])
            return item;
    }
    return NULL;
}

bool effects_knock_with(const Effects *effects, int piece) {
    for (int i = 0; i < effects->count; i++) {
        const Effect *item = &effects->items[i];
        if (item->kind == EFFECT_CLATTER &&
            (item->pieces[piece] || (item->against && item->against[piece])))
            return true;
    }
    return false;
}
