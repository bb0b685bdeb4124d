// Paints strips of the wrapped ground texture: terrain, then decals, then the shadows of scenery.
//
// A texel's colour depends only on its whole-number place on the canvas, never on the strip, so
// scrolled ground matches a full repaint exactly, however far it is from the origin.

// Weights of the materials, and then water, in three layers; then each tile's level and ramp.
// Each region has a slot of 65 x 65.
@group(1) @binding(0) var fields: texture_2d_array<f32>;
// Alpha is relief.
@group(1) @binding(1) var materials: texture_2d_array<f32>;
// The ground as it was before a change of zoom.
@group(1) @binding(2) var last_ground: texture_2d<f32>;
// Straight alpha.
@group(1) @binding(3) var atlas: texture_2d_array<f32>;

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
struct Surface {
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
    @location(2) canvas: vec2i,
    @location(3) source: vec2i,
    @location(4) sprite: u32,
    @location(5) z: f32,
}

struct Texel {
    @builtin(position) position: vec4f,
    // The source's pixel under the middle of texel (0, 0).
    @location(0) @interpolate(flat, either) source: vec2i,
    @location(1) @interpolate(flat, either) spot: vec3u,
    @location(2) @interpolate(flat, either) z: f32,
    // The canvas pixel there.
    @location(3) @interpolate(flat, either) canvas: vec2i,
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
    let texel = vec2f(area.corner) + vec2f(area.size) * share;
    let side = i32(1u << globals.ground_level);
    let source = area.source - vec2i(area.corner) * side + side / 2;
    let canvas = area.canvas - vec2i(area.corner) * side + side / 2;
    let spot = atlas_spot(sprites[area.sprite].color);
    return Texel(clip_from_px(texel, globals.ground_texels, 0.0), source, spot, area.z, canvas);
}

fn source_px(texel: Texel) -> vec2i {
    return texel.source + (vec2i(texel.position.xy) << vec2u(globals.ground_level));
}

fn canvas_px(texel: Texel) -> vec2i {
    return texel.canvas + (vec2i(texel.position.xy) << vec2u(globals.ground_level));
}

// 1 where a decal's own ground shows, and 0 where other ground does.
fn lies_here(texel: Texel) -> f32 {
    if !RAISED {
        return 1.0;
    }
    let surface = surface_at(canvas_px(texel));
    return f32(surface.face == TOP && abs(f32(surface.z) / f32(TILE) - texel.z) < 0.45);
}

fn sprite_color(texel: Texel, level: u32) -> vec4f {
    return textureLoad(atlas, (texel.spot.xy + vec2u(source_px(texel))) >> vec2u(level), texel.spot.z, i32(level));
}

@fragment
fn clear() -> @location(0) vec4f {
    return globals.backdrop;
}

@fragment
fn carry_over(texel: Texel) -> @location(0) vec4f {
    let middle = vec2f(source_px(texel)) + select(0.0, 0.5, globals.ground_level == 0u);
    let lap = globals.ground_texels * f32(1u << globals.last_ground_level);
    return textureSampleLevel(last_ground, smoothly, middle / lap, 0.0);
}

// Coverage comes from the full-size image, so tiles that butt there leave no seam at any level.
@fragment
fn decal(texel: Texel) -> @location(0) vec4f {
    return premultiplied(vec4f(sprite_color(texel, min(globals.ground_level, 4u)).rgb, sprite_color(texel, 0u).a * lies_here(texel)));
}

