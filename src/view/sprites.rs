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
    passes: Vec<Pass>,
    soft: Vec<(u16, Instance)>,
    visible: usize,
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
                batch.walkers.clear();
                batch.plants.clear();
                batch.scenery.clear();
                for region in coords.iter().filter_map(|&coord| scene.world.regions.get(coord)) {
                    worker.emit(scene, region, batch);
                }
            },
        );
        frame.visible = self.workers.iter().map(|worker| worker.visible).sum();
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
            self.passes.resize(len + len / 2, Pass::Hidden);
        }
        let dresser = Dresser::new(scene, region);
        let mut bands = [0u32; BANDS];
        let areas = if dresser.is_plain() {
            self.build::<true>(&dresser, len, &mut bands)
        } else {
            self.build::<false>(&dresser, len, &mut bands)
        };
        if areas == [0.0; Pass::COUNT] {
            return;
        }
        self.areas.iter_mut().zip(areas).for_each(|(total, area)| *total += area);
        let (instances, passes) = (&self.instances[..len], &self.passes[..len]);

        // With no bands, everything goes through one.
        let ground = dresser.screen_area().min(2.0 * REGION_TILES.pow(2) as f32);
        let band_mask = if areas[Pass::Walker as usize] > BAND_OVERDRAW * ground { BANDS - 1 } else { 0 };
        let nearest = scene.viewport.region_middle(region.coord).y - scene.origin.y + BANDS as i32 / 2;
        let mut end = batch.walkers.len();
        let mut next = [end; BANDS];
        for depth in (nearest - BANDS as i32..nearest).rev() {
            if band_mask != 0 {
                next[depth as usize % BANDS] = end;
            }
            end += bands[depth as usize % BANDS] as usize;
        }
        // Room for the whole region, so that a crowd drifting into view allocates nothing.
        batch.walkers.keep_room_for(len);
        batch.plants.keep_room_for(len);
        batch.scenery.keep_room_for(len);
        self.soft.keep_room_for(len);
        batch.walkers.resize(end, Instance::default());

        region.depth_list().warm();
        for slot in region.depth_list().walk() {
            let (instance, pass) = (instances[slot], passes[slot]);
            if pass == Pass::Walker {
                let place = &mut next[band(instance) & band_mask];
                batch.walkers[*place] = instance;
                *place += 1;
                continue;
            }
            match pass {
                Pass::Hidden | Pass::Walker => {}
                Pass::Plant => batch.plants.push(instance),
                Pass::Scenery => batch.scenery.push(instance),
                Pass::Soft | Pass::SoftWithCore => {
                    batch.scenery.extend((pass == Pass::SoftWithCore).then_some(instance));
                    self.soft.push((scene.outfits[region.traits[slot].kind.index()].layer, instance));
                }
            }
        }
    }

    /// Fills the scratch arrays and counts the walkers in each band. It gives each pass's area.
    fn build<const PLAIN: bool>(
        &mut self,
        dresser: &Dresser,
        len: usize,
        bands: &mut [u32; BANDS],
    ) -> [f32; Pass::COUNT] {
        let (mut areas, mut walker_area, mut visible) = ([0.0; Pass::COUNT], 0.0, 0);
        let slots = self.instances[..len].iter_mut().zip(&mut self.passes[..len]);
        for ((built, pass), dressed) in slots.zip(dresser.dress_all::<PLAIN>()) {
            *pass = Pass::Hidden;
            let Some(Dressed { outfit, instance }) = dressed else { continue };
            (*built, *pass, visible) = (instance, outfit.pass, visible + 1);
            if outfit.pass == Pass::Walker {
                bands[band(instance)] += 1;
                walker_area += outfit.area;
            } else {
                areas[outfit.pass as usize] += outfit.area;
            }
        }
        (self.visible, areas[Pass::Walker as usize]) = (self.visible + visible, walker_area);
        areas
    }
}

fn band(instance: Instance) -> usize {
    (instance.diagonals.y >> Instance::TILE.ilog2()) as usize % BANDS
}
