//! The rig of a person. Heads and hands are large, so that they read at 46 pixels tall.

use crate::entry::Footprint;
use crate::model::{Model, SIDES, heading, up};
use crate::paint::Paint;
use crate::palette::*;
use glam::{Vec3, vec3};
use std::f32::consts::{FRAC_PI_2, PI};

pub const STRIDE: f32 = 1.1;
const HIP_HEIGHT: f32 = 0.42;
const ANKLE_HEIGHT: f32 = 0.055;

/// Builds an accessory in the frame of the part that carries it.
pub type Gear = fn(&mut Model);

#[derive(Clone, Copy)]
pub struct Biped {
    pub skin: Paint,
    pub hair: Paint,
    pub tunic: Paint,
    pub sleeves: Paint,
    pub legs: Paint,
    /// How far the tunic hangs below the hips.
    pub hem: f32,
    pub cloak: Option<Paint>,
    /// Its origin is the centre of the head.
    pub headgear: Gear,
    /// Its origin is between the hips.
    pub worn: Gear,
    /// In the -y and the +y hand.
    pub held: [Gear; 2],
}

/// Where a foot is, `phase` radians through its step: a steady push back, then a lifted swing forward.
pub fn footfall(phase: f32, reach: f32, lift: f32) -> Vec3 {
    let steady = phase.cos().asin() / FRAC_PI_2;
    vec3((steady + phase.cos()) / 2.0 * reach, 0.0, (-phase.sin()).max(0.0) * lift)
}

impl Biped {
    pub fn build(self, m: &mut Model) -> Footprint {
        let (phase, gait) = (m.pose.phase, f32::from(m.pose.walking));
        let breath = phase.sin() * 0.011 * (1.0 - gait);
        let hips = up(HIP_HEIGHT + breath - gait * (0.015 + (phase * 2.0).cos() * 0.018));
        for side in SIDES {
            let step = footfall(phase + side.max(0.0) * PI, 0.25 - self.hem * 0.3, 0.11) * gait;
            self.leg(m, hips + Vec3::Y * side * 0.07, vec3(0.0, side * 0.08, ANKLE_HEIGHT) + step);
        }
        m.pitched(hips, gait * 0.08, |m| {
            m.placed(Vec3::ZERO, phase.cos() * -0.1 * gait, |m| self.torso(m, gait));
            for (side, held) in SIDES.into_iter().zip(self.held) {
                self.arm(m, side, phase.cos() * side * gait, held);
            }
            m.pitched(up(0.545), -0.16, |m| self.head(m));
        });
        Footprint::Circle(0.25)
    }

    fn leg(self, m: &mut Model, hip: Vec3, ankle: Vec3) {
        let knee = hip.midpoint(ankle) + Vec3::X * (0.015 + (ankle.z - ANKLE_HEIGHT) * 0.8);
        m.limb(&[hip, knee, ankle], [0.068, 0.046], self.legs);
        m.limb(&[knee.lerp(ankle, 0.4), ankle], [0.058, 0.052], LEATHER);
        m.egg(ankle + vec3(0.035, 0.0, -0.012), vec3(0.09, 0.054, 0.045), LEATHER);
    }

    fn torso(self, m: &mut Model, gait: f32) {
        m.egg(up(0.23), vec3(0.12, 0.155, 0.18), self.tunic);
        m.lathe(Vec3::ZERO, &[(0.15 + self.hem * 0.22, -self.hem), (0.125, 0.07), (0.115, 0.2)], self.tunic);
        m.lathe(Vec3::ZERO, &[(0.136, 0.05), (0.132, 0.1)], LEATHER.times(0.8));
        m.ball(vec3(0.125, 0.0, 0.075), 0.028, GOLD);
        (self.worn)(m);
        let Some(cloak) = self.cloak else { return };
        let phase = m.pose.phase;
        let drape = |u: f32, v: f32| {
            let folds = (u * 17.0).sin() * 0.02 * v;
            let billow =
                gait * 0.14 + (phase * (1.0 + gait) - v * 3.0 + u * 2.0).sin() * (0.012 + gait * 0.025);
            let around = heading(PI + (u - 0.5) * 2.9);
            around * (0.13 + v.max(0.0).sqrt() * 0.12 + folds)
                + vec3(-billow * v * v, 0.0, 0.38 - v * (0.64 - gait * 0.05))
        };
        m.surface([16, 6], drape, cloak);
        m.egg(vec3(-0.015, 0.0, 0.36), vec3(0.145, 0.205, 0.075), cloak);
    }

    fn arm(self, m: &mut Model, side: f32, swing: f32, held: Gear) {
        let shoulder = vec3(0.0, side * 0.16, 0.32);
        let elbow = shoulder + vec3(swing * 0.08 - 0.01, side * 0.035, -0.14);
        let hand = elbow + vec3(swing * 0.07 + 0.05, side * 0.015, -0.12 + swing.max(0.0) * 0.05);
        m.limb(&[shoulder, elbow, elbow.lerp(hand, 0.7)], [0.058, 0.044], self.sleeves);
        m.ball(hand, 0.046, self.skin);
        m.pitched(hand, swing * -0.12, held);
    }

    fn head(self, m: &mut Model) {
        m.egg(Vec3::ZERO, vec3(0.14, 0.145, 0.145), self.skin);
        m.ball(vec3(0.14, 0.0, -0.025), 0.022, self.skin);
        m.egg(vec3(-0.04, 0.0, 0.035), vec3(0.145, 0.16, 0.145), self.hair);
        for side in SIDES {
            m.egg(vec3(0.124, side * 0.058, 0.0), vec3(0.016, 0.018, 0.031), SOOT);
            m.egg(vec3(0.07, side * 0.055, 0.11), vec3(0.065, 0.07, 0.048), self.hair);
        }
        (self.headgear)(m);
    }
}
