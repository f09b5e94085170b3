// Averages a pixel's four samples when only pixels' centres were shaded. A sample takes the colour
// of its own pixel if that shows the same piece, and otherwise of a neighbour that does.

layout(binding = 4) uniform sampler2D centres; // with each piece's tag as alpha
layout(binding = 5) uniform sampler2DMS tags;

out vec4 pixel;

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy), step = ivec2(1, 0);
    vec4 wanted = vec4(texelFetch(tags, at, 0).r, texelFetch(tags, at, 1).r,
                       texelFetch(tags, at, 2).r, texelFetch(tags, at, 3).r);
    vec4 own = texelFetch(centres, at, 0), waiting = vec4(notEqual(wanted, own.aaaa));
    vec3 color = own.rgb;
    for (int k = 0; k < 4 && waiting != vec4(0); k++) {
        vec4 other = texelFetch(centres, clamp(at + step, ivec2(0), textureSize(tags) - 1), 0);
        vec4 taken = waiting * vec4(equal(wanted, other.aaaa));
        color += (other.rgb - own.rgb) * dot(taken, vec4(0.25));
        waiting -= taken;
        step = ivec2(-step.y, step.x);
    }
    pixel = vec4(color, 1);
}
