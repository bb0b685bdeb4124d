//! The lie of the land before anyone builds on it: biomes, seas, lakes and rivers.
//!
//! Each shore is a contour of some noise. Dividing the noise by its slope gives the distance to that
//! shore in tiles, so a river keeps its width and a bank its steepness wherever they run.

use std::array;

use glam::{DVec2, FloatExt, IVec2, Vec3};

use super::biome::{BORDER_TILES, Biome, Blend, Patchwork};
use super::chance::{Noise, Seed, ramp};
use crate::iso::{Rect, WORLD_TILES};

/// Distances to the shores of sea, lake and river are known up to this many tiles.
const SHORE_REACH: Vec3 = Vec3::new(16.0, 8.0, 11.0);

/// The steepest that each of those three fields gets, for each tile.
const STEEPEST: Vec3 = Vec3::new(0.007, 0.02, 0.016);

/// The land sinks into the sea between these distances from the world's edge.
const COAST_TILES: (f32, f32) = (900.0, 200.0);

/// Tiles between the samples of a [`Tract`].
const LATTICE_TILES: i32 = 3;

/// What nature put at one point. Depths are tiles from a shore, and negative on land.
#[derive(Clone, Copy)]
pub struct LandSample {
    /// Its biomes.
    pub blend: Blend,
    /// The depth into the sea.
    pub sea: f32,
    /// From -1 in a glade to 1 in a grove.
    pub grove: f32,
    /// From -1 on bare ground to 1 in a drift of flowers.
    pub lush: f32,
    /// From -1 to 1, slowly: sorts trees into stands of one species.
    pub stand: f32,
    lake: f32,
    /// Signed, so that it can be interpolated across the river.
    from_midstream: f32,
    river_half_width: f32,
}

impl LandSample {
    /// How much of a biome there is, from 0 to 1.
    pub fn share(&self, biome: Biome) -> f32 {
        self.blend[biome as usize]
    }

    /// Its biomes as they show on the ground, where one gives way to the next within a few tiles.
    pub fn sharp_blend(&self) -> Blend {
        let powers = self.blend.map(|share| share.powi(24));
        let total: f32 = powers.iter().sum();
        powers.map(|power| power / total)
    }

    /// The biome that there is most of.
    pub fn biome(&self) -> Biome {
        let larger = |a, b| if self.share(b) > self.share(a) { b } else { a };
        Biome::ALL.into_iter().fold(Biome::Meadow, larger)
    }

    /// The depth into a river.
    pub fn river(&self) -> f32 {
        self.river_half_width - self.from_midstream.abs()
    }

    /// The depth into any water, frozen or not.
    pub fn depth(&self) -> f32 {
        self.sea.max(self.lake).max(self.river())
    }

    /// The depth into open water. In snow, lakes freeze.
    pub fn open_depth(&self) -> f32 {
        let from_ice = (0.5 - self.share(Biome::Snow)) * 2.0 * BORDER_TILES;
        self.sea.max(self.lake.min(from_ice)).max(self.river())
    }

    fn lerp(&self, other: &Self, share: f32) -> Self {
        Self {
            blend: array::from_fn(|biome| self.blend[biome].lerp(other.blend[biome], share)),
            sea: self.sea.lerp(other.sea, share),
            grove: self.grove.lerp(other.grove, share),
            lush: self.lush.lerp(other.lush, share),
            stand: self.stand.lerp(other.stand, share),
            lake: self.lake.lerp(other.lake, share),
            from_midstream: self.from_midstream.lerp(other.from_midstream, share),
            river_half_width: self.river_half_width.lerp(other.river_half_width, share),
        }
    }
}

/// The whole world's land.
pub struct Land {
    patchwork: Patchwork,
    sweep: Noise,
    meander: Noise,
    fray: Noise,
    continents: Noise,
    lakes: Noise,
    rivers: Noise,
    flow: Noise,
    ponds: Noise,
    groves: Noise,
    lushness: Noise,
    stands: Noise,
}

impl Land {
    /// The land of a seed.
    pub fn new(seed: Seed) -> Self {
        let noise = |name, wavelength, octaves| Noise::new(seed.named(name), wavelength, octaves);
        Self {
            patchwork: Patchwork::new(seed),
            sweep: noise("sweep", 330.0, 1),
            meander: noise("meander", 92.0, 1),
            fray: noise("fray", 15.0, 1),
            continents: noise("continents", 3400.0, 4),
            lakes: noise("lakes", 420.0, 1),
            rivers: noise("rivers", 950.0, 1),
            flow: noise("flow", 1500.0, 1),
            ponds: noise("ponds", 46.0, 1),
            groves: noise("groves", 70.0, 1),
            lushness: noise("lushness", 27.0, 1),
            stands: noise("stands", 150.0, 1),
        }
    }

