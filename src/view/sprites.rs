//! Turns the regions in view into instances.
//!
//! Instances are built in array order, which the cache likes, and then copied out by walking the
//! region's depth list. Only the blended ones are sorted.

use rayon::prelude::*;

use super::cropping::Cropping;
use super::dresser::{Dressed, Dresser, Scene};
use super::outfit::Pass;
use super::{Instance, SpriteBatch, SpriteFrame, floating};
use crate::headroom::Headroom;
use crate::iso::{REGION_TILES, RegionCoord};
use crate::world::Region;

/// One band for each tile of depth that a region spans, and spares for movers just outside it.
const BANDS: usize = 256;

/// A region's slots are dealt into bins: the walkers' bands from the nearest, and then one for each pass.
const BINS: usize = BANDS + Pass::COUNT;

/// Walkers outrun their list's repairs. Once they cover the ground this many times over, putting
/// them in bands of depth saves the GPU more than it costs.
const BAND_OVERDRAW: f32 = 2.0;

/// Working memory.
#[derive(Default)]
pub(super) struct Sprites {
    /// `None` for a real GPU.
    pub cropping: Option<Cropping>,
    workers: Vec<Worker>,
    soft: Vec<(u16, Instance)>,
}

/// Working memory for one run of regions.
#[derive(Default)]
struct Worker {
    /// By slot.
    instances: Vec<Instance>,
    bins: Vec<u16>,
    /// Slots, by bin and then as the depth list has them.
    order: Vec<u32>,
    soft: Vec<(u16, Instance)>,
    visible: usize,
    movers_visible: usize,
    /// Of each pass's sprites, in diagonals.
    areas: [f32; Pass::COUNT],
}

impl Sprites {
    pub fn compose(&mut self, scene: Scene, nearest_first: &[RegionCoord], frame: &mut SpriteFrame) {
        let runs = 4 * rayon::current_num_threads();
        self.workers.resize_with(runs, Worker::default);
        frame.batches.resize_with(runs, SpriteBatch::default);
        (&mut self.workers, &mut frame.batches).into_par_iter().enumerate().for_each(
            |(run, (worker, batch))| {
                let coords =
                    &nearest_first[nearest_first.len() * run / runs..nearest_first.len() * (run + 1) / runs];
                (worker.visible, worker.areas) = Default::default();
                worker.movers_visible = 0;
                batch.walkers.clear();
                batch.plants.clear();
                batch.scenery.clear();
                for region in coords.iter().filter_map(|&coord| scene.world.regions.get(coord)) {
                    worker.emit(scene, region, batch);
                }
            },
        );
        frame.visible = self.workers.iter().map(|worker| worker.visible).sum();
        frame.movers_visible = self.workers.iter().map(|worker| worker.movers_visible).sum();
        self.soft.keep_room_for(self.workers.iter().map(|worker| worker.soft.len()).sum::<usize>() + 64);
        self.workers.iter_mut().for_each(|worker| self.soft.append(&mut worker.soft));
        self.soft.extend(floating::instances(scene));
        self.soft.par_sort_unstable_by_key(|&(layer, Instance { diagonals, sprite, base, .. })| {
            (layer, diagonals.y, base, diagonals.x, sprite)
        });
        frame.soft.clear();
        frame.soft.keep_room_for(self.soft.len() + 64);
        frame.soft.extend(self.soft.drain(..).map(|(_, instance)| instance));

        frame.cropped.clear();
        frame.cropped_soft.clear();
        if let Some(cropping) = &mut self.cropping {
            let area =
                |pass: Pass| self.workers.iter().map(|worker| worker.areas[pass as usize]).sum::<f32>();
            cropping.crop_walkers(scene, area(Pass::Walker), frame);
            cropping.crop_soft(scene, area(Pass::Soft) + area(Pass::SoftWithCore), frame);
        }

        let outlined = scene.view.outlined.and_then(|id| scene.world.regions.locate(id));
        let dressed =
            outlined.and_then(|(index, slot)| Dresser::new(scene, &scene.world.regions()[index]).dress(slot));
        frame.silhouette =
            dressed.filter(|dressed| dressed.outfit.pass == Pass::Walker).map(|dressed| dressed.instance);
        frame.screening.clear();
        if let Some(walker) = frame.silhouette {
            let (art, px_per_unit) =
                (&scene.world.map.art, scene.viewport.projection.half_tile() / Instance::TILE as f32);
            let pixels = |instance: Instance| {
                art.rect(instance.sprite_id())
                    .shifted((instance.diagonals.as_vec2() * px_per_unit).as_ivec2())
            };
            let screens = |other: &&Instance| {
                other.sprite & (Instance::LEVEL | Instance::FLAT | Instance::CLOUD) == Instance::LEVEL
                    && pixels(**other).overlaps(pixels(walker))
            };
            frame.screening.extend(frame.soft.iter().filter(screens));
        }
    }
}

