// Views of the machinery that lie over the picture: lines, the wrapped texture, and depth.

@group(1) @binding(0) var ground: texture_2d<f32>;
@group(1) @binding(1) var depths: texture_2d<f32>;

// Of the screen's width. `view/machinery.rs` agrees.
const INSET_SHARE = 0.36;

struct Line {
    @location(0) start: vec2f,
    @location(1) end: vec2f,
    @location(2) color: vec4f,
    @location(3) width: f32,
}

struct Point {
    @builtin(position) position: vec4f,
    // A line's colour, or the place in the inset.
    @location(0) value: vec4f,
}

@vertex
fn place_line(@builtin(vertex_index) vertex: u32, stroke: Line) -> Point {
    let corner = quad_corner(vertex);
    let along = normalize(stroke.end - stroke.start + vec2f(1e-3, 0.0)) * stroke.width;
    let px = mix(stroke.start, stroke.end, corner.x) + mat2x2(along, vec2f(-along.y, along.x)) * (corner - 0.5);
    return Point(clip_from_px(px, globals.screen_px, 0.0), premultiplied(stroke.color));
}

@fragment
fn line_color(point: Point) -> @location(0) vec4f {
    return point.value;
}

@vertex
fn place_inset(@builtin(vertex_index) vertex: u32) -> Point {
    let corner = quad_corner(vertex);
    let size = globals.ground_texels * INSET_SHARE * globals.screen_px.x / max(globals.ground_texels.x, 1.0);
    return Point(clip_from_px(globals.screen_px - size * (1.0 - corner), globals.screen_px, 0.0), vec4f(corner, 0.0, 0.0));
}

@fragment
fn inset(point: Point) -> @location(0) vec4f {
    return vec4f(textureSampleLevel(ground, smoothly, point.value.xy, 0.0).rgb, 1.0);
}

@vertex
fn place_screen(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(2.0 * quad_corner(vertex) - 1.0, 0.0, 1.0);
}

// The ground writes no depth, and is black.
@fragment
fn depth_bands(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let stored = textureLoad(depths, vec2i(position.xy), 0).r;
    let depth = tiles_of_depth(stored, position.xy);
    let hue = 0.55 + 0.45 * cos(6.2831853 * (depth / 32.0 + vec3f(0.0, 0.33, 0.67)));
    return vec4f(hue * (0.55 + 0.45 * fract(depth / 4.0)) * f32(stored > 0.0), 1.0);
}
