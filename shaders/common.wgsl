// Placed before every pass: what they all receive, and the few things that they all do.

// Whether texels line up with pixels, as they do at zooms that are powers of two.
override CRISP: bool = true;

struct Globals {
    // What shows where the ground does not, premultiplied.
    backdrop: vec4f,
    screen_px: vec2f,
    // Screen pixels for one unit of x - y (across) and of x + y (down).
    diagonal_px: vec2f,
    // The point on screen from which instances count.
    origin_px: vec2f,
    // The map's x axis after the view's rotation.
    x_axis: vec2i,
    // The size of the wrapped ground texture.
    ground_texels: vec2f,
    zoom: f32,
    // A texel of the atlas, of the ground, or of the ground before a change of zoom is 2^level art pixels.
    atlas_level: u32,
    ground_level: u32,
    last_ground_level: u32,
    // These bring an instance's depth into 24 bits.
    depth_offset: i32,
    depth_shift: u32,
}

struct Sprite {
    // Its top-left corner from its object's position, and its size, in art pixels.
    offset: vec2f,
    size: vec2f,
    // Where its image lies: see `atlas_spot`.
    color: u32,
    // Which look it belongs to.
    look: u32,
    // Depth gained for each unit across the screen, along its footprint's diagonal.
    slope: f32,
    // The top of its solid, in z.
    height: f32,
    // The least alpha that writes depth.
    cutoff: f32,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var<storage, read> sprites: array<Sprite>;
// Straight alpha, in encoded sRGB like every colour here.
@group(0) @binding(2) var atlas: texture_2d_array<f32>;
// Bilinear and wrapping.
@group(0) @binding(3) var smoothly: sampler;

// The top-left texel at full size, and the page.
fn atlas_spot(packed: u32) -> vec3u {
    return vec3u((packed & 0x7ffu) << 4u, (packed >> 11u & 0x7ffu) << 4u, packed >> 22u);
}

// (0, 0) to (1, 1), as a triangle strip.
fn quad_corner(vertex: u32) -> vec2f {
    return vec2f(vec2u(vertex & 1u, vertex >> 1u));
}

fn clip_from_px(px: vec2f, target_px: vec2f, depth: f32) -> vec4f {
    return vec4f((px / target_px - 0.5) * vec2f(2.0, -2.0), depth, 1.0);
}

// Narrows bilinear filtering to one pixel around each texel's edge, so that enlarged art stays sharp.
fn sharpened(texel: vec2f, px_per_texel: f32) -> vec2f {
    let edge = round(texel);
    return edge + clamp((texel - edge) * max(px_per_texel, 1.0), vec2f(-0.5), vec2f(0.5));
}

fn premultiplied(color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.a, color.a);
}
