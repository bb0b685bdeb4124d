//! Crops each walker in a dense crowd to the part that nearer ones leave showing.
//!
//! It trades the CPU's time for pixels, which pays only where the GPU is the CPU. The picture is
//! the same: a bit for each pixel of the screen says whether a nearer walker has covered it.

use glam::{IVec2, Vec2};
use rayon::prelude::*;

use super::dresser::Scene;
use super::{Cropped, Instance, SpriteFrame};
use crate::art::MIP_LEVELS;
use crate::headroom::Headroom;
use crate::iso::Rect;

/// It is worth doing once walkers cover the screen this many times over.
const LEAST_OVERDRAW: f32 = 2.5;

/// And are at least this many pixels each: a smaller one costs more in setting up than in pixels.
const LEAST_AREA: f32 = 256.0;

/// A sprite's row is one word, and the screen is kept in strips as wide.
const WORD: i32 = 64;

/// Working memory.
#[derive(Default)]
pub(super) struct Cropping {
    /// By level, and then by sprite.
    masks: [Vec<Mask>; MIP_LEVELS as usize],
    nearest_first: Vec<(u32, Instance)>,
    /// Strip after strip, each from top to bottom, with a spare strip on either side.
    covered: Vec<u64>,
}

/// A hard sprite's opaque pixels.
struct Mask {
    /// From its object's pixel.
    corner: IVec2,
    /// Empty for a sprite that is too large, or that bends in the wind.
    rows: Vec<u64>,
    /// Its look's share of its depth.
    rank: u32,
}

impl Cropping {
    /// Fills `frame.cropped`, if that is exact here and worth it. `covered` is the walkers' area in diagonals.
    pub fn crop(&mut self, scene: Scene, covered: f32, frame: &mut SpriteFrame) {
        let (viewport, space) = (scene.viewport, frame.space);
        let (size, level) = (viewport.camera.size.as_ivec2(), viewport.level());
        let diagonal_px = viewport.projection.half_tile() * viewport.camera.zoom as f32;
        // Only then does every processor put a sprite on the very same pixels.
        let is_exact = viewport.is_crisp()
            && viewport.camera.zoom <= 1.0
            && diagonal_px.to_array().iter().all(|px| px.log2().fract() == 0.0);
        let worthwhile =
            (LEAST_OVERDRAW * size.as_vec2().element_product()).max(LEAST_AREA * frame.visible as f32);
        if !is_exact
            || frame.walkers_fold
            || scene.view.is_dusky()
            || scene.view.machinery.is_some()
            || covered * diagonal_px.element_product() < worthwhile
        {
            return;
        }
        let masks = &mut self.masks[level as usize];
        if masks.is_empty() {
            *masks = masks_at(scene, level);
        }

        let walkers = frame.batches.iter().flat_map(|batch| &batch.walkers);
        self.nearest_first.keep_room_for(frame.visible);
        self.nearest_first.extend(
            walkers.map(|&walker| {
                (space.depth_steps(walker, masks[walker.sprite_id().0 as usize].rank), walker)
            }),
        );
        self.nearest_first.par_sort_unstable_by_key(|&(depth, _)| std::cmp::Reverse(depth));
        self.covered.clear();
        self.covered.resize(((size.x / WORD + 3) * size.y) as usize, 0);
        frame.cropped.keep_room_for(frame.visible);
        for (_, instance) in self.nearest_first.drain(..) {
            let mask = &masks[instance.sprite_id().0 as usize];
            let corner = space.pixel_of(instance, diagonal_px) + mask.corner;
            let showing = if mask.rows.is_empty() {
                Some(Rect::default())
            } else {
                cover(&mut self.covered, size, corner, &mask.rows)
            };
            frame.cropped.extend(showing.map(|part| Cropped {
                instance,
                corner: part.min.as_u8vec2(),
                size: part.size().as_u8vec2(),
            }));
        }
    }
}

/// Marks a mask's pixels as covered, and gives the rectangle of it around those that were not yet.
fn cover(covered: &mut [u64], screen: IVec2, corner: IVec2, rows: &[u64]) -> Option<Rect> {
    let (top, bottom) = (corner.y.max(0), (corner.y + rows.len() as i32).min(screen.y));
    if top >= bottom || corner.x <= -WORD || corner.x >= screen.x {
        return None;
    }
    let (strip, shift) = (corner.x.div_euclid(WORD) + 1, corner.x.rem_euclid(WORD) as u32);
    let (left, right) = covered[(strip * screen.y + top) as usize..].split_at_mut(screen.y as usize);
    let rows = &rows[(top - corner.y) as usize..(bottom - corner.y) as usize];
    let (mut columns, mut first_row, mut last_row) = (0, i32::MAX, 0);
    for (y, ((&row, left), right)) in (top - corner.y..).zip(rows.iter().zip(left).zip(right)) {
        let showing = row & !(*left >> shift | *right << 1 << (63 - shift));
        (*left, *right) = (*left | row << shift, *right | row >> 1 >> (63 - shift));
        columns |= showing;
        if showing != 0 {
            (first_row, last_row) = (first_row.min(y), y);
        }
    }
    let min = IVec2::new(columns.trailing_zeros() as i32, first_row);
    (columns != 0).then(|| Rect { min, max: IVec2::new(WORD - columns.leading_zeros() as i32, last_row + 1) })
}

fn masks_at(scene: Scene, level: u32) -> Vec<Mask> {
    let (art, zoom) = (&scene.world.map.art, scene.viewport.camera.zoom as f32);
    let is_walker = |look| {
        scene.outfits.iter().any(|outfit| outfit.look == look && outfit.pass == super::outfit::Pass::Walker)
    };
    let masks = art.sprites().map(|(look, _, sprite)| {
        let fits =
            (sprite.rect().size().as_vec2() * zoom).cmple(Vec2::new(WORD as f32, u8::MAX.into())).all();
        let image = if fits && art[look].sway == 0.0 && is_walker(look) {
            sprite.color_at_level(level)
        } else {
            Default::default()
        };
        let bits = |row: image::buffer::Pixels<_>| {
            row.rev().fold(0, |bits, pixel: &image::Rgba<u8>| bits << 1 | u64::from(pixel[3] > 0))
        };
        let corner = (sprite.rect().min.as_vec2() * zoom + 0.5).floor().as_ivec2();
        Mask { corner, rows: image.rows().map(bits).collect(), rank: look.index() as u32 & 7 }
    });
    masks.collect()
}
