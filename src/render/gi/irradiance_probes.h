// Diffuse global illumination from irradiance probes: the sky where it can reach, and what the set
// returns of it and of the lights. It is traced at a few keyframes, and blended for each frame.
#pragma once

#include "core/base/hash.h"
#include "render/context/context.h"
#include "render/scene/probes.h"

typedef struct IrradianceProbes IrradianceProbes;

IrradianceProbes *irradiance_probes_create(RenderContext *context);
void irradiance_probes_destroy(IrradianceProbes *probes);

// Valid until the next update. What was asked for before never changes the result.
Probes irradiance_probes_update(IrradianceProbes *probes, double time, Vec3 eye);
// Of all that an update for `time` depends on, besides the eye and digest_piece(). Traces nothing.
Fingerprint irradiance_probes_fingerprint(IrradianceProbes *probes, double time);
