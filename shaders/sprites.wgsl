// What a sprite's pixel looks like, and the instanced quads that draw it live. It follows depth.wgsl.
// ground.wgsl, scenery.wgsl and splat.wgsl follow this file, and shade by the same functions.

// Only the mip level in use. Straight alpha.
@group(1) @binding(0) var atlas: texture_2d_array<f32>;
// The two light maps of lights.wgsl.
@group(1) @binding(1) var light_colors: texture_2d<f32>;
@group(1) @binding(2) var light_sides: texture_2d<f32>;
// The wrapped texture's heights: see `pack_height`. They are 0 on bare ground, which hides nothing.
@group(1) @binding(3) var heights: texture_2d<f32>;

// Whether live sprites test themselves against those. Otherwise they have been copied into the depth
// buffer, which is the cheaper once there are more pixels of sprites than of scenery.
override PROBES: bool = true;
// Whether a sprite is a strip of eight vertices. Otherwise it is LEVEL, and a plain quad.
override FOLDED: bool = true;

const SWAY_PX = 3.0; // @range(0, 4)
const WALKER_SHADOW = vec4f(0.05, 0.08, 0.2, 0.33); // @color
const SILHOUETTE = vec4f(0.35, 0.9, 1.0, 0.72); // @color

// ---- Shading ----

// What a pixel of a sprite is, apart from its colour.
struct Surface {
    // Which look it is, and the object's own number.
    identity: vec2u,
    // Right, up, and toward the viewer.
    normal: vec3f,
    glow: vec3f,
    // How far it is above the ground or floor whose light it takes, in z.
    elevation: f32,
}

// A surface on the screen, with the light that reaches the ground under it.
struct Point {
    position: vec4f,
    identity: vec2u,
    normal: vec3f,
    glow: vec3f,
    elevation: f32,
    lamplight: vec3f,
    // How much of that comes from the left, right, front and back.
    sides: vec4f,
}

// Every sprite's colour passes through here last, in every frame, so this is the place for an effect
// on some of them. What it does not read of `point` is never fetched.
fn shade(point: Point, color: vec3f) -> vec3f {
    return lit(point, color);
}

fn lit(point: Point, color: vec3f) -> vec3f {
    if !DUSKY {
        return color;
    }
    let normal = point.normal;
    let turned_to = max(vec4f(-normal.x, normal.x, normal.z, -normal.z), vec4f(0.0));
    let facing = dot(point.sides, turned_to) / (dot(point.sides, vec4f(1.0)) + 0.004);
    let reach = 1.0 - smoothstep(0.5, 5.5, point.elevation);
    let share = (0.2 + 1.1 * facing + 0.55 * max(normal.y, 0.0)) * reach;
    return max(color * (globals.ambient + point.lamplight * share), point.glow * globals.lamps);
}

// `px` is on the flat screen.
fn point_at(position: vec4f, px: vec2f, surface: Surface) -> Point {
    var point: Point;
    point.position = position;
    point.identity = surface.identity;
    point.normal = surface.normal;
    point.glow = surface.glow;
    point.elevation = surface.elevation;
    if DUSKY {
        let underfoot = px + vec2f(0.0, 2.0 * surface.elevation * globals.diagonal_px.y);
        let uv = min(light_uv(underfoot), vec2f(1.0, 0.99));
        point.lamplight = lamplight(textureSampleLevel(light_colors, smoothly, uv, 0.0).rgb);
        point.sides = textureSampleLevel(light_sides, smoothly, uv, 0.0);
    }
    return point;
}

// ---- The wrapped texture's contents ----

// The look, the number and the elevation; then the glow, the normal, and a bit that is always set.
fn pack_surface(surface: Surface) -> vec2u {
    let elevation = u32(i32(round(32.0 * clamp(surface.elevation, -1.0, 6.9)))) & 0xffu;
    let glow = vec3u(surface.glow * vec3f(31.0, 63.0, 31.0) + 0.5) << vec3u(0u, 5u, 11u);
    let normal = vec3u(15.0 * surface.normal + 15.5) << vec3u(16u, 21u, 26u);
    return vec2u(
        surface.identity.x | (surface.identity.y << 16u) | (elevation << 24u),
        dot(glow + normal, vec3u(1u)) | 0x80000000u,
    );
}

