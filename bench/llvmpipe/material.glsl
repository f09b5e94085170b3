// The patterns of render/material/material_kernel.c, with its octaves of noise: four for wood, paint
// and felt, two for brass and one for cord. An octave that is too fine to see ends the loop.

// As PieceLook in shaded.c.
layout(location = 8) uniform vec4 look[7];
layout(location = 15) uniform int seed;
#define BASE_COLOR look[3].rgb
#define FIGURE look[3].a
#define GRAIN_AXIS look[4].xyz
#define GRAIN_SCALE look[4].w
#define UNDER_COLOR look[5].rgb
#define ROUGHNESS look[5].a
#define SLACK look[6].x
#define STANDOFF look[6].y
#define TAG look[6].z

struct Bsdf {
    vec3 albedo, normal, tint;
    float roughness;
};

struct Grain {
    vec3 at;
    float across, widest, end;
};

float clarity(float size, float cells) { return clamp(1.5 - 1.25 * cells * size, 0, 1); }

// The first octave moves the later ones by `sway`.
vec4 octaves(Grain grain, const int count, vec4 along, vec4 across, ivec4 layers, float sway) {
    vec4 values = vec4(0), slot = vec4(1, 0, 0, 0);
    float strength = min(clarity(grain.across, across.x), clarity(grain.widest, along.x));
    for (int k = 0; k < count && strength > 0; k++) {
        float value = strength * noise(grain.at * vec3(along.x, across.xx), seed ^ layers.x);
        values += slot * value;
        grain.at.yz += sway * slot.x * value;
        slot = slot.wxyz;
        along = along.yzwx;
        across = across.yzwx;
        layers = layers.yzwx;
        strength = min(clarity(grain.across, across.x), clarity(grain.widest, along.x));
    }
    return values;
}

vec3 ridged(vec3 normal, float slope) { return normal + cross(normal, GRAIN_AXIS) * slope; }

void bsdf_wood(Grain grain, inout Bsdf bsdf) {
    vec4 n =
        octaves(grain, 4, vec4(1.9, 3.5, 30, 110), vec4(12, 75, 300, 760), ivec4(1, 2, 3, 4), 0);
    float years = 85 * length(grain.at.yz) + dot(n.xyz, vec3(1.6, 0.16, 0.07));
    int run = seed + int(floor(0.45 * years)) * STRIDES.x;
    vec2 ends = hash(ivec4(run, run + STRIDES.x, 0, 0)).xy;
    float climate = mix(ends.x, ends.y, smoothstep(0, 1, fract(0.45 * years))) *
                    clarity(grain.across, 51);
    float season = fract(years + 0.4 * climate);
    float rings = (square(smoothstep(0, 1, min(season / 0.72, (1 - season) / 0.28))) - 13.0 / 35) *
                  clarity(grain.across, 178);
    float pores = square(clamp(0.9 * n.z + 1.2 * n.w - 0.2, 0, 1.1));
    float dark = 0.44 * rings + 0.2 * (climate + grain.end) + 0.27 * pores +
                 dot(n.xyz, vec3(0.14, 0.16, 0.08));
    dark = clamp(dark * FIGURE, -0.6, 0.76);
    bsdf.albedo *= 1 - dark * vec3(0.85, 1.05, 1.2);
    bsdf.normal =
        ridged(bsdf.normal, FIGURE * (dot(n.xyz, vec3(0.03, 0.04, 0.06)) + 0.05 * rings));
    bsdf.roughness += 0.22 * dark + 0.2 * grain.end;
}

void bsdf_paint(Grain grain, inout Bsdf bsdf) {
    vec4 n =
        octaves(grain, 4, vec4(11, 9, 17, 30), vec4(17, 75, 250, 640), ivec4(3, 1, 2, 6), 0.007);
    float strokes = 0.45 * n.x + n.y, bristles = n.z * (0.35 * strokes + 0.8) + 0.55 * n.w;
    float thin = FIGURE * (0.16 * strokes + 0.15 * bristles);
    bool pale = dot(BASE_COLOR, vec3(1)) > 1;
    bsdf.albedo = mix(bsdf.albedo * (1 + thin * (pale ? -1.35 : 1.1)), UNDER_COLOR,
                         thin * (pale ? 0.25 : 0.06));
    bsdf.normal = ridged(bsdf.normal, FIGURE * (0.13 * bristles - 0.05 * strokes));
    bsdf.roughness += 0.4 * thin;
}

void bsdf_brass(Grain grain, inout Bsdf bsdf) {
    vec4 n =
        FIGURE * octaves(grain, 2, vec4(60, 40, 0, 0), vec4(60, 420, 0, 0), ivec4(1, 2, 0, 0), 0);
    vec3 color = bsdf.albedo * (1 - 0.12 * n.x);
    bsdf.tint = 0.88 * color;
    bsdf.albedo = color * color * (1 - 0.88 * max(color.r, max(color.g, color.b)));
    bsdf.normal = ridged(bsdf.normal, 0.03 * (n.x + n.y));
    bsdf.roughness += 0.05 * n.x + 0.02 * n.y;
}

// Felt, and cord without its strands.
void bsdf_cloth(Grain grain, vec3 to_eye, inout Bsdf bsdf) {
    vec4 n = FIGURE * octaves(grain, KIND == FELT ? 4 : 1, vec4(32, 120, 230, 260),
                              vec4(32, 120, 360, 950), ivec4(1, 2, 3, 4), 0);
    float fuzz = 0.7 * n.z + 0.8 * n.w;
    vec3 color = max(bsdf.albedo * (1 + 0.1 * n.x + 0.11 * n.y + 0.3 * fuzz), 0);
    bsdf.normal = ridged(bsdf.normal, 0.16 * fuzz + 0.07 * n.x);
    float sheen = square(1 - clamp(dot(bsdf.normal, to_eye), 0, 1)) * (0.25 * fuzz + 0.33);
    bsdf.albedo = mix(0.92 * color, sqrt(color), sheen);
    bsdf.tint = vec3(0);
}

Bsdf material_bsdf(vec3 position, vec3 normal, vec3 to_eye, float facing, float pixel_size) {
    float widest = GRAIN_SCALE > 0 ? pixel_size * GRAIN_SCALE / facing : 1e6;
    float end = dot(normal, GRAIN_AXIS), along = dot(to_eye, GRAIN_AXIS) - facing * end;
    Grain grain = {place(vec4[](look[0], look[1], look[2]), vec4(position, 1)),
                   widest * sqrt(max(1 - along * along, facing * facing)), widest,
                   square(square(end))};
    Bsdf bsdf = {BASE_COLOR, normal, vec3(1), ROUGHNESS};
    if (KIND == WOOD)
        bsdf_wood(grain, bsdf);
    else if (KIND == PAINT)
        bsdf_paint(grain, bsdf);
    else if (KIND == BRASS)
        bsdf_brass(grain, bsdf);
    else
        bsdf_cloth(grain, to_eye, bsdf);
    return Bsdf(clamp(bsdf.albedo, 0, 1), normalize(bsdf.normal), bsdf.tint,
                  clamp(bsdf.roughness, 0.08, 0.8));
}
