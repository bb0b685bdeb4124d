//! Cuts a model down to a box, so that a pattern can run off one piece and on to the next.

use crate::model::{Model, Triangle};
use glam::Vec3;

/// A corner and its normal.
type Vertex = (Vec3, Vec3);

impl Model {
    /// Keeps what `build` makes between `low` and `high`, in the model's own axes. Cuts are left open.
    pub fn clipped(&mut self, low: Vec3, high: Vec3, build: impl FnOnce(&mut Self)) {
        let first = self.triangles.len();
        build(self);
        for whole in self.triangles.split_off(first) {
            let mut outline: Vec<_> = whole.corners.into_iter().zip(whole.normals).collect();
            for axis in 0..3 {
                outline = cut(&outline, |point| point[axis] - low[axis]);
                outline = cut(&outline, |point| high[axis] - point[axis]);
            }
            for i in 2..outline.len() {
                let fan = [outline[0], outline[i - 1], outline[i]];
                self.triangles.push(Triangle {
                    corners: fan.map(|v| v.0),
                    normals: fan.map(|v| v.1),
                    ..whole
                });
            }
        }
    }
}

/// The part of a convex outline where `depth` is not negative.
fn cut(outline: &[Vertex], depth: impl Fn(Vec3) -> f32) -> Vec<Vertex> {
    let mut kept = Vec::new();
    for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let (here, there) = (depth(from.0), depth(to.0));
        if here >= 0.0 {
            kept.push(from);
        }
        if here * there < 0.0 {
            let share = here / (here - there);
            kept.push((from.0.lerp(to.0, share), from.1.lerp(to.1, share)));
        }
    }
    kept
}