fn unpack_surface(packed: vec2u) -> Surface {
    let glow = vec3i((vec3u(packed.y) >> vec3u(0u, 5u, 11u)) & vec3u(31u, 63u, 31u));
    let normal = vec3i((vec3u(packed.y) >> vec3u(16u, 21u, 26u)) & vec3u(31u));
    let elevation = i32(((packed.x >> 24u) + 32u) & 0xffu) - 32;
    return Surface(
        vec2u(packed.x & 0xffffu, (packed.x >> 16u) & 0xffu),
        vec3f(normal) * (1.0 / 15.0) - 1.0,
        vec3f(glow) * (1.0 / vec3f(31.0, 63.0, 31.0)),
        f32(elevation) / 32.0,
    );
}

fn texels_per_px() -> f32 {
    return 65536.0 / (f32(globals.ground_step) * globals.zoom);
}

// Where a flat pixel is in the wrapped texture, in laps of it.
fn ground_uv(px: vec2f) -> vec2f {
    return (globals.first_ground_texel + px * texels_per_px()) / globals.ground_texels;
}

fn wrapped_texel(uv: vec2f) -> vec2f {
    return fract(uv) * (globals.ground_texels - 0.001);
}

fn scenery_height(uv: vec2f) -> f32 {
    return textureLoad(heights, vec2i(wrapped_texel(uv)), 0).x;
}

// `probe` is a `ground_uv` and a packed height.
fn is_behind_scenery(probe: vec3f) -> bool {
    return PROBES && max(probe.z, DEPTH_STEP) <= scenery_height(probe.xy);
}

// ---- A sprite's pixels ----

fn px_per_texel() -> f32 {
    return globals.zoom * f32(1u << globals.atlas_level);
}

// The colour image's corners in the atlas, at the level in use.
fn bounds_of(sprite: Sprite) -> vec4f {
    let texel_size = f32(1u << globals.atlas_level);
    let first = vec2f(atlas_spot(sprite.color).xy) / texel_size;
    return vec4f(first, first + ceil(sprite.size / texel_size));
}

fn color_at(texel: vec2f, page: u32, bounds: vec4f) -> vec4f {
    if CRISP {
        return textureLoad(atlas, vec2i(texel), page, 0);
    }
    // Held inside the sprite, so that its neighbours in the atlas never bleed in.
    let inside = clamp(sharpened(texel, px_per_texel()), bounds.xy + 0.5, bounds.zw - 0.5);
    return textureSampleLevel(atlas, smoothly, inside / f32(textureDimensions(atlas).x), page, 0.0);
}

// A texel of one of the sprite's other images, or `otherwise` if it has none.
fn other_image(packed: u32, texel: vec2f, otherwise: vec3f) -> vec3f {
    let spot = atlas_spot(select(packed, 0u, packed == ABSENT));
    let first = vec2i(spot.xy >> vec2u(globals.atlas_level));
    return select(textureLoad(atlas, first + vec2i(texel), spot.z, 0).rgb, otherwise, packed == ABSENT);
}

// `texel` counts from the sprite's corner, and `images` says where its normals and its glow lie.
fn surface_at(texel: vec2f, images: vec2u, identity: vec2u, elevation: f32) -> Surface {
    let inside = max(texel, vec2f(0.0));
    let normal = 2.0 * other_image(images.x, 0.5 * inside, vec3f(0.5, 0.8, 0.85)) - 1.0;
    return Surface(identity, normal, other_image(images.y, inside, vec3f(0.0)), elevation);
}

fn is_opaque(alpha: f32, cutoff: f32) -> bool {
    return alpha + 0.002 >= cutoff;
}

// ---- Instanced quads ----

const UNCLIPPED = vec4f(-1e6, -1e6, 1e6, 1e6);

struct Vertex {
    @builtin(position) @invariant position: vec4f,
    // The texel of the atlas; how far down the part that is drawn, from 0 to 1; and the page, with
    // an alpha in its fraction. Drawn with depth, that is the least that counts. Blended, the opacity.
    @location(0) packed: vec4f,
    @location(1) @interpolate(flat, either) bounds: vec4f,
    // Where its normals and its glow lie, and its identity.
    @location(2) @interpolate(flat, either) images: vec4u,
    // On the flat screen, and its elevation.
    @location(3) footing: vec3f,
    @location(4) probe: vec3f,
}

