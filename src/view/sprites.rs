//! Turns the regions in view into instances.
//!
//! Instances are built in array order, which the cache likes, and then copied out by walking the
//! region's depth list. Only the blended ones are sorted.

use glam::{IVec2, Mat2, Vec2};
use rayon::prelude::*;

use super::outfit::{Outfit, Pass};
use super::{Instance, SpriteBatch, SpriteFrame, SpriteSpace, Viewport, floating};
use crate::art::Footprint;
use crate::headroom::Headroom;
use crate::iso::{REGION_TILES, RegionCoord};
use crate::world::{Region, World};

/// One band for each tile of depth that a region spans, and spares for movers just outside it.
const BANDS: usize = 256;

/// Movers outrun their list's repairs. Once they cover the ground this many times over, putting
/// them in bands of depth saves the GPU more than it costs.
const BAND_OVERDRAW: f32 = 2.0;

#[derive(Default)]
pub(super) struct Sprites {
    outfits: Vec<Outfit>,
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
    visible_movers: usize,
}

/// What all regions share in a frame.
struct Scene<'a> {
    viewport: &'a Viewport,
    outfits: &'a [Outfit],
    origin: IVec2,
    /// The screen's corners, in diagonals from the origin.
    screen: [Vec2; 2],
    blend: f32,
    ticks: u32,
}

impl Sprites {
    pub fn compose(
        &mut self,
        world: &World,
        viewport: &Viewport,
        blend: f32,
        nearest_first: &[RegionCoord],
        frame: &mut SpriteFrame,
    ) {
        let stacked = world.highest_base > 0.0;
        if self.outfits.is_empty() || frame.walkers_fold != stacked {
            self.outfits =
                world.map.kinds.iter().map(|(_, kind)| Outfit::new(&world.map, kind, stacked)).collect();
        }
        (frame.space, frame.walkers_fold) = (space(world, viewport), stacked);
        let canvas = viewport.canvas_rect().grown(viewport.rounding_px());
        let origin = frame.space.origin;
        let half_tile = viewport.projection.half_tile().as_dvec2();
        let screen =
            [canvas.min, canvas.max].map(|px| (px.as_dvec2() / half_tile - origin.as_dvec2()).as_vec2());
        let scene =
            Scene { viewport, outfits: &self.outfits, origin, screen, blend, ticks: world.ticks as u32 };

        let runs = 4 * rayon::current_num_threads();
        self.workers.resize_with(runs, Worker::default);
        frame.batches.resize_with(runs, SpriteBatch::default);
        (&mut self.workers, &mut frame.batches).into_par_iter().enumerate().for_each(
            |(run, (worker, batch))| {
                let coords =
                    &nearest_first[nearest_first.len() * run / runs..nearest_first.len() * (run + 1) / runs];
                (worker.visible, worker.visible_movers) = (0, 0);
                batch.walkers.clear();
                batch.scenery.clear();
                for region in coords.iter().filter_map(|&coord| world.regions.get(coord)) {
                    worker.emit(&scene, region, batch);
                }
            },
        );
        frame.visible = self.workers.iter().map(|worker| worker.visible).sum();
        frame.visible_movers = self.workers.iter().map(|worker| worker.visible_movers).sum();

        self.workers.iter_mut().for_each(|worker| self.soft.append(&mut worker.soft));
        self.soft.extend(floating::instances(&world.map, viewport, origin, world.seconds(blend)));
        self.soft.par_sort_unstable_by_key(|&(layer, Instance { diagonals, sprite, base, .. })| {
            (layer, diagonals.y, base, diagonals.x, sprite)
        });
        frame.soft.clear();
        frame.soft.extend(self.soft.drain(..).map(|(_, instance)| instance));
    }
}

fn space(world: &World, viewport: &Viewport) -> SpriteSpace {
    let region = viewport.camera.center.region();
    let origin = viewport.region_corner(region);
    let area = viewport.area_that_draws_on(viewport.canvas_rect(), world);
    let depth_at = |px: i32| (f64::from(px) / f64::from(viewport.projection.half_tile().y)) as i32 - origin.y;
    // Past its middle, a sprite's depth goes on for as far as its picture and footprint do.
    let beyond = depth_at(area.max.y) - depth_at(area.min.y + viewport.canvas_rect().size().y)
        + Footprint::MAX_SIDE as i32;
    let (farthest, nearest) = (depth_at(area.min.y) - beyond, depth_at(area.max.y) + beyond);
    SpriteSpace {
        origin,
        origin_px: viewport.screen_from_map(region.at(Vec2::ZERO), 0.0).0.as_vec2(),
        depth_offset: farthest.saturating_mul(-Instance::TILE),
        depth_shift: ((nearest - farthest) as u32).next_power_of_two().ilog2().saturating_sub(8),
    }
}

