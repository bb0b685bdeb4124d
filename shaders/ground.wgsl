// Shows the wrapped ground texture as four quads, and then again with waves where there is water.
// Waves and light are added here, so that neither ever needs a repaint.

// Premultiplied, unlit, and already over the backdrop. With a SEA, alpha is how much of that is covered.
@group(1) @binding(0) var ground: texture_2d<f32>;
@group(1) @binding(1) var light_map: texture_2d<f32>;
// Tiling noise: ripples in red and green, and the depths in blue.
@group(1) @binding(2) var waves: texture_2d<f32>;

// Multiplies all of the ground.
const TINT = vec3f(1.0, 1.0, 1.0); // @color
const FOAM = vec3f(0.9, 0.97, 1.0); // @color
const GLINT = 0.55; // @range(0, 1)
const CURRENT = vec2f(6.0, 2.0); // @range(-40, 40)

struct GroundQuad {
    @location(0) corner: vec2f,
    @location(1) size: vec2f,
    @location(2) texel: vec2f,
}

struct WaterPatch {
    @location(0) corner: vec2f,
    @location(1) along_x: vec2f,
    @location(2) along_y: vec2f,
}

struct Point {
    @builtin(position) position: vec4f,
    // On the flat screen.
    @location(0) px: vec2f,
    // Pixel p shows texel `first_texel + p * texels_per_px`.
    @location(1) @interpolate(flat, either) first_texel: vec2f,
    @location(2) @interpolate(flat, either) texels_per_px: f32,
}

fn texels_per_px() -> f32 {
    return 1.0 / (globals.zoom * f32(1u << globals.ground_level));
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, quad: GroundQuad) -> Point {
    let px = quad.corner + quad.size * quad_corner(vertex);
    return Point(on_screen(px, 0.0), px, quad.texel - quad.corner * texels_per_px(), texels_per_px());
}

@vertex
fn place_water(@builtin(vertex_index) vertex: u32, water: WaterPatch) -> Point {
    let px = water.corner + mat2x2(water.along_x, water.along_y) * quad_corner(vertex);
    return Point(on_screen(px, 0.0), px, globals.first_ground_texel, texels_per_px());
}

// `land` is the ground's colour and alpha: 1 on dry land, and falling from 0.9 with the water's depth.
fn with_waves(land: vec4f, px: vec2f) -> vec3f {
    let art_px = px / globals.zoom;
    let drift = globals.seconds * CURRENT;
    let near = textureSampleLevel(waves, smoothly, (globals.canvas_px + art_px + drift) / vec2f(256.0, 128.0), 0.0);
    let far = textureSampleLevel(waves, smoothly, (globals.depths_px + art_px + 8.0 * near.rg) / vec2f(1024.0, 512.0), 0.0);
    // Finer than a pixel, ripples would only shimmer.
    let detail = smoothstep(0.1, 0.5, globals.zoom);
    let swell = abs(fract(0.25 * globals.seconds + 2.0 * far.g) - 0.5) * 2.0;
    let ripple = mix(near.r, near.g, swell);

    let wet = 1.0 - smoothstep(0.9, 1.0, land.a);
    let depths = globals.backdrop.rgb * detail * 1.1 * (far.b - 0.5);
    let color = (land.rgb + depths * (1.0 - land.a)) * (1.0 + wet * detail * 0.22 * (ripple - 0.5));
    let glint = GLINT * smoothstep(0.7, 0.8, ripple + 0.3 * (far.r - 0.5));
    let surf = 0.6 * smoothstep(0.0, 0.04, land.a - 0.8 - 0.07 * swell + 0.16 * (near.r - 0.5));
    return mix(color, FOAM, wet * detail * max(glint, surf));
}

fn ground_at(texel: vec2f, texels_per_px: f32) -> vec4f {
    if CRISP {
        return textureLoad(ground, vec2i(texel), 0);
    }
    return textureSampleLevel(ground, smoothly, sharpened(texel, 1.0 / texels_per_px) / globals.ground_texels, 0.0);
}

fn lit(ground_color: vec4f, px: vec2f) -> vec4f {
    let color = ground_color * vec4f(TINT, 1.0);
    if !DUSKY {
        return color;
    }
    return color * vec4f(globals.ambient + lamplight(textureSampleLevel(light_map, smoothly, light_uv(px), 0.0).rgb), 1.0);
}

@fragment
fn land(point: Point) -> @location(0) vec4f {
    let px = select(point.px, point.position.xy, CRISP);
    let color = ground_at(point.first_texel + px * point.texels_per_px, point.texels_per_px);
    return lit(vec4f(color.rgb, select(color.a, 1.0, SEA)), px);
}

@fragment
fn water(point: Point) -> @location(0) vec4f {
    let px = select(point.px, point.position.xy, CRISP);
    let texel = point.first_texel + px * point.texels_per_px;
    let color = ground_at(texel - globals.ground_texels * floor(texel / globals.ground_texels), point.texels_per_px);
    return lit(vec4f(with_waves(color, px), 1.0), px);
}