// A fold's two ends. One that misses the sprite is laid along its edge, to waste no pixels.
fn fold(ends: vec2f, top: f32, bottom: f32) -> vec2f {
    let misses = all(ends <= vec2f(top)) || all(ends >= vec2f(bottom));
    return select(ends, clamp(ends, vec2f(top), vec2f(bottom)), misses);
}

// One of a strip's eight vertices. The first four alone cover a LEVEL sprite.
fn strip_corner(solid: Solid, part: Box, vertex: u32, is_level: bool) -> vec2f {
    let is_right = (vertex & 1u) != 0u;
    let diagonal = solid.slope * vec2f(part.min.x, part.max.x);
    let uppers = fold((diagonal - solid.rise.y) * globals.diagonal_px.y, part.min.y, part.max.y);
    let lowers = fold((diagonal - solid.rise.x) * globals.diagonal_px.y, part.min.y, part.max.y);
    let upper = select(uppers.x, uppers.y, is_right);
    let lower = select(lowers.x, lowers.y, is_right);
    let folded = vec4f(min(part.min.y, upper), upper, lower, max(part.max.y, lower));
    let rows = select(folded, vec4f(part.min.y, vec3f(part.max.y)), is_level);
    return vec2f(select(part.min.x, part.max.x, is_right), rows[vertex >> 1u]);
}

// Gusts cross the land, and each plant adds a quiver of its own. From -1 to 1.
fn wind(instance: Instance) -> f32 {
    // One gust every 32 tiles, so that they line up wherever instances count from.
    let place = f32(instance.diagonals.x & 0x1fffff) * (6.2831853 / 2097152.0);
    return 0.7 * sin(1.1 * globals.seconds - place) + 0.3 * sin(2.6 * globals.seconds + f32(instance.value));
}

// Clouds thin out as the camera comes down through them, and at night.
fn cloud_opacity() -> f32 {
    return mix(0.8, 0.16, smoothstep(-3.5, 0.0, log2(globals.zoom))) * (1.0 - 0.6 * globals.lamps);
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, instance: Instance) -> Vertex {
    return vertex_of(instance, vertex, UNCLIPPED);
}

// Only the part between the corners of `clip`, in flat pixels.
@vertex
fn place_clipped(@builtin(vertex_index) vertex: u32, instance: Instance, @location(5) clip: vec4f) -> Vertex {
    return vertex_of(instance, vertex, clip);
}

fn vertex_of(instance: Instance, vertex: u32, clip: vec4f) -> Vertex {
    let flags = instance.sprite;
    let sprite = sprite_of(flags);
    let anchor = anchor_of(instance);
    let whole = box_of(sprite, anchor.fraction);
    let least = max(whole.min, clip.xy - anchor.whole - anchor.fraction);
    let part = Box(least, max(min(whole.max, clip.zw - anchor.whole - anchor.fraction), least));
    let solid = solid_of(sprite, flags);
    let px = strip_corner(solid, part, vertex, !FOLDED || (flags & LEVEL) != 0u);

    let nearer = nearer_at(solid, px);
    let steps = steps_of(instance.diagonals, sprite.look & 7u) + round(nearer * steps_per_tile());
    let bend = sprite.sway * wind(instance) * SWAY_PX * px.y / min(sprite.offset.y, -1.0);
    let flat = anchor.whole + (anchor.fraction + px) + vec2f(select(0.0, bend, (flags & SWAYS) != 0u), 0.0);

    let bounds = bounds_of(sprite);
    let texel = bounds.xy + (px - whole.min) / px_per_texel();
    let down = (px.y - part.min.y) / max(part.max.y - part.min.y, 1e-6);
    let alpha = select(sprite.cutoff, cloud_opacity(), (flags & CLOUD) != 0u);
    let rise = rise_at(nearer, px);
    return Vertex(
        on_screen(flat, unless_extreme(steps * DEPTH_STEP, flags)),
        vec4f(texel, down, f32(atlas_spot(sprite.color).z) + 0.25 + 0.5 * alpha),
        bounds,
        vec4u(sprite.normal, sprite.glow, sprite.look, instance.value),
        vec3f(flat, base_elevation(flags, instance.base, instance.ground) + rise),
        vec3f(ground_uv(flat), height_of(flags, instance.base, sprite.look, rise, px)),
    );
}

