//! How instances' positions become pixels and depths.

use glam::{IVec2, Vec2};

use super::{Instance, Viewport};
use crate::art::Footprint;
use crate::world::World;

/// No side of a sprite that the compute rasteriser takes is longer, in screen pixels. `splat.wgsl` agrees.
pub(super) const SMALL_PX: f32 = 16.0;

/// Instances count from a region's corner near the camera, which keeps their numbers small.
#[derive(Clone, Copy, Debug, Default)]
pub struct SpriteSpace {
    /// That corner's x - y and x + y in view space, in tiles.
    pub origin: IVec2,
    /// That corner on the flat screen.
    pub origin_px: Vec2,
    /// Added to an instance's depth to make it positive.
    pub depth_offset: i32,
    /// Low bits to drop from that, for the deepest to fit in the depth buffer's 24.
    pub depth_shift: u32,
    /// Low bits to drop again, for the highest small sprite to fit in the compute rasteriser's 20.
    pub splat_shift: u32,
}

impl SpriteSpace {
    pub(super) fn new(world: &World, viewport: &Viewport) -> Self {
        let region = viewport.camera.center.region();
        let origin = viewport.region_corner(region);
        let screen = viewport.canvas_rect();
        let area = viewport.area_that_draws_on(screen, world);
        let px_per_depth = f64::from(viewport.projection.half_tile().y);
        let depth_at = |px: i32| (f64::from(px) / px_per_depth) as i32 - origin.y;
        // Past its middle, a sprite's depth goes on for as far as its picture and footprint do.
        let beyond =
            depth_at(area.max.y) - depth_at(area.min.y + screen.size().y) + Footprint::MAX_SIDE as i32;
        let farthest = depth_at(area.min.y) - beyond;
        let nearest = depth_at(area.max.y) + beyond;
        let depth_shift = shift_to_fit((nearest - farthest) as u32, 24);

        // `row_steps` in `splat.wgsl` allows this much under z = 0, and a sprite needs as much over its base.
        let margin = f64::from(SMALL_PX + 1.0) / (px_per_depth * viewport.camera.zoom) + 1.0;
        let splat_tiles = 2.0 * (f64::from(world.highest_base) + margin);
        Self {
            origin,
            origin_px: viewport.flat_from_map(region.at(Vec2::ZERO), 0.0).as_vec2(),
            depth_offset: farthest.saturating_mul(-Instance::TILE),
            depth_shift,
            splat_shift: shift_to_fit(splat_tiles.ceil() as u32, 20).saturating_sub(depth_shift),
        }
    }
}

/// The low bits to drop from depths that span `tiles`, for them to fit in `bits`.
fn shift_to_fit(tiles: u32, bits: u32) -> u32 {
    (tiles.next_power_of_two().ilog2() + Instance::TILE.ilog2()).saturating_sub(bits)
}
