// Poses: where every joint, part and camera is at one time, by forward kinematics.
#pragma once

#include "film/model/actor.h"
#include "film/model/film.h"
#include "film/model/rig.h"

// view.c: A camera at one moment, in doubles: for measuring, and as the source of the float
// matrices.
typedef struct {
    Vec3 eye;
    Vec3 right, up, forward; // unit vectors; steady when the camera looks straight down
    double focal;            // 1 / tan(fov / 2): the focal length in half picture heights
} View;

// Pixels from the top left; the first pixel's centre is (0.5, 0.5).
typedef struct {
    double x, y;
    double depth; // metres along `forward`. At 0 or less, x and y mean nothing.
} ScreenPoint;

typedef struct {
    double aperture, focus; // metres: its diameter, and the depth that is sharp
    double gain;            // that the exposure multiplies light by
} Lens;

// The unit vector from a camera to its target.
Vec3 shot_aim(const Shot *shot, double time);
bool aim_is_vertical(Vec3 aim);
// The right of a level, upright camera. It is +X for a vertical aim.
Vec3 aim_level_right(Vec3 aim);
// The degrees of roll, from -180 to 180, that take that to `right`.
double aim_roll(Vec3 aim, Vec3 right);

View view_of_shot(const Shot *shot, double time);
View view_of_frame(const Film *film, int frame);
bool view_equal(View a, View b);
Lens lens_of_shot(const Shot *shot, double time);
ScreenPoint view_project(const View *view, int width, int height, Vec3 point);
// Whether the point is in front of the camera and inside the picture.
bool view_contains(const View *view, int width, int height, Vec3 point);
// The direction from the eye through a place on the screen, with depth 1.
Vec3 view_ray(const View *view, int width, int height, double x, double y);

// handheld.c: How far a camera that is held in the hand has turned from its aim. It is noise: a
// pure function of the shot's seed and the time.
Angles handheld_sway(const Shot *shot, double time);

// motion.c: The values of an actor's channels at one moment: keys, controls, poses, gaits and
// waves, added together. `values` has a place for each of the rig's channels.
void motion_evaluate(const Film *film, const Actor *actor, double time, double *values);

// A gait's phase in cycles, unwrapped: it falls while the actor goes backwards.
double motion_gait_phase(const Film *film, const Actor *actor, const Gait *gait, double time);

// The stages of motion_evaluate(), each of which adds to the axes what the weights ask for.
void motion_add_blends(const Rig *rig, double *values);
void motion_add_gait(const Gait *gait, double phase, double *values);
void motion_add_swing(const Wave *wave, double phase, double *values);

// skeleton.c: Forward kinematics: from the values of an actor's axes to its joints' places in the
// world.

// A joint's angles among `values`; the actor's own for joint -1.
Angles skeleton_angles(const double *values, int joint);
// T(x, y, z) × RY × RZ × RX × S(scale) × T(-pivot).
Transform skeleton_base(const Actor *actor, const double *values);
// What the x, y and z channels add to a joint's offset.
Vec3 skeleton_slide(const double *values, int joint);
// Fills a world transform for each of the actor's joints. `offsets`, unless it is NULL, has one for
// each joint, to use in place of the rig's.
void skeleton_place(const Actor *actor, const double *values, const Vec3 *offsets,
                    Transform *joints);

// pose.c: Where everything is at one moment: a pure function of the film and the time.

// Joints are numbered through the whole film: an actor's start at its `first_joint`.
typedef struct {
    const Film *film;
    double time;
    int shot;
    View view;
    Transform *joints; // to the world, with the actor's scale
    Angles *angles;    // each joint's own
    Vec3 *offsets;     // each joint's own, or the blend of its anchors that is in use
    Transform *pieces; // from each piece's solid to the world
    double **channels; // for each actor, the values of its rig's channels
    // By piece.
    bool *hidden;
    Mark **marks;          // as its channels leave them; NULL where none has a channel
    uint64_t *mark_hashes; // of the values of those channels; 0 while they are all 0
    double **hiding;       // scratch; NULL where neither it nor a mark has a channel
} Pose;

Pose *pose_create(const Film *film);
Pose *pose_create_at(const Film *film, double time);
void pose_destroy(Pose *pose);

