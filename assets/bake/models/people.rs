//! The people, and what they wear and carry.

use super::biped::{Biped, STRIDE};
use super::creature;
use super::fire::FIRELIGHT;
use crate::entry::{Entry, Footprint};
use crate::model::{Model, SIDES, circle, heading, spaced, up};
use crate::paint::{Paint, paint};
use crate::palette::*;
use glam::{Vec3, vec3};

pub fn entries() -> Vec<Entry> {
    let crowds = [
        creature("villager", STRIDE, villager).variants(4),
        creature("adventurer", STRIDE, adventurer).variants(4),
    ];
    let single = [
        creature("player", STRIDE, player),
        creature("guard", STRIDE, guard),
        creature("minotaur", STRIDE * BULK, minotaur),
    ];
    single.into_iter().chain(crowds.into_iter().flatten()).collect()
}

/// The Minotaur's size, against a person's.
const BULK: f32 = 1.3;
const HIDE: Paint = paint(0x7a4630);
const TAN: Paint = paint(0xd39c6e);
const DARK_SKIN: Paint = paint(0x9c6644);
const BLOND: Paint = paint(0xe8bb56);
const AUBURN: Paint = paint(0xae4f28);
const BLACK_HAIR: Paint = paint(0x352b30);
const GREY_HAIR: Paint = paint(0xdad8d6);
const CHARCOAL: Paint = paint(0x464258);

const PLAIN: Biped = Biped {
    skin: paint(0xf5c59c),
    hair: paint(0x6f4326),
    tunic: CREAM,
    sleeves: CREAM,
    legs: paint(0x6d5c4c),
    hem: 0.09,
    cloak: None,
    headgear: nothing,
    worn: nothing,
    held: [nothing, nothing],
};

fn player(m: &mut Model) -> Footprint {
    // So that the player can always see a little way at night.
    m.light(up(1.0), FIRELIGHT, 4.4);
    let cloak = Some(paint(0xdc302c));
    Biped {
        hair: BLOND,
        tunic: RED,
        legs: CHARCOAL,
        cloak,
        headgear: tousle,
        worn: baldric,
        held: [nothing, sword],
        ..PLAIN
    }
    .build(m)
}

fn guard(m: &mut Model) -> Footprint {
    let (tunic, headgear) = (paint(0x34549c), kettle_hat);
    Biped {
        skin: TAN,
        tunic,
        sleeves: STEEL,
        legs: CHARCOAL,
        hem: 0.16,
        headgear,
        worn: pauldrons,
        held: [round_shield, spear],
        ..PLAIN
    }
    .build(m)
}

fn villager(m: &mut Model) -> Footprint {
    let (rust, ochre) = (paint(0xb8644a), paint(0xd6a23c));
    m.by_variant([
        Biped { skin: TAN, tunic: paint(0x5f84a8), headgear: straw_hat, held: [nothing, pitchfork], ..PLAIN },
        Biped {
            hair: AUBURN,
            tunic: TEAL,
            hem: 0.3,
            headgear: long_hair,
            worn: apron,
            held: [basket, nothing],
            ..PLAIN
        },
        Biped {
            hair: GREY_HAIR,
            tunic: rust,
            sleeves: rust,
            hem: 0.14,
            headgear: beard,
            worn: pack,
            ..PLAIN
        },
        Biped {
            skin: DARK_SKIN,
            hair: BLACK_HAIR,
            tunic: ochre,
            hem: 0.3,
            headgear: bun,
            worn: apron,
            ..PLAIN
        },
    ])
    .build(m)
}

fn adventurer(m: &mut Model) -> Footprint {
    let knight = Biped {
        tunic: STEEL,
        sleeves: STEEL,
        legs: STEEL,
        cloak: Some(CREAM),
        headgear: plumed_helm,
        ..PLAIN
    };
    let mage =
        Biped { hair: GREY_HAIR, tunic: PURPLE, sleeves: PURPLE, hem: 0.33, headgear: wizard_hat, ..PLAIN };
    let ranger =
        Biped { tunic: WOOD, cloak: Some(paint(0x2f7050)), hair: AUBURN, headgear: feathered_cap, ..PLAIN };
    let rogue =
        Biped { skin: TAN, tunic: CHARCOAL, sleeves: LEATHER, legs: BLACK_HAIR, headgear: hood, ..PLAIN };
    m.by_variant([
        Biped { worn: pauldrons, held: [round_shield, sword], ..knight },
        Biped { held: [nothing, staff], ..mage },
        Biped { worn: quiver, held: [bow, nothing], ..ranger },
        Biped { held: [dagger, dagger], ..rogue },
    ])
    .build(m)
}

