// Placed before every pass: what they all receive, and the few things that they all do.
// Every colour is in encoded sRGB.

// Whether texels line up with pixels, so that nothing needs filtering.
override CRISP: bool = false;
// Whether the ground is terrain over the sea. Only post effects are told.
override SEA: bool = false;
// Whether there is a sky, and with it wind and waves. Only post effects are told.
override ALIVE: bool = false;
// Whether the light is other than noon's, which the art has painted in.
override DUSKY: bool = false;

// "Flat" pixels are the screen's before perspective. For paint.wgsl and scenery.wgsl the screen is
// the wrapped texture: `screen_px`, `diagonal_px`, `zoom` and `atlas_level` are then that texture's.
struct Globals {
    // What shows where the ground does not, premultiplied.
    backdrop: vec4f,
    // The sky's light, and how brightly lamps burn, from 0 to 1.
    ambient: vec3f,
    lamps: f32,
    screen_px: vec2f,
    // Far off the screen while the cursor is elsewhere.
    cursor_px: vec2f,
    // Flat pixels for one unit of x - y (across) and of x + y (down).
    diagonal_px: vec2f,
    // The flat pixel from which instances count.
    origin_px: vec2f,
    // The art pixel under flat pixel (0, 0), within 8192: on the ground, and in the depths under water.
    canvas_px: vec2f,
    depths_px: vec2f,
    // The flat pixels that the light maps cover.
    lit_corner_px: vec2f,
    lit_px: vec2f,
    // The size of the wrapped texture, and its texel under flat pixel (0, 0).
    ground_texels: vec2f,
    first_ground_texel: vec2f,
    // The map's x axis after the view's rotation.
    x_axis: vec2i,
    zoom: f32,
    // The strength of the perspective.
    tilt: f32,
    // The world's time, within 4096.
    seconds: f32,
    // No ground that is being painted is above this z.
    highest_ground: f32,
    // A texel of the atlas is 2^level art pixels.
    atlas_level: u32,
    // Art pixels in one texel of the wrapped texture, in 65,536ths.
    ground_step: u32,
    // The least alpha that the ground is shown with: 1 over a sea, where alpha tells land from water.
    ground_alpha: f32,
    // These bring an instance's depth into 24 bits.
    depth_offset: i32,
    depth_shift: u32,
    // Low bits to drop from that again, for a height to fit in the 20 of splat.wgsl.
    splat_shift: u32,
}

struct Sprite {
    // Its top-left corner from its object's position, and its size, in art pixels.
    offset: vec2f,
    size: vec2f,
    // Where its images lie: see `atlas_spot`. The normals are at half size. The last two may be ABSENT.
    color: u32,
    normal: u32,
    glow: u32,
    // Which look it belongs to.
    look: u32,
    // Depth gained for each unit across the screen, along its footprint's diagonal.
    slope: f32,
    // The top of its solid, in z.
    height: f32,
    // The least alpha that writes depth.
    cutoff: f32,
    // How much wind bends it, from 0 to 1.
    sway: f32,
    // Of its footprint, in tiles.
    radius: f32,
}

const ABSENT = 0xffffffffu;

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var<storage, read> sprites: array<Sprite>;
// Bilinear and wrapping.
@group(0) @binding(2) var smoothly: sampler;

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

// A flat pixel in clip space. All of perspective is this one w.
fn on_screen(px: vec2f, depth: f32) -> vec4f {
    let flat = clip_from_px(px, globals.screen_px, 0.5 * depth);
    return vec4f(flat.xyz, 1.0 + globals.tilt * flat.y);
}

// Undoes the perspective.
fn flat_from_screen(px: vec2f) -> vec2f {
    let middle = 0.5 * globals.screen_px;
    return middle + (px - middle) / (1.0 + globals.tilt * (px.y - middle.y) / middle.y);
}

// The depth buffer's value at a screen pixel, as x + y from the origin of instances.
fn tiles_of_depth(stored: f32, px: vec2f) -> f32 {
    let w = 1.0 + globals.tilt * (1.0 - 2.0 * flat_from_screen(px).y / globals.screen_px.y);
    return stored * w * f32(512u << globals.depth_shift) - f32(globals.depth_offset) / 65536.0;
}

// Where a flat pixel is in the light maps.
fn light_uv(px: vec2f) -> vec2f {
    return (px - globals.lit_corner_px) / globals.lit_px;
}

// The light that a texel of the light map stands for. Many lamps together level off, and keep their hue.
fn lamplight(stored: vec3f) -> vec3f {
    return 1.25 * stored / (0.2 + max(stored.r, max(stored.g, stored.b)));
}

// Narrows bilinear filtering to one pixel around each texel's edge, so that enlarged art stays sharp.
fn sharpened(texel: vec2f, px_per_texel: f32) -> vec2f {
    let edge = round(texel);
    return edge + clamp((texel - edge) * max(px_per_texel, 1.0), vec2f(-0.5), vec2f(0.5));
}

fn premultiplied(color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.a, color.a);
}
