//! One frame as plain data: all that the GPU is told.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, U16Vec2, UVec2, Vec2, Vec3};

use super::draw_data::BlendLayer;
use super::{Camera, Scale, SpriteSpace, View, Viewport};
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
    /// The ground, and what stands still on it.
    pub ground: GroundFrame,
    /// The objects that move or change.
    pub sprites: SpriteFrame,
    /// The lights that reach the screen, and some beyond it.
    pub lights: Vec<LightInstance>,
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
    /// How many art pixels one of its texels spans.
    pub scale: Scale,
    /// Whether the screen's pixels are other than its texels.
    pub is_resampled: bool,
    /// Regions along each side of the wrapped terrain texture. A change empties it.
    pub terrain_side: u32,
    /// No ground under the strips is higher than this z.
    pub highest: f32,
    /// Terrain to put in slots of that texture first.
    pub terrain: Vec<(UVec2, Arc<Terrain>)>,
    /// After a change of scale, parts of the old picture to keep until they are painted afresh.
    pub carried: Vec<CarriedPatch>,
    /// Parts to paint afresh. None overlaps another.
    pub strips: Vec<Patch>,
    /// Decals within the strips, in painting order.
    pub decals: Vec<Patch>,
    /// Shadows within the strips.
    pub shadows: Vec<Patch>,
    /// The faces by which raised ground hides objects, within the strips.
    pub cliffs: Vec<CliffPatch>,
    /// Still objects that write depth, and the opaque cores of those that are blended.
    pub scenery: Vec<SpritePatch>,
    /// Still objects that are blended, back to front.
    pub soft_scenery: Vec<SpritePatch>,
    /// The screen, split at the wrap point.
    pub quads: [GroundQuad; 4],
    /// Rectangles that hold all of its heights. None overlaps another.
    pub height_rects: Vec<FlatRect>,
    /// Where water may show.
    pub water: Vec<WaterPatch>,
    /// Whether everything in view is painted sharply and up to date.
    pub settled: bool,
}

/// A rectangle of the wrapped texture to paint with ground.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Patch {
    /// Its top-left texel.
    pub corner: U16Vec2,
    /// Its size in texels.
    pub size: U16Vec2,
    /// The canvas pixel under the middle of that texel.
    pub canvas: IVec2,
    /// The place in that pixel, in 65,536ths.
    pub fraction: U16Vec2,
    /// For a decal or a shadow, its [`SpriteId`].
    pub sprite: u32,
    /// That sprite's top-left corner on the canvas.
    pub origin: IVec2,
    /// The height of the ground that it lies on. It is not painted on any other.
    pub z: f32,
}

/// A rectangle of the wrapped texture to fill from its last picture.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct CarriedPatch {
    /// Its top-left texel.
    pub corner: U16Vec2,
    /// Its size in texels.
    pub size: U16Vec2,
    /// Its top-left corner in the last picture, which wraps.
    pub source: Vec2,
    /// Its size there.
    pub source_size: Vec2,
}

/// A rectangle of the wrapped texture to paint with a still object.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct SpritePatch {
    /// Its top-left texel.
    pub corner: U16Vec2,
    /// Its size in texels.
    pub size: U16Vec2,
    /// A corner between texels near the object's position. It may be outside the texture.
    pub anchor: IVec2,
    /// The way from there to that position.
    pub fraction: Vec2,
    /// As in [`Instance`].
    pub sprite: u32,
    /// As in [`Instance`].
    pub base: u16,
    /// As in [`Instance`].
    pub value: u8,
    /// As in [`Instance`].
    pub ground: u8,
}

/// A rectangle of the wrapped texture to give the heights of a far face of raised ground.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct CliffPatch {
    /// Its top-left texel.
    pub corner: U16Vec2,
    /// Its size in texels.
    pub size: U16Vec2,
    /// A corner between texels near the face's left end at z = 0.
    pub anchor: IVec2,
    /// The way from there to that end.
    pub fraction: Vec2,
    /// The way on to its right end, in texels.
    pub along: Vec2,
    /// The z of its top at each end, and of its foot.
    pub heights: Vec3,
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

/// The objects that are drawn live, in every frame.
#[derive(Default)]
pub struct SpriteFrame {
    /// How instances' positions become pixels and depths.
    pub space: SpriteSpace,
    /// Runs of regions, nearest first.
    pub batches: Vec<SpriteBatch>,
    /// Rectangles that hold all of the batches' `small` sprites. None overlaps another.
    pub splat_rects: Vec<FlatRect>,
    /// Those that are blended, back to front.
    pub soft: Vec<ClippedInstance>,
    /// How many objects move, sway or animate in view.
    pub live: usize,
    /// How many of those are movers.
    pub movers_visible: usize,
    /// The sum of their sprites' areas, in flat pixels.
    pub area_px: f32,
    /// A walker to show again wherever scenery hides it.
    pub silhouette: Option<Instance>,
    /// The blended sprites that overlap that walker, nearest first.
    pub silhouette_occluders: Vec<Occluder>,
}

