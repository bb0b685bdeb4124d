//! A document while one gesture changes it. `ground`, `walls` and `placing` do the work.

use glam::IVec2;

use super::selection::Selection;
use super::{Aim, Hand, Kit, Paint, Tool, Use, flood, walls};
use crate::iso::{MapPos, Rect};
use crate::map::file::{Document, Thing};
use crate::view::storey_at;

/// A brush leaves no gaps if it dabs this often, in tiles.
const DAB_STEP: f64 = 0.5;

pub(super) struct Site<'a> {
    pub document: &'a mut Document,
    pub kit: &'a Kit,
    pub hand: &'a Hand,
    /// The document as the gesture found it.
    pub before: &'a Document,
    /// Where the gesture began.
    pub from: Aim,
}

impl<'a> Site<'a> {
    pub fn new(
        document: &'a mut Document,
        kit: &'a Kit,
        hand: &'a Hand,
        before: &'a Document,
        from: Aim,
    ) -> Self {
        Self { document, kit, hand, before, from }
    }

    /// Does all of a gesture that ends at `to`, and works on `tiles`.
    pub fn work(&mut self, tiles: &[Rect], to: Aim) -> Result<(), String> {
        match self.hand.tool {
            Tool::Brush => self.dab(to),
            Tool::Rectangle | Tool::Fill if self.hand.paint.is_single(self.kit) => self.dab(to),
            Tool::Rectangle => self.cover(tiles)?,
            Tool::Fill => {
                let face = to
                    .thing
                    .and_then(|thing| self.edge_of(thing))
                    .filter(|_| matches!(self.hand.paint, Paint::Wallpaper(_)));
                let area = flood::flood(
                    self.document,
                    self.kit,
                    self.hand,
                    face.map_or(to.tile(), |edge| edge.tile),
                );
                self.cover(&area)?;
            }
            Tool::Wall => {
                let (tiles, side) = walls::line(self.from.at, to.at);
                self.build_along(tiles, side, self.hand.wallpaper);
            }
            Tool::Room if self.from.at.to(to.at).length() < 0.3 => {}
            Tool::Room => self.build_room(tiles[0])?,
            Tool::Erase if self.from.tile() == to.tile() => {
                self.from.thing.into_iter().for_each(|thing| self.erase(thing))
            }
            Tool::Erase => {
                let storey = self.hand.storey;
                self.document.remove_where(tiles[0].grown(1), |thing| {
                    is_within(thing, tiles[0]) && storey_of(thing) == storey
                });
            }
            Tool::Eyedropper | Tool::Select => {}
        }
        Ok(())
    }

    /// Carries the brush from one place to the next.
    pub fn stroke(&mut self, last: Aim, next: Aim) {
        let paint = self.hand.paint;
        // A click that slips must not leave two.
        let has_slipped = paint.use_in(self.kit).is_some_and(|what| !what.is_floor())
            && next != self.from
            && next.at.0.distance(self.from.at.0) < DAB_STEP;
        if has_slipped {
            return;
        }
        let dabs = if paint.spreads(self.kit) {
            (last.at.0.distance(next.at.0) / DAB_STEP).ceil().max(1.0)
        } else {
            1.0
        };
        for dab in 1..=dabs as u32 {
            self.dab(Aim { at: MapPos(last.at.0.lerp(next.at.0, f64::from(dab) / dabs)), ..next });
        }
    }

    fn dab(&mut self, aim: Aim) {
        match self.hand.paint {
            Paint::Spawn if self.document.bounds().contains(aim.tile()) => {
                (self.document.start, self.document.start_lift) =
                    (MapPos::center_of(aim.tile()), self.hand.lift());
            }
            Paint::Wallpaper(style) => self.repaper(self.edge_meant_by(aim), style),
            Paint::Opening(piece) => _ = self.open(self.edge_meant_by(aim), piece),
            Paint::Thing(kind) if self.hand.width == 1 || self.hand.paint.is_single(self.kit) => {
                self.place_one(kind, aim)
            }
            // No brush is wide enough to be refused.
            _ => _ = self.cover(&self.hand.dab(aim.tile(), self.kit)),
        }
    }

    /// Applies the paint to an area, whose rectangles do not overlap.
    fn cover(&mut self, area: &[Rect]) -> Result<(), String> {
        match self.hand.paint {
            Paint::Thing(kind) => self.scatter(kind, area)?,
            Paint::Wallpaper(style) => self.repaper_all(area, style),
            Paint::Opening(_) | Paint::Spawn => {}
            _ => area.iter().for_each(|&tiles| self.paint_ground(tiles)),
        }
        Ok(())
    }

    pub fn erase(&mut self, thing: Thing) {
        match self.edge_of(thing).filter(|_| self.kit.use_of(thing.kind) != Use::Door) {
            Some(edge) => self.demolish(edge),
            None => Selection::of_thing(thing, self.kit).clear(self.document, self.hand, self.kit),
        }
    }

    pub fn remove(&mut self, thing: Thing) {
        self.document.remove_where(Rect::of_point(thing.tile()), |other| other == thing);
    }
}

pub(super) fn storey_of(thing: Thing) -> u8 {
    storey_at(thing.height())
}

/// Whether a thing is in some tiles, or is the outer face, post or door of a wall around them.
pub(super) fn is_within(thing: Thing, tiles: Rect) -> bool {
    Rect { min: tiles.min * Thing::UNIT, max: tiles.max * Thing::UNIT }
        .grown(Thing::UNIT / 16)
        .contains(thing.at)
}

/// Chance that depends only on a place, so that a ghost shows what will come.
pub(super) fn dice(tile: IVec2) -> fastrand::Rng {
    fastrand::Rng::with_seed(bytemuck::cast::<_, u64>(tile).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}
