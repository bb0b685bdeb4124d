//! The benchmark's figures, as `--json` writes them.

use std::collections::BTreeMap;

use serde::Serialize;

use super::statistics::{noise, one_percent_low};
use super::{Hitch, Options, Sample, Spread, StageTimes, Sweep};
use crate::render::Gpu;

/// What `bench --json` writes. What could not be measured is `None`, never 0.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// What drew.
    pub adapter: AdapterReport,
    /// The processor's make and model.
    pub processor: String,
    /// Worker threads.
    pub threads: usize,
    /// How frames reached a window, if there was one.
    pub present_mode: Option<String>,
    /// What the scenes were run with.
    pub options: Options,
    /// In the order run.
    pub scenes: Vec<SceneReport>,
    /// What `--sweep` found.
    pub sweeps: Vec<Sweep>,
    /// How it stands against an earlier run, in lines.
    pub comparison: Vec<String>,
}

/// The graphics adapter.
#[derive(Clone, Debug, Serialize)]
pub struct AdapterReport {
    /// As its driver gives it.
    pub name: String,
    /// The driver's name and version.
    pub driver: String,
    /// As `--backend` spells it.
    pub backend: String,
    /// Whether the CPU stands in for a GPU.
    pub software: bool,
}

/// One scene's figures. Counts are medians over the frames.
#[derive(Clone, Debug, Serialize)]
pub struct SceneReport {
    /// The scene, or the map's path.
    pub name: String,
    /// Objects in view.
    pub visible: u64,
    /// Moving objects in view.
    pub movers_visible: u64,
    /// Frames measured, in all repeats.
    pub frames: usize,
    /// In all passes.
    pub draw_calls: u64,
    /// Sent to the GPU.
    pub bytes_uploaded: u64,
    /// Painted afresh into the wrapped texture.
    pub ground_texels_painted: u64,
    /// Wall time for one tick, culling, upload, drawing, and the wait for the GPU.
    pub frame_ms: Spread,
    /// The tick's share of that, with all its upkeep of regions.
    pub sim_ms: Spread,
    /// How far the frame's median may be off.
    pub noise_ms: f64,
    /// Frames a second, over the slowest hundredth of the frames.
    pub one_percent_low_fps: f64,
    /// The frames that stood out.
    pub hitches: Vec<Hitch>,
    /// The most lights in any frame.
    pub most_lights: usize,
    /// The time of each of [`StageTimes`].
    pub stage_ms: BTreeMap<String, Spread>,
    /// The sum of the passes' times on the GPU.
    pub gpu_ms: Option<Spread>,
    /// Each pass's time on the GPU, over the frames that had it.
    pub pass_ms: BTreeMap<String, Spread>,
    /// What is not read from single frames.
    #[serde(flatten)]
    pub totals: Totals,
    /// Each frame, in order.
    #[serde(skip)]
    pub samples: Vec<Sample>,
}

/// What is measured around a scene's frames.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Totals {
    /// In memory after the last frame.
    pub objects: usize,
    /// Of those, how many the last tick simulated.
    pub simulated: usize,
    /// Overlapping pairs in the very first tick, which a peer can count too.
    pub first_contacts: usize,
    /// The share of the awake regions' list nodes that are nearer than the node before them.
    pub nodes_out_of_place: f64,
    /// From the start of setting up to the end of the first frame.
    pub set_up_ms: f64,
    /// Processor time a frame, on all threads. Beside `frame_ms`, it shows a run that was short of cores.
    pub cpu_ms_mean: f64,
    /// The most memory seen resident during the frames.
    pub peak_rss_mb: Option<u64>,
    /// Covers every object after the last frame.
    pub state_hash: String,
}

impl Report {
    /// A report with no scenes yet.
    pub fn new(gpu: &Gpu, options: &Options) -> Self {
        let info = gpu.adapter.get_info();
        let processors = sysinfo::RefreshKind::nothing().with_cpu(sysinfo::CpuRefreshKind::nothing());
        let system = sysinfo::System::new_with_specifics(processors);
        Self {
            adapter: AdapterReport {
                software: info.device_type == wgpu::DeviceType::Cpu,
                driver: format!("{} {}", info.driver, info.driver_info).trim().to_owned(),
                backend: info.backend.to_str().to_owned(),
                name: info.name,
            },
            processor: system
                .iter()
                .flat_map(|system| system.cpus())
                .next()
                .map_or("unknown processor", |cpu| cpu.brand().trim())
                .to_owned(),
            threads: rayon::current_num_threads(),
            present_mode: None,
            options: options.clone(),
            scenes: Vec::new(),
            sweeps: Vec::new(),
            comparison: Vec::new(),
        }
    }
}

impl SceneReport {
    /// `samples` has the same number of frames, one or more, from each of `repeats`.
    pub(super) fn new(name: String, samples: Vec<Sample>, repeats: usize, totals: Totals) -> Self {
        let median = |count: fn(&Sample) -> u64| {
            Spread::of(samples.iter().map(|sample| count(sample) as f64))
                .map_or(0, |spread| spread.median as u64)
        };
        let frame_ms: Vec<_> = samples.iter().map(|sample| sample.frame_ms).collect();
        let stages =
            samples.iter().flat_map(|sample| StageTimes::NAMES.into_iter().zip(sample.stages.in_order()));
        let passes = samples.iter().flat_map(|sample| sample.passes.iter().flatten());
        Self {
            name,
            visible: median(|sample| sample.visible as u64),
            movers_visible: median(|sample| sample.movers_visible as u64),
            frames: samples.len(),
            draw_calls: median(|sample| sample.counters.draw_calls.into()),
            bytes_uploaded: median(|sample| sample.counters.bytes_uploaded),
            ground_texels_painted: median(|sample| sample.counters.ground_texels_painted),
            frame_ms: Spread::of(frame_ms.iter().copied()).expect("there is a frame"),
            sim_ms: Spread::of(samples.iter().map(|sample| sample.stages.tick)).expect("there is a frame"),
            noise_ms: noise(&frame_ms, repeats),
            one_percent_low_fps: one_percent_low(&frame_ms),
            hitches: Hitch::among(&frame_ms),
            most_lights: samples.iter().map(|sample| sample.lights).max().unwrap_or(0),
            stage_ms: spreads_by_name(stages),
            gpu_ms: Spread::of(samples.iter().filter_map(Sample::gpu_ms)),
            pass_ms: spreads_by_name(passes.map(|pass| (pass.name.as_str(), pass.ms))),
            totals,
            samples,
        }
    }
}

fn spreads_by_name<'a>(named_times: impl Iterator<Item = (&'a str, f64)>) -> BTreeMap<String, Spread> {
    let mut times = BTreeMap::<_, Vec<f64>>::new();
    named_times.for_each(|(name, ms)| times.entry(name).or_default().push(ms));
    times
        .into_iter()
        .filter_map(|(name, times)| Some((name.into(), Spread::of(times.into_iter())?)))
        .collect()
}
