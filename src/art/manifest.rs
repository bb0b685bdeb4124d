//! One entry of `art.toml`, and the look that it describes. `docs/art.md` has the format.

use glam::{IVec2, U16Vec2, UVec2, Vec2};
use serde::Deserialize;

use super::folder::Folder;
use super::{ArtError, Footprint, Frames, Light, Look, Role, Sprite, Stance};
use crate::iso::{CanvasPos, Projection, Rect};

pub(super) const MANIFEST: &str = "art.toml";

/// Every key may be left out, so that a bare PNG is an entry too.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Entry {
    cell: Option<U16Vec2>,
    origin: Option<glam::I16Vec2>,
    facings: Option<u8>,
    idle: Option<u8>,
    walk: u8,
    stride: Option<f32>,
    radius: Option<f32>,
    size: Option<Vec2>,
    height: Option<f32>,
    flat: bool,
    overhead: bool,
    role: Role,
    sway: f32,
    shadow: Option<Shadow>,
    lights: Vec<Light>,
    pub low: Option<String>,
    pub parts: Vec<NamedPart>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Shadow {
    cell: U16Vec2,
    origin: glam::I16Vec2,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NamedPart {
    pub entry: String,
    pub at: Vec2,
    #[serde(default)]
    pub z: f32,
}

impl Entry {
    /// The look, apart from its references to others.
    pub fn load(&self, name: &str, folder: &Folder) -> Result<Look, ArtError> {
        let fault = |cause: &str| folder.fault(MANIFEST, format!("`{name}` {cause}"));
        let footprint = match (self.radius, self.size) {
            (Some(_), Some(_)) => return Err(fault("has both a radius and a size; keep one")),
            (radius, size) => size.map_or(Footprint::Circle(radius.unwrap_or(0.4)), Footprint::Box),
        };
        let mut look = Look::new(name, Sprite::new(&Default::default(), IVec2::ZERO), footprint, 0.0);
        (look.role, look.sway, look.lights) = (self.role, self.sway, self.lights.clone());
        look.stance = match (self.flat, self.overhead) {
            (true, true) => return Err(fault("cannot be both flat and overhead")),
            (true, _) => Stance::Flat,
            (_, true) => Stance::Overhead,
            _ => Stance::Upright,
        };
        if !self.parts.is_empty() {
            return Ok(look);
        }

        let (facings, idle, walk) = (self.facings.unwrap_or(1), self.idle.unwrap_or(1), self.walk);
        // A walker breathes slowly, and a fire flickers fast.
        let idle_ticks = if walk > 0 { 15 } else { 8 };
        look.frames = Frames { facings, idle, idle_ticks, walk, stride: self.stride.unwrap_or(1.0) };
        let grid = UVec2::new(look.frames.columns() as u32, facings.into()).max(UVec2::ONE);
        let color =
            folder.needed_image(&format!("{name}.png"), self.cell.map(|cell| cell.as_uvec2() * grid))?;
        let size = UVec2::from(color.dimensions());
        if size % grid != UVec2::ZERO {
            return Err(fault(&format!(
                "has {} by {} frames, which do not divide its sheet of {}x{} px",
                grid.x, grid.y, size.x, size.y
            )));
        }
        let cell = (size / grid).as_ivec2();
        let origin = self.origin.map_or_else(|| standing_on_tile(cell, look.stance), IVec2::from);
        let (normal, glow) = (
            folder.image(&format!("{name}.normal.png"), Some(size))?,
            folder.image(&format!("{name}.glow.png"), Some(size))?,
        );
        look.sprites = cells(grid, cell)
            .map(|cell| Sprite::cut(&color, normal.as_ref(), glow.as_ref(), cell, origin))
            .collect();
        look.height =
            self.height.unwrap_or(origin.y.max(0) as f32 / (2.0 * Projection::default().half_tile().y));

        if let Some(fault) = look.fault().map(|cause| fault(&cause)) {
            return Err(fault);
        }
        let is_deck = look.role == Role::Floor && footprint.size().max_element() > 1.0;
        if let Some(Shadow { cell, origin }) = self.shadow {
            let grid = grid.with_x(1);
            let sheet = folder.needed_image(&format!("{name}.shadow.png"), Some(grid * cell.as_uvec2()))?;
            look.shadows = cells(grid, cell.into())
                .map(|cell| Sprite::cut(&sheet, None, None, cell, origin.into()))
                .collect();
        } else if walk == 0 && look.stance == Stance::Upright && (look.role == Role::Thing || is_deck) {
            look.shadows = (0..facings.into())
                .map(|row| contact_shadow(footprint.turned(look.frames.facing(row).side())))
                .collect();
        }
        Ok(look)
    }
}

/// A soft patch under scenery that has no shadow of its own.
fn contact_shadow(footprint: Footprint) -> Sprite {
    let (projection, radii) = (Projection::default(), footprint.size().min(Vec2::splat(6.0)) * 0.6 + 0.12);
    let origin = (radii.length() * projection.half_tile()).ceil().as_ivec2();
    let image = image::RgbaImage::from_fn(2 * origin.x as u32, 2 * origin.y as u32, |x, y| {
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
