#include "load/diagnostics/diagnostics.h"

#include <stddef.h>

#define PLACES "position pos location loc translation translate origin centre center place"
#define TURNS "rotation rotate rot orientation angle angles euler"
#define AXES "x y z yaw pitch roll"
#define SAME(words, key)                                                                           \
    { words, key, NULL, NULL }

const KeyHint KEY_HINTS[] = {
    // The film
    {"width height resolution", "fps", "write `size: [width, height]`", NULL},
    {"frames frame_count", "fps", "write `duration: 120f`", "duration"},
    {"background", "sky", "write `sky: {top: \"#rrggbb\", horizon: \"#rrggbb\"}`", NULL},
    {"joints parts bones", "rigs", "it belongs to a rig, under `rigs: {NAME: ...}`", NULL},
    {"keys keyframes animation animations", "actors",
     "motion goes under `actors: {NAME: {keys: ...}}`", NULL},
    {"beats", "score", "it belongs under `score`", NULL},
    {"cameras", "shots", "each of the `shots` has a `camera`", NULL},
    {"floor ground", "set", "a floor is a part under `set`, with `ground: true`", NULL},
    SAME("version", "dowel"),
    SAME("name", "title"),
    SAME("framerate frame_rate rate", "fps"),
    SAME("length time seconds", "duration"),
    SAME("import imports use", "include"),
    SAME("puppets figures models skeletons", "rigs"),
    SAME("characters cast", "actors"),
    SAME("scene stage props objects scenery", "set"),
    SAME("dialogue dialog speech", "lines"),
    SAME("audio effects sfx", "sounds"),
    SAME("lighting", "lights"),
    // Rigs
    {"children child", "parent",
     "joints do not nest: list each under `joints`, with `parent: NAME`", NULL},
    {TURNS " turn " AXES, "parent",
     "a joint has an `offset: [x, y, z]`, and is turned by an actor's `keys`, as `JOINT.pitch`",
     NULL},
    {"size shape material color parts part length", "parent",
     "a joint is not drawn: add a part under the rig's `parts`, with `joint: NAME`", NULL},
    {"keys animation keyframes at position scale", "gaits",
     "it belongs to an actor, which puts a rig in the film: `actors: {NAME: {rig: RIG}}`", NULL},
    {"joints parts points feet controls gaits waves extends", "pivot",
     "it belongs to a rig, under `rigs`; an actor names one with `rig`", "rig"},
    SAME(PLACES " at", "offset"),
    SAME("bones skeleton", "joints"),
    SAME("shapes meshes geometry", "parts"),
    SAME("base inherits inherit from", "extends"),
    SAME("parent bone attach attach_to on", "joint"),
    SAME("amplitude amount", "degrees"),
    SAME("frequency speed", "rate"),
    // Parts and materials
    {"color colour", "facets",
     "give the colour to a material, `materials: {NAME: {color: ...}}`, and write "
     "`material: NAME` here",
     NULL},
    {"radius width height depth length", "facets", "write `size: [x, y, z]`, in half-extents",
     "size"},
    {"type kind primitive mesh", "facets",
     "a part is an ellipsoid; write `facets: [4, 1]` for a box, or `shape: [0.1, 1]` for a peg",
     NULL},
    {"children", "facets", "parts do not nest: list each, with its own `joint` or `at`", NULL},
    {"keys animation keyframes", "facets", "only an actor moves: make this part of a rig", NULL},
    {"roughness", "gloss", "write `gloss`, from 0 for matt to 1", NULL},
    {"metallic metalness", "grain", "write `kind: brass`", NULL},
    // Actors
    {TURNS " turn facing heading", "pivot", "write `keys: {yaw: DEGREES}`, or `pitch` or `roll`",
     NULL},
    {AXES " walk", "pivot", "it belongs under `keys`", NULL},
    {"gait", "pivot", "a gait is a channel: write `keys: {NAME: 1}`", NULL},
    {"pose", "pivot", "write `keys: {NAME: 1}`, or `poses: [[time, NAME], ...]`", NULL},
    {"voice says say lines text", "pivot",
     "speech goes under the film's `lines`, as `NAME: {time: 1, speaker: ACTOR, text: ...}`", NULL},
    SAME("size", "scale"),
    SAME("model puppet figure character type", "rig"),
    SAME("keyframes animation animate channels tracks motion", "keys"),
    // Shots
    {"at target fov look_at lookat " PLACES, "shutter",
     "it belongs to a shot: `shots: [{camera: {at: ..., target: ..., fov: ...}}]`", NULL},
    {"at target fov exposure aperture focus look_at position", "from name",
     "it belongs under this shot's `camera`", NULL},
    {"to end duration length until", "from name", "a shot lasts until the next one's `from`", NULL},
    {TURNS " direction", "target", "aim it with `target: [x, y, z]`", NULL},
    {"shutter bloom vignette", "fov", "it belongs to the film's own `camera`, outside `shots`",
     NULL},
    {"zoom focal_length lens", "fov", "write `fov`, in degrees", NULL},
    SAME("look_at lookat look aim", "target"),
    // Sound
    SAME("say says words line", "text"),
    SAME("actor voice who character", "speaker"),
    SAME("volume gain", "level"),
    SAME("speed rate", "pace"),
    SAME("at start from when t", "time"),
    // Anywhere
    SAME("start time begin", "from"),
    SAME("end", "to"),
    SAME(PLACES " offset", "at"),
    SAME(TURNS, "turn"),
    SAME("scale dimensions extents radius", "size"),
    SAME("type", "kind"),
    SAME("intensity strength brightness energy", "power"),
    SAME("text title", "heading"),
    {NULL, NULL, NULL, NULL},
};
