//! The editor, in a real window.

use crate::desktop::Desktop;

#[test]
fn a_room_is_built_survives_a_crash_is_played_in_and_is_saved_on_the_way_out() {
    let mut desktop = Desktop::new();
    let arguments = ["edit", "room.qsmap", "--tiles", "20x20"];
    desktop.launch(&arguments);
    desktop.xdotool("key 5 mousemove 397 182 mousedown 1 mousemove 397 312 mouseup 1");
    let autosaves = desktop.folder.path().join(".local/share/quadscroll/autosaves");
    desktop.wait_until("an autosave", |_| {
        autosaves
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .any(|file| file.path().extension() == Some("qsmap".as_ref()))
    });
    desktop.quit();

    desktop.launch(&arguments);
    desktop.keep_picture("recovery");
    desktop.xdotool("key Return");
    desktop.wait_until("the recovered map", |desktop| desktop.title() == "quadscroll editor: room.qsmap *");
    desktop.xdotool("key F5");
    desktop.wait_until("play", |desktop| desktop.title() == "quadscroll: 10, 10");
    desktop.walk("Down", glam::IVec2::ONE, 4);
    // The room's corner.
    desktop.xdotool("keydown Down sleep 1 keyup Down");
    assert_eq!(desktop.player(), glam::IVec2::splat(12));
    desktop.xdotool("key F5");
    desktop.wait_until("the editor", |desktop| desktop.title().contains("editor"));

    desktop.xdotool("key ctrl+q sleep 1");
    assert!(desktop.is_running());
    desktop.xdotool("key Return");
    while desktop.is_running() {
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    assert_eq!(autosaves.read_dir().unwrap().count(), 0);
    desktop.run("render room.qsmap -o room.png --size 200x200");
    assert!(desktop.saved().is_empty());
}

#[test]
fn art_reloads_in_the_editor_and_its_trial_play_from_which_the_map_can_be_saved() {
    let mut desktop = Desktop::new();
    let art = desktop.folder.path().join("art");
    std::fs::create_dir_all(art.join("ground")).unwrap();
    let paint_the_meadow = |desktop: &Desktop, channel: usize| {
        let color =
            image::Rgba(std::array::from_fn(|other| if other == channel || other == 3 { 255 } else { 0 }));
        image::RgbaImage::from_pixel(256, 256, color).save(art.join("ground/meadow.png")).unwrap();
        desktop.wait_until("a new meadow", |desktop| desktop.screenshot()[(420, 330)][channel] > 180);
    };
    desktop.launch(&["edit", "meadow.qsmap", "--art", "art"]);
    paint_the_meadow(&desktop, 2);
    desktop.xdotool("key F5");
    desktop.wait_until("play", |desktop| !desktop.title().contains("editor"));
    paint_the_meadow(&desktop, 0);
    desktop.xdotool("key ctrl+s");
    desktop.wait_until("a saved map", |desktop| desktop.folder.path().join("meadow.qsmap").exists());
}
