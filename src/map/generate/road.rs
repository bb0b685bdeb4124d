//! Roads, streets and their bridges.
//!
//! A road always advances along one of the map's axes while it swings from side to side. At its ends
//! and on each bridge it is pinned straight, so a bridge always lies along that axis.

use std::f64::consts::{PI, TAU};
use std::ops::Range;

use glam::{DVec2, FloatExt};

use super::claims::Use;
use super::ground::Patch;
use super::land::Land;
use super::shape::{Frame, Shape};
use super::stage::{Room, Stage};
use crate::map::Material;

/// The width of a bridge, and of the way that every road keeps clear, in tiles.
pub const WIDTH: f64 = 3.0;

/// The longest bridge, in tiles.
const MAX_SPAN: f64 = 17.0;

/// A road straightens over this many tiles before a pin.
const APPROACH: f64 = 20.0;

/// Tiles from the middle of a bridge to its rails.
pub const TO_RAIL: f64 = 1.42;

/// Tiles between looks for water.
const SOUNDING_STEP: f64 = 2.0;

/// Tiles between the dabs that paint a road.
const DAB_STEP: f64 = 0.75;

/// The line that a road would take over dry land.
#[derive(Clone, Copy)]
pub struct Course {
    /// Its start, at the middle of a tile, and the way that it advances.
    pub from: Frame,
    /// Its end, in whole tiles in that frame.
    pub to: DVec2,
    /// How far it swings to each side, in tiles.
    pub swing: f64,
    /// Tiles from one bend to the next on the same side.
    pub wavelength: f64,
}

/// A stretch that runs straight.
#[derive(Clone)]
struct Pin {
    ahead: Range<f64>,
    aside: f64,
}

/// A course that can be followed, with bridges where it needs them.
#[derive(Clone)]
pub struct Road {
    course: Course,
    /// Its start, each bridge, and its end.
    pins: Vec<Pin>,
}

impl Course {
    /// A straight line.
    pub fn straight(from: Frame, length: f64) -> Self {
        Self { from, to: DVec2::new(length, 0.0), swing: 0.0, wavelength: length }
    }

    fn aside(&self, ahead: f64) -> f64 {
        let phase = TAU * ahead / self.wavelength;
        let share = ahead / self.to.x;
        // The swing dies away toward both ends, or the road would have to swerve to meet them.
        let swing = self.swing * (PI * share).sin();
        self.to.y * share + swing * (phase.sin() + 0.22 * (2.3 * phase).cos())
    }
}

impl Road {
    /// The road along a course, unless it meets water that it cannot bridge.
    pub fn along(course: Course, land: &Land) -> Option<Self> {
        let end = |at: DVec2| Pin { ahead: at.x..at.x, aside: at.y };
        let mut road = Self { course, pins: vec![end(DVec2::ZERO), end(course.to)] };
        let mut dry_from = 0.0;
        while let Some(wet) = road.first_water(dry_from, land) {
            let bridge = road.bridge_at(wet, land)?;
            let last = road.pins.len() - 1;
            let (before, after) = (&road.pins[last - 1], &road.pins[last]);
            if !before.leads_to(&bridge) || !bridge.leads_to(after) {
                return None;
            }
            // The new pin bends the road before it, which must be looked at again.
            dry_from = before.ahead.end.max(bridge.ahead.start - APPROACH);
            road.pins.insert(last, bridge);
        }
        Some(road)
    }

    /// The same road ending some tiles sooner, if the land there allows.
    pub fn shortened(&self, tiles: f64, land: &Land) -> Option<Self> {
        Self::along(Course { to: self.course.to - DVec2::new(tiles, 0.0), ..self.course }, land)
    }

    /// How far it advances, in tiles.
    pub fn length(&self) -> f64 {
        self.course.to.x
    }

    /// The middle of the road, `ahead` tiles from its start.
    pub fn at(&self, ahead: f64) -> Frame {
        let next = self.pins.iter().position(|pin| ahead < pin.ahead.start).unwrap_or(self.pins.len() - 1);
        let (before, after) = (&self.pins[next.max(1) - 1], &self.pins[next.max(1)]);
        let approach = APPROACH.min(after.ahead.start - before.ahead.end);
        let pull = |distance: f64| (1.0 - distance / approach).smoothstep(0.0, 1.0);
        let free = self.course.aside(ahead);
        let aside = free.lerp(before.aside, pull(ahead - before.ahead.end))
            + (after.aside - free) * pull(after.ahead.start - ahead);
        self.course.from.moved(ahead, aside)
    }

