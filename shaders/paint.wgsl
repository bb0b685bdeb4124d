// Paints the ground into strips of the wrapped texture: terrain, then decals, then the shadows of
// scenery. scenery.wgsl then paints what stands on it.
//
// A texel's colour depends only on its whole-number place on the canvas, never on the strip, so
// scrolled ground matches a full repaint exactly, however far it is from the origin.

// Weights of the materials, and then water, in three layers; then each tile's level and ramp.
// Each region has a slot of 65 x 65.
@group(1) @binding(0) var fields: texture_2d_array<f32>;
// Alpha is relief.
@group(1) @binding(1) var materials: texture_2d_array<f32>;
// Only the mip level in use. Straight alpha.
@group(1) @binding(2) var atlas: texture_2d_array<f32>;
// The wrapped texture as it was before a change of scale.
@group(1) @binding(3) var last_colors: texture_2d<f32>;
@group(1) @binding(4) var last_surfaces: texture_2d<u32>;
@group(1) @binding(5) var last_heights: texture_2d<f32>;
// The atlas at full size.
@group(1) @binding(6) var full_atlas: texture_2d_array<f32>;

// Whether any ground that is being painted is above z = 0.
override RAISED: bool = false;

const CLIFF = 11u;
// Cobbles, furrows and ice have patterns that must not be cut up.
const FIRST_PATTERNED = 7u;
const LAST_PATTERNED = 9u;
const SHORE = 64.0 / 255.0;

const SHALLOW_WATER = vec3f(0.20, 0.56, 0.60); // @color
const SHADOW = vec4f(0.05, 0.08, 0.20, 0.46); // @color

// Heights are worked out in whole 128ths of a tile or of z.
const TILE = 128;
const TOP = 0;
const LEFT_FACE = 1;
const RIGHT_FACE = 2;

// The ground that a pixel shows.
struct Hit {
    view: vec2i,
    z: i32,
    face: i32,
    // On a cliff, the z of its top and of its foot.
    top: i32,
    foot: i32,
    gradient: vec2i,
}

struct Patch {
    @location(0) corner: vec2u,
    @location(1) size: vec2u,
    // The canvas pixel under the middle of its first texel, and the place in that pixel in 65,536ths.
    @location(2) canvas: vec2i,
    @location(3) fraction: vec2u,
    // For a decal or a shadow: its sprite, that sprite's corner on the canvas, and the ground's z.
    @location(4) sprite: u32,
    @location(5) origin: vec2i,
    @location(6) z: f32,
}

struct Texel {
    @builtin(position) position: vec4f,
    // The patch's `corner` and `fraction`.
    @location(0) @interpolate(flat, either) first: vec4u,
    // Its `canvas` and `origin`.
    @location(1) @interpolate(flat, either) canvas: vec4i,
    // Where its sprite lies in the atlas.
    @location(2) @interpolate(flat, either) spot: vec3u,
    // That sprite's size, and the patch's `z`.
    @location(3) @interpolate(flat, either) extent: vec3f,
}

// A place on the canvas, or in a sprite.
struct Place {
    px: vec2i,
    fraction: vec2f,
}

// A texel with nothing standing on it.
struct BareGround {
    @location(0) color: vec4f,
    @location(1) surface: vec2u,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, area: Patch) -> Texel {
    return texel_of(area, quad_corner(vertex));
}

// One triangle, cut to the strip by the scissor. Two slivers would shade most of a thin strip twice.
@vertex
fn place_strip(@builtin(vertex_index) vertex: u32, area: Patch) -> Texel {
    return texel_of(area, 2.0 * quad_corner(vertex));
}

fn texel_of(area: Patch, share: vec2f) -> Texel {
    let sprite = sprites[area.sprite];
    return Texel(
        clip_from_px(vec2f(area.corner) + vec2f(area.size) * share, globals.screen_px, 0.0),
        vec4u(area.corner, area.fraction),
        vec4i(area.canvas, area.origin),
        atlas_spot(sprite.color),
        vec3f(sprite.size, area.z),
    );
}

// Whole numbers throughout, so that it does not matter where the patch begins.
fn on_canvas(texel: Texel) -> Place {
    let texels = vec2u(texel.position.xy) - texel.first.xy;
    let fractions = texel.first.zw + texels * (globals.ground_step & 0xffffu);
    let whole = texels * (globals.ground_step >> 16u) + (fractions >> vec2u(16u));
    return Place(texel.canvas.xy + vec2i(whole), vec2f(fractions & vec2u(0xffffu)) / 65536.0);
}

