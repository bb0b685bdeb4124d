//! Windows: winit's events in, frames out. [`play`] and [`edit`] are the command line's, and [`run`] is
//! for a game of your own.

mod display;
mod editing;
mod exploring;
mod game;
mod key_names;
mod keys;
mod memory;
mod overlay;
mod pointer;
mod save;
mod screen;
mod session;
mod shell;
mod showcase;
mod watch;
mod workbench;

use std::path::PathBuf;

use anyhow::Result;
use glam::UVec2;

pub use egui;
pub use game::{Game, Input, run};
pub use key_names::KeyNames;
pub(crate) use showcase::Showcase;
pub use winit::keyboard::KeyCode;

use crate::editor::Desk;
use crate::play::{Explorer, Setting};
use crate::ui::Studio;
use editing::Editing;
use exploring::Exploring;
use session::Session;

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
    pub shaders: Option<PathBuf>,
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
    let events = shell::event_loop()?;
    let mut session = Session::resume(setting, &options, events.create_proxy())?;
    adjust(&mut session.explorer)?;
    shell::run(events, Exploring::new(session), &options)
}

/// Opens the editor on what `open` gives, and returns when it is closed. `art` is the folder of the
/// user's own art that it was given, and `seed` is offered for new maps.
pub fn edit(
    options: WindowOptions,
    art: Option<PathBuf>,
    seed: u64,
    open: impl FnOnce() -> Result<Desk>,
) -> Result<()> {
    let events = shell::event_loop()?;
    let editing = Editing::new(Studio::new(open()?, seed), art, &options, events.create_proxy())?;
    shell::run(events, editing, &options)
}
