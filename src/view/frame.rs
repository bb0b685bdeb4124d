//! One frame as plain data: all that the GPU is told.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, U8Vec2, U16Vec2, UVec2, Vec2, Vec3};

use super::{Camera, SpriteSpace, View, Viewport};
use crate::art::SpriteId;
use crate::iso::Rect;
use crate::map::{Map, Terrain};

/// What to draw.
pub struct Frame {
    /// The map whose art and backdrop it uses.
    pub map: Arc<Map>,
    /// What was asked for.
    pub view: View,
    /// The world's time.
    pub seconds: f64,
    /// The camera.
    pub viewport: Viewport,
    /// The ground.
    pub ground: GroundFrame,
    /// The objects.
    pub sprites: SpriteFrame,
    /// The faces by which raised ground hides objects.
    pub cliffs: Vec<CliffFace>,
    /// The lights that reach the screen.
    pub lights: Vec<Glimmer>,
    /// A view of the machinery.
    pub lines: Vec<Line>,
    /// Depth-list nodes moved for this frame, in all regions.
    pub relinked: u32,
}

/// What to paint into the wrapped texture, and the four quads that then show it.
#[derive(Default)]
pub struct GroundFrame {
    /// The wrapped texture's size; zero if the map has no ground.
    pub texture_size: UVec2,
    /// A texel is 2^level canvas pixels.
    pub level: u32,
    /// The level that the texture had before this frame.
    pub last_level: u32,
    /// Regions along each side of the wrapped terrain texture. A change empties it.
    pub terrain_side: u32,
    /// No ground under the strips is higher than this z.
    pub highest: f32,
    /// Terrain to put in slots of that texture first.
    pub terrain: Vec<(UVec2, Arc<Terrain>)>,
    /// After a change of level, parts of the old picture to keep until they are painted afresh.
    pub carried: Vec<Patch>,
    /// Parts to paint afresh. None overlaps another.
    pub strips: Vec<Patch>,
    /// Decals within the strips, in painting order.
    pub decals: Vec<Patch>,
    /// Shadows within the strips.
    pub shadows: Vec<Patch>,
    /// The screen, split at the wrap point.
    pub quads: [GroundQuad; 4],
    /// Where water may show.
    pub water: Vec<WaterPatch>,
    /// Whether everything in view is painted at this level and up to date.
    pub settled: bool,
}

/// A rectangle of the wrapped texture to paint.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Patch {
    /// Its top-left texel.
    pub corner: U16Vec2,
    /// Its size in texels.
    pub size: U16Vec2,
    /// The canvas pixel at its corner.
    pub canvas: IVec2,
    /// The pixel there of what is being painted: a sprite, or the old picture.
    pub source: IVec2,
    /// For a decal or a shadow, its [`SpriteId`].
    pub sprite: u32,
    /// And the height of the ground that it lies on. It is not painted on any other.
    pub z: f32,
}

/// A rectangle of the screen, and the part of the wrapped texture that it shows.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct GroundQuad {
    /// Its top-left pixel.
    pub corner: Vec2,
    /// Its size in pixels: zero on an axis whose wrap point is off screen.
    pub size: Vec2,
    /// The place in the texture at its corner, in texels.
    pub texel: Vec2,
}

/// A parallelogram of the flat screen, in pixels.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct WaterPatch {
    /// One corner.
    pub corner: Vec2,
    /// The side along the map's x axis.
    pub along_x: Vec2,
    /// The side along its y axis.
    pub along_y: Vec2,
}

/// The objects in view.
#[derive(Default)]
pub struct SpriteFrame {
    /// How instances' positions become pixels and depths.
    pub space: SpriteSpace,
    /// Runs of regions, nearest first.
    pub batches: Vec<SpriteBatch>,
    /// Whether walkers' depths follow their solids, with eight vertices each and not four.
    pub walkers_fold: bool,
    /// If there are any, these are drawn in place of the batches' walkers.
    pub cropped: Vec<Cropped>,
    /// Those that are blended, back to front.
    pub soft: Vec<Instance>,
    /// If there are any, these are drawn in place of `soft`.
    pub cropped_soft: Vec<Cropped>,
    /// How many objects are in view.
    pub visible: usize,
    /// How many of the objects in view are of kinds that move.
    pub movers_visible: usize,
    /// A walker to show again wherever it is hidden.
    pub silhouette: Option<Instance>,
    /// The blended sprites in front of that walker, which must write depth for it after all.
    pub screening: Vec<Instance>,
}

