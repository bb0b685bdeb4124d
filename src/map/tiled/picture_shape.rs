//! What one picture is to walkers, wherever it is put: a floor, something that lies on one, or something that stands.

use glam::{DVec2, IVec2, U16Vec2};

use super::Result;
use super::document::Properties;
use super::grid::CellGrid;
use super::height::Height;
use super::limits::Budget;
use super::outline::{Hull, Outline};
use super::picture::PosedImage;
use super::squares::{SQUARES, Squares};
use super::stairs::StairHint;
use crate::art::Footprint;
use crate::iso::{MapPos, Rect};

// All three are in z.
/// Floors may be made of slabs or cubes. Anything that rises higher is a wall.
pub const THICKEST_FLOOR: f64 = 1.5;
/// How far a tile of a floor may rise above the rest, as tufts and slopes do, and still lie.
const FLOOR_ROUGHNESS: f64 = 0.75;
/// How far anything else may.
const FLATNESS: f64 = 0.125;

/// A picture that covers this many of a tile's squares is a floor all over it.
const MOST_SQUARES: u32 = 12;
/// One that covers fewer than this is only a mark.
const SOME_SQUARES: u32 = 6;

/// A property, a class or a word in a name that marks stairs.
const STAIRS: [&str; 9] =
    ["stairs", "stair", "staircase", "stairway", "steps", "ramp", "ramps", "slope", "ladder"];

/// The solid by which a picture hides walkers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Solid {
    /// It lies on the floor.
    Flat,
    /// It is drawn over every walker.
    Overhead,
    /// It stands on one point.
    Post,
    /// Its middle and size are in sixteenths of a tile, from the middle of its cell.
    Box { middle: IVec2, size: U16Vec2, height: Height },
}

pub struct PictureShape {
    pub solid: Solid,
    /// How far above its cell its base is drawn. For a block this is its top.
    pub rise: Height,
    /// For a block, whose top is a floor: how far down it goes.
    pub thickness: Option<Height>,
    /// The floor that it shows, by tile from its own.
    pub floor: Vec<(IVec2, Squares)>,
    pub stairs: Option<StairHint>,
}

/// What a picture's layer makes of it.
#[derive(Clone, Copy)]
pub struct Rules {
    /// Whether it is the floor layer.
    pub is_floor: bool,
    /// Whether it is a layer of objects, none of which is a block.
    pub is_object: bool,
    /// Whether an offset puts it above or below that.
    pub is_lifted: bool,
    /// Whether the map says outright where walkers cannot go, by a collision layer.
    pub has_collision_layer: bool,
    /// The floor layer's.
    pub thickness: Height,
    /// The values of the properties of these names.
    pub ground: Option<bool>,
    pub overhead: bool,
    pub solid: bool,
}

/// The height of the floor that a tile would be, going by its outline alone.
pub fn floor_top(outline: &Outline) -> Option<f64> {
    if outline.is_wide() {
        let hull = outline.hull().filter(|hull| hull.height <= THICKEST_FLOOR);
        return hull.map(|hull| hull.height).or((outline.rise() <= FLOOR_ROUGHNESS).then_some(0.0));
    }
    let ragged = [outline.usual_rise().max(0.0), 0.0]
        .into_iter()
        .find(|&top| cover(outline, top).count() >= MOST_SQUARES);
    outline.cap().map(|cap| cap.top).or(ragged.filter(|_| outline.rise() <= THICKEST_FLOOR))
}

/// Whether a tile's properties, or a word in one of `names`, call it stairs.
pub fn is_named_stairs(properties: &Properties, names: [&str; 3]) -> Option<bool> {
    let mut words = names.into_iter().flat_map(|name| name.split(|letter: char| !letter.is_alphabetic()));
    let is_named = words.any(|word| STAIRS.iter().any(|stairs| word.eq_ignore_ascii_case(stairs)));
    STAIRS.iter().filter_map(|name| properties.flag(name)).max().or(is_named.then_some(true))
}

