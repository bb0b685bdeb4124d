//! Bakes one entry into its colour, normal, glow and shadow sheets.

use crate::entry::{Entry, Kind};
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
    let (models, footprints) = entry.models();
    let cameras: Vec<_> = circle(entry.facings()).map(Camera::new).collect();
    let skies: Vec<_> = models.iter().map(Sky::over).collect();
    let (window, shadow_window) = (window(&models, &cameras), shadow::window(&models[0], &cameras));
    let ink = match entry.kind {
        Kind::Creature { .. } => 0.85,
        Kind::Scenery => 0.55,
        Kind::Tuft | Kind::Flat => 0.0,
    };
    let (mut frames, mut shadows) = (Vec::new(), Vec::new());
    for &camera in &cameras {
        for (column, (model, sky)) in models.iter().zip(&skies).enumerate() {
            let daylight = Daylight::new(model, sky, camera);
            frames.push(frame::draw(model, &daylight, window, ink));
            if column == 0 && entry.kind == Kind::Scenery {
                shadows.push(shadow::draw(model, &daylight, shadow_window));
            }
        }
    }

    let flat = entry.kind == Kind::Flat;
    let alpha = |pixel: &Pixel| if flat { pixel.coverage } else { f32::from(pixel.coverage > 0.4) };
    let layer = |encode: &dyn Fn(&Pixel) -> Rgba| -> Vec<Picture> {
        let picture =
            |frame: &Vec<Pixel>| Picture { width: window.width, pixels: frame.iter().map(encode).collect() };
        frames.iter().map(picture).collect()
    };
    let path = |suffix: &str| folder.join(format!("{}{suffix}.png", entry.name));
    let colors = layer(&|pixel| rgba(pixel.color, alpha(pixel)));
    let crop = Crop::tightest(&colors);
    let save = |frames: &[Picture], suffix, colors| {
        Picture::sheet(frames, models.len(), crop).save(&path(suffix), colors)
    };
    save(&colors, "", 128)?;
    if !flat {
        save(&layer(&|pixel| rgba(pixel.normal * 0.5 + 0.5, alpha(pixel))), ".normal", 24)?;
    }
    if frames.iter().flatten().any(|pixel| pixel.glow != Vec3::ZERO) {
        save(&layer(&|pixel| rgba(pixel.glow * alpha(pixel), 1.0)), ".glow", 24)?;
    }
    let mut shadow_cell = None;
    if !shadows.is_empty() {
        let crop = Crop::tightest(&shadows);
        Picture::sheet(&shadows, 1, crop).save(&path(".shadow"), 32)?;
        shadow_cell = Some(Cell::new(shadow_window, crop));
    }
    Ok(manifest::table(entry, &models[0], footprints[0], Cell::new(window, crop), shadow_cell))
}

/// A window that holds every pose at every facing.
fn window(models: &[Model], cameras: &[Camera]) -> Window {
    let points = cameras.iter().flat_map(|camera| {
        let projection = camera.projection(1.0);
        models.iter().flat_map(Model::corners).map(move |corner| (projection * corner).xy())
    });
    Window::around(points, 1.0)
}
