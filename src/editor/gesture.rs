//! A press, drags and a release. Each tool is one function from a gesture to a changed document,
//! which makes both the edit and, on a copy, its ghost.

use glam::IVec2;

use super::clip::Clip;
use super::selection::Selection;
use super::site::Site;
use super::{Aim, Editor, Paint, Tool, walls};
use crate::iso::Rect;
use crate::map::file::{Document, Thing};

/// A gesture over more tiles than this shows only its outline.
const MOST_GHOST_TILES: u64 = 2500;

pub(super) struct Gesture {
    pub from: Aim,
    last: Aim,
    pub before: Document,
}

/// What would happen if the button were released, or clicked, now.
#[derive(Debug, Default)]
pub struct Ghost {
    /// The tiles that it works on.
    pub tiles: Vec<Rect>,
    /// What would appear.
    pub added: Vec<Thing>,
    /// What would go.
    pub removed: Vec<Thing>,
}

impl Editor {
    /// The button goes down.
    pub fn press(&mut self, aim: Aim) {
        self.cancel_gesture();
        self.gesture = Some(Gesture { from: aim, last: aim, before: self.document.clone() });
        self.drag(aim);
    }

    /// The pointer moves with the button down.
    pub fn drag(&mut self, aim: Aim) {
        let Some(gesture) = &mut self.gesture else { return };
        let last = std::mem::replace(&mut gesture.last, aim);
        if self.hand.tool == Tool::Brush && !self.is_pasting {
            Site::new(&mut self.document, &self.kit, &self.hand, &gesture.before, gesture.from)
                .stroke(last, aim);
        }
    }

    /// The button comes up.
    pub fn release(&mut self, aim: Aim) {
        self.drag(aim);
        let Some(Gesture { from, before, .. }) = self.gesture.take() else { return };
        let (tiles, held) = (self.tiles_of(from, aim)[0], self.held_selection(from));
        match self.hand.tool {
            _ if self.is_pasting => {}
            Tool::Brush => return self.commit(before, Ok(self.document.clone())),
            Tool::Eyedropper => return self.sample(aim),
            _ => {}
        }
        let outcome = self.outcome(from, aim);
        let is_done = outcome.is_ok();
        self.commit(before, outcome);
        let was_pasting = std::mem::take(&mut self.is_pasting);
        if self.hand.tool == Tool::Select && is_done {
            let clicked = from.thing.filter(|_| from.tile() == aim.tile() && !was_pasting);
            let marked = Selection::of_tiles(tiles.intersection(self.document.bounds()));
            self.selection = match (clicked, held) {
                (Some(thing), _) => Some(Selection::of_thing(thing, &self.kit)),
                (None, Some(held)) => Some(held.moved_to(tiles.min)),
                (None, None) => Some(marked).filter(|marked| !marked.tiles.is_empty()),
            };
        }
    }

    /// Gives up the gesture or the paste under way, or else the selection.
    pub fn cancel(&mut self) {
        if !self.cancel_gesture() && !std::mem::take(&mut self.is_pasting) {
            self.selection = None;
        }
    }

    /// What the gesture under way would do if it ended at `aim`, or else what a click there would.
    pub fn ghost(&self, aim: Aim) -> Ghost {
        let from = self
            .gesture
            .as_ref()
            .filter(|_| self.hand.tool != Tool::Brush)
            .map_or(aim, |gesture| gesture.from);
        let mut ghost = Ghost { tiles: self.tiles_of(from, aim), ..Ghost::default() };
        let is_cheap = ghost.tiles.iter().map(|tiles| tiles.area()).sum::<u64>() <= MOST_GHOST_TILES
            && (self.hand.tool != Tool::Fill || self.is_pasting);
        if let Some(Ok(outcome)) = is_cheap.then(|| self.outcome(from, aim)) {
            for change in outcome.changes_since(&self.document) {
                ghost.added.extend(change.added);
                ghost.removed.extend(change.removed);
            }
        }
        ghost
    }

    pub(super) fn cancel_gesture(&mut self) -> bool {
        self.gesture.take().map(|gesture| self.show(gesture.before)).is_some()
    }

    /// The tiles that a gesture works on.
    fn tiles_of(&self, from: Aim, to: Aim) -> Vec<Rect> {
        let within_map = |tiles: Rect| {
            let room = (self.document.bounds().max - tiles.size()).max(IVec2::ZERO);
            Rect::sized(tiles.min.clamp(IVec2::ZERO, room), tiles.size())
        };
        if let Some(clip) = self.clipboard.as_ref().filter(|_| self.is_pasting) {
            return vec![within_map(Rect::sized(to.tile() - clip.size() / 2, clip.size()))];
        } else if let Some(selection) = self.held_selection(from) {
            return vec![within_map(selection.tiles.shifted(to.tile() - from.tile()))];
        }
        match self.hand.tool {
            Tool::Brush => self.hand.dab(to.tile(), &self.kit),
            Tool::Fill | Tool::Eyedropper => vec![to.tiles_to(to)],
            Tool::Wall => vec![walls::line(from.at, to.at).0],
            Tool::Room if matches!(self.hand.paint, Paint::Wallpaper(_)) => {
                vec![from.tiles_to(to).intersection(self.document.bounds().grown(-1))]
            }
            Tool::Rectangle | Tool::Room | Tool::Erase | Tool::Select => {
                vec![from.tiles_to(to).intersection(self.document.bounds())]
            }
        }
    }

    fn held_selection(&self, from: Aim) -> Option<Selection> {
        self.live_selection().filter(|selection| selection.is_under(from))
    }

    /// The document after a gesture, or why there can be none.
    fn outcome(&self, from: Aim, to: Aim) -> Result<Document, String> {
        let (mut document, tiles) = (self.document.clone(), self.tiles_of(from, to));
        if let Some(clip) = self.clipboard.as_ref().filter(|_| self.is_pasting) {
            clip.paste(&mut document, tiles[0].min, &self.hand, &self.kit);
        } else if let Some(selection) =
            self.held_selection(from).filter(|selection| selection.tiles != tiles[0])
        {
            selection.clear(&mut document, &self.hand, &self.kit);
            if !Clip::of(&self.document, selection, &self.hand, &self.kit).paste(
                &mut document,
                tiles[0].min,
                &self.hand,
                &self.kit,
            ) {
                return Err("the outsides of its walls would be off the map".into());
            }
        } else {
            Site::new(&mut document, &self.kit, &self.hand, &self.document, from).work(&tiles, to)?;
        }
        Ok(document)
    }
}
