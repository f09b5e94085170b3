// The keys of materials, lights, the sky, parts, cameras and cards.
#include "film/format/rows.h"

// clang-format off
static const Field MATERIAL[] = {
    {"kind", "What it is made of.", CHOICE(MATERIAL_KINDS), DEFAULT(0), DRAWN},
    {"color", "The colour that its pattern averages to.",
     TYPE(COLOR), OTHERWISE("by kind"), IN(Material, color), DRAWN},
    {"power", "A glow's greatest brightness, where 1 is `color` as written.",
     NUMBER(0, MOST), DEFAULT(2), IN(Material, power), DRAWN},
    {"grain", "The size of its pattern: 1 is life size, and 0 is plain.",
     NUMBER(0, 1000), DEFAULT(1), IN(Material, grain), DRAWN},
    {"figure", "The strength of its pattern.", NUMBER(0, 2), DEFAULT(1), IN(Material, figure), DRAWN},
    {"gloss", "From 0, matt, to 1.", SHARE, OTHERWISE("by kind"), IN(Material, gloss), DRAWN},
    {"bevel", "How far from a facet's edge its rounding starts.",
     NUMBER(0, 1000), OTHERWISE("by kind"), IN(Material, bevel), DRAWN},
    {"gouge", "The width of the scoops that a carver's gouge has left; 0 for none.",
     NUMBER(0, 1000), DEFAULT(0), IN(Material, gouge), DRAWN},
    {"wear", "How much paint its corners and edges have lost.",
     SHARE, OTHERWISE("by kind"), IN(Material, wear), DRAWN},
    {"under", "The colour of the wood that shows through worn paint.",
     TYPE(COLOR), DEFAULT(0xa87a4a), IN(Material, under), DRAWN},
};
TABLE(MATERIAL, "material");

enum { SUN = BIT(LIGHT_SUN), SPOT = BIT(LIGHT_SPOT), LAMP = BIT(LIGHT_LAMP) };
#define LIGHT_KINDS "sun spot lamp"
#define PLACE "at", "Where it is.", TYPE(VECTOR_CURVE), IN(Light, at), DRAWN
#define COLOR "color", "Its colour.", TYPE(COLOR_CURVE), IN(Light, color), DRAWN
#define POWER "power", "How bright it makes white that faces it: from 1 m, unless it is a sun.", \
    CURVE(0, MOST), IN(Light, power), DRAWN
static const Field LIGHT[] = {
    {"kind", "A sun's rays are parallel, a spot has a cone, and a lamp shines every way.",
     CHOICE(LIGHT_KINDS), DEFAULT(0), DRAWN},
    {PLACE, DEFAULT(-3, 5, 4), ONLY(SUN)},
    {PLACE, DEFAULT(0, 2, 2), ONLY(SPOT)},
    {PLACE, DEFAULT(0, 2, 0), ONLY(LAMP)},
    {"target", "What it points at.",
     TYPE(VECTOR_CURVE), DEFAULT(0), ONLY(SUN | SPOT), IN(Light, target), DRAWN},
    {COLOR, DEFAULT(0xfff1dc), ONLY(SUN)},
    {COLOR, DEFAULT(0xffe2b8), ONLY(SPOT)},
    {COLOR, DEFAULT(0xffd9a0), ONLY(LAMP)},
    {POWER, DEFAULT(1), ONLY(SUN)},
    {POWER, DEFAULT(6), ONLY(SPOT)},
    {POWER, DEFAULT(3), ONLY(LAMP)},
    {"cone", "The beam's whole angle, in degrees.",
     CURVE(1, 180), DEFAULT(60), ONLY(SPOT), IN(Light, cone), DRAWN},
    {"size", "Its width in degrees, which softens shadows.",
     CURVE(0, 45), DEFAULT(2), ONLY(SUN), IN(Light, size), DRAWN},
    {"size", "Its width in metres, which softens shadows.",
     CURVE(0, 100), DEFAULT(0.1), ONLY(SPOT | LAMP), IN(Light, size), DRAWN},
    {"bounce", "How much of its light the set returns; 1 is true to life.",
     CURVE(0, 100), DEFAULT(1), IN(Light, bounce), DRAWN},
    {"shadows", "Whether it casts shadows.", TYPE(FLAG), DEFAULT(true), IN(Light, shadows), DRAWN},
};
TABLE(LIGHT, "light", .variants = LIGHT_KINDS);

