//! Bakes one entry into its colour, normal, glow and shadow sheets.

use crate::entry::{Entry, Footprint, Kind, Role};
use crate::frame::{self, Pixel};
use crate::lighting::{Daylight, Sky};
use crate::manifest::{self, Cell};
use crate::model::{Model, circle};
use crate::picture::{Crop, Picture, Rgba, rgba};
use crate::raster::{Camera, Window};
use crate::shadow;
use glam::{Vec3, Vec3Swizzles};
use std::path::Path;

/// Writes the sheets into `folder`, and returns the entry's table for the manifest.
pub fn bake(entry: &Entry, folder: &Path) -> anyhow::Result<String> {
    let (models, footprint) = entry.models();
    let cameras: Vec<_> = circle(entry.facings).map(Camera::new).collect();
    let skies: Vec<_> = models.iter().map(Sky::over).collect();
    let window = window(&models, &cameras);
    let ink = match entry.kind {
        Kind::Creature { .. } => 0.85,
        Kind::Scenery | Kind::Fitting => 0.55,
        Kind::Tuft | Kind::Piece | Kind::Flat | Kind::Paving => 0.0,
    };
    let mut frames = Vec::new();
    for &camera in &cameras {
        for (model, sky) in models.iter().zip(&skies) {
            let daylight = Daylight::new(model, sky, camera);
            frames.push(frame::draw(model, &daylight, window, ink));
        }
    }

    let soft = entry.kind == Kind::Flat;
    let alpha = |pixel: &Pixel| if soft { pixel.coverage } else { f32::from(pixel.coverage > 0.4) };
    let layer = |encode: &dyn Fn(&Pixel) -> Rgba| -> Vec<Picture> {
        let picture =
            |frame: &Vec<Pixel>| Picture { width: window.width, pixels: frame.iter().map(encode).collect() };
        frames.iter().map(picture).collect()
    };
    let path = |suffix: &str| folder.join(format!("{}{suffix}.png", entry.name));
    // The engine would still read a layer that the model no longer has.
    for stale in [".normal", ".glow", ".shadow"].map(path).iter().filter(|path| path.exists()) {
        std::fs::remove_file(stale)?;
    }
    let colors = layer(&|pixel| rgba(pixel.color, alpha(pixel)));
    let crop = Crop::tightest(&colors);
    let save = |frames: &[Picture], suffix, colors| {
        Picture::sheet(frames, models.len(), crop).save(&path(suffix), colors)
    };
    // Roofs are large and of few hues, so they would waste a full palette.
    let [hues, slopes] = if entry.role == Role::Roof { [64, 14] } else { [128, 24] };
    save(&colors, "", hues)?;
    if !entry.kind.is_flat() {
        save(&layer(&|pixel| rgba(pixel.normal * 0.5 + 0.5, alpha(pixel))), ".normal", slopes)?;
    }
    if frames.iter().flatten().any(|pixel| pixel.glow != Vec3::ZERO) {
        save(&layer(&|pixel| rgba(pixel.glow * alpha(pixel), 1.0)), ".glow", 24)?;
    }
    let shadow_cell = match entry.caster() {
        Some((caster, spared)) => Some(bake_shadow(&caster, Some(spared), &cameras, &path(".shadow"))?),
        None if entry.kind == Kind::Scenery => {
            Some(bake_shadow(&models[0], None, &cameras, &path(".shadow"))?)
        }
        None => None,
    };
    Ok(manifest::table(entry, &models[0], footprint, Cell::new(window, crop), shadow_cell))
}

fn bake_shadow(
    model: &Model,
    spared: Option<Footprint>,
    cameras: &[Camera],
    path: &Path,
) -> anyhow::Result<Cell> {
    let window = shadow::window(model, cameras);
    let shadows: Vec<_> = cameras.iter().map(|&camera| shadow::draw(model, camera, window, spared)).collect();
    let crop = Crop::tightest(&shadows);
    Picture::sheet(&shadows, 1, crop).save(path, 32)?;
    Ok(Cell::new(window, crop))
}

/// A window that holds every pose at every facing.
fn window(models: &[Model], cameras: &[Camera]) -> Window {
    let points = cameras.iter().flat_map(|camera| {
        let projection = camera.projection(1.0);
        models.iter().flat_map(Model::corners).map(move |corner| (projection * corner).xy())
    });
    Window::around(points, 1.0)
}
