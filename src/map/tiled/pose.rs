//! Where a tile's pixels land: flipped, stretched, aligned and turned as Tiled does it.

use glam::{DAffine2, DMat2, DVec2, IVec2, Vec2Swizzles};

use super::document::Tileset;
use super::grid::CellGrid;
use super::layers::Style;
use super::shape::ObjectShape;
use super::templates::MapObject;
use super::tilesets::{Cutout, Flips, TileRef};
use super::{Result, limits};

/// From the pixels of a tile in a cell to the canvas, counted from the bottom-left of the cell's box.
pub fn in_cell(set: &Tileset, flips: Flips, image_px: DVec2, grid: CellGrid) -> DAffine2 {
    let size = if set.tilerendersize == "grid" { grid.tile_px } else { image_px };
    in_box(set, flips, image_px, size)
}

/// The same, counted from the middle of the cell.
pub fn around_cell(set: &Tileset, flips: Flips, image_px: DVec2, grid: CellGrid) -> DAffine2 {
    DAffine2::from_translation(grid.to_bottom_left()) * in_cell(set, flips, image_px, grid)
}

/// From the pixels of an object's tile to the canvas, counted from the pixel that it stands on; and that pixel.
pub fn around_foot(
    set: &Tileset,
    tile: TileRef,
    image: &Cutout,
    object: &MapObject,
    style: &Style,
    grid: CellGrid,
) -> Result<(DAffine2, IVec2)> {
    let image_px = image.size.as_dvec2();
    let pose = of_object(set, tile.flips, image_px, object, position(object, style, grid), grid)?;
    let foot = limits::pixel(foot(pose, image_px, grid))?;
    Ok((DAffine2::from_translation(-foot.as_dvec2()) * pose, foot))
}

/// Tells poses apart, but not by rounding noise.
pub fn key(pose: DAffine2) -> [u32; 6] {
    pose.to_cols_array().map(|part| (part as f32).to_bits())
}

/// Where on the canvas the middle of a shape is, or the position of any other object.
pub fn middle(object: &MapObject, style: &Style, grid: CellGrid) -> DVec2 {
    let layout = DAffine2::from_translation(style.offset_px) * grid.canvas_from_object();
    let middle = ObjectShape::of(&object.fields, layout).middle().filter(|_| object.tile.is_none());
    middle.unwrap_or(position(object, style, grid))
}

/// From the pixels of an object's tile to the canvas. Positions snap to whole pixels, so that equal
/// objects can share a sprite.
fn of_object(
    set: &Tileset,
    flips: Flips,
    image_px: DVec2,
    object: &MapObject,
    at: DVec2,
    grid: CellGrid,
) -> Result<DAffine2> {
    let side = |given: Option<f64>, own| given.filter(|&px| px != 0.0).unwrap_or(own);
    let size = DVec2::new(side(object.fields.width, image_px.x), side(object.fields.height, image_px.y));
    let to_bottom_left = (DVec2::Y - alignment(set, grid)) * size;
    let placing = match object.fields.rotation.filter(|&degrees| degrees != 0.0) {
        None => DAffine2::from_translation(limits::pixel(at + to_bottom_left)?.as_dvec2()),
        Some(degrees) => {
            DAffine2::from_angle_translation(degrees.to_radians(), limits::pixel(at)?.as_dvec2())
                * DAffine2::from_translation(to_bottom_left)
        }
    };
    Ok(placing * in_box(set, flips, image_px, size))
}

/// Where on the canvas an object is.
fn position(object: &MapObject, style: &Style, grid: CellGrid) -> DVec2 {
    grid.canvas_from_object().transform_point2(DVec2::new(object.fields.x, object.fields.y)) + style.offset_px
}

/// The top-left and bottom-right corners around a posed image.
pub fn extent(pose: DAffine2, image_px: DVec2) -> [DVec2; 2] {
    let (middle, reach) = (pose.transform_point2(image_px / 2.0), pose.matrix2.abs() * image_px / 2.0);
    [middle - reach, middle + reach]
}

/// The point of the ground that a posed image stands on: the middle of a cell at its bottom.
fn foot(pose: DAffine2, image_px: DVec2, grid: CellGrid) -> DVec2 {
    let [min, max] = extent(pose, image_px);
    DVec2::new(min.x.midpoint(max.x), min.y.midpoint(max.y).max(max.y - grid.tile_px.y / 2.0))
}

/// Fills a box of `size` whose bottom-left corner is the origin, and stays so through a diagonal flip.
fn in_box(set: &Tileset, flips: Flips, image_px: DVec2, size: DVec2) -> DAffine2 {
    let mut scale = size / image_px;
    if set.fillmode == "preserve-aspect-fit" {
        scale = DVec2::splat(scale.min_element());
    }
    let (transpose, size) = if flips.diagonal {
        (DMat2::from_cols(DVec2::Y, DVec2::X), size.yx())
    } else {
        (DMat2::IDENTITY, size)
    };
    let mirror = DVec2::from([flips.horizontal, flips.vertical].map(|flip| if flip { -1.0 } else { 1.0 }));
    let matrix = DMat2::from_diagonal(mirror) * transpose * DMat2::from_diagonal(scale);
    let middle = size * DVec2::new(0.5, -0.5) + DVec2::from(set.tileoffset) * scale;
    DAffine2::from_mat2_translation(matrix, middle - matrix * image_px / 2.0)
}

/// The point of an object's box that lies on its position, as a share of the way from the top-left.
fn alignment(set: &Tileset, grid: CellGrid) -> DVec2 {
    let name = match set.objectalignment.as_str() {
        "" | "unspecified" if grid.is_staggered() => "bottomleft",
        "" | "unspecified" => "bottom",
        name => name,
    };
    let share = |start, end| 0.5 + (f64::from(name.contains(end)) - f64::from(name.contains(start))) / 2.0;
    DVec2::new(share("left", "right"), share("top", "bottom"))
}
