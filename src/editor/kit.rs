//! The art as a builder sees it: what each kind is for, and which wall pieces belong together.

use std::sync::Arc;

use glam::Vec2;

use crate::art::{Catalog, Footprint, Look, Role, Stance, family};
use crate::iso::{Facing, Rect};
use crate::map::file::{Document, Thing};
use crate::map::{KindError, KindId, Kinds, Map, MapError};

/// A thing no wider than this, in tiles, can be stood on furniture.
const TRINKET: f32 = 0.34;

/// Everything that a map can be made of.
#[derive(Clone)]
pub struct Kit {
    /// The pictures.
    pub art: Arc<Catalog>,
    /// A kind for each.
    pub kinds: Kinds,
    /// The wallpapers' names: `plaster` for `plaster_wall`, `plaster_window` and `plaster_doorway`.
    pub styles: Vec<String>,
    /// By kind.
    uses: Vec<Use>,
    /// On the ground, and upstairs.
    plain_floors: [Option<KindId>; 2],
    reach: i32,
}

/// How a kind is placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    /// One face of a wall, in one of [`Kit::styles`].
    Face(usize, Piece),
    /// It hangs in a doorway.
    Door,
    /// It runs along a tile's edge.
    Fence,
    /// A floor that is painted on the ground.
    Paving,
    /// A floor that holds a storey up.
    Slab,
    /// It sits on top of walls.
    Roof,
    /// It makes a hole in the floor above.
    Stairs,
    /// It can be stood on furniture.
    Trinket,
    /// It moves.
    Creature,
    /// Anything else that can be placed.
    Scenery,
    /// It comes only with another, or not at all.
    Unplaced,
}

/// What a face has in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// Nothing.
    Wall,
    /// A window.
    Window,
    /// A way through.
    Doorway,
}

impl Use {
    pub(super) fn is_floor(self) -> bool {
        matches!(self, Self::Paving | Self::Slab)
    }

    /// Whether it covers whole tiles, edge to edge.
    pub(super) fn is_laid(self) -> bool {
        self.is_floor() || self == Self::Roof
    }
}

impl Piece {
    /// Every piece.
    pub const ALL: [Self; 3] = [Self::Wall, Self::Window, Self::Doorway];

    fn suffix(self) -> &'static str {
        ["_wall", "_window", "_doorway"][self as usize]
    }
}

impl Kit {
    /// Sorts a catalogue's looks by their use.
    pub fn new(art: Catalog) -> Result<Self, KindError> {
        Ok(Self::of(Kinds::for_art(&art)?, art))
    }

    /// Its successor for other art, in which every kind keeps its id: the map and its undo steps hold those.
    /// So looks that have gone stay too, and it gives their kinds.
    pub(super) fn with_art(&self, mut art: Catalog) -> Result<(Self, Vec<KindId>), MapError> {
        let mut gone = Vec::new();
        for (_, look) in self.art.looks() {
            if art.find(&look.name).is_none() {
                gone.extend(self.kinds.find(&look.name));
                let mut look = look.clone();
                for piece in look.parts.iter_mut().map(|part| &mut part.look).chain(&mut look.low) {
                    *piece = art.find(&self.art[*piece].name).expect("a piece comes before its whole");
                }
                art.add(look)?;
            }
        }
        Ok((Self::of(Kinds::for_art(&art)?.numbered_as(&self.kinds), art), gone))
    }

    fn of(kinds: Kinds, art: Catalog) -> Self {
        let walls = art.looks().filter(|(_, look)| look.role == Role::Wall);
        let mut styles: Vec<_> = walls
            .filter_map(|(_, look)| Some(family(&look.name).strip_suffix(Piece::Wall.suffix())?.to_owned()))
            .collect();
        styles.sort();
        styles.dedup();
        let plain_floors = ["boards", "floorboards"].map(|name| kinds.find(name));
        let mut kit = Self { art: Arc::new(art), kinds, styles, uses: Vec::new(), plain_floors, reach: 0 };
        kit.reach =
            kit.kinds.iter().map(|(id, _)| kit.size(id).max_element() as i32 / 2 + 1).max().unwrap_or(0);
        kit.uses = kit.kinds.iter().map(|(id, _)| kit.classify(id)).collect();
        kit
    }

    /// How a kind is placed.
    pub fn use_of(&self, kind: KindId) -> Use {
        self.uses[kind.index()]
    }

    /// How a kind appears.
    pub fn look(&self, kind: KindId) -> &Look {
        &self.art[self.kinds[kind].look]
    }

