//! Finds how many objects a scene can have within a frame budget.

use std::fmt;

use serde::Serialize;

use super::{Bench, BenchError, MOST_OBJECTS, Options, Scene, Subject};

const FIRST_COUNT: u32 = 1000;

/// The search ends when the counts on either side of the budget are this close.
const CLOSE_ENOUGH: f64 = 1.05;

const FRAMES: u32 = 20;

/// One scene's frame time at many sizes.
#[derive(Clone, Debug, Serialize)]
pub struct Sweep {
    /// The scene.
    pub name: String,
    /// What the median frame had to stay within.
    pub budget_ms: f64,
    /// The most objects seen to do so, or 0.
    pub objects: u32,
    /// Each count tried and its median frame in milliseconds, by rising count.
    pub points: Vec<(u32, f64)>,
}

impl Bench<'_> {
    /// Quadruples the count until the budget is broken, and then closes in.
    pub fn sweep(&mut self, scene: Scene, options: &Options, budget_ms: f64) -> Result<Sweep, BenchError> {
        let frames = options.frames.or(Some(FRAMES));
        Sweep::search(scene.to_string(), budget_ms, |objects| {
            let options = Options { objects: Some(objects), frames, ..options.clone() };
            Ok(self.run(&Subject::Scene(scene), &options)?.frame_ms.median)
        })
    }
}

impl Sweep {
    fn search(
        name: String,
        budget_ms: f64,
        mut frame_ms: impl FnMut(u32) -> Result<f64, BenchError>,
    ) -> Result<Self, BenchError> {
        let (mut held, mut broken, mut points, mut count) = (0, None, Vec::new(), FIRST_COUNT);
        while count > held && broken.is_none_or(|broken| f64::from(broken) > f64::from(held) * CLOSE_ENOUGH) {
            let ms = frame_ms(count)?;
            points.push((count, ms));
            (held, broken) = if ms <= budget_ms { (count, broken) } else { (held, Some(count)) };
            count = broken.map_or(MOST_OBJECTS.min(4 * count), |broken| held.midpoint(broken));
        }
        points.sort_unstable_by_key(|&(count, _)| count);
        Ok(Self { name, budget_ms, objects: held, points })
    }
}

impl fmt::Display for Sweep {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { name, budget_ms, objects, .. } = self;
        match *objects {
            0 => write!(out, "{name}: even one object takes over {budget_ms} ms"),
            MOST_OBJECTS => write!(out, "{name}: {objects} objects, the most allowed, hold {budget_ms} ms"),
            _ => write!(out, "{name}: {objects} objects hold {budget_ms} ms"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_ends_just_under_any_limit() {
        for limit in [0, 1, 7, 999, 1000, 123_456, MOST_OBJECTS, 10 * MOST_OBJECTS] {
            let sweep = Sweep::search(String::new(), limit.into(), |count| Ok(count.into())).unwrap();
            let best = f64::from(limit.min(MOST_OBJECTS));
            assert!((best / CLOSE_ENOUGH..=best).contains(&sweep.objects.into()), "{sweep:?}");
            assert!(sweep.points.len() < 16);
        }
    }
}
