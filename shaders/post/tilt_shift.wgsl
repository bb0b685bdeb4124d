// Blurs what is nearer or farther than the middle of the view, which makes the world look like a model.

const BLUR_PX = 7.0; // @range(0, 20)
// The share of the view's depth that stays sharp.
const SHARP = 0.2; // @range(0, 0.9)
const SATURATION = 1.2; // @range(0, 2)

fn effect(px: vec2f) -> vec3f {
    let half_view = 0.5 * globals.screen_px.y / globals.diagonal_px.y;
    let off_focus = abs(depth_at(px) - ground_depth(0.5 * globals.screen_px)) / half_view;
    let radius = BLUR_PX * smoothstep(SHARP, 1.0, off_focus);
    var sum = vec3f(0.0);
    // The golden angle spreads the samples evenly over a disc.
    for (var i = 0.5; i < 16.0; i += 1.0) {
        sum += color_at(px + radius * sqrt(i / 16.0) * vec2f(cos(2.39996 * i), sin(2.39996 * i))) / 16.0;
    }
    return mix(vec3f(dot(sum, vec3f(0.3, 0.59, 0.11))), sum, SATURATION);
}
