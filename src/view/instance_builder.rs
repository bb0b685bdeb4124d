//! Decides how each object of a region shows. Drawing, painting, lights and picking all ask here.

use std::ops::Range;

use glam::{IVec2, Mat2, Vec2};

use super::cutaway::storey_at;
use super::draw_data::{Bucket, DrawData};
use super::scene::Scene;
use super::{Cutaway, Instance};
use crate::iso::{Rect, Rotation};
use crate::map::{Cover, STOREY};
use crate::world::{Region, Traits};

/// A scene, seen from one region's corner.
#[derive(Clone, Copy)]
pub(super) struct InstanceBuilder<'a> {
    scene: Scene<'a>,
    region: &'a Region,
    cutaway: Cutaway,
    diagonals: Mat2,
    corner: IVec2,
    /// The corners of what is wanted, in diagonals.
    window: [Vec2; 2],
    lag: f32,
    rotation: Rotation,
    ticks: u32,
    flag_mask: u32,
}

/// An object as it shows.
#[derive(Clone, Copy)]
pub(super) struct Built<'a> {
    pub data: &'a DrawData,
    pub instance: Instance,
}

impl<'a> InstanceBuilder<'a> {
    /// For the objects on the screen, as they are at this moment.
    pub fn live(scene: Scene<'a>, region: &'a Region) -> Self {
        let at_rest = Self::at_rest(scene, region, scene.viewport.canvas_rect());
        Self {
            ticks: scene.world.ticks as u32,
            flag_mask: if scene.view.sky.is_some() { u32::MAX } else { at_rest.flag_mask },
            ..at_rest
        }
    }

    /// For the objects that touch `canvas`, as the wrapped texture keeps them: with no wind and no animation.
    pub fn at_rest(scene: Scene<'a>, region: &'a Region, canvas: Rect) -> Self {
        let viewport = scene.viewport;
        let corner = viewport.region_corner(region.coord);
        let canvas = canvas.grown(viewport.rounding_px());
        let half_tile = viewport.projection.half_tile().as_dvec2();
        Self {
            scene,
            region,
            cutaway: scene.view.cutaway,
            diagonals: Mat2::from_cols(viewport.diagonals(Vec2::X), viewport.diagonals(Vec2::Y)),
            corner: (corner - scene.origin).wrapping_mul(IVec2::splat(Instance::TILE)),
            window: [canvas.min, canvas.max]
                .map(|px| (px.as_dvec2() / half_tile - corner.as_dvec2()).as_vec2()),
            lag: 1.0 - scene.view.blend,
            rotation: viewport.camera.rotation,
            ticks: 0,
            flag_mask: !Instance::SWAYS,
        }
    }

    /// The same, under another cutaway than the view's.
    pub fn with_cutaway(self, cutaway: Cutaway) -> Self {
        Self { cutaway, ..self }
    }

    /// Where an object is drawn, within its region.
    #[inline(always)]
    pub fn position(&self, slot: usize) -> Vec2 {
        self.between(self.region.position[slot], self.region.last_position[slot])
    }

    #[inline(always)]
    fn between(&self, position: Vec2, last_position: Vec2) -> Vec2 {
        position + (last_position - position) * self.lag
    }

    /// [`Self::build`] for each of `slots` in turn, counting them from 0. Kinds that are not wanted are not built.
    #[inline(always)]
    pub fn build_each(
        &self,
        slots: Range<usize>,
        is_wanted: impl Fn(&DrawData) -> bool,
        mut take: impl FnMut(usize, Option<Built<'a>>),
    ) {
        let positions = &self.region.position[slots.clone()];
        let last_positions = &self.region.last_position[slots.clone()];
        let traits = &self.region.traits[slots];
        for index in 0..traits.len() {
            let traits = &traits[index];
            let position = self.between(positions[index], last_positions[index]);
            take(
                index,
                if is_wanted(self.scene.data_of(traits)) { self.build_at(position, traits) } else { None },
            );
        }
    }

    /// `None` if it is out of sight, or hidden.
    #[inline(always)]
    pub fn build(&self, slot: usize) -> Option<Built<'a>> {
        self.build_at(self.position(slot), &self.region.traits[slot])
    }

