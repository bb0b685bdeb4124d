// Slanting rain under a grey sky.

const DROPS = vec4f(0.8, 0.88, 1.0, 0.45); // @color
const HEAVINESS = 0.35; // @range(0, 1)
const SLANT = 0.25; // @range(-1, 1)
const GLOOM = 0.4; // @range(0, 1)

fn chance(cell: vec2f) -> f32 {
    return fract(sin(dot(cell, vec2f(12.9898, 78.233))) * 43758.547);
}

fn effect(px: vec2f) -> vec3f {
    // Each column of 4 pixels falls at its own speed, and has at most one drop in every 160.
    let across = (px.x + SLANT * px.y) / 4.0;
    let column = floor(across);
    let down = px.y / 160.0 - (globals.seconds % 64.0) * (5.0 + 3.0 * chance(vec2f(column, 0.5))) + chance(vec2f(column));
    let falls = f32(chance(vec2f(column, floor(down))) < HEAVINESS);
    let drop = falls * smoothstep(0.75, 1.0, fract(down)) * (1.0 - smoothstep(0.1, 0.25, abs(fract(across) - 0.5)));

    let color = color_at(px);
    let overcast = mix(color, dot(color, vec3f(0.33)) * vec3f(0.66, 0.72, 0.84), GLOOM);
    return mix(overcast, DROPS.rgb, DROPS.a * drop);
}
