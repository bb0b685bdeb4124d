//! The animals.

use super::bird::bird;
use super::creature;
use super::quadruped::{Habit, Quadruped};
use crate::entry::{Entry, Footprint};
use crate::model::{Model, SIDES, up};
use crate::paint::{Paint, paint};
use crate::palette::*;
use glam::{Vec3, vec3};

pub fn entries() -> Vec<Entry> {
    vec![
        creature("sheep", 0.7, sheep),
        creature("cow", 1.0, cow),
        creature("deer", 1.3, deer),
        creature("rabbit", 0.8, rabbit),
        creature("wolf", 1.2, |m| WOLF.build(m)),
        creature("fox", 0.8, fox),
        creature("dog", 0.9, dog),
        creature("chicken", 0.45, |m| bird(m, paint(0xfbf5e6), paint(0xe3c9a0))),
    ]
}

const GREY_FUR: Paint = paint(0x777b8a).mottled(0.12);
const DARK_FUR: Paint = paint(0x4a3c3c);
const WOOL: Paint = paint(0xf3ecdc);

const WOLF: Quadruped = Quadruped {
    habit: Habit::Hunter,
    coat: GREY_FUR,
    face: GREY_FUR,
    muzzle: paint(0xc9c8c8),
    socks: paint(0xa5a5ac),
    body_radii: vec3(0.35, 0.145, 0.16),
    body_height: 0.43,
    leg_radius: 0.04,
    neck: vec3(0.22, 0.0, 0.14),
    head_radius: 0.128,
    snout: [1.6, 0.34],
    ear: vec3(0.0, 0.015, 0.11),
    tail: vec3(-0.28, 0.0, -0.14),
    tail_radius: 0.072,
    tail_tip: paint(0x4c4e5c),
    markings: |m| {
        m.egg(vec3(0.2, 0.0, 0.05), vec3(0.18, 0.18, 0.195), GREY_FUR.times(1.08));
        m.egg(vec3(-0.05, 0.0, 0.08), vec3(0.28, 0.115, 0.095), GREY_FUR.times(0.8));
    },
    horns: |_| {},
};

/// An animal of one colour with no markings, for the others to start from.
const fn plain(habit: Habit, coat: Paint) -> Quadruped {
    Quadruped {
        habit,
        coat,
        face: coat,
        muzzle: CREAM,
        socks: coat,
        tail_tip: CREAM,
        markings: |_| {},
        ..WOLF
    }
}

fn fox(m: &mut Model) -> Footprint {
    Quadruped {
        socks: DARK_FUR,
        body_radii: vec3(0.22, 0.1, 0.105),
        body_height: 0.26,
        leg_radius: 0.023,
        neck: vec3(0.16, 0.0, 0.11),
        head_radius: 0.102,
        tail: vec3(-0.3, 0.0, 0.0),
        tail_radius: 0.085,
        markings: |m| m.ball(vec3(0.2, 0.0, 0.0), 0.07, CREAM),
        ..plain(Habit::Hunter, paint(0xd9732f))
    }
    .build(m)
}

fn dog(m: &mut Model) -> Footprint {
    Quadruped {
        socks: CREAM,
        body_radii: vec3(0.25, 0.105, 0.11),
        body_height: 0.31,
        leg_radius: 0.03,
        neck: vec3(0.15, 0.0, 0.17),
        head_radius: 0.1,
        snout: [1.3, 0.44],
        ear: vec3(0.0, 0.07, -0.1),
        tail: vec3(-0.1, 0.0, 0.19),
        tail_radius: 0.033,
        markings: |m| {
            m.rod(vec3(0.2, 0.0, 0.08), vec3(0.225, 0.0, 0.11), [0.092; 2], RED);
            m.egg(vec3(-0.04, 0.0, 0.04), vec3(0.15, 0.102, 0.08), LEATHER);
        },
        ..plain(Habit::Hunter, paint(0xcb9654))
    }
    .build(m)
}

fn rabbit(m: &mut Model) -> Footprint {
    Quadruped {
        body_radii: vec3(0.145, 0.115, 0.115),
        body_height: 0.125,
        leg_radius: 0.024,
        neck: vec3(0.07, 0.0, 0.09),
        head_radius: 0.088,
        snout: [0.75, 0.45],
        ear: vec3(-0.04, 0.04, 0.19),
        tail: vec3(-0.04, 0.0, 0.01),
        tail_radius: 0.048,
        ..plain(Habit::Hopper, paint(0xdcc6a8))
    }
    .build(m)
}