fn quad_color(vertex: Vertex) -> vec4f {
    let color = color_at(vertex.packed.xy, u32(i32(vertex.packed.w)), vertex.bounds);
    // A fold that leaves the sprite stretches the strip past it.
    let is_inside = !FOLDED || (vertex.packed.z >= 0.0 && vertex.packed.z < 1.0);
    return vec4f(color.rgb, select(0.0, color.a, is_inside));
}

fn quad_alpha(vertex: Vertex) -> f32 {
    return 2.0 * fract(vertex.packed.w) - 0.5;
}

fn quad_point(vertex: Vertex) -> Point {
    let texel = vertex.packed.xy - vertex.bounds.xy;
    let surface = surface_at(texel, vertex.images.xy, vertex.images.zw, vertex.footing.z);
    return point_at(vertex.position, vertex.footing.xy, surface);
}

@fragment
fn hard(vertex: Vertex) -> @location(0) vec4f {
    let color = quad_color(vertex);
    if !is_opaque(color.a, quad_alpha(vertex)) | is_behind_scenery(vertex.probe) {
        discard;
    }
    return vec4f(shade(quad_point(vertex), color.rgb), 1.0);
}

@fragment
fn soft(vertex: Vertex) -> @location(0) vec4f {
    let color = quad_color(vertex);
    let alpha = select(color.a * quad_alpha(vertex), 0.0, is_behind_scenery(vertex.probe));
    return premultiplied(vec4f(shade(quad_point(vertex), color.rgb), alpha));
}

@fragment
fn normals(vertex: Vertex) -> @location(0) vec4f {
    if quad_color(vertex).a < 0.5 || vertex.footing.z > 50.0 {
        discard;
    }
    return vec4f(0.5 + 0.5 * quad_point(vertex).normal, 1.0);
}

// Added up, whether the pixel shows or not.
@fragment
fn overdraw() -> @location(0) vec4f {
    return vec4f(0.16, 0.07, 0.34, 0.0);
}

struct FlatRect {
    @location(0) min: vec2f,
    @location(1) max: vec2f,
}

fn corner_of(rect: FlatRect, vertex: u32) -> vec2f {
    return select(rect.min, rect.max, quad_corner(vertex) > vec2f(0.5));
}

struct HeightsVertex {
    @builtin(position) position: vec4f,
    // A `ground_uv`; the depth at z = 0; and the depth for each z.
    @location(0) terms: vec4f,
}

@vertex
fn place_heights(@builtin(vertex_index) vertex: u32, rect: FlatRect) -> HeightsVertex {
    let px = corner_of(rect, vertex);
    let depths = 0.5 * DEPTH_STEP * vec2f(steps_at_height(px, 0.0), 2.0 * steps_per_tile());
    return HeightsVertex(on_screen(px, 0.0), vec4f(ground_uv(px), depths));
}

// Copies the scenery's heights into the depth buffer.
@fragment
fn scenery_depth(vertex: HeightsVertex) -> @builtin(frag_depth) f32 {
    let packed = scenery_height(vertex.terms.xy);
    // The position's w is the 1 / w by which perspective divides every other depth.
    let depth = (vertex.terms.z + vertex.terms.w * unpack_height(packed)) * vertex.position.w;
    return select(0.0, depth, packed > 0.0);
}

// ---- Walkers' shadows ----

struct ShadowVertex {
    @builtin(position) position: vec4f,
    // From its middle, with 1 at its edge.
    @location(0) offset: vec2f,
    @location(1) probe: vec3f,
}

// A patch on whatever a walker stands on, a little to the side away from the sun.
@vertex
fn place_shadow(@builtin(vertex_index) vertex: u32, instance: Instance) -> ShadowVertex {
    let offset = 2.0 * quad_corner(vertex) - 1.0;
    // In the art's own pixels, which a map's grid does not stretch.
    let radius = sprite_of(instance.sprite).radius;
    let px = (offset * vec2f(58.0, 23.0) + vec2f(18.0, 0.0)) * radius * globals.zoom;
    let anchor = anchor_of(instance);
    let steps = steps_of(instance.diagonals, 0u) + round(px.y / globals.diagonal_px.y * steps_per_tile());
    let flat = anchor.whole + anchor.fraction + px;
    let probe = vec3f(ground_uv(flat), height_of(0u, instance.base, 0u, 0.0, px));
    return ShadowVertex(on_screen(flat, steps * DEPTH_STEP), offset, probe);
}

