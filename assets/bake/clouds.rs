//! Clouds seen from above, and the shadows that clouds cast: heaps of soft puffs, painted flat.

use crate::manifest;
use crate::model::{Model, Pose, heading, spaced};
use crate::paint::{noise, ramp, rgb};
use crate::picture::{Picture, rgba};
use glam::{FloatExt, UVec2, Vec2, uvec2, vec2};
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

const VAPOUR: &[u32] = &[0xa6b2de, 0xd4d8f4, 0xf8f4ff, 0xfffcff];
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
        let (density, light) = vapour(&puffs, pixel, size.y as f32);
        let margin = pixel.min(size.as_vec2() - pixel).min_element();
        let fade = |full: f32| density.smoothstep(0.0, full) * margin.smoothstep(0.0, 14.0);
        match layer {
            Layer::Cloud => rgba(ramp(VAPOUR, light).color, (fade(1.9) * 24.0).round() / 32.0),
            Layer::Shadow => rgba(rgb(0x14204a), fade(2.8) * 0.2),
        }
    });
    picture.save(&folder.join(format!("{name}.png")), 256)?;
    Ok(manifest::overhead(name, size))
}

/// A row of large puffs that bud smaller ones, from the farthest to the nearest.
fn puffs(name: &str, size: UVec2) -> Vec<Puff> {
    let (dice, half) = (Model::new(name, 0, Pose::default()), size.as_vec2() / 2.0);
    let mut puffs = Vec::new();
    for across in spaced(-0.7, 0.7, 9) {
        let radius = half.y * (0.86 - across.abs() * 0.56) * dice.range(0.8, 1.05);
        let center = half + vec2(across * half.x, dice.jitter(0.55) * (half.y * 0.9 - radius));
        puffs.push(Puff { center, radius });
        for _ in 0..10 {
            let offset = heading(dice.any_angle()).truncate() * vec2(1.15, 0.85) * dice.range(0.3, 0.8);
            puffs.push(Puff { center: center + offset * radius, radius: radius * dice.range(0.3, 0.55) });
        }
    }
    puffs.sort_by(|a, b| (a.center.y - a.radius).total_cmp(&(b.center.y - b.radius)));
    puffs
}

/// How thick the cloud is at `pixel` of a picture `depth` tall, and how brightly lit in 0..1.
fn vapour(puffs: &[Puff], pixel: Vec2, depth: f32) -> (f32, f32) {
    let swirl = |layer: f32| -> f32 {
        [34.0, 15.0, 7.0].map(|span| noise((pixel / span).extend(layer)) * span * 0.3).iter().sum()
    };
    let ragged = pixel + vec2(swirl(0.5), swirl(7.5) * 0.7);
    puffs.iter().fold((0.0, 0.7), |(density, light), puff| {
        let offset = (ragged - puff.center) / puff.radius;
        let body = (1.0 - offset.length_squared()).max(0.0);
        let lit = 1.02 - pixel.y / depth * 0.72 + offset.dot(TOWARD_SUN) * 0.6;
        (density + body * body * 1.4, light + (lit - light) * (body * 1.7).smoothstep(0.0, 1.0) * 0.85)
    })
}
