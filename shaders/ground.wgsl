// Shows the wrapped texture as four quads, and then again with waves where there is water.
// Waves and light are added here, so that neither ever needs a repaint. It follows sprites.wgsl.

// Premultiplied, unlit, and already over the backdrop. Over a sea, alpha is how much of that is covered.
@group(2) @binding(0) var colors: texture_2d<f32>;
// See `pack_surface`. It is 0 on bare ground.
@group(2) @binding(1) var surfaces: texture_2d<u32>;
// Tiling noise: ripples in red and green, and the depths in blue.
@group(2) @binding(2) var waves: texture_2d<f32>;

// Multiplies all of the ground.
const TINT = vec3f(1.0, 1.0, 1.0); // @color
const FOAM = vec3f(0.9, 0.97, 1.0); // @color
const GLINT = 0.55; // @range(0, 1)
const CURRENT = vec2f(6.0, 2.0); // @range(-40, 40)

struct GroundQuad {
    @location(0) corner: vec2f,
    @location(1) size: vec2f,
    @location(2) texel: vec2f,
}

struct WaterPatch {
    @location(0) corner: vec2f,
    @location(1) along_x: vec2f,
    @location(2) along_y: vec2f,
}

struct GroundVertex {
    @builtin(position) position: vec4f,
    // On the flat screen.
    @location(0) px: vec2f,
    // In the wrapped texture.
    @location(1) texel: vec2f,
}

@vertex
fn place_quad(@builtin(vertex_index) vertex: u32, quad: GroundQuad) -> GroundVertex {
    let within = quad.size * quad_corner(vertex);
    let px = quad.corner + within;
    return GroundVertex(on_screen(px, 0.0), px, quad.texel + within * texels_per_px());
}

struct WaterVertex {
    @builtin(position) position: vec4f,
    // On the flat screen, and its `ground_uv`.
    @location(0) place: vec4f,
    // In the noise, for the ripples and for the depths.
    @location(1) noise_uvs: vec4f,
    // Finer than a pixel, ripples would only shimmer.
    @location(2) @interpolate(flat, either) detail: f32,
}

@vertex
fn place_water(@builtin(vertex_index) vertex: u32, water: WaterPatch) -> WaterVertex {
    let px = water.corner + mat2x2(water.along_x, water.along_y) * quad_corner(vertex);
    let art_px = px / globals.zoom;
    let ripples = (globals.canvas_px + art_px + globals.seconds * CURRENT) / vec2f(256.0, 128.0);
    let depths = (globals.depths_px + art_px) / vec2f(1024.0, 512.0);
    let detail = smoothstep(0.1, 0.5, globals.zoom);
    return WaterVertex(on_screen(px, 0.0), vec4f(px, ground_uv(px)), vec4f(ripples, depths), detail);
}

// `land` is the ground's colour and alpha: 1 on dry land, and falling from 0.9 with the water's depth.
fn with_waves(land: vec4f, vertex: WaterVertex) -> vec3f {
    let near = textureSampleLevel(waves, smoothly, vertex.noise_uvs.xy, 0.0);
    let far = textureSampleLevel(waves, smoothly, vertex.noise_uvs.zw + near.rg / vec2f(128.0, 64.0), 0.0);
    let detail = vertex.detail;
    let swell = abs(fract(0.25 * globals.seconds + 2.0 * far.g) - 0.5) * 2.0;
    let ripple = mix(near.r, near.g, swell);

    let wet = 1.0 - smoothstep(0.9, 1.0, land.a);
    let depths = globals.backdrop.rgb * detail * 1.1 * (far.b - 0.5);
    let color = (land.rgb + depths * (1.0 - land.a)) * (1.0 + wet * detail * 0.22 * (ripple - 0.5));
    let glint = GLINT * smoothstep(0.7, 0.8, ripple + 0.3 * (far.r - 0.5));
    let surf = 0.6 * smoothstep(0.0, 0.04, land.a - 0.8 - 0.07 * swell + 0.16 * (near.r - 0.5));
    return mix(color, FOAM, wet * detail * max(glint, surf));
}

// Resampled, a quad can reach just past the wrap point.
fn quad_texel(vertex: GroundVertex) -> vec2f {
    return select(wrapped_texel(vertex.texel / globals.ground_texels), vertex.texel, CRISP);
}

fn ground_color(texel: vec2f) -> vec4f {
    if CRISP {
        return textureLoad(colors, vec2i(texel), 0);
    }
    return textureSampleLevel(colors, smoothly, texel / globals.ground_texels, 0.0);
}

fn lit_ground(color: vec3f, point: Point) -> vec3f {
    return color * TINT * select(vec3f(1.0), globals.ambient + point.lamplight, DUSKY);
}

// What stands on the ground goes through `shade`, as live sprites do.
@fragment
fn land(vertex: GroundVertex) -> @location(0) vec4f {
    let texel = quad_texel(vertex);
    let color = ground_color(texel);
    let packed = textureLoad(surfaces, vec2i(texel), 0).xy;
    let px = select(vertex.px, vertex.position.xy, CRISP);
    let point = point_at(vertex.position, px, unpack_surface(packed));
    let shown = select(lit_ground(color.rgb, point), shade(point, color.rgb), packed.y != 0u);
    return vec4f(shown, max(color.a, globals.ground_alpha));
}

@fragment
fn water(vertex: WaterVertex) -> @location(0) vec4f {
    let color = ground_color(wrapped_texel(vertex.place.zw));
    // Dry land, and whatever stands in the water, are already right.
    if color.a == 1.0 {
        discard;
    }
    let point = point_at(vertex.position, vertex.place.xy, Surface());
    return vec4f(lit_ground(with_waves(color, vertex), point), 1.0);
}

// For the view of normals, in which bare ground faces up.
@fragment
fn land_normals(vertex: GroundVertex) -> @location(0) vec4f {
    let packed = textureLoad(surfaces, vec2i(quad_texel(vertex)), 0).xy;
    let normal = select(vec3f(0.0, 1.0, 0.0), unpack_surface(packed).normal, packed.y != 0u);
    return vec4f(0.5 + 0.5 * normal, 1.0);
}
