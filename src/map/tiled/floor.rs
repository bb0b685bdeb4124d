//! Where an imported map has floors, at what heights, and what they are like to walk on.

use std::collections::BTreeSet;
use std::hash::Hash;
use std::ops::RangeInclusive;

use glam::IVec2;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::height::Height;
use super::squares::{self, SQUARES, Squares};
use super::{Result, limits};
use crate::iso::{MapPos, REGION_TILES, Rect, RegionCoord};
use crate::map::Surface;

pub const REGION: Rect = Rect { min: IVec2::ZERO, max: IVec2::splat(REGION_TILES) };

/// Lines of sight are tried against every height of floor. Floors at further heights are only pictures.
const MAX_HEIGHTS: usize = 1 << 10;

/// Floors are kept only for regions that hold something, however far apart those are.
#[derive(Default)]
pub struct Floor {
    regions: FxHashMap<RegionCoord, FloorRegion>,
    /// The top of every floor. If there is none, all of the map counts as ground.
    heights: BTreeSet<Height>,
}

struct FloorRegion {
    tiles: Vec<GroundTile>,
    /// The floors above the ground in each tile that has any, the lowest first.
    raised: Vec<SmallVec<[TileFloor; 1]>>,
}

#[derive(Clone, Copy, Default)]
struct GroundTile {
    squares: Squares,
    walls: Squares,
    surface: Surface,
    /// The tile's place in its region's `raised`.
    raised: Option<u16>,
}

/// The vertical extent of a floor.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slab {
    pub top: Height,
    pub underside: Height,
    /// Whether it is one step of a flight of stairs.
    pub is_tread: bool,
}

/// A floor within one tile.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TileFloor {
    slab: Slab,
    squares: Squares,
    walls: Squares,
}

/// All the floors of one tile.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct FloorStack<'a> {
    ground: TileFloor,
    raised: &'a [TileFloor],
}

/// A floor over one square that has room above it. Its slab takes in those under it that have none.
#[derive(Clone, Copy)]
pub struct Level {
    pub slab: Slab,
    pub is_wall: bool,
}

/// The levels of one square, the lowest first.
pub type SquareLevels = SmallVec<[Level; 4]>;

/// Whether a tile is one of a square of four that all pass a test, as those of a terrace are and of a wall are not.
pub fn is_in_two_by_two(tile: IVec2, test: impl Fn(IVec2) -> bool) -> bool {
    let two_by_two = |first: IVec2| Rect::sized(first, IVec2::splat(2)).points();
    two_by_two(tile - 1).any(|first| two_by_two(first).all(&test))
}

impl Floor {
    /// Lays some of the sixteen squares that start at `first`.
    pub fn lay(&mut self, first: IVec2, squares: Squares, slab: Slab) -> Result<()> {
        squares.across_tiles(first).try_for_each(|(tile, squares)| self.lay_in_tile(tile, squares, slab))
    }

    pub fn lay_square(&mut self, square: IVec2, slab: Slab) -> Result<()> {
        self.lay_in_tile(squares::tile_of(square), Squares::only(square), slab)
    }

    /// Takes some squares away from each of a tile's floors whose top is among `tops`.
    pub fn remove(&mut self, tile: IVec2, squares: Squares, tops: RangeInclusive<Height>) {
        if let Some(region) = self.regions.get_mut(&RegionCoord::of_tile(tile))
            && tops.contains(&Height::ZERO)
        {
            let ground = &mut region.tiles[RegionCoord::index_within(tile)];
            ground.squares = ground.squares & !squares;
        }
        for floor in self.raised_mut(tile).filter(|floor| tops.contains(&floor.slab.top)) {
            floor.squares = floor.squares & !squares;
        }
    }

    pub fn set_surface(&mut self, tile: IVec2, surface: Surface) -> Result<()> {
        self.region_mut(tile)?.tiles[RegionCoord::index_within(tile)].surface = surface;
        Ok(())
    }

    /// Makes some squares of a tile's floor at `top` solid.
    pub fn block(&mut self, tile: IVec2, squares: Squares, top: Height) -> Result<()> {
        if top == Height::ZERO {
            self.region_mut(tile)?.tiles[RegionCoord::index_within(tile)].walls |= squares;
        }
        for floor in self.raised_mut(tile).filter(|floor| floor.slab.top == top) {
            floor.walls |= squares;
        }
        Ok(())
    }

