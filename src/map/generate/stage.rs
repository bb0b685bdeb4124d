//! A piece of the world while things are being put on it.
//!
//! A region is one stage, and a settlement another that each region under it copies from. What a stage
//! places by chance stays within its bounds, so it cannot overlap what a neighbouring stage places.

use std::sync::Arc;

use fastrand::Rng;
use glam::DVec2;

use super::cast::{Cast, Odds, Variant};
use super::chance::Dice;
use super::claims::{Claims, Use};
use super::ground::Patch;
use super::heights::Heights;
use super::land::{Land, Tract};
use super::shape::Shape;
use crate::art::Footprint;
use crate::iso::{Facing, Rect};
use crate::map::Cover;

/// The room that a thing with no body is given.
const PLANT: Footprint = Footprint::Circle(0.2);

/// How many places are tried for each of a group's members.
const TRIES_EACH: usize = 6;

/// The most tiles between looks for water under a large shape.
const SOUNDING_STEP: f64 = 2.0;

/// Tiles between the things on top of a table or a cart.
const LOAD_STEP: f64 = 0.45;

/// Nothing is placed by chance nearer than this to a cliff, in tiles.
const BRINK: f64 = 0.25;

/// Something that has been placed.
#[derive(Clone, Copy)]
pub struct Thing {
    /// What it is.
    pub variant: Variant,
    /// Where it is on the map.
    pub at: DVec2,
    /// How it is turned.
    pub facing: Facing,
    /// Its base above the ground, in z.
    pub lift: f32,
    /// Whether a closed building hides it.
    pub cover: Cover,
}

impl Thing {
    /// A thing on the ground, in the open.
    pub fn new(variant: Variant, at: DVec2, facing: Facing) -> Self {
        Self { variant, at, facing, lift: 0.0, cover: Cover::Open }
    }
}

/// The room that a thing needs.
#[derive(Clone, Copy)]
pub struct Room {
    /// The weakest claim that it keeps off.
    avoids: Use,
    /// The space that it leaves around a body of its own, in tiles.
    gap: f64,
}

impl Room {
    /// On ground that nobody uses, with space to walk past.
    pub const WILD: Self = Self { avoids: Use::Plot, gap: 0.9 };
    /// Anywhere off the roads, with space to walk past.
    pub const APART: Self = Self { avoids: Use::Way, gap: 0.7 };
    /// Anywhere off the roads, close against other things.
    pub const SNUG: Self = Self { avoids: Use::Way, gap: 0.03 };
    /// Wherever nothing stands.
    pub const STANDING: Self = Self { avoids: Use::Body, gap: 0.15 };
}

/// Land, and what has been put on it so far.
pub struct Stage {
    /// The ground that it may fill.
    pub bounds: Shape,
    /// The land under that.
    pub tract: Tract,
    /// How high that land has been raised.
    pub heights: Heights,
    /// Decides everything on it.
    pub rng: Rng,
    /// The ground that is taken.
    pub claims: Claims,
    /// Changes to the ground, in the order that they are painted.
    pub patches: Vec<Patch>,
    /// The ground that bridges cover.
    pub decks: Vec<Shape>,
    /// The bounds of the settlements that it has taken on.
    pub settled: Vec<Shape>,
    /// Objects and decals.
    pub things: Vec<Thing>,
    cast: Arc<Cast>,
}

impl Stage {
    /// Bare land.
    pub fn new(bounds: Shape, land: &Land, cast: &Arc<Cast>, rng: Rng) -> Self {
        Self {
            bounds,
            tract: land.tract(bounds.tiles()),
            heights: Heights::new(bounds.tiles()),
            rng,
            claims: Claims::new(bounds.tiles()),
            patches: Vec::new(),
            decks: Vec::new(),
            settled: Vec::new(),
            things: Vec::new(),
            cast: Arc::clone(cast),
        }
    }

    /// Takes on what a settlement's stage has within these bounds.
    pub fn merge(&mut self, other: &Self) {
        self.claims.merge(&other.claims);
        self.patches
            .extend(other.patches.iter().filter(|patch| patch.shape.gap(self.bounds) < 2.0 * Patch::REACH));
        self.settled.push(other.bounds);
        self.decks.extend(&other.decks);
        self.things.extend(other.things.iter().filter(|thing| self.bounds.distance(thing.at) <= 0.0));
    }

    /// Paints a patch and claims its ground.
    pub fn lay(&mut self, patch: Patch, purpose: Use) {
        self.claims.add(patch.shape, purpose);
        self.patches.push(patch);
    }

    /// The ground of its roads, squares and bridges, which is dry whatever lay there before.
    pub fn paving(&self) -> impl Iterator<Item = Shape> {
        self.patches
            .iter()
            .filter(|patch| patch.is_road)
            .map(|patch| patch.shape)
            .chain(self.decks.iter().copied())
    }

