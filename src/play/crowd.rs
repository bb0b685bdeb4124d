//! Creatures that the user adds to a world.

use anyhow::Result;
use fastrand::Rng;
use glam::Vec2;

use crate::iso::{Facing, MapPos, REGION_TILES, Rect};
use crate::map::Kind;
use crate::sim::{Landing, Spot};
use crate::world::{AWAKE_RADIUS, Object, World};

/// The most creatures that can be added.
pub const MOST_CREATURES: u32 = 1_000_000;

/// On a map file, creatures are added up to this many tiles away.
const REACH_ON_A_MAP: i32 = 512;

/// Chooses added creatures and their places.
#[derive(Clone)]
pub struct Crowd {
    /// How many tiles away they are added.
    reach: i32,
    rng: Rng,
}

impl Crowd {
    pub fn new(seed: u64, is_in_generated_world: bool) -> Self {
        let reach = if is_in_generated_world { AWAKE_RADIUS * REGION_TILES } else { REACH_ON_A_MAP };
        Self { reach, rng: Rng::with_seed(seed) }
    }

    /// Adds up to `count` around `center`, at most one for each free tile, and says how many.
    pub fn add(&mut self, world: &mut World, center: MapPos, count: u32) -> Result<u32> {
        let kinds = world.map().kinds.iter().filter(|(_, kind)| kind.species().is_some());
        let kinds: Vec<_> = kinds.map(|(id, _)| id).collect();
        let count = count.min(MOST_CREATURES.saturating_sub(world.added_creatures().count() as u32));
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
            let radius = room_for(&world.map().kinds[kind]);
            if let Some(Spot { position, z }) =
                landing.on_top_floor(world, MapPos::center_of(tile).offset(nudge), radius)
            {
                let facing = Facing::new(rng.i32(0..8));
                world.spawn(Object { z, facing, ..Object::new(kind, position) })?;
                added += 1;
            }
        }
        Ok(added)
    }

    /// Removes up to `count` at random, and says how many.
    pub fn remove(&mut self, world: &mut World, count: u32) -> u32 {
        let mut added = Vec::from_iter(world.added_creatures().map(|(id, _)| id));
        self.rng.shuffle(&mut added);
        added.into_iter().take(count as usize).filter_map(|id| world.remove(id)).count() as u32
    }
}

/// Puts one world's added creatures in the same places in another, where there is still room.
pub fn carry_over(old: &World, new: &mut World) -> Result<()> {
    let kinds = Vec::from_iter(old.map().kinds.iter().map(|(_, kind)| new.map().kinds.find(&kind.name)));
    let mut landing = Landing::default();
    for (_, creature) in old.added_creatures() {
        // Half the room will do for one that was pressed against a wall.
        if let Some(kind) = kinds[creature.kind.index()]
            && landing.is_free(new, Spot::of(creature), room_for(&new.map().kinds[kind]) / 2.0)
        {
            new.spawn(Object { kind, ..creature })?;
        }
    }
    Ok(())
}

/// A large one squeezes in, and is pushed clear.
fn room_for(kind: &Kind) -> f32 {
    kind.radius().min(0.3)
}
