//! Turns the land, and what is painted on it, into terrain samples.

use glam::DVec2;

use super::biome::Biome;
use super::chance::ramp;
use super::land::LandSample;
use super::shape::Shape;
use crate::map::{Material, TerrainSample};

/// Ground that people have changed.
#[derive(Clone, Copy)]
pub struct Patch {
    /// Where it is.
    pub shape: Shape,
    /// What it is made of.
    pub material: Material,
    /// How far to each side of its outline it fades, in tiles.
    pub fringe: f32,
    /// Whether it is fast to walk on.
    pub is_road: bool,
}

impl Patch {
    /// No patch changes the ground farther than this from its outline, in tiles.
    pub const REACH: f64 = 3.0;

    /// A road or a square.
    pub fn road(shape: Shape, material: Material) -> Self {
        Self { shape, material, fringe: 1.0, is_road: true }
    }

    /// A field or a yard, with a clear edge.
    pub fn plot(shape: Shape, material: Material) -> Self {
        Self { is_road: false, ..Self::road(shape, material) }
    }

    /// Trodden or cleared ground, which fades into what is around it.
    pub fn worn(shape: Shape, material: Material) -> Self {
        Self { fringe: 2.5, ..Self::plot(shape, material) }
    }
}

/// The ground at one point, while it is being painted.
#[derive(Clone, Copy)]
pub struct Mix {
    weights: [f32; Material::COUNT],
    depth: f32,
}

impl Mix {
    /// The ground as nature left it.
    pub fn natural(spot: &LandSample) -> Self {
        let mut mix = Self { weights: Default::default(), depth: spot.open_depth() };
        for (biome, share) in Biome::ALL.into_iter().zip(spot.sharp_blend()).filter(|&(_, share)| share > 0.0)
        {
            let (usual, other, patch) = soil(biome, spot);
            mix.weights[usual as usize] += share * (1.0 - patch);
            mix.weights[other as usize] += share * patch;
        }
        let (depth, mild) = (spot.depth(), 1.0 - spot.share(Biome::Snow));
        let bank = mild - spot.share(Biome::Marsh);
        mix.cover(Material::Sand, bank * ramp(depth + 0.8 * spot.lush, -0.9, 0.5));
        mix.cover(Material::Sand, mild * ramp(spot.sea + 2.5 * spot.grove, -8.5, -4.5));
        mix.cover(Material::Ice, ramp(mild, 0.7, 0.55) * ramp(depth, -0.8, 0.8));
        mix.cover(Material::Bed, ramp(mix.depth, 0.0, 2.0));
        mix
    }

    /// Lays a patch over the ground at `point`.
    pub fn paint(&mut self, patch: &Patch, point: DVec2) {
        let distance = patch.shape.distance(point) as f32;
        self.cover(patch.material, ramp(distance, patch.fringe, -patch.fringe));
        if patch.is_road && distance < Patch::REACH as f32 {
            // A road stands on a bank, which pushes back any water that it meets.
            self.depth = self.depth.min(2.0 * distance - 0.6);
        }
    }

    /// Bares the rock at the edge of a cliff, which shows the edge even from behind.
    pub fn crumble(&mut self) {
        self.cover(Material::Rock, 0.95);
    }

    /// Makes a material at least `share` of the whole. Overlapping strokes of one road do not add up.
    fn cover(&mut self, material: Material, share: f32) {
        let present = self.weights[material as usize];
        if share > present {
            self.weights = self.weights.map(|weight| weight * (1.0 - share) / (1.0 - present));
            self.weights[material as usize] = share;
        }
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
fn soil(biome: Biome, spot: &LandSample) -> (Material, Material, f32) {
    let LandSample { grove, lush, .. } = *spot;
    match biome {
        Biome::Meadow => (Material::Meadow, Material::Forest, ramp(grove + 0.15 * lush, 0.4, 0.9)),
        Biome::Forest => (Material::Forest, Material::Meadow, ramp(grove - 0.15 * lush, -0.3, -0.75)),
        Biome::Marsh => (Material::Marsh, Material::Forest, ramp(grove + 0.4 * lush, 0.3, 1.0)),
        Biome::Desert => (Material::Sand, Material::Meadow, 0.8 * ramp(spot.depth() + lush, -5.0, -2.0)),
        Biome::Snow => (Material::Snow, Material::Rock, ramp(grove + 0.5 * lush, -0.8, -1.3)),
        Biome::Upland => (Material::Rock, Material::Meadow, ramp(grove + 0.7 * lush, -0.2, 0.6)),
    }
}
