//! Turns a document's tiles and things into regions for a world.

use std::sync::Arc;

use glam::IVec2;

use super::{Document, Tile};
use crate::art::Catalog;
use crate::iso::{Rect, RegionCoord};
use crate::map::{
    Backdrop, Bounds, Decal, Kinds, Map, Material, Placement, RegionPlan, Relief, Source, Surface, Surfaces,
    Terrain, TerrainSample,
};

/// A map is an island, with this many tiles of beach and sea floor around it.
const SHORE_TILES: i32 = 10;
/// How much deeper the water gets with each of them.
const SHORE_SLOPE: i32 = 24;

/// A floor bridges water if its base is less than this high, in z. A higher one is walked on anyway, or under.
const BRIDGE_LIFT: f32 = 1.25;

struct Planner {
    document: Document,
    kinds: Kinds,
}

impl Document {
    /// How many tiles away a change to one can alter the terrain.
    const BLEND_TILES: i32 = 2;

    /// A map to play on. `kinds` must be those that its things are of.
    pub fn into_map(self, art: impl Into<Arc<Catalog>>, kinds: Kinds) -> Map {
        let bounds = Bounds::of_tiles(self.bounds().grown(SHORE_TILES));
        Map {
            start: self.start,
            start_lift: self.start_lift,
            backdrop: Backdrop::Sea,
            source: Some(self.into_source(kinds.clone())),
            ..Map::blank(art, kinds, bounds)
        }
    }

    /// The maker of its regions, as [`crate::World::revise`] takes it.
    pub fn into_source(self, kinds: Kinds) -> Arc<dyn Source> {
        Arc::new(Planner { document: self, kinds })
    }

    /// The tiles of a world whose terrain may depend on those of `area`. A floor that comes or goes
    /// changes all of its [`super::Thing::floored_tiles`].
    pub fn reach_of(&self, area: Rect) -> Rect {
        let is_inland = self.bounds().grown(-1).intersection(area) == area;
        area.grown(Self::BLEND_TILES + if is_inland { 0 } else { SHORE_TILES })
    }

    fn plan(&self, coord: RegionCoord, kinds: &Kinds) -> RegionPlan {
        let around = coord.tiles().grown(Self::BLEND_TILES);
        let tiles: Vec<_> = around.points().map(|tile| self.tile_or_shore(tile)).collect();
        let tile = |local: IVec2| tiles[around.index_of(coord.first_tile() + local)];
        let mut terrain = Terrain::from_fn(|corner| sample(|offset| tile(corner + offset)));
        terrain.relief = Relief::from_fn(|local| tile(local).elevation);
        let mut surfaces =
            Surfaces::from_fn(|local| tile(local).surface.unwrap_or_else(|| terrain.surface(local)));
        if !terrain.waters().is_empty() {
            for local in self.bridged_tiles(coord, kinds) {
                if tile(local).surface.is_none() && terrain.middle_of(local).water >= TerrainSample::SHORE {
                    surfaces.set(local, Surface::Road);
                }
            }
        }

        let mut plan = RegionPlan { surfaces, ..RegionPlan::default() };
        for thing in self.things_in(coord.tiles()) {
            let (at, facing, kind) = (coord.local(thing.position()), thing.facing, &kinds[thing.kind]);
            if kind.is_decal && thing.lift == 0 {
                plan.decals.push(Decal { look: kind.look, at, facing });
            } else {
                let z = terrain.relief.z_at(at) + thing.height();
                plan.objects.push(Placement { z, ..Placement::new(thing.kind, at, facing) });
            }
        }
        RegionPlan { terrain: Some(Arc::new(terrain)), ..plan }
    }

    /// The tiles of a region, counted from its corner, that have a low floor on them.
    fn bridged_tiles(&self, coord: RegionCoord, kinds: &Kinds) -> impl Iterator<Item = IVec2> {
        let sizes = kinds.iter().filter_map(|(_, kind)| kind.floor);
        let reach = sizes.map(|size| size.max_element() as i32 / 2 + 1).max().unwrap_or(0);
        let low = self.things_in(coord.tiles().grown(reach)).filter(|thing| thing.height() < BRIDGE_LIFT);
        low.flat_map(move |thing| {
            thing.floored_tiles(kinds).intersection(coord.tiles()).shifted(-coord.first_tile()).points()
        })
    }

    fn tile_or_shore(&self, at: IVec2) -> Tile {
        let (nearest, edge) = (at.clamp(IVec2::ZERO, self.bounds().max - 1), self.tile(at));
        if nearest == at {
            return edge;
        }
        let distance = (at - nearest).as_vec2().length();
        let water = (f32::from(Tile::DRY) + SHORE_SLOPE as f32 * distance) as u8;
        Tile::of_water(water.max(edge.water.saturating_add(water - Tile::DRY)))
    }
}

impl Source for Planner {
    fn region(&self, coord: RegionCoord) -> RegionPlan {
        self.document.plan(coord, &self.kinds)
    }
}

/// The ground at a corner, from the tiles at offsets from it.
///
/// A plain average would lose a path or a stream that is one tile wide. So a tile counts for more where
/// its sort is rare nearby, which leaves the edge of a large area on its tiles' edges.
fn sample(tile: impl Fn(IVec2) -> Tile) -> TerrainSample {
    let touching = [IVec2::NEG_ONE, IVec2::NEG_X, IVec2::NEG_Y, IVec2::ZERO].map(&tile);
    let shares = |sort: fn(Tile) -> u8| {
        if touching.iter().all(|&tile| sort(tile) == sort(touching[0])) {
            return [0.25; 4];
        }
        let nearby = || Rect::default().grown(Document::BLEND_TILES).points().map(&tile);
        let rarities = touching
            .map(|own| (nearby().filter(|&other| sort(other) == sort(own)).count() as f32).sqrt().recip());
        rarities.map(|rarity| rarity / rarities.iter().sum::<f32>())
    };
    let (mut weights, mut water) = ([0.5; Material::COUNT], 0.5);
    let (of_ground, of_water) = (shares(|tile| tile.material as u8), shares(|tile| tile.is_wet().into()));
    for (index, tile) in touching.into_iter().enumerate() {
        weights[tile.material as usize] += 255.0 * of_ground[index];
        water += f32::from(tile.water) * of_water[index];
    }
    TerrainSample { weights: weights.map(|weight| weight as u8), water: water as u8 }
}
