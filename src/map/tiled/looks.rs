//! Makes the looks and kinds that show a map's pictures.

use glam::{DAffine2, IVec2, Vec4};
use rustc_hash::FxHashMap;

use super::files::SourceFiles;
use super::height::Height;
use super::limits::{self, Budget};
use super::picture::{self, PosedImage};
use super::picture_shape::Solid;
use super::squares::SQUARES;
use super::tilesets::{TileRef, Tilesets};
use super::{Result, animation};
use crate::art::{Catalog, Footprint, Frames, Look, LookId, Role, Sprite, Stance};
use crate::iso::Rect;
use crate::map::{Kind, KindId, Kinds, Motion};

/// A picture's sprites, before it is known how they stand and in which layer.
pub struct DrawnPieces {
    /// The frames of each piece.
    pieces: Vec<Vec<Sprite>>,
    ticks_per_frame: u16,
    /// The visible pixels, counted from the anchor.
    pub rect: Rect,
}

/// How a picture stands at its object's position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct LookGeometry {
    pub solid: Solid,
    pub base: Height,
    /// Whether a click on it walks there.
    pub is_floor: bool,
    /// To the point of the ground by which it is ordered in its layer.
    pub order_offset: IVec2,
}

pub struct Looks {
    pub art: Catalog,
    pub kinds: Kinds,
    drawn: Budget,
    kept: Budget,
    /// Kinds that are only felt, by their size in squares and their height.
    solids: FxHashMap<(IVec2, Height), KindId>,
}

/// A tile's picture, with its animation.
pub fn tile_picture(
    tile: TileRef,
    pose: DAffine2,
    tint: Vec4,
    sets: &Tilesets,
    files: &mut SourceFiles,
) -> Result<PosedImage> {
    let mut picture = PosedImage::still(sets.cutout(tile, files)?, pose, tint);
    if let frames @ [_, ..] = sets.animation(tile) {
        let steps;
        (steps, picture.ticks_per_frame) = animation::even_steps(frames);
        picture.frames =
            steps.into_iter().map(|id| sets.cutout(tile.with_id(id), files)).collect::<Result<_>>()?;
    }
    Ok(picture)
}

impl DrawnPieces {
    pub fn is_animated(&self) -> bool {
        self.pieces.iter().any(|frames| frames.len() > 1)
    }
}

impl LookGeometry {
    /// The units of `order_offset` in one tile.
    pub const UNITS: f64 = 65536.0;

    pub fn on_ground(solid: Solid) -> Self {
        Self { solid, base: Height::ZERO, is_floor: false, order_offset: IVec2::ZERO }
    }

    /// Whether it stands on the ground, and no wider than a cell.
    pub fn stands_in_one_cell(self) -> bool {
        let is_block = self.is_floor && matches!(self.solid, Solid::Box { .. });
        self.base == Height::ZERO && (self.solid == Solid::Post || is_block)
    }

    /// A look with no picture yet.
    fn look(self) -> Look {
        let order_offset = (self.order_offset.as_dvec2() / Self::UNITS).extend(-self.base.z()).as_vec3();
        let role = if self.is_floor { Role::Floor } else { Role::Thing };
        let look = Look { order_offset, role, ..unseen("tile") };
        match self.solid {
            Solid::Flat => Look { stance: Stance::Flat, ..look },
            Solid::Overhead => Look { stance: Stance::Overhead, ..look },
            Solid::Post => look,
            Solid::Box { size, height, .. } => {
                let footprint = Footprint::Box(size.as_vec2() / Solid::UNITS as f32);
                Look { footprint, height: height.z() as f32, ..look }
            }
        }
    }
}

impl Looks {
    pub fn new(art: Catalog, kinds: Kinds) -> Self {
        Self {
            art,
            kinds,
            drawn: limits::SPRITES_PX.budget(),
            kept: limits::SPRITES_PX.budget(),
            solids: FxHashMap::default(),
        }
    }

    /// Draws `part` of a picture, to be anchored on `origin`.
    pub fn draw(&mut self, picture: &PosedImage, part: Rect, origin: IVec2) -> Result<DrawnPieces> {
        self.drawn.spend(part.area().saturating_mul(picture.frames.len() as u64))?;
        limits::REACH_PX
            .check((part.min - origin).abs().max((part.max - origin).abs()).max_element() as u64)?;
        let covered = |frames: &[Sprite]| frames.iter().map(Sprite::rect).fold(Rect::default(), Rect::union);
        let pieces = picture::pieces(part).map(|piece| picture.sprites(piece, origin));
        let pieces: Vec<_> = pieces.filter(|frames| !covered(frames).is_empty()).collect();
        let rect = pieces.iter().map(|frames| covered(frames)).fold(Rect::default(), Rect::union);
        Ok(DrawnPieces { pieces, ticks_per_frame: picture.ticks_per_frame, rect })
    }

    /// Adds a look and a kind for each piece.
    pub fn add(
        &mut self,
        sprites: &DrawnPieces,
        geometry: LookGeometry,
        layer: u32,
    ) -> Result<Vec<(LookId, KindId)>> {
        let layer = Some(layer.try_into().map_err(|_| "it is past the limit of 65,536 layers; use fewer")?);
        let each = sprites.pieces.iter().map(|frames| {
            self.kept.spend(frames.iter().map(|frame| frame.rect().area()).sum())?;
            let timing =
                Frames { idle: frames.len() as u8, idle_ticks: sprites.ticks_per_frame, ..Frames::SINGLE };
            self.push(Look { layer, frames: timing, sprites: frames.clone(), ..geometry.look() }, None)
        });
        each.collect()
    }

    /// An unseen kind that stops walkers, of a size in squares.
    pub fn barrier(&mut self, size: IVec2) -> Result<KindId> {
        // The engine takes a body with no height for a barrier.
        self.support(size, Height::ZERO)
    }

    /// An unseen kind that carries walkers, of a size in squares.
    pub fn support(&mut self, size: IVec2, height: Height) -> Result<KindId> {
        if let Some(&known) = self.solids.get(&(size, height)) {
            return Ok(known);
        }
        let body = Footprint::Box(size.as_vec2() / SQUARES as f32);
        let look = match height {
            Height::ZERO => unseen("collision shape"),
            _ => Look { height: height.z() as f32, role: Role::Floor, ..unseen("raised floor") },
        };
        let (_, kind) = self.push(look, Some(body))?;
        self.solids.insert((size, height), kind);
        Ok(kind)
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
