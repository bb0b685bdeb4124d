//! The generated world: a pure function from a seed and a region to what the region holds.
//!
//! | Step | Module | Decides |
//! |---|---|---|
//! | 1 | `land` | Biomes, seas, lakes and rivers, at any point |
//! | 2 | `network` | Where settlements stand on that land, and the roads between them |
//! | 3 | `settlement` | All of a village or town, which each region under it takes a part of |
//! | 4 | `wild` | Roads, plateaus, landmarks, plants and herds, on the ground that is left |
//! | 5 | `region` | Terrain samples, surfaces, decals and objects |

mod biome;
mod cast;
mod chance;
mod claims;
mod ground;
mod heights;
mod land;
mod name;
mod network;
mod region;
mod road;
mod settlement;
mod shape;
mod sky;
mod stage;
#[cfg(test)]
mod tests;
mod wayside;
mod wild;

use std::sync::Arc;

use glam::IVec2;

pub use biome::Biome;

use self::cast::Cast;
use self::chance::Seed;
use self::ground::{Mix, Patch};
use self::land::Land;
use self::network::{Link, Network};
use self::shape::Shape;
use self::stage::Stage;
use super::{Backdrop, Bounds, Kinds, Map, Recent, RegionPlan, Source, TerrainSample};
use crate::art::Catalog;
use crate::iso::{MapPos, Rect, RegionCoord, WORLD_TILES};

/// The seed of the world that opens when none is named.
pub const DEFAULT_SEED: u64 = 1;

/// A place where people live.
#[derive(Clone, Debug, PartialEq)]
pub struct Settlement {
    /// What its people call it.
    pub name: String,
    /// The middle of its square.
    pub center: MapPos,
    /// How far its houses reach, in tiles.
    pub radius: f32,
    /// Whether it is a market town, rather than a village.
    pub is_town: bool,
}

/// Makes any part of one world on demand.
pub struct Generator {
    seed: Seed,
    land: Land,
    network: Network,
    cast: Arc<Cast>,
    /// Settlements by their middles, so that the regions under one need not each build it.
    built: Recent<IVec2, Stage, 6>,
}

impl Generator {
    /// The world of a seed, peopled with whichever of the built-in families `kinds` has.
    pub fn new(seed: u64, art: &Catalog, kinds: &Kinds) -> Self {
        let seed = Seed(seed);
        let land = Land::new(seed);
        let (network, cast) = (Network::new(seed, &land), Arc::new(Cast::new(art, kinds)));
        Self { seed, land, network, cast, built: Recent::default() }
    }

    /// Open ground in a market town near the middle of the world.
    pub fn start(&self) -> MapPos {
        MapPos(settlement::meeting_place(&self.network.home))
    }

    /// The edge of the world, which is the same for every seed.
    pub fn bounds() -> Bounds {
        Bounds::of_tiles(Rect::sized(IVec2::ZERO, IVec2::splat(WORLD_TILES)))
    }

    /// The whole world of a seed as a map, and the generator that fills it.
    pub fn with_map(seed: u64, art: impl Into<Arc<Catalog>>, kinds: Kinds) -> (Arc<Self>, Map) {
        let art = art.into();
        let generator = Arc::new(Self::new(seed, &art, &kinds));
        let map = Map {
            start: generator.start(),
            backdrop: Backdrop::Sea,
            floating: sky::clouds(generator.seed, &art, generator.start()),
            source: Some(Arc::clone(&generator) as _),
            ..Map::blank(art, kinds, Self::bounds())
        };
        (generator, map)
    }

    /// The ground at a point, without roads or settlements: cheap enough to draw a map with.
    pub fn survey(&self, at: MapPos) -> TerrainSample {
        Mix::natural(&self.land.at(at.0)).sample()
    }

    /// The biome that there is most of at a point.
    pub fn biome(&self, at: MapPos) -> Biome {
        self.land.at(at.0).biome()
    }

    /// The settlements whose houses or fields reach into some tiles.
    pub fn settlements(&self, tiles: Rect) -> Vec<Settlement> {
        self.network.sites(tiles, &self.land).map(|site| site.settlement()).collect()
    }

    /// The roads that may pass through some tiles, each as a line from one settlement's middle to another's.
    pub fn roads(&self, tiles: Rect) -> Vec<Vec<MapPos>> {
        let line = |Link { ends: [first, last], road }| {
            let between = road.stations(4.0).map(|ahead| road.at(ahead).origin);
            [first].into_iter().chain(between).chain([last]).map(MapPos).collect()
        };
        self.network.links(tiles, &self.land).map(line).collect()
    }
}

impl Source for Generator {
    fn region(&self, coord: RegionCoord) -> RegionPlan {
        let Self { seed, land, network, cast, built } = self;
        let tiles = coord.tiles();
        let mut stage = Stage::new(Shape::of_tiles(tiles), land, cast, seed.named("regions").at(coord.0));
        // A street's paving may spill past its settlement's bounds.
        let near = tiles.grown(2 * Patch::REACH as i32);
        for site in network.sites(near, land) {
            let build = || settlement::build(site.clone(), network.exits(&site, land), land, cast);
            built.with(site.center.as_ivec2(), build, |settlement| stage.merge(settlement));
        }
        let roads: Vec<_> = network.links(near, land).map(|link| link.road).collect();
        wild::fill(&mut stage, &roads, network.home.center);
        region::plan(coord, &stage)
    }
}
