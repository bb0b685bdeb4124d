// Paints still objects into strips of the wrapped texture, unlit, with their surfaces and heights.
// It follows sprites.wgsl.
//
// Everything is worked out from a texel's whole-number distance to its object, and nothing is
// interpolated, so a sprite that scrolls in strip by strip equals one that is painted whole.

struct SpritePatch {
    @location(0) corner: vec2u,
    @location(1) size: vec2u,
    // The object's position in the texture: a whole texel near it, and the way from there.
    @location(2) anchor: vec2i,
    @location(3) fraction: vec2f,
    // As in `Instance`.
    @location(4) sprite: u32,
    @location(5) base: u32,
    @location(6) value: u32,
    @location(7) ground: u32,
}

struct SpriteTexel {
    @builtin(position) position: vec4f,
    // The patch's `anchor` and `fraction`.
    @location(0) @interpolate(flat, either) anchor: vec4f,
    @location(1) @interpolate(flat, either) bounds: vec4f,
    // The sprite's corner from the object's position; its cutoff; and its base's elevation.
    @location(2) @interpolate(flat, either) corner: vec4f,
    // A `Solid`.
    @location(3) @interpolate(flat, either) solid: vec4f,
    // Where its normals and its glow lie, and its identity.
    @location(4) @interpolate(flat, either) images: vec4u,
    // Its page, its flags, and its base.
    @location(5) @interpolate(flat, either) more: vec3u,
}

struct Painted {
    @location(0) color: vec4f,
    @location(1) surface: vec2u,
    @builtin(frag_depth) height: f32,
}

fn patch_corner(corner: vec2u, size: vec2u, vertex: u32) -> vec4f {
    return clip_from_px(vec2f(corner) + vec2f(size) * quad_corner(vertex), globals.screen_px, 0.0);
}

// The way from an anchor to a texel's middle.
fn from_anchor(position: vec4f, anchor: vec4f) -> vec2f {
    return floor(position.xy) - anchor.xy + 0.5 - anchor.zw;
}

@vertex
fn place_sprite(@builtin(vertex_index) vertex: u32, area: SpritePatch) -> SpriteTexel {
    let sprite = sprite_of(area.sprite);
    let solid = solid_of(sprite, area.sprite);
    let elevation = base_elevation(area.sprite, area.base, area.ground);
    return SpriteTexel(
        patch_corner(area.corner, area.size, vertex),
        vec4f(vec2f(area.anchor), area.fraction),
        bounds_of(sprite),
        vec4f(box_of(sprite, area.fraction).min, sprite.cutoff, elevation),
        vec4f(solid.slope, solid.rise, solid.trace),
        vec4u(sprite.normal, sprite.glow, sprite.look, area.value),
        vec3u(atlas_spot(sprite.color).z, area.sprite, area.base),
    );
}

// With straight alpha.
fn painted(texel: SpriteTexel) -> Painted {
    let px = from_anchor(texel.position, texel.anchor);
    let in_sprite = (px - texel.corner.xy) / px_per_texel();
    let color = color_at(texel.bounds.xy + in_sprite, texel.more.x, texel.bounds);

    let rise = rise_at(nearer_at(Solid(texel.solid.x, texel.solid.yz, texel.solid.w), px), px);
    let surface = surface_at(in_sprite, texel.images.xy, texel.images.zw, texel.corner.w + rise);
    let height = height_of(texel.more.y, texel.more.z, texel.images.z, rise, px);
    return Painted(color, pack_surface(surface), clamp(height, DEPTH_STEP, 1.0 - DEPTH_STEP));
}

@fragment
fn paint_hard(texel: SpriteTexel) -> Painted {
    var result = painted(texel);
    if !is_opaque(result.color.a, texel.corner.z) {
        discard;
    }
    result.color.a = 1.0;
    return result;
}

@fragment
fn paint_soft(texel: SpriteTexel) -> Painted {
    var result = painted(texel);
    result.color = premultiplied(result.color);
    return result;
}

// Surfaces cannot be blended. A texel is lit as the last sprite that is more there than not.
@fragment
fn paint_soft_surface(texel: SpriteTexel) -> Painted {
    var result = painted(texel);
    if result.color.a < 0.5 {
        discard;
    }
    result.color = vec4f(0.0);
    return result;
}

struct CliffPatch {
    @location(0) corner: vec2u,
    @location(1) size: vec2u,
    // The face's left end at z = 0, as in `SpritePatch`.
    @location(2) anchor: vec2i,
    @location(3) fraction: vec2f,
    // The way to its right end, in texels.
    @location(4) along: vec2f,
    // The z of its top at each end, and of its foot.
    @location(5) heights: vec3f,
}

struct CliffTexel {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) anchor: vec4f,
    @location(1) @interpolate(flat, either) along: vec2f,
    @location(2) @interpolate(flat, either) heights: vec3f,
}

@vertex
fn place_cliff(@builtin(vertex_index) vertex: u32, area: CliffPatch) -> CliffTexel {
    let anchor = vec4f(vec2f(area.anchor), area.fraction);
    return CliffTexel(patch_corner(area.corner, area.size, vertex), anchor, area.along, area.heights);
}

// A far face of raised ground, which is painted only for its height.
@fragment
fn paint_cliff(texel: CliffTexel) -> @builtin(frag_depth) f32 {
    let px = from_anchor(texel.position, texel.anchor);
    let share = px.x / texel.along.x;
    let z = (share * texel.along.y - px.y) / (2.0 * globals.diagonal_px.y);
    if z < texel.heights.z || z > mix(texel.heights.x, texel.heights.y, share) {
        discard;
    }
    return pack_height(z + 0.5 * INSET);
}
