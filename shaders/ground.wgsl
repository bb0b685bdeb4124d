// Shows the wrapped ground texture as four quads, over the backdrop.

// Premultiplied and unlit. Alpha is how much of the backdrop, such as the sea, the ground covers.
@group(1) @binding(0) var ground: texture_2d<f32>;

struct GroundQuad {
    @location(0) corner: vec2f,
    @location(1) size: vec2f,
    @location(2) texel: vec2f,
}

struct Point {
    @builtin(position) position: vec4f,
    // Pixel p shows texel `first_texel + p * texels_per_px`.
    @location(0) @interpolate(flat, either) first_texel: vec2f,
    @location(1) @interpolate(flat, either) texels_per_px: f32,
    @location(2) @interpolate(flat, either) backdrop: vec4f,
}

fn px_per_texel() -> f32 {
    return globals.zoom * f32(1u << globals.ground_level);
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, quad: GroundQuad) -> Point {
    let offset = quad.size * quad_corner(vertex);
    return Point(clip_from_px(quad.corner + offset, globals.screen_px, 0.0), quad.texel - quad.corner / px_per_texel(), 1.0 / px_per_texel(), globals.backdrop);
}

@fragment
fn show(point: Point) -> @location(0) vec4f {
    let texel = point.first_texel + point.position.xy * point.texels_per_px;
    var color: vec4f;
    if CRISP {
        color = textureLoad(ground, vec2i(texel), 0);
    } else {
        color = textureSampleLevel(ground, smoothly, sharpened(texel, px_per_texel()) / globals.ground_texels, 0.0);
    }
    return color + point.backdrop * (1.0 - color.a);
}
