//! Courses of stones or boards that carry on from one piece to the next.

use crate::model::Model;
use crate::paint::{Paint, noise};
use glam::{Vec2, Vec3, vec2, vec3};

/// How a surface is laid.
#[derive(Clone, Copy)]
pub struct Bond {
    /// The length and breadth of a stone or board.
    pub unit: Vec2,
    pub paint: Paint,
    /// How much units differ in colour.
    pub variety: f32,
    /// How far a unit stands out from the joints.
    pub relief: f32,
    /// The width of its sloping edge.
    pub bevel: f32,
}

impl Bond {
    /// Covers `size` (along and across the courses), which `place` maps to the model with z as relief.
    /// A unit that runs off one end comes on at the other, alike in every piece; the caller clips it.
    pub fn lay(self, m: &mut Model, size: Vec2, place: impl Fn(Vec3) -> Vec3) {
        let counts = (size / self.unit).round().max(Vec2::ONE);
        let (unit, last) = (size / counts, counts.x as usize);
        let outline = |low: Vec2, high: Vec2, inset: f32, z: f32| {
            let (low, high) = (low + inset - size / 2.0, high - inset - size / 2.0);
            [low, vec2(high.x, low.y), high, vec2(low.x, high.y)].map(|corner| place(corner.extend(z)))
        };
        m.face(&outline(Vec2::ZERO, size, 0.0, 0.0), self.paint.times(0.62));
        for row in (0..counts.y as usize).map(|row| row as f32) {
            let stagger = 0.27 + row % 2.0 * 0.46 + noise(Vec3::X * row) * 0.14;
            let joint = |i: usize| {
                let free = i > 1 && i < last;
                (i as f32 - 1.0 + stagger + if free { m.jitter(0.25) } else { 0.0 }) * unit.x
            };
            let joints: Vec<_> = (0..last + 2).map(joint).collect();
            for (i, ends) in joints.windows(2).enumerate() {
                let paint = if i % last == 0 {
                    self.paint.times(1.0 + noise(vec3(row, 3.0, 0.0)) * self.variety * 0.7)
                } else {
                    m.varied(self.paint, self.variety)
                };
                let (low, high) = (vec2(ends[0], row * unit.y), vec2(ends[1], (row + 1.0) * unit.y));
                let top = outline(low, high, 0.008 + self.bevel, self.relief);
                m.prism(&outline(low, high, 0.008, 0.001), &top, paint);
            }
        }
    }
}
