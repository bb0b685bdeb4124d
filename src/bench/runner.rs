//! Runs scenes, and times each frame.

use std::time::Instant;

use cpu_time::ProcessTime;
use wgpu::{TextureFormat, TextureView};

use super::{BenchError, Options, Sample, SceneReport, Stage, StageTimes, Subject, Totals};
use crate::render::{Gpu, Offscreen, RenderError, Renderer, ScreenCopy};
use crate::sim::Simulation;
use crate::view::View;

/// Where frames go.
pub trait Target {
    /// What draws there.
    fn gpu(&self) -> &Gpu;

    /// Of its pictures.
    fn format(&self) -> TextureFormat;

    /// Has `draw` fill a picture, and returns when the next frame may begin.
    fn show(
        &mut self,
        draw: &mut dyn FnMut(&TextureView) -> Result<(), RenderError>,
    ) -> Result<(), BenchError>;
}

/// Measures scenes on one target.
pub struct Bench<'a> {
    /// It must have the size of the scenes' [`Options`].
    pub target: &'a mut dyn Target,
    /// Told how many frames have been run, and of how many.
    pub progress: &'a dyn Fn(u64, u64),
}

enum Workload {
    World(Box<Running>),
    Copy(Box<ScreenCopy>),
}

struct Running {
    stage: Stage,
    simulation: Simulation,
    renderer: Renderer,
}

impl Target for Offscreen {
    fn gpu(&self) -> &Gpu {
        self.gpu()
    }

    fn format(&self) -> TextureFormat {
        self.view().texture().format()
    }

    fn show(
        &mut self,
        draw: &mut dyn FnMut(&TextureView) -> Result<(), RenderError>,
    ) -> Result<(), BenchError> {
        draw(self.view())?;
        Ok(self.gpu().wait()?)
    }
}

impl Bench<'_> {
    /// Sets a scene up, warms it, and measures it, as many times as `options` says.
    pub fn run(&mut self, subject: &Subject, options: &Options) -> Result<SceneReport, BenchError> {
        let (frames, repeats) = (options.frames.unwrap_or(subject.frames()).max(1), options.repeats.max(1));
        let resident_mb = || memory_stats::memory_stats().map(|memory| memory.physical_mem as u64 >> 20);
        let (mut samples, mut totals) = (Vec::new(), Totals::default());
        for _ in 0..repeats {
            let start = Instant::now();
            let mut workload = Workload::new(self.target, subject, options)?;
            // The first frame waits for its regions, as a loading screen would.
            totals.first_contacts = workload.frame(self.target, options, true)?.contacts;
            totals.set_up_ms = ms_since(start);
            for _ in 0..options.warm_up {
                workload.frame(self.target, options, false)?;
            }
            for frame in 0..frames {
                let sample = workload.frame(self.target, options, false)?;
                samples.push(sample);
                // These take long enough to cool the caches, so not after every frame.
                if frame % 32 == 0 || frame + 1 == frames {
                    totals.peak_rss_mb = totals.peak_rss_mb.max(resident_mb());
                    (self.progress)(samples.len() as u64, u64::from(frames) * u64::from(repeats));
                }
            }
            workload.take_stock(&mut totals);
        }
        totals.cpu_ms_mean = samples.iter().map(|sample| sample.cpu_ms).sum::<f64>() / samples.len() as f64;
        Ok(SceneReport::new(subject.to_string(), samples, repeats as usize, totals))
    }
}

impl Workload {
    fn new(target: &dyn Target, subject: &Subject, options: &Options) -> Result<Self, BenchError> {
        let gpu = target.gpu();
        let Some(stage) = subject.stage(options)? else {
            let mut copy = ScreenCopy::new(gpu, options.size, target.format());
            copy.submitter.time_passes(true);
            return Ok(Self::Copy(Box::new(copy)));
        };
        let mut renderer = Renderer::new(&gpu.device, &gpu.queue, target.format());
        renderer.set_shaders(&options.shaders).map_err(RenderError::from)?;
        renderer.time_passes(true);
        Ok(Self::World(Box::new(Running { stage, simulation: Simulation::default(), renderer })))
    }

    fn frame(
        &mut self,
        target: &mut dyn Target,
        options: &Options,
        complete: bool,
    ) -> Result<Sample, BenchError> {
        let mut sample = Sample::default();
        if let Self::World(running) = self {
            running.stage.advance();
        }
        let (cpu_start, start) = (ProcessTime::now(), Instant::now());
        target.show(&mut |picture| {
            let start = Instant::now();
            let StageTimes { tick, compose, record, .. } = &mut sample.stages;
            match self {
                Self::Copy(copy) => sample.counters = copy.draw(picture),
                Self::World(running) => {
                    let Running { stage, simulation, renderer } = &mut **running;
                    sample.contacts = simulation.tick(&mut stage.world).contacts;
                    *tick = ms_since(start);
                    if options.repaint {
                        renderer.repaint_ground();
                    }
                    sample.counters =
                        renderer.draw(&mut stage.world, &View { complete, ..stage.view }, picture)?;
                    *compose = renderer.compose_ms();
                    (sample.visible, sample.lights) =
                        renderer.frame().map_or((0, 0), |frame| (frame.sprites.visible, frame.lights.len()));
                }
            }
            *record = ms_since(start) - *tick - *compose;
            Ok(())
        })?;
        sample.frame_ms = ms_since(start);
        sample.cpu_ms = cpu_start.elapsed().as_secs_f64() * 1e3;
        sample.stages.wait = sample.frame_ms - sample.stages.in_order().iter().sum::<f64>();
        sample.passes = match self {
            Self::Copy(copy) => copy.submitter.pass_times(),
            Self::World(running) => running.renderer.pass_times(),
        };
        Ok(sample)
    }

    fn take_stock(&self, totals: &mut Totals) {
        let Self::World(running) = self else { return };
        let (world, rotation) = (&running.stage.world, running.stage.view.camera.rotation);
        let awake = || world.awake_regions().iter();
        let nodes: usize = awake().map(|region| region.objects().len()).sum();
        let out_of_place: usize = awake().map(|region| region.nodes_out_of_place(rotation)).sum();
        totals.objects = world.object_count();
        totals.simulated = awake().map(|region| region.movers().len()).sum();
        totals.nodes_out_of_place = out_of_place as f64 / nodes.max(1) as f64;
        totals.state_hash = format!("{:016x}", world.state_hash());
    }
}

fn ms_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e3
}
