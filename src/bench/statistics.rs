//! What is worked out from a list of frame times.

use serde::{Deserialize, Serialize};

/// How a measure was spread over the frames, by nearest rank.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    /// Half the frames took no longer.
    pub median: f64,
    /// 99 in 100 took no longer.
    pub p99: f64,
    /// The worst.
    pub max: f64,
}

/// A frame that took over 4 ms, and over 4 times the median of the 15 frames on either side.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Hitch {
    /// Counted from 0.
    pub frame: usize,
    /// Its time.
    pub ms: f64,
}

impl Spread {
    /// `None` for no values.
    pub fn of(values: impl Iterator<Item = f64>) -> Option<Self> {
        let values = sorted(values);
        let max = *values.last()?;
        let rank = |percent: usize| values[(values.len() * percent).div_ceil(100) - 1];
        Some(Self { median: rank(50), p99: rank(99), max })
    }
}

impl Hitch {
    pub(super) fn among(frame_ms: &[f64]) -> Vec<Self> {
        let stands_out = |&Self { frame, ms }: &Self| {
            let around = frame_ms.iter().copied().take(frame + 16).skip(frame.saturating_sub(15));
            ms > 4.0 && Spread::of(around).is_some_and(|around| ms > 4.0 * around.median)
        };
        frame_ms.iter().enumerate().map(|(frame, &ms)| Self { frame, ms }).filter(stands_out).collect()
    }
}

/// Frames a second, over the slowest hundredth of the frames.
pub(super) fn one_percent_low(frame_ms: &[f64]) -> f64 {
    let count = frame_ms.len().div_ceil(100);
    1e3 * count as f64 / sorted(frame_ms.iter().copied()).iter().rev().take(count).sum::<f64>()
}

/// How far the median may be off: half its 95% confidence interval, or half the range of the
/// repeats' own medians if that is more.
pub(super) fn noise(frame_ms: &[f64], repeats: usize) -> f64 {
    let values = sorted(frame_ms.iter().copied());
    let (middle, reach) = (values.len() / 2, values.len().isqrt());
    let interval = values[(middle + reach).min(values.len() - 1)] - values[middle.saturating_sub(reach)];
    let runs = frame_ms.chunks(frame_ms.len() / repeats);
    let medians = sorted(runs.filter_map(|run| Some(Spread::of(run.iter().copied())?.median)));
    interval.max(medians[medians.len() - 1] - medians[0]) / 2.0
}

fn sorted(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable_by(f64::total_cmp);
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spreads_are_by_nearest_rank() {
        let spread = Spread::of((1..=200).rev().map(f64::from));
        assert_eq!(spread, Some(Spread { median: 100.0, p99: 198.0, max: 200.0 }));
        assert_eq!(Spread::of(std::iter::empty()), None);
    }

    #[test]
    fn a_hitch_stands_out_from_its_own_neighbours() {
        let mut frames = [[0.5; 50], [10.0; 50]].concat();
        (frames[10], frames[20], frames[70], frames[80]) = (3.9, 4.1, 39.0, 41.0);
        assert_eq!(Hitch::among(&frames), [Hitch { frame: 20, ms: 4.1 }, Hitch { frame: 80, ms: 41.0 }]);
    }

    #[test]
    fn the_one_percent_low_is_the_rate_of_the_slowest_frames() {
        let mut frames = [1.0; 200];
        (frames[3], frames[150]) = (10.0, 30.0);
        assert_eq!(one_percent_low(&frames), 50.0);
    }

    #[test]
    fn noise_is_the_wider_of_the_frames_scatter_and_the_repeats() {
        assert_eq!(noise(&[7.0], 1), 0.0);
        assert_eq!(noise(&Vec::from_iter((0..100).map(f64::from)), 1), 10.0);
        assert_eq!(noise(&[[1.0; 100], [2.0; 100], [5.0; 100]].concat(), 3), 2.0);
    }
}
