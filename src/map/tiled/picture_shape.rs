//! What one picture is to walkers, wherever it is put: a floor, something that lies on one, or something that stands.

use glam::{DVec2, IVec2, U16Vec2};

use super::Result;
use super::grid::CellGrid;
use super::height::Height;
use super::limits::Budget;
use super::outline::{Cap, Hull, Outline};
use super::picture::PosedImage;
use super::role::{LayerClass, LayerRole};
use super::squares::{SQUARES, Squares};
use super::stairs::StairHint;
use crate::art::Footprint;
use crate::iso::{MapPos, Rect};

/// Floors may be made of slabs or cubes, up to this many z. Only a clean block can be higher.
pub const MAX_FLOOR_THICKNESS: f64 = 1.5;
/// How many z a tile of a floor may rise above the rest, as tufts and slopes do, and still lie.
const MAX_FLOOR_RISE: f64 = 0.75;
/// How many z any other picture may rise, and still lie.
const MAX_FLAT_RISE: f64 = 0.125;

/// A picture that covers this many of a tile's squares is a floor all over it.
const MIN_WHOLE_SQUARES: u32 = 12;
/// A flat picture that covers fewer squares than this is only a mark.
const MIN_PATCH_SQUARES: u32 = 6;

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
    /// How far above its cell the picture's base is drawn. For a block this is its top.
    pub rise: Height,
    /// For a block, whose top is a floor: how far down it goes.
    pub thickness: Option<Height>,
    /// The floor that the picture shows, or in a pond its surface, by tile from its own.
    pub floor: Vec<(IVec2, Squares)>,
    /// Whether the picture is a floor or lies on one, so that a click on it walks there.
    pub is_floor: bool,
    /// Whether it would be a block, if the map's collision layer did not leave it open.
    pub may_be_doorway: bool,
    pub stairs: Option<StairHint>,
    /// For a standing wedge: the floor that its whole picture would cover if it lay flat.
    pub floor_if_flat: Vec<(IVec2, Squares)>,
}

/// What the map says of a tile or an object, apart from its picture.
#[derive(Clone, Copy)]
pub struct Markings {
    pub is_solid: Option<bool>,
    pub is_stairs: Option<bool>,
    /// Whether it is one of a mass of cubes that no collision layer marks, and so is no doorway.
    pub is_in_hill: bool,
}

/// A picture that counts from the middle of its cell, with what is known of it before its shape is.
pub struct OutlinedPicture<'a> {
    picture: &'a PosedImage,
    outline: Outline,
    layer: LayerClass,
    grid: CellGrid,
}

/// A tile that is a piece of floor, one cell wide.
struct FloorBlock {
    top: Height,
    thickness: Height,
    /// Whether a collision layer that leaves it out may mean walkers to enter it.
    may_be_doorway: bool,
}

/// The height of the floor that a tile would be, going by its outline alone.
pub fn floor_top(outline: &Outline) -> Option<f64> {
    if outline.is_wide() {
        let hull = outline.hull().filter(|hull| hull.height <= MAX_FLOOR_THICKNESS);
        return hull.map(|hull| hull.height).or((outline.rise() <= MAX_FLOOR_RISE).then_some(0.0));
    }
    let ragged = [outline.usual_rise().max(0.0), 0.0].into_iter().find(|&top| fills_cell(outline, top));
    outline.cap().map(|cap| cap.top).or(ragged.filter(|_| outline.rise() <= MAX_FLOOR_THICKNESS))
}

impl PictureShape {
    /// A shape that shows no floor.
    pub fn plain(solid: Solid) -> Self {
        Self {
            solid,
            rise: Height::ZERO,
            thickness: None,
            floor: Vec::new(),
            is_floor: false,
            may_be_doorway: false,
            stairs: None,
            floor_if_flat: Vec::new(),
        }
    }
}

impl<'a> OutlinedPicture<'a> {
    pub fn new(
        picture: &'a PosedImage,
        layer: LayerClass,
        grid: CellGrid,
        pixels: &mut Budget,
    ) -> Result<Self> {
        let outline = Outline::of(picture, grid.tile_px, pixels)?;
        let layer = if picture.is_faint()? { layer.for_faint_picture() } else { layer };
        Ok(Self { picture, outline, layer, grid })
    }

