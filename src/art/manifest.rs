//! The entries of `art.toml`, and the looks that they describe. `docs/art.md` has the format.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glam::{I16Vec2, IVec2, U16Vec2, UVec2, Vec2};
use image::RgbaImage;
use serde::Deserialize;

use super::picture::{Picture, Sheets, built_in_file};
use super::{ArtError, Footprint, Frames, Light, Look, Role, Sprite, Stance};
use crate::files::lookup::composed;
use crate::iso::{CanvasPos, Projection, Rect};

pub(super) const MANIFEST: &str = "art.toml";

/// All that a look is made from.
#[derive(Clone)]
pub(super) struct LookSource {
    pub entry: Entry,
    /// The file that a fault in the entry is to be mended in.
    pub manifest: PathBuf,
    pub sheets: Sheets,
}

/// Every key may be left out, so that a bare picture is an entry too.
#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entry {
    cell: Option<U16Vec2>,
    origin: Option<I16Vec2>,
    facings: Option<u8>,
    idle: Option<u8>,
    walk: Option<u8>,
    stride: Option<f32>,
    radius: Option<f32>,
    size: Option<Vec2>,
    height: Option<f32>,
    flat: Option<bool>,
    overhead: Option<bool>,
    role: Option<Role>,
    sway: Option<f32>,
    shadow: Option<Shadow>,
    lights: Option<Vec<Light>>,
    low: Option<LookName>,
    parts: Option<Vec<NamedPart>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
struct Shadow {
    cell: U16Vec2,
    origin: I16Vec2,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NamedPart {
    pub entry: LookName,
    pub at: Vec2,
    #[serde(default)]
    pub z: f32,
}

/// A look's name with its accents composed, however they were written.
#[derive(Clone, Deserialize)]
#[serde(from = "String")]
pub(super) struct LookName(pub String);

impl From<String> for LookName {
    fn from(written: String) -> Self {
        Self(composed(written.as_ref()))
    }
}

/// A manifest's entries, with their names.
pub(super) fn parse(path: &Path, bytes: &[u8]) -> Result<Vec<(String, Entry)>, ArtError> {
    let text = str::from_utf8(bytes).map_err(|_| ArtError::file(path, "it is not UTF-8; save it as that"))?;
    let entries: BTreeMap<String, Entry> =
        toml::from_str(text).map_err(|cause| ArtError::file(path, cause))?;
    Ok(entries.into_iter().map(|(name, entry)| (LookName::from(name).0, entry)).collect())
}

/// The embedded looks.
pub(super) fn built_in() -> Result<BTreeMap<String, LookSource>, ArtError> {
    let (manifest, bytes) = built_in_file(MANIFEST).expect("the embedded art has a manifest");
    let source = |(name, entry): (String, Entry)| {
        let sheets = Sheets::built_in(&name);
        (name, LookSource { entry, manifest: manifest.clone(), sheets })
    };
    Ok(parse(&manifest, bytes)?.into_iter().map(source).collect())
}

impl Entry {
    pub fn parts(&self) -> &[NamedPart] {
        self.parts.as_deref().unwrap_or_default()
    }

    pub fn has_parts(&self) -> bool {
        !self.parts().is_empty()
    }

    pub fn has_shadow(&self) -> bool {
        self.shadow.is_some()
    }

    pub fn low(&self) -> Option<&str> {
        self.low.as_ref().map(|name| name.0.as_str())
    }

    /// Those of its keys that have no effect in `whole`, which is itself over what it inherits; and why.
    pub fn idle_keys(&self, whole: &Self) -> Vec<(&'static str, &'static str)> {
        let for_a_sheet = [
            ("cell", self.cell.is_some()),
            ("origin", self.origin.is_some()),
            ("facings", self.facings.is_some()),
            ("idle", self.idle.is_some()),
            ("walk", self.walk.is_some()),
            ("stride", self.stride.is_some()),
            ("height", self.height.is_some()),
            ("sway", self.sway.is_some()),
            ("shadow", self.shadow.is_some()),
            ("low", self.low.is_some()),
        ];
        let mut idle = Vec::new();
        if whole.has_parts() {
            let given = for_a_sheet.into_iter().filter(|&(_, is_given)| is_given);
            idle.extend(given.map(|(key, _)| (key, "an entry with `parts` has no sheet; give it to a part")));
            return idle;
        }
        if self.stride.is_some() && whole.frames().walk == 0 {
            idle.push(("stride", "the entry has no `walk` frames"));
        }
        if self.low.is_some() && whole.role != Some(Role::Wall) {
            idle.push(("low", "only an entry with `role = \"wall\"` is lowered"));
        }
        idle
    }

