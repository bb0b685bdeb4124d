//! Clouds, and the shadows of clouds.

use glam::{DVec2, IVec2, Vec2};

use super::chance::{Dice, Seed};
use crate::art::{Catalog, family};
use crate::iso::{MapPos, Projection, Rotation};
use crate::map::Floating;

/// The families that float, and how fast each scrolls against the ground.
const PARALLAX: [(&str, f32); 2] = [("cloud", 1.35), ("cloud_shadow", 1.0)];

/// The wind, in canvas pixels a second.
const WIND: Vec2 = Vec2::new(9.0, 2.0);

/// Every variant that the art has, each repeating at a distance of its own so that they never line up.
pub fn clouds(seed: Seed, art: &Catalog, start: MapPos) -> Vec<Floating> {
    let mut rng = seed.named("clouds").at(IVec2::ZERO);
    let start = Projection::default().canvas_from_view(Rotation::default().view_from_map(start)).0;
    let floating = art.looks().filter_map(|(id, look)| {
        let &(_, parallax) = PARALLAX.iter().find(|(name, _)| *name == family(&look.name))?;
        let repeat = DVec2::new(rng.within(3000.0..4500.0), rng.within(1900.0..2600.0)).round();
        // The start lies well between two of its columns.
        let from_start = repeat * DVec2::new(rng.within(0.35..0.65), rng.within(0.0..1.0));
        Some(Floating {
            look: id,
            anchor: start * f64::from(parallax) + from_start,
            parallax: Vec2::splat(parallax),
            repeat: repeat.as_vec2(),
            scatter: 0.45,
            drift: WIND * rng.within(0.85..1.15) as f32,
        })
    });
    floating.collect()
}
