//! Turns what moves or changes in one run of regions into a batch of instances.
//!
//! Instances are built in array order, which the cache likes, and then copied out by walking the
//! region's depth list. A dense crowd is dealt into bands of depth on the way.

use std::ops::Range;

use super::draw_data::{BlendLayer, Bucket, DrawData};
use super::instance_builder::{Built, InstanceBuilder};
use super::live_rule::LiveRule;
use super::scene::Scene;
use super::space::SMALL_PX;
use super::{ClippedInstance, Instance, SpriteBatch};
use crate::headroom::Headroom;
use crate::iso::{REGION_TILES, RegionCoord};
use crate::world::Region;

/// Bands of depth: enough for four to each tile that a region spans, with spares for movers just outside it.
const BANDS: usize = 1024;

/// A region's slots are dealt into bins: the walkers' bands from the nearest, and then one for each bucket.
const BINS: usize = BANDS + Bucket::COUNT;

/// Walkers outrun their list's repairs. Once they cover the ground this many times over, putting
/// them in bands of depth saves the GPU more than it costs.
const BAND_OVERDRAW: f32 = 1.0;

/// The compute rasteriser pays for each pixel under a crowd as well as for each sprite, so quads
/// are the faster for a crowd that has more pixels than this to each mover.
const MAX_PX_PER_SPLAT: f32 = 100.0;

/// One thread's scratch arrays, and what it has found in this frame besides its batch.
#[derive(Default)]
pub(super) struct Batcher {
    /// By slot.
    instances: Vec<Instance>,
    bins: Vec<u16>,
    /// Slots, by bin and then as the depth list has them.
    order: Vec<u32>,
    pub soft: Vec<(BlendLayer, ClippedInstance)>,
    /// The regions whose small walkers go to the compute rasteriser.
    pub splatted: Vec<RegionCoord>,
    pub live: usize,
    pub movers: usize,
    /// Of the live sprites, in flat pixels.
    pub area: f32,
}

/// How one region's instances are dealt into bins.
#[derive(Clone, Copy)]
struct Binning {
    /// The depth just before the first band.
    nearest: i32,
    /// The low bits of a depth that are within one band.
    band_shift: u32,
    /// A walker with a longer side is left out of the bands, in art pixels.
    max_banded_px: f32,
}

impl Binning {
    fn new(scene: Scene, region: &Region, is_splatted: bool) -> Self {
        let viewport = scene.viewport;
        let in_view = viewport.area_that_draws_on(viewport.canvas_rect(), scene.world);
        let rows = in_view.intersection(viewport.region_rect(region.coord));
        let [farthest, nearest] =
            [rows.min.y, rows.max.y].map(|px| px as f32 / viewport.projection.half_tile().y);
        // The less of the region is in view, the finer its bands.
        // A mover may be drawn 2 tiles of depth outside it.
        let tiles = (nearest - farthest) as u32 + 8;
        Self {
            nearest: ((nearest as i32).wrapping_sub(scene.origin.y) + 4).wrapping_mul(Instance::TILE),
            band_shift: (tiles * Instance::TILE as u32 / BANDS as u32).next_power_of_two().ilog2(),
            max_banded_px: if is_splatted { SMALL_PX / viewport.camera.zoom as f32 } else { f32::INFINITY },
        }
    }

    #[inline(always)]
    fn bin(self, built: Option<Built>) -> usize {
        let Some(Built { data, instance }) = built else { return bin_of(Bucket::Hidden) };
        if (data.bucket == Bucket::Walker) & (data.longest_px <= self.max_banded_px) {
            let behind = self.nearest.wrapping_sub(1).wrapping_sub(instance.diagonals.y);
            (behind >> self.band_shift) as usize % BANDS
        } else {
            bin_of(data.bucket)
        }
    }
}

impl Batcher {
    pub fn clear(&mut self, batch: &mut SpriteBatch) {
        self.live = 0;
        self.movers = 0;
        self.area = 0.0;
        self.splatted.clear();
        batch.clear();
    }

