//! The map editor's rules, with no window: tools, undo, and the care of files.

mod aim;
mod autosave;
mod clip;
mod desk;
mod flood;
mod gesture;
mod ground;
mod hand;
mod history;
mod job;
mod kit;
mod placing;
mod selection;
mod site;
mod walls;

use glam::UVec2;

pub use aim::Aim;
pub use autosave::{Home, Orphan};
pub use desk::{Desk, Origin};
pub use gesture::Ghost;
pub use hand::{Hand, Paint, Shaping, Tool};
pub use kit::{Kit, Piece, Use};

use crate::art::Catalog;
use crate::iso::Rect;
use crate::map::file::{Difference, Document, DocumentError};
use crate::map::{Map, MapError};
use crate::play::Rig;
use crate::sim::Spot;
use crate::view::{Cutaway, Sky, View, Walls};
use crate::world::World;
use clip::Clip;
use gesture::Gesture;
use history::History;
use selection::Selection;

/// One map, being edited.
pub struct Editor {
    /// What it is made with.
    pub kit: Kit,
    /// What the next gesture will do.
    pub hand: Hand,
    /// The document as it stands, to be drawn. It is never ticked.
    pub world: World,
    /// The camera.
    pub rig: Rig,
    /// The time of day that it is shown at.
    pub hour: f32,
    /// Whether the storeys above the one in hand show too.
    pub shows_roofs: bool,
    /// Whether the walls of the storey in hand are lowered.
    pub lowers_walls: bool,
    /// Why the last gesture did nothing, to be taken by whoever shows it.
    pub refusal: Option<String>,
    document: Document,
    /// The state that `world` has. During a stroke it catches up once a frame.
    shown: Document,
    history: History,
    gesture: Option<Gesture>,
    selection: Option<Selection>,
    clipboard: Option<Clip>,
    /// Whether the clipboard's contents follow the pointer.
    is_pasting: bool,
    /// Whether the next picture must be whole, however long that takes.
    has_changed: bool,
}

impl Editor {
    /// Starts on a document whose things are of the kit's kinds.
    pub fn new(kit: Kit, document: Document) -> Self {
        let world = World::new(kit.map_of(&document));
        let mut rig =
            Rig::new(world.map(), Spot { position: document.start, z: document.ground_z(document.start) });
        rig.follows_player = false;
        Self {
            hand: Hand::new(&kit),
            hour: 12.0,
            shows_roofs: false,
            lowers_walls: false,
            refusal: None,
            shown: document.clone(),
            history: History::default(),
            gesture: None,
            selection: None,
            clipboard: None,
            is_pasting: false,
            has_changed: true,
            kit,
            world,
            rig,
            document,
        }
    }

    /// Goes on to another document, with the same hand and clipboard.
    pub fn replace(&mut self, document: Document) {
        let (hand, clipboard) = (Hand { storey: 0, ..self.hand }, self.clipboard.take());
        *self = Self { hand, clipboard, ..Self::new(self.kit.clone(), document) };
    }

    /// Goes on with other art, keeping the map and its undo steps. It names the looks that the map
    /// uses and the art now lacks, which keep their last pictures.
    pub fn replace_art(&mut self, art: Catalog) -> Result<Vec<String>, MapError> {
        let (kit, mut gone) = self.kit.with_art(art)?;
        gone.retain(|&kind| self.document.things_in(self.document.bounds()).any(|thing| thing.kind == kind));
        if kit.styles != self.kit.styles {
            self.cancel();
            self.hand = Hand { storey: self.hand.storey, ..Hand::new(&kit) };
        }
        (self.world, self.shown) = (World::new(kit.map_of(&self.document)), self.document.clone());
        (self.kit, self.has_changed) = (kit, true);
        Ok(gone.into_iter().map(|kind| self.kit.kinds[kind].name.clone()).collect())
    }

    /// The map as it stands.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// The same, to play on.
    pub fn map(&self) -> Map {
        self.kit.map_of(&self.document)
    }

    /// The selected tiles.
    pub fn selection(&self) -> Option<Rect> {
        self.live_selection().map(|selection| selection.tiles)
    }

    /// Whether a click would paste.
    pub fn is_pasting(&self) -> bool {
        self.is_pasting
    }

    /// Whether the button is down.
    pub fn is_mid_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    /// What the camera sees in a picture of `size`.
    pub fn view(&self, size: UVec2) -> View {
        let top_storey = self.hand.storey + u8::from(self.holds(Use::Roof) && self.hand.tool.paints());
        let walls = if self.lowers_walls { Walls::Low } else { Walls::Full };
        View {
            sky: Some(Sky::at(self.hour)),
            cutaway: Cutaway { top_storey: (!self.shows_roofs).then_some(top_storey), walls },
            ..View::new(self.rig.camera(size, false))
        }
    }

