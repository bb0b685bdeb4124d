//! The window keeps going. `SOAK_SECONDS=1800` makes the random input last for half an hour.

use std::time::{Duration, Instant};

use fastrand::Rng;

use crate::desktop::Desktop;

#[test]
fn a_lost_device_is_opened_again_with_the_world_the_shaders_and_the_interface_as_they_were() {
    let mut desktop = Desktop::new();
    desktop.launch(&["--post", "crt"]);
    desktop.xdotool("key p key F1");
    let before = desktop.still_picture();
    desktop.xdotool("key F9 key e");
    desktop.wait_until("a turned view", |desktop| desktop.screenshot() != before);
    desktop.xdotool("key q");
    desktop.wait_until("the same picture", |desktop| desktop.screenshot() == before);
    desktop.xdotool("key F1 key p");
    desktop.walk("Down", glam::IVec2::ONE, 2);
}

#[test]
fn a_minimised_window_and_an_idle_editor_use_no_processor() {
    let mut desktop = Desktop::new();
    for (arguments, is_minimised) in [(&[][..], true), (&["edit"], false)] {
        desktop.launch(arguments);
        desktop.mark_minimised(is_minimised);
        desktop.wait_until("a second of rest", |desktop| {
            let before = desktop.cpu_time();
            std::thread::sleep(Duration::from_secs(1));
            desktop.cpu_time() - before <= 2
        });
        let before = desktop.cpu_time();
        desktop.mark_minimised(false);
        desktop.xdotool("key e key e key e");
        desktop.wait_until("more frames", |desktop| desktop.cpu_time() > before + 2);
        desktop.quit();
    }
}

#[test]
fn random_play_brings_no_panic_and_no_growth() {
    let keys = "w a s d q e plus minus c Prior Next Home l v n m m Escape p p h g f t k j j F1 F2 F3 F9 1 3 5 7 period";
    soak(&["--shaders", "fx", "--art", "art"], keys, 1, |_| {});
}

#[test]
fn random_editing_brings_no_panic_and_no_growth() {
    let keys = "1 1 2 3 4 5 6 7 8 8 r g bracketright bracketleft Prior Next Next Home l q e plus minus c w s \
        ctrl+z ctrl+z ctrl+y ctrl+c ctrl+v ctrl+x ctrl+s Delete Escape F5 F5 F9";
    soak(&["edit", "town.qsmap", "--generated", "--tiles", "200x150"], keys, 2, |desktop| {
        // The map and its undo steps grow, as they should. Going back to the first leaves only what should not.
        let [map, first] = ["town.qsmap", "first.qsmap"].map(|name| desktop.folder.path().join(name));
        desktop.wait_until("a saved map", |desktop| {
            let is_playing = !desktop.title().contains("editor");
            desktop.xdotool(if is_playing { "key F5 sleep 1" } else { "key Escape key ctrl+s sleep 1" });
            desktop.title() == "quadscroll editor: town.qsmap" && map.exists()
        });
        if first.exists() { std::fs::copy(&first, &map) } else { std::fs::copy(&map, &first) }.unwrap();
        desktop.xdotool("key ctrl+o sleep 1 type town");
        desktop.xdotool("key Return sleep 1");
    });
}

fn soak(arguments: &[&str], keys: &str, seed: u64, now_and_then: impl Fn(&Desktop)) {
    let seconds = std::env::var("SOAK_SECONDS").map_or(12, |seconds| seconds.parse().unwrap());
    let (mut desktop, mut rng, keys) =
        (Desktop::new(), Rng::with_seed(seed), Vec::from_iter(keys.split_whitespace()));
    desktop.run("shaders export fx");
    let (shader, art) = (desktop.folder.path().join("fx/ground.wgsl"), desktop.folder.path().join("art"));
    let source = std::fs::read_to_string(&shader).unwrap();
    std::fs::create_dir(&art).unwrap();
    desktop.launch(arguments);

    let (start, mut resident) = (Instant::now(), Vec::new());
    while start.elapsed().as_secs() < seconds {
        if resident.len().is_multiple_of(400) {
            now_and_then(&desktop);
        }
        // Below the editor's menus, where a click could quit.
        let [from, to] = [(); 2].map(|()| format!("mousemove {} {}", rng.u32(..640), rng.u32(30..480)));
        let key = rng.choice(&keys).unwrap();
        match rng.u8(..100) {
            0..40 => _ = desktop.xdotool(&format!("key {key}")),
            40..50 => _ = desktop.xdotool(&format!("keydown {key} sleep 0.3 keyup {key}")),
            50..65 => _ = desktop.xdotool(&format!("{from} click 1")),
            65..85 => _ = desktop.xdotool(&format!("{from} mousedown {0} {to} mouseup {0}", rng.u8(1..4))),
            85..94 => _ = desktop.xdotool(&format!("{from} click --repeat 3 --delay 10 {}", rng.u8(4..6))),
            94..97 => {
                let [width, height] = [800, 600].map(|most| rng.u32(1..most));
                desktop.xdotool(&format!(
                    "windowsize WINDOW {width} {height} sleep 0.3 windowsize WINDOW 640 480"
                ));
            }
            97..99 => std::fs::write(
                &shader,
                format!("{source}{}", rng.choice(["// Saved.", "", "broken"]).unwrap()),
            )
            .unwrap(),
            _ => image::RgbaImage::from_pixel(rng.u32(1..60), 40, image::Rgba([255; 4]))
                .save(art.join("own.png"))
                .unwrap(),
        }
        std::thread::sleep(Duration::from_millis(80));
        assert!(desktop.is_running(), "it stopped after {} steps", resident.len());
        resident.push(desktop.resident_mb());
    }
    // The first quarter fills the caches. A short run has not, and is held only to a ceiling.
    let mean = |span: &[u64]| span.iter().sum::<u64>() / span.len() as u64;
    let quarters: Vec<_> = resident.chunks(resident.len().div_ceil(4)).map(mean).collect();
    println!("{arguments:?}: {} steps; mean resident MB in each quarter: {quarters:?}", resident.len());
    assert!(quarters[3] < if seconds >= 600 { quarters[1] * 11 / 10 } else { 1500 }, "{quarters:?}");
}
