//! Creatures that the user adds to a world.

use anyhow::Result;
use fastrand::Rng;
use glam::Vec2;

use crate::iso::{Facing, MapPos, REGION_TILES, Rect};
use crate::sim::{Landing, Spot};
use crate::world::{AWAKE_RADIUS, Object, ObjectId, World};

/// The most creatures that can be added.
pub const MOST_CREATURES: u32 = 1_000_000;

/// On a map file, creatures are added up to this many tiles away.
const REACH_ON_A_MAP: i32 = 512;

/// The added creatures, oldest first.
pub struct Crowd {
    added: Vec<ObjectId>,
    /// How many tiles away they are added.
    reach: i32,
    rng: Rng,
}

impl Crowd {
    pub fn new(seed: u64, is_in_generated_world: bool) -> Self {
        let reach = if is_in_generated_world { AWAKE_RADIUS * REGION_TILES } else { REACH_ON_A_MAP };
        Self { added: Vec::new(), reach, rng: Rng::with_seed(seed) }
    }

    pub fn count(&self) -> u32 {
        self.added.len() as u32
    }

    /// Adds up to `count` around `center`, at most one for each free tile, and says how many.
    pub fn add(&mut self, world: &mut World, center: MapPos, count: u32) -> Result<u32> {
        let kinds = world.map().kinds.iter().filter(|(_, kind)| kind.species().is_some());
        let kinds: Vec<_> = kinds.map(|(id, _)| id).collect();
        let count = count.min(MOST_CREATURES - self.count());
        if count == 0 || kinds.is_empty() {
            return Ok(0);
        }
        let area = Rect::sized(center.tile(), Default::default())
            .grown(self.reach)
            .intersection(world.map().bounds.tiles());
        let (mut tiles, mut landing, rng) =
            (Vec::from_iter(area.points()), Landing::default(), &mut self.rng);
        rng.shuffle(&mut tiles);
        let mut added = 0;
        while let Some(tile) = tiles.pop().filter(|_| added < count) {
            let (kind, nudge) =
                (kinds[rng.usize(..kinds.len())], (Vec2::new(rng.f32(), rng.f32()) - 0.5) * 0.3);
            let radius = world.map().kinds[kind].body.map_or(0.0, |body| body.radius().min(0.3));
            if let Some(Spot { position, z }) =
                landing.on_ground(world, MapPos::center_of(tile).offset(nudge), radius)
            {
                let facing = Facing::new(rng.i32(0..8));
                self.added.push(world.spawn(Object { z, facing, ..Object::new(kind, position) })?);
                added += 1;
            }
        }
        Ok(added)
    }

    /// Removes up to `count` of the latest, and says how many.
    pub fn remove(&mut self, world: &mut World, count: u32) -> u32 {
        let latest = std::iter::from_fn(|| self.added.pop());
        latest.filter_map(|id| world.remove(id)).take(count as usize).count() as u32
    }
}
