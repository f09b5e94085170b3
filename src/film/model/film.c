#include "film/model/film.h"

#include "core/math/exact.h"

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
