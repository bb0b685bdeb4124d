//! Turns the land into terrain samples.

use super::biome::Biome;
use super::chance::ramp;
use super::land::Spot;
use crate::art::MATERIALS;
use crate::map::{Material, TerrainSample};

/// The ground at one point, while it is being painted.
#[derive(Clone, Copy)]
pub struct Mix {
    weights: [f32; MATERIALS.len()],
    depth: f32,
}

impl Mix {
    /// The ground as nature left it.
    pub fn natural(spot: &Spot) -> Self {
        let mut mix = Self { weights: Default::default(), depth: spot.open_depth() };
        for biome in Biome::ALL.into_iter().filter(|&biome| spot.share(biome) > 0.0) {
            let (usual, other, patch) = soil(biome, spot);
            mix.weights[usual as usize] += spot.share(biome) * (1.0 - patch);
            mix.weights[other as usize] += spot.share(biome) * patch;
        }
        let (depth, mild) = (spot.depth(), 1.0 - spot.share(Biome::Snow));
        let bank = mild - spot.share(Biome::Marsh);
        mix.cover(Material::Sand, bank * ramp(depth + 0.8 * spot.lush, -1.4, 0.2));
        mix.cover(Material::Sand, mild * ramp(spot.sea + 2.5 * spot.grove, -8.5, -4.5));
        mix.cover(Material::Ice, ramp(mild, 0.7, 0.55) * ramp(depth, -0.8, 0.8));
        mix.cover(Material::Bed, ramp(mix.depth, 0.0, 2.0));
        mix
    }

    /// Lays a material over what is there; a `share` of 1 hides it.
    pub fn cover(&mut self, material: Material, share: f32) {
        self.weights = self.weights.map(|weight| weight * (1.0 - share));
        self.weights[material as usize] += share;
    }

    /// The finished sample.
    pub fn sample(&self) -> TerrainSample {
        // Steep at the shore to place it exactly, then gentle so that the depths darken gradually.
        let rise = (30.0 * self.depth).min(36.0 + 12.0 * self.depth);
        TerrainSample {
            weights: self.weights.map(|weight| (weight * 255.0 + 0.5) as u8),
            water: (f32::from(TerrainSample::SHORE) + rise) as u8,
        }
    }
}

/// A biome's usual material, the one that it has patches of, and how much of that shows here.
fn soil(biome: Biome, spot: &Spot) -> (Material, Material, f32) {
    let Spot { grove, lush, .. } = *spot;
    match biome {
        Biome::Meadow => (Material::Meadow, Material::Forest, ramp(grove + 0.15 * lush, 0.4, 0.9)),
        Biome::Forest => (Material::Forest, Material::Meadow, ramp(grove - 0.15 * lush, -0.3, -0.75)),
        Biome::Marsh => (Material::Marsh, Material::Forest, ramp(grove, 0.3, 0.9)),
        Biome::Desert => (Material::Sand, Material::Meadow, 0.8 * ramp(spot.depth() + lush, -5.0, -2.0)),
        Biome::Snow => (Material::Snow, Material::Rock, ramp(grove + 0.5 * lush, -0.8, -1.3)),
        Biome::Upland => (Material::Rock, Material::Meadow, ramp(grove + 0.4 * lush, 0.0, 0.7)),
    }
}