// A place in art pixels as one in texels of the mip level, narrowed to keep enlarged art sharp.
fn mip_texel(px: vec2i, fraction: vec2f) -> vec2f {
    let texel_size = f32(1u << globals.atlas_level);
    return sharpened((vec2f(px) + fraction) / texel_size, globals.zoom * texel_size);
}

// 1 where a decal's own ground shows, and 0 where other ground does.
fn lies_here(texel: Texel) -> f32 {
    if !RAISED {
        return 1.0;
    }
    let hit = hit_at(on_canvas(texel).px);
    return f32(hit.face == TOP && abs(f32(hit.z) / f32(TILE) - texel.extent.z) < 0.45);
}

// The pixel of the full-size atlas under a texel's middle.
fn atlas_px(texel: Texel) -> vec2u {
    return texel.spot.xy + vec2u(on_canvas(texel).px - texel.canvas.zw);
}

fn sprite_color(texel: Texel) -> vec4f {
    let level = globals.atlas_level;
    if CRISP {
        return textureLoad(atlas, atlas_px(texel) >> vec2u(level), texel.spot.z, 0);
    }
    let place = on_canvas(texel);
    // Held inside the sprite, so that its neighbours in the atlas never bleed in.
    let last = ceil(texel.extent.xy / f32(1u << level)) - 0.5;
    let within = clamp(mip_texel(place.px - texel.canvas.zw, place.fraction), vec2f(0.5), last);
    let uv = (vec2f(texel.spot.xy >> vec2u(level)) + within) / f32(textureDimensions(atlas).x);
    return textureSampleLevel(atlas, smoothly, uv, texel.spot.z, 0.0);
}

@fragment
fn clear() -> BareGround {
    return BareGround(globals.backdrop, vec2u(0u));
}

// Coverage comes from the full-size image, so tiles that butt there leave no seam at any scale.
@fragment
fn decal(texel: Texel) -> @location(0) vec4f {
    let alpha = textureLoad(full_atlas, atlas_px(texel), texel.spot.z, 0).a;
    return premultiplied(vec4f(sprite_color(texel).rgb, alpha * lies_here(texel)));
}

// The ground is multiplied by this.
@fragment
fn shadow(texel: Texel) -> @location(0) vec4f {
    let strength = SHADOW.a * sprite_color(texel).a * lies_here(texel);
    return vec4f(mix(vec3f(1.0), SHADOW.rgb, strength), 1.0);
}

struct CarriedPatch {
    @location(0) corner: vec2u,
    @location(1) size: vec2u,
    // Its corner and size in the last texture.
    @location(2) source: vec2f,
    @location(3) source_size: vec2f,
}

struct CarriedVertex {
    @builtin(position) position: vec4f,
    @location(0) source: vec2f,
}

struct CarriedTexel {
    @location(0) color: vec4f,
    @location(1) surface: vec2u,
    @builtin(frag_depth) height: f32,
}

@vertex
fn place_carried(@builtin(vertex_index) vertex: u32, area: CarriedPatch) -> CarriedVertex {
    let share = quad_corner(vertex);
    let texel = vec2f(area.corner) + vec2f(area.size) * share;
    return CarriedVertex(clip_from_px(texel, globals.screen_px, 0.0), area.source + area.source_size * share);
}

// The old picture, resampled, stands in until the new one has been painted.
@fragment
fn carry_over(vertex: CarriedVertex) -> CarriedTexel {
    let uv = vertex.source / globals.screen_px;
    let nearest = vec2i(min(fract(uv) * globals.screen_px, globals.screen_px - 1.0));
    return CarriedTexel(
        textureSampleLevel(last_colors, smoothly, uv, 0.0),
        textureLoad(last_surfaces, nearest, 0).xy,
        textureLoad(last_heights, nearest, 0).x,
    );
}

fn hash(cell: vec2i) -> u32 {
    var bits = u32(cell.x) * 0x9e3779b1u ^ u32(cell.y) * 0x85ebca6bu;
    bits = (bits ^ bits >> 15u) * 0x2c1b3c6du;
    return bits ^ bits >> 13u;
}

// Four smooth noises from -1 to 1, whose cells are 2^bits units wide.
fn noise(at: vec2i, bits: u32) -> vec4f {
    let cell = at >> vec2u(bits);
    let within = smoothstep(vec2f(0.0), vec2f(f32(1u << bits)), vec2f(at - (cell << vec2u(bits))));
    let top = mix(unpack4x8unorm(hash(cell)), unpack4x8unorm(hash(cell + vec2i(1, 0))), within.x);
    let bottom = mix(unpack4x8unorm(hash(cell + vec2i(0, 1))), unpack4x8unorm(hash(cell + 1)), within.x);
    return 2.0 * mix(top, bottom, within.y) - 1.0;
}

