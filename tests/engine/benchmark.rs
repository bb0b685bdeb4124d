//! `quadscroll bench`: its figures, its files and its verdicts. No test depends on a time.

use std::collections::HashMap;
use std::f64::consts::{PI, TAU};
use std::path::Path;

use glam::DVec2;
use image::RgbaImage;
use quadscroll::bench::{Options, Scene};
use serde_json::{Value, json};

use crate::command_line::{quadscroll, render, succeed};
use crate::support::differing;

fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

fn bench_in(folder: &Path, arguments: &str) -> Value {
    succeed(folder, &format!("bench --json out.json --size 320x200 {arguments}"));
    read_json(&folder.join("out.json"))
}

fn bench(arguments: &str) -> Value {
    bench_in(tempfile::tempdir().unwrap().path(), arguments)
}

fn figure(arguments: &str, field: &str) -> f64 {
    bench(&format!("--backend noop {arguments}"))["scenes"][0][field].as_f64().unwrap()
}

#[test]
fn bench_reports_every_scene_and_the_same_state_on_one_and_two_threads() {
    let [one, two] = [1, 2]
        .map(|threads| bench(&format!("--backend noop --objects 20000 --frames 30 --threads {threads}")));
    let listed = succeed(Path::new("."), "bench --list");
    let names: Vec<_> = listed.lines().map(|line| line.split(' ').next().unwrap()).collect();
    let column = |report: &Value, field: &str| {
        report["scenes"].as_array().unwrap().iter().map(|scene| scene[field].clone()).collect::<Vec<_>>()
    };
    assert_eq!(column(&one, "name"), names);
    assert_eq!(column(&one, "state_hash"), column(&two, "state_hash"));
    assert!(column(&one, "gpu_ms").iter().all(Value::is_null));
    assert_eq!(one["adapter"]["backend"], "noop");
    let crowd = &one["scenes"][0];
    assert_eq!(
        ["objects", "visible", "movers_visible", "frames", "draw_calls"].map(|field| crowd[field].clone()),
        [20_000, 20_000, 20_000, 30, 2]
    );
    for figure in ["median", "p99", "max"] {
        assert!(crowd["frame_ms"][figure].as_f64().unwrap() > crowd["sim_ms"][figure].as_f64().unwrap());
    }
    assert!(
        crowd["peak_rss_mb"].is_u64()
            && one["adapter"]["name"].is_string()
            && one["adapter"]["software"].is_boolean()
    );
    assert_ne!(
        crowd["state_hash"],
        bench("crowd --backend noop --objects 20000 --frames 31")["scenes"][0]["state_hash"]
    );
}

#[test]
fn the_world_scene_has_about_as_many_in_view_as_asked() {
    let report = bench("world --objects 50000 --visible 400 --frames 2");
    assert!((340..460).contains(&report["scenes"][0]["visible"].as_u64().unwrap()), "{report}");
}

#[test]
fn every_sprite_scene_keeps_something_raised() {
    for scene in [Scene::Crowd, Scene::Soft, Scene::World] {
        let options = Options { objects: Some(100), ..Options::default() };
        let mut world = scene.stage(&options).unwrap().unwrap().world;
        let mut simulation = quadscroll::Simulation::default();
        for _ in 0..60 {
            simulation.tick(&mut world);
        }
        assert_eq!(world.objects().filter(|(_, object)| object.z > 0.0).count(), 1, "{scene}");
    }
}

#[test]
fn place_draws_what_render_draws_from_a_point_on_its_circle() {
    let center = quadscroll::Map::generate(1).unwrap().start.0.floor();
    // The first frame, one of warm-up and two measured, on a circle of 240 chords of 8 px.
    let frames = 4;
    let offset_px = DVec2::from_angle(TAU * f64::from(frames) / 240.0) * 4.0 / (PI / 240.0).sin();
    let diagonals = offset_px / DVec2::new(32.0, 16.0);
    let camera = center + DVec2::new(diagonals.y + diagonals.x, diagonals.y - diagonals.x) / 2.0;

    let folder = tempfile::tempdir().unwrap();
    let mut pictures = Vec::new();
    for flags in ["", "--hour 22 --creatures 3000", "--storey 0 --walls low --perspective --view grid"] {
        let run = "--ticks 20 --warm-up 1 --frames 2 --screenshot a.png";
        bench_in(folder.path(), &format!("place {flags} {run} --center {},{}", center.x, center.y));
        let placed = image::open(folder.path().join("a.png")).unwrap().into_rgba8();
        let ticks = 20 + frames;
        let rendered =
            render(&format!("{flags} --size 320x200 --ticks {ticks} --center {},{}", camera.x, camera.y));
        assert_eq!(differing(&placed, &rendered, 1), 0, "{flags}");
        assert!(pictures.iter().all(|other| differing(&placed, other, 1) > 1000), "{flags}");
        pictures.push(placed);
    }
}

