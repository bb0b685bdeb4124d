//! The parts of the screen where water may show, so that only they pay for its shader.

use glam::{IVec2, Vec2};

use super::WaterPatch;
use super::scene::Scene;
use crate::headroom::Headroom;
use crate::iso::{REGION_TILES, Rect};
use crate::map::Backdrop;

/// Farther out than this, waves are finer than a pixel.
const LEAST_ZOOM: f64 = 0.1;

pub(super) fn gather(Scene { world, view, viewport, .. }: Scene, patches: &mut Vec<WaterPatch>) {
    patches.clear();
    if view.sky.is_none() || world.map.backdrop != Backdrop::Sea || view.camera.zoom < LEAST_ZOOM {
        return;
    }
    let (screen, open_sea) = (viewport.canvas_rect(), [Rect::sized(IVec2::ZERO, IVec2::splat(REGION_TILES))]);
    let pixels = |tiles: Vec2| {
        viewport.diagonals(tiles) * viewport.projection.half_tile() * viewport.camera.zoom as f32
    };
    for coord in viewport
        .regions_under(Rect { max: screen.max + IVec2::Y * viewport.lift_px(world.highest_ground), ..screen })
    {
        let terrain = world.regions.get(coord).and_then(|region| region.terrain.as_deref());
        let waters = terrain.map_or(&open_sea[..], |terrain| terrain.waters());
        patches.keep_room_for(waters.len() + 16);
        patches.extend(waters.iter().map(|tiles| {
            let (corner, size) = (tiles.min.as_vec2(), tiles.size().as_vec2());
            let z = terrain.map_or(0.0, |terrain| terrain.relief.z_at(corner + size / 2.0));
            WaterPatch {
                corner: viewport.flat_from_map(coord.at(corner), z).as_vec2(),
                along_x: pixels(size * Vec2::X),
                along_y: pixels(size * Vec2::Y),
            }
        }));
    }
}
