//! No damage to a map's files makes the importer, the tick or the renderer panic.

use fastrand::Rng;
use glam::UVec2;
use quadscroll::{Camera, Offscreen, Renderer, Simulation, View, World};

use crate::encodings::every_form;
use crate::mutation::mutate;
use crate::support::*;

/// Seeds that have found faults.
const ONCE_FAILED: [u64; 1] = [13_472];

#[test]
fn mutated_maps_open_and_play_or_are_refused() {
    let folder = Folder::new();
    let forms = every_form(&folder);
    let tilesets =
        ["set.tsx", "set.tsj"].map(|name| (name, std::fs::read_to_string(folder.path(name)).unwrap()));
    let target = Offscreen::new(&GPU, UVec2::splat(64)).unwrap();
    let mut renderer = Renderer::new(&GPU.device, &GPU.queue, Offscreen::FORMAT);
    let (cases, mut opened) =
        (1000 * std::env::var("FUZZ_ROUNDS").map_or(1, |rounds| rounds.parse::<u64>().unwrap()), 0);
    for seed in (0..cases).chain(ONCE_FAILED) {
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