#[test]
fn place_reports_its_options_and_counts_the_movers_in_view() {
    let work = "place --backend noop --frames 3 --zoom 1/4";
    let town = bench(work)["scenes"][0].take();
    let report = bench(&format!("{work} --creatures 20000 --hour 18:30 --walls full --view grid --ticks 2"));
    let options = ["creatures", "hour", "walls", "view", "ticks", "center"];
    assert_eq!(
        Value::from_iter(options.map(|name| report["options"][name].clone())),
        json!([20_000, 18.5, "full", "grid", 2, null])
    );

    let count = |scene: &Value, field: &str| scene[field].as_f64().unwrap();
    let scenery = |scene: &Value| count(scene, "visible") - count(scene, "movers_visible");
    let crowded = &report["scenes"][0];
    assert!(count(&town, "movers_visible") > 0.0, "{town}");
    assert!(count(crowded, "movers_visible") > count(&town, "movers_visible") + 20.0, "{crowded}");
    assert!(scenery(&town) > 100.0 && (scenery(crowded) / scenery(&town) - 1.0).abs() < 0.01);
}

#[test]
fn a_map_is_one_place_with_a_player_whether_or_not_place_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let map = r#"<map orientation="isometric" tilewidth="64" tileheight="32" width="8" height="8"/>"#;
    std::fs::write(folder.path().join("a.tmx"), map).unwrap();
    let scenes = |subjects: &str| {
        let report = bench_in(folder.path(), &format!("{subjects} --backend noop --frames 1 --creatures 5"));
        let scenes = report["scenes"].as_array().unwrap();
        Vec::from_iter(scenes.iter().map(|scene| json!([scene["name"], scene["objects"]])))
    };
    assert_eq!(scenes("place a.tmx"), [json!(["a.tmx", 6])]);
    assert_eq!(scenes("a.tmx"), scenes("place a.tmx"));
    assert_eq!(scenes("a.tmx place")[1][0], "place");
}

#[test]
fn an_export_painted_in_order_looks_like_the_frame_that_place_draws() {
    let folder = tempfile::tempdir().unwrap();
    let picture = |name: &str| image::open(folder.path().join(name)).unwrap().into_rgba8();
    let work = "place --warm-up 2 --frames 9";
    bench_in(folder.path(), &format!("{work} --screenshot a.png"));
    succeed(folder.path(), &format!("bench {work} --size 320x200 --export out"));
    let recording = read_json(&folder.path().join("out/scene.json"));
    let frames = recording["frames"].as_array().unwrap();
    assert_eq!(frames.len(), 1 + 2 + 9);

    let number = |value: &Value| value.as_f64().unwrap();
    let changes = frames.iter().flat_map(|frame| frame["changes"].as_array().unwrap());
    let last_poses = HashMap::<_, _>::from_iter(changes.map(|pose| (pose["object"].as_u64(), pose)));
    let mut poses = Vec::from_iter(last_poses.into_values());
    let layer = |pose: &Value| number(&recording["sprites"][number(&pose["sprite"]) as usize]["layer"]);
    poses.sort_by(|a, b| {
        layer(a).total_cmp(&layer(b)).then(number(&a["depth"]).total_cmp(&number(&b["depth"])))
    });

    let screen = &frames[frames.len() - 1]["corner"];
    let paint = |painting: &mut RgbaImage, name: &str, corner: &Value| {
        let [x, y] = [0, 1].map(|axis| (number(&corner[axis]) - number(&screen[axis])) as i64);
        image::imageops::overlay(painting, &picture(name), x, y);
    };
    let drawn = picture("a.png");
    let mut painting = RgbaImage::new(320, 200);
    paint(&mut painting, "out/ground.png", &recording["ground_corner"]);
    let wrong_in_bare_ground = differing(&painting, &drawn, 8);
    for pose in poses {
        paint(&mut painting, &format!("out/sprites/{}.png", pose["sprite"]), &pose["corner"]);
    }
    // A painter has no shadows or wind, and cannot order sprites that pass through one another.
    let wrong = differing(&painting, &drawn, 8);
    assert!(wrong < 320 * 200 / 4 && wrong < wrong_in_bare_ground / 2, "{wrong} of {wrong_in_bare_ground}");
}

