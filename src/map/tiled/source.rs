//! Hands an imported map to the world, a region at a time.

use std::sync::Arc;

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::Result;
use super::floor::{Floor, REGION};
use super::looks::Looks;
use super::squares::TILE;
use crate::iso::{Facing, RegionCoord};
use crate::map::{KindId, Placement, RegionPlan, Source, Surface};

/// The pictures and the raised floors of each region that has any.
pub type Plans = FxHashMap<RegionCoord, RegionPlan>;

pub struct ImportedRegions {
    plans: Plans,
    floor: Arc<Floor>,
    /// An unseen body of each size in squares.
    walls: FxHashMap<IVec2, KindId>,
}

impl ImportedRegions {
    pub fn new(plans: Plans, floor: Arc<Floor>, looks: &mut Looks) -> Result<Self> {
        let sizes = TILE.shifted(IVec2::ONE).points();
        let walls = sizes.map(|size| Ok((size, looks.barrier(size)?))).collect::<Result<_>>()?;
        Ok(Self { plans, floor, walls })
    }
}

impl Source for ImportedRegions {
    fn region(&self, coord: RegionCoord) -> RegionPlan {
        let mut plan = self.plans.get(&coord).cloned().unwrap_or_default();
        for local in REGION.points() {
            let tile = coord.first_tile() + local;
            let surface = self.floor.surface(tile);
            if surface != Surface::Plain {
                plan.surfaces.set(local, surface);
            }
            if surface != Surface::Blocked {
                plan.objects.extend(self.floor.ground_walls(tile).boxes().map(|(middle, size)| {
                    Placement::new(self.walls[&size], local.as_vec2() + middle, Facing::default())
                }));
            }
        }
        plan
    }
}