/// Instances that write depth, in the order of their regions' lists apart from any depth bands and soft sprites' cores.
#[derive(Default)]
pub struct SpriteBatch {
    /// Round movers.
    pub walkers: Vec<Instance>,
    /// Round things that sway.
    pub plants: Vec<Instance>,
    /// All others, and the opaque cores of large soft sprites.
    pub scenery: Vec<Instance>,
}

/// A far face of raised ground.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct CliffFace {
    /// One end: x - y and x + y from [`SpriteSpace::origin`] in tiles, and the z of its top.
    pub first: Vec3,
    /// The other.
    pub last: Vec3,
    /// The z of its bottom.
    pub foot: f32,
}

/// One light, as the ellipse that it casts on the ground.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Glimmer {
    /// On the flat screen.
    pub center: Vec2,
    /// In pixels.
    pub radii: Vec2,
    /// At its middle.
    pub color: Vec3,
    /// Keeps its flicker out of step with others'.
    pub phase: f32,
}

/// A line over the picture, with square ends.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Line {
    /// In screen pixels.
    pub start: Vec2,
    /// In screen pixels.
    pub end: Vec2,
    /// With straight alpha.
    pub color: [u8; 4],
    /// In screen pixels.
    pub width: f32,
}

/// One object on screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    /// x - y and x + y in view space from [`SpriteSpace::origin`], in 65,536ths of a tile. Being
    /// whole numbers, they compare the same way wherever the camera is.
    pub diagonals: IVec2,
    /// A [`SpriteId`], and flags in the top bits.
    pub sprite: u32,
    /// The height of its base, in 256ths of z.
    pub base: u16,
    /// A number of the object's own.
    pub value: u8,
    /// The height of the ground or floor whose light it takes, in 16ths of z.
    pub ground: u8,
}

/// An object, and the part of its sprite that shows.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Cropped {
    /// The object.
    pub instance: Instance,
    /// In screen pixels from the sprite's own corner.
    pub corner: U8Vec2,
    /// In screen pixels; zero for the whole sprite.
    pub size: U8Vec2,
}

impl Instance {
    /// Units of `diagonals` in a tile.
    pub const TILE: i32 = 1 << 16;
    /// Flag: it has one depth all over.
    pub const LEVEL: u32 = 1 << 31;
    /// Flag: it lies behind everything upright.
    pub const FLAT: u32 = 1 << 30;
    /// Flag: it lies in front of everything upright.
    pub const OVERHEAD: u32 = 1 << 29;
    /// Flag: it floats between the camera and the ground.
    pub const CLOUD: u32 = 1 << 28;

    /// The sprite that it shows.
    pub fn sprite_id(self) -> SpriteId {
        SpriteId(self.sprite & (Self::CLOUD - 1))
    }
}

impl Cropped {
    pub(super) fn new(instance: Instance, part: Rect) -> Self {
        Self { instance, corner: part.min.as_u8vec2(), size: part.size().as_u8vec2() }
    }
}

impl Patch {
    pub(super) fn new(texels: Rect, canvas: IVec2) -> Self {
        Self {
            corner: texels.min.as_u16vec2(),
            size: texels.size().as_u16vec2(),
            canvas,
            source: IVec2::ZERO,
            sprite: 0,
            z: 0.0,
        }
    }
}

impl Frame {
    pub(super) fn new(map: Arc<Map>) -> Self {
        let viewport = Viewport::new(Camera::new(map.start, UVec2::ZERO), map.projection);
        Self {
            map,
            view: View::new(viewport.camera),
            seconds: 0.0,
            viewport,
            cliffs: Vec::new(),
            lights: Vec::new(),
            lines: Vec::new(),
            ground: GroundFrame::default(),
            sprites: SpriteFrame::default(),
            relinked: 0,
        }
    }
}
