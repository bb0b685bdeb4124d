//! The generated world.

mod biome;
mod chance;
mod ground;
mod land;

use std::sync::Arc;

use glam::IVec2;

pub use biome::Biome;

use self::chance::Seed;
use self::ground::Mix;
use self::land::Land;
use super::{Backdrop, Bounds, Kinds, Map, MapError, RegionPlan, Source, Terrain, TerrainSample};
use crate::art::Catalog;
use crate::iso::{MapPos, REGION_TILES, Rect, RegionCoord, WORLD_TILES};

/// The seed of the world that opens when none is named.
pub const DEFAULT_SEED: u64 = 1;

/// The world of a seed, with the built-in art.
pub fn generate(seed: u64) -> Result<Map, MapError> {
    let art = Catalog::built_in()?;
    let kinds = Kinds::for_art(&art)?;
    Ok(Generator::new(seed, &kinds).into_map(art, kinds))
}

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
    land: Land,
}

impl Generator {
    /// The world of a seed, peopled with whichever of the built-in families `kinds` has.
    pub fn new(seed: u64, _kinds: &Kinds) -> Self {
        Self { land: Land::new(Seed(seed)) }
    }

    /// Open ground in a market town near the middle of the world.
    pub fn start(&self) -> MapPos {
        MapPos::center_of(IVec2::splat(WORLD_TILES / 2))
    }

    /// The whole world as a map. `kinds` must be those that it was made with.
    pub fn into_map(self, art: Catalog, kinds: Kinds) -> Map {
        let bounds = Bounds::of_tiles(Rect::sized(IVec2::ZERO, IVec2::splat(WORLD_TILES)));
        Map {
            start: self.start(),
            backdrop: Backdrop::Sea,
            source: Some(Arc::new(self)),
            ..Map::blank(art, kinds, bounds)
        }
    }

    /// The ground at a point, without roads or settlements: cheap enough to draw a map with.
    pub fn survey(&self, at: MapPos) -> TerrainSample {
        Mix::natural(&self.land.at(at.0)).sample()
    }

    /// The biome that there is most of at a point.
    pub fn biome(&self, at: MapPos) -> Biome {
        self.land.at(at.0).biome()
    }

    /// The settlements that may reach into some tiles.
    pub fn settlements(&self, _tiles: Rect) -> Vec<Settlement> {
        Vec::new()
    }

    /// The roads that may pass through some tiles, each as a line from one settlement to another.
    pub fn roads(&self, _tiles: Rect) -> Vec<Vec<MapPos>> {
        Vec::new()
    }
}

impl Source for Generator {
    fn region(&self, coord: RegionCoord) -> RegionPlan {
        let tract = self.land.tract(Rect::sized(coord.first_tile(), IVec2::splat(REGION_TILES)));
        let sample =
            |corner: IVec2| Mix::natural(&tract.at((coord.first_tile() + corner).as_dvec2())).sample();
        RegionPlan { terrain: Some(Arc::new(Terrain::from_fn(sample))), ..RegionPlan::default() }
    }
}
