//! A selection's contents, to be put down elsewhere.

use glam::IVec2;

use super::selection::Selection;
use super::{Hand, Kit, Use};
use crate::iso::{Rect, Rotation};
use crate::map::file::{Document, Thing, Tile};

pub(super) struct Clip {
    size: IVec2,
    /// Row by row; none if the ground was left behind.
    tiles: Vec<Tile>,
    /// From its corner.
    things: Vec<Thing>,
    /// Of the storey that it was taken from.
    lift: f32,
}

impl Clip {
    pub fn of(document: &Document, selection: Selection, hand: &Hand, kit: &Kit) -> Self {
        let (area, ground) =
            (selection.tiles, if selection.has_ground(hand) { selection.tiles } else { Rect::default() });
        let things = document.things_in(area.grown(1)).filter(|&thing| selection.holds(thing, hand, kit));
        Self {
            size: area.size(),
            tiles: ground.points().map(|tile| document.tile(tile)).collect(),
            things: things.map(|thing| Thing { at: thing.at - area.min * Thing::UNIT, ..thing }).collect(),
            lift: hand.lift(),
        }
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// After a quarter turn clockwise.
    pub fn turned(&self) -> Self {
        let size = IVec2::new(self.size.y, self.size.x);
        let ground = Rect::sized(IVec2::ZERO, if self.tiles.is_empty() { IVec2::ZERO } else { size });
        let turn = |&thing: &Thing| Thing {
            at: thing.at.perp() + IVec2::X * size.x * Thing::UNIT,
            facing: thing.facing.turned(Rotation::new(1)),
            ..thing
        };
        Self {
            size,
            tiles: ground
                .points()
                .map(|at| self.tile(IVec2::new(at.y, size.x - 1 - at.x)).turned())
                .collect(),
            things: self.things.iter().map(turn).collect(),
            lift: self.lift,
        }
    }

    /// Puts it down on the storey in hand, and says whether all of it is on the map. A floor or a
    /// face takes the place of the one that was there.
    pub fn paste(&self, document: &mut Document, corner: IVec2, hand: &Hand, kit: &Kit) -> bool {
        let area = Rect::sized(corner, self.size);
        if hand.takes_ground() && !self.tiles.is_empty() {
            document.edit_tiles(area, |at, tile| *tile = self.tile(at - corner));
        }
        let moved = self.things.iter().map(|&thing| {
            let moved = Thing { at: thing.at + corner * Thing::UNIT, ..thing };
            kit.settled(moved.lifted(thing.height() + hand.lift() - self.lift))
        });
        let place = |thing: Thing| {
            let what = kit.use_of(thing.kind);
            let has_rivals = !matches!(what, Use::Scenery | Use::Trinket | Use::Creature | Use::Unplaced);
            (thing.at, thing.lift, std::mem::discriminant(&what), (!has_rivals).then_some(thing.kind))
        };
        let places: rustc_hash::FxHashSet<_> = moved.clone().map(place).collect();
        document.remove_where(area.grown(1), |old| places.contains(&place(old)));
        moved.filter(|&thing| !document.add(thing)).count() == 0
    }

    fn tile(&self, at: IVec2) -> Tile {
        self.tiles[Rect::sized(IVec2::ZERO, self.size).index_of(at)]
    }
}