static const Field SKY[] = {
    {"top", "The colour straight up.", TYPE(COLOR_CURVE), DEFAULT(0x6f94c4), IN(Sky, top), DRAWN},
    {"horizon", "The colour at the horizon.",
     TYPE(COLOR_CURVE), DEFAULT(0xd9d8d2), IN(Sky, horizon), DRAWN},
    {"ground", "The colour below the horizon.",
     TYPE(COLOR_CURVE), DEFAULT(0x857a6c), IN(Sky, ground), DRAWN},
    {"light", "How strongly the sky lights the scene; 1 is as bright as it looks.",
     CURVE(0, 100), DEFAULT(0.7), IN(Sky, light), DRAWN},
    {"occlusion", "How far a puppet blocks and returns soft light in `final`, in metres; 0 for not at all.",
     CURVE(0, 100), DEFAULT(3), IN(Sky, occlusion), DRAWN},
    {"glow", "A colour that is added low on one side, such as an afterglow.",
     TYPE(COLOR_CURVE), DEFAULT(0), IN(Sky, glow), DRAWN},
    {"glow_toward", "The direction of the glow.",
     TYPE(VECTOR_CURVE), DEFAULT(0, 0, -1), IN(Sky, glow_toward), DRAWN},
    {"clouds", "How many streaks of cloud it has.", CURVE(0, 1), DEFAULT(0), IN(Sky, clouds), DRAWN},
    {"cloud_color", "The clouds' colour, before they catch the glow.",
     TYPE(COLOR_CURVE), DEFAULT(0xc8c4c8), IN(Sky, cloud_color), DRAWN},
    {"stars", "How many stars it has.", CURVE(0, 1), DEFAULT(0), IN(Sky, stars), DRAWN},
    {"moon_size", "The moon's width in degrees; 0 for no moon.",
     CURVE(0, 45), DEFAULT(0), IN(Sky, moon_size), DRAWN},
    {"moon_toward", "The moon's direction.",
     TYPE(VECTOR_CURVE), DEFAULT(0, 0.3, -1), IN(Sky, moon_toward), DRAWN},
    {"moon_color", "The moon's colour.",
     TYPE(COLOR_CURVE), DEFAULT(0xfff4dc), IN(Sky, moon_color), DRAWN},
};
TABLE(SKY, "sky");

#define OVAL ONLY(BIT(MARK_OVAL)), DRAWN
#define LINE ONLY(BIT(MARK_LINE)), DRAWN
static const Field MARK[] = {
    {"at", "Its centre.", TYPE(VECTOR), DEFAULT(0), OVAL},
    {"size", "Its radius.", POSITIVE, TUPLE(ONE_OR_TUPLE, 2, "[across, up]"), REQUIRED, OVAL},
    {"turn", "Degrees anticlockwise, as you look at it.", ANY_NUMBER, DEFAULT(0), OVAL},
    {"bend", "How far its middle is bowed upward, which makes a crescent.", ANY_NUMBER, DEFAULT(0), OVAL},
    {"from", "One end.", TYPE(VECTOR), REQUIRED, LINE},
    {"to", "The other end.", TYPE(VECTOR), REQUIRED, LINE},
    {"via", "A point between the ends that it curves through.", TYPE(VECTOR), LINE},
    {"width", "Its thickness.", POSITIVE, DEFAULT(0.003), LINE},
    {"taper", "The share of its thickness that it loses toward its ends.",
     SHARE, DEFAULT(0), IN(Mark, taper), LINE},
    {"dashes", "Breaks it into so many stitches.", WHOLE(1, LIMIT_DASHES), IN(Mark, dashes), LINE},
    {"facing", "The side that it is painted on.", TYPE(SIDE),
     .words = "front back top bottom right left", OTHERWISE("away from the part's middle"), DRAWN},
    {"frame", "What its places are measured in. `joint` in a rig, or `world` in the set, measures "
     "them as the part's own `at` is.", CHOICE("part joint world"), DEFAULT(0), DRAWN},
    {"through", "Whether the far side is painted too.",
     TYPE(FLAG), DEFAULT(false), IN(Mark, through), DRAWN},
    {"color", "Its colour.", TYPE(COLOR), DEFAULT(0x1d1a1a), IN(Mark, color), DRAWN},
    {"material", "Takes that one's colour and gloss, in place of `color`.", NAME("material"), DRAWN},
    {"gloss", "From 0, matt, to 1.", SHARE, DEFAULT(0.6), IN(Mark, gloss), DRAWN},
    {"opacity", "From 0, unseen, to 1.", SHARE, DEFAULT(1), IN(Mark, opacity), DRAWN},
    {"ragged", "How far its edge wanders, as a share of its lesser radius.",
     SHARE, DEFAULT(0), IN(Mark, ragged), DRAWN},
    {"soft", "How far its edge is blurred, as a share of its lesser radius.",
     SHARE, DEFAULT(0), IN(Mark, soft), DRAWN},
    {"within", "An earlier mark of the part. This one is painted only inside it.", NAME("mark"), DRAWN},
    {"outside", "An earlier mark of the part. This one is painted only outside it.", NAME("mark"), DRAWN},
    {"hidden", "Whether it is hidden until its channel `shown` shows it.",
     TYPE(FLAG), DEFAULT(false), IN(Mark, hidden), DRAWN},
};
TABLE(MARK, "mark", .variants = "oval line");

