//! Reads sheets of art, as `art.toml` describes them. `docs/art.md` has the format.

use std::collections::BTreeMap;
use std::path::Path;

use glam::{IVec2, U16Vec2, UVec2, Vec2};
use image::RgbaImage;
use include_dir::{Dir, include_dir};
use rayon::prelude::*;
use serde::Deserialize;

use super::{ArtError, Catalog, Footprint, Frames, Light, Look, Part, Sprite, Stance};
use crate::iso::Rect;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/art");

const MANIFEST: &str = "art.toml";

/// The ground's textures, in the order of a terrain sample's weights.
pub const MATERIALS: [&str; 11] =
    ["meadow", "forest", "marsh", "sand", "snow", "rock", "dirt", "cobble", "field", "ice", "bed"];

/// The side of each of the ground's textures.
pub const MATERIAL_PX: u32 = 256;

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Entry {
    cell: Option<U16Vec2>,
    origin: Option<IVec2>,
    facings: u8,
    idle: u8,
    walk: u8,
    stride: f32,
    radius: Option<f32>,
    size: Option<Vec2>,
    height: Option<f32>,
    flat: bool,
    sway: f32,
    shadow: Option<Shadow>,
    lights: Vec<Light>,
    parts: Vec<NamedPart>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Shadow {
    cell: U16Vec2,
    origin: IVec2,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NamedPart {
    entry: String,
    at: Vec2,
}

impl Default for Entry {
    fn default() -> Self {
        let Frames { facings, idle, walk, stride, .. } = Frames::SINGLE;
        Self {
            cell: None,
            origin: None,
            facings,
            idle,
            walk,
            stride,
            radius: None,
            size: None,
            height: None,
            flat: false,
            sway: 0.0,
            shadow: None,
            lights: Vec::new(),
            parts: Vec::new(),
        }
    }
}

impl Catalog {
    /// The art that is embedded in the library.
    pub fn built_in() -> Result<Self, ArtError> {
        Self::built_in_where(|_| true)
    }

    /// The embedded looks whose names pass `wanted`, and the ground's textures.
    pub fn built_in_where(wanted: impl Fn(&str) -> bool) -> Result<Self, ArtError> {
        let text = BUILT_IN.get_file(MANIFEST).and_then(|file| file.contents_utf8()).unwrap_or_default();
        let mut entries: BTreeMap<String, Entry> =
            toml::from_str(text).map_err(|cause| fault(MANIFEST, cause))?;
        entries.retain(|name, _| wanted(name));
        let mut entries: Vec<_> = entries.into_iter().collect();
        // Parts are added before the wholes that name them.
        entries.sort_by_key(|(_, entry)| !entry.parts.is_empty());

        let looks: Vec<Look> =
            entries.par_iter().map(|(name, entry)| entry.load(name)).collect::<Result<_, _>>()?;
        let mut catalog = Self::default();
        for (mut look, (name, entry)) in looks.into_iter().zip(&entries) {
            for NamedPart { entry: part, at } in &entry.parts {
                let missing =
                    || fault(MANIFEST, format!("`{name}` has a part `{part}` that is no simple entry"));
                look.parts.push(Part { look: catalog.find(part).ok_or_else(missing)?, at: *at });
            }
            catalog.add(look)?;
        }
        let material = |name| sheet(&format!("ground/{name}.png"), UVec2::splat(MATERIAL_PX));
        catalog.materials = MATERIALS.par_iter().map(material).collect::<Result<_, _>>()?;
        Ok(catalog)
    }
}

impl Entry {
    fn load(&self, name: &str) -> Result<Look, ArtError> {
        let footprint = self.size.map_or(Footprint::Circle(self.radius.unwrap_or(0.4)), Footprint::Box);
        let mut look = Look::new(name, Sprite::new(&RgbaImage::default(), IVec2::ZERO), footprint, 0.0);
        look.lights.clone_from(&self.lights);
        let (Some(cell), Some(origin)) = (self.cell, self.origin) else { return Ok(look) };

        let Self { facings, idle, walk, stride, .. } = *self;
        // A walker breathes slowly, and a fire flickers fast.
        look.frames = Frames { facings, idle, idle_ticks: if walk > 0 { 15 } else { 8 }, walk, stride };
        let grid = UVec2::new(look.frames.columns() as u32, self.facings.into());
        let size = grid * cell.as_uvec2();
        let extra = |layer: &str| {
            let file = format!("{name}.{layer}.png");
            BUILT_IN.contains(&file).then(|| sheet(&file, size)).transpose()
        };
        let (color, normal, glow) = (sheet(&format!("{name}.png"), size)?, extra("normal")?, extra("glow")?);
        look.sprites = cells(grid, cell)
            .map(|cell| Sprite::cut(&color, normal.as_ref(), glow.as_ref(), cell, origin))
            .collect();
        if let Some(Shadow { cell, origin }) = self.shadow {
            let grid = grid.with_x(1);
            let shadow = sheet(&format!("{name}.shadow.png"), grid * cell.as_uvec2())?;
            look.shadows =
                cells(grid, cell).map(|cell| Sprite::cut(&shadow, None, None, cell, origin)).collect();
        }
        look.height = self.height.unwrap_or(origin.y as f32 / 32.0);
        look.stance = if self.flat { Stance::Flat } else { Stance::Upright };
        look.sway = self.sway;
        Ok(look)
    }
}

fn cells(grid: UVec2, cell: U16Vec2) -> impl Iterator<Item = Rect> {
    let cell = cell.as_ivec2();
    Rect::sized(IVec2::ZERO, grid.as_ivec2()).points().map(move |place| Rect::sized(place * cell, cell))
}

fn sheet(file: &str, size: UVec2) -> Result<RgbaImage, ArtError> {
    let bytes = BUILT_IN.get_file(file).ok_or_else(|| fault(file, "it is missing"))?.contents();
    let image = image::load_from_memory(bytes).map_err(|cause| fault(file, cause))?.into_rgba8();
    let (width, height) = image.dimensions();
    if UVec2::new(width, height) != size {
        return Err(fault(file, format!("it is {width}x{height} px, and should be {}x{}", size.x, size.y)));
    }
    Ok(image)
}

fn fault(file: impl AsRef<Path>, cause: impl ToString) -> ArtError {
    ArtError::File { path: file.as_ref().to_owned(), cause: cause.to_string() }
}
