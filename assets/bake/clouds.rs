//! Clouds seen from above, and the shadows that clouds cast: heaps of soft puffs, painted flat.

use crate::manifest;
use crate::model::{Model, Pose};
use crate::paint::{noise, ramp, rgb};
use crate::picture::{Picture, rgba};
use glam::{UVec2, Vec2, uvec2, vec2};
use std::path::Path;

#[derive(Clone, Copy)]
pub enum Layer {
    Cloud,
    Shadow,
}

pub const CLOUDS: [(&str, Layer); 5] = [
    ("cloud_1", Layer::Cloud),
    ("cloud_2", Layer::Cloud),
    ("cloud_3", Layer::Cloud),
    ("cloud_shadow_1", Layer::Shadow),
    ("cloud_shadow_2", Layer::Shadow),
];

const VAPOUR: &[u32] = &[0xa9bbd8, 0xd3ddee, 0xf4f5f8, 0xfffdf6];
const TOWARD_SUN: Vec2 = vec2(-0.55, -0.83);

struct Puff {
    center: Vec2,
    radius: f32,
}

/// Writes the picture into `folder`, and returns its table for the manifest.
pub fn bake(name: &str, layer: Layer, folder: &Path) -> anyhow::Result<String> {
    let size = match layer {
        Layer::Cloud => uvec2(600, 240),
        Layer::Shadow => uvec2(760, 380),
    };
    let puffs = puffs(name, size);
    let picture = Picture::painted(size, |pixel| {
        let (density, light) = vapour(&puffs, pixel);
        let margin = pixel.min(size.as_vec2() - pixel).min_element();
        let fade = |full: f32| eased(density / full) * eased(margin / 14.0);
        match layer {
            Layer::Cloud => rgba(ramp(VAPOUR, light).color, (fade(0.9) * 24.0).round() / 32.0),
            Layer::Shadow => rgba(rgb(0x14204a), fade(1.1) * 0.2),
        }
    });
    picture.save(&folder.join(format!("{name}.png")), 256)?;
    Ok(manifest::overhead(name, size))
}

/// Large puffs in the middle and small ones at the rim, from the farthest to the nearest.
fn puffs(name: &str, size: UVec2) -> Vec<Puff> {
    let (dice, half) = (Model::new(name, 0, Pose::default()), size.as_vec2() / 2.0);
    let puff = |_| {
        let place = dice.in_disc(1.0).truncate();
        let radius = half.y * (0.56 - place.length() * 0.34) * dice.range(0.7, 1.1);
        Puff { center: half + place * (half - radius - 8.0), radius }
    };
    let mut puffs: Vec<_> = (0..46).map(puff).collect();
    puffs.sort_by(|a, b| a.center.y.total_cmp(&b.center.y));
    puffs
}

/// How thick the cloud is at `pixel`, and how brightly lit in 0..1.
fn vapour(puffs: &[Puff], pixel: Vec2) -> (f32, f32) {
    let swirl = |layer: f32| -> f32 {
        [34.0, 15.0, 7.0].map(|span| noise((pixel / span).extend(layer)) * span * 0.26).iter().sum()
    };
    let ragged = pixel + vec2(swirl(0.5), swirl(7.5) * 0.7);
    puffs.iter().fold((0.0, 0.7), |(density, light), puff| {
        let offset = (ragged - puff.center) / puff.radius;
        let body = (1.0 - offset.length_squared()).max(0.0);
        let lit = 0.62 + offset.dot(TOWARD_SUN) * 0.55;
        (density + body * body * 1.4, light + (lit - light) * eased(body * 1.7) * 0.85)
    })
}

fn eased(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
