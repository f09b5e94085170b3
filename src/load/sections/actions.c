// Actors' `actions`, and the targets that they name.
#include "load/sections/internal.h"

#include "film/model/anatomy.h"

#include <stdlib.h>

static const double ON_A_FRAME = 1e-3; // frames
static const double LARGEST_PROP = 20;

static Target target_on(const char *name, int actor, Point point, bool whole) {
    return (Target){name, actor, point.joint, point.at, whole};
}

Target read_target(Reader *reader, const Node *node, const Names *actors) {
    Target target = {"", .actor = -1};
    if (node->kind == NODE_LIST) {
        Vec3 at = read_vec3(reader, node, target.at);
        return (Target){arena_format(reader->arena, "[%g, %g, %g]", at.x, at.y, at.z), -1,
                        .at = at};
    }
    if (node->kind == NODE_MAP || node_is_blank(node)) {
        report_error(reader->report, node->origin,
                     "a target is an actor, ACTOR.POINT or [x, y, z]");
        return target;
    }
    const char *name = NULL;
    bool whole = !strchr(node->text, '.');
    int actor = whole ? read_reference(reader, node, actors, "actor")
                      : read_owner(reader, node, actors, &name);
    const Rig *rig = actor < 0 ? NULL : reader->film->actors[actor].rig;
    if (!rig || rig_is_unknown(rig))
        return target;
    if (whole) // a mistake may leave a part with no joint
        return target_on(node->text, actor,
                         reader->report->error_count ? (Point){0} : rig_middle(rig), true);
    int point = find_reference(reader, node->origin, name, &rig->point_names, "point");
    return point < 0 ? target : target_on(node->text, actor, rig->points[point], false);
}

static Vec3 read_place(Reader *reader, const Node *node) {
    bool has_height = node->kind == NODE_LIST && node->count == 3;
    if (!has_height && !read_tuple(reader, node, 2, "[x, z]"))
        return (Vec3){0, 0, 0};
    if (has_height)
        read_number(reader, node->items[1], 0);
    return (Vec3){read_number(reader, node->items[0], 0), 0,
                  read_number(reader, node->items[node->count - 1], 0)};
}

// One place, or several; the last may be an actor or its point.
static void read_route(Reader *reader, const Node *node, const Names *actors, Action *action) {
    bool is_several = node->kind == NODE_LIST && node->count &&
                      (node->items[0]->kind == NODE_LIST || node->count == 1);
    int count = is_several ? node->count : 1;
    if (!reader_spend(reader, QUOTA_PLACES, count, node->origin))
        return;
    Vec3 *places = ARENA_NEW(reader->arena, Vec3, count);
    for (int i = 0; i < count; i++) {
        const Node *item = is_several ? node->items[i] : node;
        action->approaches = i == count - 1 && item->kind == NODE_SCALAR;
        if (action->approaches)
            action->target = read_target(reader, item, actors);
        else
            places[action->place_count++] = read_place(reader, item);
    }
    action->places = places;
}

static int read_gait(Fields fields, const Rig *rig) {
    Names gaits = {0};
    for (int i = 0; i < rig->gait_count; i++)
        names_add(&gaits, fields.reader->arena, rig->gaits[i].name);
    return field_reference(fields, "gait", &gaits);
}

// Where a rig sees from: its `gaze`, or else its joint `head`.
static bool find_gaze(const Rig *rig, Point *point) {
    int head = names_find(&rig->joint_names, "head");
    *point = rig->gaze >= 0 ? rig->points[rig->gaze] : (Point){"head", head, .grip = -1};
    return point->joint >= 0;
}

static void read_with(Fields fields, const Actor *actor, Action *action) {
    Reader *reader = fields.reader;
    const Rig *rig = actor->rig;
    const Node *node = field_node(fields, "with");
    int point = field_reference(fields, "with", &rig->point_names);
    if (point >= 0)
        action->with = rig->points[point];
    else if (!node && action->kind == ACTION_LOOK && !find_gaze(rig, &action->with))
        report_error(reader->report, action->origin,
                     "'%s' has no joint called 'head' to look with; name a point as `with`, or as "
                     "its rig's `gaze`",
                     actor->name);
    if (point >= 0 && !reader->report->error_count && !actor->left_unbaked &&
        rig_is_in_leg(rig, action->with.joint))
        report_error(reader->report, node->origin,
                     "'%s' is on a leg, and feet stay planted; move a foot with `steps`",
                     action->with.name);
}

