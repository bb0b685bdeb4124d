//! The event loop that every window runs in. It opens the display, and opens it again if the
//! graphics device is lost.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use winit::application::ApplicationHandler;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use super::WindowOptions;
use super::display::Display;
use super::screen::HIDDEN_PAUSE;

const MOST_LOSSES: u32 = 5;

/// What runs in a window. It is dropped as the window closes, however that comes about.
pub trait Program {
    /// Any event but a request for a frame. `is_taken` says that the interface has used it.
    fn event(&mut self, event: WindowEvent, is_taken: bool, display: &mut Display);

    /// Draws a frame, and asks for another if it needs one.
    fn frame(&mut self, display: &mut Display) -> Result<()>;

    /// The display has a new renderer, which knows nothing of what the last was told.
    fn renderer_replaced(&mut self) {}

    /// The user has asked to close the window.
    fn close(&mut self, display: &mut Display) {
        display.is_closed = true;
    }
}

struct Shell<'a, P> {
    program: Option<P>,
    options: &'a WindowOptions,
    display: Option<Display>,
    /// When to stop waiting for the frame that has been asked for.
    overdue_at: Option<Instant>,
    outcome: Result<()>,
}

pub fn event_loop() -> Result<EventLoop<()>> {
    EventLoop::new().ok().context(
        "found no display to open a window on. Run this on a desktop, or draw a picture with \
         `quadscroll render -o picture.png`",
    )
}

/// Returns when the window has closed.
pub fn run(events: EventLoop<()>, program: impl Program, options: &WindowOptions) -> Result<()> {
    let mut shell =
        Shell { program: Some(program), options, display: None, overdue_at: None, outcome: Ok(()) };
    events.run_app(&mut shell)?;
    shell.outcome
}

impl<P: Program> Shell<'_, P> {
    /// Runs a frame, which draws nothing if the system has not given it a turn.
    fn frame(&mut self, events: &ActiveEventLoop, has_turn: bool) -> Result<()> {
        let Some(program) = &mut self.program else { return Ok(()) };
        if let Some(lost) = self.display.take_if(|display| display.screen.is_device_lost()) {
            ensure!(
                lost.losses < MOST_LOSSES,
                "the graphics device is lost in every frame; try a smaller --size, or another --backend"
            );
            self.display = Some(lost.reopen(events, self.options)?);
            program.renderer_replaced();
        }
        let Some(display) = &mut self.display else { return Ok(()) };
        display.begin_frame(has_turn);
        self.overdue_at = None;
        // When a device goes in mid-frame, wgpu and egui find their buffers gone, and some of them panic.
        let outcome = catch_unwind(AssertUnwindSafe(|| program.frame(display)));
        if display.screen.is_device_lost() {
            display.request_frame();
            return Ok(());
        }
        outcome.unwrap_or_else(|panic| resume_unwind(panic))
    }

    fn stop_if_over(&mut self, events: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() || self.display.as_ref().is_some_and(|display| display.is_closed) {
            self.outcome = outcome;
            events.exit();
        }
    }
}

impl<P: Program> ApplicationHandler for Shell<'_, P> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.display.is_none() {
            let opened = Display::open(events, self.options).map(|display| self.display = Some(display));
            self.stop_if_over(events, opened);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let (Some(display), Some(program), false) = (&mut self.display, &mut self.program, events.exiting())
        else {
            return;
        };
        match event {
            WindowEvent::RedrawRequested => {
                let outcome = self.frame(events, true);
                return self.stop_if_over(events, outcome);
            }
            WindowEvent::Destroyed => return events.exit(),
            WindowEvent::CloseRequested => program.close(display),
            event => {
                let is_taken = display.handle(&event);
                program.event(event, is_taken, display);
            }
        }
        display.request_frame();
        self.stop_if_over(events, Ok(()));
    }

    fn new_events(&mut self, _: &ActiveEventLoop, cause: StartCause) {
        if let (StartCause::ResumeTimeReached { .. }, Some(display)) = (cause, &mut self.display) {
            display.wake_at = None;
            display.request_frame();
        }
    }

    /// A watched file has changed.
    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        self.display.iter_mut().for_each(Display::request_frame);
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        // Wayland never says that a window is hidden. It only stops giving it turns.
        if self.overdue_at.is_some_and(|at| at <= Instant::now()) && !events.exiting() {
            let outcome = self.frame(events, false);
            self.stop_if_over(events, outcome);
        }
        let Some(display) = &self.display else { return };
        if display.is_frame_owed() {
            self.overdue_at.get_or_insert(Instant::now() + HIDDEN_PAUSE);
        }
        let wake_at = display.wake_at.into_iter().chain(self.overdue_at).min();
        events.set_control_flow(wake_at.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // Quitting on macOS never returns from the loop, so the program saves its work now. And the
        // surface must go before the connection to the display does.
        (self.program, self.display) = (None, None);
    }
}