// `time` may lie between frames; the shot is that of the nearest frame.
void pose_evaluate(Pose *pose, double time);
// The same, seen by the camera of another moment.
void pose_evaluate_from(Pose *pose, double time, double camera_time);
// The same, seen by the camera of any shot.
void pose_evaluate_in_shot(Pose *pose, double time, int shot);
// Sets the time and the view as pose_evaluate_from() does, and leaves every actor as it was.
void pose_set_time(Pose *pose, double time, double camera_time);
// Poses one actor at the pose's own time, and as its view sees it. -1 is no actor.
void pose_place(Pose *pose, int actor);
// The same for each actor that has one of the `pieces`.
void pose_place_owners(Pose *pose, const bool *pieces);
// The first two together: pose_evaluate(), for one actor.
void pose_evaluate_only(Pose *pose, int actor, double time);
// Poses one actor, with its anchors as they are seen from `eye`, or unused when that is NULL. The
// rest of the pose stays as it was, but for its `time`.
void pose_evaluate_actor(Pose *pose, int actor, double time, const Vec3 *eye);
// The world position of one of the points of an actor's rig.
Vec3 pose_point(const Pose *pose, int actor, int point);
Vec3 pose_landmark(const Pose *pose, const Landmark *landmark);
Vec3 pose_target(const Pose *pose, const Target *target);
// The furthest that any corner of a piece's box moves between two poses, in metres.
double pose_piece_travel(const Pose *from, const Pose *to, int piece);
// Of the view, of every joint and piece, and of what channels do to parts and marks.
uint64_t pose_hash(const Pose *pose);

// shutter.c: A pose for motion blur, which never reaches across the step that ends a `hold` key.

// Seconds.
typedef struct {
    double open, frame_time, close;
} Shutter;

// As pose_evaluate_in_shot(), for a `time` while the shutter is open. The camera and each actor
// keep to the frame's side of their own steps. The pose's `time` does so for the lights, the sky
// and the lens.
void pose_evaluate_in_shutter(Pose *pose, double time, int shot, Shutter shutter);

// details.c: What channels do to parts and marks.
void details_create(Pose *pose);
void details_destroy(Pose *pose);
// Brings the actor's pieces up to date with the `values` of its channels.
void details_apply(Pose *pose, const Actor *actor, const double *values);

static inline const Mark *pose_marks(const Pose *pose, int piece) {
    return pose->marks[piece] ? pose->marks[piece] : pose->film->pieces[piece].part->marks;
}

// blinks.c: When an actor blinks: at intervals from its seed, and as each large turn of its head
// sets off. The keys are for its rig's `blink`, and fall on frames.
Curve blinks_plan(Arena *arena, const Film *film, const Actor *actor);

// controls.c: Controls read back from the joints' angles, by linear least squares: the
// pseudoinverse of the rig's table of controls, from a one-sided Jacobi SVD.
typedef struct ControlTable ControlTable;

const ControlTable *controls_prepare(Arena *arena, const Rig *rig);
// What the control with that index among the rig's blends amounts to, unclamped, whatever moved the
// joints. `values` are those of motion_evaluate(). Where several readings fit equally well, it is
// the one nearest the controls' keys.
double controls_read(const ControlTable *table, int blend, const double *values);

// jumps.c: Angles that leap between two frames: by more than both of these, and by several times as
// much as in the frames on either side. So a fast spin is no jump.
#define JUMP_DEGREES 30.0
#define JUMP_SPEED 720.0 // degrees a second

typedef struct {
    int frame; // that the change arrives on
    int channel;
    double from, to;    // degrees
    const Track *cause; // that does most of it; NULL when a gait or a wave does
    const Key *key;     // of that track, which it leaps toward
    double wraps;       // the whole turns by which that key is out, or 0
} Jump;

// Finds an actor's first jumps, up to `most`, and returns how many. What a `hold` or a cut excuses
// is left out, and so are a jaw that a line drives and the rows of a table, unless they wrap. A
// prop that has been taken is judged by its true turn. `actor` is one of the film's own.
int jumps_find(const Film *film, const Actor *actor, Jump *jumps, int most);
