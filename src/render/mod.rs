//! Draws a [`Frame`] into a texture view with wgpu. Each pass has a file here, and one of the same
//! name in `shaders/`.
//!
//! Colours are blended as encoded sRGB, as Tiled does, so an `*Srgb` or float target costs one more pass.

mod common;
#[cfg(feature = "app")]
mod copy;
mod error;
mod gpu;
mod ground;
mod instances;
#[cfg(test)]
mod layout_tests;
mod lights;
mod linear;
mod machinery;
mod offscreen;
mod paint;
mod passes;
mod pipeline;
mod post;
mod program;
mod recorder;
mod resources;
mod scenery;
mod shaders;
mod silhouette;
mod splat;
mod sprites;
mod waves;
mod whole_map;
mod wrapped;

use std::sync::Arc;
use std::time::Instant;

use wgpu::{BindGroupLayout, Device, Queue, TextureFormat, TextureView};

#[cfg(feature = "app")]
pub(crate) use copy::ScreenCopy;
pub use error::RenderError;
pub use gpu::Gpu;
pub use offscreen::Offscreen;
pub use recorder::{Counters, PassTime};
pub use shaders::{Control, ShaderError, Shaders, Tunable};
pub use whole_map::{WholeMap, whole_map};

use crate::iso::{Projection, ScreenPos};
use crate::view::{Composer, Frame, Pick, View};
use crate::world::{ObjectId, World};
use common::{Common, Tuned};
use linear::Linear;
use passes::Passes;
use recorder::{Recorder, Submitter};

/// Draws worlds into textures of one format, on a device of yours.
pub struct Renderer {
    device: Device,
    queue: Queue,
    submitter: Submitter,
    common_layout: BindGroupLayout,
    passes: Passes,
    format: TextureFormat,
    linear: Option<Linear>,
    tuned: (Box<Tuned>, wgpu::Buffer),
    /// For the art last drawn.
    common: Option<Common>,
    /// For the world last drawn.
    composer: Option<Composer>,
    compose_ms: f64,
    /// Whether some of its resources could not be made.
    is_out_of_memory: bool,
}

impl Renderer {
    /// Compiles every pipeline, so that no frame has to.
    pub fn new(device: &Device, queue: &Queue, format: TextureFormat) -> Self {
        let mut renderer = Self::with_lazy_pipelines(device, queue, format);
        renderer.passes.programs().into_iter().for_each(|program| program.compile_all());
        renderer
    }

    /// For a picture or two, which use few of the pipelines: each is compiled when it is first needed.
    pub(crate) fn with_lazy_pipelines(device: &Device, queue: &Queue, format: TextureFormat) -> Self {
        let common_layout = Common::layout(device);
        let linear = Linear::new(device, format);
        let tuned_usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        Self {
            device: device.clone(),
            queue: queue.clone(),
            submitter: Submitter::new(device, queue),
            passes: Passes::new(
                device,
                queue,
                &common_layout,
                if linear.is_some() { Linear::FORMAT } else { format },
            ),
            format,
            linear,
            tuned: (
                Box::new(bytemuck::Zeroable::zeroed()),
                resources::buffer(device, "tuned", size_of::<Tuned>() as u64, tuned_usage),
            ),
            common_layout,
            common: None,
            composer: None,
            compose_ms: 0.0,
            is_out_of_memory: false,
        }
    }

    /// Makes the next frame use every pipeline once. Some drivers put off a part of compiling until
    /// then, which would otherwise stall the first zoom and the first dusk.
    pub fn warm_up(&mut self) {
        self.submitter.warms_up = true;
    }

    /// Composes the next frame and submits it. `target` must have the camera's size.
    pub fn draw(
        &mut self,
        world: &mut World,
        view: &View,
        target: &TextureView,
    ) -> Result<Counters, RenderError> {
        self.check(view, world.map().projection, target)?;
        if self.is_out_of_memory {
            return Err(RenderError::OutOfMemory);
        }
        let drawn = RenderError::check_memory(&self.device.clone(), || self.submit(world, view, target));
        self.is_out_of_memory = matches!(drawn, Err(RenderError::OutOfMemory));
        drawn
    }