    pub fn shape(&self, markings: Markings, pixels: &mut Budget) -> Result<PictureShape> {
        let mut shape = match self.block(markings.is_solid) {
            Some(block) if markings.is_in_hill || !block.may_be_doorway => PictureShape {
                rise: block.top,
                thickness: Some(block.thickness),
                floor: vec![(IVec2::ZERO, Squares::ALL)],
                is_floor: true,
                ..PictureShape::plain(Solid::Flat)
            },
            doorway => PictureShape { may_be_doorway: doorway.is_some(), ..self.thing_shape(pixels)? },
        };
        if self.layer.role != LayerRole::Overhead {
            shape.stairs = StairHint::of(&self.outline, markings.is_stairs);
        }
        let is_wedge = shape.stairs.is_some_and(|hint| hint.wedge.is_some());
        if is_wedge && shape.solid != Solid::Flat && self.layer.role.holds_floor() {
            shape.floor_if_flat = floor_under(self.picture, shape.rise, self.grid, pixels)?;
        }
        Ok(shape)
    }

    /// The shape of something that lies or stands on a floor.
    fn thing_shape(&self, pixels: &mut Budget) -> Result<PictureShape> {
        let Self { outline, layer, .. } = self;
        if layer.role == LayerRole::Overhead {
            return Ok(PictureShape::plain(Solid::Overhead));
        }
        let is_drawn_on_top =
            !outline.is_wide() && outline.clearance() >= layer.floor_thickness.z() - MAX_FLAT_RISE;
        let rise = match layer.role {
            LayerRole::Pond => Height::of(floor_top(outline).unwrap_or(0.0)),
            _ if is_drawn_on_top => layer.floor_thickness,
            _ => layer.base_rise(),
        };
        let lies = layer.lies.unwrap_or_else(|| self.looks_flat(rise));
        let solid = match outline.hull() {
            _ if lies => Solid::Flat,
            Some(hull) if outline.is_wide() || is_thin_wall(hull, rise) => Solid::of(hull, rise),
            _ => Solid::Post,
        };
        let floor = self.shown_floor(rise, lies, pixels)?;
        Ok(PictureShape {
            rise,
            floor,
            is_floor: lies && layer.role.holds_floor(),
            ..PictureShape::plain(solid)
        })
    }

    fn looks_flat(&self, rise: Height) -> bool {
        let (max_rise, thickness) = match self.layer.role {
            LayerRole::Floor => (MAX_FLOOR_RISE, self.layer.floor_thickness.z().max(0.0)),
            _ => (MAX_FLAT_RISE, 0.0),
        };
        let is_low = |hull: Hull| hull.height <= thickness + 2.0 * MAX_FLAT_RISE;
        let is_wide_and_low = self.outline.is_wide() && self.outline.hull().is_some_and(is_low);
        is_wide_and_low || self.outline.rise() - rise.z() <= max_rise
    }

    /// The floor that a picture which is no block shows, at `rise` above its cell.
    fn shown_floor(&self, rise: Height, lies: bool, pixels: &mut Budget) -> Result<Vec<(IVec2, Squares)>> {
        let outline = &self.outline;
        let min_squares = match self.layer.role {
            LayerRole::Floor => 1,
            LayerRole::Dressing | LayerRole::Level | LayerRole::Pond if lies => MIN_PATCH_SQUARES,
            // A tree may be drawn on a tile of ground of its own.
            LayerRole::Dressing if !outline.is_wide() => MIN_WHOLE_SQUARES,
            _ => return Ok(Vec::new()),
        };
        if outline.is_wide() {
            return floor_under(self.picture, rise, self.grid, pixels);
        }
        // Water and hollows are drawn a little under the floor that they are part of.
        let is_hollow = self.layer.role == LayerRole::Floor
            && [0.125, 0.25, 0.375].into_iter().any(|depth| fills_cell(outline, rise.z() - depth));
        let squares = if is_hollow { Squares::ALL } else { cover(outline, rise.z()) };
        Ok(Vec::from_iter((squares.count() >= min_squares).then_some((IVec2::ZERO, filled(squares)))))
    }