    /// Any member of a family.
    pub fn pick(&mut self, family: &str) -> Option<Variant> {
        self.rng.choice(self.cast.variants(family)).copied()
    }

    /// Whether a shape is in bounds, on dry and level land, and clear of claims as strong as `weakest`.
    pub fn is_vacant(&self, shape: Shape, weakest: Use) -> bool {
        self.bounds.holds(shape) && self.claims.is_free(shape, weakest) && self.is_firm(shape)
    }

    /// Places a thing whatever is there.
    pub fn set(&mut self, variant: Variant, at: DVec2, facing: Facing) {
        if let Some(body) = variant.body {
            self.claims.add(Shape::under(body, at, facing), Use::Body);
        }
        self.mount(Thing::new(variant, at, facing));
    }

    /// Places a thing with its load, and claims no ground for it.
    pub fn mount(&mut self, thing: Thing) {
        self.things.push(thing);
        let Variant { load: Some(load), body: Some(body), height, .. } = thing.variant else { return };
        let top = Shape::under(body, thing.at, thing.facing).reach();
        let along = DVec2::AXES[top.max_position()];
        let places = (2.0 * top.max_element() / LOAD_STEP - 0.5).floor().max(1.0);
        for place in 0..places as u32 {
            let family = self.rng.weighted(load);
            let Some(variant) = self.pick(family) else { continue };
            let offset = along * LOAD_STEP * (f64::from(place) - (places - 1.0) / 2.0)
                + along.perp() * top.min_element() * self.rng.within(-0.4..0.4);
            let (at, facing) = (thing.at + offset, self.rng.side());
            self.things.push(Thing { variant, at, facing, lift: thing.lift + height, ..thing });
        }
    }

    /// Places a thing if it has room, and says whether it had.
    pub fn fit(&mut self, variant: Variant, at: DVec2, facing: Facing, room: Room) -> bool {
        let shape = Shape::under(variant.body.unwrap_or(PLANT), at, facing);
        // Two stages that meet each leave half of the gap.
        let (gap, inside) = match variant.body {
            Some(_) => (room.gap, shape.grown(room.gap / 2.0)),
            None => (0.0, Shape::disc(at, 0.0)),
        };
        let fits = self.bounds.holds(inside)
            && self.claims.is_free(shape.grown(gap), room.avoids)
            && self.is_firm(shape);
        if fits {
            self.set(variant, at, facing);
        }
        fits
    }

    /// Places any member of a family if it has room, and says whether it had.
    pub fn put(&mut self, family: &str, at: DVec2, facing: Facing, room: Room) -> bool {
        self.pick(family).is_some_and(|variant| self.fit(variant, at, facing, room))
    }

    /// Places up to `count` things anywhere in an area, facing any way, and says how many had room.
    pub fn scatter(&mut self, families: Odds, count: usize, area: Shape, room: Room) -> usize {
        let mut placed = 0;
        for _ in 0..count * TRIES_EACH {
            if placed == count {
                break;
            }
            let family = self.rng.weighted(families);
            let Some(variant) = self.pick(family) else { continue };
            let at = area.center + self.rng.offset(area.reach());
            let facing = if variant.moves { Facing::new(self.rng.i32(0..8)) } else { self.rng.side() };
            placed += usize::from(area.distance(at) < 0.0 && self.fit(variant, at, facing, room));
        }
        placed
    }

    /// Places a patch of one variant of a plant, as one parent would seed it.
    pub fn sow(&mut self, family: &str, count: usize, at: DVec2, room: Room) {
        let Some(variant) = self.pick(family) else { return };
        let spread = 0.55 * (count.saturating_sub(1) as f64).sqrt();
        for _ in 0..count {
            let (offset, facing) = (self.rng.in_disc(spread), self.rng.side());
            self.fit(variant, at + offset, facing, room);
        }
    }

    fn is_firm(&self, shape: Shape) -> bool {
        self.heights.level_of(shape.grown(BRINK).tiles()).is_some() && self.is_dry(shape)
    }

    fn is_dry(&self, shape: Shape) -> bool {
        let depth = |share: DVec2| f64::from(self.tract.at(shape.center + share * shape.reach()).depth());
        let soundings_are_dry = || {
            let steps = (shape.reach() / SOUNDING_STEP).ceil().max(DVec2::ONE);
            let grid = Rect { min: -steps.as_ivec2(), max: steps.as_ivec2() + 1 };
            grid.points().all(|step| depth(step.as_dvec2() / steps) < 0.0)
        };
        // Most things are far enough from any shore for one look to settle it.
        depth(DVec2::ZERO) < -2.0 * shape.reach().length()
            || soundings_are_dry()
            || self.paving().any(|paving| paving.holds(shape))
    }
}
