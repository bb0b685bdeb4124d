//! Takes away prey that has been caught, and puts another of its kind in the world.

use fastrand::Rng;
use glam::Vec2;

use super::footing::Footing;
use super::landing::has_room;
use crate::iso::{MapPos, REGION_TILES};
use crate::world::{Record, Region, World};

/// Spots tried for the newcomer. It takes the free one farthest from the catch, to arrive unseen.
const SPOTS_TRIED: usize = 12;

/// Where prey was when a hunter touched it, at the start of the tick.
pub type Catch = MapPos;

/// Runs before migration, and only ever replaces an object in its own slot. It says how many it did.
pub fn replace_prey(world: &mut World, catches: &mut Vec<Catch>) -> usize {
    let mut replaced = 0;
    for catch in catches.drain(..) {
        let Some(index) = world.regions.awake_index_of(catch.region()) else { continue };
        let region = &world.regions.all()[index];
        let at = region.coord.local(catch);
        // A second hunter finds it already gone.
        let Some(slot) = region.movers().find(|&slot| region.last_position[slot].distance_squared(at) < 1e-6)
        else {
            continue;
        };
        let traits = region.traits[slot];
        let radius = world.map.kinds[traits.kind].radius();
        let Some(spot) = free_spot(world, region, region.last_position[slot], radius) else { continue };
        let mut newcomer = Record::at_rest(traits.kind, spot, traits.facing);
        (newcomer.traits.z, newcomer.traits.origin) = (region.relief().z_at(spot), traits.origin);
        world.regions.replace(index, slot, newcomer);
        replaced += 1;
    }
    replaced
}

fn free_spot(world: &World, region: &Region, catch: Vec2, radius: f32) -> Option<Vec2> {
    let (mut rng, footing) = (Rng::with_seed(bytemuck::cast(catch)), Footing::of(region)?);
    let is_indoors = |spot: Vec2, z: f32| {
        let mut is_sheltered = false;
        footing.obstacles.touching(spot, radius, |solid| is_sheltered |= solid.shelters(spot, z));
        is_sheltered
    };
    let is_free = |&spot: &Vec2| {
        let (place, ground) = (region.coord.at(spot), region.relief().z_at(spot));
        world.map.bounds.contains(place)
            && has_room(region, footing, spot, ground, radius)
            && !is_indoors(spot, ground)
    };
    let spots = (0..SPOTS_TRIED).map(|_| Vec2::new(rng.f32(), rng.f32()) * (REGION_TILES - 2) as f32 + 1.0);
    spots.filter(is_free).max_by(|a, b| a.distance_squared(catch).total_cmp(&b.distance_squared(catch)))
}
