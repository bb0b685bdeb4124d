//! Where an imported map has floors, at what heights, and what they are like to walk on.

use std::collections::BTreeSet;

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::height::Height;
use super::squares::{self, SQUARES, Squares};
use super::{Result, limits};
use crate::iso::{MapPos, REGION_TILES, Rect, RegionCoord};
use crate::map::Surface;

pub const REGION: Rect = Rect { min: IVec2::ZERO, max: IVec2::splat(REGION_TILES) };

/// The ground is kept only for regions that hold something, however far apart those are.
#[derive(Default)]
pub struct Floor {
    ground: FxHashMap<RegionCoord, Vec<GroundTile>>,
    /// The floors above the ground in each tile, the lowest first.
    raised: FxHashMap<IVec2, Vec<Deck>>,
    /// The top of every floor. If there is none, all of the map counts as ground.
    heights: BTreeSet<Height>,
}

#[derive(Clone, Copy, Default)]
struct GroundTile {
    squares: Squares,
    walls: Squares,
    surface: Surface,
}

/// The vertical extent of a floor.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slab {
    pub top: Height,
    pub underside: Height,
    /// Whether it is one step of a flight of stairs.
    pub is_tread: bool,
}

/// A floor within one tile.
#[derive(Clone, Copy, PartialEq)]
struct Deck {
    slab: Slab,
    squares: Squares,
    walls: Squares,
}

/// A floor over one square that has room above it. Its slab takes in those under it that have none.
#[derive(Clone, Copy)]
pub struct Level {
    pub slab: Slab,
    pub is_wall: bool,
}

impl Floor {
    /// Lays some of the sixteen squares that start at `first`.
    pub fn lay(&mut self, first: IVec2, squares: Squares, slab: Slab) -> Result<()> {
        if first % SQUARES == IVec2::ZERO {
            return self.lay_in_tile(first / SQUARES, squares, slab);
        }
        squares.in_tile(IVec2::ZERO).try_for_each(|square| self.lay_square(first + square, slab))
    }

    pub fn lay_square(&mut self, square: IVec2, slab: Slab) -> Result<()> {
        self.lay_in_tile(squares::tile_of(square), Squares::only(square), slab)
    }

    /// Takes away a square's floors that are above `low` and no higher than `high`.
    pub fn cut(&mut self, square: IVec2, low: Height, high: Height) {
        for deck in self.raised.get_mut(&squares::tile_of(square)).into_iter().flatten() {
            if low < deck.slab.top && deck.slab.top <= high {
                deck.squares = deck.squares & !Squares::only(square);
            }
        }
    }

    pub fn set_surface(&mut self, tile: IVec2, surface: Surface) -> Result<()> {
        self.edit(tile, |ground| ground.surface = surface)
    }

    /// Makes all of a tile's ground solid.
    pub fn block_ground(&mut self, tile: IVec2) -> Result<()> {
        self.edit(tile, |ground| ground.walls = Squares::ALL)
    }

    /// Makes a square of the floor at `top` solid.
    pub fn block(&mut self, square: IVec2, top: Height) -> Result<()> {
        let tile = squares::tile_of(square);
        if top == Height::ZERO {
            return self.edit(tile, |ground| ground.walls |= Squares::only(square));
        }
        for deck in self.raised.get_mut(&tile).into_iter().flatten().filter(|deck| deck.slab.top == top) {
            deck.walls |= Squares::only(square);
        }
        Ok(())
    }

    /// The top of every floor, the lowest first.
    pub fn heights(&self) -> impl DoubleEndedIterator<Item = Height> {
        self.heights.iter().copied()
    }

    /// The tops of a square's floors, covered or not, the lowest first.
    pub fn tops(&self, square: IVec2) -> impl DoubleEndedIterator<Item = Height> {
        self.decks(square).map(|deck| deck.slab.top)
    }

    /// The floor that shows where the ground's point `at` would, of those no lower than `least`.
    pub fn seen_at(&self, at: MapPos, least: Height) -> Option<Height> {
        // Along a line of sight, a point that is one z higher lies one tile nearer on each axis.
        let is_there =
            |&top: &Height| self.tops(squares::square_at(MapPos(at.0 + top.z()))).any(|own| own == top);
        self.heights.range(least..).rev().copied().find(is_there)
    }

    /// The floors of a square that have room above them, the lowest first.
    pub fn levels(&self, square: IVec2) -> Vec<Level> {
        let mut levels: Vec<Level> = Vec::new();
        for Deck { mut slab, walls, .. } in self.decks(square) {
            while let Some(covered) =
                levels.pop_if(|below| slab.underside < below.slab.top + Height::HEADROOM)
            {
                slab.underside = slab.underside.min(covered.slab.underside);
            }
            if levels.is_empty() {
                slab.underside = Height::ZERO;
            }
            levels.push(Level { slab, is_wall: walls.has(square) });
        }
        levels
    }

