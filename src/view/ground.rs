//! Decides what to paint into the wrapped texture: what has scrolled in, and what is out of date.

use glam::IVec2;

use super::scroll::Wrap;
use super::stamps::Stamps;
use super::terrain_slots::TerrainSlots;
use super::{GroundFrame, Patch, Viewport};
use crate::iso::{Rect, Rotation};
use crate::map::Backdrop;
use crate::world::{GroundChange, World};

/// Ground that is out of date is repainted at about one part in this many of the screen a frame.
const CATCH_UP_FRAMES: u64 = 6;

/// Past this many separate stale rectangles, one that covers them all is cheaper.
const MOST_STALE: usize = 64;

/// What the wrapped texture holds.
pub(super) struct Ground {
    max_texture_px: u32,
    painted: Option<Painted>,
    /// Painted texels that are out of date, with the most urgent last.
    stale: Vec<Rect>,
    to_paint: Vec<Rect>,
    changes_seen: u64,
    stamps: Stamps,
    terrain: TerrainSlots,
}

#[derive(Clone, Copy)]
struct Painted {
    wrap: Wrap,
    rotation: Rotation,
    texels: Rect,
}

impl Ground {
    pub fn new(max_texture_px: u32) -> Self {
        Self {
            max_texture_px,
            painted: None,
            stale: Vec::new(),
            to_paint: Vec::new(),
            changes_seen: 0,
            stamps: Stamps::default(),
            terrain: TerrainSlots::default(),
        }
    }

    pub fn forget(&mut self) {
        self.painted = None;
    }

    pub fn compose(&mut self, world: &World, viewport: &Viewport, complete: bool, frame: &mut GroundFrame) {
        for patches in [&mut frame.carried, &mut frame.strips, &mut frame.decals, &mut frame.shadows] {
            patches.clear();
        }
        frame.terrain.clear();
        (frame.settled, frame.highest) = (true, 0.0);
        let has_terrain = world.map.backdrop == Backdrop::Sea;
        if !has_terrain && world.map.source.is_none() && world.ground_changes.count() == 0 {
            return;
        }

        let wrap = Wrap::new(viewport, self.max_texture_px);
        let now = Painted { wrap, rotation: viewport.camera.rotation, texels: wrap.needed(viewport) };
        let kept = self.keep_what_fits(now, frame);
        self.note_changes(world, viewport, wrap, kept);
        self.to_paint.clear();
        self.to_paint.extend(now.texels.without(kept));
        self.catch_up(kept, if complete { u64::MAX } else { now.texels.area() / CATCH_UP_FRAMES });

        if has_terrain {
            self.terrain.fit(world, viewport, wrap.canvas(now.texels), frame);
        }
        for &texels in &self.to_paint {
            if has_terrain {
                self.terrain.fetch(world, viewport, wrap.canvas(texels), frame);
            }
            let strips = wrap.pieces(texels).map(|(piece, place)| Patch::new(place, wrap.canvas(piece).min));
            frame.strips.extend(strips);
            self.stamps.gather(world, viewport, wrap, texels, frame);
        }
        (frame.texture_size, frame.level) = (wrap.size.as_uvec2(), wrap.level);
        (frame.quads, frame.settled) = (wrap.quads(viewport), self.stale.is_empty());
    }

    /// The texels that already show something. After a change of level they are the old picture,
    /// resampled, and all stale.
    fn keep_what_fits(&mut self, now: Painted, frame: &mut GroundFrame) -> Rect {
        let fits = |last: &Painted| last.wrap.size == now.wrap.size && last.rotation == now.rotation;
        let Some(last) = self.painted.replace(now).filter(fits) else { return Rect::default() };
        if last.wrap == now.wrap {
            return last.texels.intersection(now.texels);
        }
        let kept = now.wrap.texels_touching(last.wrap.canvas(last.texels)).grown(-1).intersection(now.texels);
        let last_lap = last.wrap.size << last.wrap.level;
        let carry = |(piece, place)| {
            let canvas = now.wrap.canvas(piece).min;
            Patch { source: canvas.rem_euclid(last_lap), ..Patch::new(place, canvas) }
        };
        frame.carried.extend(now.wrap.pieces(kept).map(carry));
        frame.last_level = last.wrap.level;
        self.stale.clear();
        self.stale.push(kept);
        kept
    }

    fn note_changes(&mut self, world: &World, viewport: &Viewport, wrap: Wrap, kept: Rect) {
        let seen = std::mem::replace(&mut self.changes_seen, world.ground_changes.count());
        let Some(changes) = world.ground_changes.since(seen) else { return self.stale.push(kept) };
        let art = &world.map.art;
        let damage = changes.map(|change| match change {
            GroundChange::Scenery(look, position) => {
                art.reach(look).shifted(viewport.anchor(position, world.ground_z(position)))
            }
            GroundChange::Tiles(tiles) => {
                let (ground, reach) =
                    (viewport.rect_around(tiles).grown(TerrainSlots::WARP_PX), world.widest_reach);
                let lift = IVec2::Y * viewport.lift_px(world.highest_ground);
                Rect {
                    min: ground.min - lift + reach.min.min(IVec2::ZERO),
                    max: ground.max + reach.max.max(IVec2::ZERO),
                }
            }
        });
        self.stale
            .extend(damage.map(|canvas| wrap.texels_touching(canvas)).filter(|texels| texels.overlaps(kept)));
        if self.stale.len() > MOST_STALE {
            let all = self.stale.drain(..).fold(Rect::default(), Rect::union);
            self.stale.push(all);
        }
    }

    /// Moves about `budget` stale texels to the list to paint, with no texel on it twice.
    fn catch_up(&mut self, kept: Rect, mut budget: u64) {
        self.stale.retain_mut(|texels| {
            *texels = texels.intersection(kept);
            !texels.is_empty()
        });
        while budget > 0
            && let Some(texels) = self.stale.pop()
        {
            let rows = budget.div_ceil(texels.size().x as u64).min(texels.size().y as u64);
            let band = Rect::sized(texels.min, texels.size().with_y(rows as i32));
            budget = budget.saturating_sub(band.area());
            self.to_paint.push(band);
            self.stale.push(texels);
            for index in (0..self.stale.len()).rev() {
                if self.stale[index].overlaps(band) {
                    let rest = self.stale.remove(index).without(band);
                    self.stale.extend(rest);
                }
            }
        }
    }
}
