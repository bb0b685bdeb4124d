//! Finds where in space each of a map's pictures is, and lays the floors that they show.
//!
//! A picture's place on the screen fixes only a line of sight. A layer's offset says how high along it the layer's
//! floors are. Everything else stands on the floor that is already drawn at its foot.

use glam::{DAffine2, DVec2, IVec2, Vec4};
use rustc_hash::{FxHashMap, FxHashSet};

use super::document::Image;
use super::files::SourceFiles;
use super::floor::{Floor, Slab, is_in_two_by_two};
use super::grid::CellGrid;
use super::height::Height;
use super::layers::{Content, MapLayer};
use super::limits::{self, Budget};
use super::picture::PosedImage;
use super::picture_shape::{self, Markings, OutlinedPicture, PictureShape, Solid};
use super::role::{LayerClass, LayerRole};
use super::squares::{self, SQUARES, Squares};
use super::stairs::{self, Flight, Stair, Stairs};
use super::submap::Submap;
use super::tilesets::{Cutout, TileRef, Tilesets};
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
struct PossibleStair {
    layer: usize,
    tile: usize,
    first_square: IVec2,
    /// What it lays if it is not.
    floor: Vec<(IVec2, Squares)>,
    /// See [`PictureShape::floor_if_flat`].
    floor_if_flat: Vec<(IVec2, Squares)>,
    slab: Slab,
}

impl Location {
    /// The point of the map that is drawn at `canvas`, at the height of this one's cell.
    pub fn position(self, canvas: DVec2, grid: CellGrid) -> MapPos {
        MapPos(grid.map_pos(canvas).0 + self.cell.z())
    }

    /// The location of what is hidden, or has no fixed place.
    fn unseen(layer: &MapLayer, class: LayerClass) -> Self {
        let solid = if class.role == LayerRole::Overhead { Solid::Overhead } else { Solid::Flat };
        let rise = class.base_rise();
        let floor = if layer.floats() { Height::ZERO } else { (class.cell_height + rise).max(Height::ZERO) };
        Self { cell: floor - rise, base: Height::ZERO, floor, solid, is_floor: false }
    }
}