    /// The squares of a tile that stop walkers on the ground, apart from those that a raised floor fills.
    pub fn ground_walls(&self, tile: IVec2) -> Squares {
        if self.is_raised(tile) {
            let stops = |lowest: &Level| lowest.slab.top == Height::ZERO && lowest.is_wall;
            return Squares::of_tile(tile, |square| self.levels(square).first().is_none_or(stops));
        }
        let Deck { squares, mut walls, .. } = self.ground_deck(tile);
        walls |= !squares;
        walls
    }

    pub fn surface(&self, tile: IVec2) -> Surface {
        if self.ground_walls(tile) == Squares::ALL {
            Surface::Blocked
        } else {
            self.ground_tile(tile).surface
        }
    }

    /// The height of a tile's top floor, if all of that is level and can be walked on.
    pub fn open_top(&self, tile: IVec2) -> Option<Height> {
        if !self.is_raised(tile) {
            return (self.ground_walls(tile) == Squares::NONE).then_some(Height::ZERO);
        }
        let (mut lowest, mut highest) = (Height::MAX, Height::ZERO);
        for square in Squares::ALL.in_tile(tile) {
            let Deck { slab, .. } = self.decks(square).next_back().filter(|deck| !deck.walls.has(square))?;
            lowest = lowest.min(slab.top);
            highest = highest.max(slab.top);
        }
        (highest - lowest <= Height::SLACK).then_some(highest)
    }

    /// Whether a tile has the same floors all over, and its four neighbours have them too.
    pub fn is_interior(&self, tile: IVec2) -> bool {
        let is_whole = |squares| [Squares::NONE, Squares::ALL].contains(&squares);
        let decks = |tile| [self.ground_deck(tile)].into_iter().chain(self.raised_decks(tile));
        decks(tile).all(|deck| is_whole(deck.squares) && is_whole(deck.walls))
            && IVec2::AXES
                .into_iter()
                .flat_map(|axis| [axis, -axis])
                .all(|step| decks(tile + step).eq(decks(tile)))
    }

    /// Whether a tile's region holds something.
    pub fn holds(&self, tile: IVec2) -> bool {
        self.ground.contains_key(&RegionCoord::of_tile(tile))
    }

    /// The tiles of the regions that hold something.
    pub fn tiles(&self) -> impl Iterator<Item = IVec2> {
        self.ground.keys().flat_map(|coord| REGION.shifted(coord.first_tile()).points())
    }

    /// The tiles that have a floor above the ground.
    pub fn raised_tiles(&self) -> impl Iterator<Item = IVec2> {
        self.raised.keys().copied()
    }

    pub fn is_raised(&self, tile: IVec2) -> bool {
        self.raised.contains_key(&tile)
    }

    fn lay_in_tile(&mut self, tile: IVec2, squares: Squares, slab: Slab) -> Result<()> {
        if squares == Squares::NONE {
            return Ok(());
        }
        self.heights.insert(slab.top);
        limits::FLOOR_HEIGHTS.check(self.heights.len() as u64)?;
        let is_ground = slab.top == Height::ZERO;
        self.edit(tile, |ground| ground.squares |= if is_ground { squares } else { Squares::NONE })?;
        if !is_ground {
            let decks = self.raised.entry(tile).or_default();
            match decks.binary_search_by_key(&slab, |deck| deck.slab) {
                Ok(known) => decks[known].squares |= squares,
                Err(place) => decks.insert(place, Deck { slab, squares, walls: Squares::NONE }),
            }
        }
        limits::RAISED_CELLS.check(self.raised.len() as u64)
    }

    /// Those that hold a square, the lowest first.
    fn decks(&self, square: IVec2) -> impl DoubleEndedIterator<Item = Deck> {
        let tile = squares::tile_of(square);
        let all = [self.ground_deck(tile)].into_iter().chain(self.raised_decks(tile));
        all.filter(move |deck| deck.squares.has(square))
    }

    fn raised_decks(&self, tile: IVec2) -> impl DoubleEndedIterator<Item = Deck> {
        self.raised.get(&tile).into_iter().flatten().copied()
    }

    fn ground_deck(&self, tile: IVec2) -> Deck {
        let GroundTile { squares, walls, .. } = self.ground_tile(tile);
        Deck {
            slab: Slab::default(),
            squares: if self.heights.is_empty() { Squares::ALL } else { squares },
            walls,
        }
    }

    fn ground_tile(&self, tile: IVec2) -> GroundTile {
        let tiles = self.ground.get(&RegionCoord::of_tile(tile));
        tiles.map_or_else(GroundTile::default, |tiles| tiles[RegionCoord::index_within(tile)])
    }

    fn edit(&mut self, tile: IVec2, change: impl FnOnce(&mut GroundTile)) -> Result<()> {
        let tiles = self.ground.entry(RegionCoord::of_tile(tile));
        let tiles = tiles.or_insert_with(|| vec![GroundTile::default(); REGION.area() as usize]);
        change(&mut tiles[RegionCoord::index_within(tile)]);
        limits::REGIONS.check(self.ground.len() as u64)
    }
}
