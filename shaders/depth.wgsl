// Where a sprite lies on the screen, and how deep each of its pixels is. sprites.wgsl follows this file.
//
// Each pixel is given a depth inside its object's solid. With u = x - y across the screen,
// v = x + y - 2z down it, and depth = x + y:
//
//     depth = clamp(diagonal(u), v + 2 (base + e), v + 2 (top - e))
//
// Any depth inside a solid orders disjoint convex solids exactly. This one is linear between two
// straight folds, so a strip of eight vertices draws it and the depth test can still run early.

// The e above, without which touching faces would fight. Flat things and shadows lie within it.
const INSET = 1.0 / 128.0;
const DEPTH_STEP = 1.0 / 16777216.0;
// Equal depths are common on a grid. This much depth for each tile of x - y settles them.
const TIE_BREAK = 1.0 / 4096.0;

// Flags in an instance's `sprite`. `Instance` in view/frame.rs documents them.
const LEVEL = 0x80000000u;
const FLAT = 0x40000000u;
const OVERHEAD = 0x20000000u;
const CLOUD = 0x10000000u;
const SWAYS = 0x08000000u;
const GROUNDED = 0x04000000u;
const WALKER = 0x02000000u;

// ---- Places ----

struct Instance {
    // x - y and x + y, in 65,536ths of a tile.
    @location(0) diagonals: vec2i,
    @location(1) sprite: u32,
    // The height of its base, in 256ths of z.
    @location(2) base: u32,
    // A number of the object's own, from 0 to 255.
    @location(3) value: u32,
    // The height of the ground or floor whose light it takes, in 16ths of z.
    @location(4) ground: u32,
}

// An object's position: a whole pixel near it, and the way from there.
struct Anchor {
    whole: vec2f,
    fraction: vec2f,
}

// A sprite's corners, in pixels from its object's position.
struct Box {
    min: vec2f,
    max: vec2f,
}

fn unpack_instance(words: vec4u) -> Instance {
    return Instance(vec2i(words.xy), words.z, words.w & 0xffffu, (words.w >> 16u) & 0xffu, words.w >> 24u);
}

fn sprite_of(flagged: u32) -> Sprite {
    return sprites[flagged & (WALKER - 1u)];
}

// Whole tiles and the rest are scaled apart, so that rounding does not depend on the camera.
fn anchor_of(instance: Instance) -> Anchor {
    let tile_px = vec2f(instance.diagonals >> vec2u(16u)) * globals.diagonal_px + globals.origin_px;
    let lift = vec2f(0.0, f32(instance.base) / 128.0);
    let within_tile = vec2f(instance.diagonals & vec2i(0xffff)) / 65536.0;
    let rest = fract(tile_px) + (within_tile - lift) * globals.diagonal_px;
    let whole = floor(rest + 0.5);
    return Anchor(floor(tile_px) + whole, rest - whole);
}

// `SpriteBox` in view/scenery.rs agrees.
fn box_of(sprite: Sprite, fraction: vec2f) -> Box {
    let corner = sprite.offset * globals.zoom;
    let size = sprite.size * globals.zoom;
    if CRISP {
        // The picture snaps to pixels, and its depth stays where the solid really is.
        let snapped = floor(corner + 0.5) - fraction;
        return Box(snapped, snapped + ceil(size));
    }
    return Box(corner, corner + size);
}

// ---- The depth rule ----

// The rule's terms for one sprite, in tiles of depth.
struct Solid {
    // Gained for each pixel across the screen.
    slope: f32,
    // The least and the most that a pixel lies above the object's base, doubled.
    rise: vec2f,
    // How much of the diagonal is kept, so that feet on one floor are ordered as their owners are.
    trace: f32,
}

fn solid_of(sprite: Sprite, flags: u32) -> Solid {
    const ENDLESS = 65536.0;
    let inset = select(INSET, -0.25 * INSET, sprite.height == 0.0);
    let is_level = (flags & LEVEL) != 0u;
    return Solid(
        select(sprite.slope / globals.diagonal_px.x, 0.0, is_level),
        vec2f(
            select(2.0 * inset, -ENDLESS, (flags & (LEVEL | GROUNDED)) != 0u),
            select(2.0 * max(sprite.height - INSET, inset), ENDLESS, is_level),
        ),
        1.0 / (256.0 * max(sprite.radius, 1.0)),
    );
}

// How much nearer than its object a pixel is, at `px` from the object's position.
fn nearer_at(solid: Solid, px: vec2f) -> f32 {
    let diagonal = solid.slope * px.x;
    let v = px.y / globals.diagonal_px.y;
    return mix(clamp(diagonal, v + solid.rise.x, v + solid.rise.y), diagonal, solid.trace);
}

// How far above its object's base that puts the pixel, in z.
fn rise_at(nearer: f32, px: vec2f) -> f32 {
    return 0.5 * (nearer - px.y / globals.diagonal_px.y);
}

// How far an object's base is above the floor whose light it takes, in z.
fn base_elevation(flags: u32, base: u32, ground: u32) -> f32 {
    return select(f32(base) / 256.0 - f32(ground) / 16.0, 99.0, (flags & OVERHEAD) != 0u);
}

fn steps_per_tile() -> f32 {
    return f32(65536u >> globals.depth_shift);
}

// An object's depth, in steps of the depth buffer. `rank` settles what TIE_BREAK does not, so that
// neither the order of drawing nor the camera does.
fn steps_of(diagonals: vec2i, rank: u32) -> f32 {
    let steps = (diagonals.y + (diagonals.x >> 12u) + globals.depth_offset) >> globals.depth_shift;
    return f32(steps + i32((rank << 2u) >> max(globals.depth_shift, 2u)));
}

// Along a line of sight, higher is nearer. So z orders as depth does, and no camera changes it.
fn pack_height(z: f32) -> f32 {
    return (z + 32.0) / 2048.0;
}

fn unpack_height(packed: f32) -> f32 {
    return packed * 2048.0 - 32.0;
}

// The packed height of a pixel that is `rise` above its object's base, at `px` from the object's
// position. Ties are settled as `steps_of` settles them.
fn height_of(flags: u32, base: u32, look: u32, rise: f32, px: vec2f) -> f32 {
    let tie_break = f32(look & 7u) / 65536.0 - TIE_BREAK * px.x / globals.diagonal_px.x;
    return unless_extreme(pack_height(f32(base) / 256.0 + rise + 0.5 * tie_break), flags);
}

// The depth, in steps, of the point at height `z` that a flat pixel shows.
fn steps_at_height(px: vec2f, z: f32) -> f32 {
    let diagonals = (px - globals.origin_px) * (1.0 / globals.diagonal_px);
    let offset = f32(globals.depth_offset >> globals.depth_shift);
    return offset + (diagonals.y + TIE_BREAK * diagonals.x + 2.0 * z) * steps_per_tile();
}

// `depth`, unless the flags put the sprite behind or before all others.
fn unless_extreme(depth: f32, flags: u32) -> f32 {
    let extreme = select(1.0 - DEPTH_STEP, DEPTH_STEP, (flags & FLAT) != 0u);
    return select(depth, extreme, (flags & (FLAT | OVERHEAD)) != 0u);
}
