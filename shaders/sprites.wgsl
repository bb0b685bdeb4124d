// Draws objects as instanced sprites, each pixel at a depth that lies inside the object's solid.
//
// With u = x - y across the screen, v = x + y - 2z down it, and depth = x + y:
//
//     depth = clamp(diagonal(u), v + 2 (base + e), v + 2 (top - e))
//
// Any depth inside a solid orders disjoint convex solids exactly. This one is linear between two
// straight folds, so a strip of eight vertices draws it and the depth test can still run early.

@group(1) @binding(0) var light_map: texture_2d<f32>;
// Only the mip level in use. Straight alpha.
@group(1) @binding(1) var atlas: texture_2d_array<f32>;
// A crowd's instances, word by word. They are drawn BUNDLE at a time.
@group(2) @binding(0) var<storage, read> list: array<u32>;
const BUNDLE = 4096u;

// The e above, without which touching faces would fight. Flat things and shadows lie within it.
const INSET = 1.0 / 128.0;
const LEVEL = 0x80000000u;
const FLAT = 0x40000000u;
const OVERHEAD = 0x20000000u;
const CLOUD = 0x10000000u;
const DEPTH_STEP = 1.0 / 16777216.0;

const SWAY_PX = 3.0; // @range(0, 4)
const WALKER_SHADOW = vec4f(0.05, 0.08, 0.2, 0.33); // @color
const SILHOUETTE = vec4f(0.35, 0.9, 1.0, 0.72); // @color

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

struct Point {
    @builtin(position) @invariant position: vec4f,
    // In the atlas, at the level in use.
    @location(0) texel: vec2f,
    // The sprite's corners there.
    @location(1) @interpolate(flat, either) bounds: vec4f,
    // Its page, and where its normals and glow lie.
    @location(2) @interpolate(flat, either) images: vec3u,
    // Where the ground under this pixel is in the light map, and how far above it the pixel is, in z.
    @location(3) footing: vec3f,
    // Drawn with depth, the least alpha that counts. Blended, its opacity.
    @location(4) @interpolate(flat, either) alpha: f32,
    // Which look it is, and the object's own number.
    @location(5) @interpolate(flat, either) identity: vec2u,
}

// All of that which matters with no filtering and no lamps. Setting up a triangle is the cheaper for it.
struct PlainPoint {
    @builtin(position) @invariant position: vec4f,
    // The texel; the page, with `alpha` in its fraction; and how far down the sprite, from 0 to 1.
    @location(0) packed: vec4f,
}

fn plain(point: Point) -> PlainPoint {
    let down = (point.texel.y - point.bounds.y) / (point.bounds.w - point.bounds.y);
    return PlainPoint(point.position, vec4f(point.texel, f32(point.images.x) + 0.25 + 0.5 * point.alpha, down));
}

fn unpacked(point: PlainPoint) -> Point {
    let is_inside = point.packed.w >= 0.0 && point.packed.w < 1.0;
    let bounds = select(vec4f(0.0), vec4f(0.0, -1.0, 0.0, 65536.0), is_inside);
    return Point(point.position, point.packed.xy, bounds, vec3u(u32(point.packed.z)), vec3f(0.0), 2.0 * fract(point.packed.z) - 0.5, vec2u(0u));
}

fn sprite_of(instance: Instance) -> Sprite {
    return sprites[instance.sprite & (CLOUD - 1u)];
}

fn px_per_texel() -> f32 {
    return globals.zoom * f32(1u << globals.atlas_level);
}

// A whole pixel near the object's position, and the way from there. Whole tiles and the rest are
// scaled apart, so that rounding does not depend on the camera.
fn anchor_px(instance: Instance) -> array<vec2f, 2> {
    let tile_px = vec2f(instance.diagonals >> vec2u(16u)) * globals.diagonal_px + globals.origin_px;
    let lift = vec2f(0.0, f32(instance.base) / 128.0);
    let rest = fract(tile_px) + (vec2f(instance.diagonals & vec2i(0xffff)) / 65536.0 - lift) * globals.diagonal_px;
    let whole = floor(rest + 0.5);
    return array(floor(tile_px) + whole, rest - whole);
}

