//! The rig of a four-legged animal.

use super::biped::{Gear, footfall};
use crate::entry::Footprint;
use crate::model::{Model, SIDES, up};
use crate::paint::Paint;
use crate::palette::SOOT;
use glam::{Vec3, vec3};
use std::f32::consts::PI;

#[derive(Clone, Copy, PartialEq)]
pub enum Habit {
    /// Trots, and crops the grass when idle.
    Grazer,
    /// Trots, and looks about when idle.
    Hunter,
    Hopper,
}

#[derive(Clone, Copy)]
pub struct Quadruped {
    pub habit: Habit,
    pub coat: Paint,
    pub face: Paint,
    pub muzzle: Paint,
    pub socks: Paint,
    pub body_radii: Vec3,
    pub body_height: f32,
    pub leg_radius: f32,
    /// From the chest to the centre of the head.
    pub neck: Vec3,
    pub head_radius: f32,
    /// The muzzle's length and its radius at the nose, in head radii.
    pub snout: [f32; 2],
    /// From the root of the +y ear to its tip.
    pub ear: Vec3,
    /// From the root of the tail to its tip.
    pub tail: Vec3,
    pub tail_radius: f32,
    pub tail_tip: Paint,
    /// Its origin is the centre of the body.
    pub markings: Gear,
    /// Its origin is the centre of the head.
    pub horns: Gear,
}

impl Quadruped {
    pub fn build(self, m: &mut Model) -> Footprint {
        let (phase, gait) = (m.pose.phase, f32::from(m.pose.walking));
        let hop = if self.habit == Habit::Hopper { gait } else { 0.0 };
        let leap = up((-phase.sin()).max(0.0) * 0.14 * hop);
        let center = up(self.body_height + (phase * 2.0).cos() * 0.012 * gait) + leap;
        for (end, side) in SIDES.into_iter().flat_map(|end| SIDES.map(|side| (end, side))) {
            // Diagonal pairs move together in a trot; in a hop, the fore pair and the hind pair do.
            let lag = if self.habit == Habit::Hopper { end } else { end * side }.max(0.0) * PI;
            let hip = center + self.body_radii * vec3(end * 0.6, side * 0.55, -0.15);
            let step = footfall(phase + lag, self.body_height * 0.36, self.body_height * 0.18) * gait;
            self.leg(m, hip, hip.with_z(self.leg_radius) + step + leap, end);
        }
        m.pitched(center, phase.cos() * 0.25 * hop, |m| self.body(m, gait));
        Footprint::Circle((self.body_radii.x * 0.85).max(0.15))
    }

    fn leg(self, m: &mut Model, hip: Vec3, foot: Vec3, end: f32) {
        let knee = hip.lerp(foot, 0.58) + Vec3::X * end * (0.01 + foot.z * 0.35);
        m.limb(&[hip, knee], [self.leg_radius * 2.0, self.leg_radius * 1.1], self.coat);
        m.limb(&[knee, foot], [self.leg_radius * 1.1, self.leg_radius], self.socks);
    }

    fn body(self, m: &mut Model, gait: f32) {
        let (radii, phase) = (self.body_radii, m.pose.phase);
        let chest = Vec3::X * radii.x * 0.55;
        m.egg(Vec3::ZERO, radii * vec3(1.0, 0.95, 0.95), self.coat);
        m.egg(chest * 0.85, radii * vec3(0.52, 1.0, 1.04), self.coat);
        m.egg(-chest * 0.9, radii * vec3(0.5, 0.97, 0.95), self.coat);
        (self.markings)(m);

        let root = radii * vec3(-0.92, 0.0, 0.45);
        let tip = root + self.tail + Vec3::Y * phase.sin() * self.tail.length() * 0.3;
        let thickest = root.lerp(tip, 0.55) - Vec3::X * 0.02;
        m.limb(&[root, thickest], [self.tail_radius * 0.6, self.tail_radius], self.coat);
        m.limb(
            &[thickest.lerp(tip, 0.25), tip],
            [self.tail_radius * 0.95, self.tail_radius * 0.5],
            self.tail_tip,
        );

        let (head, pitch) = if self.habit == Habit::Grazer && !m.pose.walking {
            let low = self.head_radius * 2.1 - self.body_height + phase.sin() * 0.012;
            (vec3(radii.x + self.head_radius * 1.3, 0.0, low), 0.85 + phase.cos() * 0.08)
        } else {
            (chest + self.neck + up((phase * (1.0 + gait)).sin() * 0.01), 0.12)
        };
        m.limb(&[chest + up(radii.z * 0.15), head], [radii.y * 0.72, self.head_radius * 0.75], self.coat);
        m.placed(head, phase.cos() * 0.12 * (1.0 - gait), |m| m.pitched(Vec3::ZERO, pitch, |m| self.head(m)));
    }

    fn head(self, m: &mut Model) {
        let radius = self.head_radius;
        let nose = vec3(self.snout[0], 0.0, -0.3) * radius;
        m.ball(Vec3::ZERO, radius, self.face);
        m.limb(
            &[vec3(0.45, 0.0, -0.25) * radius, nose],
            [radius * 0.62, radius * self.snout[1]],
            self.muzzle,
        );
        m.ball(nose + vec3(0.8, 0.0, 0.4) * radius * self.snout[1], radius * 0.2, SOOT);
        for mirror in SIDES.map(|side| vec3(1.0, side, 1.0)) {
            m.ball(vec3(0.64, 0.56, 0.36) * radius * mirror, 0.02, SOOT);
            let root = vec3(-0.2, 0.58, 0.62) * radius;
            let ear = [root, root + self.ear * 0.5, root + self.ear].map(|joint| joint * mirror);
            m.limb(&ear, [radius * 0.4, radius * 0.14], self.face.times(0.88));
        }
        (self.horns)(m);
    }
}
