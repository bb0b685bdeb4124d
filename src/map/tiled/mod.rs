//! Opens isometric maps made with [Tiled](https://www.mapeditor.org).
//!
//! Tiled promises only a painter's order. So the flat layers at the bottom become decals in the
//! ground, and every later tile becomes a still object that is blended in Tiled's own order.

mod layers;
mod start;
mod tiles;

use std::path::Path;
use std::sync::Arc;

use glam::{IVec2, UVec2};
use rustc_hash::FxHashMap;

use super::{Backdrop, Bounds, Decal, Kinds, Map, MapError, Placement, RegionPlan, Source, Surface};
use crate::art::{Catalog, LookId};
use crate::iso::{Facing, MapPos, Projection, Rect, RegionCoord};
use layers::TileLayer;
use tiles::Tiles;

/// With the limit on a tile's size, this keeps every canvas pixel within 32 bits.
const MOST_TILES_A_SIDE: u32 = 8192;
const TILE_PX: std::ops::RangeInclusive<u32> = 4..=4096;

/// A layer is ground if fewer than this share of its tiles rise above their cells.
const GROUND_SHARE: f32 = 0.1;

/// Regions that were all read at once.
#[derive(Default)]
struct Stored(FxHashMap<RegionCoord, RegionPlan>);

impl Source for Stored {
    fn region(&self, coord: RegionCoord) -> RegionPlan {
        self.0.get(&coord).cloned().unwrap_or_default()
    }
}

/// Reads a `.tmx` file, with its tilesets and their images.
pub fn open(path: &Path) -> Result<Map, MapError> {
    let mut art = Catalog::built_in_where(|name| name == "player")?;
    let refuse = |cause| MapError::File { path: path.to_owned(), cause };
    let file = tiled::Loader::with_reader(with_tile_counts)
        .load_tmx_map(path)
        .map_err(|error| refuse(describe(error, path)))?;
    check(&file).map_err(refuse)?;
    let layers = layers::flatten(&file).map_err(refuse)?;
    let grid = UVec2::new(file.tile_width, file.tile_height);
    let pictures = Tiles::new(&file, grid).add_looks(&layers, &mut art).map_err(refuse)?;
    let kinds = Kinds::for_art(&art)?;

    let whole = Rect::sized(IVec2::ZERO, UVec2::new(file.width, file.height).as_ivec2());
    let mut regions = Stored::default();
    regions.place_tiles(&pictures, &art, &kinds);
    let open = start::open_cells(whole, &layers, &pictures);
    for cell in whole.points().filter(|cell| !open.contains(cell)) {
        let coord = RegionCoord::of_tile(cell);
        regions.0.entry(coord).or_default().surfaces.set(cell - coord.first_tile(), Surface::Blocked);
    }
    Ok(Map {
        projection: Projection::new(grid),
        start: MapPos::center_of(start::best_cell(&open).unwrap_or(whole.max / 2)),
        backdrop: file
            .background_color
            .map_or(Backdrop::NIGHT, |color| Backdrop::Color([color.red, color.green, color.blue, 255])),
        turns: false,
        source: Some(Arc::new(regions)),
        ..Map::blank(art, kinds, Bounds::of_tiles(whole))
    })
}

/// Old files give no tile count, which the parser insists on and the importer never reads.
fn with_tile_counts(path: &Path) -> std::io::Result<std::io::Cursor<String>> {
    let text = std::fs::read_to_string(path)?;
    let is_old = !text.contains("tilecount=");
    Ok(std::io::Cursor::new(if is_old {
        text.replace("<tileset ", "<tileset tilecount=\"0\" ")
    } else {
        text
    }))
}

/// A visible layer's tiles.
type Picture = Vec<(IVec2, LookId)>;

impl Stored {
    fn place_tiles(&mut self, pictures: &[Picture], art: &Catalog, kinds: &Kinds) {
        let kind_of: Vec<_> = kinds.iter().map(|(id, _)| id).collect();
        let mut is_ground = true;
        for picture in pictures {
            let standing =
                picture.iter().filter(|&&(_, look)| art[look].stance == crate::art::Stance::Upright).count();
            is_ground &= standing as f32 <= GROUND_SHARE * picture.len() as f32;
            for &(cell, look) in picture {
                let coord = RegionCoord::of_tile(cell);
                let (plan, at, facing) = (
                    self.0.entry(coord).or_default(),
                    coord.local(MapPos::center_of(cell)),
                    Facing::default(),
                );
                if is_ground {
                    plan.decals.push(Decal { look, at, facing });
                } else {
                    plan.objects.push(Placement { kind: kind_of[look.index()], at, facing });
                }
            }
        }
    }
}

fn check(file: &tiled::Map) -> Result<(), String> {
    if file.orientation != tiled::Orientation::Isometric {
        Err(format!("its orientation is {}, and only isometric maps open", file.orientation))
    } else if ![file.tile_width, file.tile_height].iter().all(|px| TILE_PX.contains(px)) {
        Err(format!(
            "its tiles are {}x{} px; each side must be from 4 to 4096",
            file.tile_width, file.tile_height
        ))
    } else if ![file.width, file.height].iter().all(|tiles| (1..=MOST_TILES_A_SIDE).contains(tiles)) {
        Err(format!(
            "it is {}x{} tiles; each side must be from 1 to {MOST_TILES_A_SIDE}",
            file.width, file.height
        ))
    } else {
        Ok(())
    }
}

fn describe(error: tiled::Error, map: &Path) -> String {
    match error {
        tiled::Error::ResourceLoadingError { path, err } if path == map => err.to_string(),
        tiled::Error::ResourceLoadingError { path, err } => format!("it needs {}: {err}", path.display()),
        error => format!("it is not a map in Tiled's XML format ({error})"),
    }
}

impl TileLayer {
    fn is_collision(&self) -> bool {
        self.name.eq_ignore_ascii_case("collision")
    }
}
