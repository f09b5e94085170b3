#include "film/model/film.h"

#include "core/math/exact.h"

#include <stddef.h>

double film_time(const Film *film, double frame) {
    return frame * (double)film->rate.seconds / (double)film->rate.frames;
}

int film_frame(const Film *film, double time) {
    double frame = round(time * (double)film->rate.frames / (double)film->rate.seconds);
    return (int)clamp(frame, -1e9, 1e9);
}

int film_shot(const Film *film, int frame) {
    int low = 0, high = film->shot_count;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        if (film->shots[middle].first_frame <= frame)
            low = middle;
        else
            high = middle;
    }
    return low;
}

const Film *film_through_shot(Arena *arena, const Film *film, int shot) {
    Shot *shots = ARENA_NEW(arena, Shot, film->shot_count);
    for (int i = 0; i < film->shot_count; i++) {
        shots[i] = film->shots[shot];
        shots[i].first_frame = film->shots[i].first_frame;
        shots[i].end_frame = film->shots[i].end_frame;
    }
    Film *through = arena_copy(arena, film, 1, sizeof *film);
    through->shots = shots;
    through->as_cut = film_as_cut(film);
    return through;
}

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