    /// The top of every floor, the lowest first.
    pub fn heights(&self) -> impl DoubleEndedIterator<Item = Height> {
        self.heights.iter().copied()
    }

    /// The tops of a square's floors, covered or not, the lowest first.
    pub fn tops(&self, square: IVec2) -> impl DoubleEndedIterator<Item = Height> {
        self.stack(squares::tile_of(square)).over(square).map(|floor| floor.slab.top)
    }

    /// The floor that shows where the ground's point `at` would, of those no lower than `least`.
    pub fn seen_at(&self, at: MapPos, least: Height) -> Option<Height> {
        // Along a line of sight, a point that is one z higher lies one tile nearer on each axis.
        let is_there =
            |&top: &Height| self.tops(squares::square_at(MapPos(at.0 + top.z()))).any(|own| own == top);
        self.heights.range(least..).rev().copied().find(is_there)
    }

    /// The floors of a square that have room above them.
    pub fn levels(&self, square: IVec2) -> SquareLevels {
        self.stack(squares::tile_of(square)).levels(square)
    }

    /// Divides some of a tile's squares into parts that each have the same floors all over, and gives a square of each.
    pub fn parts(&self, tile: IVec2, squares: Squares) -> impl Iterator<Item = (IVec2, Squares)> + use<> {
        self.stack(tile).parts(squares).into_iter().map(move |part| (SQUARES * tile + part.first(), part))
    }

    /// The squares of a tile that stop walkers on the ground, apart from those that a raised floor fills.
    pub fn ground_walls(&self, tile: IVec2) -> Squares {
        let stack = self.stack(tile);
        if stack.raised.is_empty() {
            return stack.ground.walls | !stack.ground.squares;
        }
        let stops = |lowest: &Level| lowest.slab.top == Height::ZERO && lowest.is_wall;
        let parts = stack.parts(Squares::ALL).into_iter();
        parts
            .filter(|part| stack.levels(part.first()).first().is_none_or(stops))
            .fold(Squares::NONE, |all, part| all | part)
    }

    pub fn surface(&self, tile: IVec2) -> Surface {
        if self.ground_walls(tile) == Squares::ALL { Surface::Blocked } else { self.tile(tile).0.surface }
    }

    /// The height of a tile's top floor, if all of that is level and can be walked on.
    pub fn open_top(&self, tile: IVec2) -> Option<Height> {
        let mut uncovered = Squares::ALL;
        let mut highest = None;
        for TileFloor { slab, squares, walls } in self.stack(tile).all().rev() {
            let shown = squares & uncovered;
            if shown == Squares::NONE {
                continue;
            }
            if shown & walls != Squares::NONE || *highest.get_or_insert(slab.top) - slab.top > Height::SLACK {
                return None;
            }
            uncovered = uncovered & !shown;
        }
        highest.filter(|_| uncovered == Squares::NONE)
    }

    /// Whether every square of some tiles has the same floors.
    pub fn is_same_across(&self, tiles: Rect) -> bool {
        let first = self.stack(tiles.min);
        first.parts(Squares::ALL).len() == 1 && tiles.points().all(|tile| self.stack(tile) == first)
    }

    /// A value that is equal for two rectangles of tiles only if they have the same floors.
    pub fn fingerprint(&self, tiles: Rect) -> impl Eq + Hash {
        Vec::from_iter(tiles.points().map(|tile| self.stack(tile)))
    }

    /// Whether a tile's region holds something.
    pub fn holds(&self, tile: IVec2) -> bool {
        self.regions.contains_key(&RegionCoord::of_tile(tile))
    }

    /// The tiles of the regions that hold something.
    pub fn tiles(&self) -> impl Iterator<Item = IVec2> {
        self.regions.keys().flat_map(|coord| coord.tiles().points())
    }

    /// The regions that have a floor above the ground.
    pub fn raised_regions(&self) -> impl Iterator<Item = RegionCoord> {
        self.regions.iter().filter(|(_, region)| !region.raised.is_empty()).map(|(&coord, _)| coord)
    }

