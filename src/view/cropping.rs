//! Crops each sprite in a dense crowd to the part that nearer ones leave showing.
//!
//! It trades the CPU's time for pixels, which pays only where the GPU is the CPU. The picture is
//! the same, except that two walkers at the very same depth, which have no right order, may swap.

use std::ops::Range;

use glam::{IVec2, Vec2};
use rayon::prelude::*;

use super::coverage::{Coverage, WORD};
use super::dresser::Scene;
use super::outfit::Pass;
use super::{Cropped, Instance, SpriteFrame, SpriteSpace};
use crate::art::MIP_LEVELS;
use crate::headroom::Headroom;
use crate::iso::Rect;

/// It is worth doing once sprites cover the screen this many times over.
const LEAST_OVERDRAW: f32 = 1.0;
/// And are at least this many pixels each: a smaller one costs more in setting up than in pixels.
const LEAST_AREA: f32 = 48.0;
/// Upright strips of the screen that are this wide are cropped in parallel.
const STRIP_PX: usize = 256;
/// Each is drawn in columns this wide, so that a tiling rasteriser finds a tile's triangles together.
const COLUMN_PX: usize = 64;
/// How many blended sprites covering waits for one that is not yet the nearest.
const MOST_LAG: usize = 32;

/// Working memory.
#[derive(Default)]
pub(super) struct Cropping {
    /// By level, and then by sprite.
    masks: [Vec<Mask>; MIP_LEVELS as usize],
    strips: Vec<Strip>,
    /// For blended sprites, whose order allows no strips.
    nearest_first: Vec<(u32, Instance)>,
    coverage: Coverage,
}

/// Working memory for one upright strip of the screen.
#[derive(Default)]
struct Strip {
    walkers: Vec<Instance>,
    /// Each one's distance, above its place in `walkers`.
    nearest_first: Vec<u64>,
    coverage: Coverage,
    columns: [Vec<Cropped>; STRIP_PX / COLUMN_PX],
}

/// A sprite's pixels, a word for each row. It has none if it is too large, or bends in the wind.
struct Mask {
    /// From its object's pixel.
    corner: IVec2,
    visible: Vec<u64>,
    opaque: Vec<u64>,
    /// Its look's share of its depth.
    rank: u32,
}

/// One frame's cropping.
struct Cutter<'a> {
    masks: &'a [Mask],
    screen: IVec2,
    space: SpriteSpace,
    diagonal_px: Vec2,
}

impl Cropping {
    /// Fills `frame.cropped`, if that is exact here and worth it. `area` is the walkers', in diagonals.
    pub fn crop_walkers(&mut self, scene: Scene, area: f32, frame: &mut SpriteFrame) {
        let walkers = || frame.batches.iter().map(|batch| &batch.walkers);
        let count = walkers().map(Vec::len).sum();
        let Some(cutter) = Cutter::new(&mut self.masks, scene, frame, count, area) else { return };
        let strips = (cutter.screen.x as usize).div_ceil(STRIP_PX);
        // Leaving out a neighbour only crops less, so half of the usual sprite will do.
        let reach = ((area / count as f32).sqrt() / 2.0 * Instance::TILE as f32) as i32;
        let edge = |strip: usize| match strip {
            0 => i32::MIN,
            _ if strip == strips => i32::MAX,
            _ => cutter.diagonal_at(strip * STRIP_PX),
        };
        self.strips.resize_with(strips, Strip::default);
        self.strips.par_iter_mut().enumerate().for_each(|(index, strip)| {
            strip.crop(&cutter, walkers(), edge(index)..edge(index + 1), reach);
        });
        frame.cropped.keep_room_for(count);
        let columns = self.strips.iter_mut().flat_map(|strip| &mut strip.columns);
        columns.for_each(|column| frame.cropped.append(column));
    }

    /// Likewise fills `frame.cropped_soft` from `frame.soft`.
    pub fn crop_soft(&mut self, scene: Scene, area: f32, frame: &mut SpriteFrame) {
        let count = frame.soft.len();
        let Some(cutter) = Cutter::new(&mut self.masks, scene, frame, count, area)
            .filter(|_| frame.soft.iter().all(|instance| instance.sprite & Instance::LEVEL != 0))
        else {
            return;
        };
        self.coverage.clear(cutter.screen);
        let stands = |instance: &&Instance| instance.sprite & (Instance::FLAT | Instance::OVERHEAD) == 0;
        // One that is blended later hides another only if it is nearer too, or a hard sprite could
        // come between them. So covering lags behind, and skips one that is out of order.
        self.nearest_first.keep_room_for(count);
        self.nearest_first.extend(frame.soft.iter().filter(stands).scan(0, |nearest, &instance| {
            *nearest = cutter.depth_of(instance).max(*nearest);
            Some((*nearest, instance))
        }));
        let (mut left, mut uncovering) = (self.nearest_first.len(), self.nearest_first.len());
        frame.cropped_soft.keep_room_for(count);
        for instance in frame.soft.iter().rev() {
            if !stands(&instance) {
                frame.cropped_soft.push(Cropped::new(*instance, Rect::default()));
                continue;
            }
            left -= 1;
            let nearest_left = self.nearest_first[left].0;
            while uncovering > left + 1 {
                let (_, later) = self.nearest_first[uncovering - 1];
                if cutter.depth_of(later) >= nearest_left {
                    cutter.cover(&mut self.coverage, later);
                } else if uncovering < left + MOST_LAG {
                    break;
                }
                uncovering -= 1;
            }
            frame.cropped_soft.extend(cutter.cut(&mut self.coverage, *instance));
        }
        self.nearest_first.clear();
        frame.cropped_soft.reverse();
    }
}

