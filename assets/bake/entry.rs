//! What there is to bake: a name, the function that builds its model, and how the engine treats it.

use crate::model::{Model, Pose, circle};
use glam::Vec2;
pub use quadscroll::art::Role;
use std::sync::Arc;

const WALK_FRAMES: usize = 8;

/// The ground that a thing occupies, in tiles.
#[derive(Clone, Copy)]
pub enum Footprint {
    Circle(f32),
    Rectangle(f32, f32),
}

impl Footprint {
    pub fn contains(self, point: Vec2) -> bool {
        match self {
            Self::Circle(radius) => point.length() < radius,
            Self::Rectangle(x, y) => point.abs().cmplt(Vec2::new(x, y) / 2.0).all(),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Scenery,
    /// Too slight for a contour, or for more shadow than the engine's soft patch.
    Tuft,
    /// Stands in or on a building, so it has only the engine's soft patch for a shadow.
    Fitting,
    /// Butts against others of its kind, so a contour would be a seam.
    Piece,
    Flat,
    /// Flat, with a hard edge to butt against the next.
    Paving,
    /// Travels `stride` tiles in a walk cycle.
    Creature {
        stride: f32,
    },
}

impl Kind {
    pub fn is_flat(self) -> bool {
        matches!(self, Self::Flat | Self::Paving)
    }
}

/// An entry that is only other entries, each at an offset in tiles and the engine's z.
pub struct Group {
    pub name: String,
    pub parts: Vec<(String, [f32; 3])>,
}

pub type Build = fn(&mut Model) -> Footprint;
type Builder = Arc<dyn Fn(&mut Model) -> Footprint + Send + Sync>;

#[derive(Clone)]
pub struct Entry {
    pub name: String,
    pub kind: Kind,
    pub idle_frames: usize,
    pub sway: f32,
    pub facings: usize,
    pub role: Role,
    /// The entry that stands in for a lowered wall.
    pub low: Option<String>,
    /// In the engine's z, where it is not simply the model's highest point.
    pub height: Option<f32>,
    variant: usize,
    build: Builder,
    caster: Option<Builder>,
}

impl Entry {
    pub fn new(
        name: &str,
        kind: Kind,
        build: impl Fn(&mut Model) -> Footprint + Send + Sync + 'static,
    ) -> Self {
        let (idle_frames, facings) = if matches!(kind, Kind::Creature { .. }) { (4, 8) } else { (1, 4) };
        Self {
            name: name.into(),
            kind,
            idle_frames,
            sway: 0.0,
            facings,
            role: Role::Thing,
            low: None,
            height: None,
            variant: 0,
            build: Arc::new(build),
            caster: None,
        }
    }

    pub fn animated(self) -> Self {
        Self { idle_frames: 4, ..self }
    }

    pub fn swaying(self, sway: f32) -> Self {
        Self { sway, ..self }
    }

    /// Looks much the same from every side, so one facing will do.
    pub fn symmetric(self) -> Self {
        Self { facings: 1, ..self }
    }

    pub fn serving_as(self, role: Role) -> Self {
        Self { role, ..self }
    }

    pub fn lowering_to(self, low: &str) -> Self {
        Self { low: Some(low.into()), ..self }
    }

    pub fn with_height(self, height: f32) -> Self {
        Self { height: Some(height), ..self }
    }

    /// Carries the shadow of another model, which falls only outside that model's footprint.
    pub fn shadowed_by(self, build: impl Fn(&mut Model) -> Footprint + Send + Sync + 'static) -> Self {
        Self { caster: Some(Arc::new(build)), ..self }
    }

    /// NAME_1, NAME_2 and so on.
    pub fn variants(self, count: usize) -> impl Iterator<Item = Self> {
        (0..count).map(move |variant| Self {
            name: format!("{}_{}", self.name, variant + 1),
            variant,
            ..self.clone()
        })
    }

    pub fn walk_frames(&self) -> usize {
        if matches!(self.kind, Kind::Creature { .. }) { WALK_FRAMES } else { 0 }
    }

    /// A model for each column of the sheet, and the footprint that they share.
    pub fn models(&self) -> (Vec<Model>, Footprint) {
        let cycle = |frames, walking| circle(frames).map(move |phase| Pose { phase, walking });
        let build = |pose| self.model(&self.build, pose);
        let poses = cycle(self.idle_frames, false).chain(cycle(self.walk_frames(), true));
        let (models, footprints): (_, Vec<_>) = poses.map(build).unzip();
        (models, footprints[0])
    }

    /// The model whose shadow this entry carries in place of its own.
    pub fn caster(&self) -> Option<(Model, Footprint)> {
        self.caster.as_ref().map(|build| self.model(build, Pose::default()))
    }

    fn model(&self, build: &Builder, pose: Pose) -> (Model, Footprint) {
        let mut model = Model::new(&self.name, self.variant, pose);
        let footprint = build(&mut model);
        (model, footprint)
    }
}
