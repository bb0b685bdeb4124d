//! How each kind is drawn, gathered in one small record for the instance loop.

use glam::Vec2;

use super::Instance;
use crate::art::{Edge, Footprint, Frames, Stance};
use crate::iso::{Facing, Rotation};
use crate::map::{Kind, Map};
use crate::world::Traits;

/// Which draws an instance goes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pass {
    Hidden,
    /// Hard, and round and moving.
    Walker,
    /// Hard.
    Scenery,
    Soft,
    SoftWithCore,
}

pub(super) struct Outfit {
    /// The corners of all its frames, in diagonals from its position.
    pub reach: [Vec2; 2],
    /// The area between those.
    pub area: f32,
    /// Blended sprites are drawn a layer at a time.
    pub layer: u16,
    pub pass: Pass,
    /// For [`Instance::sprite`].
    pub flags: u32,
    first_sprite: [u32; 8],
    frames: Frames,
    /// Keeps the bits of an object's own number that put its animation out of step.
    phase_mask: u16,
}

impl Outfit {
    /// In a world where nothing is `stacked` on or over anything else, a walker needs only one depth.
    pub fn new(map: &Map, kind: &Kind, stacked: bool) -> Self {
        let look = &map.art[kind.look];
        let pixels =
            look.sprites.iter().map(|sprite| sprite.rect()).fold(Default::default(), crate::iso::Rect::union);
        let reach = [pixels.min, pixels.max].map(|px| px.as_vec2() / map.projection.half_tile());
        let is_walker = kind.moves() && matches!(look.footprint, Footprint::Circle(_));
        let pass = match map.art.edge(kind.look) {
            _ if pixels.is_empty() => Pass::Hidden,
            Edge::Hard if is_walker => Pass::Walker,
            Edge::Hard => Pass::Scenery,
            Edge::Soft => Pass::Soft,
            Edge::SoftWithCore => Pass::SoftWithCore,
        };
        let flags = match look.stance {
            Stance::Overhead => Instance::OVERHEAD | Instance::LEVEL,
            Stance::Flat => Instance::FLAT | Instance::LEVEL,
            Stance::Upright if look.layer.is_some() || (is_walker && !stacked) => Instance::LEVEL,
            Stance::Upright => 0,
        };
        Self {
            reach,
            area: (reach[1] - reach[0]).element_product(),
            layer: look.blend_layer(),
            pass,
            flags,
            first_sprite: std::array::from_fn(|eighths| {
                map.art.sprite(kind.look, Facing::new(eighths as i32)).0
            }),
            frames: look.frames,
            phase_mask: if look.layer.is_some() { 0 } else { u16::MAX },
        }
    }

    /// The id of the frame that an object shows now.
    pub fn sprite(&self, traits: &Traits, rotation: Rotation, ticks: u32) -> u32 {
        let (idle, walk) = (u32::from(self.frames.idle), u32::from(self.frames.walk));
        let column = if traits.gait > 0 && walk > 0 {
            idle + u32::from(traits.gait) * walk / 256
        } else if idle > 1 {
            ticks.wrapping_add((traits.value & self.phase_mask).into()) / u32::from(self.frames.idle_ticks)
                % idle
        } else {
            0
        };
        self.first_sprite[usize::from(traits.facing.turned(rotation).eighths())] + column
    }
}