impl Worker {
    fn emit(&mut self, scene: Scene, region: &Region, batch: &mut SpriteBatch) {
        let len = region.objects().len();
        if self.instances.len() < len {
            self.instances.resize(len + len / 2, Instance::default());
            self.bins.resize(len + len / 2, 0);
            self.order.resize(len + len / 2, 0);
        }
        let dresser = Dresser::new(scene, region);
        let nearest = scene.viewport.region_middle(region.coord).y - scene.origin.y + BANDS as i32 / 2;
        let mut counts = [0; BINS];
        let areas = if dresser.is_plain() {
            self.build::<true>(&dresser, nearest, &mut counts)
        } else {
            self.build::<false>(&dresser, nearest, &mut counts)
        };
        let visible = len - counts[bin_of(Pass::Hidden)] as usize;
        if visible == 0 {
            return;
        }
        self.visible += visible;
        let is_shown = |&&bin: &&u16| bin != bin_of(Pass::Hidden) as u16;
        self.movers_visible += self.bins[region.movers()].iter().filter(is_shown).count();
        self.areas.iter_mut().zip(areas).for_each(|(total, area)| *total += area);

        let ground = dresser.screen_area().min(2.0 * REGION_TILES.pow(2) as f32);
        let ends = self.walk(region, counts, areas[Pass::Walker as usize] > BAND_OVERDRAW * ground);
        let slots = |pass| &self.order[ends[bin_of(pass) - 1] as usize..ends[bin_of(pass)] as usize];
        let instance = |&slot: &u32| self.instances[slot as usize];
        for (list, slots) in [
            (&mut batch.walkers, &self.order[..ends[BANDS - 1] as usize]),
            (&mut batch.plants, slots(Pass::Plant)),
            (&mut batch.scenery, slots(Pass::Scenery)),
        ] {
            // Room for the whole region, so that a crowd drifting into view allocates nothing.
            list.keep_room_for(len);
            list.extend(slots.iter().map(instance));
        }
        batch.scenery.extend(slots(Pass::SoftWithCore).iter().map(instance));
        let layer = |&slot: &u32| scene.outfits[region.traits[slot as usize].kind.index()].layer;
        let soft = slots(Pass::Soft).iter().chain(slots(Pass::SoftWithCore));
        self.soft.keep_room_for(len);
        self.soft.extend(soft.map(|slot| (layer(slot), instance(slot))));
    }

    /// Fills `instances` and `bins`, and counts each bin. It gives each pass's area.
    #[inline(never)]
    fn build<const PLAIN: bool>(
        &mut self,
        dresser: &Dresser,
        nearest: i32,
        counts: &mut [u32; BINS],
    ) -> [f32; Pass::COUNT] {
        let (mut areas, mut walker_area) = ([0.0; Pass::COUNT], 0.0);
        let len = dresser.len();
        let (instances, bins) = (&mut self.instances[..len], &mut self.bins[..len]);
        dresser.dress_each::<PLAIN>(
            #[inline(always)]
            |slot, dressed| {
                let mut bin = bin_of(Pass::Hidden);
                if let Some(Dressed { outfit, instance }) = dressed {
                    instances[slot] = instance;
                    if outfit.pass == Pass::Walker {
                        bin = (nearest - (instance.diagonals.y >> Instance::TILE.ilog2())) as usize % BANDS;
                        walker_area += outfit.area;
                    } else {
                        bin = bin_of(outfit.pass);
                        areas[outfit.pass as usize] += outfit.area;
                    }
                }
                bins[slot] = bin as u16;
                counts[bin] += 1;
            },
        );
        areas[Pass::Walker as usize] = walker_area;
        areas
    }

    /// Fills `order` bin by bin, each in the order of the depth list. It gives where each bin ends.
    #[inline(never)]
    fn walk(&mut self, region: &Region, mut counts: [u32; BINS], is_banded: bool) -> [u32; BINS] {
        // With no bands, all walkers go in the last.
        let first_bin = if is_banded { 0 } else { BANDS - 1 };
        counts[first_bin] += counts[..first_bin].iter_mut().map(std::mem::take).sum::<u32>();
        let mut total = 0;
        let ends = counts.map(|count| {
            total += count;
            total
        });
        let (mut fronts, mut backs): ([u32; BINS], _) =
            (std::array::from_fn(|bin| ends[bin] - counts[bin]), ends);
        let (bins, order) = (&self.bins[..], &mut self.order[..]);
        let bin = |slot: u32| usize::from(bins[slot as usize]).max(first_bin);
        for [near, far] in region.depth_list().walk_inward() {
            // The middle node of an odd list comes as both, and goes to one place.
            let (front, back) = (&mut fronts[bin(near)], &mut backs[bin(far)]);
            *back -= 1;
            (order[*front as usize], order[*back as usize]) = (near, far);
            *front += 1;
        }
        ends
    }
}

const fn bin_of(pass: Pass) -> usize {
    BANDS + pass as usize
}
