// How much a signal changes by its subject's own action: both poses are seen through one camera,
// and the subject's parts are measured alone, so that nothing in front of them and no edge of the
// picture has any share in it.
#pragma once

#include "render/frame/matte.h"

// `pieces` are those of the signal's group that count. The matte must have its meshes. `x` is NaN
// when the camera cannot tell. It is not for `pixels`, which depends on what is in front.
Vec3 action_change(Matte *matte, RenderOptions options, const Signal *signal, const bool *pieces,
                   const Pose *from, const Pose *to);
