//! A bare window for the benchmark's frames.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use glam::UVec2;
use wgpu::{TextureFormat, TextureView};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::pump_events::EventLoopExtPumpEvents;
use winit::window::WindowId;

use super::WindowOptions;
use super::screen::{HIDDEN_PAUSE, Screen};
use super::shell::event_loop;
use crate::bench::{BenchError, Target};
use crate::render::{Gpu, RenderError};

/// A window that keeps its size for this long has its last.
const SETTLING: Duration = Duration::from_millis(300);

/// The benchmark drives it, so it takes its events between frames.
pub struct Showcase {
    // Dropped first: the surface must go before the connection to the display does.
    screen: Screen,
    events: EventLoop<()>,
    size: UVec2,
}

#[derive(Default)]
struct Listener<'a> {
    wanted: Option<&'a WindowOptions>,
    opened: Option<Result<Screen>>,
    is_closed: bool,
}

impl Showcase {
    pub fn open(options: &WindowOptions) -> Result<Self> {
        let (mut events, mut listener) =
            (event_loop()?, Listener { wanted: Some(options), ..Listener::default() });
        events.pump_app_events(Some(Duration::ZERO), &mut listener);
        let mut screen = listener.opened.context("cannot open a window")??;
        screen.window.set_resizable(false);
        // A window is given its real size and scale only once it has shown something.
        let (mut size, mut since) = (UVec2::ZERO, Instant::now());
        while since.elapsed() < SETTLING {
            if let Some(blank) = screen.acquire()? {
                screen.present(blank);
            }
            let mut listener = Listener::default();
            events.pump_app_events(Some(SETTLING / 10), &mut listener);
            ensure!(!listener.is_closed, "the window was closed before the benchmark began");
            if std::mem::replace(&mut size, screen.window_size()) != size {
                since = Instant::now();
            }
        }
        Ok(Self { size, screen, events })
    }

    pub fn present_mode(&self) -> wgpu::PresentMode {
        self.screen.present_mode()
    }

    /// A window manager may give less than was asked for.
    pub fn size(&self) -> UVec2 {
        self.size
    }
}

impl Target for Showcase {
    fn gpu(&self) -> &Gpu {
        &self.screen.gpu
    }

    fn format(&self) -> TextureFormat {
        self.screen.format()
    }

    fn show(
        &mut self,
        draw: &mut dyn FnMut(&TextureView) -> Result<(), RenderError>,
    ) -> Result<(), BenchError> {
        let mut pause = Duration::ZERO;
        loop {
            let mut listener = Listener::default();
            self.events.pump_app_events(Some(std::mem::replace(&mut pause, HIDDEN_PAUSE)), &mut listener);
            let image = self.screen.acquire().map_err(|error| BenchError::Window(error.to_string()))?;
            if listener.is_closed || self.screen.size() != self.size {
                return Err(BenchError::Window("the window was closed or resized before the end".into()));
            }
            if let Some(image) = image {
                draw(&image.texture.create_view(&Default::default()))?;
                self.screen.present(image);
                return Ok(());
            }
        }
    }
}

impl ApplicationHandler for Listener<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.opened = self.wanted.take().map(|options| Screen::open(events, options));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.is_closed |= matches!(event, WindowEvent::CloseRequested | WindowEvent::Destroyed);
    }
}