    /// Adds a region's live objects to `batch`.
    pub fn emit(&mut self, scene: Scene, region: &Region, rule: LiveRule, batch: &mut SpriteBatch) {
        let len = region.objects().len();
        let movers = rule.candidates(region).end..len;
        let has_live_stills = rule.is_live(region.still_index(&scene.world.map).motion.into());
        if movers.is_empty() && !has_live_stills {
            return;
        }
        if self.instances.len() < len {
            self.instances.resize(len + len / 2, Instance::default());
            self.bins.resize(len + len / 2, 0);
            self.order.resize(len + len / 2, 0);
        }
        let viewport = scene.viewport;
        let px_per_diagonal =
            viewport.projection.half_tile().element_product() * viewport.camera.zoom.powi(2) as f32;
        let region_area = 2.0 * REGION_TILES.pow(2) as f32;
        let is_splatted = !viewport.camera.perspective
            && movers.len() as f32 * MAX_PX_PER_SPLAT >= region_area * px_per_diagonal;

        let builder = InstanceBuilder::live(scene, region);
        let binning = Binning::new(scene, region, is_splatted);
        let mut counts = [0; BINS];
        let mut area = self.build(movers.clone(), &builder, binning, &mut counts, |_| true);
        self.movers += movers.len() - counts[bin_of(Bucket::Hidden)] as usize;
        let stills = if has_live_stills { region.stills() } else { 0..0 };
        area += self.build(stills.clone(), &builder, binning, &mut counts, |data| rule.is_live(data.motion));
        let painted = &mut self.bins[stills.end..movers.start];
        painted.fill(bin_of(Bucket::Hidden) as u16);
        counts[bin_of(Bucket::Hidden)] += painted.len() as u32;
        let live = len - counts[bin_of(Bucket::Hidden)] as usize;
        if live == 0 {
            return;
        }
        self.live += live;
        self.area += area * px_per_diagonal;

        let ground_area = region_area.min(viewport.flat_rect().area() as f32 / px_per_diagonal);
        let ends = self.walk(region, counts, area > BAND_OVERDRAW * ground_area);
        let banded = &self.order[..ends[BANDS - 1] as usize];
        let slots = |bucket| &self.order[ends[bin_of(bucket) - 1] as usize..ends[bin_of(bucket)] as usize];
        let instance = |&slot: &u32| self.instances[slot as usize];
        let append = |list: &mut Vec<Instance>, slots: &[u32]| {
            // Room for the whole region, so that a crowd drifting into view allocates nothing.
            list.keep_room_for(len);
            list.extend(slots.iter().map(instance));
        };
        let (small, large) = if is_splatted { (banded, slots(Bucket::Walker)) } else { (&[][..], banded) };
        append(&mut batch.small, small);
        batch.level_walkers.keep_room_for(len);
        batch.walkers.keep_room_for(len);
        for walker in large.iter().map(instance) {
            let is_level = walker.sprite & Instance::LEVEL != 0;
            if is_level { &mut batch.level_walkers } else { &mut batch.walkers }.push(walker);
        }
        append(&mut batch.plants, slots(Bucket::Plant));
        append(&mut batch.scenery, slots(Bucket::Scenery));
        for core in slots(Bucket::SoftWithCore).iter().map(instance) {
            let is_walker = core.sprite & Instance::WALKER != 0;
            let list = if is_walker { &mut batch.walker_cores } else { &mut batch.scenery };
            list.keep_room_for(64);
            list.push(core);
        }
        if !small.is_empty() {
            self.splatted.push(region.coord);
        }

        let layer = |&slot: &u32| scene.data_of(&region.traits[slot as usize]).layer;
        let soft = slots(Bucket::Soft).iter().chain(slots(Bucket::SoftWithCore));
        self.soft.keep_room_for(len);
        self.soft.extend(soft.map(|slot| (layer(slot), instance(slot).into())));
    }

    /// Fills `instances` and `bins` for `slots`, and counts each bin. It gives the sprites' area, in diagonals.
    #[inline(never)]
    fn build(
        &mut self,
        slots: Range<usize>,
        builder: &InstanceBuilder,
        binning: Binning,
        counts: &mut [u32; BINS],
        is_live: impl Fn(&DrawData) -> bool,
    ) -> f32 {
        let instances = &mut self.instances[slots.clone()];
        let bins = &mut self.bins[slots.clone()];
        let mut area = 0.0;
        builder.build_each(
            slots,
            is_live,
            #[inline(always)]
            |index, built| {
                if let Some(Built { data, instance }) = built {
                    instances[index] = instance;
                    area += data.area;
                }
                let bin = binning.bin(built);
                bins[index] = bin as u16;
                counts[bin] += 1;
            },
        );
        area
    }

    /// Fills `order` bin by bin, each in the order of the depth list. It gives where each bin ends.
    #[inline(never)]
    fn walk(&mut self, region: &Region, mut counts: [u32; BINS], is_banded: bool) -> [u32; BINS] {
        // With no bands, all walkers go in the last.
        let first_bin = if is_banded { 0 } else { BANDS - 1 };
        counts[first_bin] += counts[..first_bin].iter().sum::<u32>();
        counts[..first_bin].fill(0);
        let mut total = 0;
        let ends = counts.map(|count| {
            total += count;
            total
        });
        let mut fronts: [u32; BINS] = std::array::from_fn(|bin| ends[bin] - counts[bin]);
        let mut backs = ends;
        let bins = &self.bins[..];
        let order = &mut self.order[..];
        let bin = |slot: u32| usize::from(bins[slot as usize]).max(first_bin);
        for [near, far] in region.depth_list().walk_inward() {
            // The middle node of an odd list comes as both, and goes to one place.
            let front = &mut fronts[bin(near)];
            let back = &mut backs[bin(far)];
            *back -= 1;
            order[*front as usize] = near;
            order[*back as usize] = far;
            *front += 1;
        }
        ends
    }
}

const fn bin_of(bucket: Bucket) -> usize {
    BANDS + bucket as usize
}
