//! Keeps the terrain under the view on the GPU, in a second texture that wraps: a slot a region.

use std::sync::{Arc, Weak};

use glam::IVec2;

use super::{GroundFrame, Viewport};
use crate::iso::{REGION_TILES, Rect};
use crate::map::{Relief, Terrain};
use crate::world::World;

pub(super) struct TerrainSlots {
    side: i32,
    /// The terrain that each slot holds.
    tenants: Vec<Weak<Terrain>>,
    sea: Arc<Terrain>,
}

impl Default for TerrainSlots {
    fn default() -> Self {
        Self { side: 0, tenants: Vec::new(), sea: Arc::new(Terrain::sea()) }
    }
}

impl TerrainSlots {
    /// How far the shader strays from a pixel's own place, to roughen borders.
    pub const WARP_PX: i32 = 64;

    /// Where the ground that shows in `canvas` would be drawn if it were not raised.
    fn read_for(canvas: Rect, world: &World, viewport: &Viewport) -> Rect {
        Rect { max: canvas.max + IVec2::Y * viewport.lift_px(world.highest_ground), ..canvas }
            .grown(Self::WARP_PX)
    }

    /// Grows until no two regions under `canvas` share a slot.
    pub fn fit(&mut self, world: &World, viewport: &Viewport, canvas: Rect, frame: &mut GroundFrame) {
        let needed = viewport.tiles_around(Self::read_for(canvas, world, viewport)).size().max_element()
            / REGION_TILES
            + 2;
        if needed > self.side {
            self.side = (needed + 3) / 4 * 4;
            self.tenants = (0..self.side * self.side).map(|_| Weak::new()).collect();
        }
        frame.terrain_side = self.side as u32;
    }

    /// Asks for whatever painting `canvas` needs and the GPU lacks.
    pub fn fetch(&mut self, world: &World, viewport: &Viewport, canvas: Rect, frame: &mut GroundFrame) {
        let area = Self::read_for(canvas, world, viewport);
        for coord in viewport.regions_under(area) {
            let slot = coord.0.rem_euclid(IVec2::splat(self.side));
            let terrain = world.regions.get(coord).and_then(|region| region.terrain.as_ref());
            let relief = Relief::of(terrain.map(Arc::as_ref));
            if relief
                .raised()
                .iter()
                .any(|tiles| viewport.rect_around(tiles.shifted(coord.first_tile())).overlaps(area))
            {
                frame.highest = frame.highest.max(relief.highest());
            }
            let (terrain, tenant) =
                (terrain.unwrap_or(&self.sea), &mut self.tenants[(slot.y * self.side + slot.x) as usize]);
            if tenant.as_ptr() != Arc::as_ptr(terrain) {
                *tenant = Arc::downgrade(terrain);
                frame.terrain.push((slot.as_uvec2(), Arc::clone(terrain)));
            }
        }
    }
}
