//! Joins levels by the stairs that lie between them.

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::Result;
use super::floor::{Floor, Slab};
use super::height::Height;
use super::layers::MapLayer;
use super::outline::{Outline, Wedge};
use super::squares::{self, SQUARES, Squares, TILE};
use super::tilesets::{TileRef, Tilesets};
use crate::map::Side;

/// A property, a class or a word in a name that marks stairs.
const STAIRS: [&str; 9] =
    ["stairs", "stair", "staircase", "stairway", "steps", "ramp", "ramps", "slope", "ladder"];

/// The most tiles in one flight.
const MAX_FLIGHT_TILES: usize = 64;

/// Steep stairs need more treads than their own tiles hold, and may jut this many squares onto the floor below.
const MAX_EXTRA_TREADS: i32 = 3;

/// What a tile says of the stairs that it may be.
#[derive(Clone, Copy)]
pub struct StairHint {
    /// Whether a property, a class or a name calls it stairs. Otherwise only its outline does.
    pub is_named: bool,
    pub wedge: Option<Wedge>,
}

/// A tile of stairs on the map.
#[derive(Clone, Copy)]
pub struct Stair {
    pub hint: StairHint,
    /// The heights of its cell, and of the floor that it stands on.
    pub cell: Height,
    pub base: Height,
}

/// A straight run of stairs from one floor to another.
#[derive(Clone, Copy)]
pub struct Flight {
    pub up: Side,
    pub low: Height,
    pub high: Height,
    /// The first square of its top tile.
    head: IVec2,
    tiles: i32,
}

/// Every tile of stairs, by its first square.
pub type Stairs = FxHashMap<IVec2, Stair>;

/// Whether a tile's properties, or a word in its class, its image's name or its layer's, call it stairs.
pub fn is_named(tile: TileRef, layer: &MapLayer, tilesets: &Tilesets) -> Option<bool> {
    let names = [tilesets.class(tile), tilesets.image_name(tile), &layer.name];
    let mut words = names.into_iter().flat_map(|name| name.split(|letter: char| !letter.is_alphabetic()));
    let has_word = words.any(|word| STAIRS.iter().any(|stairs| word.eq_ignore_ascii_case(stairs)));
    let properties = tilesets.properties(tile).over(&layer.style.properties);
    STAIRS.iter().filter_map(|name| properties.flag(name)).max().or(has_word.then_some(true))
}

impl StairHint {
    /// The hint of a tile that may be stairs, given what [`is_named`] says of it.
    pub fn of(outline: &Outline, is_named: Option<bool>) -> Option<Self> {
        let wedge = outline.wedge();
        is_named.unwrap_or(wedge.is_some()).then_some(Self { is_named: is_named == Some(true), wedge })
    }
}

impl Flight {
    /// The flight that the stair at `first` is part of, unless it leads from no floor to a higher one.
    pub fn through(first: IVec2, stairs: &Stairs, floor: &Floor) -> Option<Self> {
        let is_named = stairs[&first].hint.is_named;
        let misfit = |flight: &Self| {
            let Stair { hint, cell, .. } = stairs[&flight.head];
            match hint.wedge {
                Some(wedge) if wedge.sides.contains(&flight.up) => flight.high.distance(cell + wedge.high),
                Some(_) => Height::MAX,
                None => Height::ZERO,
            }
        };
        // Of equals, stairs that face the viewer are the likelier.
        let sides = [Side::West, Side::North, Side::East, Side::South];
        let flights = sides.into_iter().filter_map(|up| Self::toward(up, first, stairs, floor));
        flights
            .filter(|flight| is_named || misfit(flight) <= Height::STRIDE)
            .min_by_key(|flight| (misfit(flight), flight.high - flight.low))
    }

    fn toward(up: Side, first: IVec2, stairs: &Stairs, floor: &Floor) -> Option<Self> {
        let step = SQUARES * up.step();
        let end = |step: IVec2| {
            let run = std::iter::successors(Some(first), |&tile| Some(tile + step));
            run.take(MAX_FLIGHT_TILES).take_while(|tile| stairs.contains_key(tile)).last()
        };
        let (foot, head) = (end(-step)?, end(step)?);
        let tops_beyond = |tile: IVec2, out: IVec2| {
            let square = tile + (SQUARES / 2 + SQUARES * out).clamp(IVec2::NEG_ONE, TILE.max);
            floor.levels(square).into_iter().map(|level| level.slab.top)
        };
        // Stairs may be drawn in the layer of either floor.
        let Stair { hint, cell, base } = stairs[&foot];
        let first_step = hint.wedge.map_or(base, |wedge| cell + wedge.low);
        let low = tops_beyond(foot, -up.step()).rfind(|&top| top <= first_step + Height::STRIDE)?;
        let least = (low + Height::STRIDE).max(stairs[&head].base - Height::STRIDE);
        let high = tops_beyond(head, up.step()).find(|&top| top > least)?;
        let flight = Self { up, low, high, head, tiles: (head - foot).abs().max_element() / SQUARES + 1 };
        (flight.treads() <= SQUARES * flight.tiles + MAX_EXTRA_TREADS).then_some(flight)
    }

    /// Lays its treads, a square deep, through any floor that is in their way.
    pub fn lay(self, floor: &mut Floor) -> Result<()> {
        let (up, treads) = (self.up.step(), self.treads());
        let top_row = TILE.points().filter(|&square| !TILE.contains(square + up));
        for first in top_row.map(|square| self.head + square) {
            for tread in 0..treads {
                let square = first - up * tread;
                let top = self.high - Height((self.high - self.low).0 * (tread + 1) / (treads + 1));
                floor.remove(
                    squares::tile_of(square),
                    Squares::only(square),
                    self.low + Height(1)..=self.high,
                );
                floor.lay_square(square, Slab { top, underside: self.low, is_tread: true })?;
            }
        }
        Ok(())
    }

    fn treads(self) -> i32 {
        (SQUARES * self.tiles).max(((self.high - self.low).0 - 1) / Height::STRIDE.0)
    }
}
