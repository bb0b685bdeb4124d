//! Reloading, tuning and checking shaders; post effects; and the views of the machinery.

use std::path::Path;

use glam::DVec2;
use quadscroll::iso::ScreenPos;
use quadscroll::render::{Control, Shaders};
use quadscroll::view::{Machinery, Sky};
use quadscroll::{Camera, Gpu, MapPos, View, World};
use tempfile::TempDir;

use crate::support::*;

const WHITE_TINT: &str = "const TINT = vec3f(1.0, 1.0, 1.0);";

fn exported() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    Shaders::export(folder.path()).unwrap();
    folder
}

/// Replaces some text, and gives the number of its line.
pub fn edit(folder: &Path, file: &str, old: &str, new: &str) -> usize {
    let text = std::fs::read_to_string(folder.join(file)).unwrap();
    std::fs::write(folder.join(file), text.replacen(old, new, 1)).unwrap();
    text[..text.find(old).unwrap()].matches('\n').count() + 1
}

fn town() -> (World, View) {
    let world = World::new(GENERATED.clone());
    let view = View {
        sky: Some(Sky::NOON),
        ..View::new(Camera { zoom: 0.5, ..camera(world.map().start.offset((14.0, 0.0).into()), 480, 300) })
    };
    (world, view)
}

#[test]
fn a_reload_rebuilds_only_what_changed_and_repaints_the_ground_only_for_its_own_shader() {
    let ((mut world, view), mut easel, folder) = (town(), Easel::new(), exported());
    let mut last = easel.draw_view(&mut world, &view);
    for (file, old, new, passes) in [
        ("ground.wgsl", WHITE_TINT, "const TINT = vec3f(1.0, 0.3, 0.3);", &["ground"][..]),
        ("paint.wgsl", "vec4f(0.05, 0.08, 0.20, 0.46)", "vec4f(0.0, 0.0, 0.0, 1.0)", &["paint"]),
        (
            "common.wgsl",
            "vec2f(2.0, -2.0)",
            "vec2f(2.0, -2.01)",
            &["paint", "lights", "sprites", "scenery", "ground", "splat", "machinery"],
        ),
    ] {
        edit(folder.path(), file, old, new);
        assert_eq!(easel.renderer.set_shaders(&Shaders::load(folder.path()).unwrap()).unwrap(), passes);
        let picture = easel.draw_view(&mut world, &view);
        assert!(differing(&picture, &std::mem::replace(&mut last, picture.clone()), 4) > 2000, "{file}");
        assert_eq!(easel.counters.ground_texels_painted > 0, passes.contains(&"paint"));
    }
}

#[test]
fn any_fault_names_the_authors_line_and_leaves_the_last_good_shaders_running() {
    let ((mut world, view), mut easel) = (town(), Easel::new());
    let good = easel.draw_view(&mut world, &view);
    for (file, old, new, cause) in [
        ("ground.wgsl", "struct GroundVertex {", "struct GroundVertex (", "expected"),
        ("common.wgsl", "return vec4f(color.rgb * color.a, color.a);", "return vec4f(colour.rgb);", "colour"),
        ("sprites.wgsl", "return lit(point, color);", "return vec4f(color, 1.0);", "vec4"),
        ("lights.wgsl", "let away = point.offset *", "let away = color * point.offset *", "Multiply"),
        ("ground.wgsl", "@group(2) @binding(2) var waves", "@group(2) @binding(7) var waves", "binding: 7"),
        ("common.wgsl", "struct Globals {", "struct Globals { extra: f32,", "keep their order"),
        (
            "lights.wgsl",
            "const STRENGTH = 0.3; // @range(0, 1)",
            "const STRENGTH = 0.3; // @range(1, 0)",
            "LEAST",
        ),
        ("lights.wgsl", "const STRENGTH = 0.3;", "const STRENGTH = 0.1 * 3.0;", "plain floats"),
        (
            "lights.wgsl",
            "struct LightInstance {",
            "const TWICE = 2.0 * STRENGTH; struct LightInstance {",
            "where a constant is needed",
        ),
    ] {
        let folder = exported();
        let line = edit(folder.path(), file, old, new);
        let mut shaders = Shaders::load(folder.path()).unwrap();
        shaders.is_tunable = true;
        let message = easel.renderer.set_shaders(&shaders).unwrap_err().to_string();
        let place = format!("{}:{line}:", folder.path().join(file).display());
        assert!(message.starts_with(&place) && message.contains(cause) && message.contains(new), "{message}");
    }
    assert_eq!(differing(&easel.draw_view(&mut world, &view), &good, 0), 0);
}

