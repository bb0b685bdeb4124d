//! The stress benchmark: scenes, a runner and reports.
//!
//! Scenes are set up through the public API, and run the same tick and drawing as the window.

mod compare;
mod course;
mod html;
mod plot;
mod report;
mod runner;
mod sample;
mod scenes;
mod statistics;
mod sweep;
mod table;
mod tour;
mod trace;

pub use compare::{Baseline, Change, Verdict};
pub use course::Stage;
pub use html::html;
pub use report::{AdapterReport, Report, SceneReport, Totals};
pub use runner::{Bench, Target};
pub use sample::{Sample, StageTimes};
pub use scenes::{Scene, Subject};
pub use statistics::{Hitch, Spread};
pub use sweep::Sweep;
pub use trace::trace;

use glam::UVec2;
use serde::Serialize;

use crate::iso::Rotation;
use crate::render::Shaders;

/// The most objects that a scene may have.
pub const MOST_OBJECTS: u32 = 20_000_000;

/// How to run a scene.
#[derive(Clone, Debug, Serialize)]
pub struct Options {
    /// What to draw with.
    #[serde(serialize_with = "in_words")]
    pub shaders: Shaders,
    /// A folder of the user's own art, for map files.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "path_in_words")]
    pub art: Option<std::path::PathBuf>,
    /// Of all randomness.
    pub seed: u64,
    /// The picture, in pixels.
    pub size: UVec2,
    /// The camera's.
    pub zoom: f64,
    /// The camera's.
    #[serde(serialize_with = "quarter_turns")]
    pub rotation: Rotation,
    /// Frames between quarter turns of the view, if it is to turn.
    pub turn_every: Option<u32>,
    /// Depth-list nodes repaired in each region each frame.
    pub relink: u32,
    /// Whether all of the ground is painted afresh in every frame, to show what wrapping saves.
    pub repaint: bool,
    /// In place of the scene's own count.
    pub objects: Option<u32>,
    /// About how many objects `world` has in view.
    pub visible: u32,
    /// Bodies for each tile, in `collide` and `swarm`.
    pub density: f64,
    /// The radius of a vision circle, in tiles.
    pub vision: f32,
    /// Of the figures in the made-up scenes, in pixels.
    pub sprite_size: UVec2,
    /// Frames measured, in place of the scene's own count.
    pub frames: Option<u32>,
    /// Frames run first, and left out.
    pub warm_up: u32,
    /// How many times a scene is set up and measured.
    pub repeats: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            shaders: Shaders::default(),
            art: None,
            seed: crate::map::generate::DEFAULT_SEED,
            size: UVec2::new(1920, 1080),
            zoom: 1.0,
            rotation: Rotation::default(),
            turn_every: None,
            relink: crate::view::View::USUAL_RELINK,
            repaint: false,
            objects: None,
            visible: 2000,
            density: 0.25,
            vision: 4.0,
            sprite_size: UVec2::new(32, 48),
            frames: None,
            warm_up: 10,
            repeats: 1,
        }
    }
}

fn quarter_turns<S: serde::Serializer>(rotation: &Rotation, out: S) -> Result<S::Ok, S::Error> {
    rotation.quarter_turns().serialize(out)
}

fn path_in_words<S: serde::Serializer>(path: &Option<std::path::PathBuf>, out: S) -> Result<S::Ok, S::Error> {
    path.as_ref().map(|path| path.to_string_lossy()).serialize(out)
}

fn in_words<S: serde::Serializer>(shaders: &Shaders, out: S) -> Result<S::Ok, S::Error> {
    let source = if shaders.differs_from(&Shaders::default()) { "edited" } else { "built in" };
    out.collect_str(&format_args!("{source}, effect: {}", shaders.effect.as_deref().unwrap_or("none")))
}

/// Why a scene could not be run.
#[derive(Debug, thiserror::Error)]
pub enum BenchError {
    /// It could not be drawn.
    #[error(transparent)]
    Render(#[from] crate::render::RenderError),
    /// Its map could not be made.
    #[error(transparent)]
    Map(#[from] crate::map::MapError),
    /// Its objects could not be placed.
    #[error(transparent)]
    Object(#[from] crate::world::ObjectError),
    /// Its window was closed, or would not show it.
    #[error("{0}")]
    Window(String),
}