    /// Eases the camera's zoom on by `seconds`.
    pub fn move_camera_on(&mut self, seconds: f32) {
        self.rig.advance(self.rig.target, seconds);
    }

    /// [`Self::view`] for a frame that is to be drawn. After an edit, it waits for all of that to show.
    pub fn next_view(&mut self, size: UVec2) -> View {
        self.show(self.document.clone());
        View { complete: std::mem::take(&mut self.has_changed), ..self.view(size) }
    }

    /// Takes up a tool.
    pub fn take_tool(&mut self, tool: Tool) {
        self.cancel();
        self.hand.take_tool(tool, &self.kit);
    }

    /// Takes up something from the palette, with a tool that suits it.
    pub fn take_paint(&mut self, paint: Paint) {
        self.cancel();
        self.hand.take_paint(paint, &self.kit);
    }

    /// Takes back the last edit, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.cancel_gesture()
            || self.history.undo(&self.document).map(|document| self.revert_to(document)).is_some()
    }

    /// Makes the last undone edit again, and says whether there was one.
    pub fn redo(&mut self) -> bool {
        self.cancel_gesture();
        self.history.redo(&self.document).map(|document| self.revert_to(document)).is_some()
    }

    /// Whether there is something to undo, and something to redo.
    pub fn can_undo_and_redo(&self) -> [bool; 2] {
        self.history.can_undo_and_redo()
    }

    /// Selects the whole map.
    pub fn select_all(&mut self) {
        self.take_tool(Tool::Select);
        self.selection = Some(Selection::of_tiles(self.document.bounds()));
    }

    /// Copies the selection, and says whether there was one.
    pub fn copy(&mut self) -> bool {
        let clip =
            self.live_selection().map(|selection| Clip::of(&self.document, selection, &self.hand, &self.kit));
        clip.map(|clip| self.clipboard = Some(clip)).is_some()
    }

    /// Empties the selection.
    pub fn delete(&mut self) {
        self.cancel_gesture();
        let mut document = self.document.clone();
        self.live_selection()
            .into_iter()
            .for_each(|selection| selection.clear(&mut document, &self.hand, &self.kit));
        self.commit(self.document.clone(), Ok(document));
    }

    /// Hangs what was copied on the pointer, until a click. It says whether anything was.
    pub fn paste(&mut self) -> bool {
        if self.clipboard.is_some() {
            self.take_tool(Tool::Select);
            self.is_pasting = true;
        }
        self.is_pasting
    }

    /// Turns what is being pasted, or else what is in hand, a step clockwise.
    pub fn turn(&mut self) {
        match &mut self.clipboard {
            Some(clip) if self.is_pasting => *clip = clip.turned(),
            _ => self.hand.turn(&self.kit),
        }
    }

    fn holds(&self, wanted: Use) -> bool {
        self.hand.paint.use_in(&self.kit) == Some(wanted)
    }

    fn live_selection(&self) -> Option<Selection> {
        self.selection.filter(|_| self.hand.tool == Tool::Select && !self.is_pasting)
    }

    fn commit(&mut self, before: Document, outcome: Result<Document, String>) {
        let fits = |document: Document| {
            (document.thing_count() <= Document::MOST_THINGS)
                .then_some(document)
                .ok_or(DocumentError::Crowded.to_string())
        };
        let mut document = outcome.and_then(fits).unwrap_or_else(|refusal| {
            self.refusal = Some(format!("Nothing was changed: {refusal}."));
            before.clone()
        });
        document.share_with(&before);
        if document != before {
            self.history.record(before, &document);
        }
        self.show(document);
    }

    fn revert_to(&mut self, document: Document) {
        self.selection = None;
        self.show(document);
    }

    /// Makes `document` the current one, and the world agree with it.
    fn show(&mut self, document: Document) {
        let reach_of = |change: Difference| {
            let things = change.added.iter().chain(&change.removed);
            let floored = things.map(|thing| thing.floored_tiles(&self.kit.kinds));
            document.reach_of(floored.fold(change.area(), Rect::union))
        };
        let changed: Vec<_> = document.changes_since(&self.shown).map(reach_of).collect();
        if !changed.is_empty() {
            self.world.revise(document.clone().into_source(self.kit.kinds.clone()), changed);
            self.has_changed = true;
        }
        (self.shown, self.document) = (document.clone(), document);
    }
}