    #[inline(always)]
    fn build_at(&self, position: Vec2, traits: &Traits) -> Option<Built<'a>> {
        let whole = self.scene.data_of(traits);
        let at = self.diagonals * position;
        let drawn = at - Vec2::new(0.0, 2.0 * traits.z);
        if (drawn + whole.reach[1]).cmplt(self.window[0]).any()
            | (drawn + whole.reach[0]).cmpgt(self.window[1]).any()
        {
            return None;
        }
        // Nothing can be cut from what stands in the open at z = 0, and it takes the ground's light.
        let is_plain = (traits.z == 0.0) & (traits.cover == Cover::Open) & !whole.is_wall;
        let (data, flags, heights) = if is_plain {
            (whole, whole.grounded_flags, IVec2::ZERO)
        } else {
            self.place_in_building(whole, position, traits)?
        };
        let instance = Instance {
            diagonals: self.corner.wrapping_add(whole_number(at * Instance::TILE as f32)),
            sprite: data.sprite(traits, self.rotation, self.ticks) | flags & self.flag_mask,
            base: heights.x as u16,
            value: traits.value,
            ground: heights.y as u8,
        };
        (data.bucket != Bucket::Hidden).then_some(Built { data, instance })
    }

    /// What shows of an object, with its flags, and its instance's `base` and `ground`.
    #[cold]
    fn place_in_building(
        &self,
        whole: &'a DrawData,
        position: Vec2,
        traits: &Traits,
    ) -> Option<(&'a DrawData, u32, IVec2)> {
        let ground = self.region.relief().z_at(position);
        let data = self.cut(whole, position, traits, ground)?;
        let flags = if traits.z == 0.0 { data.grounded_flags } else { data.raised_flags };
        let lit_floor = self.lit_floor(traits, ground).min(255.0 / 16.0);
        Some((data, flags, whole_number(Vec2::new(traits.z * 256.0, lit_floor * 16.0))))
    }

    /// The height at which an object casts and catches light: the ground's, or that of an opened storey.
    #[inline(always)]
    pub fn lit_floor(&self, traits: &Traits, ground: f32) -> f32 {
        let is_opened = |&top: &u8| traits.cover != Cover::Shell && storey_at(traits.z - ground) == top;
        ground + self.cutaway.top_storey.filter(is_opened).map_or(0.0, |storey| f32::from(storey) * STOREY)
    }

    /// What is left of an object once closed buildings have hidden it or the cutaway has had its way.
    #[inline(always)]
    pub fn cut(
        &self,
        whole: &'a DrawData,
        position: Vec2,
        traits: &Traits,
        ground: f32,
    ) -> Option<&'a DrawData> {
        let cutaway = &self.cutaway;
        if traits.cover == Cover::Open && cutaway.top_storey.is_none() {
            return Some(whole);
        }
        let storey = storey_at(traits.z - ground);
        // The storey under the top one shows through stairwells.
        let is_closed = cutaway.top_storey.is_none_or(|top| storey.saturating_add(1) < top);
        let faces_away = || (self.diagonals * traits.facing.direction()).y < 0.0;
        if is_closed && (traits.cover == Cover::Inside || traits.cover == Cover::Shell && faces_away()) {
            return None;
        }
        let lowers =
            || cutaway.walls.lowers(self.region.coord.at(position), |offset| self.diagonals * offset);
        match cutaway.top_storey {
            Some(top) if storey > top => None,
            Some(top) if storey == top && whole.is_wall && lowers() => whole.low.as_deref(),
            _ => Some(whole),
        }
    }
}

/// Rounds numbers within 2^31 of 0, for a fraction of what a saturating cast costs.
#[inline(always)]
fn whole_number(value: Vec2) -> IVec2 {
    const ALL_INTEGER_BITS: f64 = (3u64 << 51) as f64;
    IVec2::from(value.to_array().map(|value| (f64::from(value) + ALL_INTEGER_BITS).to_bits() as i32))
}
