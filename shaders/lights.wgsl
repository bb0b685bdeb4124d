// Adds up the lights on the ground, once for each 8 x 8 pixels, into two light maps.

const STRENGTH = 0.3; // @range(0, 1)
const FLICKER = 0.05; // @range(0, 0.5)

struct LightInstance {
    // In art pixels, from where instances count.
    @location(0) center: vec2f,
    @location(1) radii: vec2f,
    @location(2) color: vec3f,
    @location(3) phase: f32,
}

struct Point {
    @builtin(position) position: vec4f,
    // From the light, with 1 at the edge of its reach.
    @location(0) offset: vec2f,
    @location(1) @interpolate(flat, either) color: vec3f,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, light: LightInstance) -> Point {
    let offset = 2.0 * quad_corner(vertex) - 1.0;
    let fast = sin(7.0 * globals.seconds + light.phase);
    let slow = sin(2.3 * globals.seconds + 3.0 * light.phase);
    let flicker = 1.0 + FLICKER * fast * slow;
    let px = globals.origin_px + (light.center + offset * light.radii) * globals.zoom - globals.lit_corner_px;
    return Point(clip_from_px(px, globals.lit_px, 0.0), offset, light.color * globals.lamps * flicker);
}

struct LightMaps {
    @location(0) color: vec4f,
    // How much comes from the left, right, front and back.
    @location(1) sides: vec4f,
}

@fragment
fn shine(point: Point) -> LightMaps {
    let distance_squared = dot(point.offset, point.offset);
    let fade = max(1.0 - distance_squared, 0.0);
    let color = point.color * (STRENGTH * fade * fade / (1.0 + 3.0 * distance_squared));

    // Right under a light, it comes from all sides alike.
    let away = point.offset * inverseSqrt(distance_squared + 0.02);
    let sides = max(vec4f(away.x, -away.x, -away.y, away.y), vec4f(0.0)) + 0.25 * (1.0 - dot(away, away));
    return LightMaps(vec4f(color, 0.0), sides * dot(color, vec3f(0.25)));
}
