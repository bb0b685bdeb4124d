// One full-screen textured copy: the least that a frame can cost, and the benchmarks' yardstick.

@group(0) @binding(0) var picture: texture_2d<f32>;

@vertex
fn place(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(vertex & 1u, vertex >> 1u)) * 2.0 - 1.0, 0.0, 1.0);
}

@fragment
fn copy(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return textureLoad(picture, vec2i(position.xy), 0);
}

// The same, for a target that wants linear light.
@fragment
fn decoded(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let color = textureLoad(picture, vec2i(position.xy), 0);
    let curved = pow((color.rgb + 0.055) / 1.055, vec3f(2.4));
    return vec4f(select(curved, color.rgb / 12.92, color.rgb <= vec3f(0.04045)), color.a);
}