fn sheep(m: &mut Model) -> Footprint {
    Quadruped {
        face: DARK_FUR.times(1.25),
        muzzle: DARK_FUR.times(1.25),
        socks: DARK_FUR,
        body_radii: vec3(0.3, 0.19, 0.18),
        body_height: 0.37,
        neck: vec3(0.23, 0.0, 0.12),
        head_radius: 0.1,
        snout: [1.0, 0.5],
        ear: vec3(0.0, 0.11, -0.02),
        tail: vec3(-0.08, 0.0, -0.07),
        markings: |m| {
            for _ in 0..70 {
                m.ball(
                    m.any_direction() * vec3(0.29, 0.17, 0.16),
                    m.range(0.06, 0.085),
                    m.varied(WOOL, 0.03),
                );
            }
        },
        horns: |m| m.ball(vec3(-0.02, 0.0, 0.08), 0.07, WOOL),
        ..plain(Habit::Grazer, WOOL)
    }
    .build(m)
}

fn cow(m: &mut Model) -> Footprint {
    const PATCH: Paint = paint(0x87502f);
    Quadruped {
        face: PATCH,
        muzzle: paint(0xecb9a4),
        body_radii: vec3(0.5, 0.235, 0.25),
        body_height: 0.57,
        leg_radius: 0.052,
        neck: vec3(0.35, 0.0, 0.14),
        head_radius: 0.15,
        snout: [1.05, 0.62],
        ear: vec3(0.0, 0.14, -0.01),
        tail: vec3(-0.08, 0.0, -0.36),
        tail_radius: 0.028,
        tail_tip: PATCH,
        markings: |m| {
            for at in [
                vec3(0.22, 0.085, 0.07),
                vec3(-0.24, -0.07, 0.07),
                vec3(-0.2, 0.09, -0.02),
                vec3(0.17, -0.095, 0.0),
            ] {
                m.egg(at, vec3(0.19, 0.17, 0.19), PATCH);
            }
            m.ball(vec3(-0.16, 0.0, -0.22), 0.095, PINK);
        },
        horns: |m| {
            for side in SIDES {
                m.limb(
                    &[
                        vec3(0.0, side * 0.08, 0.11),
                        vec3(0.0, side * 0.16, 0.17),
                        vec3(0.03, side * 0.16, 0.25),
                    ],
                    [0.03, 0.013],
                    CREAM,
                );
            }
        },
        ..plain(Habit::Grazer, WOOL)
    }
    .build(m)
}

fn deer(m: &mut Model) -> Footprint {
    Quadruped {
        socks: paint(0x8a5c38),
        body_radii: vec3(0.34, 0.15, 0.165),
        body_height: 0.55,
        leg_radius: 0.031,
        neck: vec3(0.21, 0.0, 0.33),
        head_radius: 0.105,
        snout: [1.5, 0.42],
        ear: vec3(-0.02, 0.1, 0.06),
        tail: vec3(-0.07, 0.0, 0.06),
        tail_radius: 0.048,
        markings: |m| {
            for _ in 0..14 {
                let around = m.jitter(1.2);
                m.ball(vec3(m.jitter(0.22), around.sin() * 0.136, around.cos() * 0.15), 0.018, CREAM);
            }
        },
        horns: antlers,
        ..plain(Habit::Grazer, paint(0xae7040))
    }
    .build(m)
}

fn antlers(m: &mut Model) {
    for side in SIDES {
        let beam = [
            vec3(-0.01, side * 0.04, 0.07),
            vec3(-0.06, side * 0.12, 0.19),
            vec3(-0.09, side * 0.17, 0.29),
            vec3(-0.05, side * 0.15, 0.38),
        ];
        m.limb(&beam, [0.02, 0.012], PALE_WOOD.times(1.1));
        for &fork in &beam[1..3] {
            m.limb(&[fork, fork + Vec3::X * 0.1 + up(0.06)], [0.016, 0.011], PALE_WOOD.times(1.1));
        }
    }
}
