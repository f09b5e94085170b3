// The keys of rigs and actors.
#include "film/format/rows.h"

// clang-format off
static const Field CSV[] = {
    {"csv", "A CSV file with a header row, relative to this file.", TYPE(TEXT), REQUIRED, MOVES},
    {"time", "The column of times. Give this or `frame`.", NAME("column"), MOVES},
    {"frame", "The column of frame numbers.", NAME("column"), MOVES},
    {"value", "The column of values.", NAME("column"), REQUIRED, MOVES},
    {"ease", "The shape of every span.", CHOICE(EASE_NAMES), DEFAULT(0), MOVES},
};
TABLE(CSV, "CSV curve");

static const Field ANCHOR[] = {
    {"front", "The joint's offset when it is seen from the front.", TYPE(VECTOR), MOVES},
    {"profile", "The same from the side.", TYPE(VECTOR), OTHERWISE("its `offset`"), MOVES},
    {"three_quarter", "The same from 135 degrees off its front.", TYPE(VECTOR), MOVES},
    {"rear", "The same from behind.", TYPE(VECTOR), MOVES},
};
TABLE(ANCHOR, "anchors");

static const Field JOINT[] = {
    {"parent", "The joint that it hangs from. A root has none.",
     NAME("joint"), .or_blank = true, MOVES},
    {"offset", "Its place in its parent's frame: forward, up and right.",
     TYPE(VECTOR), DEFAULT(0), IN(Joint, offset), MOVES},
    {"anchors", "Offsets for each view of it, which are blended by the camera's angle.",
     STRUCT(ANCHOR_FIELDS), MOVES},
};
TABLE(JOINT, "joint");

static const Field POINT[] = {
    {"joint", "The joint that carries it.", NAME("joint"), OTHERWISE("the first root"), HEARD},
    {"at", "Its place in the joint's frame.", TYPE(VECTOR), DEFAULT(0), IN(Point, at), HEARD},
};
TABLE(POINT, "point");

static const Field FOOT[] = {
    {"part", "The part that meets the ground.", NAME("part"), REQUIRED, HEARD},
    {"point", "The point at its sole.", NAME("point"), REQUIRED, BAKED},
    {"knee", "Which way the leg's middle joint points. Baking needs it.",
     CHOICE("back forward"), BAKED},
    {"lift", "How high a step goes, in the rig's units.",
     POSITIVE, DEFAULT(0.04), IN(Foot, lift), BAKED},
    {"curl", "Degrees that the toe dips in mid-step; less in a lower step.",
     NUMBER(-90, 90), DEFAULT(0), IN(Foot, curl), BAKED},
};
TABLE(FOOT, "foot");

static const Field BLEND[] = {
    {"mirror", "Adds the mirror image of that pose or control.", NAME("pose"), MOVES},
};
static TABLE(BLEND, "pose or control", .others = &(const Field){
    "CHANNEL", "What it adds to an axis, a control or a pose.", ANY_NUMBER});

static const Field GAIT[] = {
    {"stride", "The length of one cycle, in the rig's units.", POSITIVE, REQUIRED,
     IN(Gait, stride), .uses = USE_POSED | USE_HEARD | USE_BAKED},
    {"keys", "The cycle of each axis.", TYPE(CYCLE), FORM(MAP), MOVES},
    {"low", "A pose whose weight blends from `keys` to `low_keys`.", NAME("pose"), MOVES},
    {"low_keys", "The cycles at the full weight of `low`.", TYPE(CYCLE), FORM(MAP), MOVES},
    {"rough_keys", "Leg angles for an actor that is not baked.", TYPE(CYCLE), FORM(MAP), MOVES},
    {"contacts", "For baking: the phase at which each foot lands.", SHARE, FORM(MAP), BAKED},
    {"stance", "For baking: the share of the cycle for which a foot stays down.",
     NUMBER(0.1, 0.9), DEFAULT(0.6), IN(Gait, stance), BAKED},
    {"rock", "For baking: degrees by which a foot in the air rocks, so that its heel leaves first "
     "and comes down first.", NUMBER(0, 45), DEFAULT(0), IN(Gait, rock), BAKED},
    {"closes", "For baking: whether a foot that is left behind when a walk ends steps up.",
     TYPE(FLAG), DEFAULT(false), IN(Gait, closes), BAKED},
    {"dip", "For baking: a pose that lowers the body. Unless the actor keys it, it is keyed by as "
     "much, up to 1, as brings each step within reach.", NAME("pose"), BAKED},
};
TABLE(GAIT, "gait");

#define SWINGS ONLY(BIT(WAVE_SWINGS)), MOVES
static const Field WAVE[] = {
    {"joints", "The chain of joints. A star makes two mirrored chains.",
     NAME("joint"), FORM(LIST), REQUIRED, MOVES},
    {"axis", "The angle that moves.", CHOICE("yaw pitch roll"), REQUIRED, MOVES},
    {"degrees", "The swing of each joint.", ANY_NUMBER, REQUIRED, MOVES},
    {"rate", "Swings a second, or a stride with `gait`.",
     NUMBER(0, MOST), DEFAULT(1), IN(Wave, rate), SWINGS},
    {"gait", "A gait whose strides time the swings.", NAME("gait"), SWINGS},
    {"lag", "Degrees of phase from one joint to the next.", ANY_NUMBER, DEFAULT(40), SWINGS},
    {"follows", "A channel to trail behind, instead of swinging.", NAME("channel"), MOVES},
    {"delay", "The time from one joint to the next.",
     DURATION, .low = -MOST, DEFAULT(0.06), ONLY(BIT(WAVE_FOLLOWS)), MOVES},
};
TABLE(WAVE, "wave", .variants = "swinging following");