// The ground is multiplied by this.
@fragment
fn shadow(texel: Texel) -> @location(0) vec4f {
    let strength = SHADOW.a * sprite_color(texel, min(globals.ground_level, 4u)).a * lies_here(texel);
    return vec4f(mix(vec3f(1.0), SHADOW.rgb, strength), 1.0);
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
fn surface_at(px: vec2i) -> Surface {
    // The pixel's middle, whose odd numbers keep the line off every tile's corner.
    let start = 2 * vec2i(2 * px.y + px.x, 2 * px.y - px.x) + vec2i(3, 1);
    var surface = Surface(start, 0, TOP, 0, 0, vec2i(0));
    if !RAISED {
        return surface;
    }
    var z = i32(globals.highest_ground) * TILE + TILE;
    loop {
        let plane = plane_at(start + z);
        let slope = plane.y + plane.z;
        if plane.x > z {
            return Surface(start + z, z, surface.face, plane.x, surface.foot, vec2i(0));
        }
        let within = ((start + z - 1) & vec2i(TILE - 1)) + 1;
        let run = min(min(within.x, within.y), z);
        let leaving = plane.x - (slope * run >> 1u);
        if leaving >= z - run || run == z {
            let met = z - (z - plane.x) * 2 / (2 - slope);
            return Surface(start + met, met, TOP, met, met, plane.yz);
        }
        surface.face = select(LEFT_FACE, RIGHT_FACE, within.x < within.y);
        surface.foot = leaving;
        z -= run;
    }
    return surface;
}

// For a point in 64ths of a tile.
fn fields_at(map: vec2i) -> array<vec4f, 3> {
    let uv = (slot_of(map >> vec2u(6u)) + 0.5 + vec2f(map & vec2i(4095)) / 64.0) / f32(textureDimensions(fields).x);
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
fn material_at(material: u32, px: vec2i, patch_bits: u32) -> vec4f {
    let patterned = material >= FIRST_PATTERNED && material <= LAST_PATTERNED;
    let shift = select(vec2i(vec2u(patch_bits, patch_bits >> 8u) & vec2u(0xf0u)), vec2i(0), patterned);
    let level = min(globals.ground_level, 4u);
    return textureLoad(materials, ((px + shift) & vec2i(255)) >> vec2u(level), material, i32(level));
}

// Bare rock below a ragged fringe of whatever grows on top.
fn cliff(surface: Surface, px: vec2i, turf: vec3f, fringe: f32) -> vec3f {
    let rock = material_at(CLIFF, vec2i(px.x, -surface.z >> 2u), 0u);
    let under_top = f32(surface.top - surface.z) / 4.0 - 4.5 - 4.0 * fringe + 5.0 * (rock.a - 0.5);
    let above_foot = f32(surface.z - surface.foot) / 4.0;
    let shaded = rock.rgb * (0.62 + 0.38 * smoothstep(0.0, 7.0, under_top)) * (0.72 + 0.28 * smoothstep(0.0, 14.0, above_foot));
    let sunlit = select(vec3f(0.58, 0.6, 0.7), vec3f(1.03, 1.0, 0.95), surface.face == LEFT_FACE);
    return select(shaded, turf * 0.85, under_top < 0.0) * sunlit;
}

// What shows the lie of the land from above: sun on ramps, a stony rim where it drops away, and cliffs' shadows.
fn upland(surface: Surface, px: vec2i, turf: vec3f, ragged: vec2f) -> vec3f {
    let rim = i32(13.0 + 8.0 * ragged.x);
    let beyond = min(plane_at(surface.view - vec2i(rim, 0)).x, plane_at(surface.view - vec2i(0, rim)).x);
    let color = select(turf, material_at(CLIFF, px, 0u).rgb * 1.12, beyond < surface.z - 24);
    let toward_sun = surface.view + vec2i(-52, 34) + vec2i(ragged * 9.0);
    let shadow = select(vec3f(1.0), mix(vec3f(1.0), SHADOW.rgb, 0.8 * SHADOW.a), plane_at(toward_sun).x > surface.z + 56);
    let sun = 1.0 + 0.1 * f32(surface.gradient.x - surface.gradient.y) + min(f32(surface.z) / 5000.0, 0.1);
    return color * shadow * sun;
}

@fragment
fn terrain(texel: Texel) -> @location(0) vec4f {
    let px = canvas_px(texel);
    let surface = surface_at(px);
    let map = map_from_view(surface.view) >> vec2u(1u);
    // Turned against the tiles, so that nothing lines up with them.
    let askew = vec2i(4 * map.x + 3 * map.y, 4 * map.y - 3 * map.x);
    let fine = noise(askew, 7u);
    let broad = noise(askew + vec2i(fine.zw * 200.0), 11u);
    let values = fields_at(map + vec2i(fine.xy * 9.0));

    let two = heaviest_two(values);
    let material = two & vec2u(15u);
    let patch_bits = hash((askew + vec2i(fine.wz * 120.0)) >> vec2u(10u));
    let first = material_at(material.x, px, patch_bits);
    let second = material_at(material.y, px, patch_bits);
    // Where two are close, the one that stands higher shows, as tufts do among stones.
    let lean = 0.25 * fine.z * select(-1.0, 1.0, material.x < material.y);
    let claim = vec2f(two) * (0.55 + vec2f(first.a + lean, second.a - lean));
    var color = mix(second.rgb, first.rgb, smoothstep(0.44, 0.56, claim.x / (claim.x + claim.y + 1.0)));
    color *= 1.0 + 0.06 * broad.x + vec3f(0.05, 0.015, -0.04) * broad.y + 0.02 * fine.w;
    if RAISED {
        if surface.face != TOP {
            return vec4f(cliff(surface, px, color, noise(vec2i(px.x, 0), 3u).x), 1.0);
        }
        color = upland(surface, px, color, fine.xy);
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
