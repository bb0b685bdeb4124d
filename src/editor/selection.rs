//! What is selected: a rectangle of the storey in hand and all above it, or one thing.

use glam::IVec2;

use super::site::{is_within, storey_of};
use super::{Aim, Hand, Kit};
use crate::iso::Rect;
use crate::map::Elevation;
use crate::map::file::{Document, Thing, Tile};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Selection {
    pub tiles: Rect,
    /// If this is set, only it is meant, with whatever stands on it.
    pub thing: Option<Thing>,
}

impl Selection {
    pub fn of_tiles(tiles: Rect) -> Self {
        Self { tiles, thing: None }
    }

    pub fn of_thing(thing: Thing, kit: &Kit) -> Self {
        Self { tiles: kit.tiles_under(thing), thing: Some(thing) }
    }

    /// Whether a press there takes hold of it.
    pub fn is_under(self, aim: Aim) -> bool {
        self.tiles.contains(aim.tile()) || self.thing.is_some() && self.thing == aim.thing
    }

    pub fn moved_to(self, corner: IVec2) -> Self {
        let by = corner - self.tiles.min;
        let thing = self.thing.map(|thing| Thing { at: thing.at + by * Thing::UNIT, ..thing });
        Self { tiles: self.tiles.shifted(by), thing }
    }

    pub fn has_ground(self, hand: &Hand) -> bool {
        self.thing.is_none() && hand.takes_ground()
    }

    pub fn holds(self, thing: Thing, hand: &Hand, kit: &Kit) -> bool {
        match self.thing {
            Some(chosen) => thing == chosen || kit.stands_on(thing, chosen),
            None => is_within(thing, self.tiles) && storey_of(thing) >= hand.storey,
        }
    }

    /// Takes its contents away, and leaves ground like that beside it.
    pub fn clear(self, document: &mut Document, hand: &Hand, kit: &Kit) {
        document.remove_where(self.tiles.grown(1), |thing| self.holds(thing, hand, kit));
        if self.has_ground(hand) {
            let beside = [self.tiles.min - 1, self.tiles.max]
                .into_iter()
                .find(|&tile| document.bounds().contains(tile));
            let filler = beside.map_or(Tile::default(), |tile| document.tile(tile));
            let filler = Tile { elevation: Elevation { ramp: None, ..filler.elevation }, ..filler };
            document.edit_tiles(self.tiles, |_, tile| *tile = filler);
        }
    }
}
