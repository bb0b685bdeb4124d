//! The rig of a ground bird, which struts and pecks.

use super::biped::footfall;
use crate::entry::Footprint;
use crate::model::{Model, SIDES, spaced, up};
use crate::paint::Paint;
use crate::palette::{ORANGE, RED, SOOT, YELLOW};
use glam::{Vec3, vec3};
use std::f32::consts::PI;

pub fn bird(m: &mut Model, plumage: Paint, wings: Paint) -> Footprint {
    let (phase, gait) = (m.pose.phase, f32::from(m.pose.walking));
    for side in SIDES {
        let foot = vec3(0.0, side * 0.05, 0.015) + footfall(phase + side.max(0.0) * PI, 0.09, 0.05) * gait;
        m.limb(&[vec3(0.0, side * 0.04, 0.15), foot, foot + Vec3::X * 0.05], [0.017; 2], ORANGE);
    }
    let peck = (-phase.cos()).max(0.0) * (1.0 - gait);
    m.pitched(up(0.21), peck * 0.9 + phase.sin() * 0.06, |m| {
        m.egg(Vec3::ZERO, vec3(0.145, 0.105, 0.105), plumage);
        for y in spaced(-0.035, 0.035, 3) {
            m.limb(&[vec3(-0.08, 0.0, 0.02), vec3(-0.19, y, 0.15 - y.abs())], [0.06, 0.022], wings);
        }
        let head = vec3(0.12 + (phase * 2.0).sin() * 0.025 * gait, 0.0, 0.17);
        m.limb(&[vec3(0.07, 0.0, 0.03), head], [0.072, 0.054], plumage);
        m.rod(head + Vec3::X * 0.04, head + vec3(0.11, 0.0, -0.01), [0.026, 0.004], YELLOW);
        m.egg(head + up(0.06), vec3(0.048, 0.018, 0.036), RED);
        m.ball(head + vec3(0.045, 0.0, -0.05), 0.022, RED);
        for side in SIDES {
            m.egg(vec3(-0.02, side * 0.085, 0.01), vec3(0.1, 0.035, 0.065), wings);
            m.ball(head + vec3(0.025, side * 0.042, 0.012), 0.013, SOOT);
        }
    });
    Footprint::Circle(0.15)
}