    /// Its keys, and those of `base` that it neither gives nor contradicts.
    fn over(self, mut base: Self) -> Self {
        if self.radius.is_some() || self.size.is_some() {
            base.radius = None;
            base.size = None;
        }
        if self.flat == Some(true) || self.overhead == Some(true) {
            base.flat = None;
            base.overhead = None;
        }
        let layout = Self {
            facings: self.facings.or(base.facings),
            idle: self.idle.or(base.idle),
            walk: self.walk.or(base.walk),
            ..Self::default()
        };
        // These are measured in the frames of the base's grid, and would be wrong in any other.
        if layout.grid() != base.grid() {
            base.cell = None;
            base.origin = None;
        }
        if layout.grid().y != base.grid().y {
            base.shadow = None;
        }
        Self {
            cell: self.cell.or(base.cell),
            origin: self.origin.or(base.origin),
            facings: layout.facings,
            idle: layout.idle,
            walk: layout.walk,
            stride: self.stride.or(base.stride),
            radius: self.radius.or(base.radius),
            size: self.size.or(base.size),
            height: self.height.or(base.height),
            flat: self.flat.or(base.flat),
            overhead: self.overhead.or(base.overhead),
            role: self.role.or(base.role),
            sway: self.sway.or(base.sway),
            shadow: self.shadow.or(base.shadow),
            lights: self.lights.or(base.lights),
            low: self.low.or(base.low),
            parts: self.parts.or(base.parts),
        }
    }

    fn frames(&self) -> Frames {
        let walk = self.walk.unwrap_or(0);
        Frames {
            facings: self.facings.unwrap_or(1),
            idle: self.idle.unwrap_or(1),
            // A walker breathes slowly, and a fire flickers fast.
            idle_ticks: if walk > 0 { 15 } else { 8 },
            walk,
            stride: self.stride.unwrap_or(1.0),
        }
    }

    /// The columns and rows of its sheet.
    fn grid(&self) -> UVec2 {
        let frames = self.frames();
        UVec2::new(frames.columns() as u32, frames.facings.into()).max(UVec2::ONE)
    }
}

impl LookSource {
    /// Its keys and sheets, with those of `base` where it has none.
    pub fn over(self, base: Self) -> Self {
        Self { entry: self.entry.over(base.entry), sheets: self.sheets.over(base.sheets), ..self }
    }

    /// The look, apart from its references to others.
    pub fn load(&self, name: &str) -> Result<Look, ArtError> {
        let entry = &self.entry;
        let footprint = match (entry.radius, entry.size) {
            (Some(_), Some(_)) => return Err(self.fault(name, "has both a radius and a size; keep one")),
            (radius, size) => size.map_or(Footprint::Circle(radius.unwrap_or(0.4)), Footprint::Box),
        };
        let mut look = Look::new(name, Sprite::new(&Default::default(), IVec2::ZERO), footprint, 0.0);
        look.role = entry.role.unwrap_or_default();
        look.sway = entry.sway.unwrap_or(0.0);
        look.lights = entry.lights.clone().unwrap_or_default();
        look.stance = match (entry.flat, entry.overhead) {
            (Some(true), Some(true)) => return Err(self.fault(name, "cannot be both flat and overhead")),
            (Some(true), _) => Stance::Flat,
            (_, Some(true)) => Stance::Overhead,
            _ => Stance::Upright,
        };
        if entry.has_parts() {
            return Ok(look);
        }
        self.cut_frames(&mut look)?;
        if let Some(cause) = look.fault() {
            return Err(self.fault(name, &cause));
        }
        look.shadows = self.shadows(&look)?;
        Ok(look)
    }

    pub fn fault(&self, name: &str, cause: &str) -> ArtError {
        ArtError::file(&self.manifest, format!("`{name}` {cause}"))
    }