#[test]
fn faults_that_would_surface_later_or_elsewhere_are_found_in_their_own_file() {
    let gpu = Gpu::headless(Some(wgpu::Backend::Noop)).unwrap();
    let mut renderer = quadscroll::Renderer::new(&gpu.device, &gpu.queue, quadscroll::Offscreen::FORMAT);
    for (file, old, new, cause) in [
        (
            "sprites.wgsl",
            "return lit(point, color);",
            "return lit(point, color) / f32(1 / i32(CRISP));",
            "Division by zero",
        ),
        ("post/fog.wgsl", "fn effect", "fn affect", "must define"),
        ("common.wgsl", "struct Globals {", "fn unfinished() {\nstruct Globals {", "expected"),
    ] {
        let folder = exported();
        edit(folder.path(), file, old, new);
        let mut shaders = Shaders::load(folder.path()).unwrap();
        shaders.effect = Some("fog".into());
        let error = renderer.set_shaders(&shaders).unwrap_err();
        assert!(error.path.ends_with(file) && error.cause.contains(cause), "{error}");
    }
    let folder = exported();
    Shaders::check_names(folder.path()).unwrap();
    std::fs::write(folder.path().join("sprite.wgsl"), "").unwrap();
    assert!(Shaders::check_names(folder.path()).unwrap_err().path.ends_with("sprite.wgsl"));
}

#[test]
fn empty_and_half_written_files_are_faults_and_missing_or_windows_ones_are_not() {
    let mut easel = Easel::on(&Gpu::headless(Some(wgpu::Backend::Noop)).unwrap());
    let folder = exported();
    for name in ["common", "paint", "scenery", "lights", "ground", "sprites", "splat", "machinery"] {
        let path = folder.path().join(format!("{name}.wgsl"));
        let text = std::fs::read_to_string(&path).unwrap();
        let mut load = |text: &str| {
            std::fs::write(&path, text).unwrap();
            easel.renderer.set_shaders(&Shaders::load(folder.path()).unwrap())
        };
        for share in 0..6 {
            let error = load(&text[..text.floor_char_boundary(text.len() * share / 6)]).unwrap_err();
            assert!(name == "common" || error.path == path, "{error}");
        }
        assert_eq!(load(&format!("\u{feff}{}", text.replace('\n', "\r\n"))), Ok(vec![]));
        std::fs::remove_file(path).unwrap();
    }
    assert_eq!(easel.renderer.set_shaders(&Shaders::load(folder.path()).unwrap()), Ok(vec![]));
}