static const Field ROW[] = {
    {"count", "How many parts there are.", WHOLE(1, LIMIT_PIECES), REQUIRED, DRAWN},
    {"step", "The offset from each to the next.", TYPE(VECTOR), REQUIRED, DRAWN},
};
TABLE(ROW, "row");

static const Field SCATTER[] = {
    {"count", "How many copies there are.", WHOLE(1, LIMIT_SCATTERED), REQUIRED, DRAWN},
    {"within", "How far from `at` a copy may be, along X and along Z.",
     NUMBER(0, MOST), TUPLE(ONE_OR_TUPLE, 2, "[x, z]"), REQUIRED, DRAWN},
    {"apart", "The least distance between two copies.", NUMBER(0, MOST), DEFAULT(0), DRAWN},
    {"scale", "The range of their sizes.",
     NUMBER(0.001, 1000), TUPLE(ONE_OR_TUPLE, 2, "[least, most]"), DEFAULT(1), DRAWN},
    {"spin", "The most that one is turned about Y either way, in degrees.",
     NUMBER(0, 180), DEFAULT(180), DRAWN},
    {"lean", "The most that one is pitched and rolled either way, in degrees.",
     NUMBER(0, 180), DEFAULT(0), DRAWN},
    {"on_ground", "Whether each copy in the set is raised by the height of the ground there.",
     TYPE(FLAG), DEFAULT(false), DRAWN},
    {"seed", "Another number gives another scatter.", WHOLE(0, MOST), DEFAULT(0), DRAWN},
};
TABLE(SCATTER, "scatter");

static const Field VOXELS[] = {
    {"file", "A .vox file, relative to the file that names it.", TYPE(TEXT), REQUIRED, DRAWN},
    {"size", "The side of one voxel.", POSITIVE, DEFAULT(0.02), DRAWN},
    {"regions", "For each joint, the voxels that it carries, in the file's coordinates.",
     TYPE(REGION), FORM(SIDED), OTHERWISE("all on the first root"), ONLY(BIT(PART_OF_RIG)), DRAWN},
    {"material", "Its finish. The colours are always the palette's.",
     NAME("material"), OTHERWISE("plain, matt paint"), DRAWN},
    {"frame", "Which frame of an animated file is used, from 0.", WHOLE(0, MOST), DEFAULT(0), DRAWN},
};
TABLE(VOXELS, "voxels", .variants = "rig part");

