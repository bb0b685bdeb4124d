// Inks a line wherever something stands well in front of its neighbour.

const INK = vec4f(0.08, 0.05, 0.1, 0.85); // @color
const WIDTH_PX = 1.0; // @range(1, 4)
// The least jump in depth that counts as an edge, in tiles.
const GAP = 0.6; // @range(0.1, 3)

fn effect(px: vec2f) -> vec3f {
    let step = vec2f(WIDTH_PX, 0.0);
    let beside = max(depth_at(px - step), depth_at(px + step));
    let above_or_below = max(depth_at(px - step.yx), depth_at(px + step.yx));
    // The ground itself comes nearer with each pixel down the screen.
    let jump = max(beside, above_or_below - WIDTH_PX / globals.diagonal_px.y) - depth_at(px);
    return mix(color_at(px), INK.rgb, INK.a * smoothstep(GAP, 1.5 * GAP, jump));
}
