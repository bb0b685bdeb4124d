//! A map's layers as one list in drawing order, decoded, with what their groups do to them applied.

use std::path::Path;

use glam::{BVec2, DVec2, IVec2, U8Vec4, UVec2, Vec4};

use super::document::{self, Data, HexColor, Image, LayerKind, Properties, RawChunk};
use super::files::SourceFiles;
use super::grid::{self, CellGrid};
use super::limits::{self, Budget};
use super::project::Classes;
use super::templates::{MapObject, Templates};
use super::tilesets::{Numbering, TileRef, Tilesets};
use super::{Context, Result};

/// Names of layers that are not walked on, whatever their tiles look like.
const SKY_NAMES: [&str; 9] =
    ["sky", "stars", "backdrop", "cloud", "clouds", "fog", "mist", "shadow", "shadows"];

pub struct MapLayer {
    pub name: String,
    pub style: Style,
    pub content: Content,
}

pub enum Content {
    /// By the map's tile, in drawing order.
    Tiles(Vec<(IVec2, TileRef)>),
    Objects(Vec<MapObject>),
    Image {
        image: Image,
        repeats: BVec2,
    },
}

/// What a layer and its groups do to everything in it.
pub struct Style {
    pub visible: bool,
    pub offset_px: DVec2,
    /// Multiplies red, green, blue and alpha.
    pub tint: Vec4,
    pub parallax: DVec2,
    pub properties: Properties,
}

struct Reader<'a> {
    path: &'a Path,
    grid: CellGrid,
    /// The size of a layer that gives none, unless the map is infinite.
    size: Option<UVec2>,
    ids: Numbering,
    templates: Templates<'a>,
    budgets: &'a mut Budgets,
    layers: Vec<MapLayer>,
}

/// The limits that all the maps of a world share.
pub struct Budgets {
    cells: Budget,
    placed: Budget,
}

impl Budgets {
    pub fn new() -> Self {
        Self { cells: limits::ALL_CELLS.budget(), placed: limits::PLACED_TILES.budget() }
    }
}

/// Reads the layers of the map at `path`, and adds the tilesets that they use.
pub fn read(
    map: document::RawMap,
    path: &Path,
    grid: CellGrid,
    tilesets: &mut Tilesets,
    files: &mut SourceFiles,
    budgets: &mut Budgets,
) -> Result<Vec<MapLayer>> {
    let mut reader = Reader {
        path,
        grid,
        size: (!map.infinite).then_some(UVec2::new(map.width, map.height)),
        ids: tilesets.add(map.tilesets, path, files)?,
        templates: Templates::new(files, tilesets),
        budgets,
        layers: Vec::new(),
    };
    let plain = Style {
        visible: true,
        offset_px: DVec2::ZERO,
        tint: Vec4::ONE,
        parallax: DVec2::ONE,
        properties: Properties::default(),
    };
    reader.add_all(map.layers, &plain)?;
    Ok(reader.layers)
}

impl MapLayer {
    pub fn tiles(&self) -> &[(IVec2, TileRef)] {
        if let Content::Tiles(tiles) = &self.content { tiles } else { &[] }
    }

    pub fn tile_at(&self, cell: IVec2) -> Option<TileRef> {
        let place = self.tiles().binary_search_by_key(&drawing_order(cell), |&(cell, _)| drawing_order(cell));
        place.ok().map(|place| self.tiles()[place].1)
    }

    pub fn objects(&self) -> &[MapObject] {
        if let Content::Objects(objects) = &self.content { objects } else { &[] }
    }

    pub fn repeats(&self) -> BVec2 {
        if let Content::Image { repeats, .. } = self.content { repeats } else { BVec2::FALSE }
    }

    /// The value of its `ground` property.
    pub fn ground_flag(&self) -> Option<bool> {
        self.style.properties.flag("ground")
    }

    pub fn is_overhead(&self) -> bool {
        self.style.properties.flag("overhead") == Some(true)
    }

    pub fn is_named_like_sky(&self) -> bool {
        SKY_NAMES.iter().any(|name| self.name.trim().eq_ignore_ascii_case(name))
    }

    pub fn has_offset(&self) -> bool {
        self.style.offset_px != DVec2::ZERO
    }

    /// Whether it shows, in a fixed place on the map.
    pub fn is_fixed(&self) -> bool {
        self.style.visible && !self.floats()
    }

    /// Whether it marks something, and all of that as solid.
    pub fn is_solid(&self) -> bool {
        self.style.properties.is_solid() == Some(true)
            && !(self.tiles().is_empty() && self.objects().is_empty())
    }

