//! Finds where in space each of a map's pictures is, and lays the floors that they show.
//!
//! A picture's place on the screen fixes only a line of sight. A layer's offset says how high along it the layer's
//! floors are. Everything else stands on the floor that is already drawn at its foot.

use glam::{DAffine2, DVec2, IVec2, Vec4};
use rustc_hash::FxHashMap;

use super::document::Image;
use super::files::SourceFiles;
use super::floor::{Floor, Slab};
use super::grid::CellGrid;
use super::height::Height;
use super::layers::{Content, MapLayer};
use super::limits::{self, Budget};
use super::picture::PosedImage;
use super::picture_shape::{self, PictureShape, Rules, Solid};
use super::squares::{self, SQUARES};
use super::stairs::{Flight, Stair, Stairs};
use super::submap::Submap;
use super::tilesets::{Cutout, Tilesets};
use super::{Context, Result, known_or, pose};
use crate::iso::MapPos;
use crate::map::Side;

/// Where a tile or an object is along its line of sight, and what it is there.
#[derive(Clone, Copy)]
pub struct Location {
    /// The height at which the middle of its cell, or its foot, lies. It may be under the ground.
    pub cell: Height,
    /// The base of its solid.
    pub base: Height,
    /// The floor on which it stops walkers, if it is solid.
    pub floor: Height,
    pub solid: Solid,
    /// Whether walkers can stand on it.
    pub is_floor: bool,
}

pub struct Locator<'a> {
    tilesets: &'a Tilesets,
    files: &'a mut SourceFiles,
    floor: &'a mut Floor,
    pixels: Budget,
    coverage: Budget,
}

/// A tile that may be stairs, which is known once every floor is laid.
struct Candidate {
    layer: usize,
    tile: usize,
    first_square: IVec2,
    /// What it lays if it is not.
    otherwise: Vec<(IVec2, squares::Squares)>,
    slab: Slab,
}

/// One layer, as it is being surveyed.
#[derive(Clone, Copy)]
struct Plane<'a> {
    submap: &'a Submap,
    layer: &'a MapLayer,
    index: usize,
    rules: Rules,
    /// The height of its cells, going by its offset alone.
    cells: Height,
}

impl Location {
    /// The point of the map that is drawn at `canvas`, at the height of this one's cell.
    pub fn position(self, canvas: DVec2, grid: CellGrid) -> MapPos {
        MapPos(grid.map_pos(canvas).0 + self.cell.z())
    }

    /// Something on the ground.
    pub fn on_ground(solid: Solid) -> Self {
        Self { cell: Height::ZERO, base: Height::ZERO, floor: Height::ZERO, solid, is_floor: false }
    }
}

/// The height at which a layer's cells are ordered. Any one would do, and at this one most are seated.
pub fn lowest_cell(locations: &[Location]) -> Height {
    locations.iter().map(|location| location.cell).min().unwrap_or_default()
}

impl<'a> Locator<'a> {
    pub fn new(tilesets: &'a Tilesets, files: &'a mut SourceFiles, floor: &'a mut Floor) -> Self {
        Self {
            tilesets,
            files,
            floor,
            pixels: limits::OUTLINED_PX.budget(),
            coverage: limits::COVERAGE.budget(),
        }
    }

    /// For each of a map's layers, the seats of its tiles or objects.
    pub fn add(&mut self, submap: &Submap) -> Result<Vec<Vec<Location>>> {
        let (mut locations, mut stairs, mut candidates) = (Vec::new(), Stairs::default(), Vec::new());
        for (index, layer) in submap.layers.iter().enumerate() {
            let plane = Plane::new(submap, index);
            let seated = match &layer.content {
                Content::Tiles(_) => self.add_tiles(plane, &mut stairs, &mut candidates),
                Content::Objects(_) => self.add_objects(plane),
                Content::Image { image, .. } => self.add_image(plane, image).map(|()| Vec::new()),
            };
            locations.push(seated.within("layer", &layer.name)?);
        }
        let flights = candidates.iter().map(|stair| Flight::through(stair.first_square, &stairs, self.floor));
        for (flight, stair) in Vec::from_iter(flights).into_iter().zip(candidates) {
            let Some(flight) = flight else {
                self.lay(stair.first_square, &stair.otherwise, stair.slab)?;
                continue;
            };
            flight.lay(self.floor)?;
            let location = &mut locations[stair.layer][stair.tile];
            *location = Location { base: flight.low, solid: far_side(flight), is_floor: false, ..*location };
        }
        Ok(locations)
    }

