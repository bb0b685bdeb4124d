//! Hands an imported map to the world, a region at a time.

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::Result;
use super::floor::{Floor, REGION, SQUARES};
use super::looks::Looks;
use crate::art::Footprint;
use crate::iso::{Facing, Rect, RegionCoord};
use crate::map::{KindId, Placement, RegionPlan, Source, Surface};

pub struct Regions {
    scenery: FxHashMap<RegionCoord, RegionPlan>,
    floor: Floor,
    /// An unseen body of each size in squares.
    walls: FxHashMap<IVec2, KindId>,
}

impl Regions {
    pub fn new(scenery: FxHashMap<RegionCoord, RegionPlan>, floor: Floor, looks: &mut Looks) -> Result<Self> {
        let wall = |size: IVec2| Ok((size, looks.add_wall(Footprint::Box(size.as_vec2() / SQUARES as f32))?));
        let walls =
            Rect::sized(IVec2::ONE, IVec2::splat(SQUARES)).points().map(wall).collect::<Result<_>>()?;
        Ok(Self { scenery, floor, walls })
    }
}

impl Source for Regions {
    fn region(&self, coord: RegionCoord) -> RegionPlan {
        let mut plan = self.scenery.get(&coord).cloned().unwrap_or_default();
        for local in REGION.points() {
            let tile = coord.first_tile() + local;
            match self.floor.surface(tile) {
                Surface::Plain => {}
                surface => plan.surfaces.set(local, surface),
            }
            plan.objects.extend(self.floor.walls(tile).map(|(middle, size)| {
                Placement::new(self.walls[&size], local.as_vec2() + middle, Facing::default())
            }));
        }
        plan
    }
}
