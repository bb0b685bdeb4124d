//! The faces by which raised ground hides what is behind it.
//!
//! The ground's picture has no depth. But a line of sight that goes into a plateau comes out through
//! one of its far faces, so those alone, drawn for depth, hide all that they should.

use glam::{Vec2, Vec3};

use super::CliffFace;
use super::dresser::Scene;
use crate::headroom::Headroom;
use crate::iso::RegionCoord;

pub(super) fn gather(scene: Scene, nearest_first: &[RegionCoord], faces: &mut Vec<CliffFace>) {
    faces.clear();
    let viewport = scene.viewport;
    for region in nearest_first.iter().filter_map(|&coord| scene.world.regions.get(coord)) {
        let corner = (viewport.region_corner(region.coord) - scene.origin).as_vec2();
        let cliffs = region.relief().cliffs();
        faces.keep_room_for(cliffs.len());
        for cliff in cliffs.iter().filter(|cliff| viewport.diagonals(cliff.side.step().as_vec2()).y < 0.0) {
            let end = |at: Vec2, top: f32| -> Vec3 { (corner + viewport.diagonals(at)).extend(top) };
            faces.push(CliffFace {
                first: end(cliff.ends[0], cliff.tops[0]),
                last: end(cliff.ends[1], cliff.tops[1]),
                foot: cliff.foot,
            });
        }
    }
}