#[test]
fn each_knob_changes_the_work() {
    let contacts = |density| {
        figure(&format!("collide --objects 20000 --frames 1 --density {density}"), "first_contacts")
    };
    // Each body overlaps those within two radii, and each pair counts once.
    for density in [0.25, 2.0] {
        let expected = 20_000.0 * density * std::f64::consts::PI * 0.36 / 2.0;
        assert!((contacts(density) / expected - 1.0).abs() < 0.06);
    }
    let state = |knob| {
        bench(&format!("swarm --backend noop --objects 2000 --frames 9 {knob}"))["scenes"][0]["state_hash"]
            .take()
    };
    assert_ne!(state(""), state("--vision 8"));
    assert_ne!(state(""), state("--warm-up 3"));
    assert_eq!(state(""), state("--repeats 2 --sprite-size 64x96"));
    assert_eq!(figure("crowd --frames 5 --repeats 3", "frames"), 15.0);
    let painted = |knob| figure(&format!("scroll --frames 9 {knob}"), "ground_texels_painted");
    assert!(painted("--repaint") >= 320.0 * 200.0 && painted("") < painted("--repaint") / 10.0);
    let stale = |relink| figure(&format!("crowd --objects 300 --relink {relink}"), "nodes_out_of_place");
    assert!(stale(0) > 0.2 && stale(100_000) < stale(0) / 4.0);
}

#[test]
fn the_files_agree_with_one_another_and_a_maps_name_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let name = if cfg!(windows) { "a&b,c.tmx" } else { "<b>&,.tmx" };
    let map = r#"<map orientation="isometric" tilewidth="32" tileheight="16" width="2" height="2"/>"#;
    std::fs::write(path(name), map).unwrap();
    let report = bench_in(
        folder.path(),
        &format!("crowd {name} --objects 99 --frames 4 --csv a.csv --html a.html --trace a.json"),
    );
    assert_eq!(report["scenes"][1]["name"], name);

    let [csv, html] = ["a.csv", "a.html"].map(|file| std::fs::read_to_string(path(file)).unwrap());
    assert!(csv.lines().count() == 9 && csv.contains(&format!("\n\"{name}\",3,")), "{csv}");
    let plots = html.lines().filter(|line| line.starts_with("<svg"));
    assert_eq!(
        plots.filter(|svg| roxmltree::Document::parse(svg).is_ok() && !svg.contains("NaN")).count(),
        2
    );
    assert!(!html.contains(name) && !html.contains("src=") && !html.contains("href="));

    let trace = read_json(&path("a.json"));
    let events = trace["traceEvents"].as_array().unwrap().iter();
    let frames = events.filter(|event| event["name"] == "frame" && event["pid"] == 1);
    let worst_us = frames.map(|frame| frame["dur"].as_f64().unwrap()).fold(0.0, f64::max);
    assert!((worst_us - 1e3 * report["scenes"][0]["frame_ms"]["max"].as_f64().unwrap()).abs() <= 1.0);
}

#[test]
fn a_comparison_fails_only_for_a_slowing_beyond_the_noise() {
    let (folder, work) = (tempfile::tempdir().unwrap(), "--backend noop --objects 99 --frames 1");
    let mut old = bench_in(folder.path(), &format!("collide {work}"));
    for (median, noise, status, verdict) in
        [(1e-9, 0.0, 1, "SLOWER"), (1e-9, 1e6, 0, "too noisy to tell"), (1e6, 0.0, 0, "faster")]
    {
        (old["scenes"][0]["frame_ms"]["median"], old["scenes"][0]["noise_ms"]) =
            (json!(median), json!(noise));
        std::fs::write(folder.path().join("old.json"), old.to_string()).unwrap();
        let output = quadscroll(folder.path(), &format!("bench --compare old.json --size 64x64 {work}"))
            .output()
            .unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        assert_eq!(output.status.code(), Some(status));
        assert!(
            printed.contains(verdict)
                && printed.contains("options.size was [320,200]")
                && !printed.contains("crowd"),
            "{printed}"
        );
    }
}

#[test]
fn a_sweep_reports_a_count_that_it_saw_hold_the_budget() {
    let sweep = bench("swarm --sweep --budget 1 --backend noop --frames 3")["sweeps"][0].take();
    let points: Vec<(u64, f64)> = serde_json::from_value(sweep["points"].clone()).unwrap();
    let held = points.iter().filter(|point| point.1 <= 1.0).map(|point| point.0).max();
    assert!(sweep["objects"] == held.unwrap_or(0) && points.iter().any(|point| point.1 > 1.0), "{sweep}");
}