impl Strip {
    /// Crops the walkers whose x - y is in `own`, by each other and by those within `reach` of that.
    fn crop<'a>(
        &mut self,
        cutter: &Cutter,
        lists: impl Iterator<Item = &'a Vec<Instance>>,
        own: Range<i32>,
        reach: i32,
    ) {
        let near = own.start.saturating_sub(reach)..own.end.saturating_add(reach);
        self.walkers.clear();
        for walkers in lists {
            self.walkers.keep_room_for(walkers.len());
            self.walkers.extend(walkers.iter().filter(|walker| near.contains(&walker.diagonals.x)));
        }
        self.columns.iter_mut().for_each(|column| column.keep_room_for(self.walkers.len()));
        // Ties go by place, or two strips could each let the other's walker hide their own.
        let key = |(place, &walker)| u64::from(!cutter.depth_of(walker)) << 32 | place;
        self.nearest_first.keep_room_for(self.walkers.len());
        self.nearest_first.extend((0u64..).zip(&self.walkers).map(key));
        self.nearest_first.sort_unstable();
        self.coverage.clear(cutter.screen);
        for walker in self.nearest_first.drain(..).map(|key| self.walkers[key as u32 as usize]) {
            if own.contains(&walker.diagonals.x) {
                let Some(cropped) = cutter.cut(&mut self.coverage, walker) else { continue };
                let x = cutter.space.pixel_of(walker, cutter.diagonal_px).x;
                self.columns[x as usize % STRIP_PX / COLUMN_PX].push(cropped);
            }
            cutter.cover(&mut self.coverage, walker);
        }
    }
}

impl<'a> Cutter<'a> {
    /// `None` unless cropping `count` sprites of this `area` is exact and worth it.
    fn new(
        masks: &'a mut [Vec<Mask>],
        scene: Scene,
        frame: &SpriteFrame,
        count: usize,
        area: f32,
    ) -> Option<Self> {
        let (viewport, camera) = (scene.viewport, scene.viewport.camera);
        let diagonal_px = viewport.projection.half_tile() * camera.zoom as f32;
        // Only then does every processor put a sprite on the very same pixels.
        let is_exact = viewport.is_crisp()
            && camera.zoom <= 1.0
            && diagonal_px.to_array().iter().all(|px| px.log2().fract() == 0.0);
        let is_plain = !frame.walkers_fold && !scene.view.is_dusky() && scene.view.machinery.is_none();
        let worthwhile =
            (LEAST_OVERDRAW * camera.size.as_vec2().element_product()).max(LEAST_AREA * count as f32);
        (is_exact && is_plain && area * diagonal_px.element_product() >= worthwhile).then(|| {
            let masks = &mut masks[viewport.level() as usize];
            if masks.is_empty() {
                *masks = masks_of(scene);
            }
            Self { masks, screen: camera.size.as_ivec2(), space: frame.space, diagonal_px }
        })
    }

    /// An instance's x - y at a pixel's x.
    fn diagonal_at(&self, pixel: usize) -> i32 {
        ((pixel as f32 - self.space.origin_px.x) / self.diagonal_px.x * Instance::TILE as f32) as i32
    }

    fn depth_of(&self, instance: Instance) -> u32 {
        self.space.depth_steps(instance, self.mask_of(instance).0.rank)
    }

    /// `None` if it is wholly hidden.
    #[inline(always)]
    fn cut(&self, coverage: &mut Coverage, instance: Instance) -> Option<Cropped> {
        let (mask, corner) = self.mask_of(instance);
        let showing = if mask.visible.is_empty() {
            Rect::default()
        } else {
            coverage.showing(corner, &mask.visible)?
        };
        Some(Cropped::new(instance, showing))
    }

    #[inline(always)]
    fn cover(&self, coverage: &mut Coverage, instance: Instance) {
        let (mask, corner) = self.mask_of(instance);
        coverage.cover(corner, &mask.opaque);
    }

    /// Its mask, and the pixel at that one's corner.
    #[inline(always)]
    fn mask_of(&self, instance: Instance) -> (&'a Mask, IVec2) {
        let mask = &self.masks[instance.sprite_id().0 as usize];
        (mask, self.space.pixel_of(instance, self.diagonal_px) + mask.corner)
    }
}

fn masks_of(scene: Scene) -> Vec<Mask> {
    let (art, zoom) = (&scene.world.map.art, scene.viewport.camera.zoom as f32);
    let mut is_cropped = vec![false; art.looks().count()];
    for outfit in scene.outfits {
        is_cropped[outfit.look.index()] |=
            matches!(outfit.pass, Pass::Walker | Pass::Soft | Pass::SoftWithCore);
    }
    let masks = art.sprites().map(|(look, _, sprite)| {
        let fits =
            (sprite.rect().size().as_vec2() * zoom).cmple(Vec2::new(WORD as f32, u8::MAX.into())).all();
        let image = if fits && art[look].sway == 0.0 && is_cropped[look.index()] {
            sprite.color_at_level(scene.viewport.level())
        } else {
            Default::default()
        };
        let rows_from = |least_alpha: u8| {
            let bit = |bits: u64, pixel: &image::Rgba<u8>| bits << 1 | u64::from(pixel[3] >= least_alpha);
            image.rows().map(|row| row.rev().fold(0, bit)).collect()
        };
        Mask {
            corner: (sprite.rect().min.as_vec2() * zoom + 0.5).floor().as_ivec2(),
            visible: rows_from(1),
            opaque: rows_from(u8::MAX),
            rank: look.index() as u32 & 7,
        }
    });
    masks.collect()
}
