//! Every look that a world can show, with its sprites numbered for the GPU.

use std::ops::Index;

use image::RgbaImage;
use rustc_hash::FxHashMap;

use super::{ArtError, Edge, Footprint, Look, Sprite, Stance};
use crate::iso::{Facing, Rect};

/// Names a [`Look`] in its [`Catalog`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LookId(u16);

/// Names a [`Sprite`] in its [`Catalog`]: its place in [`Catalog::sprites`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SpriteId(pub u32);

/// A world's art.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    entries: Vec<Entry>,
    by_name: FxHashMap<String, LookId>,
    /// Each sprite's [`Sprite::rect`], by id.
    rects: Vec<Rect>,
    pub(super) newcomers: Vec<LookId>,
    /// The textures that terrain is painted with, in the order of [`super::MATERIALS`]; or none.
    pub(crate) materials: Vec<RgbaImage>,
}

#[derive(Clone, Debug)]
struct Entry {
    look: Look,
    first_sprite: u32,
    reach: Rect,
    edge: Edge,
}

/// The name that variants share: `oak` for `oak_2`.
pub fn family(name: &str) -> &str {
    name.rsplit_once('_').filter(|(_, suffix)| suffix.parse::<u32>().is_ok()).map_or(name, |(stem, _)| stem)
}

impl Catalog {
    /// The id that a look would get, or why it would be refused.
    pub(crate) fn check(&self, look: &Look) -> Result<LookId, ArtError> {
        let refuse = |cause: String| ArtError::Look { name: look.name.clone(), cause };
        if let Some(fault) = look.fault() {
            return Err(refuse(fault));
        }
        let id = u16::try_from(self.entries.len())
            .map(LookId)
            .map_err(|_| refuse("is past the limit of 65,536 looks".into()))?;
        let mut others = look.parts.iter().map(|part| part.look).chain(look.low);
        if !others
            .all(|other| self.entries.get(other.index()).is_some_and(|other| other.look.parts.is_empty()))
        {
            return Err(refuse(
                "must have as its parts, and as its low form, earlier looks that have no parts".into(),
            ));
        }
        Ok(id)
    }

    /// Adds a look.
    pub fn add(&mut self, look: Look) -> Result<LookId, ArtError> {
        let id = self.check(&look)?;
        let all_sprites = || look.sprites.iter().chain(&look.shadows);
        // On the default tiles, a part is at most 46 px away for each tile or z, however it is turned.
        let parts =
            look.parts.iter().map(|part| self.reach(part.look).grown((46.0 * part.at.length()) as i32 + 1));
        let reach = all_sprites().map(Sprite::rect).chain(parts).fold(Rect::default(), Rect::union);
        let (first_sprite, edge) = (self.rects.len() as u32, shared_edge(&look));
        self.rects.extend(all_sprites().map(Sprite::rect));
        self.by_name.entry(look.name.clone()).or_insert(id);
        self.entries.push(Entry { look, first_sprite, reach, edge });
        Ok(id)
    }

    /// The look first added under this name.
    pub fn find(&self, name: &str) -> Option<LookId> {
        self.by_name.get(name).copied()
    }

    /// The user's looks that are of no built-in family, and no part of another.
    pub fn newcomers(&self) -> &[LookId] {
        &self.newcomers
    }

    /// Every look, in the order added.
    pub fn looks(&self) -> impl Iterator<Item = (LookId, &Look)> {
        self.entries.iter().enumerate().map(|(index, entry)| (LookId(index as u16), &entry.look))
    }

    /// Every sprite in the order of its id, with its look and the facing that it shows.
    pub fn sprites(&self) -> impl Iterator<Item = (LookId, Facing, &Sprite)> {
        self.looks().flat_map(|(id, look)| {
            let frames =
                look.sprites.iter().enumerate().map(|(at, sprite)| (at / look.frames.columns(), sprite));
            let all = frames.chain(look.shadows.iter().enumerate());
            all.map(move |(row, sprite)| (id, look.frames.facing(row), sprite))
        })
    }

    /// The first frame of a facing. Its other frames have the ids that follow.
    pub fn sprite(&self, look: LookId, facing: Facing) -> SpriteId {
        let Entry { look, first_sprite, .. } = self.entry(look);
        SpriteId(first_sprite + (look.frames.row(facing) * look.frames.columns()) as u32)
    }

    /// The shadow of a facing, if the look casts one.
    pub fn shadow(&self, look: LookId, facing: Facing) -> Option<SpriteId> {
        let Entry { look, first_sprite, .. } = self.entry(look);
        let row = look.frames.row(facing);
        (row < look.shadows.len()).then(|| SpriteId(first_sprite + (look.sprites.len() + row) as u32))
    }

    /// One of a look's frames.
    pub fn frame(&self, look: LookId, sprite: SpriteId) -> &Sprite {
        let Entry { look, first_sprite, .. } = self.entry(look);
        &look.sprites[(sprite.0 - first_sprite) as usize]
    }

    /// The pixels that a sprite covers, counted from its object's position.
    pub fn rect(&self, sprite: SpriteId) -> Rect {
        self.rects[sprite.0 as usize]
    }

    /// The pixels that any of a look's sprites, shadows or parts covers, counted from its object's position.
    pub fn reach(&self, look: LookId) -> Rect {
        self.entry(look).reach
    }

    /// How all of a look's frames are drawn.
    pub fn edge(&self, look: LookId) -> Edge {
        self.entry(look).edge
    }

    fn entry(&self, look: LookId) -> &Entry {
        &self.entries[look.index()]
    }
}

/// One way for all frames, so that an object does not change passes as it walks.
fn shared_edge(look: &Look) -> Edge {
    let has = |edge| look.sprites.iter().any(|sprite| sprite.edge() == edge);
    if look.layer.is_some() || look.stance != Stance::Upright {
        Edge::Soft
    } else if has(Edge::Soft) && matches!(look.footprint, Footprint::Box(_)) {
        // The order of centres says little about a long thing, so its core must write depth.
        Edge::SoftWithCore
    } else {
        [Edge::SoftWithCore, Edge::Soft].into_iter().find(|&edge| has(edge)).unwrap_or(Edge::Hard)
    }
}

impl LookId {
    /// Its place in [`Catalog::looks`].
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl Index<LookId> for Catalog {
    type Output = Look;

    fn index(&self, look: LookId) -> &Look {
        &self.entry(look).look
    }
}
