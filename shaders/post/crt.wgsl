// An old television: a bulging tube, scan lines, and colours that do not quite meet.

const BULGE = 0.08; // @range(0, 0.4)
const SCAN_LINES = 0.35; // @range(0, 1)
const FRINGE_PX = 1.0; // @range(0, 5)

fn effect(px: vec2f) -> vec3f {
    let centered = 2.0 * px / globals.screen_px - 1.0;
    let bent = centered * (1.0 + BULGE * centered.yx * centered.yx);
    let at = 0.5 * (bent + 1.0) * globals.screen_px;
    let fringe = vec2f(FRINGE_PX, 0.0);
    let color = vec3f(color_at(at + fringe).r, color_at(at).g, color_at(at - fringe).b);
    let lines = 1.1 - SCAN_LINES * (0.5 + 0.5 * sin(2.0944 * px.y));
    let inside = saturate((1.0 - abs(bent)) * 60.0);
    return color * lines * inside.x * inside.y * (1.0 - 0.18 * dot(bent, bent));
}
