//! The window, and the surface that shows frames in it.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use glam::UVec2;
use wgpu::{
    CurrentSurfaceTexture, Instance, InstanceDescriptor, Surface, SurfaceConfiguration, SurfaceTexture,
    TextureFormat,
};
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::WindowOptions;
use crate::render::Gpu;

/// How long a hidden window waits before it asks for an image again.
const HIDDEN_PAUSE: Duration = Duration::from_millis(100);

pub struct Screen {
    pub window: Arc<Window>,
    pub gpu: Gpu,
    instance: Instance,
    surface: Surface<'static>,
    config: SurfaceConfiguration,
    needs_configuring: bool,
}

impl Screen {
    pub fn open(events: &ActiveEventLoop, options: &WindowOptions) -> Result<Self> {
        let size = options
            .size
            .map_or(Size::from(LogicalSize::new(1280, 720)), |size| PhysicalSize::new(size.x, size.y).into());
        let window =
            events.create_window(Window::default_attributes().with_title("quadscroll").with_inner_size(size));
        let window = Arc::new(window.context("cannot open a window")?);
        let descriptor = InstanceDescriptor::new_with_display_handle(Box::new(events.owned_display_handle()));
        let instance = Gpu::instance(options.backend, descriptor);
        let surface = instance
            .create_surface(Arc::clone(&window))
            .map_err(|_| crate::render::RenderError::NoAdapter)?;
        let gpu = Gpu::open(&instance, Some(&surface), options.adapter.as_deref())?;

        let mut config = surface
            .get_default_config(&gpu.adapter, 1, 1)
            .context("the adapter cannot draw in this window")?;
        let wgpu::SurfaceCapabilities { formats, present_modes, .. } = surface.get_capabilities(&gpu.adapter);
        let plain = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm]
            .into_iter()
            .find(|format| formats.contains(format));
        config.format = plain
            .context("the window offers no 8-bit format without sRGB conversion; try another --backend")?;
        config.present_mode = options.present_mode;
        ensure!(
            present_modes.contains(&config.present_mode),
            "this window's present modes are {}; give one as --present-mode",
            format!("{present_modes:?}").to_lowercase()
        );
        Ok(Self { window, gpu, instance, surface, config, needs_configuring: true })
    }

    pub fn format(&self) -> TextureFormat {
        self.config.format
    }

    /// Of the image last acquired.
    pub fn size(&self) -> UVec2 {
        UVec2::new(self.config.width, self.config.height)
    }

    /// The image to draw the next frame in, or `None` if this frame should be skipped.
    pub fn acquire(&mut self) -> Result<Option<SurfaceTexture>> {
        let size = UVec2::from(<[u32; 2]>::from(self.window.inner_size()));
        let size = size.min(UVec2::splat(self.gpu.device.limits().max_texture_dimension_2d));
        if size.min_element() == 0 {
            // Minimised. The resize that restores it asks for a frame.
            return Ok(None);
        }
        if std::mem::take(&mut self.needs_configuring) || size != self.size() {
            (self.config.width, self.config.height) = size.into();
            self.surface.configure(&self.gpu.device, &self.config);
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(image) => return Ok(Some(image)),
            CurrentSurfaceTexture::Suboptimal(image) => {
                self.needs_configuring = true;
                return Ok(Some(image));
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {
                std::thread::sleep(HIDDEN_PAUSE)
            }
            CurrentSurfaceTexture::Outdated => self.needs_configuring = true,
            CurrentSurfaceTexture::Lost => {
                self.surface =
                    self.instance.create_surface(Arc::clone(&self.window)).context("the window was lost")?;
                self.needs_configuring = true;
            }
            CurrentSurfaceTexture::Validation => bail!("the graphics driver refused to draw in the window"),
        }
        self.window.request_redraw();
        Ok(None)
    }

    pub fn present(&self, image: SurfaceTexture) {
        self.window.pre_present_notify();
        self.gpu.queue.present(image);
    }
}