// What is under it is multiplied by this. It has one strength all over, or the rounding where two
// overlap would depend on their order.
@fragment
fn shadow(vertex: ShadowVertex) -> @location(0) vec4f {
    // It fades as it thins to a pixel. `has_walker_shadows` in view/mod.rs agrees.
    let fade = smoothstep(0.125, 0.25, globals.zoom);
    let falls_here = (dot(vertex.offset, vertex.offset) <= 1.0) & !is_behind_scenery(vertex.probe);
    let strength = select(0.0, WALKER_SHADOW.a * fade, falls_here);
    return vec4f(mix(vec3f(1.0), WALKER_SHADOW.rgb, strength), 1.0);
}

// ---- The outlined walker's silhouette ----

fn silhouette_color(vertex: Vertex) -> vec4f {
    return premultiplied(SILHOUETTE) * f32(is_opaque(quad_color(vertex).a, quad_alpha(vertex)));
}

// For where scenery in the depth buffer hides the walker.
@fragment
fn silhouette(vertex: Vertex) -> @location(0) vec4f {
    return silhouette_color(vertex);
}

// For where none does.
@fragment
fn silhouette_in_scenery(vertex: Vertex) -> @location(0) vec4f {
    return silhouette_color(vertex) * f32(is_behind_scenery(vertex.probe));
}

struct OccluderVertex {
    // As in `Vertex`.
    @builtin(position) position: vec4f,
    @location(0) packed: vec4f,
    @location(1) @interpolate(flat, either) bounds: vec4f,
    @location(2) @interpolate(flat, either) images: vec4u,
    @location(3) footing: vec3f,
    @location(4) probe: vec3f,
    // The walker's texel and page, and whether its silhouette shows on this sprite.
    @location(5) walker: vec4f,
    @location(6) @interpolate(flat, either) walker_bounds: vec4f,
}

// Blended sprites write no depth, so each is drawn again with the walker as a mask.
@vertex
fn place_occluder(
    @builtin(vertex_index) vertex: u32,
    instance: Instance,
    @location(5) walker_words: vec4u,
) -> OccluderVertex {
    let quad = vertex_of(instance, vertex, UNCLIPPED);
    let walker = unpack_instance(walker_words);
    let sprite = sprite_of(walker.sprite);
    let anchor = anchor_of(walker);
    let bounds = bounds_of(sprite);
    let px = quad.footing.xy - anchor.whole - anchor.fraction;
    let texel = bounds.xy + (px - box_of(sprite, anchor.fraction).min) / px_per_texel();
    let page = f32(atlas_spot(sprite.color).z) + 0.5;
    return OccluderVertex(
        // A little nearer, so that its own opaque core never hides it.
        quad.position + vec4f(0.0, 0.0, 0.5 * DEPTH_STEP * INSET * steps_per_tile(), 0.0),
        quad.packed,
        quad.bounds,
        quad.images,
        quad.footing,
        quad.probe + vec3f(0.0, 0.0, pack_height(0.5 * INSET) - pack_height(0.0)),
        vec4f(texel, page, f32((instance.sprite & WALKER) == 0u)),
        bounds,
    );
}

// Opaque, so that a silhouette that is already there is not laid on twice.
@fragment
fn silhouette_on_occluder(vertex: OccluderVertex) -> @location(0) vec4f {
    let quad = Vertex(vertex.position, vertex.packed, vertex.bounds, vertex.images, vertex.footing, vertex.probe);
    let color = quad_color(quad);
    let texel = vertex.walker.xy;
    let is_in_box = all(texel >= vertex.walker_bounds.xy) & all(texel < vertex.walker_bounds.zw);
    let mask = color_at(texel, u32(vertex.walker.z), vertex.walker_bounds).a;
    if !is_in_box | !is_opaque(mask, 0.5) | !is_opaque(color.a, quad_alpha(quad)) | is_behind_scenery(quad.probe) {
        discard;
    }
    let shown = mix(shade(quad_point(quad), color.rgb), SILHOUETTE.rgb, SILHOUETTE.a);
    return vec4f(shown, 1.0) * vertex.walker.w;
}