fn minotaur(m: &mut Model) -> Footprint {
    let beast = Biped {
        skin: HIDE,
        hair: BLACK_HAIR,
        tunic: HIDE,
        sleeves: HIDE,
        legs: BLACK_HAIR,
        headgear: bulls_head,
        worn: shaggy_shoulders,
        held: [nothing, double_axe],
        ..PLAIN
    };
    m.scaled(BULK, |m| _ = beast.build(m));
    Footprint::Circle(0.25 * BULK)
}

fn bulls_head(m: &mut Model) {
    m.egg(vec3(0.15, 0.0, -0.06), vec3(0.11, 0.09, 0.075), TAN.times(0.8));
    m.ball(vec3(0.255, 0.0, -0.11), 0.028, GOLD);
    for side in SIDES {
        let horn = [vec3(0.0, side * 0.11, 0.08), vec3(0.03, side * 0.27, 0.11), vec3(0.1, side * 0.29, 0.3)];
        m.limb(&horn, [0.055, 0.012], CREAM);
        m.ball(vec3(0.125, side * 0.07, 0.025), 0.026, paint(0xff4020).glowing(0xff3010));
    }
}

fn shaggy_shoulders(m: &mut Model) {
    m.egg(vec3(-0.02, 0.0, 0.33), vec3(0.16, 0.25, 0.13), HIDE.times(0.7).mottled(0.2));
    m.lathe(Vec3::ZERO, &[(0.2, -0.17), (0.14, 0.06)], paint(0xa23028));
}

fn double_axe(m: &mut Model) {
    shaft(m, 0.56);
    for side in SIDES {
        m.egg(vec3(side * 0.11, 0.0, 0.46), vec3(0.1, 0.018, 0.13), STEEL.times(1.2));
    }
}

fn nothing(_: &mut Model) {}

fn tousle(m: &mut Model) {
    for angle in circle(7) {
        m.rod(
            heading(angle) * 0.06 + up(0.1),
            heading(angle) * 0.15 + vec3(-0.07, 0.0, m.range(0.12, 0.19)),
            [0.06, 0.01],
            BLOND,
        );
    }
}

fn long_hair(m: &mut Model) {
    m.egg(vec3(-0.09, 0.0, -0.09), vec3(0.1, 0.15, 0.18), AUBURN);
}

fn bun(m: &mut Model) {
    m.ball(vec3(-0.11, 0.0, 0.17), 0.08, BLACK_HAIR);
    m.aimed(vec3(-0.04, 0.0, 0.09), vec3(-0.3, 0.0, 1.0), |m| {
        m.lathe(Vec3::ZERO, &[(0.158, 0.0), (0.135, 0.045)], CREAM)
    });
}

fn beard(m: &mut Model) {
    m.egg(vec3(0.085, 0.0, -0.125), vec3(0.075, 0.1, 0.09), GREY_HAIR);
}

fn brimmed_hat(m: &mut Model, brim: f32, paint: Paint) {
    m.pitched(vec3(-0.02, 0.0, 0.1), -0.15, |m| {
        m.lathe(Vec3::ZERO, &[(brim, -0.015), (0.145, 0.02)], paint);
        m.egg(up(0.01), vec3(0.15, 0.15, 0.115), paint);
    });
}

fn straw_hat(m: &mut Model) {
    brimmed_hat(m, 0.25, paint(0xe6c570).mottled(0.1));
}

fn kettle_hat(m: &mut Model) {
    brimmed_hat(m, 0.21, STEEL);
}

fn wizard_hat(m: &mut Model) {
    beard(m);
    brimmed_hat(m, 0.25, PURPLE);
    m.limb(&[vec3(-0.03, 0.0, 0.16), vec3(-0.07, 0.0, 0.32), vec3(-0.17, 0.0, 0.42)], [0.12, 0.015], PURPLE);
    m.ball(vec3(0.11, 0.0, 0.17), 0.032, GOLD);
}

fn feathered_cap(m: &mut Model) {
    m.egg(vec3(0.0, 0.0, 0.135), vec3(0.2, 0.145, 0.08), GREEN);
    m.limb(&[vec3(0.0, 0.1, 0.17), vec3(-0.16, 0.14, 0.3)], [0.03, 0.014], YELLOW);
}

fn hood(m: &mut Model) {
    m.egg(vec3(-0.045, 0.0, 0.035), vec3(0.175, 0.18, 0.175), CHARCOAL);
    m.rod(vec3(-0.12, 0.0, 0.08), vec3(-0.28, 0.0, 0.04), [0.1, 0.01], CHARCOAL);
    m.egg(vec3(0.02, 0.0, -0.11), vec3(0.145, 0.16, 0.07), paint(0xa23c62));
}