    fn add_tiles(
        &mut self,
        plane: Plane,
        stairs: &mut Stairs,
        candidates: &mut Vec<Candidate>,
    ) -> Result<Vec<Location>> {
        let Plane { submap, layer, rules, .. } = plane;
        if !layer.is_fixed() {
            return Ok(vec![plane.unseen_seat(); layer.tiles().len()]);
        }
        let (mut locations, mut shapes) = (Vec::with_capacity(layer.tiles().len()), FxHashMap::default());
        for &(cell, tile) in layer.tiles() {
            let shape = known_or(&mut shapes, tile, || {
                let sets = self.tilesets;
                let image = sets.cutout(tile, self.files)?;
                let mut pose =
                    pose::around_cell(sets.set(tile), tile.flips, image.size.as_dvec2(), submap.grid);
                pose.translation.x -= submap.ground.shift_px;
                let properties = sets.properties(tile).over(&layer.style.properties);
                let rules = Rules { solid: properties.is_solid() == Some(true), ..rules };
                let is_stairs = picture_shape::is_named_stairs(
                    &properties,
                    [sets.class(tile), sets.image_name(tile), &layer.name],
                );
                PictureShape::of(
                    &PosedImage::still(image, pose, Vec4::ONE),
                    rules,
                    is_stairs,
                    submap.grid,
                    &mut self.pixels,
                )
            })?;
            let (location, slab) =
                self.location(plane, shape, submap.tile_position(layer, cell, Height::ZERO));
            let first_square = squares::first_around(submap.tile_position(layer, cell, location.cell));
            if let Some(hint) = shape.stairs {
                stairs.insert(first_square, Stair { hint, cell: location.cell, base: location.base });
                let otherwise = shape.floor.clone();
                candidates.push(Candidate {
                    layer: plane.index,
                    tile: locations.len(),
                    first_square,
                    otherwise,
                    slab,
                });
            } else {
                self.lay(first_square, &shape.floor, slab)?;
            }
            locations.push(location);
        }
        Ok(locations)
    }

    fn add_objects(&mut self, plane: Plane) -> Result<Vec<Location>> {
        let Plane { submap, layer, rules, .. } = plane;
        let grid = submap.grid;
        let (mut locations, mut shapes) = (Vec::new(), FxHashMap::default());
        for object in layer.objects() {
            let Some(tile) = object.tile.filter(|_| layer.is_fixed() && object.fields.visible != Some(false))
            else {
                let point = grid.map_pos(pose::middle(object, &layer.style, grid));
                let location = point
                    .is_in_reach()
                    .then(|| self.location(plane, &PictureShape::plain(Solid::Post), point).0);
                locations.push(location.filter(|_| !layer.floats()).unwrap_or(plane.unseen_seat()));
                continue;
            };
            let image = self.tilesets.cutout(tile, self.files)?;
            let (pose, foot) =
                pose::around_foot(self.tilesets.set(tile), tile, &image, object, &layer.style, grid)?;
            let shape = known_or(&mut shapes, (tile, pose::key(pose)), || {
                PictureShape::of(
                    &PosedImage::still(image, pose, Vec4::ONE),
                    rules,
                    Some(false),
                    grid,
                    &mut self.pixels,
                )
            })?;
            let point = grid.map_pos(foot.as_dvec2());
            let (location, slab) = self.location(plane, shape, point);
            let is_floor = shape.solid == Solid::Flat || submap.ground.layer.is_none();
            if is_floor && !plane.is_backdrop() && point.is_in_reach() {
                self.lay(
                    squares::first_around(location.position(foot.as_dvec2(), grid)),
                    &shape.floor,
                    slab,
                )?;
            }
            locations.push(location);
        }
        Ok(locations)
    }

    /// An image is a floor only where tiles make none, or if it is marked as one.
    fn add_image(&mut self, Plane { submap, layer, rules, .. }: Plane, image: &Image) -> Result<()> {
        if !layer.is_fixed() || rules.overhead || !rules.ground.unwrap_or(submap.ground.layer.is_none()) {
            return Ok(());
        }
        let grid = submap.grid;
        let corner = limits::pixel(grid.corner + layer.style.offset_px)?.as_dvec2();
        let pose = DAffine2::from_translation(corner - grid.canvas(MapPos::center_of(IVec2::ZERO)));
        let picture =
            PosedImage::still(Cutout::whole(self.files.image(&submap.path, image)?), pose, Vec4::ONE);
        let floor = picture_shape::floor_under(&picture, Height::ZERO, grid, &mut self.pixels)?;
        self.lay(IVec2::ZERO, &floor, Slab::default())
    }

