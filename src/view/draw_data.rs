//! How each kind is drawn, gathered in one small record for the instance loop.

use glam::{IVec2, Vec2, Vec3};

use super::Instance;
use super::live_rule::MotionPx;
use crate::art::{Edge, Footprint, Frames, Look, LookId, Role, Stance};
use crate::iso::{Facing, Projection, Rect, Rotation};
use crate::map::Map;
use crate::world::{MotionBounds, Traits};

/// How far wind can bend a sprite, in pixels of the art: the top of `SWAY_PX`'s slider in `sprites.wgsl`.
pub(super) const MAX_SWAY_PX: f32 = 4.0;

/// Which draws an instance goes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bucket {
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

impl Bucket {
    pub const COUNT: usize = Self::SoftWithCore as usize + 1;

    /// Whether any of its pixels write depth.
    pub fn has_core(self) -> bool {
        self != Self::Soft
    }

    /// Whether any of its pixels are blended.
    pub fn is_blended(self) -> bool {
        matches!(self, Self::Soft | Self::SoftWithCore)
    }
}

/// A look's layer, and its [`Look::order_offset`] in the units of an [`Instance`].
#[derive(Clone, Copy)]
pub(super) struct BlendLayer {
    pub index: u16,
    pub base: i16,
    pub diagonals: IVec2,
}

impl BlendLayer {
    pub fn of(look: &Look) -> Self {
        let Vec3 { x, y, z } = look.order_offset;
        Self {
            index: look.blend_layer(),
            base: (z * 256.0).round() as i32 as i16,
            diagonals: (Vec2::new(x - y, x + y) * Instance::TILE as f32).round().as_ivec2(),
        }
    }
}

pub(super) struct DrawData {
    /// The corners of all its frames, in diagonals from its position.
    pub reach: [Vec2; 2],
    /// The mean area of its frames, in diagonals.
    pub area: f32,
    /// The longest side of any frame, in art pixels.
    pub longest_px: f32,
    pub motion: MotionPx,
    pub look: LookId,
    /// Blended sprites are drawn a layer at a time.
    pub layer: BlendLayer,
    pub bucket: Bucket,
    /// For [`Instance::sprite`], above z = 0.
    pub raised_flags: u32,
    /// And at z = 0, where nothing can be under it.
    pub grounded_flags: u32,
    pub is_wall: bool,
    pub has_lights: bool,
    /// What it shows as a lowered wall.
    pub low: Option<Box<DrawData>>,
    first_sprite: [u32; 8],
    frames: Frames,
    /// Keeps the bits of an object's own number that put its animation out of step.
    phase_mask: u8,
}

impl DrawData {
    /// By kind.
    pub fn all(map: &Map) -> Vec<Self> {
        map.kinds.iter().map(|(_, kind)| Self::new(map, kind.look, kind.moves())).collect()
    }

    fn new(map: &Map, id: LookId, moves: bool) -> Self {
        let look = &map.art[id];
        let rects = || look.sprites.iter().map(|sprite| sprite.rect());
        let pixels = rects().fold(Rect::default(), Rect::union);
        let longest_px = look.longest_px();
        let mean_px = rects().map(Rect::area).sum::<u64>() as f32 / look.sprites.len() as f32;
        let swaying = pixels.grown(if look.sway > 0.0 { MAX_SWAY_PX as i32 } else { 0 });
        let reach = [swaying.min, swaying.max].map(|px| px.as_vec2() / map.projection.half_tile());
        let is_round = matches!(look.footprint, Footprint::Circle(_));
        let is_walker = is_round && moves;
        let is_painted = look.layer.is_some();
        let bucket = match map.art.edge(id) {
            _ if pixels.is_empty() => Bucket::Hidden,
            Edge::Hard if is_walker => Bucket::Walker,
            Edge::Hard if is_round && look.sway > 0.0 => Bucket::Plant,
            Edge::Hard => Bucket::Scenery,
            Edge::Soft => Bucket::Soft,
            Edge::SoftWithCore => Bucket::SoftWithCore,
        };
        let sway_flag = if look.sway > 0.0 { Instance::SWAYS } else { 0 };
        let walker_flag = if is_walker { Instance::WALKER } else { 0 };
        let raised_flags = sway_flag
            | walker_flag
            | match look.stance {
                Stance::Overhead => Instance::OVERHEAD | Instance::LEVEL,
                Stance::Upright if is_painted && is_round || bucket == Bucket::Plant => Instance::LEVEL,
                Stance::Flat | Stance::Upright => 0,
            };
        let grounded_flags = raised_flags
            | match look.stance {
                Stance::Flat => Instance::FLAT | Instance::LEVEL,
                Stance::Upright if is_walker && !ends_in_its_top(look, pixels, map.projection) => {
                    Instance::LEVEL
                }
                Stance::Upright if is_walker => Instance::GROUNDED,
                Stance::Upright | Stance::Overhead => 0,
            };
        Self {
            reach,
            area: mean_px / map.projection.half_tile().element_product(),
            longest_px,
            motion: MotionPx::from(MotionBounds::of(look)),
            look: id,
            layer: BlendLayer::of(look),
            bucket,
            raised_flags,
            grounded_flags,
            is_wall: look.role == Role::Wall,
            has_lights: !look.lights.is_empty(),
            low: look.low.map(|low| Box::new(Self::new(map, low, moves))),
            first_sprite: std::array::from_fn(|eighths| map.art.sprite(id, Facing::new(eighths as i32)).0),
            frames: look.frames,
            phase_mask: if is_painted { 0 } else { u8::MAX },
        }
    }

    /// The id of the frame that an object shows now.
    #[inline(always)]
    pub fn sprite(&self, traits: &Traits, rotation: Rotation, ticks: u32) -> u32 {
        let idle = u32::from(self.frames.idle);
        let walk = u32::from(self.frames.walk);
        let column = if walk > 0 && traits.gait > 0 {
            idle + u32::from(traits.gait) * walk / 256
        } else if idle > 1 {
            let own_ticks = ticks.wrapping_add((traits.value & self.phase_mask).into());
            own_ticks / u32::from(self.frames.idle_ticks) % idle
        } else {
            0
        };
        self.first_sprite[usize::from(traits.facing.turned(rotation).eighths())] + column
    }
}

/// Whether a round look's art ends within the ellipse of its solid's top, whose pixels need the upper fold.
/// Lower art has no pixels there. Higher art, such as antlers or a walker on a map with a small grid, is no
/// picture of its solid, and the fold would lay it back behind its neighbours.
fn ends_in_its_top(look: &Look, pixels: Rect, projection: Projection) -> bool {
    let px_per_depth = projection.half_tile().y;
    let middle_px = 2.0 * look.height * px_per_depth;
    let rim_px = middle_px + std::f32::consts::SQRT_2 * look.footprint.radius() * px_per_depth;
    // A pixel to spare on each side, for snapping.
    (middle_px - 1.0..=rim_px + 1.0).contains(&(-pixels.min.y as f32))
}
