//! The library's hot pieces, one at a time and with no GPU: `cargo bench`.

use std::cell::LazyCell;
use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use glam::{DVec2, IVec2, UVec2, Vec2};
use quadscroll::art::Catalog;
use quadscroll::bench::{Options, Scene, Stage};
use quadscroll::editor::{Aim, Editor, Kit, Origin, Paint, Tool};
use quadscroll::iso::{RegionCoord, Rotation, ScreenPos};
use quadscroll::map::Material;
use quadscroll::map::file::Document;
use quadscroll::sim::{Landing, find_path};
use quadscroll::view::Composer;
use quadscroll::world::Focus;
use quadscroll::{Camera, MapPos, Report, Simulation, View, World};

const MAX_TEXTURE_PX: u32 = 8192;

fn stage(scene: Scene, options: &Options) -> Stage {
    scene.stage(options).unwrap().expect("it has a world")
}

fn ticks(criterion: &mut Criterion) {
    for scene in [Scene::Crowd, Scene::Collide, Scene::Swarm] {
        for objects in [1_000, 100_000] {
            let mut world = stage(scene, &Options { objects: Some(objects), ..Options::default() }).world;
            let mut simulation = Simulation::default();
            criterion.bench_function(&format!("tick/{scene}/{objects}"), |run| {
                run.iter(|| simulation.tick(&mut world))
            });
        }
    }
}

fn composing(criterion: &mut Criterion) {
    for (name, turns) in [("compose/still", 0), ("compose/turning", 1)] {
        let options = Options { objects: Some(100_000), zoom: 0.25, ..Options::default() };
        let Stage { mut world, mut view, .. } = stage(Scene::Crowd, &options);
        let mut composer = Composer::new(&world, MAX_TEXTURE_PX);
        criterion.bench_function(name, |run| {
            run.iter(|| {
                view.camera.rotation = Rotation::new(view.camera.rotation.quarter_turns() + turns);
                composer.compose(&mut world, &view).sprites.live
            })
        });
    }
}

fn objects(criterion: &mut Criterion) {
    let mut world = stage(Scene::Collide, &Options::default()).world;
    let (_, object) = world.objects().next().unwrap();
    criterion.bench_function("spawn and remove", |run| {
        run.iter(|| world.spawn(object).map(|id| world.remove(id)))
    });
    criterion.bench_function("objects near", |run| {
        run.iter(|| world.objects_near(black_box(object.position), 8.0).count())
    });
}

fn generated_world(criterion: &mut Criterion) {
    let map = quadscroll::Map::generate(7).unwrap();
    let (source, start) = (map.source.clone().unwrap(), map.start);
    criterion.bench_function("generate a region", |run| {
        let mut coords =
            (0..64).cycle().map(|step| RegionCoord(start.region().0 + IVec2::new(step % 8, step / 8)));
        run.iter(|| coords.next().map(|coord| source.region(coord)))
    });

    let mut world = World::new(map);
    world.set_focus(Focus::At(start));
    let mut land = |offset| Landing::default().near(&mut world, start.offset(offset), 0.3).unwrap();
    let (from, goals) =
        (land(Vec2::ZERO), [8.0, 60.0].map(|tiles| (tiles, land(Vec2::new(0.8, 0.6) * tiles))));
    for (tiles, goal) in goals {
        criterion.bench_function(&format!("path/{tiles} tiles"), |run| {
            run.iter(|| find_path(&world, from, goal, 0.25))
        });
    }

    let view = View::new(Camera { zoom: 0.5, ..Camera::new(start, UVec2::new(1920, 1080)) });
    let mut composer = Composer::new(&world, MAX_TEXTURE_PX);
    composer.compose(&mut world, &View { complete: true, ..view });
    criterion.bench_function("compose/zooming", |run| {
        let mut zooms = (0..64).cycle().map(|step| (f64::from(step - 32).abs() / -8.0).exp2());
        run.iter(|| {
            let camera = Camera { zoom: zooms.next().unwrap(), ..view.camera };
            composer.compose(&mut world, &View { camera, complete: false, ..view }).sprites.live
        })
    });
    composer.compose(&mut world, &view);
    let pixel = ScreenPos(DVec2::new(900.0, 500.0));
    criterion.bench_function("pick", |run| run.iter(|| composer.pick(&world, black_box(pixel), |_| true)));
}

fn reports(criterion: &mut Criterion) {
    for objects in [1_000, 50_000] {
        let mut world = stage(Scene::World, &Options { objects: Some(objects), ..Options::default() }).world;
        let (players, mut simulation) = (Vec::from_iter(world.objects()), Simulation::default());
        // A sixth of them in each tick is all of them 10 times a second.
        let mut shares = players.chunks(players.len().div_ceil(6)).cycle();
        criterion.bench_function(&format!("report and tick/{objects}"), |run| {
            run.iter(|| {
                for &(id, player) in shares.next().unwrap() {
                    world
                        .report(id, Report { time: world.seconds(1.0), position: player.position, z: 0.0 })
                        .unwrap();
                }
                simulation.tick(&mut world)
            })
        });
    }
}

fn editing(criterion: &mut Criterion) {
    criterion.bench_function("load the art", |run| run.iter(Catalog::built_in));
    let kit = Kit::new(Catalog::built_in().unwrap()).unwrap();
    for side in [128, 4096] {
        let origin = Origin::Generated { seed: 1, center: None, size: UVec2::splat(side) };
        let (town, folder) = (LazyCell::new(|| origin.load(&kit).unwrap()), tempfile::tempdir().unwrap());
        let path = folder.path().join("town.qsmap");
        let mut group = criterion.benchmark_group(format!("map of {side}"));
        group.sample_size(10).bench_function("save", |run| {
            let town = &*town;
            run.iter(|| town.write(&path, &kit.kinds).unwrap())
        });
        group.bench_function("open", |run| {
            town.write(&path, &kit.kinds).unwrap();
            run.iter(|| Document::read(&path, &kit.kinds).unwrap())
        });
        for (name, tool, paint, reach) in [
            ("brush", Tool::Brush, Paint::Ground(Material::Snow), 0.0),
            ("room", Tool::Room, Paint::Wallpaper(0), 9.0),
            ("fill", Tool::Fill, Paint::Ground(Material::Snow), 0.0),
            ("paint it all", Tool::Rectangle, Paint::Ground(Material::Snow), f64::from(side)),
        ] {
            group.bench_function(format!("{name}, compose and undo"), |run| {
                let mut editor = Editor::new(kit.clone(), town.clone());
                let mut composer = Composer::new(&editor.world, MAX_TEXTURE_PX);
                let [from, to] = [-reach, reach].map(|by| Aim { at: MapPos(town.start.0 + by), thing: None });
                (editor.hand.tool, editor.hand.paint) = (tool, paint);
                run.iter(|| {
                    editor.press(from);
                    editor.release(to);
                    let view = editor.next_view(UVec2::new(1920, 1080));
                    composer.compose(&mut editor.world, &view);
                    assert!(editor.undo());
                })
            });
        }
    }
}

criterion_group!(pieces, ticks, composing, objects, generated_world, reports, editing);
criterion_main!(pieces);
