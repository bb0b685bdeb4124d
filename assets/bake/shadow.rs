//! The shadow that a model leaves on the ground: the sun's, and a darkening where it touches.

use crate::entry::Footprint;
use crate::lighting::sunlight;
use crate::model::Model;
use crate::picture::Picture;
use crate::raster::{Camera, DepthMap, Window};
use glam::{Vec3, Vec3Swizzles};

/// Parts nearer the ground than this darken it.
const CONTACT_HEIGHT: f32 = 0.45;
/// Few levels of alpha keep the sheets small.
const LEVELS: f32 = 15.0;

/// A window that holds the model's shadow at any of these facings.
pub fn window(model: &Model, cameras: &[Camera]) -> Window {
    let points = cameras.iter().flat_map(|camera| {
        let (projection, sun) = (camera.projection(1.0), camera.toward_sun());
        let casts = move |p: Vec3| [p.with_z(0.0), p - sun * p.z / sun.z].map(|p| (projection * p).xy());
        model.corners().flat_map(casts)
    });
    Window::around(points, 10.0)
}

/// No shadow falls on the ground within `spared`.
pub fn draw(model: &Model, camera: Camera, window: Window, spared: Option<Footprint>) -> Picture {
    let sun = sunlight(model, camera);
    let from_below = DepthMap::from_light(model, Vec3::NEG_Z, 48.0);
    let ground = || window.pixels().map(|(x, y)| camera.ground_at(window.center_of(x, y)));
    let cast = ground().map(|point| f32::from(sun.cover(point) > 0.0));
    let contact = ground().map(|point| (1.0 + from_below.cover(point) / CONTACT_HEIGHT).clamp(0.0, 1.0));
    let cast = blurred(cast.collect(), window.width, [1, 1]);
    let contact = blurred(contact.collect(), window.width, [4, 2]);
    let pixels = cast.iter().zip(contact).zip(ground()).map(|((cast, contact), point)| {
        if spared.is_some_and(|footprint| footprint.contains(point.xy())) {
            return [0; 4];
        }
        let alpha = 1.0 - (1.0 - cast * 0.87) * (1.0 - (contact * 1.3).min(1.0));
        [0, 0, 0, ((alpha * LEVELS).round() * 255.0 / LEVELS) as u8]
    });
    Picture { width: window.width, pixels: pixels.collect() }
}

/// Two box blurs each way. The window's empty margin makes it harmless that rows run into each other.
fn blurred(mut values: Vec<f32>, width: usize, [across, down]: [isize; 2]) -> Vec<f32> {
    for (step, reach) in [(1, across), (width as isize, down)].repeat(2) {
        let mean = |i: usize| {
            let taps = (-reach..=reach).filter_map(|tap| values.get(i.wrapping_add_signed(tap * step)));
            taps.sum::<f32>() / (2 * reach + 1) as f32
        };
        values = (0..values.len()).map(mean).collect();
    }
    values
}
