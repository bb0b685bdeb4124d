//! `quadscroll bench`: its figures, its files and its verdicts. No test depends on a time.

use std::path::Path;

use serde_json::{Value, json};

use crate::command_line::{quadscroll, succeed};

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
        ["objects", "visible", "frames", "draw_calls"].map(|field| crowd[field].clone()),
        [20_000, 20_000, 30, 2]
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
        [(1e-9, 0.0, 1, "SLOWER"), (1e-9, 1e6, 0, "no change"), (1e6, 0.0, 0, "faster")]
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