fn map_from_view(view: vec2i) -> vec2i {
    let axis = globals.x_axis;
    return vec2i(view.x * axis.x + view.y * axis.y, view.y * axis.x - view.x * axis.y);
}

// The first texel of a tile's region in `fields`.
fn slot_of(tile: vec2i) -> vec2f {
    let slots = round(f32(textureDimensions(fields).x) / 65.0);
    let region = vec2f(tile >> vec2u(6u));
    return (region - slots * floor((region + 0.5) / slots)) * 65.0;
}

// The height of the tile under a point of view space, as its z at that point and its gradient in halves.
fn plane_at(view: vec2i) -> vec3i {
    let map = map_from_view(((view - 1) & vec2i(-TILE)) + TILE / 2);
    let tile = map >> vec2u(7u);
    let stored = vec2i(textureLoad(fields, vec2i(slot_of(tile)) + (tile & vec2i(63)), 3, 0).xy * 255.0 + 0.5);
    let rise = vec2i(i32(stored.y == 1) - i32(stored.y == 3), i32(stored.y == 2) - i32(stored.y == 4));
    let axis = globals.x_axis;
    let gradient = vec2i(rise.x * axis.x - rise.y * axis.y, rise.x * axis.y + rise.y * axis.x);
    let from_middle = ((view - 1) & vec2i(TILE - 1)) + 1 - TILE / 2;
    let middle = stored.x * TILE / 2 + min(stored.y, 1) * TILE / 4;
    return vec3i(middle + (dot(gradient, from_middle) >> 1u), gradient);
}

// Follows a pixel's line of sight down through the tiles, until it meets one's top or side.
fn hit_at(px: vec2i) -> Hit {
    // The pixel's middle, whose odd numbers keep the line off every tile's corner.
    let start = 2 * vec2i(2 * px.y + px.x, 2 * px.y - px.x) + vec2i(3, 1);
    var hit = Hit(start, 0, TOP, 0, 0, vec2i(0));
    if !RAISED {
        return hit;
    }
    var z = i32(globals.highest_ground) * TILE + TILE;
    loop {
        let plane = plane_at(start + z);
        let slope = plane.y + plane.z;
        if plane.x > z {
            return Hit(start + z, z, hit.face, plane.x, hit.foot, vec2i(0));
        }
        let within = ((start + z - 1) & vec2i(TILE - 1)) + 1;
        let run = min(min(within.x, within.y), z);
        let leaving = plane.x - (slope * run >> 1u);
        if leaving >= z - run || run == z {
            let met = z - (z - plane.x) * 2 / (2 - slope);
            return Hit(start + met, met, TOP, met, met, plane.yz);
        }
        hit.face = select(LEFT_FACE, RIGHT_FACE, within.x < within.y);
        hit.foot = leaving;
        z -= run;
    }
    return hit;
}

// For a point in 64ths of a tile.
fn fields_at(map: vec2i) -> array<vec4f, 3> {
    let texel = slot_of(map >> vec2u(6u)) + 0.5 + vec2f(map & vec2i(4095)) / 64.0;
    let uv = texel / f32(textureDimensions(fields).x);
    return array(
        textureSampleLevel(fields, smoothly, uv, 0, 0.0),
        textureSampleLevel(fields, smoothly, uv, 1, 0.0),
        textureSampleLevel(fields, smoothly, uv, 2, 0.0),
    );
}

// The weights of the two heaviest materials, each with its number in the low four bits.
fn heaviest_two(values: array<vec4f, 3>) -> vec2u {
    let a = vec4u(values[0] * 4095.0) << vec4u(4u) | vec4u(0u, 1u, 2u, 3u);
    let b = vec4u(values[1] * 4095.0) << vec4u(4u) | vec4u(4u, 5u, 6u, 7u);
    let c = vec4u(vec3u(values[2].xyz * 4095.0) << vec3u(4u) | vec3u(8u, 9u, 10u), 0u);
    let firsts = max(a, max(b, c));
    let seconds = max(min(a, b), min(max(a, b), c));
    let high = max(firsts.xy, firsts.zw);
    let low = max(min(firsts.xy, firsts.zw), max(seconds.xy, seconds.zw));
    return vec2u(max(high.x, high.y), max(min(high.x, high.y), max(low.x, low.y)));
}

// Each ragged patch of ground takes another part of the texture, which hides its repeat.
fn material_at(material: u32, place: Place, patch_bits: u32) -> vec4f {
    let patterned = material >= FIRST_PATTERNED && material <= LAST_PATTERNED;
    let shift = select(vec2i(vec2u(patch_bits, patch_bits >> 8u) & vec2u(0xf0u)), vec2i(0), patterned);
    let px = (place.px + shift) & vec2i(255);
    let level = globals.atlas_level;
    if CRISP {
        return textureLoad(materials, px >> vec2u(level), material, i32(level));
    }
    let uv = mip_texel(px, place.fraction) / f32(256u >> level);
    return textureSampleLevel(materials, smoothly, uv, material, f32(level));
}

