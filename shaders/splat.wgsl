// Rasterises dense crowds of small sprites in a compute shader, one thread to a sprite, because
// triangles of a few pixels are slow on every GPU. It follows sprites.wgsl.
//
// Each pixel has two keys, which hold the same 20 bits of depth over 12 bits of the shaded colour:
// its high halves in one, and its low halves in the other. The nearest sprite wins both `atomicMax`.
// `resolve` then hands colour and depth to the depth test, and leaves the keys at 0 for the next frame.
// Two sprites with the very same depth have no right order, and there each key picks its own.

@group(2) @binding(0) var<storage, read> instances: array<vec4u>;
@group(2) @binding(1) var<storage, read_write> keys: array<atomic<u32>>;
// The same buffer, once every sprite is in it.
@group(2) @binding(1) var<storage, read_write> winners: array<vec2u>;

// No side of a small sprite is longer. `SMALL_PX` in view/space.rs agrees.
const SMALL_PX = 16.0;

// The depth that a key counts from: lower than any small sprite reaches in that row of pixels.
fn row_steps(y: f32) -> f32 {
    let lowest = -0.5 * ((SMALL_PX + 1.0) / globals.diagonal_px.y + 1.0);
    return steps_at_height(vec2f(0.5 * globals.screen_px.x, y), lowest);
}

// Three groups of four bits, one in each byte, as twelve bits; and back.
fn squeezed(nibbles: u32) -> u32 {
    let kept = nibbles & 0x0f0f0fu;
    return (kept | (kept >> 12u)) & 0xfffu;
}

fn spread(key: u32) -> u32 {
    let kept = key & 0xfffu;
    return (kept | (kept << 12u)) & 0x0f0f0fu;
}

@compute @workgroup_size(256)
fn splat(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&instances) {
        return;
    }
    let instance = unpack_instance(instances[id.x]);
    let sprite = sprite_of(instance.sprite);
    let anchor = anchor_of(instance);
    let box = box_of(sprite, anchor.fraction);
    let solid = solid_of(sprite, instance.sprite);
    let bounds = bounds_of(sprite);
    let page = atlas_spot(sprite.color).z;
    let steps = steps_of(instance.diagonals, sprite.look & 7u);
    let elevation = base_elevation(instance.sprite, instance.base, instance.ground);
    let identity = vec2u(sprite.look, instance.value);

    // The middles of the pixels that a quad would cover, row by row. It is one loop and not two, so
    // that threads whose sprites differ in width do not wait for each other at the end of every row.
    let first = max(anchor.whole + ceil(anchor.fraction + box.min - 0.5), vec2f(0.0)) + 0.5;
    let end = min(anchor.whole + ceil(anchor.fraction + box.max - 0.5), globals.screen_px);
    var flat = vec2f(first.x, select(end.y, first.y, first.x < end.x));
    while flat.y < end.y {
        let px = flat - anchor.whole - anchor.fraction;
        let texel = (px - box.min) * (1.0 / px_per_texel());
        let color = color_at(bounds.xy + texel, page, bounds);
        let nearer = nearer_at(solid, px);
        let above_row = i32(steps + round(nearer * steps_per_tile()) - floor(row_steps(flat.y)));
        let depth = u32(clamp(above_row >> globals.splat_shift, 1, 0xfffff)) << 12u;

        // Sprites come roughly nearest first, so most hidden pixels stop at this cheap read.
        let at = 2 * (i32(flat.y) * i32(globals.screen_px.x) + i32(flat.x));
        let is_nearest = (depth | 0xfffu) >= atomicLoad(&keys[at]);
        if is_nearest & is_opaque(color.a, sprite.cutoff) {
            let images = vec2u(sprite.normal, sprite.glow);
            let surface = surface_at(texel, images, identity, elevation + rise_at(nearer, px));
            let point = point_at(vec4f(flat, 0.0, 1.0), flat, surface);
            let shaded = pack4x8unorm(vec4f(shade(point, color.rgb), 0.0));
            atomicMax(&keys[at], depth | squeezed(shaded >> 4u));
            atomicMax(&keys[at + 1], depth | squeezed(shaded));
        }
        flat = select(vec2f(first.x, flat.y + 1.0), vec2f(flat.x + 1.0, flat.y), flat.x + 1.0 < end.x);
    }
}

struct RectVertex {
    @builtin(position) position: vec4f,
    @location(0) ground_uv: vec2f,
    // `row_steps`, and the steps at z = 0.
    @location(1) steps: vec2f,
}

struct Resolved {
    @location(0) color: vec4f,
    @builtin(frag_depth) depth: f32,
}

@vertex
fn place_rect(@builtin(vertex_index) vertex: u32, rect: FlatRect) -> RectVertex {
    let px = corner_of(rect, vertex);
    let steps = vec2f(row_steps(px.y), steps_at_height(px, 0.0));
    return RectVertex(clip_from_px(px, globals.screen_px, 0.0), ground_uv(px), steps);
}

// A pixel that no sprite reached, or that scenery hides, gets a depth of 0, which fails the test.
@fragment
fn resolve(vertex: RectVertex) -> Resolved {
    let position = vertex.position;
    let at = i32(position.y) * i32(globals.screen_px.x) + i32(position.x);
    let pair = winners[at];
    winners[at] = vec2u(0u);

    let color = unpack4x8unorm((spread(pair.x) << 4u) | spread(pair.y) | 0xff000000u);
    let steps = floor(vertex.steps.x) + f32(i32((pair.x >> 12u) << globals.splat_shift));
    let scenery = scenery_height(vertex.ground_uv);
    let scenery_steps = vertex.steps.y + 2.0 * steps_per_tile() * unpack_height(scenery);
    let is_hidden = PROBES & (scenery > 0.0) & (steps <= scenery_steps);
    return Resolved(color, select(0.5 * DEPTH_STEP * steps, 0.0, (pair.x == 0u) | is_hidden));
}
