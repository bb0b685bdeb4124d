//! Decides how each object of a region shows in one frame. Drawing, lights and picking all ask here.

use glam::{IVec2, Mat2, Vec2};

use super::cutaway::storey_at;
use super::outfit::{Outfit, Pass};
use super::{Instance, View, Viewport};
use crate::iso::Rotation;
use crate::map::{Cover, Relief, STOREY};
use crate::world::{Region, Traits, World};

/// What all regions share in a frame.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub world: &'a World,
    pub view: &'a View,
    pub viewport: &'a Viewport,
    /// By kind.
    pub outfits: &'a [Outfit],
    /// Where instances count from, in diagonals.
    pub origin: IVec2,
}

/// A scene, seen from one region's corner.
pub(super) struct Dresser<'a> {
    scene: Scene<'a>,
    region: &'a Region,
    relief: &'a Relief,
    diagonals: Mat2,
    corner: IVec2,
    /// The screen's corners, in diagonals.
    screen: [Vec2; 2],
    lag: f32,
    rotation: Rotation,
    ticks: u32,
}

/// An object as it shows.
#[derive(Clone, Copy)]
pub(super) struct Dressed<'a> {
    pub outfit: &'a Outfit,
    pub instance: Instance,
}

impl<'a> Dresser<'a> {
    pub fn new(scene: Scene<'a>, region: &'a Region) -> Self {
        let viewport = scene.viewport;
        let (corner, canvas) =
            (viewport.region_corner(region.coord), viewport.canvas_rect().grown(viewport.rounding_px()));
        let half_tile = viewport.projection.half_tile().as_dvec2();
        Self {
            scene,
            region,
            relief: region.relief(),
            diagonals: Mat2::from_cols(viewport.diagonals(Vec2::X), viewport.diagonals(Vec2::Y)),
            corner: (corner - scene.origin).wrapping_mul(IVec2::splat(Instance::TILE)),
            screen: [canvas.min, canvas.max]
                .map(|px| (px.as_dvec2() / half_tile - corner.as_dvec2()).as_vec2()),
            lag: 1.0 - scene.view.blend,
            rotation: viewport.camera.rotation,
            ticks: scene.world.ticks as u32,
        }
    }

    /// The area of the screen, in diagonals.
    pub fn screen_area(&self) -> f32 {
        (self.screen[1] - self.screen[0]).element_product()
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

    /// Whether nothing here is raised or cut away, which spares each object most of the questions.
    pub fn is_plain(&self) -> bool {
        self.scene.world.highest_base == 0.0 && self.scene.view.cutaway.top_storey.is_none()
    }

    /// [`Self::dress`] for each slot in turn. `PLAIN` promises [`Self::is_plain`].
    #[inline(always)]
    pub fn dress_each<const PLAIN: bool>(&self, mut take: impl FnMut(usize, Option<Dressed<'a>>)) {
        let (Region { position, last_position, traits, .. }, len) = (self.region, self.len());
        let (position, last_position, traits) = (&position[..len], &last_position[..len], &traits[..len]);
        for slot in 0..len {
            take(
                slot,
                self.dress_at::<PLAIN>(self.between(position[slot], last_position[slot]), &traits[slot]),
            );
        }
    }

    /// How many slots its region has.
    pub fn len(&self) -> usize {
        self.region.objects().len()
    }

    /// `None` if it is off screen, or hidden.
    #[inline(always)]
    pub fn dress(&self, slot: usize) -> Option<Dressed<'a>> {
        self.dress_at::<false>(self.position(slot), &self.region.traits[slot])
    }

    #[inline(always)]
    fn dress_at<const PLAIN: bool>(&self, position: Vec2, traits: &Traits) -> Option<Dressed<'a>> {
        let (whole, z) = (&self.scene.outfits[traits.kind.index()], if PLAIN { 0.0 } else { traits.z });
        let at = self.diagonals * position;
        let drawn = at - Vec2::new(0.0, 2.0 * z);
        if (drawn + whole.reach[1]).cmplt(self.screen[0]).any()
            | (drawn + whole.reach[0]).cmpgt(self.screen[1]).any()
        {
            return None;
        }
        let ground = if PLAIN { 0.0 } else { self.relief.z_at(position) };
        let outfit = if PLAIN && traits.cover == Cover::Open {
            whole
        } else {
            self.cut(whole, position, traits, ground)?
        };
        let lit_floor = if PLAIN { 0.0 } else { self.lit_floor(traits, ground).min(255.0 / 16.0) };
        let heights = whole_number(Vec2::new(z * 256.0, lit_floor * 16.0));
        let instance = Instance {
            diagonals: self.corner.wrapping_add(whole_number(at * Instance::TILE as f32)),
            sprite: outfit.sprite(traits, self.rotation, self.ticks) | outfit.flags,
            base: heights.x as u16,
            value: traits.value,
            ground: heights.y as u8,
        };
        (outfit.pass != Pass::Hidden).then_some(Dressed { outfit, instance })
    }

    /// The height at which an object casts and catches light: the ground's, or that of an opened storey.
    #[inline(always)]
    pub fn lit_floor(&self, traits: &Traits, ground: f32) -> f32 {
        let opened = self
            .scene
            .view
            .cutaway
            .top_storey
            .filter(|&top| traits.cover != Cover::Shell && storey_at(traits.z - ground) == top);
        ground + opened.map_or(0.0, |storey| f32::from(storey) * STOREY)
    }

    /// What is left of an object once closed buildings have hidden it or the cutaway has had its way.
    #[inline(always)]
    pub fn cut(&self, whole: &'a Outfit, position: Vec2, traits: &Traits, ground: f32) -> Option<&'a Outfit> {
        let cutaway = &self.scene.view.cutaway;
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
