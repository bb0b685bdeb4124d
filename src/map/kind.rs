//! Kinds of object: a look, a body and a way of moving.

use std::ops::{BitOr, Index, RangeInclusive};

use glam::{Vec2, Vec3};

use crate::art::{Footprint, LookId, Part, family};

/// Names a [`Kind`] in its [`Kinds`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct KindId(pub(super) u16);

/// A set of up to 32 groups, by which creatures tell friend from food.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Groups(pub u32);

/// What all objects of one sort share.
#[derive(Clone, Debug, PartialEq)]
pub struct Kind {
    /// Names it in maps and in the UI.
    pub name: String,
    /// How it is drawn.
    pub look: LookId,
    /// What others bump into; a mover uses its bounding circle. Without one it passes through all.
    pub body: Option<Footprint>,
    /// What moves it.
    pub motion: Motion,
    /// The groups that creatures see it as belonging to. Only movers with a body are seen.
    pub groups: Groups,
    /// Still objects that come and go with a still one, at these tiles and z from it.
    pub parts: Vec<(KindId, Vec3)>,
    /// What using it turns it into, as a door turns into an open door.
    pub becomes: Option<KindId>,
    /// Whether maps paint it on the ground, instead of standing it there.
    pub is_decal: bool,
    /// If it is a floor, its size in tiles before it is turned. In a document, a floor bridges water.
    pub floor: Option<Vec2>,
}

/// What moves an object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    /// Nothing.
    Still,
    /// Its own momentum. It bounces off the map's bounds.
    Drift,
    /// The program, through `World::steer`.
    Driven,
    /// Its own mind.
    Creature(Species),
}

/// A creature's abilities and instincts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Species {
    /// Tiles a second when at ease.
    pub walk: f32,
    /// Tiles a second when chasing or fleeing.
    pub run: f32,
    /// The radius of its vision circle, in tiles.
    pub vision: f32,
    /// The share of its ease that it spends standing, from 0 to 1.
    pub rests: f32,
    /// Whom it runs after.
    pub chases: Groups,
    /// Whom it catches, if it can touch them.
    pub catches: Groups,
    /// Whom it runs from.
    pub flees: Groups,
    /// Whom it keeps near.
    pub follows: Groups,
    /// Whether it keeps to roads and squares when it can.
    pub uses_roads: bool,
}

/// A kind that the simulation cannot run.
#[derive(Debug, thiserror::Error)]
#[error("the kind `{name}` {cause}")]
pub struct KindError {
    pub(super) name: String,
    pub(super) cause: String,
}

/// Every kind in a world.
#[derive(Clone, Debug, Default)]
pub struct Kinds(Vec<Kind>);

impl Kind {
    /// The radii that a mover's body may have, in tiles. The least is more than any body moves in
    /// a tick, which is why nothing tunnels.
    pub const BODY_RADII: RangeInclusive<f32> = 0.15..=1.5;

    /// The farthest that a creature may see, in tiles.
    pub const MAX_VISION: f32 = 32.0;

    /// A kind with no body, in no group.
    pub fn new(name: impl Into<String>, look: LookId, motion: Motion) -> Self {
        Self {
            name: name.into(),
            look,
            body: None,
            motion,
            groups: Groups::NONE,
            parts: Vec::new(),
            becomes: None,
            is_decal: false,
            floor: None,
        }
    }

    /// Whether it can ever move.
    pub fn moves(&self) -> bool {
        self.motion != Motion::Still
    }

    /// Of its body's bounding circle; 0 if it has none.
    pub fn radius(&self) -> f32 {
        self.body.map_or(0.0, Footprint::radius)
    }

    /// Its instincts, if it is a creature.
    pub fn species(&self) -> Option<&Species> {
        match &self.motion {
            Motion::Creature(species) => Some(species),
            _ => None,
        }
    }