/// The height at which a layer's cells are ordered. Any one would do, and at this one most of them lie.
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

    /// For each of a map's layers, the locations of its tiles or objects.
    pub fn add(&mut self, submap: &Submap) -> Result<Vec<Vec<Location>>> {
        let (mut locations, mut stairs, mut candidates) = (Vec::new(), Stairs::default(), Vec::new());
        for (index, (layer, class)) in submap.classified_layers().enumerate() {
            let located = match &layer.content {
                Content::Tiles(_) => self.add_tiles(submap, index, &mut stairs, &mut candidates),
                Content::Objects(_) => self.add_objects(submap, layer, class),
                Content::Image { image, .. } => {
                    self.add_image(submap, layer, class, image).map(|()| Vec::new())
                }
            };
            locations.push(located.within("layer", &layer.name)?);
        }
        let flights = candidates.iter().map(|stair| Flight::through(stair.first_square, &stairs, self.floor));
        for (flight, stair) in Vec::from_iter(flights).into_iter().zip(candidates) {
            let location = &mut locations[stair.layer][stair.tile];
            let Some(flight) = flight else {
                self.add_lone_stair(&stair, submap.classes[stair.layer], location)?;
                continue;
            };
            flight.lay(self.floor)?;
            *location = Location { base: flight.low, solid: far_side(flight), is_floor: false, ..*location };
        }
        Ok(locations)
    }

    /// Adds a tile that looks like stairs, but joins no two heights of floor.
    fn add_lone_stair(
        &mut self,
        stair: &PossibleStair,
        layer: LayerClass,
        location: &mut Location,
    ) -> Result<()> {
        let &PossibleStair { first_square, slab, .. } = stair;
        if stair.floor_if_flat.is_empty() || layer.map_has_collision_layer {
            return self.lay(first_square, &stair.floor, slab);
        }
        if self.floor.tops(first_square + SQUARES / 2).any(|top| top == slab.top) {
            let mut cell = Squares::ALL.across_tiles(first_square);
            return cell.try_for_each(|(tile, squares)| self.floor.block(tile, squares, slab.top));
        }
        // It spans a gap between two parts of one floor that are drawn to look like terraces. Walkers who cross its
        // picture seem to climb it.
        *location = Location { solid: Solid::Flat, is_floor: true, ..*location };
        self.lay(first_square, &stair.floor_if_flat, slab)
    }

    fn add_tiles(
        &mut self,
        submap: &Submap,
        index: usize,
        stairs: &mut Stairs,
        candidates: &mut Vec<PossibleStair>,
    ) -> Result<Vec<Location>> {
        let (layer, class) = (&submap.layers[index], submap.classes[index]);
        if !layer.is_fixed() {
            return Ok(vec![Location::unseen(layer, class); layer.tiles().len()]);
        }
        let mut locations = Vec::with_capacity(layer.tiles().len());
        let mut shapes = FxHashMap::default();
        let mut open_cubes = FxHashSet::default();
        for &(cell, tile) in layer.tiles().iter().filter(|_| class.map_has_collision_layer) {
            let shape = known_or(&mut shapes, (tile, false), || self.tile_shape(tile, false, submap, index))?;
            let is_marked = |walls: &MapLayer| walls.tile_at(cell).is_some() && walls.is_solid();
            if shape.may_be_doorway && !submap.layers.iter().any(is_marked) {
                open_cubes.insert(cell);
            }
        }
        for &(cell, tile) in layer.tiles() {
            let is_in_hill =
                open_cubes.contains(&cell) && is_in_two_by_two(cell, |near| open_cubes.contains(&near));
            let shape = known_or(&mut shapes, (tile, is_in_hill), || {
                self.tile_shape(tile, is_in_hill, submap, index)
            })?;
            let (location, slab) = self.locate(shape, class, submap.tile_position(layer, cell, Height::ZERO));
            let first_square = squares::first_around(submap.tile_position(layer, cell, location.cell));
            if class.role == LayerRole::Pond {
                self.flood(submap, layer, cell, shape);
            } else if let Some(hint) = shape.stairs {
                stairs.insert(first_square, Stair { hint, cell: location.cell, base: location.base });

                candidates.push(PossibleStair {
                    layer: index,
                    tile: locations.len(),
                    first_square,
                    floor: shape.floor.clone(),
                    floor_if_flat: shape.floor_if_flat.clone(),
                    slab,
                });
            } else {
                self.lay(first_square, &shape.floor, slab)?;
            }
            locations.push(location);
        }
        Ok(locations)
    }

    /// A pond's tile is drawn below its hole in the floor layer, and so over the near bank, which it takes away.
    fn flood(&mut self, submap: &Submap, pond: &MapLayer, cell: IVec2, shape: &PictureShape) {
        if submap.ground.layer.is_some_and(|floor| submap.layers[floor].tile_at(cell).is_some()) {
            return;
        }
        let bank = submap.ground.floor_layer_height();
        let first = squares::first_around(submap.tile_position(pond, cell, bank - shape.rise));
        for &(offset, surface) in &shape.floor {
            for (tile, squares) in surface.across_tiles(first + SQUARES * offset) {
                self.floor.remove(tile, squares, bank..=bank);
            }
        }
    }

    fn tile_shape(
        &mut self,
        tile: TileRef,
        is_in_hill: bool,
        submap: &Submap,
        index: usize,
    ) -> Result<PictureShape> {
        let (layer, class) = (&submap.layers[index], submap.classes[index]);
        let tilesets = self.tilesets;
        let image = tilesets.cutout(tile, self.files)?;
        let mut pose = pose::around_cell(tilesets.set(tile), tile.flips, image.size.as_dvec2(), submap.grid);
        pose.translation.x -= submap.ground.shift_px;
        let picture = PosedImage::still(image, pose, layer.style.tint);
        let markings = Markings {
            is_solid: tilesets.properties(tile).over(&layer.style.properties).is_solid(),
            is_stairs: stairs::is_named(tile, layer, tilesets),
            is_in_hill,
        };
        OutlinedPicture::new(&picture, class, submap.grid, &mut self.pixels)?
            .shape(markings, &mut self.pixels)
    }

    fn add_objects(&mut self, submap: &Submap, layer: &MapLayer, class: LayerClass) -> Result<Vec<Location>> {
        let grid = submap.grid;
        let (mut locations, mut shapes) = (Vec::new(), FxHashMap::default());
        for object in layer.objects() {
            let shows = layer.is_fixed() && object.fields.visible != Some(false);
            let Some(tile) = object.tile.filter(|_| shows) else {
                let point = grid.map_pos(pose::middle(object, &layer.style, grid));
                locations.push(match point.is_in_reach() && !layer.floats() {
                    true => self.locate(&PictureShape::plain(Solid::Post), class, point).0,
                    false => Location::unseen(layer, class),
                });
                continue;
            };
            let image = self.tilesets.cutout(tile, self.files)?;
            let (pose, foot) =
                pose::around_foot(self.tilesets.set(tile), tile, &image, object, &layer.style, grid)?;
            let opacity = object.opacity();
            let is_solid = object.fields.properties.over(&layer.style.properties).is_solid();
            let shape = known_or(&mut shapes, (tile, pose::key(pose), opacity.to_bits(), is_solid), || {
                let picture = PosedImage::still(image, pose, layer.style.tint * Vec4::ONE.with_w(opacity));
                let markings = Markings { is_solid, is_stairs: Some(false), is_in_hill: false };
                OutlinedPicture::new(&picture, class, grid, &mut self.pixels)?
                    .shape(markings, &mut self.pixels)
            })?;
            let point = grid.map_pos(foot.as_dvec2());
            let (location, slab) = self.locate(shape, class, point);
            // Standing objects make a floor only in a map whose tiles make none.
            let adds_floor = shape.is_floor || submap.ground.layer.is_none();
            if adds_floor && point.is_in_reach() {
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

    fn add_image(
        &mut self,
        submap: &Submap,
        layer: &MapLayer,
        class: LayerClass,
        image: &Image,
    ) -> Result<()> {
        if !layer.is_fixed() || class.role != LayerRole::Floor {
            return Ok(());
        }
        let grid = submap.grid;
        let corner = limits::pixel(grid.corner + layer.style.offset_px)?.as_dvec2();
        let pose = DAffine2::from_translation(corner - grid.canvas(MapPos::center_of(IVec2::ZERO)));
        let picture =
            PosedImage::still(Cutout::whole(self.files.image(&submap.path, image)?), pose, layer.style.tint);
        if class.lies.is_none() && picture.is_faint()? {
            return Ok(());
        }
        let floor = picture_shape::floor_under(&picture, Height::ZERO, grid, &mut self.pixels)?;
        self.lay(IVec2::ZERO, &floor, Slab::default())
    }

    /// Locates a picture whose cell is drawn over the ground's point `at`. It also gives the floor that the picture is.
    fn locate(&self, shape: &PictureShape, layer: LayerClass, at: MapPos) -> (Location, Slab) {
        let top = self.top(shape, layer, at);
        let top = if top <= Height::SLACK { Height::ZERO } else { top.min(Height::MAX) };
        let base = (top - shape.thickness.unwrap_or_default()).max(Height::ZERO);
        let solid = if top > base { Solid::sized(DVec2::ZERO, DVec2::ONE, top - base) } else { shape.solid };
        // A solid block that is too high to step on needs no more than its own sides.
        let is_wall = top - base > Height::STEP && layer.role != LayerRole::Floor;
        let floor = if is_wall { base } else { top };
        // Stairs on a level may reach down into the floor, as its blocks do.
        let cell =
            if shape.stairs.is_some() && layer.is_lifted() { layer.cell_height } else { top - shape.rise };
        (
            Location { cell, base, floor, solid, is_floor: shape.is_floor },
            Slab { top, underside: base, is_tread: false },
        )
    }

    /// The height of a block's top, or of anything else's base.
    fn top(&self, shape: &PictureShape, layer: LayerClass, at: MapPos) -> Height {
        let drawn = layer.cell_height + shape.rise;
        let seen = |rise: Height, least| self.floor.seen_at(MapPos(at.0 - rise.z()), least);
        match (layer.role, shape.thickness) {
            (LayerRole::Floor, _) => drawn,
            // A level's offset is the truth, to within the drawing.
            (LayerRole::Level, Some(_)) => seen(shape.rise, drawn - Height::SLACK)
                .filter(|&top| (top - drawn).is_slight())
                .unwrap_or(drawn),
            (_, thickness) => {
                let thickness = thickness.unwrap_or_default();
                let least = if layer.has_offset { drawn - thickness - Height::SLACK } else { Height::ZERO };
                seen(shape.rise - thickness, least).map_or(drawn, |floor| floor + thickness)
            }
        }
    }

    fn lay(&mut self, first_square: IVec2, floor: &[(IVec2, Squares)], slab: Slab) -> Result<()> {
        self.coverage.spend(floor.len() as u64 / 2)?;
        floor
            .iter()
            .try_for_each(|&(tile, squares)| self.floor.lay(first_square + SQUARES * tile, squares, slab))
    }
}

/// Stairs hide only what is behind them, and nobody who is on them, if they are taken for a wall along their far side.
fn far_side(flight: Flight) -> Solid {
    let along = if matches!(flight.up, Side::East | Side::West) { DVec2::X } else { DVec2::Y };
    Solid::sized((along - 1.0) / 2.0, along, flight.high - flight.low)
}