    /// Distances from its start to its end, at most `step` apart.
    pub fn stations(&self, step: f64) -> impl Iterator<Item = f64> + use<> {
        let (length, count) = (self.length(), (self.length() / step).ceil());
        (0..=count as u32).map(move |index| length * f64::from(index) / count)
    }

    /// The stretch of each bridge, in tiles from its start.
    pub fn bridges(&self) -> impl Iterator<Item = Range<f64>> {
        self.pins[1..self.pins.len() - 1].iter().map(|pin| pin.ahead.clone())
    }

    /// Builds as much of it as touches a stage, as a dirt road.
    pub fn build(&self, stage: &mut Stage) {
        self.pave(stage, self.length(), Material::Dirt, WIDTH);
        for span in self.bridges() {
            build_bridge(stage, self.at(span.start), span.end - span.start);
        }
    }

    /// Paves its first `length` tiles. Paving wider than [`WIDTH`] leaves verges to stand things on.
    pub fn pave(&self, stage: &mut Stage, length: f64, material: Material, width: f64) {
        let radius = width / 2.0;
        for ahead in self.stations(DAB_STEP).take_while(|&ahead| ahead <= length) {
            let dab = Shape::disc(self.at(ahead).origin, radius);
            let from_bridge = |span: Range<f64>| (span.start - ahead).max(ahead - span.end);
            let is_ashore = self.bridges().all(|span| from_bridge(span) > radius - 1.2);
            if is_ashore && stage.bounds.gap(dab) < 2.0 * Patch::REACH {
                stage.lay(Patch::road(dab, material), Use::Plot);
                stage.claims.add(Shape::disc(dab.center, WIDTH / 2.0), Use::Way);
            }
        }
    }

    fn first_water(&self, from: f64, land: &Land) -> Option<f64> {
        self.stations(SOUNDING_STEP)
            .filter(|ahead| *ahead >= from && !self.bridges().any(|span| span.contains(ahead)))
            .find(|&ahead| land.barrier(self.at(ahead).origin) > -0.8)
    }

    /// The bridge of whole tiles over the water at `ahead`, if it would not be too long.
    fn bridge_at(&self, ahead: f64, land: &Land) -> Option<Pin> {
        let from = self.course.from;
        let DVec2 { x: ahead, y: aside } = from.local(self.at(ahead).origin).round();
        let is_dry =
            |ahead: &f64| [-1.0, 1.0].iter().all(|side| land.barrier(from.at(*ahead, aside + side)) < -1.0);
        let bank = |way: f64| (1..=MAX_SPAN as u32).map(|tiles| ahead + way * f64::from(tiles)).find(is_dry);
        let span = bank(-1.0)? + 0.5..bank(1.0)? - 0.5;
        let crosses_water = land.barrier(from.at(span.start.midpoint(span.end), aside)) > 0.0;
        (crosses_water && span.end - span.start <= MAX_SPAN).then_some(Pin { ahead: span, aside })
    }
}

impl Pin {
    /// Whether a road can get from this pin to the next without a sharp bend.
    fn leads_to(&self, next: &Self) -> bool {
        next.ahead.start - self.ahead.end >= 2.0 + (next.aside - self.aside).abs()
    }
}

fn build_bridge(stage: &mut Stage, start: Frame, length: f64) {
    let middle = start.moved(length / 2.0, 0.0);
    let deck = middle.rectangle(DVec2::new(length, WIDTH));
    stage.claims.add(deck, Use::Way);
    stage.decks.push(deck);
    for tile in 0..length as u32 {
        for (family, aside) in [("bridge_deck", 0.0), ("bridge_rail", -TO_RAIL), ("bridge_rail", TO_RAIL)] {
            if let Some(piece) = stage.pick(family) {
                stage.set(piece, start.at(f64::from(tile) + 0.5, aside), start.facing);
            }
        }
    }
    for (end, side) in [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)] {
        let corner = middle.at(end * (length / 2.0 + 0.6), side * (WIDTH / 2.0 + 0.4));
        stage.put("lamp", corner, start.facing, Room::SNUG);
    }
}