    fn block(&self, is_solid: Option<bool>) -> Option<FloorBlock> {
        let holds_blocks = match self.layer.role {
            // `ground` asks for a layer to lie under walkers, which it already does on a level of its own.
            LayerRole::Floor | LayerRole::Dressing => self.layer.lies.is_none(),
            LayerRole::Level => true,
            LayerRole::Backdrop | LayerRole::Decoration | LayerRole::Pond | LayerRole::Overhead => false,
        };
        if !holds_blocks || self.outline.is_wide() {
            return None;
        }
        match self.outline.cap() {
            Some(cap) => self.capped_block(cap, is_solid),
            None if self.layer.role == LayerRole::Level && is_solid != Some(true) => self.ragged_block(),
            None => None,
        }
    }

    fn capped_block(&self, cap: Cap, is_solid: Option<bool>) -> Option<FloorBlock> {
        let LayerClass { role, floor_thickness, map_has_collision_layer, .. } = self.layer;
        let is_thin = cap.thickness <= MAX_FLAT_RISE + self.outline.tolerance();
        let thickness = if is_thin { Height::ZERO } else { Height::of(cap.thickness) };
        let top = Height::of(cap.top);
        let is_flush = match role {
            // A pit that is marked by its cell must stay in that cell.
            LayerRole::Floor
                if top < floor_thickness && (is_solid == Some(true) || map_has_collision_layer) =>
            {
                true
            }
            // In the floor layer, a small difference is only in the drawing.
            LayerRole::Floor => top.distance(floor_thickness) <= Height::STRIDE,
            _ => (top - floor_thickness).is_slight(),
        };
        if is_flush {
            return Some(FloorBlock { top: floor_thickness, thickness, may_be_doorway: false });
        }
        // A tall block that is marked as solid, or as not, is a wall or a gate, and no terrace.
        let is_tall = cap.top > MAX_FLOOR_THICKNESS;
        if is_tall && (!cap.is_closed || is_solid.is_some()) {
            return None;
        }
        let may_be_doorway = map_has_collision_layer && !is_thin && (is_tall || role != LayerRole::Level);
        Some(FloorBlock { top, thickness, may_be_doorway })
    }

    /// On a level, a tile with no clean top is a floor if it would be one in the floor layer.
    fn ragged_block(&self) -> Option<FloorBlock> {
        let outline = &self.outline;
        let top = self.layer.floor_thickness;
        let is_low = outline.rise() - top.z() <= MAX_FLOOR_RISE / 2.0 && outline.wedge().is_none();
        let thickness = Height::of((top.z() - outline.clearance()).max(0.0));
        (is_low && fills_cell(outline, top.z())).then_some(FloorBlock {
            top,
            thickness,
            may_be_doorway: false,
        })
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

    /// The squares under a box that is not within its cell, whose middle is at `cell`.
    pub fn wide_footprint(self, cell: MapPos) -> Option<Rect> {
        let Self::Box { middle, size, .. } = self else { return None };
        let [middle, size] = [middle.as_dvec2(), size.as_dvec2()].map(|units| units / Self::UNITS);
        let square = |side: f64| ((cell.0 + middle + side * size) * f64::from(SQUARES)).round().as_ivec2();
        let is_wide = size.max_element() > 1.25 || middle.abs().max_element() > 0.75;
        is_wide.then(|| Rect { min: square(-0.5), max: square(0.5).max(square(-0.5) + 1) })
    }

    fn of(Hull { min, max, height }: Hull, rise: Height) -> Self {
        Self::sized(min.midpoint(max) + rise.z(), max - min, Height::of(height.max(MAX_FLAT_RISE)))
    }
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

fn fills_cell(outline: &Outline, z: f64) -> bool {
    cover(outline, z).count() >= MIN_WHOLE_SQUARES
}

/// The floor that a picture of any size shows. It counts from the middle of a tile, and its top is `rise` above that.
pub fn floor_under(
    picture: &PosedImage,
    rise: Height,
    grid: CellGrid,
    pixels: &mut Budget,
) -> Result<Vec<(IVec2, Squares)>> {
    let Rect { min, max } = picture.rect()?;
    let silhouette = picture.silhouette()?;
    let shows =
        |square: IVec2, z: f64| silhouette(grid.canvas(MapPos(middle_of(square) - z)).floor().as_ivec2());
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
    if squares.count() >= MIN_WHOLE_SQUARES { Squares::ALL } else { squares }
}

/// From the middle of the tile at the origin.
fn middle_of(square: IVec2) -> DVec2 {
    (square.as_dvec2() + 0.5) / f64::from(SQUARES) - 0.5
}
