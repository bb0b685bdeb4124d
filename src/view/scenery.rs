//! Finds the still objects that fall on strips of the wrapped texture, and cuts them to those.

use glam::{DVec2, IVec2};

use super::cells::CellSet;
use super::draw_data::BlendLayer;
use super::instance_builder::{Built, InstanceBuilder};
use super::live_rule::LiveRule;
use super::scene::Scene;
use super::scroll::Wrap;
use super::strips::Strips;
use super::{Instance, SpritePatch};
use crate::headroom::Headroom;
use crate::iso::Rect;

/// Scratch memory for finding scenery, kept so that a frame allocates nothing.
#[derive(Default)]
pub(super) struct Scenery {
    /// By slot of the region in hand.
    found: Vec<Option<(Instance, bool)>>,
    /// The blended sprites that were found, each with its layer.
    soft: Vec<(BlendLayer, Instance)>,
}

/// Where a sprite lies among the canvas's texels.
#[derive(Clone, Copy)]
pub(super) struct SpriteBox {
    instance: Instance,
    /// Its object's position.
    anchor: DVec2,
    /// The texels whose middles it covers.
    pub texels: Rect,
}

impl SpriteBox {
    /// `box_of` in `depth.wgsl` agrees.
    pub fn new(scene: Scene, wrap: Wrap, instance: Instance) -> Self {
        let zoom = wrap.scale.zoom();
        let anchor = scene.canvas_of(instance) * zoom;
        let rect = scene.world.map.art.rect(instance.sprite_id());
        let corner = rect.min.as_dvec2() * zoom;
        let size = rect.size().as_dvec2() * zoom;
        let texels = if wrap.scale.is_pixel_aligned() {
            Rect::sized(nearest_texel(anchor) + nearest_texel(corner), size.ceil().as_ivec2())
        } else {
            let first_from = |edge: DVec2| (anchor + edge - 0.5).ceil().as_ivec2();
            Rect { min: first_from(corner), max: first_from(corner + size) }
        };
        Self { instance, anchor, texels }
    }

    /// Adds the part of it that lies in `texels`.
    fn cut(self, wrap: Wrap, texels: Rect, patches: &mut Vec<SpritePatch>) {
        let Instance { sprite, base, value, ground, .. } = self.instance;
        let whole = nearest_texel(self.anchor);
        patches.keep_room_for(64);
        patches.extend(wrap.pieces(self.texels.intersection(texels)).map(|(piece, place)| SpritePatch {
            corner: place.min.as_u16vec2(),
            size: place.size().as_u16vec2(),
            anchor: whole - piece.min + place.min,
            fraction: (self.anchor - whole.as_dvec2()).as_vec2(),
            sprite,
            base,
            value,
            ground,
        }));
    }
}

impl Scenery {
    /// Adds what writes depth to `patches`, in the order of the depth lists, and keeps what is
    /// blended for [`Self::cut_soft`]. It takes what `rule` paints and `already` does not,
    /// and marks the cells that it gives a height in `with_heights`.
    pub fn gather(
        &mut self,
        scene: Scene,
        strips: &Strips,
        rule: LiveRule,
        already: Option<LiveRule>,
        with_heights: &mut CellSet,
        patches: &mut Vec<SpritePatch>,
    ) {
        self.soft.clear();
        for (region, canvas) in strips.regions(scene) {
            let builder = InstanceBuilder::at_rest(scene, region, canvas);
            let mut has_cores = false;
            self.found.clear();
            self.found.keep_room_for(region.objects().len());
            for slot in rule.candidates(region) {
                let paints = |rule: LiveRule| rule.paints(region, slot, scene.data_of(&region.traits[slot]));
                let built =
                    (paints(rule) && !already.is_some_and(paints)).then(|| builder.build(slot)).flatten();
                self.found.push(built.map(|Built { data, instance }| {
                    if data.bucket.is_blended() {
                        self.soft.keep_room_for(64);
                        self.soft.push((data.layer, instance));
                    }
                    has_cores |= data.bucket.has_core();
                    (instance, data.bucket.has_core())
                }));
            }
            let nearest_first = region.depth_list().walk().take_while(|_| has_cores);
            let found = nearest_first.filter_map(|slot| *self.found.get(slot)?);
            for (instance, _) in found.filter(|&(_, has_core)| has_core) {
                let sprite = SpriteBox::new(scene, strips.wrap, instance);
                for texels in strips.overlapping(sprite.texels) {
                    with_heights.mark(texels);
                    sprite.cut(strips.wrap, texels, patches);
                }
            }
        }
    }

    /// The blended sprites that the last [`Self::gather`] found.
    pub fn soft(&self, scene: Scene, wrap: Wrap) -> impl Iterator<Item = SpriteBox> {
        self.soft.iter().map(move |&(_, instance)| SpriteBox::new(scene, wrap, instance))
    }

    /// Adds the blended sprites to `patches` from back to front, except in the cells that are `left_out`.
    pub fn cut_soft(
        &mut self,
        scene: Scene,
        strips: &Strips,
        left_out: &CellSet,
        patches: &mut Vec<SpritePatch>,
    ) {
        self.soft.sort_unstable_by_key(|&(layer, instance)| instance.blend_order(layer));
        for sprite in self.soft(scene, strips.wrap) {
            for texels in strips.overlapping(sprite.texels) {
                left_out.parts(texels, false, |part| sprite.cut(strips.wrap, part, patches));
            }
        }
    }
}

pub(super) fn nearest_texel(point: DVec2) -> IVec2 {
    (point + 0.5).floor().as_ivec2()
}
