//! The stress benchmark: scenes, a runner and a report.
//!
//! Scenes are set up through the public API, and run the same tick and drawing as the window.

mod report;
mod runner;
mod sample;
mod scenes;
mod tour;

pub use report::{AdapterReport, Hitch, Report, SceneReport, Spread};
pub use runner::{Outcome, run};
pub use sample::Sample;
pub use scenes::{Scene, Stage};

use glam::UVec2;

use crate::iso::Rotation;
use crate::render::Shaders;

/// The most objects that a scene may have.
pub const MOST_OBJECTS: u32 = 20_000_000;

/// How to run a scene.
#[derive(Clone, Debug)]
pub struct Options {
    /// What to draw with.
    pub shaders: Shaders,
    /// Of all randomness.
    pub seed: u64,
    /// The picture, in pixels.
    pub size: UVec2,
    /// The camera's.
    pub zoom: f64,
    /// The camera's.
    pub rotation: Rotation,
    /// Frames between quarter turns of the view, if it is to turn.
    pub turn_every: Option<u32>,
    /// Depth-list nodes repaired in each region each frame.
    pub relink: u32,
    /// In place of the scene's own count.
    pub objects: Option<u32>,
    /// About how many objects `world` has in view.
    pub visible: u32,
    /// Frames measured, in place of the scene's own count.
    pub frames: Option<u32>,
    /// Frames run first, and left out.
    pub warm_up: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            shaders: Shaders::default(),
            seed: crate::map::generate::DEFAULT_SEED,
            size: UVec2::new(1920, 1080),
            zoom: 1.0,
            rotation: Rotation::default(),
            turn_every: None,
            relink: 1,
            objects: None,
            visible: 2000,
            frames: None,
            warm_up: 10,
        }
    }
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
}
