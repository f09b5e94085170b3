#include "cli/commands/probe_report.h"

#include "author/probe/probe.h"
#include "cli/support/session.h"
#include "cli/support/terminal.h"

#include <string.h>

enum { LINE_WIDTH = 100, DEEPEST_INDENT = 40 }; // columns

// What hangs from a joint.
typedef enum { HELD_PARTS, HELD_POINTS, HELD_FEET, HELD_KINDS } Held;
static const char *const HELD_NAMES[HELD_KINDS] = {"parts", "points", "feet"};

typedef struct {
    const char *kind, *name;
    Probing probing;
} Move;

typedef struct {
    Move *items;
    int count;
} Moves;

static bool is_asked(const ProbeReport *report, const char *name) {
    return !report->name || !strcmp(report->name, name);
}

static const char *axis_name(const Rig *rig, int axis) {
    return rig->channel_names.names[axis];
}

static int held_count(const Rig *rig, Held held) {
    return held == HELD_PARTS    ? rig->part_count
           : held == HELD_POINTS ? rig->point_count
                                 : rig->foot_count;
}

// NULL when it is on another joint.
static const char *held_name(const Rig *rig, Held held, int i, int joint) {
    if (held == HELD_PARTS)
        return rig->parts[i].joint == joint ? rig->parts[i].name : NULL;
    if (held == HELD_POINTS)
        return rig->points[i].joint == joint ? rig->points[i].name : NULL;
    return rig->parts[rig->feet[i].part].joint == joint ? rig->feet[i].name : NULL;
}

static Moves measure_moves(const ProbeReport *report) {
    const Rig *rig = report->actor->rig;
    const PosedRig *posed_rig = &report->posed_rig;
    const char **names = rig->channel_names.names;
    Arena *arena = report->arena;
    Moves moves = {ARENA_NEW(arena, Move, rig->blend_count + rig->gait_count + rig->wave_count), 0};
    for (const Blend *blend = rig->blends; blend < rig->blends + rig->blend_count; blend++)
        if (is_asked(report, names[blend->channel]))
            moves.items[moves.count++] =
                (Move){blend->clamped ? "control" : "pose", names[blend->channel],
                       probe_blend(arena, posed_rig, blend)};
    for (const Gait *gait = rig->gaits; gait < rig->gaits + rig->gait_count; gait++)
        if (is_asked(report, gait->name))
            moves.items[moves.count++] =
                (Move){"gait", gait->name, probe_gait(arena, posed_rig, gait)};
    for (const Wave *wave = rig->waves; wave < rig->waves + rig->wave_count; wave++)
        if (is_asked(report, names[wave->channel]))
            moves.items[moves.count++] =
                (Move){"wave", names[wave->channel], probe_wave(arena, posed_rig, wave)};
    return moves;
}

// Carries on from `column`, and wraps to `indent`. Returns the column that it reaches.
static int print_held(const ProbeReport *report, int joint, Held held, int indent, int column) {
    const Rig *rig = report->actor->rig;
    bool first = true;
    for (int i = 0; i < held_count(rig, held); i++) {
        const char *name = held_name(rig, held, i, joint);
        if (!name)
            continue;
        name = terminal_plain(report->arena, name);
        if (first)
            name = arena_format(report->arena, "%s: %s", HELD_NAMES[held], name);
        if (column > indent) {
            bool wraps = column + 3 + terminal_width(name) > LINE_WIDTH;
            printf("%c%s%*s", first ? ';' : ',', wraps ? "\n" : " ", wraps ? indent : 0, "");
            column = wraps ? indent : column + 2;
        }
        fputs(name, stdout);
        column += terminal_width(name);
        first = false;
    }
    return column;
}

// Indented under its parent.
static const char *tree_label(const ProbeReport *report, int joint) {
    const Joint *joints = report->actor->rig->joints;
    int indent = 0;
    for (int i = joints[joint].parent; i >= 0 && indent < DEEPEST_INDENT; i = joints[i].parent)
        indent += 2;
    return arena_format(report->arena, "%*s%s", indent, "",
                        terminal_plain(report->arena, joints[joint].name));
}

static void print_children(const ProbeReport *report, int parent, int width) {
    const Rig *rig = report->actor->rig;
    for (int joint = parent + 1; joint < rig->joint_count; joint++) {
        if (rig->joints[joint].parent != parent)
            continue;
        fputs(terminal_pad(report->arena, tree_label(report, joint), width), stdout);
        for (int held = 0, column = width; held < HELD_KINDS; held++)
            column = print_held(report, joint, (Held)held, width, column);
        putchar('\n');
        print_children(report, joint, width);
    }
}

