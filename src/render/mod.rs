//! Draws a [`Frame`] into a texture view with wgpu. Each pass has a file here, and one of the same
//! name in `shaders/`.
//!
//! Colours are blended as encoded sRGB, as Tiled does, so the target must not be an `*Srgb` format.

mod common;
mod copy;
mod gpu;
mod ground;
mod instances;
#[cfg(test)]
mod layout_tests;
mod lights;
mod offscreen;
mod paint;
mod pipeline;
mod recorder;
mod resources;
mod sprites;
mod waves;
mod whole_map;

use std::sync::Arc;

use glam::UVec2;
use wgpu::{BindGroupLayout, Device, Queue, TextureFormat, TextureView};

pub(crate) use copy::Copy;
pub use gpu::Gpu;
pub use offscreen::Offscreen;
pub use recorder::{Counters, PassTime};
pub use whole_map::{WholeMap, whole_map};

use crate::art::ArtError;
use crate::iso::{ScreenPos, WORLD_TILES};
use crate::view::{Camera, Composer, Frame, Pick, View};
use crate::world::{ObjectId, World};
use common::Common;
use recorder::{Submitter, Target};

/// Why something could not be drawn.
#[derive(Debug, thiserror::Error)]
pub enum RenderError {
    /// There is no GPU, and no software driver.
    #[error(
        "found no graphics adapter. Install your GPU's driver, or a software one (on Debian and Ubuntu: \
         `sudo apt-get install mesa-vulkan-drivers libvulkan1`), or try another --backend"
    )]
    NoAdapter,
    /// The adapter would not give a device.
    #[error("cannot open the graphics adapter: {0}")]
    Device(#[from] wgpu::RequestDeviceError),
    /// The device stopped answering.
    #[error("the graphics device stopped answering: {0}")]
    Poll(#[from] wgpu::PollError),
    /// A picture could not be read back.
    #[error("cannot read the picture back from the graphics device: {0}")]
    ReadBack(#[from] wgpu::MapRangeError),
    /// The picture is empty, or too large for the GPU.
    #[error("a picture of {}x{} px cannot be drawn: this GPU takes 1 to {limit} px a side", size.x, size.y)]
    Size {
        /// The size asked for.
        size: UVec2,
        /// The longest side that can be drawn.
        limit: u32,
    },
    /// The camera or the target cannot be used.
    #[error("{0}")]
    View(String),
    /// The art does not fit.
    #[error(transparent)]
    Art(#[from] ArtError),
}

/// Draws worlds into textures of one format, on a device of yours.
pub struct Renderer {
    device: Device,
    queue: Queue,
    /// Whether the CPU stands in for a GPU, and so is better spent on avoiding pixels.
    spares_pixels: bool,
    submitter: Submitter,
    common_layout: BindGroupLayout,
    paint: paint::Paint,
    lights: lights::Lights,
    ground: ground::Ground,
    sprites: sprites::Sprites,
    /// For the art last drawn.
    common: Option<Common>,
    /// For the world last drawn.
    composer: Option<Composer>,
}

impl Renderer {
    /// Compiles the shaders.
    pub fn new(device: &Device, queue: &Queue, format: TextureFormat) -> Self {
        let (common_layout, adapter) = (Common::layout(device), device.adapter_info());
        Self {
            spares_pixels: adapter.device_type == wgpu::DeviceType::Cpu
                && adapter.backend != wgpu::Backend::Noop,
            device: device.clone(),
            queue: queue.clone(),
            submitter: Submitter::new(device, queue),
            paint: paint::Paint::new(device, &common_layout),
            lights: lights::Lights::new(device, &common_layout),
            ground: ground::Ground::new(device, queue, &common_layout, format),
            sprites: sprites::Sprites::new(device, &common_layout, format),
            common_layout,
            common: None,
            composer: None,
        }
    }

    /// Composes the next frame and submits it. `target` must have the camera's size.
    pub fn draw(
        &mut self,
        world: &mut World,
        view: &View,
        target: &TextureView,
    ) -> Result<Counters, RenderError> {
        self.check(view.camera, target)?;
        let art = &world.map().art;
        self.common.take_if(|common| !Arc::ptr_eq(&common.art, art));
        let common = match &mut self.common {
            Some(common) => common,
            missing @ None => {
                self.paint.load_materials(&self.queue, art);
                missing.insert(Common::new(&self.device, &self.queue, &self.common_layout, art)?)
            }
        };
        self.composer.take_if(|composer| !composer.shows(world));
        let max_texture_px = self.device.limits().max_texture_dimension_2d;
        let composer = self
            .composer
            .get_or_insert_with(|| Composer::new(world, max_texture_px).sparing_pixels(self.spares_pixels));
        let frame = composer.compose(world, view);
        Ok(self.submitter.submit(|recorder| {
            common.write(recorder, frame);
            let light = self.lights.record(recorder, &common.group, frame);
            let mut sprite_target = Target::over(target);
            if frame.ground.texture_size == UVec2::ZERO {
                let [r, g, b, a] = common::backdrop_color(frame.map.backdrop).as_dvec4().to_array();
                sprite_target.clear = Some(wgpu::Color { r, g, b, a });
            } else {
                self.paint.record(recorder, common, frame);
                self.ground.record(recorder, &common.group, frame, [self.paint.ground(), light], target);
            }
            self.sprites.record(recorder, common, frame, light, sprite_target);
        }))
    }

    /// The frame last drawn.
    pub fn frame(&self) -> Option<&Frame> {
        self.composer.as_ref().map(Composer::frame)
    }

    /// What the frame last drawn shows at a pixel, seeing through objects that do not pass `accepts`.
    pub fn pick(&self, world: &World, pixel: ScreenPos, accepts: impl Fn(ObjectId) -> bool) -> Option<Pick> {
        self.composer.as_ref()?.pick(world, pixel, accepts)
    }

    /// Makes the next frame paint all of its ground afresh.
    pub fn repaint_ground(&mut self) {
        self.composer.iter_mut().for_each(Composer::forget_ground);
    }

    /// Starts timing each pass on the GPU, if the device has `TIMESTAMP_QUERY`.
    pub fn time_passes(&mut self) {
        self.submitter.time_passes();
    }

    /// The pass times of the next frame that has finished, if the driver gives any.
    pub fn pass_times(&mut self) -> Option<Vec<PassTime>> {
        self.submitter.pass_times()
    }

    fn check(&self, camera: Camera, target: &TextureView) -> Result<(), RenderError> {
        RenderError::check_size(camera.size, &self.device)?;
        let fault = if !Camera::ZOOMS.contains(&camera.zoom) {
            "the camera's zoom must be from 0.0625 to 4"
        } else if !camera.center.0.abs().cmple(glam::DVec2::splat(2.0 * f64::from(WORLD_TILES))).all() {
            "the camera must be within 2,097,152 tiles of the origin"
        } else if resources::size_of_view(target) != camera.size {
            "the target texture must have the camera's size"
        } else {
            return Ok(());
        };
        Err(RenderError::View(fault.into()))
    }
}

impl RenderError {
    fn check_size(size: UVec2, device: &Device) -> Result<(), Self> {
        let limit = device.limits().max_texture_dimension_2d;
        (size.min_element() > 0 && size.max_element() <= limit)
            .then_some(())
            .ok_or(Self::Size { size, limit })
    }
}
