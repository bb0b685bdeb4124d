//! No input to a parser of ours makes it, the tick or the renderer panic. Tiled's are in `tests/tiled`.
//!
//! `FUZZ_ROUNDS=40` runs forty times as many cases.

use std::io::{Read, Write};
use std::ops::Range;

use fastrand::Rng;
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use quadscroll::art::Catalog;
use quadscroll::iso::Rect;
use quadscroll::map::file::Document;
use quadscroll::map::{Bounds, Kinds};
use quadscroll::render::Shaders;
use quadscroll::view::Sky;
use quadscroll::{Map, Object, View, World};

use crate::editing::KIT;
use crate::map_files::{HOUSE, resealed};
use crate::mutation::mutate;
use crate::support::*;

const MANIFEST: &str = r#"
[walker]
cell = [8, 8]
origin = [4, 7]
facings = 4
idle = 1
walk = 1
stride = 1.5
radius = 0.3
height = 1.5
sway = 0.5
lights = [{ at = [0.5, 0, 1], color = [1, 0.7, 0.3], radius = 4 }]

[screen]
size = [1, 2]
role = "wall"
low = "walker"
shadow = { cell = [16, 32], origin = [4, 4] }

[pair]
parts = [{ entry = "screen", at = [0, 1], z = 2 }, { entry = "walker", at = [3, 0] }]
"#;

/// Seeds that have found faults.
const ONCE_FAILED: [u64; 1] = [4432];

/// Runs `case` for each seed, and checks that it both accepts and refuses a good share.
fn fuzz(cases: u64, mut case: impl FnMut(&mut Rng) -> bool) {
    let cases = cases * std::env::var("FUZZ_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    // The seed is shown only if the test fails.
    let accepted = (0..cases)
        .chain(ONCE_FAILED)
        .inspect(|seed| println!("seed {seed}"))
        .filter(|&seed| case(&mut Rng::with_seed(seed)))
        .count() as u64;
    assert!((cases / 10..cases * 9 / 10).contains(&accepted), "{accepted} of {cases} were accepted");
}

fn play(easel: &mut Easel, mut world: World) {
    run(&mut world, 2);
    let view = View { sky: Some(Sky::at(22.0)), ..View::new(camera(world.map().start, 48, 48)) };
    easel.draw_view(&mut world, &view);
}

/// The bytes that the length at `at` counts.
fn block_at(at: usize) -> Range<usize> {
    at + 4..at + 4 + u32::from_le_bytes(HOUSE[at..at + 4].try_into().unwrap()) as usize
}

#[test]
fn mutated_map_files_with_a_right_checksum_play_or_are_refused() {
    let (header, mut easel) = (block_at(12), Easel::new());
    let (chunk, mut unpacked) = (block_at(header.end + 4), Vec::new());
    ZlibDecoder::new(&HOUSE[chunk.clone()]).read_to_end(&mut unpacked).unwrap();
    fuzz(400, |rng| {
        let mut bytes = HOUSE.to_vec();
        let mut replace = |block: &Range<usize>, new: &[u8]| {
            bytes.splice(block.start - 4..block.end, [&(new.len() as u32).to_le_bytes(), new].concat());
        };
        match rng.u8(..4) {
            0 => replace(&header, mutate(str::from_utf8(&HOUSE[header.clone()]).unwrap(), rng).as_bytes()),
            1 => bytes[rng.usize(8..HOUSE.len())] = rng.u8(..),
            _ => {
                let (mut changed, mut packer) =
                    (unpacked.clone(), ZlibEncoder::new(Vec::new(), Compression::fast()));
                let first = rng.choice([0, 5 * 4096]).unwrap();
                (0..3).for_each(|_| changed[rng.usize(first..unpacked.len())] = rng.u8(..) >> rng.u8(..8));
                packer.write_all(&changed).unwrap();
                replace(&chunk, &packer.finish().unwrap());
            }
        }
        let Ok(document) = Document::decode(&resealed(bytes), &KIT.kinds) else { return false };
        assert!(Document::decode(&document.encode(&KIT.kinds).unwrap(), &KIT.kinds).unwrap() == document);
        play(&mut easel, World::new(document.into_map(KIT.art.clone(), KIT.kinds.clone())));
        true
    });
}

#[test]
fn mutated_art_manifests_play_or_are_refused_by_name() {
    let (folder, mut easel) = (tempfile::tempdir().unwrap(), Easel::new());
    for name in ["walker", "screen", "screen.shadow"] {
        block(16, 32, [200; 4]).save(folder.path().join(format!("{name}.png"))).unwrap();
    }
    fuzz(150, |rng| {
        std::fs::write(folder.path().join("art.toml"), mutate(MANIFEST, rng)).unwrap();
        let names_the_folder =
            |error: &_| assert!(format!("{error}").contains(folder.path().to_str().unwrap()), "{error}");
        let Ok(art) = Catalog::load(Some(folder.path()), |_| false).inspect_err(names_the_folder) else {
            return false;
        };
        let Ok(kinds) = Kinds::for_art(&art) else { return false };
        let mut world =
            World::new(Map::blank(art, kinds.clone(), Bounds::of_tiles(Rect::default().grown(40))));
        kinds.iter().for_each(|(kind, _)| _ = world.spawn(Object::new(kind, Default::default())).unwrap());
        play(&mut easel, world);
        true
    });
}

#[test]
fn mutated_annotations_give_sliders_that_can_be_written_back_or_are_refused_by_name() {
    const EFFECT: &str = "const A = 0.5; // @range(0, 2)\nconst B: f32 = 3.0; // @range(-1, 10)\n\
        const C = vec3f(1.0, 0.5, 0.25); // @color\nconst D = vec4<f32>(1, 0.5, 0.25, 1); // @color\n";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("post/mine.wgsl");
    std::fs::create_dir(folder.path().join("post")).unwrap();
    fuzz(600, |rng| {
        let mut text = mutate(EFFECT, rng);
        if rng.bool() {
            text.insert_str(
                rng.usize(..=text.len()),
                rng.choice(["é", "\r", "(", ")", ",", "//", "/*", "@", "@color", " ", "-", "f", ";"])
                    .unwrap(),
            );
        }
        std::fs::write(&path, text).unwrap();
        let load = || {
            let mut shaders = Shaders::load(folder.path())?;
            shaders.effect = Some("mine".into());
            shaders.tunables().map(|tunables| (shaders, tunables))
        };
        let Ok((shaders, mut tunables)) =
            load().inspect_err(|error| assert!(error.to_string().contains("mine.wgsl:"), "{error}"))
        else {
            return false;
        };
        tunables.retain(|tunable| tunable.file.contains("mine"));
        assert!(tunables.iter().flat_map(|tunable| &tunable.value).all(|value| value.is_finite()));
        tunables.iter_mut().for_each(|tunable| tunable.value[0] = 1.0);
        shaders.write_back(&tunables).unwrap();
        assert!(
            load()
                .unwrap()
                .1
                .iter()
                .filter(|tunable| tunable.file.contains("mine"))
                .all(|tunable| tunable.value[0] == 1.0)
        );
        true
    });
}