// Bare rock below a ragged fringe of whatever grows on top.
fn cliff(hit: Hit, place: Place, turf: vec3f, fringe: f32) -> vec3f {
    let rock = material_at(CLIFF, Place(vec2i(place.px.x, -hit.z >> 2u), place.fraction), 0u);
    let under_top = f32(hit.top - hit.z) / 4.0 - 4.5 - 4.0 * fringe + 5.0 * (rock.a - 0.5);
    let above_foot = f32(hit.z - hit.foot) / 4.0;
    let overhang = 0.62 + 0.38 * smoothstep(0.0, 7.0, under_top);
    let shaded = rock.rgb * overhang * (0.72 + 0.28 * smoothstep(0.0, 14.0, above_foot));
    let sunlit = select(vec3f(0.58, 0.6, 0.7), vec3f(1.03, 1.0, 0.95), hit.face == LEFT_FACE);
    return select(shaded, turf * 0.85, under_top < 0.0) * sunlit;
}

// What shows the lie of the land from above: sun on ramps, a stony rim where it drops away,
// and cliffs' shadows.
fn upland(hit: Hit, place: Place, turf: vec3f, ragged: vec2f) -> vec3f {
    let rim = i32(13.0 + 8.0 * ragged.x);
    let beyond = min(plane_at(hit.view - vec2i(rim, 0)).x, plane_at(hit.view - vec2i(0, rim)).x);
    let color = select(turf, material_at(CLIFF, place, 0u).rgb * 1.12, beyond < hit.z - 24);
    let toward_sun = hit.view + vec2i(-52, 34) + vec2i(ragged * 9.0);
    let is_shaded = plane_at(toward_sun).x > hit.z + 56;
    let shadow = select(vec3f(1.0), mix(vec3f(1.0), SHADOW.rgb, 0.8 * SHADOW.a), is_shaded);
    let sun = 1.0 + 0.1 * f32(hit.gradient.x - hit.gradient.y) + min(f32(hit.z) / 5000.0, 0.1);
    return color * shadow * sun;
}

@fragment
fn terrain(texel: Texel) -> BareGround {
    return BareGround(terrain_color(on_canvas(texel)), vec2u(0u));
}

fn terrain_color(place: Place) -> vec4f {
    let hit = hit_at(place.px);
    let map = map_from_view(hit.view) >> vec2u(1u);
    // Turned against the tiles, so that nothing lines up with them.
    let askew = vec2i(4 * map.x + 3 * map.y, 4 * map.y - 3 * map.x);
    let fine = noise(askew, 7u);
    let broad = noise(askew + vec2i(fine.zw * 200.0), 11u);
    let values = fields_at(map + vec2i(fine.xy * 9.0));

    let two = heaviest_two(values);
    let material = two & vec2u(15u);
    let patch_bits = hash((askew + vec2i(fine.wz * 120.0)) >> vec2u(10u));
    let first = material_at(material.x, place, patch_bits);
    let second = material_at(material.y, place, patch_bits);
    // Where two are close, the one that stands higher shows, as tufts do among stones.
    let lean = 0.25 * fine.z * select(-1.0, 1.0, material.x < material.y);
    let claim = vec2f(two) * (0.55 + vec2f(first.a + lean, second.a - lean));
    var color = mix(second.rgb, first.rgb, smoothstep(0.44, 0.56, claim.x / (claim.x + claim.y + 1.0)));
    color *= 1.0 + 0.06 * broad.x + vec3f(0.05, 0.015, -0.04) * broad.y + 0.02 * fine.w;
    if RAISED {
        if hit.face != TOP {
            return vec4f(cliff(hit, place, color, noise(vec2i(place.px.x, 0), 3u).x), 1.0);
        }
        color = upland(hit, place, color, fine.xy);
    }

    // In tiles from the water's edge, roughly.
    let depth = (values[2].w - SHORE) * 8.5 - 0.12 * (first.a - 0.5);
    color *= 1.0 - 0.22 * smoothstep(-0.45, -0.1, depth);
    let under_water = smoothstep(-0.02, 0.02, depth);
    let murk = 1.0 - exp2(-1.3 * max(depth, 0.0));
    color = mix(color, SHALLOW_WATER, under_water * mix(0.35, 1.0, murk));
    let coverage = mix(1.0, 0.9 * exp2(-0.55 * max(depth, 0.0)), under_water);
    return vec4f(mix(globals.backdrop.rgb, color, coverage), coverage);
}
