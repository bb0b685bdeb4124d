//! What grows and lies where.

use Habitat::{Anywhere, Bank, Beach, Drift, Glade, Grove, Pool, Scree, Shallows, Stand};

use crate::map::generate::biome::Biome;
use crate::map::generate::chance::{Dice, ramp};
use crate::map::generate::claims::Use;
use crate::map::generate::land::LandSample;
use crate::map::generate::shape::Shape;
use crate::map::generate::stage::{Room, Stage};

/// Places tried in each layer for every 100 tiles, which is the most that a layer's table can ask for.
const TRIES_PER_100_TILES: f32 = 22.0;

/// Where in its biome something is found.
#[derive(Clone, Copy)]
enum Habitat {
    Anywhere,
    /// Where trees crowd.
    Grove,
    /// Where they do not.
    Glade,
    /// Away from glades, where [`LandSample::stand`] is near this value.
    Stand(f32),
    /// The lushest ground.
    Drift,
    /// The barest.
    Scree,
    /// Beside fresh water.
    Bank,
    Beach,
    /// On both sides of a fresh shoreline.
    Shallows,
    /// On still water, near its edge.
    Pool,
}

/// A family, its habitat, its clumps in 100 tiles of that, and the most that a clump holds.
type Growth = (&'static str, Habitat, f32, usize);

/// What a biome has in each layer: solid things first, then what fills the ground between them.
#[rustfmt::skip]
fn layers(biome: Biome) -> [&'static [Growth]; 2] {
    match biome {
        Biome::Meadow => [
            &[
                ("oak", Grove, 4.5, 1), ("birch", Grove, 3.0, 1), ("blossom", Drift, 0.5, 1),
                ("oak", Anywhere, 0.22, 1), ("maple", Stand(0.8), 0.5, 1), ("willow", Bank, 1.6, 1),
                ("bush", Anywhere, 0.8, 1), ("berry_bush", Grove, 1.0, 1), ("rock", Scree, 1.2, 1),
                ("boulder", Scree, 0.3, 1), ("stump", Grove, 0.3, 1), ("rock", Beach, 1.4, 1),
                ("boulder", Beach, 0.4, 1), ("log", Beach, 0.3, 1),
            ],
            &[
                ("grass", Anywhere, 2.6, 5), ("flowers", Drift, 5.0, 15), ("flowers", Anywhere, 0.6, 4),
                ("fern", Grove, 1.5, 3), ("mushrooms", Grove, 0.4, 2), ("pebbles", Scree, 0.8, 1),
                ("reeds", Shallows, 6.0, 4), ("lily_pads", Pool, 6.0, 1), ("pebbles", Beach, 3.0, 1),
                ("grass", Beach, 1.0, 4),
            ],
        ],
        Biome::Forest => [
            &[
                ("pine", Stand(-0.75), 10.0, 1), ("oak", Stand(-0.15), 8.0, 1), ("birch", Stand(0.3), 7.5, 1),
                ("maple", Stand(0.8), 9.0, 1), ("oak", Grove, 1.0, 1), ("blossom", Glade, 0.4, 1),
                ("bush", Anywhere, 1.3, 1), ("berry_bush", Anywhere, 0.6, 1), ("stump", Anywhere, 0.35, 1),
                ("log", Anywhere, 0.35, 1), ("boulder", Scree, 0.6, 1), ("rock", Beach, 1.4, 1),
                ("boulder", Beach, 0.4, 1), ("log", Beach, 0.3, 1),
            ],
            &[
                ("fern", Anywhere, 2.6, 4), ("mushrooms", Grove, 1.4, 3), ("grass", Anywhere, 1.2, 3),
                ("flowers", Glade, 3.5, 6), ("leaves", Stand(0.8), 7.0, 1), ("leaves", Anywhere, 1.2, 1),
                ("reeds", Shallows, 4.0, 4), ("lily_pads", Pool, 7.0, 1), ("pebbles", Beach, 3.0, 1),
                ("grass", Beach, 1.0, 4),
            ],
        ],
        Biome::Marsh => [
            &[
                ("willow", Grove, 5.0, 1), ("willow", Bank, 1.3, 1), ("dead_tree", Anywhere, 0.8, 1),
                ("bush", Anywhere, 0.7, 1), ("stump", Anywhere, 0.45, 1), ("log", Anywhere, 0.35, 1),
            ],
            &[
                ("reeds", Shallows, 9.0, 7), ("reeds", Anywhere, 1.2, 6), ("grass", Anywhere, 2.0, 3),
                ("fern", Grove, 2.0, 3), ("mushrooms", Anywhere, 0.7, 3), ("lily_pads", Pool, 13.0, 1),
            ],
        ],
        Biome::Desert => [
            &[
                ("cactus", Anywhere, 1.0, 1), ("cactus", Grove, 3.0, 1), ("palm", Bank, 10.0, 1),
                ("palm", Beach, 1.8, 1), ("sandstone", Scree, 4.0, 1), ("sandstone", Anywhere, 0.35, 1),
                ("dead_tree", Glade, 0.3, 1), ("rock", Anywhere, 0.6, 1), ("bush", Bank, 2.0, 1),
            ],
            &[
                ("dry_bush", Anywhere, 2.2, 3), ("dry_bush", Drift, 5.0, 7), ("bones", Anywhere, 0.3, 1),
                ("pebbles", Anywhere, 1.3, 1), ("grass", Bank, 6.0, 4), ("reeds", Shallows, 5.0, 4),
            ],
        ],
        Biome::Snow => [
            &[
                ("snow_pine", Grove, 10.0, 1), ("snow_pine", Stand(-0.4), 3.5, 1), ("stump", Grove, 0.5, 1),
                ("snow_pine", Anywhere, 1.6, 1), ("dead_tree", Anywhere, 0.3, 1), ("crystal", Scree, 0.15, 1),
                ("snow_rock", Anywhere, 1.8, 1), ("snow_rock", Scree, 3.5, 1), ("snow_rock", Beach, 1.0, 1),
            ],
            &[("dry_bush", Anywhere, 0.9, 3), ("dry_bush", Drift, 4.5, 7), ("bones", Anywhere, 0.08, 1)],
        ],
        Biome::Upland => [
            &[
                ("crag", Scree, 6.0, 1), ("crag", Glade, 2.0, 1), ("boulder", Anywhere, 1.3, 1),
                ("rock", Anywhere, 2.2, 1), ("pine", Grove, 7.0, 1), ("pine", Anywhere, 0.4, 1),
                ("dead_tree", Glade, 0.3, 1), ("bush", Grove, 1.2, 1), ("crystal", Scree, 0.3, 1),
                ("boulder", Beach, 1.2, 1),
            ],
            &[
                ("grass", Anywhere, 2.0, 4), ("dry_bush", Anywhere, 1.2, 3), ("flowers", Drift, 2.5, 8),
                ("grass", Grove, 2.5, 3), ("pebbles", Anywhere, 2.5, 1), ("reeds", Shallows, 2.0, 3),
            ],
        ],
    }
}

impl Habitat {
    /// How well a spot matches, from 0 to 1.
    fn suits(self, spot: &LandSample) -> f32 {
        let inland = ramp(spot.sea + 2.5 * spot.grove, -5.5, -9.0);
        let on_land = match self {
            Anywhere => 1.0,
            Grove => ramp(spot.grove, 0.25, 0.6),
            Glade => ramp(spot.grove, -0.3, -0.6),
            Stand(value) => ramp((spot.stand - value).abs(), 0.45, 0.15) * ramp(spot.grove, -0.55, -0.25),
            Drift => ramp(spot.lush, 0.35, 0.7),
            Scree => ramp(spot.lush, -0.4, -0.75),
            Bank => ramp(spot.depth(), -4.5, -2.5),
            Beach => return (1.0 - inland) * f32::from(spot.depth() < 0.0),
            Shallows => return inland * ramp(spot.depth().abs(), 1.1, 0.6) * ramp(spot.grove, -0.9, 0.1),
            Pool => {
                let is_still = spot.river() < -2.0;
                return inland * f32::from(is_still) * ramp((spot.depth() - 2.0).abs(), 1.6, 0.8);
            }
        };
        on_land * inland * f32::from(spot.depth() < 0.0)
    }
}

/// Covers the unclaimed ground of a region.
pub fn grow(stage: &mut Stage) {
    let tries = (4.0 * stage.bounds.reach().element_product()) as f32 * TRIES_PER_100_TILES / 100.0;
    for layer in 0..2 {
        for _ in 0..tries as u32 {
            try_one(stage, layer);
        }
    }
}

fn try_one(stage: &mut Stage, layer: usize) {
    let at = stage.bounds.center + stage.rng.offset(stage.bounds.reach());
    let spot = stage.tract.at(at);
    let shares = spot.sharp_blend();
    let biome = stage.rng.weighted(&Biome::ALL.map(|biome| (biome, shares[biome as usize])));
    let mut roll = stage.rng.f32() * TRIES_PER_100_TILES;
    let chosen = layers(biome)[layer].iter().find(|(_, habitat, density, _)| {
        roll -= density * habitat.suits(&spot);
        roll < 0.0
    });
    let Some(&(family, habitat, _, clump)) = chosen else { return };
    let count = stage.rng.usize(1..=clump);
    if !matches!(habitat, Shallows | Pool) {
        return stage.sow(family, count, at, Room::WILD);
    }
    for _ in 0..count {
        let (at, facing) = (at + stage.rng.in_disc(0.8), stage.rng.side());
        let is_open =
            habitat.suits(&stage.tract.at(at)) > 0.0 && stage.claims.is_free(Shape::disc(at, 0.5), Use::Way);
        if let Some(plant) = stage.pick(family).filter(|_| is_open) {
            stage.set(plant, at, facing);
        }
    }
}
