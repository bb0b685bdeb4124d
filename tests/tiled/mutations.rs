//! No damage to a map's files makes the importer, the tick or the renderer panic.

use fastrand::Rng;
use glam::UVec2;
use quadscroll::{Camera, Offscreen, Renderer, Simulation, View, World};

use crate::encodings::every_form;
use crate::support::*;

const NUMBERS: [&str; 16] = [
    "0",
    "1",
    "2",
    "-1",
    "7",
    "0.5",
    "-300",
    "4096",
    "65536",
    "999999",
    "2147483647",
    "-2147483648",
    "4294967295",
    "1e-300",
    "1e300",
    "NaN",
];

/// Mostly swaps a number for an awkward one, since other damage seldom gets past the parser.
fn mutate(text: &str, rng: &mut Rng) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..rng.u32(1..4) {
        let starts =
            (1..bytes.len()).filter(|&at| bytes[at].is_ascii_digit() && b"\":,[ ".contains(&bytes[at - 1]));
        let Some(start) = rng.choice(starts.collect::<Vec<_>>()) else { break };
        let end = start + bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        match rng.u32(0..12) {
            0 => bytes.truncate(start),
            1 => bytes[rng.usize(..end)] = rng.alphanumeric() as u8,
            _ => drop(bytes.splice(start..end, rng.choice(NUMBERS).unwrap().bytes())),
        }
    }
    String::from_utf8(bytes).unwrap()
}

#[test]
fn mutated_maps_open_and_play_or_are_refused() {
    let folder = Folder::new();
    let forms = every_form(&folder);
    let tilesets =
        ["set.tsx", "set.tsj"].map(|name| (name, std::fs::read_to_string(folder.path(name)).unwrap()));
    let target = Offscreen::new(&GPU, UVec2::splat(64)).unwrap();
    let mut renderer = Renderer::new(&GPU.device, &GPU.queue, Offscreen::FORMAT);
    let (cases, mut opened) = (1000, 0);
    for seed in 0..cases {
        let mut rng = Rng::with_seed(seed);
        let mut text =
            rng.choice(&forms).unwrap().replace("isometric", rng.choice(["isometric", "staggered"]).unwrap());
        let spares_tilesets = rng.u32(0..3) > 0;
        for (name, tileset) in &tilesets {
            folder.write(name, if spares_tilesets { tileset.clone() } else { mutate(tileset, &mut rng) });
        }
        if spares_tilesets {
            text = mutate(&text, &mut rng);
        }
        // Shown only if the test fails.
        println!("seed {seed}");
        match folder.import(&text) {
            Err(error) => assert!(error.to_string().contains("map.tmx"), "{error}"),
            Ok(map) => {
                assert!(map.bounds.contains(map.start));
                let view = View::new(Camera::new(map.start, UVec2::splat(64)));
                let mut world = World::new(map);
                Simulation::default().tick(&mut world);
                renderer.draw(&mut world, &view, target.view()).unwrap();
                opened += 1;
            }
        }
    }
    assert!((cases / 5..cases * 4 / 5).contains(&opened), "{opened} opened");
}
