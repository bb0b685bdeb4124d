//! One frame's commands, counted and timed as they are recorded.

use wgpu::util::StagingBelt;
use wgpu::{
    BindGroup, Buffer, Color, CommandEncoder, Device, LoadOp, Operations, Queue, StoreOp, TextureView,
};
use wgpu_profiler::{GpuProfiler, GpuProfilerSettings};

use super::pipeline::{Flags, PipelineKey};
use super::program::Program;
use super::resources;

/// No list of instances is longer in one buffer, so that one dispatch can take it.
const MAX_BUFFER_BYTES: u64 = 128 << 20;

/// What drawing one frame took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// In all passes, with compute dispatches.
    pub draw_calls: u32,
    /// Quads that showed the ground.
    pub ground_quads: u32,
    /// Texels of the wrapped texture that were painted afresh.
    pub ground_texels_painted: u64,
    /// Sprites that were drawn live. A large soft sprite counts twice.
    pub instances: u32,
    /// Of those, how many the compute rasteriser drew.
    pub splatted: u32,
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
    /// Whether the next frame is to use every pipeline once.
    pub warms_up: bool,
}

pub(crate) struct Recorder<'a> {
    pub device: &'a Device,
    pub queue: &'a Queue,
    pub belt: &'a mut StagingBelt,
    pub encoder: CommandEncoder,
    pub counters: Counters,
    pub max_buffer_bytes: u64,
    /// An instance of zeros, in a frame that warms every pipeline up.
    blank_instance: Option<&'a Buffer>,
    profiler: Option<&'a GpuProfiler>,
}

/// A render pass that is being recorded.
pub(crate) struct Pass<'a> {
    pub commands: wgpu::RenderPass<'a>,
    pub draw_calls: &'a mut u32,
    blank_instance: Option<&'a Buffer>,
    size: wgpu::Extent3d,
}

/// A render pass, with a program and its bind groups set.
pub(crate) struct Drawing<'a, 'pass> {
    pub pass: &'a mut Pass<'pass>,
    program: &'a Program,
    /// They choose among each key's pipelines.
    pub flags: Flags,
}

/// What a pass draws into.
#[derive(Clone, Copy)]
pub(crate) struct Target<'a> {
    pub colors: [Option<&'a TextureView>; 2],
    /// The depth buffer, and what becomes of it before and after.
    pub depth: Option<(&'a TextureView, Operations<f32>)>,
    /// The colour to start from. Without this, what was there is kept.
    pub clear: Option<Color>,
}

impl<'pass> Pass<'pass> {
    /// Binds `groups` in order, for drawing with `program`.
    pub fn using<'a>(
        &'a mut self,
        program: &'a Program,
        groups: &[&BindGroup],
        flags: Flags,
    ) -> Drawing<'a, 'pass> {
        for (index, &group) in (0..).zip(groups) {
            self.commands.set_bind_group(index, group, &[]);
        }
        // Many drivers finish compiling a pipeline only when it first draws, and for those very textures.
        if let Some(blank_instance) = self.blank_instance {
            self.commands.set_scissor_rect(0, 0, 0, 0);
            self.commands.set_vertex_buffer(0, blank_instance.slice(..));
            for pipeline in program.pipelines() {
                self.commands.set_pipeline(pipeline);
                self.commands.draw(0..4, 0..1);
            }
            self.reset_scissor();
        }
        Drawing { pass: self, program, flags }
    }

    pub fn reset_scissor(&mut self) {
        self.commands.set_scissor_rect(0, 0, self.size.width, self.size.height);
    }
}

impl Drawing<'_, '_> {
    pub fn set_pipeline(&mut self, key: PipelineKey) {
        self.pass.commands.set_pipeline(self.program.pipeline(key, self.flags));
    }

    pub fn draw(&mut self, vertices: u32, instances: std::ops::Range<u32>) {
        self.pass.commands.draw(0..vertices, instances);
        *self.pass.draw_calls += 1;
    }

    /// Draws one quad that takes no instance.
    pub fn draw_quad(&mut self, key: PipelineKey) {
        self.set_pipeline(key);
        self.draw(4, 0..1);
    }
}

impl<'a> Target<'a> {
    pub fn over(color: &'a TextureView) -> Self {
        Self { colors: [Some(color), None], depth: None, clear: None }
    }
}

impl Submitter {
    pub fn new(device: &Device, queue: &Queue) -> Self {
        let belt = StagingBelt::new(device.clone(), device.limits().max_buffer_size.min(1 << 20));
        Self { device: device.clone(), queue: queue.clone(), belt, profiler: None, warms_up: false }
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
        let blank_instance = std::mem::take(&mut self.warms_up)
            .then(|| resources::buffer(&self.device, "blank", 64, wgpu::BufferUsages::VERTEX));
        let mut recorder = Recorder {
            device: &self.device,
            queue: &self.queue,
            belt: &mut self.belt,
            encoder: self.device.create_command_encoder(&Default::default()),
            counters: Counters::default(),
            max_buffer_bytes: limits
                .max_buffer_size
                .min(limits.max_storage_buffer_binding_size)
                .min(MAX_BUFFER_BYTES),
            blank_instance: blank_instance.as_ref(),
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
    /// Whether every pass must be recorded in this frame, even with nothing to draw.
    pub fn warms_up(&self) -> bool {
        self.blank_instance.is_some()
    }

    /// Records one render pass.
    pub fn pass<T>(&mut self, name: &str, target: Target, draw: impl FnOnce(&mut Pass) -> T) -> T {
        let query = self.profiler.map(|profiler| profiler.begin_pass_query(name, &mut self.encoder));
        let colors = target.colors.map(|view| {
            let load = target.clear.map_or(LoadOp::Load, LoadOp::Clear);
            let ops = Operations { load, store: StoreOp::Store };
            Some(wgpu::RenderPassColorAttachment {
                view: view?,
                depth_slice: None,
                resolve_target: None,
                ops,
            })
        });
        let depth = target.depth.map(|(view, ops)| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(ops),
            stencil_ops: None,
        });
        let commands = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(name),
            color_attachments: &colors[..colors.iter().flatten().count()],
            depth_stencil_attachment: depth,
            timestamp_writes: query.as_ref().and_then(|query| query.render_pass_timestamp_writes()),
            ..Default::default()
        });
        let result = draw(&mut Pass {
            commands,
            draw_calls: &mut self.counters.draw_calls,
            blank_instance: self.blank_instance,
            size: target.colors[0].map(|view| view.texture().size()).unwrap_or_default(),
        });
        self.end_query(query);
        result
    }

    /// Records one compute pass. `dispatch` says how many dispatches it made.
    pub fn compute(&mut self, name: &str, dispatch: impl FnOnce(&mut wgpu::ComputePass) -> u32) {
        let query = self.profiler.map(|profiler| profiler.begin_pass_query(name, &mut self.encoder));
        self.counters.draw_calls +=
            dispatch(&mut self.encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
                label: Some(name),
                timestamp_writes: query.as_ref().and_then(|query| query.compute_pass_timestamp_writes()),
            }));
        self.end_query(query);
    }

    fn end_query(&mut self, query: Option<wgpu_profiler::GpuProfilerQuery>) {
        if let Some((profiler, query)) = self.profiler.zip(query) {
            profiler.end_query(&mut self.encoder, query);
        }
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