    /// Seats a picture whose cell is drawn over the ground's point `at`. It also gives the floor that the picture is.
    fn location(
        &self,
        Plane { submap, layer, rules, cells, .. }: Plane,
        shape: &PictureShape,
        at: MapPos,
    ) -> (Location, Slab) {
        let is_block = shape.thickness.is_some();
        let thickness = shape.thickness.unwrap_or_default();
        let drawn = cells + shape.rise;
        let underside = drawn - thickness;
        let seen = |rise: Height, least| self.floor.seen_at(MapPos(at.0 - rise.z()), least);
        let top = if rules.is_floor || is_block && rules.is_lifted {
            // Its offset is the truth, to within the drawing.
            let near = seen(shape.rise, drawn - Height::SLACK).filter(|&top| top <= drawn + Height::SLACK);
            near.filter(|_| !rules.is_floor).unwrap_or(drawn)
        } else {
            let least = if submap.has_offset(layer) { underside - Height::SLACK } else { Height::ZERO };
            seen(shape.rise - thickness, least).map_or(drawn, |floor| floor + thickness)
        };
        let top = if top <= Height::SLACK { Height::ZERO } else { top.min(Height::MAX) };
        let base = (top - thickness).max(Height::ZERO);
        let solid = if top > base { Solid::sized(DVec2::ZERO, DVec2::ONE, top - base) } else { shape.solid };
        // A solid block that is too high to step on needs no more than its own sides.
        let floor = if top - base > Height::STEP && !rules.is_floor { base } else { top };
        let is_floor = is_block || solid == Solid::Flat;
        // Stairs on a level may reach down into the floor, as its blocks do.
        let cell = if shape.stairs.is_some() && rules.is_lifted { cells } else { top - shape.rise };
        (Location { cell, base, floor, solid, is_floor }, Slab { top, underside: base, is_tread: false })
    }

    fn lay(&mut self, first_square: IVec2, floor: &[(IVec2, squares::Squares)], slab: Slab) -> Result<()> {
        self.coverage.spend(floor.len() as u64 / 2)?;
        floor
            .iter()
            .try_for_each(|&(tile, squares)| self.floor.lay(first_square + SQUARES * tile, squares, slab))
    }
}

impl<'a> Plane<'a> {
    fn new(submap: &'a Submap, index: usize) -> Self {
        let (ground, layer) = (submap.ground, &submap.layers[index]);
        let lift = submap.lift(layer);
        let is_floor = ground.layer == Some(index);
        let is_lifted = !ground.is_level_with(lift);
        let rules = Rules {
            is_floor,
            is_lifted,
            is_object: layer.tiles().is_empty(),
            has_collision_layer: submap.has_collision_layer,
            solid: false,
            thickness: ground.thickness,
            ground: layer.style.properties.flag("ground"),
            overhead: layer.style.properties.flag("overhead") == Some(true),
        };
        Self { submap, layer, index, rules, cells: lift - ground.thickness }
    }

    /// Whether it is drawn before the floor layer.
    fn is_backdrop(self) -> bool {
        self.submap.ground.layer.is_some_and(|floor| self.index < floor)
    }

    /// The seat of what is hidden, or has no fixed place.
    fn unseen_seat(self) -> Location {
        let solid = if self.rules.overhead { Solid::Overhead } else { Solid::Flat };
        let is_thin_floor = self.rules.thickness.z() < 0.5 && !self.rules.is_lifted;
        let rise = if is_thin_floor { self.rules.thickness } else { Height::ZERO };
        let floor = if self.layer.floats() { Height::ZERO } else { (self.cells + rise).max(Height::ZERO) };
        Location { cell: floor - rise, floor, ..Location::on_ground(solid) }
    }
}

/// Stairs hide only what is behind them, and nobody who is on them, if they are taken for a wall along their far side.
fn far_side(flight: Flight) -> Solid {
    let along = if matches!(flight.up, Side::East | Side::West) { DVec2::X } else { DVec2::Y };
    Solid::sized((along - 1.0) / 2.0, along, flight.high - flight.low)
}