    /// Whether it has no fixed place on the map.
    pub fn floats(&self) -> bool {
        self.style.parallax != DVec2::ONE || self.repeats().any()
    }
}

impl Style {
    fn inside(&self, layer: &document::RawLayer, classes: &Classes) -> Result<Self> {
        let visible = self.visible && layer.visible != Some(false);
        if let Some(mode) = layer.mode.as_ref().filter(|&mode| visible && mode != "normal") {
            return Err(format!("its blend mode `{mode}` cannot be drawn; set it to Normal, or hide it"));
        }
        let mut properties = classes.apply(&layer.class, &layer.properties);
        if ["collision", "collisions"].iter().any(|name| layer.name.trim().eq_ignore_ascii_case(name)) {
            properties.imply("solid");
        }
        let tint = layer.tintcolor.map_or(Vec4::ONE, |HexColor(tint)| U8Vec4::from(tint).as_vec4() / 255.0);
        Ok(Self {
            visible,
            offset_px: self.offset_px + DVec2::new(layer.offsetx, layer.offsety),
            tint: self.tint * tint * Vec4::ONE.with_w(layer.opacity.unwrap_or(1.0).clamp(0.0, 1.0)),
            parallax: self.parallax
                * DVec2::new(layer.parallaxx.unwrap_or(1.0), layer.parallaxy.unwrap_or(1.0)),
            properties: properties.over(&self.properties),
        })
    }
}

impl Reader<'_> {
    fn add_all(&mut self, layers: Vec<document::RawLayer>, outer: &Style) -> Result<()> {
        layers.into_iter().try_for_each(|layer| {
            let name = layer.name.clone();
            self.add(layer, outer).within("layer", name)
        })
    }

    fn add(&mut self, layer: document::RawLayer, outer: &Style) -> Result<()> {
        let name = layer.name.clone();
        let mut style = outer.inside(&layer, &self.templates.tilesets.classes)?;
        let content = match layer.kind.ok_or("it has no `type`; save the map again from Tiled")? {
            LayerKind::Group => return self.add_all(layer.layers, &style),
            LayerKind::TileLayer => Content::Tiles(self.tiles(layer)?),
            LayerKind::ObjectGroup => Content::Objects(self.objects(layer)?),
            LayerKind::ImageLayer if !layer.image.is_given() => return Ok(()),
            LayerKind::ImageLayer => {
                style.offset_px += DVec2::new(layer.x, layer.y);
                Content::Image { image: layer.image, repeats: BVec2::new(layer.repeatx, layer.repeaty) }
            }
        };
        self.layers.push(MapLayer { name, style, content });
        Ok(())
    }

    fn tiles(&mut self, layer: document::RawLayer) -> Result<Vec<(IVec2, TileRef)>> {
        let document::RawLayer { mut chunks, data, encoding, compression, .. } = layer;
        if chunks.is_empty() && (self.size.is_some() || data.is_some()) {
            let size = self.size.unwrap_or_default();
            let (width, height) = (layer.width.unwrap_or(size.x), layer.height.unwrap_or(size.y));
            chunks.push(RawChunk { x: 0, y: 0, width, height, data: data.unwrap_or(Data::Ids(Vec::new())) });
        }
        let mut tiles = Vec::new();
        for RawChunk { x, y, width, height, data } in chunks {
            let corner = DVec2::new(layer.x, layer.y).as_ivec2().saturating_add(IVec2::new(x, y));
            let cells = grid::area(corner, UVec2::new(width, height))?;
            self.budgets.cells.spend(cells.area())?;
            let gids = data.decode(&encoding, &compression, cells.area() as usize)?;
            self.budgets.placed.spend(gids.iter().filter(|&&gid| gid != 0).count() as u64)?;
            for (cell, gid) in cells.points().zip(gids) {
                tiles.extend(self.ids.tile(gid)?.map(|tile| (self.grid.tile(cell), tile)));
            }
        }
        tiles.sort_by_key(|&(cell, _)| drawing_order(cell));
        Ok(tiles)
    }

    fn objects(&mut self, layer: document::RawLayer) -> Result<Vec<MapObject>> {
        let mut objects = layer.objects;
        if layer.draworder != "index" {
            // Tiled's editor goes by y on the screen, which on an isometric map is not the y that is stored.
            let layout = self.grid.canvas_from_object();
            let row =
                |object: &document::RawObject| layout.transform_point2(DVec2::new(object.x, object.y)).y;
            objects.sort_by(|first, second| row(first).total_cmp(&row(second)));
        }
        objects.into_iter().map(|object| self.templates.complete(object, self.path, &self.ids)).collect()
    }
}

fn drawing_order(cell: IVec2) -> (i32, i32) {
    (cell.x + cell.y, cell.x)
}
