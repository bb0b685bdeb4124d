//! What a creature does about what it sees: flee, else chase, else wander or rest.

use fastrand::Rng;
use fearless_simd::Simd;
use glam::Vec2;

use super::Shared;
use super::hunting::Catch;
use super::steering::Lookout;
use super::vision::{LOOK_EVERY, Sight};
use crate::map::{Bounds, Species};
use crate::world::{Mood, Region, TICK_RATE};

const LOOKS_A_SECOND: f32 = TICK_RATE / LOOK_EVERY as f32;

/// About how long a hunter stands over its catch.
const MEAL_SECONDS: f32 = 20.0;

const ERRAND_TICKS: u64 = 15 * TICK_RATE as u64;

/// A stroll and the rest after it take about this long together.
const EASE_SECONDS: f32 = 8.0;

/// The tangent of the sharpest turn that a wanderer takes on a whim.
const WHIM: f32 = 0.22;

/// A follower is content within this share of its vision from the middle of its company.
const COMPANY_SHARE: f32 = 0.45;

/// Sets a creature's mood and the velocity that it wishes for.
#[inline(always)]
#[expect(clippy::too_many_arguments, reason = "each is a separate borrow")]
pub fn decide<S: Simd>(
    simd: S,
    shared: Shared,
    region: &mut Region,
    bounds: Option<&Bounds>,
    slot: usize,
    species: &Species,
    sight: Sight,
    catches: &mut Vec<Catch>,
) {
    let (position, traits) = (region.position[slot], region.traits[slot]);
    // Chance comes from the creature's own state, so it is the same on whatever thread it runs.
    let mut rng =
        Rng::with_seed(bytemuck::cast::<_, u64>(position) ^ shared.tick.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let heading = region.wish[slot].try_normalize().unwrap_or(traits.facing.direction());
    let straying =
        sight.company.filter(|way| way.length_squared() > (COMPANY_SHARE * species.vision).powi(2));
    let lookout = Lookout::new(simd, shared, region, bounds, slot, species);

    let (mood, way, speed) = if let Some(escape) = sight.escape {
        (Mood::Fleeing, escape, species.run)
    } else if traits.mood == Mood::Feeding && rng.f32() * MEAL_SECONDS * LOOKS_A_SECOND > 1.0 {
        (Mood::Feeding, heading, 0.0)
    } else if let Some(quarry) = sight.quarry.filter(|_| sight.catches_quarry) {
        catches.push(region.coord.at(position + quarry));
        (Mood::Feeding, heading, 0.0)
    } else if let Some(quarry) = sight.quarry {
        (Mood::Chasing, quarry, species.run)
    } else if let Some(company) = straying {
        (Mood::Wandering, heading + company.normalize(), species.walk * 1.5)
    } else if rests_next(traits.mood, species, &mut rng) {
        (Mood::Resting, heading, 0.0)
    } else {
        let whim = Vec2::new(1.0, (2.0 * rng.f32() - 1.0) * WHIM);
        (Mood::Wandering, lookout.way_to_road().unwrap_or(heading.rotate(whim)), species.walk)
    };
    // In turn it has an errand upstairs, one downstairs, and none.
    let errand = (shared.tick / ERRAND_TICKS + u64::from(traits.value)) % 3;
    let mut wish = Vec2::ZERO;
    let stairs =
        if mood == Mood::Wandering && errand < 2 { lookout.way_by_stairs(errand == 0) } else { None };
    if let Some(way) = stairs {
        wish = way * (speed / TICK_RATE);
    } else if speed > 0.0 {
        // What stands beyond its quarry is no reason to swerve.
        let range =
            if mood == Mood::Chasing { lookout.range(speed).min(way.length()) } else { lookout.range(speed) };
        let keeps_to_road = species.uses_roads && mood == Mood::Wandering;
        wish = lookout.clear_way(way.try_normalize().unwrap_or(heading), heading, range, keeps_to_road)
            * (speed / TICK_RATE);
    }
    (region.traits[slot].mood, region.wish[slot]) = (mood, wish);
}

/// Flips between resting and strolling at rates that give each its share of the time.
#[inline(always)]
fn rests_next(mood: Mood, species: &Species, rng: &mut Rng) -> bool {
    let resting = mood == Mood::Resting;
    let share = if resting { species.rests } else { 1.0 - species.rests };
    let looks_in_a_spell = share * EASE_SECONDS * LOOKS_A_SECOND;
    species.rests > 0.0 && resting != (rng.f32() * looks_in_a_spell < 1.0)
}
