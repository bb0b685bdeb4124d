//! The editor as a user drives it, with no window.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use glam::{IVec2, UVec2};
use tempfile::TempDir;

use super::{Request, Studio};
use crate::art::{Catalog, family};
use crate::editor::{Desk, Editor, Kit, Paint, Tool};
use crate::iso::{MapPos, Rect};
use crate::map::Material;
use crate::map::file::Document;
use crate::view::Viewport;

const SIZE: UVec2 = UVec2::new(1280, 720);

struct Bench {
    ui: Harness<'static, (Studio, Option<Request>)>,
    folder: TempDir,
}

impl Bench {
    fn new(scale: f32) -> Self {
        let wanted = |name: &str| {
            ["player", "table", "boards", "jamb"].iter().any(|stem| name.starts_with(stem))
                || ["plaster", "timber"].iter().any(|style| name.starts_with(style))
        };
        let (kit, folder) =
            (Kit::new(Catalog::built_in_where(wanted).unwrap()).unwrap(), tempfile::tempdir().unwrap());
        let desk =
            Desk::new(kit, Document::blank(UVec2::splat(20)).unwrap(), None, folder.path().join("autosaves"));
        let ui = Harness::builder()
            .with_size([SIZE.x as f32, SIZE.y as f32])
            .with_pixels_per_point(scale)
            .build_ui_state(
                |ui, (studio, request): &mut (Studio, _)| {
                    studio.tend();
                    *request = studio.show(ui).or(*request)
                },
                (Studio::new(desk, 1), None),
            );
        let mut bench = Self { ui, folder };
        bench.ui.state_mut().0.desk.editor.world.load(Rect::default().grown(40));
        bench.settle();
        bench
    }

    fn editor(&self) -> &Editor {
        &self.ui.state().0.desk.editor
    }

    fn settle(&mut self) {
        self.ui.run_steps(4);
        while self.ui.state().0.desk.is_saving() || self.ui.state().0.desk.is_loading() {
            self.ui.step();
        }
        self.ui.run_steps(2);
    }

    fn click(&mut self, label: &str) {
        self.ui.get_by_label(label).click();
        self.settle();
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.ui.key_press_modifiers(modifiers, key);
        self.settle();
    }

    fn enter(&mut self, text: &str) {
        self.ui.event(Event::Text(text.into()));
        self.press(Modifiers::NONE, Key::Enter);
    }

    fn over(&self, [x, y]: [i32; 2]) -> Pos2 {
        let scale = self.ui.ctx.pixels_per_point();
        let viewport =
            Viewport::new(self.editor().view((SIZE.as_vec2() * scale).as_uvec2()).camera, Default::default());
        let point = viewport.screen_from_map(MapPos::center_of(IVec2::new(x, y)), 0.0).0.as_vec2() / scale;
        pos2(point.x, point.y)
    }

    fn drag(&mut self, from: [i32; 2], to: [i32; 2]) {
        for (pos, pressed) in [(self.over(from), true), (self.over(to), false)] {
            self.ui.event(Event::PointerMoved(pos));
            self.ui.event(Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            });
        }
        self.settle();
    }

    fn tiles_of(&self, material: Material) -> Vec<IVec2> {
        let document = self.editor().document();
        document.bounds().points().filter(|&tile| document.tile(tile).material == material).collect()
    }

    fn count(&self, name: &str) -> usize {
        let (document, kinds) = (self.editor().document(), &self.editor().kit.kinds);
        document.things_in(document.bounds()).filter(|thing| family(&kinds[thing.kind].name) == name).count()
    }
}

#[test]
fn the_tile_under_the_pointer_is_the_one_painted_at_any_scale_and_rotation() {
    for scale in [1.0, 1.25, 1.75, 2.5] {
        let mut bench = Bench::new(scale);
        bench.click("snow");
        for tile in [[13, 7], [12, 9], [6, 11], [9, 14]] {
            bench.drag(tile, tile);
            bench.press(Modifiers::NONE, Key::E);
        }
        assert_eq!(
            bench.tiles_of(Material::Snow),
            [[13, 7], [12, 9], [6, 11], [9, 14]].map(IVec2::from),
            "{scale}"
        );
    }
}

#[test]
fn the_map_follows_the_displays_scale_and_the_fingers_on_a_trackpad() {
    let mut bench = Bench::new(2.0);
    assert_eq!(bench.editor().view(SIZE * 2).camera.zoom, 2.0);
    let slide = |points: f32| Event::MouseWheel {
        unit: egui::MouseWheelUnit::Point,
        delta: egui::vec2(3.0, points),
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Trackpad,
        modifiers: Modifiers::NONE,
    };
    bench.ui.event(Event::PointerMoved(bench.over([10, 10])));
    for (event, zoom) in
        [(Event::Zoom(1.05), 1.05), (slide(0.0), 1.05), (Event::Zoom(f32::NAN), 1.05), (slide(-240.0), 0.525)]
    {
        bench.ui.event(event);
        bench.settle();
        assert!((bench.editor().rig.wanted_zoom() - zoom).abs() < 1e-6, "{zoom}");
    }
}

