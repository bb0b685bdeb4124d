//! The biomes, and the patchwork that they make.

use std::array;

use glam::{DVec2, IVec2};

use super::chance::{Dice, Noise, Seed, ramp};

/// The usual distance between the middles of two patches, in tiles.
const PATCH_TILES: f64 = 210.0;

/// How far two biomes reach into each other, in tiles.
pub const BORDER_TILES: f32 = 16.0;

/// A sort of country.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Biome {
    /// Grass and flowers, with groves.
    Meadow,
    /// Trees and ferns, with glades.
    Forest,
    /// Pools, reeds and willows: slow going.
    Marsh,
    /// Sand and cactus, with oases.
    Desert,
    /// Snow, pines and frozen lakes.
    Snow,
    /// Crags and scree.
    Upland,
}

/// How much of each biome there is at a point, in the order of [`Biome::ALL`]. They add up to 1.
pub type Blend = [f32; Biome::ALL.len()];

impl Biome {
    /// Every biome.
    pub const ALL: [Self; 6] =
        [Self::Meadow, Self::Forest, Self::Marsh, Self::Desert, Self::Snow, Self::Upland];

    /// What to call it on screen.
    pub fn name(self) -> &'static str {
        match self {
            Self::Meadow => "Meadow",
            Self::Forest => "Forest",
            Self::Marsh => "Marsh",
            Self::Desert => "Desert",
            Self::Snow => "Snow",
            Self::Upland => "Rocky upland",
        }
    }

    /// The biomes of a climate, with their odds. Mild country keeps snow and desert apart.
    fn odds(warmth: f32) -> &'static [(Self, f32)] {
        match warmth {
            ..-0.36 => &[(Self::Snow, 5.0), (Self::Upland, 2.0), (Self::Forest, 3.0)],
            0.36.. => &[(Self::Desert, 4.5), (Self::Meadow, 3.5), (Self::Upland, 1.0), (Self::Marsh, 1.0)],
            _ => &[(Self::Meadow, 4.0), (Self::Forest, 3.5), (Self::Marsh, 1.8), (Self::Upland, 1.0)],
        }
    }
}

/// Gives each point the biome of the nearest of some scattered points.
pub struct Patchwork {
    seed: Seed,
    warmth: Noise,
}

impl Patchwork {
    /// The patchwork of a world.
    pub fn new(seed: Seed) -> Self {
        Self { seed: seed.named("patches"), warmth: Noise::new(seed.named("warmth"), 2000.0, 1) }
    }

    /// The biomes at a point.
    pub fn blend(&self, point: DVec2) -> Blend {
        let home = (point / PATCH_TILES).floor().as_ivec2();
        let patches: [_; 9] = array::from_fn(|index| {
            let cell = home + IVec2::new(index as i32 % 3, index as i32 / 3) - 1;
            let mut rng = self.seed.at(cell);
            let middle = (cell.as_dvec2() + 0.5 + rng.offset(DVec2::splat(0.4))) * PATCH_TILES;
            (middle.distance(point) as f32, middle, rng)
        });
        let nearest = patches.iter().map(|&(distance, ..)| distance).fold(f32::MAX, f32::min);
        let mut blend = Blend::default();
        for (distance, middle, mut rng) in patches {
            let share = ramp(distance - nearest, 2.0 * BORDER_TILES, 0.0);
            if share > 0.0 {
                blend[rng.weighted(Biome::odds(self.warmth.at(middle))) as usize] += share;
            }
        }
        let total: f32 = blend.iter().sum();
        blend.map(|share| share / total)
    }
}