static const Field PART[] = {
    {"joint", "The joint that carries it.",
     NAME("joint"), OTHERWISE("the first root"), ONLY(BIT(PART_OF_RIG)), MOVES},
    {"at", "Its centre, or the origin of its `profile`, `outline` or `group`.",
     TYPE(VECTOR), DEFAULT(0), DRAWN},
    {"turn", "Its [yaw, pitch, roll], in degrees.", TYPE(VECTOR), DEFAULT(0), DRAWN},
    {"size", "Its half-extents along X, Y and Z. It needs this, a `profile`, an `outline`, `voxels` "
     "or a `group`.", POSITIVE, TUPLE(TUPLE, 3, "[a, b, c]"), DRAWN},
    {"behind", "Its half-extent toward -X.", POSITIVE, OTHERWISE("the first of `size`"), DRAWN},
    {"shape", "Its superquadric exponents: [1, 1] is an ellipsoid, [0.1, 0.1] a block and [0.1, 1] "
     "a peg along Y.", NUMBER(0.05, 2), TUPLE(TUPLE, 2, "[e1, e2]"), DEFAULT(1, 1), DRAWN},
    {"taper", "Narrows it toward +Y.",
     NUMBER(-0.99, 0.99), TUPLE(ONE_OR_TUPLE, 2, "[x, z]"), DEFAULT(0), DRAWN},
    {"facets", "Carves it in flat planes: the number round Y, or [round, down]. [4, 1] is a plain "
     "box, and `true` is 8.", TYPE(FACETS), .high = LIMIT_FACETS, OTHERWISE("smooth"), DRAWN},
    {"ring", "Makes it a ring round Y, with a band of this half-width.", POSITIVE, DRAWN},
    {"bend", "Bends its Y axis through so many degrees, so that both ends curl toward +X.",
     NUMBER(-360, 360), DEFAULT(0), DRAWN},
    {"profile", "Turns it about Y from these `[radius, y]`.", TYPE(CONTOUR), DRAWN},
    {"outline", "Saws it from a board along these `[x, y]`.", TYPE(CONTOUR), DRAWN},
    {"thickness", "A board's whole thickness, along Z.", POSITIVE, DRAWN},
    {"soften", "The radius that rounds a board's edges, or a profile's corners.",
     NUMBER(0, MOST), OTHERWISE("a fifth of `thickness`, or 0 for a profile"), DRAWN},
    {"group", "Places that group's parts, as NAME_PART.", NAME("group"), DRAWN},
    {"scale", "Enlarges it about `at`.", NUMBER(0.001, 1000), DEFAULT(1), DRAWN},
    {"mirror", "Whether its group and its scatter are mirrored across their own z = 0.",
     TYPE(FLAG), DEFAULT(false), DRAWN},
    {"scatter", "Strews copies of it, as NAME_1, NAME_2 and so on.", STRUCT(SCATTER_FIELDS), DRAWN},
    {"material", "What it is made of.", NAME("material"), OTHERWISE("wood"), DRAWN},
    {"marks", "Ovals and lines that are painted on it.", STRUCT(MARK_FIELDS), FORM(SIDED), .or_false = true, DRAWN},
    {"voxels", "A MagicaVoxel model in the place of its shape. It stands on `at`.",
     STRUCT(VOXELS_FIELDS), .context = "part", DRAWN},
    {"row", "Repeats it as NAME_1, NAME_2 and so on.", STRUCT(ROW_FIELDS), DRAWN},
    {"hidden", "Whether it is hidden until its channel `shown` shows it.", TYPE(FLAG), DEFAULT(false),
     ONLY(BIT(PART_OF_RIG)), IN(Part, hidden), .uses = USE_DRAWN | USE_HEARD},
    {"ground", "Whether feet land on it.", TYPE(FLAG), DEFAULT(false), ONLY(BIT(PART_OF_SET)),
     IN(Part, ground), .uses = USE_HEARD | USE_BAKED},
};
TABLE(PART, "part", .variants = "rig set");

static const Field GROUP[] = {
    {"parts", "Its parts, about its own origin. They may place other groups.",
     STRUCT(PART_FIELDS), .context = "set", FORM(SIDED), REQUIRED, DRAWN},
};
TABLE(GROUP, "group of parts");

static const Field FOLLOW[] = {
    {"follow", "An actor, for its middle, or `ACTOR.POINT`.",
     NAME("actor or point"), REQUIRED, MOVES},
    {"offset", "From that place, along the world's axes.",
     TYPE(VECTOR), DEFAULT(0, 0, 0), IN(Follow, offset), MOVES},
    {"lag", "How long it trails behind, up to 60 s.", DURATION, DEFAULT(0), IN(Follow, lag), MOVES},
};
TABLE(FOLLOW, "follow");
#define OR_FOLLOW .or_table = &FOLLOW_FIELDS, .or_name = true

// A shot keeps the film's value of any of these that it leaves out.
static const Field LENS[] = {
    {"exposure", "Stops; each one doubles the light.",
     CURVE(-MOST_STOPS, MOST_STOPS), OTHERWISE("0"), IN(Shot, exposure), .uses = USE_POSED},
    {"aperture", "The lens's diameter in metres; at 0 all is sharp.",
     CURVE(0, 1), OTHERWISE("0"), IN(Shot, aperture), .uses = USE_POSED},
    {"focus", "The depth that is sharp, in metres; or an actor or `ACTOR.POINT` to keep sharp.",
     CURVE(NEAREST_FOCUS, MOST), OR_FOLLOW, OTHERWISE("the distance to `target`"),
     IN(Shot, focus), MOVES},
};
TABLE(LENS, "lens");

