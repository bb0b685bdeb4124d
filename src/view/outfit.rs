//! How each kind is drawn, gathered in one small record for the instance loop.

use glam::Vec2;

use super::Instance;
use crate::art::{Edge, Footprint, Frames, LookId, Role, Stance};
use crate::iso::{Facing, Rect, Rotation};
use crate::map::Map;
use crate::world::{Traits, World};

/// How far wind can bend a sprite, in pixels of the art.
const SWAY_PX: i32 = 4;

/// Which draws an instance goes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pass {
    Hidden,
    /// Hard, and round and moving.
    Walker,
    /// Hard, and round and swaying. Nothing stands on a plant, so one depth will do for it.
    Plant,
    /// Hard.
    Scenery,
    Soft,
    SoftWithCore,
}

impl Pass {
    pub const COUNT: usize = Self::SoftWithCore as usize + 1;
}

pub(super) struct Outfit {
    /// The corners of all its frames, in diagonals from its position.
    pub reach: [Vec2; 2],
    /// The area between those.
    pub area: f32,
    pub look: LookId,
    /// Blended sprites are drawn a layer at a time.
    pub layer: u16,
    pub pass: Pass,
    /// For [`Instance::sprite`].
    pub flags: u32,
    pub is_wall: bool,
    pub has_lights: bool,
    /// What it shows as a lowered wall.
    pub low: Option<Box<Outfit>>,
    first_sprite: [u32; 8],
    frames: Frames,
    /// Keeps the bits of an object's own number that put its animation out of step.
    phase_mask: u8,
}

impl Outfit {
    /// By kind.
    pub fn all(world: &World) -> Vec<Self> {
        let (map, stacked) = (&world.map, world.highest_base > 0.0);
        map.kinds.iter().map(|(_, kind)| Self::new(map, kind.look, kind.moves(), stacked)).collect()
    }

    /// In a world where nothing is `stacked` on or over anything else, walkers and flat things
    /// need only one depth.
    fn new(map: &Map, id: LookId, moves: bool, stacked: bool) -> Self {
        let look = &map.art[id];
        let pixels = look.sprites.iter().map(|sprite| sprite.rect()).fold(Rect::default(), Rect::union);
        let swaying = pixels.grown(if look.sway > 0.0 { SWAY_PX } else { 0 });
        let reach = [swaying.min, swaying.max].map(|px| px.as_vec2() / map.projection.half_tile());
        let is_round = matches!(look.footprint, Footprint::Circle(_));
        let (is_walker, is_plant) = (is_round && moves, is_round && !moves && look.sway > 0.0);
        let is_painted = look.layer.is_some();
        Self {
            reach,
            area: (reach[1] - reach[0]).element_product(),
            look: id,
            layer: look.blend_layer(),
            pass: match map.art.edge(id) {
                _ if pixels.is_empty() => Pass::Hidden,
                Edge::Hard if is_walker => Pass::Walker,
                Edge::Hard if is_plant => Pass::Plant,
                Edge::Hard => Pass::Scenery,
                Edge::Soft => Pass::Soft,
                Edge::SoftWithCore => Pass::SoftWithCore,
            },
            flags: match look.stance {
                Stance::Overhead => Instance::OVERHEAD | Instance::LEVEL,
                Stance::Flat if is_painted || !stacked => Instance::FLAT | Instance::LEVEL,
                Stance::Upright if is_painted || (is_walker && !stacked) => Instance::LEVEL,
                Stance::Flat | Stance::Upright => 0,
            },
            is_wall: look.role == Role::Wall,
            has_lights: !look.lights.is_empty(),
            low: look.low.map(|low| Box::new(Self::new(map, low, moves, stacked))),
            first_sprite: std::array::from_fn(|eighths| map.art.sprite(id, Facing::new(eighths as i32)).0),
            frames: look.frames,
            phase_mask: if is_painted { 0 } else { u8::MAX },
        }
    }

    /// The id of the frame that an object shows now.
    #[inline(always)]
    pub fn sprite(&self, traits: &Traits, rotation: Rotation, ticks: u32) -> u32 {
        let (idle, walk) = (u32::from(self.frames.idle), u32::from(self.frames.walk));
        let column = if walk > 0 && traits.gait > 0 {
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