static void read_times(Fields fields, Action *action) {
    Reader *reader = fields.reader;
    const Film *film = reader->film;
    double end = film_time(film, film->frame_count), frame = film_time(film, 1);
    if (action_handles_prop(action)) {
        action->from = action->to = field_number(fields, "time", NAN);
        action->first_frame = action->last_frame =
            isnan(action->from) ? 0 : film_frame(film, action->from);
    } else {
        action->from = field_number(fields, "from", NAN);
        action->to = field_number(fields, "to", NAN);
    }
    if (isnan(action->from) || isnan(action->to) || !film->frame_count) {
        action->from = action->to = 0;
        return;
    }
    if (action_is_move(action)) {
        action->first_frame = film_frame(film, action->from);
        action->last_frame = (int)fmax(film_frame(film, action->to), action->first_frame + 1);
    } else if (!action_handles_prop(action)) {
        action->first_frame = (int)clamp(floor(action->from / frame + ON_A_FRAME), -1e9, 1e9);
        action->last_frame = (int)clamp(ceil(action->to / frame - ON_A_FRAME), -1e9, 1e9);
    }
    if (action->to < action->from || (action->to == action->from && action_is_move(action)))
        report_error(reader->report, action->origin, "`to` (%g s) must come after `from` (%g s)",
                     action->to, action->from);
    else if (action_handles_prop(action) && action->first_frame < 0)
        report_error(reader->report, action->origin, "`time` (%g s) must be 0 or later",
                     action->from);
    else if (action->first_frame >= film->frame_count)
        report_warning(reader->report, action->origin,
                       "this action is at %g s, and the film's last frame is at %g s; move it "
                       "earlier, or lengthen `duration`",
                       action->from, end - frame);
}

// A look at a whole figure is at its head.
static void aim_at_head(const Film *film, Target *target) {
    Point gaze;
    if (target->whole && find_gaze(film->actors[target->actor].rig, &gaze))
        *target = target_on(target->name, target->actor, gaze, true);
}

static void check_target(Reader *reader, const Node *node, const Action *action) {
    const Target *target = &action->target;
    if (action_handles_prop(action) && node->kind == NODE_LIST)
        report_error(reader->report, node->origin, "a prop is an actor, and this is a place");
    if (target->actor < 0)
        return;
    const Actor *other = &reader->film->actors[target->actor];
    double own = reader->film->actors[action->actor].size;
    if (target->actor == action->actor &&
        (target->whole || action_is_move(action) || action_handles_prop(action)))
        report_error(reader->report, node->origin, "'%s' cannot be its own target", other->name);
    else if (action->kind == ACTION_TAKE && other->rig->foot_count && !other->left_unbaked)
        report_error(reader->report, node->origin,
                     "'%s' has feet, which baking keeps on the ground; give it `bake: false` to "
                     "have it carried",
                     other->name);
    else if (action->kind == ACTION_TAKE && own > 0 && other->size > LARGEST_PROP * own)
        report_error(
            reader->report, node->origin,
            "'%s' is %.3g m across, and a prop may be only %g times the size of its holder",
            other->name, other->size, LARGEST_PROP);
    else if (action_uses_limb(action) && target->whole && !other->rig->part_count)
        report_error(reader->report, node->origin, "'%s' has no parts to touch", other->name);
}