#[test]
fn brush_rectangle_fill_eyedropper_and_undo() {
    let mut bench = Bench::new(1.0);
    bench.click("sand");
    bench.drag([8, 5], [12, 5]);
    bench.click("Rectangle");
    bench.click("rock");
    bench.drag([8, 8], [10, 11]);
    assert_eq!([Material::Sand, Material::Rock].map(|material| bench.tiles_of(material).len()), [5, 12]);

    bench.press(Modifiers::NONE, Key::Num7);
    bench.drag([9, 5], [9, 5]);
    assert_eq!(bench.editor().hand.paint, Paint::Ground(Material::Sand));
    bench.click("Fill");
    bench.drag([9, 9], [9, 9]);
    assert_eq!(bench.tiles_of(Material::Sand).len(), 17);
    bench.press(Modifiers::COMMAND, Key::Z);
    bench.press(Modifiers::COMMAND, Key::Z);
    assert_eq!([Material::Sand, Material::Rock].map(|material| bench.tiles_of(material).len()), [5, 0]);
    bench.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(bench.tiles_of(Material::Rock).len(), 12);
}

#[test]
fn room_search_select_move_copy_paste_and_erase() {
    let mut bench = Bench::new(1.0);
    bench.click("Room");
    bench.drag([8, 8], [10, 9]);
    bench.press(Modifiers::NONE, Key::F);
    bench.ui.event(Event::Text("TAB".into()));
    bench.press(Modifiers::NONE, Key::Num6);
    assert!(bench.ui.query_by_label("snow").is_none() && bench.editor().hand.tool == Tool::Room);
    bench.enter("");
    bench.drag([9, 9], [9, 9]);
    assert_eq!(
        ["plaster_wall", "timber_wall", "boards", "table"].map(|name| bench.count(name)),
        [10, 10, 6, 1]
    );

    bench.click("Select");
    bench.drag([8, 8], [10, 9]);
    bench.drag([9, 9], [9, 4]);
    assert_eq!(
        bench.editor().document().things_in(Rect::sized(IVec2::new(0, 6), IVec2::splat(20))).count(),
        0
    );
    bench.press(Modifiers::COMMAND, Key::C);
    bench.press(Modifiers::COMMAND, Key::V);
    bench.drag([12, 12], [12, 12]);
    assert_eq!(["timber_wall", "table"].map(|name| bench.count(name)), [20, 2]);
    bench.click("Erase");
    bench.drag([10, 10], [15, 15]);
    assert_eq!(["timber_wall", "table"].map(|name| bench.count(name)), [10, 1]);
}

#[test]
fn leaving_with_changes_asks_first_and_goes_on_only_after_a_save_that_worked() {
    let mut bench = Bench::new(1.0);
    let path = bench.folder.path().join("my map");
    bench.drag([10, 10], [10, 10]);
    bench.press(Modifiers::COMMAND, Key::Q);
    bench.drag([13, 3], [13, 3]);
    bench.click("Cancel");
    assert_eq!((bench.tiles_of(Material::Dirt).len(), bench.ui.state().1), (1, None));

    for (name, request) in [(path.join("no such folder"), None), (path.clone(), Some(Request::Quit))] {
        bench.press(Modifiers::COMMAND, Key::Q);
        bench.click("Save them");
        bench.enter(name.to_str().unwrap());
        assert_eq!(bench.ui.query_by_label_contains("cannot save").is_some(), request.is_none());
        assert_eq!(bench.ui.state().1, request);
    }
    assert!(
        Document::read(&path.with_extension("qsmap"), &bench.editor().kit.kinds).unwrap()
            == *bench.editor().document()
    );
}

#[test]
fn a_map_is_made_opened_and_replaced_only_when_that_is_meant() {
    let mut bench = Bench::new(1.0);
    let path = bench.folder.path().join("one.qsmap");
    bench.drag([10, 10], [10, 10]);
    bench.press(Modifiers::COMMAND, Key::S);
    bench.enter(path.to_str().unwrap());
    let saved = std::fs::read(&path).unwrap();

    bench.press(Modifiers::COMMAND, Key::N);
    bench.click("Create");
    assert_eq!((bench.editor().document().bounds().size().x, bench.ui.state().0.desk.path()), (64, None));
    bench.press(Modifiers::COMMAND, Key::S);
    bench.enter(path.to_str().unwrap());
    bench.ui.get_by_label_contains("already exists");
    bench.click("Cancel");
    assert_eq!(std::fs::read(&path).unwrap(), saved);

    bench.press(Modifiers::COMMAND, Key::O);
    bench.enter(bench.folder.path().to_owned().to_str().unwrap());
    bench.click("one.qsmap");
    bench.click("Open");
    assert_eq!(bench.tiles_of(Material::Dirt), [IVec2::splat(10)]);
}

#[test]
fn a_save_asked_for_during_a_save_as_goes_to_the_new_file() {
    let mut bench = Bench::new(1.0);
    let [old, new] = ["old.qsmap", "new.qsmap"].map(|name| bench.folder.path().join(name));
    bench.ui.state_mut().0.save_as(old.clone());
    bench.settle();
    let saved = std::fs::read(&old).unwrap();
    bench.drag([10, 10], [10, 10]);
    bench.ui.state_mut().0.save_as(new.clone());
    bench.ui.state_mut().0.save();
    bench.settle();
    assert_eq!((std::fs::read(&old).unwrap(), bench.ui.state().0.desk.path()), (saved, Some(&*new)));
}