impl PictureShape {
    /// `picture` counts from the middle of its cell.
    pub fn of(
        picture: &PosedImage,
        rules: Rules,
        is_stairs: Option<bool>,
        grid: CellGrid,
        pixels: &mut Budget,
    ) -> Result<Self> {
        let rect = picture.rect()?;
        pixels.spend(rect.area())?;
        let outline = Outline::of(picture, rect, grid.tile_px);
        let mut shape = Self::plain(Solid::Overhead);
        if rules.overhead {
            return Ok(shape);
        }
        let hint = StairHint { is_named: is_stairs == Some(true), wedge: outline.wedge() };
        shape.stairs = is_stairs.unwrap_or(hint.wedge.is_some()).then_some(hint);
        if let Some((top, thickness)) = block(&outline, rules) {
            let floor = vec![(IVec2::ZERO, Squares::ALL)];
            return Ok(Self { solid: Solid::Flat, rise: top, thickness: Some(thickness), floor, ..shape });
        }

        shape.rise = base_rise(&outline, rules);
        let hull = outline.hull().filter(|&hull| outline.is_wide() || is_thin_wall(hull, shape.rise));
        let slack = if rules.is_floor { FLOOR_ROUGHNESS } else { FLATNESS };
        let is_flat_hull = |hull: Hull| {
            hull.height <= rules.thickness.z().max(0.0) * f64::from(rules.is_floor) + 2.0 * FLATNESS
        };
        let lies =
            outline.rise() - shape.rise.z() <= slack || outline.is_wide() && hull.is_some_and(is_flat_hull);
        let lies = rules.ground.unwrap_or(lies);
        shape.solid =
            if lies { Solid::Flat } else { hull.map_or(Solid::Post, |hull| Solid::of(hull, shape.rise)) };
        if outline.is_wide() && (lies || rules.is_floor) {
            shape.floor = floor_under(picture, shape.rise, grid, pixels)?;
        } else if lies || rules.is_floor || !rules.is_lifted && !outline.is_wide() {
            // Water and hollows are drawn a little under the floor that they are part of.
            let is_sunk = |depth: f64| cover(&outline, shape.rise.z() - depth).count() >= MOST_SQUARES;
            let is_whole = rules.is_floor && [0.125, 0.25, 0.375].into_iter().any(is_sunk);
            let squares = if is_whole { Squares::ALL } else { cover(&outline, shape.rise.z()) };
            let least = if rules.is_floor {
                1
            } else if lies {
                SOME_SQUARES
            } else {
                MOST_SQUARES
            };
            shape.floor.extend((squares.count() >= least).then_some((IVec2::ZERO, filled(squares))));
        }
        Ok(shape)
    }

    /// One that shows no floor.
    pub fn plain(solid: Solid) -> Self {
        Self { solid, rise: Height::ZERO, thickness: None, floor: Vec::new(), stairs: None }
    }
}

impl Solid {
    /// The units of a box in one tile.
    pub const UNITS: f64 = 16.0;

    /// A box whose middle and size are given in tiles.
    pub fn sized(middle: DVec2, size: DVec2, height: Height) -> Self {
        let size = size.clamp(DVec2::splat(1.0 / Self::UNITS), DVec2::splat(Footprint::MAX_SIDE.into()));
        let [middle, size] = [middle, size].map(|tiles| (tiles * Self::UNITS).round());
        Self::Box { middle: middle.as_ivec2(), size: size.as_u16vec2(), height: height.min(Height::MAX) }
    }

    fn of(Hull { min, max, height }: Hull, rise: Height) -> Self {
        Self::sized(min.midpoint(max) + rise.z(), max - min, Height::of(height.max(FLATNESS)))
    }
}

