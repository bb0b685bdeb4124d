//! One object, as the program sees it and as a region stores it.

use glam::Vec2;

use crate::iso::{Facing, MapPos};
use crate::map::{Cover, Kind, KindId, Kinds};

/// Ticks in a second.
pub const TICK_RATE: f32 = 60.0;

/// The fastest that a body moves, in tiles a second: less than the smallest radius in a tick.
pub const TOP_SPEED: f32 = 8.4;

/// The fastest that an object with no body moves, in tiles a second.
const TOP_SPEED_WITHOUT_BODY: f32 = TICK_RATE;

/// The highest that an object's base may be, in z.
pub const MAX_Z: f32 = 250.0;

slotmap::new_key_type! {
    /// Names an object for as long as it exists, and nothing afterwards.
    pub struct ObjectId;
}

/// An object's state: what `World::spawn` takes and `World::get` gives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Object {
    /// What it is.
    pub kind: KindId,
    /// The middle of its footprint.
    pub position: MapPos,
    /// The height of its base, from 0 to [`MAX_Z`]. A world raises one that is under the ground onto it.
    pub z: f32,
    /// In tiles a second. More than the top speed is cut to it.
    pub velocity: Vec2,
    /// Which way it is turned.
    pub facing: Facing,
    /// What it is doing, if it is a creature.
    pub mood: Mood,
}

/// What a creature is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mood {
    /// Strolling, or keeping up with its company.
    #[default]
    Wandering,
    /// Standing.
    Resting,
    /// Running after something.
    Chasing,
    /// Running from something.
    Fleeing,
    /// Standing after a catch, with no eye for more.
    Feeding,
}

/// An object that cannot be where it was put.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ObjectError {
    /// The position is NaN, or outside the map's bounds.
    #[error("the position is outside the map")]
    OutsideMap,
    /// z is NaN or out of range.
    #[error("z must be from 0 to {MAX_Z}")]
    Height,
    /// The velocity is NaN or infinite.
    #[error("the velocity is not a finite number")]
    Velocity,
    /// The kind is from another map.
    #[error("the kind is not one of this map's")]
    UnknownKind,
    /// A report's time is NaN, or out of all reason.
    #[error("the time must be within 10^12 seconds of 0")]
    Time,
    /// A report is about scenery.
    #[error("the object is of a kind that never moves")]
    Still,
    /// The object has been removed.
    #[error("the object no longer exists")]
    Gone,
}

impl Object {
    /// An object at rest on the ground, however high that is.
    pub fn new(kind: KindId, position: MapPos) -> Self {
        Self {
            kind,
            position,
            z: 0.0,
            velocity: Vec2::ZERO,
            facing: Facing::default(),
            mood: Mood::default(),
        }
    }
}

/// A velocity in tiles a second, as the tiles that a kind covers in one tick.
pub(super) fn step_of(kind: &Kind, velocity: Vec2) -> Result<Vec2, ObjectError> {
    let top = match (kind.moves(), kind.body) {
        (false, _) => 0.0,
        (true, Some(_)) => TOP_SPEED,
        (true, None) => TOP_SPEED_WITHOUT_BODY,
    };
    let capped = velocity.as_dvec2().clamp_length_max(top.into()).as_vec2();
    velocity.is_finite().then_some(capped / TICK_RATE).ok_or(ObjectError::Velocity)
}

/// The highest that the base of an object of some kind may be, for its parts to fit.
pub(super) fn highest_base_of(kind: &Kind) -> f32 {
    MAX_Z - kind.parts.iter().map(|(_, at)| at.z).fold(0.0, f32::max)
}

/// What drawing needs to know of an object, besides its position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Traits {
    pub z: f32,
    pub kind: KindId,
    /// A number of its own, which keeps equals from animating in step.
    pub value: u8,
    pub facing: Facing,
    /// How far through its walk cycle it is, in 256ths; 0 while it stands.
    pub gait: u8,
    pub mood: Mood,
    pub origin: Origin,
    pub cover: Cover,
}

/// Who put an object in the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    /// The map's source, which can make it again.
    Planned,
    /// The program, which also takes over each object that it sets.
    Spawned,
    /// It came with a planned object, and stays in that one's region wherever it stands.
    PlannedPart,
    /// It came with a spawned one, likewise.
    SpawnedPart,
}

/// One row of a region's arrays. Positions count from the region's corner, and speeds are a tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Record {
    pub id: ObjectId,
    pub position: Vec2,
    pub last_position: Vec2,
    pub velocity: Vec2,
    pub wish: Vec2,
    pub traits: Traits,
}

impl Record {
    pub fn at_rest(kind: KindId, position: Vec2, facing: Facing) -> Self {
        let value = fastrand::Rng::with_seed(bytemuck::cast(position)).u8(..);
        Self {
            id: ObjectId::default(),
            position,
            last_position: position,
            velocity: Vec2::ZERO,
            wish: Vec2::ZERO,
            traits: Traits {
                z: 0.0,
                kind,
                value,
                facing,
                gait: 0,
                mood: Mood::default(),
                origin: Origin::Planned,
                cover: Cover::Open,
            },
        }
    }

    /// The objects that come with it.
    pub fn parts(self, kinds: &Kinds) -> impl Iterator<Item = Self> {
        let origin =
            if self.traits.origin == Origin::Planned { Origin::PlannedPart } else { Origin::SpawnedPart };
        kinds[self.traits.kind].parts.iter().map(move |&(kind, at)| {
            let traits = Traits { kind, z: self.traits.z + at.z, origin, ..self.traits };
            Self { id: ObjectId::default(), traits, ..self.shifted(traits.facing.side().turn(at.truncate())) }
        })
    }

    /// Counts its positions from another corner.
    pub fn shifted(self, by: Vec2) -> Self {
        Self { position: self.position + by, last_position: self.last_position + by, ..self }
    }
}
