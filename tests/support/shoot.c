#include "support/shoot.h"

#include "core/base/arena.h"
#include "support/unit.h"

Shoot shoot_start(RenderOptions options, const char *format, ...) {
    Arena *arena = arena_create();
    va_list arguments;
    va_start(arguments, format);
    Shoot shoot = {.project = project_from_text(arena_format_list(arena, format, arguments))};
    va_end(arguments);
    arena_destroy(arena);
    shoot.context = context_create(&shoot.project->film, options);
    shoot.renderer = renderer_create(shoot.context);
    shoot.width = context_options(shoot.context).width;
    shoot.height = context_options(shoot.context).height;
    return shoot;
}

void shoot_end(const Shoot *shoot) {
    renderer_destroy(shoot->renderer);
    context_destroy(shoot->context);
    project_destroy(shoot->project);
}

double shoot_light(const Shoot *shoot, const uint8_t *picture, int x, int y, int channel) {
    assert_non_null(picture);
    assert_true(x >= 0 && x < shoot->width && y >= 0 && y < shoot->height);
    return renderer_light(shoot->renderer, x, y, channel);
}

double shoot_shown(const Shoot *shoot, const uint8_t *picture, int x, int y, int channel) {
    assert_true(x >= 0 && x < shoot->width && y >= 0 && y < shoot->height);
    double level = picture[4 * (y * shoot->width + x) + channel] / 255.0;
    return level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4);
}

double shoot_light_at(const Shoot *shoot, const uint8_t *picture, Vec3 point) {
    ScreenPoint at =
        view_project(&renderer_pose(shoot->renderer)->view, shoot->width, shoot->height, point);
    double sum = 0;
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            sum += shoot_light(shoot, picture, (int)at.x + x, (int)at.y + y, 1);
    return sum / 9;
}
