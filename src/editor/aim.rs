//! What the pointer means, for the tool in hand.

use glam::{DVec2, IVec2, UVec2};

use super::site::storey_of;
use super::{Editor, Paint, Tool, Use};
use crate::iso::{MapPos, Rect, ScreenPos};
use crate::map::KindId;
use crate::map::file::Thing;
use crate::view::Viewport;
use crate::world::Object;

/// In pixels.
const NEAR_MISSES: [[f64; 2]; 5] = [[0.0, 0.0], [0.0, 4.0], [0.0, -4.0], [4.0, 0.0], [-4.0, 0.0]];

/// A place that is pointed at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aim {
    /// On the floor of the storey in hand, or on top of `thing`.
    pub at: MapPos,
    /// What shows there, of the things that the tool cares about.
    pub thing: Option<Thing>,
}

impl Aim {
    /// The tile that it is in.
    pub fn tile(self) -> IVec2 {
        self.at.tile()
    }

    pub(super) fn tiles_to(self, other: Self) -> Rect {
        Rect { min: self.tile().min(other.tile()), max: self.tile().max(other.tile()) + 1 }
    }
}

impl Editor {
    /// What a pixel of a picture of `size` points at.
    pub fn aim(&self, pixel: ScreenPos, size: UVec2) -> Aim {
        let (view, hand) = (self.view(size), &self.hand);
        let viewport = Viewport::new(view.camera, self.world.map().projection);
        let lift = hand.working_lift();
        let ground = match (&self.gesture, hand.paint) {
            // Ground that rose under the pointer would carry it along.
            (Some(gesture), Paint::Height(_)) if hand.tool.paints() => {
                gesture.before.ground_z(gesture.from.at)
            }
            _ => viewport.ground_z_at(&self.world, pixel, lift),
        };
        let at = viewport.map_at_height(pixel, ground + lift);

        let accepts = |id| self.world.get(id).is_some_and(|object| self.cares_about(object.kind));
        // A fence or a plant is mostly gaps, so the eraser forgives a near miss.
        let misses = if hand.tool == Tool::Erase { &NEAR_MISSES[..] } else { &NEAR_MISSES[..1] };
        let object = misses.iter().find_map(|&miss| {
            self.world.get(view.pick(&self.world, ScreenPos(pixel.0 + DVec2::from(miss)), accepts)?.object?)
        });
        match object.and_then(|object| self.thing_behind(object)) {
            Some(table) if self.holds(Use::Trinket) && hand.tool == Tool::Brush => {
                let top = self.document.ground_z(table.position())
                    + table.height()
                    + self.kit.look(table.kind).height;
                let half = (self.kit.span(table.kind, table.facing) / 2.0 - 0.1).max(Default::default());
                let offset = table.position().to(viewport.map_at_height(pixel, top)).clamp(-half, half);
                Aim { at: table.position().offset(offset), thing: Some(table) }
            }
            None if matches!(hand.tool, Tool::Erase | Tool::Eyedropper) => {
                Aim { at, thing: self.decal_at(at) }
            }
            thing => Aim { at, thing },
        }
    }

    /// Gives up the gesture or the paste under way, or else uses the eyedropper at a pixel.
    pub fn cancel_or_sample(&mut self, pixel: ScreenPos, size: UVec2) {
        if self.is_mid_gesture() || self.is_pasting() {
            return self.cancel();
        }
        let tool = std::mem::replace(&mut self.hand.tool, Tool::Eyedropper);
        let aim = self.aim(pixel, size);
        self.hand.tool = tool;
        self.sample(aim);
    }

    /// The eyedropper.
    pub(super) fn sample(&mut self, aim: Aim) {
        let tile = self.document.tile(aim.tile());
        self.take_paint(match aim.thing.map(|thing| (thing, self.kit.use_of(thing.kind))) {
            Some((_, Use::Face(style, _))) => Paint::Wallpaper(style),
            Some((thing, _)) => Paint::Thing(thing.kind),
            None if tile.is_wet() => Paint::Water(tile.water),
            None => Paint::Ground(tile.material),
        });
        self.hand.facing = aim.thing.map_or(self.hand.facing, |thing| thing.facing);
    }

    /// `kind` may be a part.
    fn cares_about(&self, kind: KindId) -> bool {
        let on_walls =
            matches!(self.hand.paint, Paint::Wallpaper(_) | Paint::Opening(_)) || self.holds(Use::Door);
        match self.hand.tool {
            Tool::Erase | Tool::Eyedropper => true,
            Tool::Brush | Tool::Fill if on_walls => {
                self.kit.look(kind).role == crate::art::Role::Wall && self.kit.use_of(kind) != Use::Scenery
            }
            Tool::Select => matches!(self.kit.use_of(kind), Use::Scenery | Use::Trinket | Use::Creature),
            Tool::Brush => self.holds(Use::Trinket) && self.kit.is_furniture(kind),
            _ => false,
        }
    }

    /// The thing that an object is, or is a part of.
    fn thing_behind(&self, object: Object) -> Option<Thing> {
        let is_behind = |thing: &Thing| {
            let mut pieces =
                self.kit.kinds[thing.kind].parts.iter().copied().chain([(thing.kind, Default::default())]);
            pieces.any(|(kind, offset)| {
                kind == object.kind
                    && thing
                        .position()
                        .offset(thing.facing.side().turn(offset.truncate()))
                        .to(object.position)
                        .length()
                        < 0.01
                    && (self.document.ground_z(thing.position()) + thing.height() + offset.z - object.z).abs()
                        < 0.01
            })
        };
        self.document
            .things_in(Rect::of_point(object.position.tile()).grown(self.kit.reach()))
            .find(is_behind)
    }

    /// The smallest of those painted on the ground at a point.
    fn decal_at(&self, at: MapPos) -> Option<Thing> {
        let size = |thing: &Thing| self.kit.span(thing.kind, thing.facing);
        let near = self.document.things_in(Rect::of_point(at.tile()).grown(self.kit.reach()));
        near.filter(|thing| self.kit.kinds[thing.kind].is_decal && storey_of(*thing) == self.hand.storey)
            .filter(|thing| thing.position().to(at).abs().cmple(size(thing) / 2.0).all())
            .min_by(|a, b| size(a).element_product().total_cmp(&size(b).element_product()))
    }
}