    fn submit(
        &mut self,
        world: &mut World,
        view: &View,
        target: &TextureView,
    ) -> Result<Counters, RenderError> {
        let art = &world.map().art;
        self.common.take_if(|common| !Arc::ptr_eq(&common.art, art));
        let common = match &mut self.common {
            Some(common) => common,
            missing @ None => {
                self.passes.paint.load_materials(&self.queue, art);
                missing.insert(Common::new(
                    &self.device,
                    &self.queue,
                    &self.common_layout,
                    &self.tuned.1,
                    art,
                )?)
            }
        };
        self.composer.take_if(|composer| !composer.shows(world));
        let max_texture_px = self.device.limits().max_texture_dimension_2d;
        let composer = self.composer.get_or_insert_with(|| Composer::new(world, max_texture_px));
        let start = Instant::now();
        let frame = composer.compose(world, view);
        self.compose_ms = start.elapsed().as_secs_f64() * 1e3;
        Ok(self.submitter.submit(|recorder| {
            common.write(recorder, frame);
            let mut draw = |recorder: &mut Recorder, target: &TextureView| {
                self.passes.record(recorder, common, frame, target)
            };
            match &mut self.linear {
                Some(linear) => linear.record(recorder, view.camera.size, target, draw),
                None => draw(recorder, target),
            }
        }))
    }

    /// Draws with `shaders` from now on, and names the passes that had to be rebuilt. After an error
    /// the last good ones go on running. The world, the camera and the clock are not touched.
    pub fn set_shaders(&mut self, shaders: &Shaders) -> Result<Vec<&'static str>, ShaderError> {
        let tunables = if shaders.is_tunable { shaders.tunables()? } else { Vec::new() };
        let rebuilt = self.passes.set_shaders(shaders)?;
        self.tune(&tunables);
        if rebuilt.contains(&"paint") || rebuilt.contains(&"scenery") {
            self.repaint_ground();
        }
        Ok(rebuilt)
    }

    /// Gives new values to the annotated constants of tunable shaders, without compiling anything.
    pub fn tune(&mut self, tunables: &[Tunable]) {
        for tunable in tunables {
            let value = glam::Vec4::from_array(std::array::from_fn(|component| {
                tunable.value.get(component).copied().unwrap_or(0.0)
            }));
            if std::mem::replace(&mut self.tuned.0[tunable.slot], value) != value {
                self.queue.write_buffer(
                    &self.tuned.1,
                    (tunable.slot * size_of_val(&value)) as u64,
                    bytemuck::bytes_of(&value),
                );
                if ["common", "depth", "paint", "sprites", "scenery"].contains(&tunable.file.as_str()) {
                    self.repaint_ground();
                }
            }
        }
    }

    /// How long the last [`Self::draw`] spent on culling, list repair and instances, in milliseconds.
    pub fn compose_ms(&self) -> f64 {
        self.compose_ms
    }

    /// The frame last drawn.
    pub fn frame(&self) -> Option<&Frame> {
        self.composer.as_ref().map(Composer::frame)
    }

    /// What the frame last drawn shows at a pixel, seeing through objects that do not pass `accepts`.
    pub fn pick(&self, world: &World, pixel: ScreenPos, accepts: impl Fn(ObjectId) -> bool) -> Option<Pick> {
        self.composer.as_ref()?.pick(world, pixel, accepts)
    }

    /// How many objects the frame last drawn shows. It visits every still one in view, as drawing does not.
    pub fn count_visible(&self, world: &World) -> usize {
        self.composer.as_ref().map_or(0, |composer| composer.count_visible(world))
    }

    /// Makes every sprite an instanced quad, however small, to show what the compute rasteriser saves.
    pub fn use_only_quads(&mut self, only_quads: bool) {
        self.passes.splat.is_enabled = !only_quads;
    }

    /// Makes the next frame paint all of the wrapped texture afresh.
    pub fn repaint_ground(&mut self) {
        self.composer.iter_mut().for_each(Composer::forget_ground);
    }

    /// Starts or stops timing each pass on the GPU, if the device has `TIMESTAMP_QUERY`.
    pub fn time_passes(&mut self, is_on: bool) {
        self.submitter.time_passes(is_on);
    }

    /// The pass times of the next frame that has finished, if the driver gives any.
    pub fn pass_times(&mut self) -> Option<Vec<PassTime>> {
        self.submitter.pass_times()
    }

    fn check(&self, view: &View, projection: Projection, target: &TextureView) -> Result<(), RenderError> {
        let camera = view.camera;
        RenderError::check_size(camera.size, &self.device)?;
        let texture = target.texture();
        let fault = if let Some(fault) = view.fault(projection) {
            fault
        } else if resources::size_of_view(target) != camera.size {
            "the target texture must have the camera's size"
        } else if texture.format().remove_srgb_suffix() != self.format.remove_srgb_suffix() {
            "the target texture must have the format that the renderer was made for"
        } else if !texture.usage().contains(wgpu::TextureUsages::RENDER_ATTACHMENT)
            || texture.sample_count() > 1
        {
            "the target texture must be a render attachment, with one sample a pixel"
        } else {
            return Ok(());
        };
        Err(RenderError::View(fault.into()))
    }
}