#define A_FACTOR NUMBER(0.1, 10), DEFAULT(1), MOVES
static const Field FACTOR[] = {
    {"depth", "A factor for X, from back to front.", A_FACTOR},
    {"height", "A factor for Y.", A_FACTOR},
    {"width", "A factor for Z, from side to side.", A_FACTOR},
    {"length", "Another word for `depth`.", A_FACTOR},
};
TABLE(FACTOR, "factors");
static const FieldTable PROPORTION_FIELDS = {"proportions", .shared = &FACTOR_FIELDS,
    .others = &(const Field){"LIMB or JOINT", "A factor for it and all that hangs from it.",
                             A_FACTOR, .table = &FACTOR_FIELDS}};

static const Field LIMB[] = {
    {"joints", "Its joints, each with all that hangs from it.",
     NAME("joint"), FORM(LIST), REQUIRED, MOVES},
    {"grows", "The one way in which a single factor stretches it.",
     CHOICE("depth height width length"), OTHERWISE("all three"), MOVES},
};
TABLE(LIMB, "limb");

static const Field RIG[] = {
    {"extends", "Another rig to start from. Maps merge, and any other value that is given here "
     "replaces that rig's.", NAME("rig"), MOVES},
    {"materials", "For a material that its parts use, another to use in its place.",
     NAME("material"), FORM(MAP), DRAWN},
    {"proportions", "Factors for its height, width and depth, and for any limb or joint.",
     STRUCT(PROPORTION_FIELDS), MOVES},
    {"limbs", "Groups of joints that `proportions` can name.",
     STRUCT(LIMB_FIELDS), FORM(NAMED), MOVES},
    {"joints", "Its joints.", STRUCT(JOINT_FIELDS), FORM(SIDED), OTHERWISE("one, `root`"), MOVES},
    {"points", "Named places on it.", STRUCT(POINT_FIELDS), FORM(SIDED), HEARD},
    {"parts", "The shapes that hang from its joints.",
     STRUCT(PART_FIELDS), .context = "rig", FORM(SIDED), DRAWN},
    {"feet", "What contact and footfalls are measured on.", STRUCT(FOOT_FIELDS), FORM(SIDED), HEARD},
    {"controls", "For each control, what the value +1 adds. Its value is clamped to [-1, 1].",
     STRUCT(BLEND_FIELDS), FORM(NAMED), MOVES},
    {"poses", "For each pose, what a weight of 1 adds.", STRUCT(BLEND_FIELDS), FORM(NAMED), MOVES},
    {"gaits", "Cycles whose phase is the distance travelled.",
     STRUCT(GAIT_FIELDS), FORM(NAMED), MOVES},
    {"waves", "Movements that pass along a chain of joints.",
     STRUCT(WAVE_FIELDS), FORM(NAMED), MOVES},
};
TABLE(RIG, "rig");

static const Field STEP[] = {
    {"lift", "When the foot leaves the ground. A first step with no `lift` or `land` is where the "
     "foot starts.", TIME(0), BAKED},
    {"land", "When it meets the ground.", TIME(0), BAKED},
    {"under", "It lands at its rest place under the body as that stands at this time.",
     TIME(-MOST), OTHERWISE("`land`"), IN(Step, under), BAKED},
    {"shift", "Metres forward, up and right of that place.",
     TYPE(VECTOR), DEFAULT(0), IN(Step, shift), BAKED},
    {"turn", "Degrees of yaw.", ANY_NUMBER, DEFAULT(0), IN(Step, turn), BAKED},
    {"height", "The step's height in metres.",
     POSITIVE, OTHERWISE("the foot's `lift`"), IN(Step, height), BAKED},
};
TABLE(STEP, "step");
static const FieldTable STEPS_FIELDS = {"steps", .others = &(const Field){
    "FOOT", "That foot's steps, in order.", STRUCT(STEP_FIELDS), FORM(LIST), BAKED}};

#define A_CHANNEL CURVE(-MOST, MOST), DEFAULT(0), MOVES
static const Field CHANNEL[] = {
    {"x", "Metres along X.", A_CHANNEL},
    {"y", "Metres up.", A_CHANNEL},
    {"z", "Metres along Z.", A_CHANNEL},
    {"yaw", "Degrees; positive turns its nose left.", A_CHANNEL},
    {"pitch", "Degrees; positive lifts its nose.", A_CHANNEL},
    {"roll", "Degrees; positive leans its top to its right.", A_CHANNEL},
};
static TABLE(CHANNEL, "keys", .others = &(const Field){
    "CHANNEL", "JOINT.AXIS, or the weight of a control, pose, gait or wave.", A_CHANNEL});

static const Field ACTOR[] = {
    {"rig", "Its rig.", NAME("rig"), OTHERWISE("the rig of its own name"), MOVES},
    {"at", "The value of `x`, `y` or `z` where that has no keys.", TYPE(VECTOR), DEFAULT(0), MOVES},
    {"scale", "Its size.",
     POSITIVE, DEFAULT(1), IN(Actor, scale), .uses = USE_POSED | USE_HEARD | USE_BAKED},
    {"pivot", "The point of the rig that it is placed and turned by.",
     TYPE(VECTOR), DEFAULT(0), IN(Actor, pivot), .uses = USE_POSED | USE_HEARD | USE_BAKED},
    {"keys", "A curve for each channel.", STRUCT(CHANNEL_FIELDS), MOVES},
    {"poses", "Poses in turn, each of which blends into the next.", TYPE(POSE_KEYS), MOVES},
    {"steps", "For baking: footsteps.", STRUCT(STEPS_FIELDS), BAKED},
    {"bake", "`false` makes baking leave its legs alone, as for one that flies or is carried.",
     TYPE(FLAG), DEFAULT(true), BAKED},
};
TABLE(ACTOR, "actor");
