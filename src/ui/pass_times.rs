//! What each pass has cost the GPU in the last few frames.

use std::collections::{BTreeMap, VecDeque};

use crate::render::PassTime;

/// A time is the median of this many frames, so that one frame's compiling or repainting never shows in it.
const FRAMES: usize = 9;

/// With fewer frames than this, one of them could be the median.
const MIN_FRAMES: usize = 3;

/// A driver that has timed none of this many frames never will.
const MAX_UNTIMED_FRAMES: u32 = 20;

#[derive(Default)]
pub struct PassTimes {
    /// The newest is last.
    frames: VecDeque<Vec<PassTime>>,
    /// By each pass that has ever run, so that no row comes and goes.
    median_ms: BTreeMap<String, f64>,
    untimed_frames: u32,
}

impl PassTimes {
    /// Takes in the frames that the GPU has finished since the last call, which is made once a frame.
    pub fn note(&mut self, finished: impl IntoIterator<Item = Vec<PassTime>>) {
        self.frames.extend(finished);
        if self.frames.is_empty() {
            self.untimed_frames = self.untimed_frames.saturating_add(1);
        }
        if self.frames.len() < MIN_FRAMES {
            return;
        }
        self.frames.drain(..self.frames.len().saturating_sub(FRAMES));
        for pass in self.frames.iter().flatten() {
            self.median_ms.entry(pass.name.clone()).or_default();
        }
        for (name, median) in &mut self.median_ms {
            let cost = |frame: &Vec<PassTime>| {
                frame.iter().filter(|pass| pass.name == *name).fold(0.0, |sum, pass| sum + pass.ms)
            };
            let mut costs = Vec::from_iter(self.frames.iter().map(cost));
            costs.sort_unstable_by(f64::total_cmp);
            *median = costs[(costs.len() - 1) / 2];
        }
    }

    /// Each pass's time a frame; none until a few frames have been timed.
    pub fn median_ms(&self) -> &BTreeMap<String, f64> {
        &self.median_ms
    }

    /// Whether the driver gives no times.
    pub fn is_unsupported(&self) -> bool {
        self.frames.is_empty() && self.untimed_frames >= MAX_UNTIMED_FRAMES
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame(passes: &[(&str, f64)]) -> [Vec<PassTime>; 1] {
        [passes.iter().map(|&(name, ms)| PassTime { name: name.into(), ms }).collect()]
    }

    #[test]
    fn a_slow_first_frame_is_never_shown_and_a_new_cost_shows_within_five_frames() {
        let mut times = PassTimes::default();
        times.note(frame(&[("paint", 300.0), ("ground", 90.0)]));
        for _ in 0..20 {
            assert!(times.median_ms().values().all(|&ms| ms <= 2.0));
            times.note(frame(&[("ground", 2.0)]));
        }
        assert_eq!(["paint", "ground"].map(|name| times.median_ms()[name]), [0.0, 2.0]);
        (0..5).for_each(|_| times.note(frame(&[("ground", 3.0), ("ground", 4.0)])));
        assert_eq!(times.median_ms()["ground"], 7.0);
    }

    #[test]
    fn a_driver_is_blamed_only_after_it_has_had_time_to_answer() {
        let mut times = PassTimes::default();
        times.note([]);
        assert!(!times.is_unsupported());
        (0..MAX_UNTIMED_FRAMES).for_each(|_| times.note([]));
        assert!(times.is_unsupported());
    }
}