    pub fn is_raised(&self, tile: IVec2) -> bool {
        !self.tile(tile).1.is_empty()
    }

    fn lay_in_tile(&mut self, tile: IVec2, squares: Squares, slab: Slab) -> Result<()> {
        if !self.heights.contains(&slab.top) {
            if self.heights.len() >= MAX_HEIGHTS {
                return Ok(());
            }
            self.heights.insert(slab.top);
        }
        let FloorRegion { tiles, raised } = self.region_mut(tile)?;
        let ground = &mut tiles[RegionCoord::index_within(tile)];
        if slab.top == Height::ZERO {
            ground.squares |= squares;
            return Ok(());
        }
        let place = *ground.raised.get_or_insert_with(|| {
            raised.push(SmallVec::new());
            raised.len() as u16 - 1
        });
        let floors = &mut raised[usize::from(place)];
        match floors.binary_search_by_key(&slab, |floor| floor.slab) {
            Ok(known) => floors[known].squares |= squares,
            Err(place) => floors.insert(place, TileFloor { slab, squares, walls: Squares::NONE }),
        }
        Ok(())
    }

    fn stack(&self, tile: IVec2) -> FloorStack<'_> {
        let (GroundTile { squares, walls, .. }, raised) = self.tile(tile);
        let squares = if self.heights.is_empty() { Squares::ALL } else { squares };
        FloorStack { ground: TileFloor { slab: Slab::default(), squares, walls }, raised }
    }

    /// A tile's ground, and its raised floors.
    fn tile(&self, tile: IVec2) -> (GroundTile, &[TileFloor]) {
        let Some(region) = self.regions.get(&RegionCoord::of_tile(tile)) else { return Default::default() };
        let ground = region.tiles[RegionCoord::index_within(tile)];
        (ground, ground.raised.map_or(&[], |place| &region.raised[usize::from(place)]))
    }

    fn raised_mut(&mut self, tile: IVec2) -> impl Iterator<Item = &mut TileFloor> {
        let floors = self.regions.get_mut(&RegionCoord::of_tile(tile)).and_then(|region| {
            let place = region.tiles[RegionCoord::index_within(tile)].raised?;
            Some(&mut region.raised[usize::from(place)])
        });
        floors.into_iter().flatten()
    }

    fn region_mut(&mut self, tile: IVec2) -> Result<&mut FloorRegion> {
        limits::REGIONS.check(self.regions.len() as u64 + u64::from(!self.holds(tile)))?;
        Ok(self.regions.entry(RegionCoord::of_tile(tile)).or_insert_with(|| FloorRegion {
            tiles: vec![GroundTile::default(); REGION.area() as usize],
            raised: Vec::new(),
        }))
    }
}

impl FloorStack<'_> {
    /// Every floor, the lowest first.
    fn all(self) -> impl DoubleEndedIterator<Item = TileFloor> {
        std::iter::once(self.ground).chain(self.raised.iter().copied())
    }

    /// The floors that hold a square, the lowest first.
    fn over(self, square: IVec2) -> impl DoubleEndedIterator<Item = TileFloor> {
        self.all().filter(move |floor| floor.squares.has(square))
    }

    fn levels(self, square: IVec2) -> SquareLevels {
        let mut levels = SquareLevels::new();
        for TileFloor { mut slab, walls, .. } in self.over(square) {
            while let Some(covered) =
                levels.last().filter(|below| slab.underside < below.slab.top + Height::HEADROOM)
            {
                slab.underside = slab.underside.min(covered.slab.underside);
                levels.pop();
            }
            if levels.is_empty() {
                slab.underside = Height::ZERO;
            }
            levels.push(Level { slab, is_wall: walls.has(square) });
        }
        levels
    }

    /// Cuts `squares` along every edge of a floor or of its walls.
    fn parts(self, squares: Squares) -> SmallVec<[Squares; 16]> {
        let mut parts = SmallVec::from_slice(&[squares]);
        for edge in self.all().flat_map(|floor| [floor.squares, floor.walls]) {
            for index in 0..parts.len() {
                let (inside, outside) = (parts[index] & edge, parts[index] & !edge);
                if inside != Squares::NONE && outside != Squares::NONE {
                    parts[index] = inside;
                    parts.push(outside);
                }
            }
        }
        parts
    }
}
