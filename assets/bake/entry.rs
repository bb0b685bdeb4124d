//! What there is to bake: a name, the function that builds its model, and how the engine treats it.

use crate::model::{Model, Pose, circle};

const WALK_FRAMES: usize = 8;

/// The ground that a thing occupies, in tiles.
#[derive(Clone, Copy)]
pub enum Footprint {
    Circle(f32),
    Rectangle(f32, f32),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Scenery,
    /// Too slight to cast a shadow or to bear a contour.
    Tuft,
    Flat,
    /// Travels `stride` tiles in a walk cycle.
    Creature {
        stride: f32,
    },
}

pub type Build = fn(&mut Model) -> Footprint;

#[derive(Clone)]
pub struct Entry {
    pub name: String,
    pub kind: Kind,
    pub idle_frames: usize,
    pub sway: f32,
    variant: usize,
    build: Build,
}

impl Entry {
    pub fn new(name: &str, kind: Kind, build: Build) -> Self {
        let idle_frames = if matches!(kind, Kind::Creature { .. }) { 4 } else { 1 };
        Self { name: name.into(), kind, idle_frames, sway: 0.0, variant: 0, build }
    }

    pub fn animated(self) -> Self {
        Self { idle_frames: 4, ..self }
    }

    pub fn swaying(self, sway: f32) -> Self {
        Self { sway, ..self }
    }

    /// NAME_1, NAME_2 and so on.
    pub fn variants(self, count: usize) -> impl Iterator<Item = Self> {
        (0..count).map(move |variant| Self {
            name: format!("{}_{}", self.name, variant + 1),
            variant,
            ..self.clone()
        })
    }

    pub fn facings(&self) -> usize {
        if self.walk_frames() > 0 { 8 } else { 4 }
    }

    pub fn walk_frames(&self) -> usize {
        if matches!(self.kind, Kind::Creature { .. }) { WALK_FRAMES } else { 0 }
    }

    /// A model for each column of the sheet.
    pub fn models(&self) -> (Vec<Model>, Vec<Footprint>) {
        let cycle = |frames, walking| circle(frames).map(move |phase| Pose { phase, walking });
        let build = |pose| {
            let mut model = Model::new(&self.name, self.variant, pose);
            let footprint = (self.build)(&mut model);
            (model, footprint)
        };
        cycle(self.idle_frames, false).chain(cycle(self.walk_frames(), true)).map(build).unzip()
    }
}
