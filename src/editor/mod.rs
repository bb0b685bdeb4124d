//! The map editor's rules, with no window: tools, undo, and the care of files.
//!
//! A gesture is a press, drags and a release. Each tool is one function from a gesture to a changed
//! [`Document`], which makes both the edit and, on a copy, its ghost.

mod aim;
mod autosave;
mod clip;
mod desk;
mod flood;
mod ground;
mod hand;
mod history;
mod job;
mod kit;
mod placing;
mod site;
mod walls;

use glam::{IVec2, UVec2};

pub use aim::Aim;
pub use autosave::{Home, Orphan};
pub use desk::{Desk, Origin};
pub use hand::{Hand, Paint, Shaping, Tool};
pub use kit::{Kit, Piece, Use};

use crate::iso::Rect;
use crate::map::Map;
use crate::map::file::{Document, DocumentError, Thing};
use crate::play::Rig;
use crate::sim::Spot;
use crate::view::{Cutaway, Sky, View, Walls};
use crate::world::World;
use clip::Clip;
use history::History;
use site::Site;

/// A gesture over more tiles than this shows only its outline.
const MOST_GHOST_TILES: u64 = 2500;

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
    selection: Option<Rect>,
    clipboard: Option<Clip>,
    /// Whether the clipboard's contents follow the pointer.
    is_pasting: bool,
    /// Whether the next picture must be whole, however long that takes.
    has_changed: bool,
}

struct Gesture {
    from: Aim,
    last: Aim,
    before: Document,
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
        self.selection.filter(|_| self.hand.tool == Tool::Select && !self.is_pasting)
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
        let holds_roof = matches!(self.hand.paint, Paint::Thing(kind) if self.kit.use_of(kind) == Use::Roof);
        let top_storey = self.hand.storey + u8::from(holds_roof && self.hand.tool.paints());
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
        let tiles = self.tiles_of(from, aim).first().copied();
        match self.hand.tool {
            _ if self.is_pasting => {}
            Tool::Brush => return self.commit(before, Ok(self.document.clone())),
            Tool::Eyedropper => return self.sample(aim),
            _ => {}
        }
        let outcome = self.outcome(from, aim);
        let is_done = outcome.is_ok();
        self.commit(before, outcome);
        if std::mem::take(&mut self.is_pasting) || self.hand.tool == Tool::Select && is_done {
            self.selection = tiles
                .map(|tiles| tiles.intersection(self.document.bounds()))
                .filter(|tiles| !tiles.is_empty());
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
        self.selection = Some(self.document.bounds());
    }

    /// Copies the selection, and says whether there was one.
    pub fn copy(&mut self) -> bool {
        let clip = self.selection().map(|tiles| Clip::of(&self.document, tiles, &self.hand));
        clip.map(|clip| self.clipboard = Some(clip)).is_some()
    }

    /// Empties the selection.
    pub fn delete(&mut self) {
        self.cancel_gesture();
        let mut document = self.document.clone();
        self.selection().into_iter().for_each(|tiles| clip::clear(&mut document, tiles, &self.hand));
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

    /// The tiles that a gesture works on.
    fn tiles_of(&self, from: Aim, to: Aim) -> Vec<Rect> {
        let within_map = |tiles: Rect| {
            let room = (self.document.bounds().max - tiles.size()).max(IVec2::ZERO);
            Rect::sized(tiles.min.clamp(IVec2::ZERO, room), tiles.size())
        };
        if let Some(clip) = self.clipboard.as_ref().filter(|_| self.is_pasting) {
            return vec![within_map(Rect::sized(to.tile() - clip.size() / 2, clip.size()))];
        } else if let Some(selection) = self.held_selection(from) {
            return vec![within_map(selection.shifted(to.tile() - from.tile()))];
        }
        match self.hand.tool {
            Tool::Brush => self.hand.dab(to.tile(), &self.kit),
            Tool::Fill | Tool::Eyedropper => vec![to.tiles_to(to)],
            Tool::Wall => vec![walls::line(from.at, to.at).0],
            Tool::Rectangle | Tool::Room | Tool::Erase | Tool::Select => {
                vec![from.tiles_to(to).intersection(self.document.bounds())]
            }
        }
    }

    fn held_selection(&self, from: Aim) -> Option<Rect> {
        self.selection().filter(|selection| selection.contains(from.tile()))
    }

    /// The document after a gesture, or why there can be none.
    fn outcome(&self, from: Aim, to: Aim) -> Result<Document, String> {
        let (mut document, tiles) = (self.document.clone(), self.tiles_of(from, to));
        if let Some(clip) = self.clipboard.as_ref().filter(|_| self.is_pasting) {
            clip.paste(&mut document, tiles[0].min, &self.hand, &self.kit);
        } else if let Some(selection) = self.held_selection(from).filter(|&selection| selection != tiles[0]) {
            clip::clear(&mut document, selection, &self.hand);
            if !Clip::of(&self.document, selection, &self.hand).paste(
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

    fn cancel_gesture(&mut self) -> bool {
        self.gesture.take().map(|gesture| self.show(gesture.before)).is_some()
    }

    fn revert_to(&mut self, document: Document) {
        self.selection = None;
        self.show(document);
    }

    /// Makes `document` the current one, and the world agree with it.
    fn show(&mut self, document: Document) {
        let changed: Vec<_> =
            document.changes_since(&self.shown).map(|change| document.reach_of(change.area())).collect();
        if !changed.is_empty() {
            self.world.revise(document.clone().into_source(self.kit.kinds.clone()), changed);
            self.has_changed = true;
        }
        (self.shown, self.document) = (document.clone(), document);
    }
}
