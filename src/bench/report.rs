//! The benchmark's figures, as JSON and as a table.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::render::Gpu;

/// What `bench --json` writes. What could not be measured is `None`, never 0.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// What drew.
    pub adapter: AdapterReport,
    /// Worker threads.
    pub threads: usize,
    /// In the order run.
    pub scenes: Vec<SceneReport>,
}

/// The graphics adapter.
#[derive(Clone, Debug, Serialize)]
pub struct AdapterReport {
    /// As its driver gives it.
    pub name: String,
    /// As `--backend` spells it.
    pub backend: String,
    /// Whether the CPU stands in for a GPU.
    pub software: bool,
}

/// One scene's figures. Counts are medians over the frames.
#[derive(Clone, Debug, Serialize)]
pub struct SceneReport {
    /// The scene.
    pub name: String,
    /// In memory after the last frame.
    pub objects: usize,
    /// Objects in view.
    pub visible: u64,
    /// Frames measured.
    pub frames: u32,
    /// In all passes.
    pub draw_calls: u64,
    /// Sent to the GPU.
    pub bytes_uploaded: u64,
    /// Painted afresh into the wrapped texture.
    pub ground_texels_painted: u64,
    /// Wall time for one tick, culling, upload, drawing, and the wait for the GPU.
    pub frame_ms: Option<Spread>,
    /// The frames that stood out.
    pub hitches: Vec<Hitch>,
    /// The most lights in any frame.
    pub most_lights: usize,
    /// The tick's share of that.
    pub sim_ms: Option<Spread>,
    /// The sum of the passes' times on the GPU.
    pub gpu_ms: Option<Spread>,
    /// Each pass's time on the GPU, over the frames that had it.
    pub pass_ms: BTreeMap<String, Spread>,
    /// Processor time on all threads. Beside `frame_ms`, it shows a run that was short of cores.
    pub cpu_ms_mean: f64,
    /// The most memory seen resident during the frames.
    pub peak_rss_mb: Option<u64>,
    /// Covers every object after the last frame.
    pub state_hash: String,
}

/// How a measure was spread over the frames, by nearest rank.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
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

impl Hitch {
    pub(super) fn among(frame_ms: &[f64]) -> Vec<Self> {
        let stands_out = |&Self { frame, ms }: &Self| {
            let around = frame_ms.iter().copied().take(frame + 16).skip(frame.saturating_sub(15));
            ms > 4.0 && Spread::of(around).is_some_and(|around| ms > 4.0 * around.median)
        };
        frame_ms.iter().enumerate().map(|(frame, &ms)| Self { frame, ms }).filter(stands_out).collect()
    }
}

impl Spread {
    /// `None` for no values.
    pub fn of(values: impl Iterator<Item = f64>) -> Option<Self> {
        let mut values: Vec<_> = values.collect();
        values.sort_unstable_by(f64::total_cmp);
        let max = *values.last()?;
        let rank = |percent: usize| values[(values.len() * percent).div_ceil(100) - 1];
        Some(Self { median: rank(50), p99: rank(99), max })
    }
}

impl Report {
    /// A report with no scenes yet.
    pub fn new(gpu: &Gpu) -> Self {
        let info = gpu.adapter.get_info();
        let software = info.device_type == wgpu::DeviceType::Cpu;
        let adapter = AdapterReport { name: info.name, backend: info.backend.to_str().to_owned(), software };
        Self { adapter, threads: rayon::current_num_threads(), scenes: Vec::new() }
    }

    /// The lines above the scenes' rows.
    pub fn heading(&self) -> String {
        let AdapterReport { name, backend, software } = &self.adapter;
        let note = if *software { ", SOFTWARE: compare ratios, not times" } else { "" };
        let columns =
            row(["scene", "objects", "visible", "draws", "frame ms", "p99", "max", "sim ms", "gpu ms", "MB"]
                .map(Some));
        format!("{name} ({backend}{note}), threads: {}\n{columns}", self.threads)
    }
}

impl fmt::Display for SceneReport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let count = |count: u64| Some(count.to_string());
        let ms = |spread: Option<Spread>, pick: fn(Spread) -> f64| {
            spread.map(|spread| format!("{:.2}", pick(spread)))
        };
        out.write_str(&row([
            Some(self.name.clone()),
            count(self.objects as u64),
            count(self.visible),
            count(self.draw_calls),
            ms(self.frame_ms, |spread| spread.median),
            ms(self.frame_ms, |spread| spread.p99),
            ms(self.frame_ms, |spread| spread.max),
            ms(self.sim_ms, |spread| spread.median),
            ms(self.gpu_ms, |spread| spread.median),
            self.peak_rss_mb.and_then(count),
        ]))
    }
}

fn row(cells: [Option<impl AsRef<str>>; 10]) -> String {
    let [name, figures @ ..] = cells.each_ref().map(|cell| cell.as_ref().map_or("-", AsRef::as_ref));
    figures.iter().fold(format!("{name:<8}"), |line, figure| format!("{line} {figure:>8}"))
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
}
