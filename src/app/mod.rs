//! The explorer's window: winit's events in, frames out.

mod clock;
mod explorer;
mod keys;
mod overlay;
mod screen;

use anyhow::{Context, Result};
use glam::UVec2;
use winit::application::ApplicationHandler;
use winit::event::{MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::WindowId;

pub use explorer::Explorer;

use crate::render::Renderer;
use crate::ui::Hud;
use clock::Clock;
use keys::Keys;
use overlay::Overlay;
use screen::Screen;

/// How the window opens.
#[derive(Clone, Copy, Debug, Default)]
pub struct WindowOptions {
    /// In physical pixels; or a size that suits the display.
    pub size: Option<UVec2>,
    /// Or the best that there is.
    pub backend: Option<wgpu::Backend>,
}

/// Opens a window on `explorer`, and returns when it is closed.
pub fn play(explorer: Explorer, options: WindowOptions) -> Result<()> {
    let events = EventLoop::new().ok().context(
        "found no display to open a window on. Run this on a desktop, or draw a picture with \
         `quadscroll render -o picture.png`",
    )?;
    let mut app =
        App { explorer, options, keys: Keys::default(), clock: Clock::new(), open: None, outcome: Ok(()) };
    events.run_app(&mut app)?;
    app.outcome
}

struct App {
    explorer: Explorer,
    options: WindowOptions,
    keys: Keys,
    clock: Clock,
    open: Option<Open>,
    outcome: Result<()>,
}

/// What exists only while there is a window.
struct Open {
    screen: Screen,
    renderer: Renderer,
    overlay: Overlay,
    title: String,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.open.is_none() {
            let opened = Open::new(events, self.options).map(|open| self.open = Some(open));
            self.stop_on_error(events, opened);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        open.overlay.handle(&open.screen.window, &event);
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::Resized(_) | WindowEvent::Occluded(false) => open.screen.window.request_redraw(),
            WindowEvent::Focused(false) => self.keys.release_all(),
            WindowEvent::KeyboardInput { event, .. } => {
                self.keys.handle(event.physical_key, event.state.is_pressed())
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, lines), .. } => {
                self.explorer.zoom_by(lines.into())
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
                self.explorer.zoom_by(pixels.y / 60.0)
            }
            WindowEvent::RedrawRequested => {
                let drawn = self.frame();
                self.stop_on_error(events, drawn);
            }
            _ => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the connection to the display does.
        self.open = None;
    }
}

impl App {
    fn frame(&mut self) -> Result<()> {
        let Some(Open { screen, renderer, overlay, title }) = &mut self.open else { return Ok(()) };
        let Some(image) = screen.acquire()? else { return Ok(()) };
        let step = self.clock.step();
        for _ in 0..step.ticks {
            self.explorer.tick(self.keys.direction());
        }
        let view = self.explorer.view(screen.size(), step.blend, step.seconds);
        let target = screen.view_of(&image);
        let counters = renderer.draw(&mut self.explorer.world, &view, &target)?;

        let hud = Hud {
            frame_ms: self.clock.frame_ms(),
            objects: self.explorer.world.object_count(),
            visible: renderer.frame().map_or(0, |frame| frame.sprites.visible),
            draw_calls: counters.draw_calls,
            keys: self.keys.legend(),
        };
        overlay.draw(screen, &target, |context| hud.show(context));
        screen.present(image);

        let tile = self.explorer.player_position().tile();
        let new_title = format!("quadscroll: {}, {}", tile.x, tile.y);
        if *title != new_title {
            screen.window.set_title(&new_title);
            *title = new_title;
        }
        screen.window.request_redraw();
        Ok(())
    }

    fn stop_on_error(&mut self, events: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            events.exit();
        }
    }
}

impl Open {
    fn new(events: &ActiveEventLoop, options: WindowOptions) -> Result<Self> {
        let screen = Screen::open(events, options)?;
        let renderer = Renderer::new(&screen.gpu.device, &screen.gpu.queue, screen.format());
        Ok(Self { overlay: Overlay::new(&screen), screen, renderer, title: String::new() })
    }
}
