//! Makes the looks and kinds that show a map's pictures.

use glam::{DAffine2, IVec2, Vec4};

use super::files::Files;
use super::limits::{self, Budget};
use super::picture::{self, Picture};
use super::tilesets::{TileRef, Tilesets};
use super::{Result, animation};
use crate::art::{Catalog, Footprint, Frames, Look, LookId, Sprite, Stance};
use crate::iso::Rect;
use crate::map::{Kind, KindId, Kinds, Motion};

/// A picture's sprites, before it is known how they stand and in which layer.
pub struct Sprites {
    /// The frames of each piece.
    pieces: Vec<Vec<Sprite>>,
    ticks_per_frame: u16,
    /// The visible pixels, counted from the anchor.
    pub rect: Rect,
}

pub struct Looks {
    pub art: Catalog,
    pub kinds: Kinds,
    drawn: Budget,
    kept: Budget,
}

/// A tile's picture, with its animation.
pub fn tile_picture(
    tile: TileRef,
    pose: DAffine2,
    tint: Vec4,
    sets: &Tilesets,
    files: &mut Files,
) -> Result<Picture> {
    let mut picture = Picture::still(sets.cutout(tile, files)?, pose, tint);
    if let frames @ [_, ..] = sets.animation(tile) {
        let steps;
        (steps, picture.ticks_per_frame) = animation::even_steps(frames);
        picture.frames =
            steps.into_iter().map(|id| sets.cutout(tile.with_id(id), files)).collect::<Result<_>>()?;
    }
    Ok(picture)
}

impl Sprites {
    pub fn is_animated(&self) -> bool {
        self.pieces.iter().any(|frames| frames.len() > 1)
    }
}

impl Looks {
    pub fn new(art: Catalog, kinds: Kinds) -> Self {
        Self { art, kinds, drawn: limits::SPRITES_PX.budget(), kept: limits::SPRITES_PX.budget() }
    }

    /// Draws `part` of a picture, to be anchored on `origin`.
    pub fn draw(&mut self, picture: &Picture, part: Rect, origin: IVec2) -> Result<Sprites> {
        self.drawn.spend(part.area().saturating_mul(picture.frames.len() as u64))?;
        limits::REACH_PX
            .check((part.min - origin).abs().max((part.max - origin).abs()).max_element() as u64)?;
        let covered = |frames: &[Sprite]| frames.iter().map(Sprite::rect).fold(Rect::default(), Rect::union);
        let pieces = picture::pieces(part).map(|piece| picture.sprites(piece, origin));
        let pieces: Vec<_> = pieces.filter(|frames| !covered(frames).is_empty()).collect();
        let rect = pieces.iter().map(|frames| covered(frames)).fold(Rect::default(), Rect::union);
        Ok(Sprites { pieces, ticks_per_frame: picture.ticks_per_frame, rect })
    }

    /// Adds a look and a kind for each piece.
    pub fn add(&mut self, sprites: &Sprites, stance: Stance, layer: u32) -> Result<Vec<(LookId, KindId)>> {
        let layer = Some(layer.try_into().map_err(|_| "it is past the limit of 65,536 layers; use fewer")?);
        let each = sprites.pieces.iter().map(|frames| {
            self.kept.spend(frames.iter().map(|frame| frame.rect().area()).sum())?;
            let timing =
                Frames { idle: frames.len() as u8, idle_ticks: sprites.ticks_per_frame, ..Frames::SINGLE };
            self.push(Look { stance, layer, frames: timing, sprites: frames.clone(), ..unseen("tile") }, None)
        });
        each.collect()
    }

    /// Adds a kind that is only felt.
    pub fn add_wall(&mut self, body: Footprint) -> Result<KindId> {
        self.push(unseen("collision shape"), Some(body)).map(|(_, kind)| kind)
    }

    fn push(&mut self, look: Look, body: Option<Footprint>) -> Result<(LookId, KindId)> {
        let too_many =
            |cause: &dyn std::error::Error| format!("{cause}; use fewer different tiles and layers");
        let name = look.name.clone();
        let look = self.art.add(look).map_err(|cause| too_many(&cause))?;
        let kind = self.kinds.add(Kind { body, ..Kind::new(name, look, Motion::Still) });
        Ok((look, kind.map_err(|cause| too_many(&cause))?))
    }
}

fn unseen(name: &str) -> Look {
    Look::new(name, Sprite::new(&Default::default(), IVec2::ZERO), Footprint::Circle(0.5), 0.0)
}
