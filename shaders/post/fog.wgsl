// Mist that lies low, so that roofs and treetops stand out of it. The cursor parts it.

const MIST = vec4f(0.86, 0.9, 0.95, 0.8); // @color
// The height at which it has thinned to half, in z.
const HEIGHT = 1.8; // @range(0.2, 8)
const CLEARING_PX = 160.0; // @range(1, 500)

fn effect(px: vec2f) -> vec3f {
    // Tied to the ground, in waves that repeat with `canvas_px`.
    let place = (globals.canvas_px + px / globals.zoom) * (6.2831853 / 1024.0);
    let drift = 0.2 * globals.seconds;
    let banks = 0.75 + 0.25 * sin(place.x + drift + 1.5 * sin(3.0 * place.y - drift));
    let clearing = smoothstep(0.0, CLEARING_PX, length((px - globals.cursor_px) * vec2f(1.0, 2.0)));
    let thickness = MIST.a * banks * clearing * exp2(-max(height_at(px), 0.0) / HEIGHT);
    return mix(color_at(px), MIST.rgb * globals.ambient, thickness);
}