impl Worker {
    fn emit(&mut self, scene: &Scene, region: &Region, batch: &mut SpriteBatch) {
        let len = region.objects().len();
        if self.instances.len() < len {
            self.instances.resize(len + len / 2, Instance::default());
            self.passes.resize(len + len / 2, Pass::Hidden);
        }
        let corner = scene.viewport.region_corner(region.coord) - scene.origin;
        let mut bands = [0; BANDS];
        let covered = self.build(scene, region, corner, &mut bands);
        let (instances, passes) = (&self.instances[..len], &self.passes[..len]);
        let count = |passes: &[Pass]| passes.iter().filter(|&&pass| pass != Pass::Hidden).count();
        let (stills, movers) = (count(&passes[region.stills()]), count(&passes[region.movers()]));
        (self.visible, self.visible_movers) = (self.visible + stills + movers, self.visible_movers + movers);
        if stills + movers == 0 {
            return;
        }

        // With no bands, everything goes through one.
        let ground =
            (scene.screen[1] - scene.screen[0]).element_product().min(2.0 * REGION_TILES.pow(2) as f32);
        let band_mask = if covered > BAND_OVERDRAW * ground { BANDS - 1 } else { 0 };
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
        batch.scenery.keep_room_for(len);
        self.soft.keep_room_for(len);
        batch.walkers.resize(end, Instance::default());

        for slot in region.depth_list().walk() {
            let (instance, pass) = (instances[slot], passes[slot]);
            if pass == Pass::Walker {
                let place = &mut next[band(instance) & band_mask];
                batch.walkers[*place] = instance;
                *place += 1;
                continue;
            }
            if matches!(pass, Pass::Scenery | Pass::SoftWithCore) {
                batch.scenery.push(instance);
            }
            if matches!(pass, Pass::Soft | Pass::SoftWithCore) {
                self.soft.push((scene.outfits[region.traits[slot].kind.index()].layer, instance));
            }
        }
    }

    /// Fills `instances` and `passes`, counts the walkers by band, and gives the area they cover.
    fn build(&mut self, scene: &Scene, region: &Region, corner: IVec2, bands: &mut [u32; BANDS]) -> f32 {
        let diagonals = Mat2::from_cols(scene.viewport.diagonals(Vec2::X), scene.viewport.diagonals(Vec2::Y));
        let [screen_min, screen_max] = scene.screen.map(|at| at - corner.as_vec2());
        let (corner, rotation) =
            (corner.wrapping_mul(IVec2::splat(Instance::TILE)), scene.viewport.camera.rotation);
        let objects = region.position.iter().zip(&region.last_position).zip(&region.traits);
        let mut covered = 0.0;
        for (((&position, &last), traits), (instance, pass)) in
            objects.zip(self.instances.iter_mut().zip(&mut self.passes))
        {
            let outfit = &scene.outfits[traits.kind.index()];
            let at = diagonals * (position + (last - position) * (1.0 - scene.blend));
            let drawn = at - Vec2::Y * (2.0 * traits.z);
            if (drawn + outfit.reach[1]).cmplt(screen_min).any()
                | (drawn + outfit.reach[0]).cmpgt(screen_max).any()
            {
                *pass = Pass::Hidden;
                continue;
            }
            *pass = outfit.pass;
            *instance = Instance {
                diagonals: corner.wrapping_add((at * Instance::TILE as f32).as_ivec2()),
                sprite: outfit.sprite(traits, rotation, scene.ticks) | outfit.flags,
                base: (traits.z * 256.0 + 0.5) as u16,
                value: traits.value,
            };
            if *pass == Pass::Walker {
                bands[band(*instance)] += 1;
                covered += outfit.area;
            }
        }
        covered
    }
}

fn band(instance: Instance) -> usize {
    (instance.diagonals.y >> Instance::TILE.ilog2()) as usize % BANDS
}