/// The top and the thickness of a tile that is a piece of floor.
fn block(outline: &Outline, rules: Rules) -> Option<(Height, Height)> {
    // `ground` asks for a layer to lie under walkers, which it already does on a level of its own.
    let is_forced_flat = rules.ground == Some(true) && !rules.is_lifted;
    if rules.is_object || rules.ground == Some(false) || is_forced_flat || outline.is_wide() {
        return None;
    }
    let Some(cap) = outline.cap() else {
        // On a level, a ragged tile is a floor if it would be one in the floor layer.
        let top = rules.thickness.z();
        let is_low = outline.rise() - top <= FLOOR_ROUGHNESS / 2.0 && outline.wedge().is_none();
        let is_floor =
            rules.is_lifted && !rules.solid && is_low && cover(outline, top).count() >= MOST_SQUARES;
        return is_floor.then(|| (rules.thickness, Height::of((top - outline.clearance()).max(0.0))));
    };
    let top = Height::of(cap.top);
    let is_thin = cap.thickness <= FLATNESS + outline.tolerance();
    // In the floor layer, a small difference is only in the drawing. So is a pit that is marked by its cell.
    let is_marked_pit = top < rules.thickness && (rules.solid || rules.has_collision_layer);
    let difference = top.distance(rules.thickness);
    let is_usual =
        difference <= Height::SLACK || rules.is_floor && (difference <= Height::STRIDE || is_marked_pit);
    // A cube that a collision layer leaves out is a doorway or a bush, unless it is like the floor's own.
    let may_be_block = is_thin || rules.is_lifted || !rules.has_collision_layer;
    let is_block = is_usual || may_be_block && cap.top <= THICKEST_FLOOR;
    let thickness = if is_thin { Height::ZERO } else { Height::of(cap.thickness) };
    is_block.then_some((if is_usual { rules.thickness } else { top }, thickness))
}

/// How far above its cell something's base is drawn: on the floor's own tiles, or else in the cell itself.
fn base_rise(outline: &Outline, rules: Rules) -> Height {
    let is_thin_floor = rules.thickness.z() < 0.5 && !rules.is_lifted;
    let is_drawn_on_top = outline.clearance() >= rules.thickness.z() - FLATNESS && !outline.is_wide();
    if rules.is_floor || is_thin_floor || is_drawn_on_top { rules.thickness } else { Height::ZERO }
}

/// Whether a hull is that of a wall along one side of its cell, or through it.
fn is_thin_wall(Hull { min, max, .. }: Hull, rise: Height) -> bool {
    let size = max - min;
    size.min_element() < 0.4
        && size.max_element() > 0.75
        && (min.midpoint(max) + rise.z()).abs().max_element() < 0.6
}

/// The squares of its own cell that a picture covers, at height `z`.
fn cover(outline: &Outline, z: f64) -> Squares {
    Squares::of_tile(IVec2::ZERO, |square| outline.covers(middle_of(square), z))
}

/// The floor that a picture of any size shows. It counts from the middle of a tile, and its top is `rise` above that.
pub fn floor_under(
    picture: &PosedImage,
    rise: Height,
    grid: CellGrid,
    pixels: &mut Budget,
) -> Result<Vec<(IVec2, Squares)>> {
    let Rect { min, max } = picture.rect()?;
    let alpha = picture.alpha();
    let shows =
        |square: IVec2, z: f64| alpha(grid.canvas(MapPos(middle_of(square) - z)).floor().as_ivec2()) > 0;
    // The middles of tiles, in half tiles across and down the screen.
    let [least, most] = [min, max].map(|px| 2.0 * px.as_dvec2() / grid.tile_px);
    let lift = DVec2::Y * 2.0 * rise.z();
    let diagonals = Rect::around(least + lift, most + lift).grown(1);
    pixels.spend(8 * diagonals.area())?;
    let tiles = diagonals.points().filter(|point| (point.x + point.y) & 1 == 0);
    let floors = tiles.map(|point| IVec2::new(point.y + point.x, point.y - point.x) / 2).map(|tile| {
        // The side of a thick floor has nothing under it.
        (tile, filled(Squares::of_tile(tile, |square| shows(square, rise.z()) && shows(square, 0.0))))
    });
    Ok(floors.filter(|(_, squares)| *squares != Squares::NONE).collect())
}

fn filled(squares: Squares) -> Squares {
    if squares.count() >= MOST_SQUARES { Squares::ALL } else { squares }
}

/// From the middle of the tile at the origin.
fn middle_of(square: IVec2) -> DVec2 {
    (square.as_dvec2() + 0.5) / f64::from(SQUARES) - 0.5
}
