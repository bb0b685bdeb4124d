//! Runs scenes, and times each frame.

use std::time::Instant;

use cpu_time::ProcessTime;
use wgpu::{TextureFormat, TextureView};

use super::place::Orbit;
use super::{BenchError, Options, Sample, Scene, SceneReport, Stage, StageTimes, Subject, Totals};
use crate::render::{Gpu, Offscreen, RenderError, Renderer, ScreenCopy};
use crate::sim::{Simulation, TickReport};
use crate::view::View;
use crate::world::World;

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
    driver: Driver,
    renderer: Renderer,
    /// The view of the last frame.
    last_view: Option<View>,
}

/// What owns a scene's world, ticks it and moves its camera.
enum Driver {
    Stage(Box<Stage>, Box<Simulation>),
    Explorer(Box<Orbit>),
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
        let Some(driver) = Driver::new(subject, options)? else {
            let mut copy = ScreenCopy::new(gpu, options.size, target.format());
            copy.submitter.time_passes(true);
            return Ok(Self::Copy(Box::new(copy)));
        };
        let mut renderer = Renderer::new(&gpu.device, &gpu.queue, target.format());
        renderer.set_shaders(&options.shaders).map_err(RenderError::from)?;
        renderer.time_passes(true);
        renderer.warm_up();
        renderer.use_only_quads(options.only_quads);
        Ok(Self::World(Box::new(Running { driver, renderer, last_view: None })))
    }

    fn frame(
        &mut self,
        target: &mut dyn Target,
        options: &Options,
        complete: bool,
    ) -> Result<Sample, BenchError> {
        let mut sample = Sample::default();
        if let Self::World(running) = self {
            running.driver.advance();
        }
        let (cpu_start, start) = (ProcessTime::now(), Instant::now());
        target.show(&mut |picture| {
            let start = Instant::now();
            let StageTimes { tick, compose, record, .. } = &mut sample.stages;
            match self {
                Self::Copy(copy) => sample.counters = copy.draw(picture),
                Self::World(running) => {
                    let Running { driver, renderer, last_view } = &mut **running;
                    sample.contacts = driver.tick().contacts;
                    *tick = ms_since(start);
                    if options.repaint {
                        renderer.repaint_ground();
                    }
                    let view = last_view.insert(View { complete, ..driver.view() });
                    sample.counters = renderer.draw(driver.world(), view, picture)?;
                    *compose = renderer.compose_ms();
                }
            }
            *record = ms_since(start) - *tick - *compose;
            Ok(())
        })?;
        sample.frame_ms = ms_since(start);
        sample.cpu_ms = cpu_start.elapsed().as_secs_f64() * 1e3;
        sample.stages.wait = sample.frame_ms - sample.stages.in_order().iter().sum::<f64>();
        if let Self::World(running) = self {
            sample.visible = running.renderer.count_visible(running.driver.world());
            if let Some(frame) = running.renderer.frame() {
                sample.movers_visible = frame.sprites.movers_visible;
                sample.lights = frame.lights_in_view().count();
            }
        }
        sample.passes = match self {
            Self::Copy(copy) => copy.submitter.pass_times(),
            Self::World(running) => running.renderer.pass_times(),
        };
        Ok(sample)
    }

    fn take_stock(&mut self, totals: &mut Totals) {
        let Self::World(running) = self else { return };
        let rotation = running.last_view.map(|view| view.camera.rotation).unwrap_or_default();
        let world = &*running.driver.world();
        let awake = || world.awake_regions().iter();
        let nodes: usize = awake().map(|region| region.objects().len()).sum();
        let out_of_place: usize = awake().map(|region| region.nodes_out_of_place(rotation)).sum();
        totals.objects = world.object_count();
        totals.simulated = awake().map(|region| region.movers().len()).sum();
        totals.nodes_out_of_place = out_of_place as f64 / nodes.max(1) as f64;
        totals.state_hash = format!("{:016x}", world.state_hash());
    }
}

impl Driver {
    /// `None` for `copy`, which has no world.
    fn new(subject: &Subject, options: &Options) -> Result<Option<Self>, BenchError> {
        Ok(match subject {
            Subject::Scene(Scene::Place) | Subject::Map(_) => {
                Some(Self::Explorer(Box::new(Orbit::new(subject.map(), options)?)))
            }
            Subject::Scene(scene) => {
                scene.stage(options)?.map(|stage| Self::Stage(Box::new(stage), Box::default()))
            }
        })
    }

    fn advance(&mut self) {
        match self {
            Self::Stage(stage, _) => stage.advance(),
            Self::Explorer(orbit) => orbit.advance(),
        }
    }

    fn tick(&mut self) -> TickReport {
        match self {
            Self::Stage(stage, simulation) => simulation.tick(&mut stage.world),
            Self::Explorer(orbit) => orbit.tick(),
        }
    }

    fn view(&mut self) -> View {
        match self {
            Self::Stage(stage, _) => stage.view,
            Self::Explorer(orbit) => orbit.view(),
        }
    }

    fn world(&mut self) -> &mut World {
        match self {
            Self::Stage(stage, _) => &mut stage.world,
            Self::Explorer(orbit) => &mut orbit.explorer.world,
        }
    }
}

fn ms_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e3
}
