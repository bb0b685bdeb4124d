//! Runs a scene off screen, and times each frame.

use std::collections::BTreeMap;
use std::time::Instant;

use cpu_time::ProcessTime;

use super::report::{Hitch, SceneReport, Spread};
use super::{BenchError, Options, Sample, Scene, Stage};
use crate::render::{Copy, Gpu, Offscreen, Renderer};
use crate::sim::Simulation;
use crate::view::View;

/// What a run leaves.
pub struct Outcome {
    /// The figures.
    pub report: SceneReport,
    /// Each frame, in order.
    pub samples: Vec<Sample>,
    /// The last frame.
    pub picture: Offscreen,
}

enum Workload {
    World(Box<(Stage, Simulation, Renderer)>),
    Copy(Box<Copy>),
}

/// Sets a scene up, warms it, and measures it.
pub fn run(gpu: &Gpu, scene: Scene, options: &Options) -> Result<Outcome, BenchError> {
    let picture = Offscreen::new(gpu, options.size)?;
    let mut workload = Workload::new(gpu, scene, options)?;
    // The first frame waits for its regions, as a loading screen would.
    for frame in 0..=options.warm_up {
        workload.frame(gpu, &picture, frame == 0)?;
    }

    let frames = options.frames.unwrap_or(scene.frames());
    let resident_mb = || memory_stats::memory_stats().map(|memory| memory.physical_mem as u64 >> 20);
    let (mut samples, mut peak_rss_mb) = (Vec::with_capacity(frames as usize), None);
    let mut cpu_ms = 0.0;
    for frame in 0..frames {
        let cpu_start = ProcessTime::now();
        samples.push(workload.frame(gpu, &picture, false)?);
        cpu_ms += cpu_start.elapsed().as_secs_f64() * 1e3;
        // Reading it takes long enough to cool the caches, so not after every frame.
        if frame % 32 == 0 || frame + 1 == frames {
            peak_rss_mb = peak_rss_mb.max(resident_mb());
        }
    }

    let spread = |measure: fn(&Sample) -> Option<f64>| Spread::of(samples.iter().filter_map(measure));
    let median = |measure| spread(measure).map_or(0, |spread| spread.median as u64);
    let world = match &workload {
        Workload::World(parts) => Some(&parts.0.world),
        Workload::Copy(_) => None,
    };
    let report = SceneReport {
        name: scene.name(),
        objects: world.map_or(0, |world| world.object_count()),
        visible: median(|sample| Some(sample.visible as f64)),
        frames,
        draw_calls: median(|sample| Some(sample.counters.draw_calls.into())),
        bytes_uploaded: median(|sample| Some(sample.counters.bytes_uploaded as f64)),
        ground_texels_painted: median(|sample| Some(sample.counters.ground_texels_painted as f64)),
        frame_ms: spread(|sample| Some(sample.frame_ms)),
        hitches: Hitch::among(&samples.iter().map(|sample| sample.frame_ms).collect::<Vec<_>>()),
        most_lights: samples.iter().map(|sample| sample.lights).max().unwrap_or(0),
        sim_ms: spread(|sample| sample.sim_ms),
        gpu_ms: spread(Sample::gpu_ms),
        pass_ms: pass_spreads(&samples),
        cpu_ms_mean: cpu_ms / f64::from(frames),
        peak_rss_mb,
        state_hash: format!("{:016x}", world.map_or(0, |world| world.state_hash())),
    };
    Ok(Outcome { report, samples, picture })
}

/// Each pass's time, over the frames that had that pass.
fn pass_spreads(samples: &[Sample]) -> BTreeMap<String, Spread> {
    let mut times = BTreeMap::<_, Vec<f64>>::new();
    for pass in samples.iter().flat_map(|sample| sample.passes.iter().flatten()) {
        times.entry(pass.name.clone()).or_default().push(pass.ms);
    }
    times.into_iter().filter_map(|(name, times)| Some((name, Spread::of(times.into_iter())?))).collect()
}

impl Workload {
    fn new(gpu: &Gpu, scene: Scene, options: &Options) -> Result<Self, BenchError> {
        let Some(stage) = scene.stage(options)? else {
            let mut copy = Copy::new(gpu, options.size);
            copy.submitter.time_passes(true);
            return Ok(Self::Copy(Box::new(copy)));
        };
        let mut renderer = Renderer::new(&gpu.device, &gpu.queue, Offscreen::FORMAT);
        renderer.set_shaders(&options.shaders).map_err(crate::render::RenderError::from)?;
        renderer.time_passes(true);
        Ok(Self::World(Box::new((stage, Simulation::default(), renderer))))
    }

    /// One tick, culling, upload and drawing, and the wait for the GPU to finish.
    fn frame(&mut self, gpu: &Gpu, target: &Offscreen, complete: bool) -> Result<Sample, BenchError> {
        let start = Instant::now();
        let elapsed_ms = || start.elapsed().as_secs_f64() * 1e3;
        let mut sample = Sample::default();
        match self {
            Self::Copy(copy) => sample.counters = copy.draw(target.view()),
            Self::World(parts) => {
                let (stage, simulation, renderer) = &mut **parts;
                stage.advance();
                simulation.tick(&mut stage.world);
                sample.sim_ms = Some(elapsed_ms());
                let view = View { complete, ..stage.view };
                sample.counters = renderer.draw(&mut stage.world, &view, target.view())?;
                (sample.visible, sample.lights) =
                    renderer.frame().map_or((0, 0), |frame| (frame.sprites.visible, frame.lights.len()));
            }
        }
        gpu.wait()?;
        sample.frame_ms = elapsed_ms();
        sample.passes = match self {
            Self::Copy(copy) => copy.submitter.pass_times(),
            Self::World(parts) => parts.2.pass_times(),
        };
        Ok(sample)
    }
}