// The depth buffer's value for a point that is `nearer` than `diagonals`. Equal depths are common on
// a grid: a trace of x - y and then `rank` settle them, so that neither order nor the camera does.
fn depth_of(diagonals: vec2i, rank: u32, nearer: f32) -> f32 {
    let steps = ((diagonals.y + (diagonals.x >> 12u) + globals.depth_offset) >> globals.depth_shift) + i32((rank << 2u) >> max(globals.depth_shift, 2u));
    return (f32(steps) + round(nearer * f32(65536u >> globals.depth_shift))) * DEPTH_STEP;
}

// A fold's two ends. One that misses the sprite is laid along its edge, to waste no pixels.
fn fold(ends: vec2f, top: f32, bottom: f32) -> vec2f {
    let misses = all(ends <= vec2f(top)) || all(ends >= vec2f(bottom));
    return select(ends, clamp(ends, vec2f(top), vec2f(bottom)), misses);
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
fn place(@builtin(vertex_index) vertex: u32, instance: Instance) -> Point {
    return point_of(instance, vertex, vec4f(0.0));
}

@vertex
fn place_plain(@builtin(vertex_index) vertex: u32, instance: Instance) -> PlainPoint {
    return plain(point_of(instance, vertex, vec4f(0.0)));
}

@vertex
fn place_bundled(@builtin(vertex_index) vertex: u32, @builtin(instance_index) bundle: u32) -> PlainPoint {
    return plain(point_of(listed(4u * (bundle * BUNDLE + (vertex >> 2u))), vertex & 3u, vec4f(0.0)));
}

// After each instance come the corner and size of the part of it that shows, in pixels.
@vertex
fn place_cropped(@builtin(vertex_index) vertex: u32, @builtin(instance_index) bundle: u32) -> PlainPoint {
    let first = 5u * (bundle * BUNDLE + (vertex >> 2u));
    let crop = vec4u(list[first + 4u]) >> vec4u(0u, 8u, 16u, 24u) & vec4u(0xffu);
    return plain(point_of(listed(first), vertex & 3u, vec4f(crop)));
}

fn listed(first: u32) -> Instance {
    let small = list[first + 3u];
    return Instance(vec2i(vec2u(list[first], list[first + 1u])), list[first + 2u], small & 0xffffu, small >> 16u & 0xffu, small >> 24u);
}

fn point_of(instance: Instance, vertex: u32, crop: vec4f) -> Point {
    let sprite = sprite_of(instance);
    let anchor = anchor_px(instance);
    var corner = sprite.offset * globals.zoom;
    var size = sprite.size * globals.zoom;
    if CRISP {
        // The picture snaps to pixels, and its depth stays where the solid really is.
        corner = floor(corner + 0.5) - anchor[1];
        size = ceil(size);
    }

    // From the object's position, in flat pixels.
    var px = corner + crop.xy + select(size, crop.zw, crop.z > 0.0) * quad_corner(vertex);
    var nearer = 0.0;
    if FOLDED {
        let level = (instance.sprite & LEVEL) != 0u;
        let side = vertex & 1u;
        let diagonal = sprite.slope * vec2f(corner.x, corner.x + size.x) / globals.diagonal_px.x;
        let inset = select(INSET, -0.25 * INSET, sprite.height == 0.0);
        let rise = 2.0 * vec2f(inset, max(sprite.height - INSET, inset));
        let bottom = corner.y + size.y;
        let upper = fold((diagonal - rise.y) * globals.diagonal_px.y, corner.y, bottom)[side];
        let lower = fold((diagonal - rise.x) * globals.diagonal_px.y, corner.y, bottom)[side];
        let rows = vec4f(min(corner.y, upper), upper, lower, max(bottom, lower));
        px.y = select(rows, vec4f(corner.y, vec3f(bottom)), level)[vertex >> 1u];
        let v = px.y / globals.diagonal_px.y;
        // A trace of the diagonal is kept, so that feet on one floor are ordered as their owners are.
        let trace = 1.0 / (256.0 * max(sprite.radius, 1.0));
        nearer = select(mix(clamp(diagonal[side], v + rise.x, v + rise.y), diagonal[side], trace), 0.0, level);
    }
    let extreme = select(1.0 - DEPTH_STEP, DEPTH_STEP, (instance.sprite & FLAT) != 0u);
    let depth = select(depth_of(instance.diagonals, sprite.look & 7u, nearer), extreme, (instance.sprite & (FLAT | OVERHEAD)) != 0u);

    var flat = anchor[0] + (anchor[1] + px);
    if ALIVE {
        flat.x += sprite.sway * wind(instance) * SWAY_PX * px.y / min(sprite.offset.y, -1.0);
    }
    let above_ground = f32(instance.base) / 256.0 - f32(instance.ground) / 16.0 + 0.5 * (nearer - px.y / globals.diagonal_px.y);
    let underfoot = light_uv(flat + vec2f(0.0, 2.0 * above_ground * globals.diagonal_px.y));

    let texel_size = f32(1u << globals.atlas_level);
    let spot = atlas_spot(sprite.color);
    let first_texel = vec2f(spot.xy) / texel_size;
    return Point(
        on_screen(flat, depth),
        first_texel + (px - corner) / px_per_texel(),
        vec4f(first_texel, first_texel + ceil(sprite.size / texel_size)),
        vec3u(spot.z, sprite.normal, sprite.glow),
        vec3f(underfoot, select(above_ground, 99.0, (instance.sprite & OVERHEAD) != 0u)),
        select(sprite.cutoff, cloud_opacity(), ALIVE && (instance.sprite & CLOUD) != 0u),
        vec2u(sprite.look, instance.value),
    );
}

fn color_at(point: Point) -> vec4f {
    var color: vec4f;
    if CRISP {
        color = textureLoad(atlas, vec2i(point.texel), point.images.x, 0);
    } else {
        // Held inside the sprite, so that its neighbours in the atlas never bleed in.
        let texel = clamp(sharpened(point.texel, px_per_texel()), point.bounds.xy + 0.5, point.bounds.zw - 0.5);
        let page_texels = f32(textureDimensions(atlas).x);
        color = textureSampleLevel(atlas, smoothly, texel / page_texels, point.images.x, 0.0);
    }
    // A fold that leaves the sprite stretches the strip past it.
    let outside = FOLDED && (point.texel.y < point.bounds.y || point.texel.y >= point.bounds.w);
    return vec4f(color.rgb, select(color.a, 0.0, outside));
}

// A texel of one of the sprite's other images, or `otherwise` if it has none.
fn other_image(packed: u32, texel: vec2f, otherwise: vec3f) -> vec3f {
    if packed == ABSENT {
        return otherwise;
    }
    let spot = atlas_spot(packed);
    return textureLoad(atlas, (spot.xy >> vec2u(globals.atlas_level)) + vec2u(texel), spot.z, 0).rgb;
}

// Right, up, and toward the viewer.
fn normal_at(point: Point) -> vec3f {
    return 2.0 * other_image(point.images.y, 0.5 * max(point.texel - point.bounds.xy, vec2f(0.0)), vec3f(0.5, 0.8, 0.85)) - 1.0;
}

// Every sprite's colour passes through here last, so this is the place for an effect on some of them.
fn shade(point: Point, color: vec3f) -> vec3f {
    return lit(point, color);
}

fn lit(point: Point, color: vec3f) -> vec3f {
    if !DUSKY {
        return color;
    }
    let texel = max(point.texel - point.bounds.xy, vec2f(0.0));
    let normal = normal_at(point);
    let uv = min(point.footing.xy, vec2f(0.499, 0.99));
    let light = lamplight(textureSampleLevel(light_map, smoothly, uv, 0.0).rgb);
    let sides = textureSampleLevel(light_map, smoothly, uv + vec2f(0.5, 0.0), 0.0);
    let facing = dot(sides, max(vec4f(-normal.x, normal.x, normal.z, -normal.z), vec4f(0.0))) / (dot(sides, vec4f(1.0)) + 0.004);
    let reach = 1.0 - smoothstep(0.5, 5.5, point.footing.z);
    let share = (0.2 + 1.1 * facing + 0.55 * max(normal.y, 0.0)) * reach;
    let glow = other_image(point.images.z, texel, vec3f(0.0)) * globals.lamps;
    return max(color * (globals.ambient + light * share), glow);
}

fn opaque(point: Point) -> vec4f {
    let color = color_at(point);
    if color.a + 0.002 < point.alpha {
        discard;
    }
    return vec4f(shade(point, color.rgb), 1.0);
}

fn blended(point: Point) -> vec4f {
    let color = color_at(point);
    return premultiplied(vec4f(shade(point, color.rgb), color.a * point.alpha));
}

@fragment
fn hard(point: Point) -> @location(0) vec4f {
    return opaque(point);
}

@fragment
fn hard_plain(point: PlainPoint) -> @location(0) vec4f {
    return opaque(unpacked(point));
}

@fragment
fn soft(point: Point) -> @location(0) vec4f {
    return blended(point);
}

@fragment
fn soft_plain(point: PlainPoint) -> @location(0) vec4f {
    return blended(unpacked(point));
}

@fragment
fn silhouette(point: Point) -> @location(0) vec4f {
    return premultiplied(SILHOUETTE) * step(point.alpha, color_at(point).a);
}

@fragment
fn normals(point: Point) -> @location(0) vec4f {
    if color_at(point).a < 0.5 || point.footing.z > 90.0 {
        discard;
    }
    return vec4f(0.5 + 0.5 * normal_at(point), 1.0);
}

// Added up, whether the pixel shows or not.
@fragment
fn overdraw() -> @location(0) vec4f {
    return vec4f(0.16, 0.07, 0.34, 0.0);
}

struct ShadowPoint {
    @builtin(position) position: vec4f,
    // From its middle, with 1 at its edge.
    @location(0) offset: vec2f,
}

// A patch on whatever a walker stands on, a little to the side away from the sun.
@vertex
fn place_shadow(@builtin(vertex_index) vertex: u32, instance: Instance) -> ShadowPoint {
    let offset = 2.0 * quad_corner(vertex) - 1.0;
    // In the art's own pixels, which a map's grid does not stretch.
    let diagonals = (offset * vec2f(58.0, 23.0) + vec2f(18.0, 0.0)) * sprite_of(instance).radius * globals.zoom / globals.diagonal_px;
    let anchor = anchor_px(instance);
    let px = anchor[0] + anchor[1] + diagonals * globals.diagonal_px;
    return ShadowPoint(on_screen(px, depth_of(instance.diagonals, 0u, diagonals.y)), offset);
}

// What is under it is multiplied by this. It has one strength all over, or the rounding where two
// overlap would depend on their order.
@fragment
fn shadow(point: ShadowPoint) -> @location(0) vec4f {
    let strength = WALKER_SHADOW.a * step(dot(point.offset, point.offset), 1.0);
    return vec4f(mix(vec3f(1.0), WALKER_SHADOW.rgb, strength), 1.0);
}

struct CliffFace {
    // Each end's x - y and x + y, and the z of its top.
    @location(0) first: vec3f,
    @location(1) last: vec3f,
    @location(2) foot: f32,
}

// A far face of raised ground, which is drawn only for its depth.
@vertex
fn place_cliff(@builtin(vertex_index) vertex: u32, face: CliffFace) -> @builtin(position) vec4f {
    let corner = quad_corner(vertex);
    let end = mix(face.first, face.last, corner.x);
    let px = (end.xy - vec2f(0.0, 2.0 * mix(end.z, face.foot, corner.y))) * globals.diagonal_px + globals.origin_px;
    return on_screen(px, depth_of(vec2i(end.xy) << vec2u(16u), 0u, INSET));
}

@fragment
fn unseen() -> @location(0) vec4f {
    return vec4f(1.0);
}
