// Placed before each effect in post/, which defines
//
//     fn effect(px: vec2f) -> vec3f
//
// to give the colour of the screen's pixel px. The functions below, and `globals`, are its inputs.

@group(1) @binding(0) var scene: texture_2d<f32>;
@group(1) @binding(1) var depths: texture_2d<f32>;

// The picture so far, filtered between pixels.
fn color_at(px: vec2f) -> vec3f {
    return textureSampleLevel(scene, smoothly, clamp(px, vec2f(0.5), globals.screen_px - 0.5) / globals.screen_px, 0.0).rgb;
}

// In tiles of x + y: greater is nearer. Where no sprite has written depth, it is that of z = 0.
fn depth_at(px: vec2f) -> f32 {
    let stored = textureLoad(depths, vec2i(clamp(px, vec2f(0.0), globals.screen_px - 1.0)), 0).r;
    return select(ground_depth(px), tiles_of_depth(stored, px), stored > 0.0);
}

// How far above z = 0 the thing at a pixel is.
fn height_at(px: vec2f) -> f32 {
    return 0.5 * (depth_at(px) - ground_depth(px));
}

fn ground_depth(px: vec2f) -> f32 {
    return (flat_from_screen(px).y - globals.origin_px.y) / globals.diagonal_px.y;
}

@vertex
fn place(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(2.0 * quad_corner(vertex) - 1.0, 0.0, 1.0);
}

@fragment
fn show(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return vec4f(effect(position.xy), 1.0);
}
