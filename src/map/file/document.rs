//! A whole map in memory, as squares that copies share until one of them is changed.

use std::sync::Arc;

use glam::{IVec2, UVec2};

use super::{DocumentError, Thing, Tile};
use crate::iso::{MapPos, REGION_TILES, Rect, RegionCoord};

pub(super) const CHUNK_AREA: usize = (REGION_TILES * REGION_TILES) as usize;

/// A map that can be edited. A clone costs about a microsecond, so an undo step, a preview and a
/// save in the background are each just one.
#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    size: IVec2,
    /// Where the player starts.
    pub start: MapPos,
    /// And how far above the ground, in z.
    pub start_lift: f32,
    pub(super) rows: Vec<Arc<Vec<Chunk>>>,
}

/// What one region holds. Its tiles past the map's edge are never changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Chunk {
    pub tiles: Arc<[Tile; CHUNK_AREA]>,
    pub things: Arc<Vec<Thing>>,
}

impl Document {
    /// The most tiles along a side.
    pub const LONGEST_SIDE: u32 = 8192;
    /// The most things that a file may hold.
    pub const MOST_THINGS: usize = 20_000_000;

    /// A level meadow.
    pub fn blank(size: UVec2) -> Result<Self, DocumentError> {
        let meadow = Chunk { tiles: Arc::new([Tile::default(); CHUNK_AREA]), things: Arc::default() };
        Ok(Self::of_chunks(size, vec![meadow; Self::coords(size)?.len()]))
    }

    /// The chunks of a map of `size`, row by row.
    pub(super) fn coords(size: UVec2) -> Result<Vec<RegionCoord>, DocumentError> {
        if size.min_element() == 0 || size.max_element() > Self::LONGEST_SIDE {
            return Err(DocumentError::Size);
        }
        Ok(RegionCoord::under(Rect::sized(IVec2::ZERO, size.as_ivec2())).collect())
    }

    pub(super) fn of_chunks(size: UVec2, chunks: Vec<Chunk>) -> Self {
        let rows = chunks.chunks(size.x.div_ceil(REGION_TILES as u32) as usize);
        let size = size.as_ivec2();
        Self {
            size,
            start: MapPos::center_of(size / 2),
            start_lift: 0.0,
            rows: rows.map(|row| Arc::new(row.to_vec())).collect(),
        }
    }

    /// Its tiles, which start at (0, 0).
    pub fn bounds(&self) -> Rect {
        Rect::sized(IVec2::ZERO, self.size)
    }

    /// A tile. One outside the map reads as the nearest inside.
    pub fn tile(&self, tile: IVec2) -> Tile {
        let tile = tile.clamp(IVec2::ZERO, self.size - 1);
        self.chunk(RegionCoord::of_tile(tile)).tiles[RegionCoord::index_within(tile)]
    }

    /// The height of the ground at a point.
    pub fn ground_z(&self, point: MapPos) -> f32 {
        self.tile(point.tile()).elevation.z_at(MapPos::center_of(point.tile()).to(point))
    }

    /// Calls `edit` for each tile of `area` that is on the map.
    pub fn edit_tiles(&mut self, area: Rect, mut edit: impl FnMut(IVec2, &mut Tile)) {
        let area = area.intersection(self.bounds());
        for coord in RegionCoord::under(area) {
            let tiles = Arc::make_mut(&mut self.chunk_mut(coord).tiles);
            area.intersection(coord.tiles())
                .points()
                .for_each(|at| edit(at, &mut tiles[RegionCoord::index_within(at)]));
        }
    }

    /// The things whose middles are in `area`.
    pub fn things_in(&self, area: Rect) -> impl Iterator<Item = Thing> {
        let chunks = RegionCoord::under(area.intersection(self.bounds())).map(|coord| self.chunk(coord));
        chunks.flat_map(|chunk| chunk.things.iter().copied()).filter(move |thing| area.contains(thing.tile()))
    }

    /// How many things it holds.
    pub fn thing_count(&self) -> usize {
        self.chunks().map(|chunk| chunk.things.len()).sum()
    }

    /// Adds a thing, unless it is off the map, and says whether it did.
    /// One on the line of the far edge is moved a 256th of a tile inside it.
    pub fn add(&mut self, mut thing: Thing) -> bool {
        thing.at -= IVec2::from(thing.at.cmpeq(self.size * Thing::UNIT));
        let fits = self.bounds().contains(thing.tile()) && thing.lift <= Thing::HIGHEST_LIFT;
        if fits {
            Arc::make_mut(&mut self.chunk_mut(RegionCoord::of_tile(thing.tile())).things).push(thing);
        }
        fits
    }

    /// Removes the things in `area` that pass `goes`.
    pub fn remove_where(&mut self, area: Rect, goes: impl Fn(Thing) -> bool) {
        let goes = |thing: &Thing| area.contains(thing.tile()) && goes(*thing);
        for coord in RegionCoord::under(area.intersection(self.bounds())) {
            if self.chunk(coord).things.iter().any(goes) {
                Arc::make_mut(&mut self.chunk_mut(coord).things).retain(|thing| !goes(thing));
            }
        }
    }

    /// Row by row.
    pub(super) fn chunks(&self) -> impl Iterator<Item = &Chunk> {
        self.rows.iter().flat_map(|row| row.iter())
    }

    pub(super) fn chunk(&self, RegionCoord(coord): RegionCoord) -> &Chunk {
        &self.rows[coord.y as usize][coord.x as usize]
    }

    pub(super) fn chunk_mut(&mut self, RegionCoord(coord): RegionCoord) -> &mut Chunk {
        &mut Arc::make_mut(&mut self.rows[coord.y as usize])[coord.x as usize]
    }
}
