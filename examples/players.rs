//! 50,000 players, driven by a server that sends each one's position 10 times a second over a bad
//! connection: `cargo run --release --example players`. Arrows pan, and the wheel zooms.

use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use quadscroll::app::{self, Input, KeyCode};
use quadscroll::art::Catalog;
use quadscroll::glam::{DVec2, Vec2};
use quadscroll::map::file::Document;
use quadscroll::map::{Kind, Kinds, Motion};
use quadscroll::world::Focus;
use quadscroll::{MapPos, Object, Report, View, World};

const PLAYERS: usize = 50_000;
const MAP_TILES: u32 = 448;
const UPDATE_SECONDS: f64 = 0.1;
/// Each packet takes anything up to this long, so some overtake others.
const WORST_LAG_SECONDS: f64 = 0.2;
const LOST_SHARE: f32 = 0.02;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let art = Catalog::built_in_where(|name| name.starts_with("adventurer") || name.starts_with("villager"))?;
    // With no minds and no bodies, they cost the tick only their tracks.
    let mut kinds = Kinds::default();
    let looks = art.looks().map(|(id, look)| kinds.add(Kind::new(&look.name, id, Motion::Drift)));
    let looks = looks.collect::<Result<Vec<_>, _>>()?;
    let mut world = World::new(Document::blank((MAP_TILES, MAP_TILES).into())?.into_map(art, kinds));
    world.set_focus(Focus::Everywhere);
    world.set_report_delay(UPDATE_SECONDS + WORST_LAG_SECONDS);

    let players = (0..PLAYERS)
        .map(|player| world.spawn(Object::new(looks[player % looks.len()], position(player, 0.0))));
    let (players, packets) = (players.collect::<Result<Vec<_>, _>>()?, serve());

    app::run("50,000 players", world, |world: &mut World, view: &mut View, input: &Input| {
        for (player, report) in packets.try_iter().flatten() {
            world.report(players[player], report).expect("the server keeps them on the map");
        }
        let right = input.axis(KeyCode::ArrowLeft, KeyCode::ArrowRight);
        let down = input.axis(KeyCode::ArrowUp, KeyCode::ArrowDown);
        let pan = Vec2::new(down + right, down - right) * 0.3 / view.camera.zoom as f32;
        view.camera.center = view.camera.center.offset(pan);
        view.camera.zoom *= (input.wheel / 4.0).exp2();
    })?;
    Ok(())
}

/// The truth, which only the server knows: each player strolls round a circle of their own.
fn position(player: usize, time: f64) -> MapPos {
    let mut rng = fastrand::Rng::with_seed(player as u64);
    let (radius, tiles_a_second) = (2.0 + 6.0 * rng.f64(), 1.0 + 1.5 * rng.f64());
    let center = DVec2::new(rng.f64(), rng.f64()) * (f64::from(MAP_TILES) - 16.0) + 8.0;
    MapPos(center + DVec2::from_angle(7.0 * rng.f64() + time * tiles_a_second / radius) * radius)
}

/// The server and the network, on a thread of their own.
fn serve() -> Receiver<Vec<(usize, Report)>> {
    const PLAYERS_A_PACKET: usize = 100;
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        let (start, mut rng, mut in_flight, mut next_update) =
            (Instant::now(), fastrand::Rng::with_seed(1), Vec::new(), 0.0);
        loop {
            let time = start.elapsed().as_secs_f64();
            if time >= next_update {
                next_update = time + UPDATE_SECONDS;
                for first in (0..PLAYERS).step_by(PLAYERS_A_PACKET) {
                    let report = |player| (player, Report { time, position: position(player, time), z: 0.0 });
                    let packet: Vec<_> = (first..first + PLAYERS_A_PACKET).map(report).collect();
                    in_flight.extend(
                        (rng.f32() > LOST_SHARE).then(|| (time + rng.f64() * WORST_LAG_SECONDS, packet)),
                    );
                }
            }
            if in_flight
                .extract_if(.., |(due, _)| *due <= time)
                .any(|(_, packet)| sender.send(packet).is_err())
            {
                return;
            }
            std::thread::sleep(Duration::from_millis(5));
        }
    });
    receiver
}
