//! How instances' positions become pixels and depths.

use glam::{IVec2, Vec2};

use super::{Instance, Viewport};
use crate::art::Footprint;
use crate::world::World;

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
}

impl SpriteSpace {
    /// `depth_of` in `sprites.wgsl`, for a level instance.
    pub(super) fn depth_steps(&self, Instance { diagonals, .. }: Instance, rank: u32) -> u32 {
        // It wraps as the shader's does, for a vast picture whose foot is far off the screen.
        let steps =
            diagonals.y.wrapping_add(diagonals.x >> 12).wrapping_add(self.depth_offset) >> self.depth_shift;
        steps.max(0) as u32 + ((rank << 2) >> self.depth_shift.max(2))
    }

    /// `anchor_px` in `sprites.wgsl`, for an instance at z = 0.
    pub(super) fn pixel_of(&self, Instance { diagonals, .. }: Instance, diagonal_px: Vec2) -> IVec2 {
        // Whole numbers throughout, since a diagonal is a power of two of pixels wherever this is asked.
        let units = diagonals.as_i64vec2() * (diagonal_px * 256.0).as_i64vec2();
        ((units + (self.origin_px * 256.0).as_i64vec2() * i64::from(Instance::TILE) + (1 << 23)) >> 24i32)
            .as_ivec2()
    }

    pub(super) fn new(world: &World, viewport: &Viewport) -> Self {
        let (region, screen) = (viewport.camera.center.region(), viewport.canvas_rect());
        let (origin, area) = (viewport.region_corner(region), viewport.area_that_draws_on(screen, world));
        let depth_at =
            |px: i32| (f64::from(px) / f64::from(viewport.projection.half_tile().y)) as i32 - origin.y;
        // Past its middle, a sprite's depth goes on for as far as its picture and footprint do.
        let beyond =
            depth_at(area.max.y) - depth_at(area.min.y + screen.size().y) + Footprint::MAX_SIDE as i32;
        let (farthest, nearest) = (depth_at(area.min.y) - beyond, depth_at(area.max.y) + beyond);
        Self {
            origin,
            origin_px: viewport.flat_from_map(region.at(Vec2::ZERO), 0.0).as_vec2(),
            depth_offset: farthest.saturating_mul(-Instance::TILE),
            depth_shift: ((nearest - farthest) as u32)
                .next_power_of_two()
                .ilog2()
                .saturating_sub(24 - Instance::TILE.ilog2()),
        }
    }
}
