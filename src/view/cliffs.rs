//! The faces by which raised ground hides what is behind it.
//!
//! The ground's picture has no height. But a line of sight that goes into a plateau comes out through
//! one of its far faces, so those alone, painted for their height, hide all that they should.

use glam::{DVec2, Vec3};

use super::CliffPatch;
use super::cells::CellSet;
use super::scene::Scene;
use super::scenery::nearest_texel;
use super::strips::Strips;
use crate::headroom::Headroom;
use crate::iso::Rect;

/// Adds the far faces that fall on the strips, cut to those, and marks their cells in `with_heights`.
pub(super) fn gather(
    scene: Scene,
    strips: &Strips,
    with_heights: &mut CellSet,
    patches: &mut Vec<CliffPatch>,
) {
    let viewport = scene.viewport;
    let zoom = strips.wrap.scale.zoom();
    let texels_per_z = 2.0 * f64::from(viewport.projection.half_tile().y) * zoom;
    for (region, _) in strips.regions(scene) {
        let cliffs = region.relief().cliffs().iter();
        for cliff in cliffs.filter(|cliff| viewport.diagonals(cliff.side.step().as_vec2()).y < 0.0) {
            let mut ends = cliff.ends.map(|end| viewport.canvas_from_map(region.coord.at(end)).0 * zoom);
            let mut tops = cliff.tops;
            if ends[0].x > ends[1].x {
                ends.reverse();
                tops.reverse();
            }
            let [left, right] = ends;
            let along = right - left;
            let [first_column, end_column] = ends.map(|end| (end.x - 0.5).ceil());
            // The rectangle around the face, between two columns.
            let between = |first: f64, end: f64| {
                let [a, b] = [first, end].map(|x| left.y + (x - left.x) * along.y / along.x);
                let top = a.min(b) - f64::from(tops[0].max(tops[1])) * texels_per_z;
                let bottom = a.max(b) - f64::from(cliff.foot) * texels_per_z;
                Rect::around(DVec2::new(first, top), DVec2::new(end, bottom))
            };
            let anchor = nearest_texel(left);
            for part in strips.overlapping(between(first_column, end_column)) {
                let narrowed = part.intersection(between(part.min.x.into(), part.max.x.into()));
                with_heights.mark(narrowed);
                patches.keep_room_for(64);
                patches.extend(strips.wrap.pieces(narrowed).map(|(piece, place)| CliffPatch {
                    corner: place.min.as_u16vec2(),
                    size: place.size().as_u16vec2(),
                    anchor: anchor - piece.min + place.min,
                    fraction: (left - anchor.as_dvec2()).as_vec2(),
                    along: along.as_vec2(),
                    heights: Vec3::new(tops[0], tops[1], cliff.foot),
                }));
            }
        }
    }
}
