//! One frame's commands, counted and timed as they are recorded.

use wgpu::util::StagingBelt;
use wgpu::{BindGroup, Color, CommandEncoder, Device, LoadOp, Operations, Queue, StoreOp, TextureView};
use wgpu_profiler::{GpuProfiler, GpuProfilerSettings};

use super::pipeline::Recipe;
use super::program::Program;

/// What drawing one frame took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// In all passes.
    pub draw_calls: u32,
    /// Quads that showed the ground.
    pub ground_quads: u32,
    /// Texels of the wrapped texture that were painted afresh.
    pub ground_texels_painted: u64,
    /// Sprite instances. A large soft sprite counts twice.
    pub instances: u32,
    /// Instances, terrain and constants sent to the GPU.
    pub bytes_uploaded: u64,
}

/// How long the GPU spent on one pass.
#[derive(Clone, Debug, PartialEq)]
pub struct PassTime {
    /// The pass, named like its shader.
    pub name: String,
    /// Milliseconds.
    pub ms: f64,
}

/// What lasts from one frame's recording to the next.
pub(crate) struct Submitter {
    device: Device,
    queue: Queue,
    belt: StagingBelt,
    profiler: Option<GpuProfiler>,
}

pub(crate) struct Recorder<'a> {
    pub device: &'a Device,
    pub queue: &'a Queue,
    pub belt: &'a mut StagingBelt,
    pub encoder: CommandEncoder,
    pub counters: Counters,
    pub max_buffer_bytes: u64,
    profiler: Option<&'a GpuProfiler>,
}

pub(crate) struct Pass<'a> {
    pub commands: wgpu::RenderPass<'a>,
    pub draw_calls: &'a mut u32,
}

/// What a pass draws into.
#[derive(Clone, Copy)]
pub(crate) struct Target<'a> {
    pub color: &'a TextureView,
    /// Without this, what was there is kept.
    pub clear: Option<Color>,
    /// Always cleared first.
    pub depth: Option<&'a TextureView>,
}

impl Pass<'_> {
    /// Draws one quad that takes no instance.
    pub fn draw_quad(&mut self, program: &mut Program, recipe: Recipe) {
        self.commands.set_pipeline(program.pipeline::<()>(recipe));
        self.commands.draw(0..4, 0..1);
        *self.draw_calls += 1;
    }
}

impl<'a> Target<'a> {
    pub fn over(color: &'a TextureView) -> Self {
        Self { color, clear: None, depth: None }
    }
}

impl Submitter {
    pub fn new(device: &Device, queue: &Queue) -> Self {
        let belt = StagingBelt::new(device.clone(), device.limits().max_buffer_size.min(1 << 20));
        Self { device: device.clone(), queue: queue.clone(), belt, profiler: None }
    }

    pub fn time_passes(&mut self, is_on: bool) {
        let settings = GpuProfilerSettings { enable_debug_groups: false, ..Default::default() };
        self.profiler = is_on
            .then(|| self.profiler.take().or_else(|| GpuProfiler::new(&self.device, settings).ok()))
            .flatten();
    }

    /// Submits whatever `record` records.
    pub fn submit(&mut self, record: impl FnOnce(&mut Recorder)) -> Counters {
        let limits = self.device.limits();
        let mut recorder = Recorder {
            device: &self.device,
            queue: &self.queue,
            belt: &mut self.belt,
            encoder: self.device.create_command_encoder(&Default::default()),
            counters: Counters::default(),
            max_buffer_bytes: limits.max_buffer_size.min(limits.max_storage_buffer_binding_size),
            profiler: self.profiler.as_ref(),
        };
        record(&mut recorder);
        let Recorder { mut encoder, counters, .. } = recorder;
        self.profiler.iter_mut().for_each(|profiler| profiler.resolve_queries(&mut encoder));
        self.belt.finish_and_recall_on_submit(&encoder);
        self.queue.submit([encoder.finish()]);
        if let Some(profiler) = &mut self.profiler {
            profiler.end_frame().expect("each pass ends its own query");
        }
        counters
    }

    /// The passes of the oldest finished frame not yet reported. Some drivers give zeros instead
    /// of times, and those count as none.
    pub fn pass_times(&mut self) -> Option<Vec<PassTime>> {
        let queries = self.profiler.as_mut()?.process_finished_frame(self.queue.get_timestamp_period())?;
        measured(queries.into_iter().map(|query| (query.label, query.time)))
    }
}

/// From each pass's span in seconds.
fn measured(spans: impl Iterator<Item = (String, Option<std::ops::Range<f64>>)>) -> Option<Vec<PassTime>> {
    let times = spans.filter_map(|(name, span)| {
        Some(PassTime { name, ms: span.map(|span| (span.end - span.start) * 1e3)? })
    });
    Some(Vec::from_iter(times.filter(|time| time.ms > 0.0))).filter(|times| !times.is_empty())
}

impl Recorder<'_> {
    /// Records one render pass, with `groups` bound in order.
    pub fn pass<T>(
        &mut self,
        name: &str,
        target: Target,
        groups: &[&BindGroup],
        draw: impl FnOnce(&mut Pass) -> T,
    ) -> T {
        let query =
            self.profiler.map(|profiler| (profiler, profiler.begin_pass_query(name, &mut self.encoder)));
        let commands = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(name),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target.color,
                depth_slice: None,
                resolve_target: None,
                ops: Operations {
                    load: target.clear.map_or(LoadOp::Load, LoadOp::Clear),
                    store: StoreOp::Store,
                },
            })],
            depth_stencil_attachment: target.depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(Operations { load: LoadOp::Clear(0.0), store: StoreOp::Store }),
                stencil_ops: None,
            }),
            timestamp_writes: query.as_ref().and_then(|(_, query)| query.render_pass_timestamp_writes()),
            ..Default::default()
        });
        let mut pass = Pass { commands, draw_calls: &mut self.counters.draw_calls };
        for (index, &group) in (0..).zip(groups) {
            pass.commands.set_bind_group(index, group, &[]);
        }
        let result = draw(&mut pass);
        drop(pass);
        if let Some((profiler, query)) = query {
            profiler.end_query(&mut self.encoder, query);
        }
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_of_zero_or_less_is_no_time() {
        let times = |spans: [_; 3]| measured(["a", "b", "c"].map(String::from).into_iter().zip(spans));
        assert_eq!(times([Some(0.0..0.0), Some(5.0..4.0), None]), None);
        assert_eq!(
            times([Some(0.0..0.0), Some(1.0..1.5), None]),
            Some(vec![PassTime { name: "b".into(), ms: 500.0 }])
        );
    }
}