    /// What is at a point.
    pub fn at(&self, point: DVec2) -> LandSample {
        let warped = self.warp(point);
        let blend = self.patchwork.blend(warped + self.fray.vector_at(point) * 2.6);
        let shores = self.shores(point, warped);
        let (grove, lush) = (self.groves.at(point), self.lushness.at(point));
        let (marsh, desert) = (blend[Biome::Marsh as usize], blend[Biome::Desert as usize]);
        // Marsh is full of small pools. Elsewhere only the lowest part of a glade holds a pond.
        let hollow = self.ponds.at(point);
        let pond = 13.0 * (hollow - 0.5 * grove - 0.15 * desert - 1.14);
        let pool = 4.5 * (0.65 * hollow - 0.6 * lush - 0.33);
        // Small spits roughen the shores. They only add land, so no road finds itself in the water.
        let spit = 1.4 * (1.0 + lush);
        LandSample {
            blend,
            sea: shores.x - spit,
            grove,
            lush,
            stand: self.stands.at(point),
            lake: (shores.y - spit).max(pond.lerp(pool, marsh)),
            from_midstream: shores.z,
            river_half_width: self.river_half_width(point) + 0.35 * lush,
        }
    }

    /// The depth into water that a road must bridge or avoid. Ponds it crosses on a bank of earth.
    pub fn barrier(&self, point: DVec2) -> f32 {
        let shores = self.shores(point, self.warp(point));
        shores.with_z(self.river_half_width(point) - shores.z.abs()).max_element()
    }

    /// Samples some tiles, so that many points in them can be asked for cheaply.
    pub fn tract(&self, tiles: Rect) -> Tract {
        let node = |tile: IVec2| tile.div_euclid(IVec2::splat(LATTICE_TILES));
        let nodes = Rect { min: node(tiles.min), max: node(tiles.max) + 2 };
        let spots = nodes.points().map(|node| self.at((node * LATTICE_TILES).as_dvec2())).collect();
        Tract { nodes, spots }
    }

    /// Where the flow fails the width falls below nothing, and the river ends in a spring.
    fn river_half_width(&self, point: DVec2) -> f32 {
        let flow = self.flow.at(point);
        (11.0 + 14.0 * flow).min(2.8 + flow)
    }

    /// Bends every border and shore alike.
    fn warp(&self, point: DVec2) -> DVec2 {
        point + self.sweep.vector_at(point) * 36.0 + self.meander.vector_at(point) * 9.0
    }

    /// Tiles into the sea, into a lake, and to one side of a river's middle.
    fn shores(&self, point: DVec2, warped: DVec2) -> Vec3 {
        let levels = self.levels(warped);
        if levels.abs().cmpgt(SHORE_REACH * STEEPEST).all() {
            return levels.signum() * SHORE_REACH;
        }
        let [dx, dy] = DVec2::AXES.map(|step| self.levels(self.warp(point + step)) - levels);
        let slopes = (dx * dx + dy * dy).map(f32::sqrt).clamp(STEEPEST / 16.0, STEEPEST);
        (levels / slopes).clamp(-SHORE_REACH, SHORE_REACH)
    }

    /// The fields that are zero at the sea's shore, a lake's shore and a river's middle.
    fn levels(&self, warped: DVec2) -> Vec3 {
        let from_edge = warped.min(f64::from(WORLD_TILES) - warped).min_element() as f32;
        let sea = self.continents.at(warped) - 0.33 + 2.0 * ramp(from_edge, COAST_TILES.0, COAST_TILES.1);
        Vec3::new(sea, self.lakes.at(warped) - 0.84, self.rivers.at(warped))
    }
}

/// A piece of the land. All tracts sample one lattice, so they agree wherever they overlap.
pub struct Tract {
    nodes: Rect,
    spots: Vec<LandSample>,
}

impl Tract {
    /// What is at a point. One outside the tract reads as the nearest inside.
    pub fn at(&self, point: DVec2) -> LandSample {
        let size = self.nodes.size();
        let place = point / f64::from(LATTICE_TILES) - self.nodes.min.as_dvec2();
        let node = place.as_ivec2().clamp(IVec2::ZERO, size - 2);
        let share = (place - node.as_dvec2()).as_vec2().map(|share| share.clamp(0.0, 1.0));
        let row = |y: i32| {
            let left = (y * size.x + node.x) as usize;
            self.spots[left].lerp(&self.spots[left + 1], share.x)
        };
        row(node.y).lerp(&row(node.y + 1), share.y)
    }
}