    fn fault(&self) -> Option<&'static str> {
        let sane = |species: &Species| {
            self.body.is_some()
                && (0.0..=Self::MAX_VISION).contains(&species.vision)
                && [species.walk, species.run].iter().all(|speed| (0.0..f32::INFINITY).contains(speed))
        };
        if self.body.is_some_and(|body| !body.is_valid()) {
            Some("must have a body above 0 and at most 120 tiles across")
        } else if self.floor.is_some_and(|size| !Footprint::Box(size).is_valid()) {
            Some("must have a floor above 0 and at most 120 tiles across")
        } else if self.moves() && self.body.is_some_and(|body| !Self::BODY_RADII.contains(&body.radius())) {
            Some("moves, so its body's radius must be from 0.15 to 1.5 tiles")
        } else if !self.parts.iter().all(|(_, at)| Part::can_be_at(*at)) {
            Some(Part::RULE)
        } else if self.species().is_some_and(|species| !sane(species)) {
            Some("is a creature, so it needs a body, speeds of 0 or more, and vision of at most 32 tiles")
        } else {
            None
        }
    }
}

impl Kinds {
    /// Adds a kind.
    pub fn add(&mut self, kind: Kind) -> Result<KindId, KindError> {
        let refuse = |cause: &str| KindError { name: kind.name.clone(), cause: cause.to_owned() };
        if let Some(fault) = kind.fault() {
            return Err(refuse(fault));
        }
        let is_simple = |&(part, _): &(KindId, Vec3)| {
            self.get(part).is_some_and(|part| !part.moves() && part.parts.is_empty())
        };
        if !kind.parts.is_empty() && (kind.moves() || !kind.parts.iter().all(is_simple)) {
            return Err(refuse("has parts, so it and they must be still, and they must have none"));
        }
        let id = u16::try_from(self.0.len()).map_err(|_| refuse("is past the limit of 65,536 kinds"))?;
        self.0.push(kind);
        Ok(KindId(id))
    }

    /// Renumbers them, so that each has the id of its namesake in `earlier`. All of those must have one.
    #[cfg(feature = "app")]
    pub(crate) fn numbered_as(self, earlier: &Self) -> Self {
        let mut order = Vec::from_iter(self.iter().map(|(id, _)| id));
        order.sort_by_cached_key(|&id| earlier.find(&self[id].name).map_or(usize::MAX, KindId::index));
        let renumbered = |old: KindId| KindId(order.iter().position(|&id| id == old).unwrap_or(0) as u16);
        let kinds = order.iter().map(|&id| {
            let parts = self[id].parts.iter().map(|&(part, at)| (renumbered(part), at)).collect();
            Kind { parts, becomes: self[id].becomes.map(renumbered), ..self[id].clone() }
        });
        Self(kinds.collect())
    }

    /// Every kind, in the order added.
    pub fn iter(&self) -> impl Iterator<Item = (KindId, &Kind)> {
        self.0.iter().enumerate().map(|(index, kind)| (KindId(index as u16), kind))
    }

    /// A kind, unless the id is from another table.
    pub fn get(&self, kind: KindId) -> Option<&Kind> {
        self.0.get(kind.index())
    }

    /// Whether using it twice leaves it as it was. Anything else that can be used is a secret.
    pub fn is_door(&self, kind: KindId) -> bool {
        self[kind].becomes.and_then(|other| self.get(other)?.becomes) == Some(kind)
    }

    /// The radius of the widest vision circle.
    pub fn farthest_vision(&self) -> f32 {
        self.0.iter().filter_map(|kind| Some(kind.species()?.vision)).fold(0.0, f32::max)
    }

    /// The kind first added under this name.
    pub fn find(&self, name: &str) -> Option<KindId> {
        self.iter().find(|(_, kind)| kind.name == name).map(|(id, _)| id)
    }

    /// The kinds of one family: `oak_1` and `oak_2` for `oak`, or just `well` for `well`.
    pub fn variants(&self, name: &str) -> Vec<KindId> {
        self.iter().filter(|(_, kind)| family(&kind.name) == name).map(|(id, _)| id).collect()
    }
}

impl KindId {
    /// Its place in [`Kinds::iter`].
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl Index<KindId> for Kinds {
    type Output = Kind;

    fn index(&self, kind: KindId) -> &Kind {
        &self.0[kind.index()]
    }
}

impl Groups {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// The set of one group, numbered from 0 to 31.
    pub const fn only(group: u32) -> Self {
        Self(1 << group)
    }

    /// Whether some group is in both.
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Groups {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