#[test]
fn a_tuned_value_changes_the_picture_without_compiling_and_is_written_back_alone() {
    let ((mut world, view), mut easel, folder) = (town(), Easel::new(), exported());
    let untuned = easel.draw_view(&mut world, &view);
    let mut shaders = Shaders::load(folder.path()).unwrap();
    shaders.is_tunable = true;
    easel.renderer.set_shaders(&shaders).unwrap();
    assert_eq!(differing(&easel.draw_view(&mut world, &view), &untuned, 1), 0);

    let mut tunables = shaders.tunables().unwrap();
    let tint = tunables.iter_mut().find(|tunable| tunable.name == "TINT").unwrap();
    assert_eq!((tint.control, &tint.value[..]), (Control::Color, &[1.0; 3][..]));
    tint.value = vec![1.0, 0.25, 0.5];
    easel.renderer.tune(&tunables);
    let tuned = easel.draw_view(&mut world, &view);
    assert!(differing(&tuned, &untuned, 8) > 10_000);

    // An edit made since loading is kept.
    edit(folder.path(), "ground.wgsl", "struct GroundVertex", "// Mine.\r\nstruct GroundVertex");
    let read = || std::fs::read_to_string(folder.path().join("ground.wgsl")).unwrap();
    let expected = read().replace(WHITE_TINT, "const TINT = vec3f(1.0, 0.25, 0.5);");
    shaders.write_back(&tunables).unwrap();
    assert_eq!(read(), expected);
    easel.renderer.set_shaders(&Shaders::load(folder.path()).unwrap()).unwrap();
    assert_eq!(differing(&easel.draw_view(&mut world, &view), &tuned, 1), 0);
}

#[test]
fn each_effect_changes_the_picture_and_none_costs_nothing() {
    let ((mut world, view), mut easel) = (town(), Easel::new());
    easel.draw_view(&mut world, &view);
    let (plain, plain_calls) = (easel.draw_view(&mut world, &view), easel.counters.draw_calls);
    let mut shaders = Shaders::default();
    let effects: Vec<_> = shaders.effects().map(str::to_owned).collect();
    assert_eq!(effects, ["crt", "fog", "outline", "rain", "tilt_shift"]);
    for effect in effects.into_iter().map(Some).chain([None]) {
        shaders.effect = effect;
        easel.renderer.set_shaders(&shaders).unwrap();
        let changed = differing(&easel.draw_view(&mut world, &view), &plain, 8);
        let expected = shaders.effect.is_some();
        assert_eq!(
            (changed > 5000, changed > 0, easel.counters.draw_calls - plain_calls),
            // One draw for the effect, and one to give it the scenery's depth.
            (expected, expected, 2 * u32::from(expected)),
            "{:?}",
            shaders.effect
        );
    }
}

#[test]
fn an_effect_is_given_height_cursor_and_time_and_a_sprite_its_look() {
    let (folder, mut easel, mut world) = (exported(), Easel::new(), bare_field());
    let id = build(&mut world, "tower", MapPos::default(), 0.0, Default::default());
    let look = world.map().kinds[world.get(id).unwrap().kind].look.index();
    edit(
        folder.path(),
        "sprites.wgsl",
        "return lit(point, color);",
        &format!("return vec3f(f32(point.identity.x == {look}u));"),
    );
    let probe = "fn effect(px: vec2f) -> vec3f { return vec3f(height_at(px) / 4.0, color_at(px).g * globals.seconds / 8.0, f32(distance(px, globals.cursor_px) < 2.0)); }";
    std::fs::write(folder.path().join("post/probe.wgsl"), probe).unwrap();
    let mut shaders = Shaders::load(folder.path()).unwrap();
    shaders.effect = Some("probe".into());
    easel.renderer.set_shaders(&shaders).unwrap();
    for perspective in [false, true] {
        let camera = Camera { perspective, ..camera(MapPos::new(-2.0, -2.0), 200, 200) };
        let view =
            View { cursor: Some(ScreenPos(DVec2::splat(100.0))), time_shift: 4.0, ..View::new(camera) };
        let [height, half_time, at_cursor, _] = easel.draw_view(&mut world, &view)[(100, 100)].0;
        assert!(
            height.abs_diff(127) <= 2 && half_time.abs_diff(127) <= 1 && at_cursor == 255,
            "{height}, {half_time}, {at_cursor}"
        );
    }
}