fn plumed_helm(m: &mut Model) {
    m.cushion(up(0.02), vec3(0.158, 0.162, 0.165), STEEL);
    m.block(vec3(0.12, 0.0, 0.0), vec3(0.09, 0.2, 0.035), SOOT);
    m.limb(
        &[vec3(0.02, 0.0, 0.22), vec3(-0.1, 0.0, 0.26), vec3(-0.22, 0.0, 0.14)],
        [0.055, 0.03],
        BLUE.times(1.2),
    );
}

fn pauldrons(m: &mut Model) {
    for side in SIDES {
        m.egg(vec3(0.0, side * 0.175, 0.35), vec3(0.085, 0.085, 0.065), STEEL);
    }
    m.egg(vec3(0.11, 0.0, 0.23), vec3(0.02, 0.05, 0.06), GOLD);
}

fn baldric(m: &mut Model) {
    m.aimed(up(0.22), vec3(0.0, 0.8, 1.0), |m| m.egg(Vec3::ZERO, vec3(0.135, 0.18, 0.03), GOLD));
}

fn apron(m: &mut Model) {
    m.surface([6, 1], |u, v| heading((u - 0.5) * 1.5) * (0.14 + v * 0.08) + up(0.06 - v * 0.31), CREAM);
}

fn pack(m: &mut Model) {
    m.cushion(vec3(-0.19, 0.0, 0.2), vec3(0.09, 0.13, 0.15), PALE_WOOD.times(0.85));
    m.rod(vec3(-0.21, -0.17, 0.39), vec3(-0.21, 0.17, 0.39), [0.055; 2], GREEN);
}

fn quiver(m: &mut Model) {
    m.rod(vec3(-0.24, -0.08, 0.05), vec3(-0.2, 0.12, 0.42), [0.05; 2], LEATHER);
    m.rod(vec3(-0.2, 0.12, 0.42), vec3(-0.19, 0.17, 0.52), [0.03, 0.05], CREAM);
}

fn hilted_blade(m: &mut Model, length: f32, pitch: f32) {
    m.pitched(Vec3::ZERO, pitch, |m| {
        m.beam(vec3(0.0, -0.07, 0.05), vec3(0.0, 0.07, 0.05), 0.035, GOLD);
        m.rod(up(0.05), up(length), [0.032, 0.016], STEEL.times(1.25));
    });
}

fn sword(m: &mut Model) {
    hilted_blade(m, 0.44, 0.8);
}

fn dagger(m: &mut Model) {
    hilted_blade(m, 0.24, 1.6);
}

fn shaft(m: &mut Model, top: f32) {
    m.rod(up(-0.4), up(top), [0.02; 2], WOOD);
}

fn spear(m: &mut Model) {
    shaft(m, 0.8);
    m.lathe(up(0.78), &[(0.015, 0.0), (0.048, 0.06), (0.0, 0.22)], STEEL.times(1.2));
}

fn pitchfork(m: &mut Model) {
    shaft(m, 0.58);
    for x in [-0.06, 0.0, 0.06] {
        m.limb(&[up(0.56), vec3(x, x, 0.63), vec3(x, x, 0.78)], [0.016, 0.012], STEEL);
    }
}

fn staff(m: &mut Model) {
    shaft(m, 0.66);
    m.ball(up(0.71), 0.062, paint(0x8ce6ff).glowing(0x66ccff));
}

fn bow(m: &mut Model) {
    let stave: Vec<_> = spaced(-1.0, 1.0, 7).map(|t| vec3(0.04 - t * t * 0.13, -0.02, t * 0.36)).collect();
    m.limb(&stave, [0.02; 2], PALE_WOOD);
    m.rod(stave[0], stave[6], [0.008; 2], CREAM);
}

fn round_shield(m: &mut Model) {
    m.aimed(vec3(0.03, -0.05, 0.08), vec3(0.5, -1.0, 0.1), |m| {
        m.rod(Vec3::ZERO, up(0.025), [0.17; 2], GOLD);
        m.egg(up(0.02), vec3(0.142, 0.142, 0.03), BLUE);
        m.ball(up(0.035), 0.042, GOLD);
    });
}

fn basket(m: &mut Model) {
    m.rod(up(-0.19), up(-0.07), [0.075, 0.11], PALE_WOOD.mottled(0.2));
    for angle in circle(4) {
        m.ball(heading(angle) * 0.055 - up(0.06), 0.04, RED);
    }
}
