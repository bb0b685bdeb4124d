//! Copies a rectangle of another map into a document, which then owes it nothing.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use glam::IVec2;
use rayon::prelude::*;

use super::document::{CHUNK_AREA, Chunk};
use super::{Document, DocumentError, Thing, Tile};
use crate::iso::{MapPos, REGION_TILES, Rect, RegionCoord};
use crate::map::{KindId, Map, Material, RegionPlan, Relief, Terrain};

impl Document {
    /// The tiles of `area`, and all that stands on them. Its corner becomes (0, 0).
    pub fn capture(map: &Map, area: Rect) -> Result<Self, DocumentError> {
        Self::capture_reporting(map, area, &|_| {})
    }

    /// Like [`Self::capture`], telling `progress` what percentage of the regions have been made.
    pub fn capture_reporting(
        map: &Map,
        area: Rect,
        progress: &(dyn Fn(u8) + Sync),
    ) -> Result<Self, DocumentError> {
        let size = area.size().as_uvec2();
        let coords = Self::coords(size)?;
        let mut kind_of_look = vec![None; map.art.looks().count()];
        map.kinds.iter().for_each(|(id, kind)| kind_of_look[kind.look.index()] = Some(id));

        let (first, last) = (RegionCoord::of_tile(area.min), RegionCoord::of_tile(area.max - 1));
        let plan_of = |coord| {
            map.source.as_ref().filter(|_| map.bounds.touches(coord)).map(|source| source.region(coord))
        };
        let regions: Vec<_> = RegionCoord::under(area).collect();
        let made = AtomicUsize::new(0);
        let whole = |&coord: &RegionCoord| {
            let chunk = chunk_of(&plan_of(coord).unwrap_or_default(), coord, &kind_of_look);
            let made = made.fetch_add(1, Ordering::Relaxed) + 1;
            progress((100 * made / regions.len()) as u8);
            chunk
        };
        let regions: Vec<_> = regions.par_iter().map(whole).collect();
        let region = |coord: RegionCoord| &regions[Rect { min: first.0, max: last.0 + 1 }.index_of(coord.0)];

        let shifted = |coord: RegionCoord| {
            let (wanted, mut tiles) =
                (coord.tiles().shifted(area.min).intersection(area), [Tile::default(); CHUNK_AREA]);
            for at in wanted.points() {
                tiles[RegionCoord::index_within(at - area.min)] =
                    region(RegionCoord::of_tile(at)).tiles[RegionCoord::index_within(at)];
            }
            let near = RegionCoord::under(wanted).flat_map(|coord| region(coord).things.iter());
            let things = near.filter(|thing| wanted.contains(thing.tile()));
            let things = things.map(|&thing| Thing { at: thing.at - area.min * Thing::UNIT, ..thing });
            Chunk { tiles: Arc::new(tiles), things: Arc::new(things.collect()) }
        };
        let mut document = Self::of_chunks(size, coords.into_par_iter().map(shifted).collect());
        if area.contains(map.start.tile()) {
            document.start = MapPos(map.start.0 - area.min.as_dvec2());
        }
        if document.thing_count() > Self::MOST_THINGS { Err(DocumentError::Crowded) } else { Ok(document) }
    }
}

fn chunk_of(plan: &RegionPlan, coord: RegionCoord, kind_of_look: &[Option<KindId>]) -> Chunk {
    let terrain = plan.terrain.clone().unwrap_or_else(|| Arc::new(Terrain::sea()));
    let tiles = std::array::from_fn(|index| {
        let at = IVec2::new(index as i32 % REGION_TILES, index as i32 / REGION_TILES);
        let (middle, surface) = (terrain.middle_of(at), plan.surfaces.get(at));
        let heaviest = Material::ALL.into_iter().max_by_key(|&material| middle.weights[material as usize]);
        Tile {
            material: heaviest.unwrap_or(Material::Meadow),
            water: middle.water,
            elevation: terrain.relief.get(at),
            surface: (surface != middle.surface()).then_some(surface),
        }
    });
    let ground = Relief::of(Some(&terrain));
    let objects = plan.objects.iter().map(|placed| {
        Thing::new(placed.kind, coord.at(placed.at))
            .lifted(placed.z - ground.z_at(placed.at))
            .turned_to(placed.facing)
    });
    let decals = plan.decals.iter().filter_map(|decal| {
        Some(Thing::new(kind_of_look[decal.look.index()]?, coord.at(decal.at)).turned_to(decal.facing))
    });
    // Rounding must not carry one over the region's edge.
    let last = coord.tiles().max * Thing::UNIT - 1;
    let things = objects.chain(decals).map(|thing| Thing { at: thing.at.min(last), ..thing });
    Chunk { tiles: Arc::new(tiles), things: Arc::new(things.collect()) }
}