#[test]
fn an_edited_shade_reaches_still_things_in_every_frame_with_no_repaint() {
    let (folder, mut easel, mut world) = (exported(), Easel::new(), bare_field());
    build(&mut world, "tower", MapPos::default(), 0.0, Default::default());
    edit(
        folder.path(),
        "sprites.wgsl",
        "return lit(point, color);",
        "return vec3f(globals.seconds / 255.0);",
    );
    easel.renderer.set_shaders(&Shaders::load(folder.path()).unwrap()).unwrap();
    let view = View::new(camera(MapPos::new(-2.0, -2.0), 200, 200));
    let greys = [40.0, 200.0]
        .map(|time_shift| easel.draw_view(&mut world, &View { time_shift, ..view })[(100, 100)][0]);
    assert_eq!(greys, [40, 200]);
    assert_eq!((easel.counters.ground_texels_painted, easel.counters.instances), (0, 0));
}

#[test]
fn an_effect_can_read_the_flags() {
    let (folder, mut easel, (mut world, view)) = (exported(), Easel::new(), town());
    let probe = "fn effect(px: vec2f) -> vec3f { return vec3f(f32(DUSKY), f32(ALIVE), f32(SEA && CRISP)); }";
    std::fs::write(folder.path().join("post/probe.wgsl"), probe).unwrap();
    let mut shaders = Shaders::load(folder.path()).unwrap();
    shaders.effect = Some("probe".into());
    easel.renderer.set_shaders(&shaders).unwrap();
    let colors = [None, Some(Sky::NOON), Some(Sky::at(0.0))]
        .map(|sky| easel.draw_view(&mut world, &View { sky, ..view })[(0, 0)].0);
    assert_eq!(colors, [[0, 0, 255, 255], [0, 255, 255, 255], [255; 4]]);
}

#[test]
fn a_file_that_the_last_release_exported_is_passed_over_unless_it_was_edited() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("lights.wgsl");
    let released = include_str!("../fixtures/lights-0.1.0.wgsl");
    std::fs::write(&path, released.replace("0.3", "0.6")).unwrap();
    let error = Shaders::load(folder.path()).unwrap_err();
    assert!(error.path == path && error.cause.contains("exported again"), "{error}");
    assert!(Shaders::export(folder.path()).is_err());

    std::fs::write(&path, released).unwrap();
    assert!(!Shaders::load(folder.path()).unwrap().differs_from(&Shaders::default()));
    assert_eq!(Shaders::outdated_files(folder.path()), [path]);
    Shaders::export(folder.path()).unwrap();
    assert!(Shaders::outdated_files(folder.path()).is_empty());
}

#[test]
fn each_view_of_the_machinery_draws_a_picture_of_its_own() {
    use Machinery::*;
    let ((mut world, view), mut easel) = (town(), Easel::new());
    let mut pictures = vec![easel.draw_view(&mut world, &view)];
    for machinery in [Quads, Grid, Lists, Footprints, Circles, Depth, Normals, Overdraw] {
        let picture = easel.draw_view(&mut world, &View { machinery: Some(machinery), ..view });
        assert!(pictures.iter().all(|other| differing(&picture, other, 16) > 3000), "{machinery:?}");
        pictures.push(picture);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_default_world_looks_the_same_on_vulkan_and_gl() {
    let (mut world, view) = town();
    let mut easels = [wgpu::Backend::Vulkan, wgpu::Backend::Gl]
        .map(|backend| Easel::on(&Gpu::headless(Some(backend)).unwrap()));
    for (hour, zoom) in [(12.0, 0.5), (22.0, 0.8)] {
        let view = View { sky: Some(Sky::at(hour)), camera: Camera { zoom, ..view.camera }, ..view };
        let [vulkan, gl] = easels.each_mut().map(|easel| easel.draw_view(&mut world, &view));
        assert!(differing(&vulkan, &gl, 6) < vulkan.pixels().len() / 500, "{}", differing(&vulkan, &gl, 6));
    }
}