static const Field FILM_CAMERA[] = {
    {"shutter", "The shutter angle in degrees; 360 is open for the whole of a frame's time.",
     NUMBER(0, 360), DEFAULT(180), IN(CameraBody, shutter), .uses = USE_POSED},
    {"bloom", "How much of the light over white glows round its source.",
     SHARE, DEFAULT(0.25), IN(CameraBody, bloom), DRAWN},
    {"vignette", "The share of light that is lost in the corners.",
     SHARE, DEFAULT(0), IN(CameraBody, vignette), DRAWN},
};
TABLE(FILM_CAMERA, "film camera", .shared = &LENS_FIELDS);

static const Field SHOT_CAMERA[] = {
    {"at", "Where it is.",
     TYPE(VECTOR_CURVE), OR_FOLLOW, OTHERWISE("framing the actors"), IN(Shot, at), MOVES},
    {"target", "What it looks at: a place, an actor or `ACTOR.POINT`.",
     TYPE(VECTOR_CURVE), OR_FOLLOW, OTHERWISE("what `at` follows, or else the actors"),
     IN(Shot, target), MOVES},
    {"fov", "The vertical field of view, in degrees.",
     CURVE(0.1, 170), DEFAULT(35), IN(Shot, fov), MOVES},
    {"roll", "Degrees by which its top leans to its right, which turns the picture anticlockwise.",
     CURVE(-MOST, MOST), DEFAULT(0), IN(Shot, roll), MOVES},
    {"handheld", "The most that it sways in pan and in tilt, in degrees. It rolls by half as much.",
     CURVE(0, 30), DEFAULT(0), IN(Shot, handheld), MOVES},
    {"seed", "Another number gives another sway.",
     WHOLE(0, MOST), DEFAULT(0), IN(Shot, seed), MOVES},
};
TABLE(SHOT_CAMERA, "shot camera", .shared = &LENS_FIELDS);

static const Field SHOT[] = {
    {"name", "Its name.", TYPE(TEXT), OTHERWISE("`shot 1`, `shot 2` and so on")},
    {"from", "When it starts. It lasts until the next one.", TIME(-MOST), DEFAULT(0), MOVES},
    {"camera", "Its camera.", STRUCT(SHOT_CAMERA_FIELDS), MOVES},
    {"fade", "How long it takes to come in from black.", DURATION, DEFAULT(0), DRAWN},
    {"dissolve", "How long it takes to come in over the shot before, whose camera runs on.",
     DURATION, DEFAULT(0), DRAWN},
};
TABLE(SHOT, "shot");

static const Field CARD[] = {
    {"duration", "How long it is shown.", DURATION, DEFAULT(3), DRAWN},
    {"heading", "The large text.", TYPE(TEXT), OTHERWISE("the `title`, on the title card"), DRAWN},
    {"lines", "The small text.", TYPE(TEXT), FORM(ONE_OR_LIST), DRAWN},
    {"rule", "Whether a short rule parts the heading from the lines.",
     TYPE(FLAG), DEFAULT(true), IN(Card, rule), DRAWN},
    {"figure", "An actor to draw above the text, with its joint graph.", NAME("actor"), DRAWN},
    {"background", "The colour behind the text.",
     TYPE(COLOR), DEFAULT(0), IN(Card, background), DRAWN},
    {"color", "The heading's colour. If it is given, it is the default of `line_color` too.",
     TYPE(COLOR), DEFAULT(0xf2e6cf), IN(Card, heading_color), DRAWN},
    {"line_color", "The colour of the lines and the rule.",
     TYPE(COLOR), DEFAULT(0xc4b59b), IN(Card, line_color), DRAWN},
    {"fade", "The time from black and to black. The default is at most a quarter of the card.",
     DURATION, TUPLE(ONE_OR_TUPLE, 2, "[in, out]"), DEFAULT(0.75), DRAWN},
};
TABLE(CARD, "card");

static const Field CARDS[] = {
    {"title", "The card before the film.", STRUCT(CARD_FIELDS), DRAWN},
    {"end", "The card after the film.", STRUCT(CARD_FIELDS), DRAWN},
};
TABLE(CARDS, "cards");
