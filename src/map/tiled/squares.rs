//! Floors and collision shapes are kept as squares, sixteen to a tile.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

use glam::{IVec2, Vec2};

use crate::iso::{MapPos, Rect};

/// How many lie along a tile's side.
pub const SQUARES: i32 = 4;

/// The squares of the tile at the origin.
pub const TILE: Rect = Rect { min: IVec2::ZERO, max: IVec2::splat(SQUARES) };

/// Some of one tile's squares: a bit for each, row by row.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Squares(u16);

pub fn tile_of(square: IVec2) -> IVec2 {
    square.div_euclid(TILE.max)
}

pub fn square_at(point: MapPos) -> IVec2 {
    (point.0 * f64::from(SQUARES)).floor().as_ivec2()
}

/// The first of the sixteen squares that lie most nearly around a point.
pub fn first_around(middle: MapPos) -> IVec2 {
    square_at(MapPos(middle.0 - 0.5 + 0.5 / f64::from(SQUARES)))
}

impl Squares {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u16::MAX);

    /// One square of the map, within its own tile.
    pub fn only(square: IVec2) -> Self {
        Self(1 << TILE.index_of(square.rem_euclid(TILE.max)))
    }

    /// Those of a tile that pass a test, which is given each one's place on the map.
    pub fn of_tile(tile: IVec2, mut test: impl FnMut(IVec2) -> bool) -> Self {
        let passing = Self::ALL.in_tile(tile).filter(|&square| test(square));
        Self(passing.map(|square| Self::only(square).0).sum())
    }

    pub fn has(self, square: IVec2) -> bool {
        self & Self::only(square) != Self::NONE
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// The first one's place in its tile. There must be one.
    pub fn first(self) -> IVec2 {
        let first = self.0.trailing_zeros() as i32;
        IVec2::new(first % SQUARES, first / SQUARES)
    }

    /// The tiles that they fall in, and on which squares, if their own tile is moved to start at the square `first`.
    pub fn across_tiles(self, first: IVec2) -> impl Iterator<Item = (IVec2, Self)> {
        let tiles = Rect { min: tile_of(first), max: tile_of(first + SQUARES - 1) + 1 };
        let parts = tiles.points().map(move |tile| (tile, self.moved(first - SQUARES * tile)));
        parts.filter(|&(_, squares)| squares != Self::NONE)
    }

    /// The tiles that a rectangle of squares falls in, and on which of their squares.
    pub fn within(rect: Rect) -> impl Iterator<Item = (IVec2, Self)> {
        let tiles = Rect { min: tile_of(rect.min), max: tile_of(rect.max - 1) + 1 };
        tiles.points().map(move |tile| {
            let [from_first, to_last] = [
                (rect.min - SQUARES * tile).max(IVec2::ZERO),
                (rect.max - SQUARES * (tile + 1)).min(IVec2::ZERO),
            ];
            (tile, Self::ALL.moved(from_first) & Self::ALL.moved(to_last))
        })
    }

    /// Those that stay within the tile, after a move of less than its side.
    fn moved(self, by: IVec2) -> Self {
        let shifted = |bits: u16, places: i32| if places < 0 { bits >> -places } else { bits << places };
        let kept_columns = 0x1111 * (shifted(0xf, -by.x) & 0xf);
        Self(shifted(self.0 & kept_columns, SQUARES * by.y + by.x))
    }

    /// Each one's place on the map, if they are those of `tile`.
    pub fn in_tile(self, tile: IVec2) -> impl Iterator<Item = IVec2> {
        TILE.shifted(SQUARES * tile).points().filter(move |&square| self.has(square))
    }

    /// They as a few boxes: each one's middle within the tile, and its size in squares.
    pub fn boxes(mut self) -> impl Iterator<Item = (Vec2, IVec2)> {
        let within = |rect: Rect| Self::of_tile(IVec2::ZERO, |square| rect.contains(square));
        std::iter::from_fn(move || {
            if self == Self::NONE {
                return None;
            }
            let mut rect = Rect::of_point(self.first());
            for step in IVec2::AXES {
                while let larger = (Rect { max: rect.max + step, ..rect })
                    && TILE.contains(larger.max - 1)
                    && within(larger) & !self == Self::NONE
                {
                    rect = larger;
                }
            }
            self = self & !within(rect);
            Some(((rect.min + rect.max).as_vec2() / (2 * SQUARES) as f32, rect.size()))
        })
    }
}

impl BitAnd for Squares {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Squares {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Squares {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Not for Squares {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moved_squares_fall_in_the_tiles_that_hold_them() {
        let mut rng = fastrand::Rng::with_seed(1);
        for first in TILE.grown(5).points() {
            let squares = Squares(rng.u16(..));
            let mut found =
                Vec::from_iter(squares.across_tiles(first).flat_map(|(tile, part)| part.in_tile(tile)));
            found.sort_by_key(|square| (square.y, square.x));
            assert_eq!(found, Vec::from_iter(squares.in_tile(IVec2::ZERO).map(|square| first + square)));
        }
    }
}
