//! The explorer's window: winit's events in, frames out.

mod clock;
mod keys;
mod overlay;
mod pointer;
mod save;
mod screen;
mod session;
mod showcase;
mod watch;
mod window;
mod workbench;

use anyhow::{Context, Result};
use glam::UVec2;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::WindowId;

use crate::play::{Explorer, Setting};
use session::Session;
pub(crate) use showcase::Showcase;
use window::Window;

/// How the window opens.
#[derive(Clone, Debug, Default)]
pub struct WindowOptions {
    /// In physical pixels; or a size that suits the display.
    pub size: Option<UVec2>,
    /// Or the best that there is.
    pub backend: Option<wgpu::Backend>,
    /// Part of the adapter's name; or the most powerful.
    pub adapter: Option<String>,
    /// How frames reach the display.
    pub present_mode: wgpu::PresentMode,
    /// A folder of WGSL to draw with, and to reload on save.
    pub shaders: Option<std::path::PathBuf>,
    /// The post effect to start with.
    pub effect: Option<String>,
    /// The view of the machinery to start with.
    pub machinery: Option<crate::view::Machinery>,
}

/// Opens a window on `setting`, and returns when it is closed. `adjust` has the last word over the saved game.
pub fn play(
    setting: Setting,
    options: WindowOptions,
    adjust: impl FnOnce(&mut Explorer) -> Result<()>,
) -> Result<()> {
    let events = event_loop()?;
    let mut session = Session::resume(setting, &options, events.create_proxy())?;
    adjust(&mut session.explorer)?;
    let mut app = App { session, options, window: None, outcome: Ok(()) };
    events.run_app(&mut app)?;
    app.outcome
}

fn event_loop() -> Result<EventLoop<()>> {
    EventLoop::new().ok().context(
        "found no display to open a window on. Run this on a desktop, or draw a picture with \
         `quadscroll render -o picture.png`",
    )
}

struct App {
    session: Session,
    options: WindowOptions,
    window: Option<Window>,
    outcome: Result<()>,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.window.is_none() {
            let opened = Window::open(events, &self.options).map(|window| self.window = Some(window));
            self.stop_on_error(events, opened);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if matches!(event, WindowEvent::CloseRequested | WindowEvent::Destroyed) {
            events.exit();
        } else if let Some(window) = self.window.as_mut().filter(|_| !events.exiting()) {
            let handled = window.handle(event, &mut self.session);
            self.stop_on_error(events, handled);
        }
    }

    /// A watched file has changed.
    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        self.window.iter().for_each(Window::request_frame);
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.session.save_and_wait();
        // The surface must go before the connection to the display does.
        self.window = None;
    }
}

impl App {
    fn stop_on_error(&mut self, events: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            events.exit();
        }
    }
}
