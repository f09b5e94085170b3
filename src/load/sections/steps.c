// An actor's footsteps, which `dowel bake` turns into keys.
#include "load/sections/sections.h"

static Step read_step(Reader *reader, const Node *node, const Actor *actor, int foot) {
    Fields fields = fields_open(reader, node, &STEP_FIELDS, ANY_VARIANT);
    Step step = {.origin = node->origin, .foot = foot};
    if (node_get(node, "lift") || node_get(node, "land")) {
        // After a mistake these are NaN, which no comparison finds fault with.
        step.lift = read_time(reader, read_required(reader, node, "lift"), NAN);
        step.land = read_time(reader, read_required(reader, node, "land"), NAN);
        if (step.lift < 0 || step.land <= step.lift)
            report_error(reader->report, node->origin,
                         "a step lifts at 0 s or later, and lands after it lifts");
    }
    const Film *film = reader->film;
    if (film->frame_count && step.lift >= film_time(film, film->frame_count))
        report_warning(reader->report, node->origin,
                       "this step lifts at %g s, after the film's end; move it earlier, or "
                       "lengthen `duration`",
                       step.lift);
    step.under = step.land;
    step.height = actor->rig->feet[foot].lift * actor->scale;
    fields_store(fields, &step);
    return step;
}

void load_steps(Reader *reader, const Node *map, Actor *actor) {
    int feet = read_map(reader, map), written = 0;
    for (int i = 0; i < feet; i++)
        written += map->items[i]->count;
    Step *steps = ARENA_NEW(reader->arena, Step, written);
    for (int i = 0; i < feet; i++) {
        const Node *list = map->items[i];
        int foot =
            find_reference(reader, list->key_origin, list->key, &actor->rig->foot_names, "foot");
        for (int j = 0, count = read_list(reader, list); foot >= 0 && j < count; j++) {
            Step *step = &steps[actor->step_count++];
            *step = read_step(reader, list->items[j], actor, foot);
            if (j > 0 && (step->lift < step[-1].land || step->land == 0))
                report_error(reader->report, step->origin,
                             "this step starts at %g s, before the last one has landed (%g s)",
                             step->lift, step[-1].land);
        }
    }
    actor->steps = steps;
}
