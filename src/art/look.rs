//! How one sort of thing appears: its frames, and the solid that they picture.

use glam::Vec3;
use serde::Deserialize;

use super::{Footprint, LookId, Sprite};
use crate::iso::Facing;

/// Everything that drawing needs to know about one sort of thing.
#[derive(Clone, Debug)]
pub struct Look {
    /// Names it in manifests and maps.
    pub name: String,
    /// With `height`, the solid whose depth the sprites take.
    pub footprint: Footprint,
    /// The solid's top above its base, in z.
    pub height: f32,
    /// Whether it stands up.
    pub stance: Stance,
    /// What it is to a building.
    pub role: Role,
    /// For a wall: what shows when it is lowered. Without this it vanishes.
    pub low: Option<LookId>,
    /// Set for art that promises only a painter's order, as Tiled's does: it is blended layer by
    /// layer, hides nothing through the depth buffer, and animates in step with its equals.
    pub layer: Option<u16>,
    /// Tiles and z from its position to the point by which it is ordered among blended sprites, in a view that
    /// is not turned. With this, a painter's order need not follow the solids that walkers are tested against.
    pub order_offset: Vec3,
    /// How `sprites` is laid out.
    pub frames: Frames,
    /// A row of frames for each facing.
    pub sprites: Vec<Sprite>,
    /// The shadow that it casts on the ground, for each facing; or none.
    pub shadows: Vec<Sprite>,
    /// How much wind bends it, from 0 to 1.
    pub sway: f32,
    /// The lights that it carries.
    pub lights: Vec<Light>,
    /// Other looks that are placed along with this one, each with its own depth and footprint.
    pub parts: Vec<Part>,
}

/// Whether a look stands up or lies on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    /// It hides what is behind it.
    Upright,
    /// Everything upright is drawn over it.
    Flat,
    /// It is drawn over everything upright.
    Overhead,
}

/// What a look is to a building. All but small things block sight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Nothing in particular.
    #[default]
    Thing,
    /// It can be lowered to show what is behind it.
    Wall,
    /// A slab whose top is a storey's floor, or a bridge's deck.
    Floor,
    /// It lifts, with the storeys under it, for whoever walks in.
    Roof,
}

/// The layout of a look's sprites: each facing has its idle frames, then its walk frames.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frames {
    /// 1, 4 or 8.
    pub facings: u8,
    /// At least 1.
    pub idle: u8,
    /// Ticks for which each idle frame shows; at least 1.
    pub idle_ticks: u16,
    /// 0 if it has no walk cycle.
    pub walk: u8,
    /// Tiles travelled in one walk cycle.
    pub stride: f32,
}

/// A point light that shines after dark.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Light {
    /// Tiles and z from the object's origin, before the object is turned.
    pub at: Vec3,
    /// Red, green and blue, with 1 as bright as day.
    pub color: Vec3,
    /// How far it reaches, in tiles.
    pub radius: f32,
}

/// One piece of a look that has several.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Part {
    /// The piece's own look.
    pub look: LookId,
    /// Tiles and z from the whole's origin, before the whole is turned.
    pub at: Vec3,
}

impl Look {
    /// An upright look with one picture for every side.
    pub fn new(name: impl Into<String>, sprite: Sprite, footprint: Footprint, height: f32) -> Self {
        Self {
            name: name.into(),
            footprint,
            height,
            stance: Stance::Upright,
            role: Role::Thing,
            low: None,
            layer: None,
            order_offset: Vec3::ZERO,
            frames: Frames::SINGLE,
            sprites: vec![sprite],
            shadows: Vec::new(),
            sway: 0.0,
            lights: Vec::new(),
            parts: Vec::new(),
        }
    }

    /// Blended sprites are drawn in the order of this, and then of depth.
    pub fn blend_layer(&self) -> u16 {
        self.layer.unwrap_or(match self.stance {
            Stance::Flat => 0,
            Stance::Upright => 1,
            Stance::Overhead => u16::MAX,
        })
    }

    /// The longest side of any of its frames, in pixels.
    pub fn longest_px(&self) -> f32 {
        self.sprites.iter().map(|sprite| sprite.rect().size().max_element()).fold(0, i32::max) as f32
    }

    /// What makes it impossible to draw, if anything.
    pub(super) fn fault(&self) -> Option<String> {
        let Frames { facings, idle, idle_ticks, stride, .. } = self.frames;
        let within = |value: f32, max: f32| (0.0..=max).contains(&value);
        let light_is_valid = |light: &Light| {
            within(light.radius, Light::MAX_RADIUS)
                && light.color.is_finite()
                && light.at.abs().cmple(Vec3::splat(Light::MAX_RADIUS)).all()
        };
        let checks = [
            (matches!(facings, 1 | 4 | 8), "must have 1, 4 or 8 facings"),
            (idle > 0 && idle_ticks > 0, "must have an idle frame, shown for at least a tick"),
            (self.sprites.len() == self.frames.count(), "must have a sprite for each frame of each facing"),
            (
                self.shadows.is_empty() || self.shadows.len() == usize::from(facings),
                "must have a shadow for each facing, or none",
            ),
            (stride > 0.0 && stride.is_finite(), "must have a stride above 0"),
            (self.footprint.is_valid(), "must have a footprint above 0 and at most 120 tiles across"),
            (within(self.height, 1000.0), "must have a height from 0 to 1000"),
            (self.order_offset.is_finite(), "must have a finite order offset"),
            (within(self.sway, 1.0), "must have a sway from 0 to 1"),
            (self.lights.iter().all(light_is_valid), "must keep each light's radius and offset within 16"),
            (self.parts.iter().all(|part| Part::can_be_at(part.at)), Part::RULE),
        ];
        checks.into_iter().find(|(holds, _)| !holds).map(|(_, rule)| rule.to_owned())
    }
}

impl Part {
    pub(crate) const RULE: &str = "must keep its parts within 30 tiles, and above its base";

    pub(crate) fn can_be_at(offset: Vec3) -> bool {
        offset.length() <= 30.0 && offset.z >= 0.0
    }
}

impl Light {
    /// The farthest that a light may reach, or lie from its object, in tiles.
    pub const MAX_RADIUS: f32 = 16.0;
}

impl Frames {
    /// One picture.
    pub const SINGLE: Self = Self { facings: 1, idle: 1, idle_ticks: 8, walk: 0, stride: 1.0 };

    /// Frames in one facing.
    pub fn columns(self) -> usize {
        usize::from(self.idle) + usize::from(self.walk)
    }

    /// Frames in all.
    pub fn count(self) -> usize {
        usize::from(self.facings) * self.columns()
    }

    /// The row that shows a facing.
    pub fn row(self, facing: Facing) -> usize {
        usize::from(facing.eighths() * self.facings / 8)
    }

    /// The facing that a row shows.
    pub fn facing(self, row: usize) -> Facing {
        Facing::new((row * 8 / usize::from(self.facings)) as i32)
    }
}
