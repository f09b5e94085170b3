// Describes a film for the benchmark to plan by: the whole, and then each shot.
//
//     shots FILM
#include "common/harness.h"
#include "film/pose/pose.h"

#include <stdio.h>

static bool camera_moves(const Film *film, const Shot *shot) {
    View first = view_of_shot(shot, film_time(film, shot->first_frame));
    for (int frame = shot->first_frame + 1; frame < shot->end_frame; frame++)
        if (vec_length(vec_sub(view_of_shot(shot, film_time(film, frame)).eye, first.eye)) > 0)
            return true;
    return false;
}

static void print_camera(const char *name, const Shot *shot, double time) {
    Vec3 at = curve3_at(&shot->at, time), target = curve3_at(&shot->target, time);
    printf(", \"%s\": {\"at\": [%g, %g, %g], \"target\": [%g, %g, %g], \"fov\": %g}", name, at.x,
           at.y, at.z, target.x, target.y, target.z, curve_at(shot->fov, time));
}

int main(int argc, char **argv) {
    if (argc != 2)
        bench_fail("usage: %s FILM", argv[0]);
    Project *project = bench_load(argv[1]);
    const Film *film = &project->film;
    printf("{\"width\": %d, \"height\": %d, \"frames\": %d, \"seconds\": %g, \"pieces\": %d}\n",
           film->width, film->height, film->frame_count, film_time(film, film->frame_count),
           film->piece_count);
    for (const Shot *shot = film->shots; shot < film->shots + film->shot_count; shot++) {
        printf("{\"first\": %d, \"end\": %d, \"moves\": %s", shot->first_frame, shot->end_frame,
               camera_moves(film, shot) ? "true" : "false");
        print_camera("opening", shot, film_time(film, shot->first_frame));
        print_camera("closing", shot, film_time(film, shot->end_frame - 1));
        puts("}");
    }
    project_destroy(project);
    return 0;
}