/// Instances that write depth, in the order of their regions' lists apart from any depth bands and soft sprites' cores.
#[derive(Default)]
pub struct SpriteBatch {
    /// Round movers of a few pixels, in dense crowds. They are for the compute rasteriser.
    pub small: Vec<Instance>,
    /// Other round movers that have one depth all over.
    pub level_walkers: Vec<Instance>,
    /// The rest of them.
    pub walkers: Vec<Instance>,
    /// The opaque cores of round movers that are large and soft.
    pub walker_cores: Vec<Instance>,
    /// Round things that sway.
    pub plants: Vec<Instance>,
    /// All others, and their opaque cores if they are large and soft.
    pub scenery: Vec<Instance>,
}

/// A rectangle of the flat screen, in pixels.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct FlatRect {
    /// Its top-left corner.
    pub min: Vec2,
    /// Its bottom-right corner.
    pub max: Vec2,
}

/// One light, as the ellipse that it casts on the ground.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct LightInstance {
    /// In art pixels from [`SpriteSpace::origin`], so that no pan or zoom changes it.
    pub center: Vec2,
    /// In art pixels.
    pub radii: Vec2,
    /// At its middle, when lamps burn their brightest.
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

/// An object, and the part of the screen that it is drawn in.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct ClippedInstance {
    /// The object.
    pub instance: Instance,
    /// Nothing outside this is drawn.
    pub clip: FlatRect,
}

/// A blended sprite, and the outlined walker that it may hide.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Occluder {
    /// The sprite.
    pub instance: Instance,
    /// The walker.
    pub walker: Instance,
}

impl SpriteBatch {
    /// Every list but [`Self::small`].
    pub(super) fn quads(&self) -> [&Vec<Instance>; 5] {
        [&self.level_walkers, &self.walkers, &self.walker_cores, &self.plants, &self.scenery]
    }

    pub(super) fn clear(&mut self) {
        self.small.clear();
        self.level_walkers.clear();
        self.walkers.clear();
        self.walker_cores.clear();
        self.plants.clear();
        self.scenery.clear();
    }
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
    /// Flag: wind bends it.
    pub const SWAYS: u32 = 1 << 27;
    /// Flag: nothing can be under it, so its feet need no depths of their own.
    pub const GROUNDED: u32 = 1 << 26;
    /// Flag: it is round and moves, so no silhouette shows through it.
    pub const WALKER: u32 = 1 << 25;

    /// The sprite that it shows.
    pub fn sprite_id(self) -> SpriteId {
        SpriteId(self.sprite & (Self::WALKER - 1))
    }

    /// How far above its place it is drawn, in diagonals.
    pub(super) fn lift(self) -> f32 {
        2.0 * f32::from(self.base) / 256.0
    }

    /// Blended sprites are drawn in the order of this.
    pub(super) fn blend_order(self, layer: BlendLayer) -> impl Ord + use<> {
        let diagonals = self.diagonals.wrapping_add(layer.diagonals);
        (layer.index, diagonals.y, self.base.wrapping_add_signed(layer.base), diagonals.x, self.sprite_id())
    }
}

impl From<Instance> for ClippedInstance {
    fn from(instance: Instance) -> Self {
        Self { instance, clip: FlatRect { min: Vec2::splat(-1e6), max: Vec2::splat(1e6) } }
    }
}

impl From<Rect> for FlatRect {
    fn from(Rect { min, max }: Rect) -> Self {
        Self { min: min.as_vec2(), max: max.as_vec2() }
    }
}

impl GroundFrame {
    /// Whether there is a wrapped texture to show. A blank map on which nothing has stood still has none.
    pub fn has_texture(&self) -> bool {
        self.texture_size != UVec2::ZERO
    }

    /// Leaves nothing to paint.
    pub(super) fn clear(&mut self) {
        self.terrain.clear();
        self.carried.clear();
        self.strips.clear();
        self.decals.clear();
        self.shadows.clear();
        self.cliffs.clear();
        self.scenery.clear();
        self.soft_scenery.clear();
        self.height_rects.clear();
        self.highest = 0.0;
        self.settled = true;
    }
}

impl Frame {
    /// Those of its lights that fall on the light maps.
    pub fn lights_in_view(&self) -> impl Iterator<Item = &LightInstance> {
        let lit = FlatRect::from(self.viewport.lit_rect());
        let flat = |px: Vec2| self.sprites.space.origin_px + px * self.viewport.camera.zoom as f32;
        let falls_there = move |LightInstance { center, radii, .. }: &&LightInstance| {
            flat(center + radii).cmpgt(lit.min).all() && flat(center - radii).cmplt(lit.max).all()
        };
        self.lights.iter().filter(falls_there)
    }

    pub(super) fn new(map: Arc<Map>) -> Self {
        let viewport = Viewport::new(Camera::new(map.start, UVec2::ZERO), map.projection);
        Self {
            map,
            view: View::new(viewport.camera),
            seconds: 0.0,
            viewport,
            lights: Vec::new(),
            lines: Vec::new(),
            ground: GroundFrame::default(),
            sprites: SpriteFrame::default(),
            relinked: 0,
        }
    }
}