    /// The ground that a kind covers before it is turned, parts and all.
    pub fn size(&self, kind: KindId) -> Vec2 {
        let parts = self.kinds[kind].parts.iter();
        let spans = parts.map(|&(part, at)| 2.0 * at.truncate().abs() + self.look(part).footprint.size());
        spans.reduce(Vec2::max).unwrap_or(self.look(kind).footprint.size())
    }

    /// The same, once it is turned.
    pub fn span(&self, kind: KindId, facing: Facing) -> Vec2 {
        facing.side().turn(self.size(kind)).abs()
    }

    /// No thing's footprint or part is more tiles than this from its middle.
    pub(super) fn reach(&self) -> i32 {
        self.reach
    }

    /// A face, in whichever variant `variety` picks. A style that lacks the piece has `None`.
    pub fn face(&self, style: usize, piece: Piece, variety: u64) -> Option<KindId> {
        let faces =
            self.kinds.iter().map(|(id, _)| id).filter(|&id| self.use_of(id) == Use::Face(style, piece));
        let faces = Vec::from_iter(faces);
        faces.get(variety as usize % faces.len().max(1)).copied()
    }

    /// What stands at the corners of walls in a style.
    pub(super) fn post(&self, style: usize) -> Option<KindId> {
        self.kinds.variants(&format!("{}_post", self.styles.get(style)?)).first().copied()
    }

    /// The plain floor of a storey. A slab cannot sink into the ground, and on top of it would bury the
    /// furniture's feet, so there it is paving.
    pub(super) fn plain_floor(&self, storey: u8) -> Option<KindId> {
        self.plain_floors[usize::from(storey > 0)]
    }

    /// Whether small things can be stood on it.
    pub fn is_furniture(&self, kind: KindId) -> bool {
        let look = self.look(kind);
        self.use_of(kind) == Use::Scenery
            && self.kinds[kind].body.is_some()
            && look.sway == 0.0
            && (0.2..1.4).contains(&look.height)
    }

    pub(super) fn stands_on(&self, thing: Thing, table: Thing) -> bool {
        let is_over = table
            .position()
            .to(thing.position())
            .abs()
            .cmple(self.span(table.kind, table.facing) / 2.0)
            .all();
        is_over
            && self.is_furniture(table.kind)
            && (thing.height() - table.height() - self.look(table.kind).height).abs() < 0.02
    }

    pub(super) fn tiles_under(&self, thing: Thing) -> Rect {
        let half = (self.span(thing.kind, thing.facing) / 2.0 - 0.1).max(Vec2::ZERO);
        Rect { min: thing.position().offset(-half).tile(), max: thing.position().offset(half).tile() + 1 }
    }

    /// An upper storey's plain floor becomes the ground's when it is put there.
    pub(super) fn settled(&self, thing: Thing) -> Thing {
        let is_grounded = thing.lift == 0 && Some(thing.kind) == self.plain_floor(1);
        Thing { kind: self.plain_floor(0).filter(|_| is_grounded).unwrap_or(thing.kind), ..thing }
    }

    pub(super) fn map_of(&self, document: &Document) -> Map {
        document.clone().into_map(Arc::clone(&self.art), self.kinds.clone())
    }

    fn classify(&self, id: KindId) -> Use {
        let (kind, look, size) = (&self.kinds[id], self.look(id), self.size(id));
        let name = family(&kind.name);
        let face = Piece::ALL.into_iter().find_map(|piece| {
            let style = name.strip_suffix(piece.suffix())?;
            Some(Use::Face(self.styles.iter().position(|other| other == style)?, piece))
        });
        let is_a_piece = self.art.looks().any(|(_, other)| {
            other.low == Some(kind.look) || other.parts.iter().any(|part| part.look == kind.look)
        });
        let is_box = matches!(look.footprint, Footprint::Box(_));
        match look.role {
            _ if let Some(face) = face => face,
            _ if is_a_piece || look.stance == Stance::Overhead || name == "player" => Use::Unplaced,
            _ if kind.moves() => Use::Creature,
            _ if self.kinds.is_door(id) => Use::Door,
            _ if name == "stairs" => Use::Stairs,
            _ if kind.is_decal && kind.floor.is_some() => Use::Paving,
            Role::Floor => Use::Slab,
            Role::Roof => Use::Roof,
            Role::Thing if is_box && size.x == 1.0 && size.y < 0.2 => Use::Fence,
            Role::Thing if size.max_element() <= TRINKET && look.height < 0.5 && look.sway == 0.0 => {
                Use::Trinket
            }
            Role::Thing | Role::Wall => Use::Scenery,
        }
    }
}