static void print_moves(const ProbeReport *report) {
    Moves moves = measure_moves(report);
    int width = 0;
    for (const Move *move = moves.items; move < moves.items + moves.count; move++)
        width = (int)fmax(width, terminal_width(terminal_plain(report->arena, move->name)));
    for (const Move *move = moves.items; move < moves.items + moves.count; move++) {
        if (report->name) {
            printf("%s ", move->kind);
            terminal_print_line(stdout,
                                arena_format(report->arena, "%s.%s, %s", report->actor->name,
                                             move->name, report->moment));
            fputs("+1: ", stdout);
        } else {
            if (move == moves.items || strcmp(move->kind, move[-1].kind) != 0)
                printf("\n%ss, at +1\n", move->kind);
            printf("  %s  ",
                   terminal_pad(report->arena, terminal_plain(report->arena, move->name), width));
        }
        terminal_print_line(stdout, move->probing.says);
    }
}

static void print_actor(const ProbeReport *report) {
    const Actor *actor = report->actor;
    Aabb span = posed_rig_bounds(&report->posed_rig);
    Vec3 size = vec_sub(span.high, span.low);
    terminal_print_line(stdout,
                        arena_format(report->arena, "%s, %s: rig %s at scale %g", actor->name,
                                     report->moment, actor->rig->name, actor->scale));
    printf("%.3f m long, %.3f m high, %.3f m wide; %d joint%s, %d part%s\n\n", size.x, size.y,
           size.z, actor->rig->joint_count, plural(actor->rig->joint_count), actor->rig->part_count,
           plural(actor->rig->part_count));
    int width = 0;
    for (int i = 0; i < actor->rig->joint_count; i++)
        width = (int)fmax(width, terminal_width(tree_label(report, i)));
    print_children(report, -1, width + 2);
}

static void print_joint(const ProbeReport *report, int joint) {
    terminal_print_line(stdout, arena_format(report->arena, "joint %s.%s, %s", report->actor->name,
                                             report->name, report->moment));
    for (int axis = AXIS_YAW; axis <= AXIS_ROLL; axis++) {
        printf("+%s: ", axis_name(report->actor->rig, axis));
        terminal_print_line(stdout,
                            probe_axis(report->arena, &report->posed_rig, joint, (Axis)axis).says);
    }
}

void probe_print(const ProbeReport *report) {
    int joint = report->name ? names_find(&report->actor->rig->joint_names, report->name) : -1;
    if (!report->name)
        print_actor(report);
    else if (joint >= 0)
        print_joint(report, joint);
    print_moves(report);
}

static void write_vector(Json *json, const char *key, Vec3 v) {
    json_doubles(json, key, (double[]){v.x, v.y, v.z}, 3);
}

static void write_probing(Json *json, Probing probing) {
    static const char *const KINDS[] = {"point", "part", "joint", "turn"};
    json_string(json, "says", probing.says);
    json_array(json, "measured");
    for (int i = 0; i < probing.displacements.count; i++) {
        const Displacement *displacement = &probing.displacements.items[i];
        json_object(json, NULL);
        json_string(json, "kind", KINDS[displacement->kind]);
        json_string(json, "name", displacement->name);
        write_vector(json, "shift", displacement->shift);
        write_vector(json, "axis", displacement->spin);
        json_double(json, "degrees", displacement->degrees);
        json_end(json);
    }
    json_end(json);
}

static void write_joint(Json *json, const ProbeReport *report, int joint) {
    const Rig *rig = report->actor->rig;
    int parent = rig->joints[joint].parent;
    json_object(json, rig->joints[joint].name);
    json_string(json, "parent", parent < 0 ? NULL : rig->joints[parent].name);
    write_vector(json, "at", report->posed_rig.joints[joint].origin);
    for (int held = 0; held < HELD_KINDS; held++) {
        json_array(json, HELD_NAMES[held]);
        for (int i = 0; i < held_count(rig, (Held)held); i++)
            if (held_name(rig, (Held)held, i, joint))
                json_string(json, NULL, held_name(rig, (Held)held, i, joint));
        json_end(json);
    }
    for (int axis = AXIS_YAW; axis <= AXIS_ROLL; axis++) {
        Arena *scratch = arena_create();
        json_object(json, axis_name(rig, axis));
        write_probing(json, probe_axis(scratch, &report->posed_rig, joint, (Axis)axis));
        json_end(json);
        arena_destroy(scratch);
    }
    json_end(json);
}

void probe_print_json(const ProbeReport *report, const char *sheet) {
    const Rig *rig = report->actor->rig;
    Aabb span = posed_rig_bounds(&report->posed_rig);
    Json json = session_begin_json(&sheet, sheet != NULL, 0);
    json_string(&json, "actor", report->actor->name);
    json_string(&json, "rig", rig->name);
    json_double(&json, "scale", report->actor->scale);
    json_index(&json, "frame", report->frame);
    write_vector(&json, "size", vec_sub(span.high, span.low));
    json_object(&json, "joints");
    for (int i = 0; i < rig->joint_count; i++)
        if (is_asked(report, rig->joints[i].name))
            write_joint(&json, report, i);
    json_end(&json);
    json_object(&json, "moves");
    Moves moves = measure_moves(report);
    for (const Move *move = moves.items; move < moves.items + moves.count; move++) {
        json_object(&json, move->name);
        json_string(&json, "kind", move->kind);
        write_probing(&json, move->probing);
        json_end(&json);
    }
    json_end(&json);
    json_end(&json);
}
