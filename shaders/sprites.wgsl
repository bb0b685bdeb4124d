// Draws objects as instanced sprites, each pixel at a depth that lies inside the object's solid.
//
// With u = x - y across the screen, v = x + y - 2z down it, and depth = x + y:
//
//     depth = clamp(diagonal(u), v + 2 (base + e), v + 2 (top - e))
//
// Any depth inside a solid orders disjoint convex solids exactly. This one is linear between two
// straight folds, so a strip of eight vertices draws it and the depth test can still run early.

// Whether the strip has eight vertices. With four, a sprite has one depth all over.
override FOLDED: bool = true;

// The e above, without which touching faces would fight.
const INSET = 1.0 / 128.0;
const LEVEL = 0x80000000u;
const FLAT = 0x40000000u;
const OVERHEAD = 0x20000000u;
const DEPTH_STEP = 1.0 / 16777216.0;

struct Instance {
    // x - y and x + y, in 65,536ths of a tile.
    @location(0) diagonals: vec2i,
    @location(1) sprite: u32,
    // The height of its base in 256ths, and a number of the object's own.
    @location(2) base_and_value: vec2u,
}

struct Point {
    @builtin(position) @invariant position: vec4f,
    // In the atlas, at the level in use.
    @location(0) texel: vec2f,
    // The sprite's corners there.
    @location(1) @interpolate(flat, either) bounds: vec4f,
    @location(2) @interpolate(flat, either) page: u32,
    @location(3) @interpolate(flat, either) cutoff: f32,
}

fn px_per_texel() -> f32 {
    return globals.zoom * f32(1u << globals.atlas_level);
}

// A whole pixel near the object's position, and the way from there. Whole tiles and the rest are
// scaled apart, so that rounding does not depend on the camera.
fn anchor_px(instance: Instance) -> array<vec2f, 2> {
    let tile_px = vec2f(instance.diagonals >> vec2u(16u)) * globals.diagonal_px + globals.origin_px;
    let lift = vec2f(0.0, f32(instance.base_and_value.x) / 128.0);
    let rest = fract(tile_px) + (vec2f(instance.diagonals & vec2i(0xffff)) / 65536.0 - lift) * globals.diagonal_px;
    let whole = floor(rest + 0.5);
    return array(floor(tile_px) + whole, rest - whole);
}

// Equal depths are common on a grid. A trace of x - y and then the look settle them, so that
// neither the order of drawing nor the camera does.
fn middle_depth(instance: Instance, sprite: Sprite) -> f32 {
    let depth = instance.diagonals.y + (instance.diagonals.x >> 12u) + globals.depth_offset;
    let steps = (depth >> globals.depth_shift) + i32(sprite.look & 7u);
    let extreme = select(0xffffff, 1, (instance.sprite & FLAT) != 0u);
    return f32(select(steps, extreme, (instance.sprite & (FLAT | OVERHEAD)) != 0u)) * DEPTH_STEP;
}

// A fold's two ends. One that misses the sprite is laid along its edge, to waste no pixels.
fn fold(ends: vec2f, top: f32, bottom: f32) -> vec2f {
    let misses = all(ends <= vec2f(top)) || all(ends >= vec2f(bottom));
    return select(ends, clamp(ends, vec2f(top), vec2f(bottom)), misses);
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, instance: Instance) -> Point {
    let sprite = sprites[instance.sprite & ~(LEVEL | FLAT | OVERHEAD)];
    let level = !FOLDED || (instance.sprite & LEVEL) != 0u;
    let texel_size = f32(1u << globals.atlas_level);
    var corner = sprite.offset * globals.zoom;
    var size = sprite.size * globals.zoom;
    let anchor = anchor_px(instance);
    if CRISP {
        // The picture snaps to pixels, and its depth stays where the solid really is.
        corner = floor(corner + 0.5) - anchor[1];
        size = ceil(size);
    }

    // From the object's position, in screen pixels.
    var px = corner + size * quad_corner(vertex);
    var depth = middle_depth(instance, sprite);
    if FOLDED {
        let side = vertex & 1u;
        let diagonal = sprite.slope * vec2f(corner.x, corner.x + size.x) / globals.diagonal_px.x;
        let rise = 2.0 * vec2f(INSET, max(sprite.height - INSET, INSET));
        let bottom = corner.y + size.y;
        let upper = fold((diagonal - rise.y) * globals.diagonal_px.y, corner.y, bottom)[side];
        let lower = fold((diagonal - rise.x) * globals.diagonal_px.y, corner.y, bottom)[side];
        let rows = vec4f(min(corner.y, upper), upper, lower, max(bottom, lower));
        px.y = select(rows, vec4f(corner.y, vec3f(bottom)), level)[vertex >> 1u];
        let v = px.y / globals.diagonal_px.y;
        let nearer = clamp(diagonal[side], v + rise.x, v + rise.y);
        depth += select(nearer * 65536.0 / f32(1u << globals.depth_shift) * DEPTH_STEP, 0.0, level);
    }

    let spot = atlas_spot(sprite.color);
    let first_texel = vec2f(spot.xy) / texel_size;
    return Point(
        clip_from_px(anchor[0] + (anchor[1] + px), globals.screen_px, depth),
        first_texel + (px - corner) / px_per_texel(),
        vec4f(first_texel, first_texel + ceil(sprite.size / texel_size)),
        spot.z,
        sprite.cutoff,
    );
}

fn color_at(point: Point) -> vec4f {
    var color: vec4f;
    if CRISP {
        color = textureLoad(atlas, vec2i(point.texel), point.page, i32(globals.atlas_level));
    } else {
        // Held inside the sprite, so that its neighbours in the atlas never bleed in.
        let texel = clamp(sharpened(point.texel, px_per_texel()), point.bounds.xy + 0.5, point.bounds.zw - 0.5);
        let page_texels = f32(textureDimensions(atlas).x >> globals.atlas_level);
        color = textureSampleLevel(atlas, smoothly, texel / page_texels, point.page, f32(globals.atlas_level));
    }
    // A fold that leaves the sprite stretches the strip past it.
    let outside = FOLDED && (point.texel.y < point.bounds.y || point.texel.y >= point.bounds.w);
    return vec4f(color.rgb, select(color.a, 0.0, outside));
}

@fragment
fn hard(point: Point) -> @location(0) vec4f {
    let color = color_at(point);
    if color.a < point.cutoff {
        discard;
    }
    return vec4f(color.rgb, 1.0);
}

@fragment
fn soft(point: Point) -> @location(0) vec4f {
    return premultiplied(color_at(point));
}
