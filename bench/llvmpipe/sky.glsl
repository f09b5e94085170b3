// The gradient, the glow and the clouds of render/shade/sky_kernel.c, without its stars and moon.

void main() {
    vec3 way = normalize(place(to_ray, vec4(gl_FragCoord.xy, 0, 1)));
    bool above = way.y > 0;
    float bend = above ? 0.3 : 0.05, away = abs(way.y);
    float side = square(square(dot(way, glow_toward.xyz) * 0.5 + 0.5));
    vec3 color = mix(sky_horizon.rgb, above ? sky_top.rgb : sky_ground.rgb,
                     away * (1 + bend) / (away + bend));
    color += sky_glow.rgb * side / (1 + square(away / (above ? 0.14 : 0.05)));
    if (CLOUDY) {
        vec3 at = vec3(way.x * 0.03 + way.y, way.xz);
        float broad = noise(at * vec3(19, 2.6, 2.6), 1);
        at.x += 0.012 * broad;
        float depth = broad + 0.4 * noise(at * vec3(57, 7, 7), 2) +
                      0.14 * noise(at * vec3(150, 21, 21), 3);
        float cover = smoothstep(0, 1, 0.9 * depth + 1.4 * cloud.a - 0.55) *
                      clamp(12 * way.y, 0, min(4 * cloud.a, 0.8));
        color = mix(color, cloud.rgb + sky_glow.rgb * side * 0.6 * (1 - cover), cover);
    }
    show(color, 0);
}
