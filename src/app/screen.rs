//! The window, and the surface that shows frames in it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail, ensure};
use glam::UVec2;
use wgpu::{
    CurrentSurfaceTexture, Instance, InstanceDescriptor, PresentMode, Surface, SurfaceConfiguration,
    SurfaceTexture, TextureFormat,
};
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::WindowOptions;
use crate::render::Gpu;

/// How often a hidden window looks to see if it shows again, in case no event says so.
pub const HIDDEN_PAUSE: std::time::Duration = std::time::Duration::from_millis(100);
/// A surface that fails this many times in a row will not work again.
const MOST_FAILURES: u32 = 50;

pub struct Screen {
    pub window: Arc<Window>,
    pub gpu: Gpu,
    instance: Instance,
    surface: Surface<'static>,
    config: SurfaceConfiguration,
    needs_configuring: bool,
    failures: u32,
    is_device_lost: Arc<AtomicBool>,
}

impl Screen {
    pub fn open(events: &ActiveEventLoop, options: &WindowOptions) -> Result<Self> {
        let size = options
            .size
            .map_or(Size::from(LogicalSize::new(1280, 720)), |size| PhysicalSize::new(size.x, size.y).into());
        let window =
            events.create_window(Window::default_attributes().with_title("quadscroll").with_inner_size(size));
        Self::on(Arc::new(window.context("cannot open a window")?), events, options)
    }

    /// Opens a device for a window that has no surface.
    pub fn on(window: Arc<Window>, events: &ActiveEventLoop, options: &WindowOptions) -> Result<Self> {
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
        let fastest = [PresentMode::Immediate, PresentMode::Mailbox]
            .into_iter()
            .find(|mode| present_modes.contains(mode));
        config.present_mode = match options.present_mode {
            PresentMode::AutoNoVsync => fastest.unwrap_or(PresentMode::Fifo),
            mode => mode,
        };
        ensure!(
            present_modes.contains(&config.present_mode),
            "this window's present modes are {}; give one as --present-mode",
            format!("{present_modes:?}").to_lowercase()
        );
        let is_device_lost = Arc::new(AtomicBool::new(false));
        let noted = Arc::clone(&is_device_lost);
        gpu.device.set_device_lost_callback(move |_, _| noted.store(true, Ordering::Relaxed));
        Ok(Self {
            window,
            gpu,
            instance,
            surface,
            config,
            needs_configuring: true,
            failures: 0,
            is_device_lost,
        })
    }

    /// As after a driver's reset. Nothing more can then be drawn with it.
    pub fn is_device_lost(&self) -> bool {
        self.is_device_lost.load(Ordering::Relaxed)
    }

    pub fn format(&self) -> TextureFormat {
        self.config.format
    }

    pub fn present_mode(&self) -> PresentMode {
        self.config.present_mode
    }

    /// The display's pixels for each point. It changes when the window is moved to another display.
    pub fn scale(&self) -> f64 {
        self.window.scale_factor()
    }

    pub fn window_size(&self) -> UVec2 {
        <[u32; 2]>::from(self.window.inner_size()).into()
    }

    /// Of the image last acquired.
    pub fn size(&self) -> UVec2 {
        UVec2::new(self.config.width, self.config.height)
    }

    /// The image to draw the next frame in, or `None` if this frame should be skipped.
    pub fn acquire(&mut self) -> Result<Option<SurfaceTexture>> {
        let limit = self.gpu.device.limits().max_texture_dimension_2d;
        let Some(size) = drawable(self.window_size(), limit) else {
            return Ok(None);
        };
        // A window that changes or goes while it is being configured is a validation error to wgpu.
        let mut failure = None;
        if std::mem::take(&mut self.needs_configuring) || size != self.size() {
            (self.config.width, self.config.height) = size.into();
            failure = self.catching(|| self.surface.configure(&self.gpu.device, &self.config)).1;
        }
        let (outcome, failure) = match failure {
            None => self.catching(|| self.surface.get_current_texture()),
            failure => (CurrentSurfaceTexture::Lost, failure),
        };
        self.failures = if failure.is_some() { self.failures + 1 } else { 0 };
        if let Some(failure) = failure.filter(|_| self.failures > MOST_FAILURES) {
            bail!("the graphics driver refuses to draw in the window: {failure}");
        }
        let (image, remedy) = triage(outcome);
        if remedy == Remedy::NewSurface {
            self.surface =
                self.instance.create_surface(Arc::clone(&self.window)).context("the window was lost")?;
        }
        self.needs_configuring = remedy != Remedy::None;
        Ok(image)
    }

    fn catching<T>(&self, call: impl FnOnce() -> T) -> (T, Option<wgpu::Error>) {
        let scope = self.gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
        (call(), pollster::block_on(scope.pop()))
    }

    pub fn present(&self, image: SurfaceTexture) {
        self.window.pre_present_notify();
        self.gpu.queue.present(image);
    }
}

/// What must be done before the next image is asked for.
#[derive(Debug, PartialEq)]
enum Remedy {
    None,
    Configure,
    NewSurface,
}

fn triage(outcome: CurrentSurfaceTexture) -> (Option<SurfaceTexture>, Remedy) {
    match outcome {
        CurrentSurfaceTexture::Success(image) => (Some(image), Remedy::None),
        CurrentSurfaceTexture::Suboptimal(image) => (Some(image), Remedy::Configure),
        CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => (None, Remedy::None),
        CurrentSurfaceTexture::Outdated => (None, Remedy::Configure),
        CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => (None, Remedy::NewSurface),
    }
}

/// The size to draw a window at. A minimised one has none.
fn drawable(window: UVec2, limit: u32) -> Option<UVec2> {
    (window.min_element() > 0).then(|| window.min(UVec2::splat(limit)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_outcome_with_no_image_skips_the_frame_and_gets_its_remedy() {
        use CurrentSurfaceTexture::*;
        let remedies = [Timeout, Occluded, Outdated, Lost].map(|outcome| {
            let (image, remedy) = triage(outcome);
            assert!(image.is_none());
            remedy
        });
        assert_eq!(remedies, [Remedy::None, Remedy::None, Remedy::Configure, Remedy::NewSurface]);
    }

    #[test]
    fn a_window_with_no_area_is_not_drawn_and_a_vast_one_is_drawn_at_the_limit() {
        let sizes =
            [(0, 0), (800, 0), (0, 600), (1, 1), (20_000, 600)].map(|size| drawable(size.into(), 2048));
        assert_eq!(sizes, [None, None, None, Some(UVec2::ONE), Some(UVec2::new(2048, 600))]);
    }
}