static bool read_action(Reader *reader, const Node *node, int index, const Names *actors,
                        Action *action) {
    const Actor *actor = &reader->film->actors[index];
    const Node *subject = NULL;
    Node *map = node_copy(reader->arena, node);
    map->key_origin = node->origin;
    bool has_verb = false;
    for (int i = 0; node->kind == NODE_MAP && i < node->count; i++)
        has_verb = has_verb || words_index(ACTION_KINDS, node->items[i]->key) >= 0;
    if (!has_verb) // it may be misspelt
        fields_open(reader, map, &ACTION_FIELDS, ANY_VARIANT);
    int kind = read_one_of(reader, map, ACTION_KINDS, &subject);
    if (kind < 0)
        return false;
    Fields fields = fields_open(reader, map, &ACTION_FIELDS, kind);
    *action = (Action){(ActionKind)kind, node->origin, index,     .target.actor = -1,
                       .with.grip = -1,  .near = NAN,  .gait = -1};
    fields_store(fields, action);
    read_times(fields, action);
    if (kind == ACTION_GO)
        read_route(reader, subject, actors, action);
    else if (kind == ACTION_FACE && subject->kind == NODE_LIST)
        action->target = (Target){.actor = -1, .at = read_place(reader, subject)};
    else
        action->target = read_target(reader, subject, actors);
    check_target(reader, subject, action);
    if (kind == ACTION_LOOK)
        aim_at_head(reader->film, &action->target);
    if (kind == ACTION_GO && !action->approaches)
        read_refuse(reader, map, "near", "is only for a `go` that ends at an actor");
    if (kind == ACTION_GO)
        action->gait = read_gait(fields, actor->rig);
    if (field_row(fields, "with"))
        read_with(fields, actor, action);
    action->sets_down = kind == ACTION_DROP && field_node(fields, "lands");
    if (kind >= ACTION_THROW && field_node(fields, "lands"))
        action->lands = read_place(reader, node_get(map, "lands"));
    return true;
}

// A prop is let go before it is taken in the same frame.
static int compare_actions(const void *first, const void *second) {
    const Action *a = first, *b = second;
    if (a->first_frame != b->first_frame)
        return a->first_frame < b->first_frame ? -1 : 1;
    if (a->kind != b->kind)
        return (a->kind + 2) % (ACTION_DROP + 1) < (b->kind + 2) % (ACTION_DROP + 1) ? -1 : 1;
    if (a->actor != b->actor)
        return a->actor - b->actor;
    if (a->from != b->from)
        return a->from < b->from ? -1 : 1;
    return a->origin.line != b->origin.line ? a->origin.line - b->origin.line
                                            : a->origin.column - b->origin.column;
}

static bool anchors_move(const Rig *rig, int joint) {
    while (joint >= 0 && !rig->joints[joint].anchors)
        joint = rig->joints[joint].parent;
    return joint >= 0;
}

void load_actions(Reader *reader, const Node *map, const Names *names, Actor *actors) {
    int written = 0, count = 0;
    for (int i = 0; i < names->count; i++) {
        const Node *list = node_get(map->items[i], "actions");
        int own = read_list(reader, list);
        if (own && !(reader_spend(reader, QUOTA_ACTIONS, own, list->key_origin) &&
                     reader_spend(reader, QUOTA_ACTED_FRAMES, reader->film->frame_count,
                                  list->key_origin)))
            return;
        written += own;
    }
    Action *actions = ARENA_NEW(reader->arena, Action, written);
    for (int i = 0; i < names->count; i++) {
        const Node *list = node_get(map->items[i], "actions");
        for (int k = 0; list && list->kind == NODE_LIST && k < list->count; k++)
            if (!rig_is_unknown(actors[i].rig))
                count += read_action(reader, list->items[k], i, names, &actions[count]);
    }
    if (!count || reader->report->error_count)
        return;
    qsort(actions, (size_t)count, sizeof *actions, compare_actions);
    for (const Action *action = actions; action < actions + count; action++) {
        Actor *doer = &actors[action->actor];
        doer->acts = doer->in_action = doer->unanchored = true;
        if (action->target.actor < 0)
            continue;
        Actor *target = &actors[action->target.actor];
        target->in_action = true;
        target->unanchored |=
            action->kind != ACTION_LOOK || anchors_move(target->rig, action->target.joint);
    }
    reader->film->actions = (Actions){actions, count};
    actions_link(reader, actions);
}