    /// Gives a look its frames, and the height that they show.
    fn cut_frames(&self, look: &mut Look) -> Result<(), ArtError> {
        let Self { entry, sheets, .. } = self;
        let grid = entry.grid();
        let color = self.needed(&sheets.color, &look.name, "")?;
        let color = color.decode(entry.cell.map(|cell| cell.as_uvec2() * grid))?;
        let size = UVec2::from(color.dimensions());
        if size % grid != UVec2::ZERO {
            let cause = format!(
                "has {} by {} frames, which do not divide its sheet of {}x{} px",
                grid.x, grid.y, size.x, size.y
            );
            return Err(self.fault(&look.name, &cause));
        }
        let layer = |picture: &Option<Picture>| -> Result<Option<RgbaImage>, ArtError> {
            picture.as_ref().map(|picture| picture.decode(Some(size))).transpose()
        };
        let normal = layer(&sheets.normal)?;
        let glow = layer(&sheets.glow)?;

        let cell = (size / grid).as_ivec2();
        let origin = entry.origin.map_or_else(|| standing_on_tile(cell, look.stance), IVec2::from);
        look.frames = entry.frames();
        look.sprites = cells(grid, cell)
            .map(|cell| Sprite::cut(&color, normal.as_ref(), glow.as_ref(), cell, origin))
            .collect();
        look.height =
            entry.height.unwrap_or(origin.y.max(0) as f32 / (2.0 * Projection::default().half_tile().y));
        Ok(())
    }

    fn shadows(&self, look: &Look) -> Result<Vec<Sprite>, ArtError> {
        if let Some(Shadow { cell, origin }) = self.entry.shadow {
            let grid = self.entry.grid().with_x(1);
            let sheet = self.needed(&self.sheets.shadow, &look.name, ".shadow")?;
            let sheet = sheet.decode(Some(grid * cell.as_uvec2()))?;
            let cut = |cell| Sprite::cut(&sheet, None, None, cell, origin.into());
            return Ok(cells(grid, cell.into()).map(cut).collect());
        }
        let is_deck = look.role == Role::Floor && look.footprint.size().max_element() > 1.0;
        let is_scenery = look.frames.walk == 0 && look.stance == Stance::Upright;
        if !(is_scenery && (look.role == Role::Thing || is_deck)) {
            return Ok(Vec::new());
        }
        let patch = |row| contact_shadow(look.footprint.turned(look.frames.facing(row).side()));
        Ok((0..look.frames.facings.into()).map(patch).collect())
    }

    fn needed<'a>(
        &self,
        picture: &'a Option<Picture>,
        name: &str,
        suffix: &str,
    ) -> Result<&'a Picture, ArtError> {
        picture.as_ref().ok_or_else(|| match name.rsplit_once(['/', '\\']) {
            Some((_, stem)) => self.fault(name, &format!("must be named without its folder, as `{stem}`")),
            None => {
                self.fault(name, &format!("needs a picture such as {name}{suffix}.png, which is missing"))
            }
        })
    }
}

/// A soft patch under scenery that has no shadow of its own.
fn contact_shadow(footprint: Footprint) -> Sprite {
    let (projection, radii) = (Projection::default(), footprint.size().min(Vec2::splat(6.0)) * 0.6 + 0.12);
    let origin = (radii.length() * projection.half_tile()).ceil().as_ivec2();
    let image = RgbaImage::from_fn(2 * origin.x as u32, 2 * origin.y as u32, |x, y| {
        let pixel = CanvasPos((IVec2::new(x as i32, y as i32) - origin).as_dvec2() + 0.5);
        let from_middle = (projection.view_from_canvas(pixel).0.as_vec2() / radii).length_squared();
        image::Rgba([0, 0, 0, (170.0 * (1.0 - from_middle)) as u8])
    });
    Sprite::new(&image, origin)
}

/// The origin that puts a picture's bottom edge where the front of a base as wide as it would be,
/// up to a whole tile.
fn standing_on_tile(cell: IVec2, stance: Stance) -> IVec2 {
    let base_depth = (cell.x / 4).min(Projection::default().half_tile().y as i32).min(cell.y / 2);
    if stance == Stance::Upright { IVec2::new(cell.x / 2, cell.y - base_depth) } else { cell / 2 }
}

fn cells(grid: UVec2, cell: IVec2) -> impl Iterator<Item = Rect> {
    Rect::sized(IVec2::ZERO, grid.as_ivec2()).points().map(move |place| Rect::sized(place * cell, cell))
}
