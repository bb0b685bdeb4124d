//! Wall faces and corner posts, in every style.

use super::styles::{STYLES, Style, WARM_STONE, Walling};
use super::{CUT, DOOR_HEIGHT, FACE, LINTEL_HEIGHT, LOW_HEIGHT, STOREY, tiles};
use crate::entry::{Entry, Footprint, Footprint::Rectangle, Kind, Role};
use crate::model::{Model, up};
use crate::palette::*;
use glam::{Vec2, Vec3, vec2, vec3};

const POST: f32 = 0.16;
/// A pattern runs most of a pixel past its tile, so that its open end lies under the next face.
const REACH: f32 = 0.52;

pub fn entries() -> Vec<Entry> {
    STYLES.into_iter().flat_map(pieces).collect()
}

/// A part of a wall, whose `build` is given its height in a model's units.
pub fn wall_piece(
    name: &str,
    height: f32,
    build: impl Fn(&mut Model, f32) -> Footprint + Send + Sync + 'static,
) -> Entry {
    Entry::new(name, Kind::Piece, move |m| build(m, tiles(height))).serving_as(Role::Wall).with_height(height)
}

/// The dark top of something that is `size` across and cut off at `height`.
pub fn cap(m: &mut Model, size: Vec2, height: f32) {
    m.block(up(height - 0.002), size.extend(0.002), CUT);
}

fn pieces(style: Style) -> Vec<Entry> {
    let name = |part: &str| format!("{}_{part}", style.name);
    let whole = |part: &str, dress: fn(Style, &mut Model)| {
        let build = move |m: &mut Model, height| face(m, style, 0.0, height, |m| dress(style, m));
        wall_piece(&name(part), STOREY, build).lowering_to(&name("low"))
    };
    let (wall, window) = (whole("wall", Style::ornament), whole("window", Style::window));
    let head = tiles(DOOR_HEIGHT);
    let mut pieces = vec![
        wall_piece(&name("low"), LOW_HEIGHT, move |m, height| face(m, style, 0.0, height, |_| {})),
        wall_piece(&name("lintel"), LINTEL_HEIGHT, move |m, height| {
            face(m, style, head, height, |m| style.door_head(m, head))
        }),
    ];
    if style.is_outside() {
        let post = |part, height| {
            wall_piece(&name(part), height, move |m, height| post(m, style, height)).symmetric()
        };
        pieces.extend(wall.variants(3).chain(window.variants(2)));
        pieces.extend([post("post", STOREY).lowering_to(&name("post_low")), post("post_low", LOW_HEIGHT)]);
    } else {
        pieces.extend([wall, window]);
    }
    pieces
}

/// The band of a dressed wall that starts at `foot`, with a plain back and a cut top.
fn face(m: &mut Model, style: Style, foot: f32, height: f32, dress: impl FnOnce(&mut Model)) -> Footprint {
    m.clipped(vec3(-0.004, -REACH, 0.0), vec3(1.0, REACH, height - 0.003), |m| {
        m.placed(up(-foot), 0.0, |m| {
            style.bare(m);
            dress(m);
        });
    });
    let core = FACE / 2.0 - 0.002;
    m.block(Vec3::X * (core - FACE) / 2.0, vec3(core, 1.0, height - 0.003), style.core());
    cap(m, vec2(FACE, 1.0), height);
    if style.is_outside() && foot + height > tiles(DOOR_HEIGHT) {
        // Stands for the eaves or the storey above.
        m.unseen(|m| m.block(vec3(0.065, 0.0, height), vec3(0.06, 2.0, 0.01), CUT));
    }
    Rectangle(FACE, 1.0)
}

fn post(m: &mut Model, style: Style, height: f32) -> Footprint {
    if let Walling::Stone = style.walling {
        let count = (height / 0.22).round();
        m.block(Vec3::ZERO, vec3(POST - 0.02, POST - 0.02, height - 0.003), WARM_STONE.times(0.6));
        for course in (0..count as usize).map(|course| course as f32) {
            let width = POST + course % 2.0 * 0.035;
            let quoin = m.varied(WARM_STONE.times(1.14), 0.07);
            m.block(up(course * height / count), vec3(width, width, height / count - 0.022), quoin);
        }
    } else {
        m.block(Vec3::ZERO, vec3(POST, POST, height - 0.003), TIMBER.times(1.08));
    }
    cap(m, Vec2::splat(POST), height);
    Rectangle(POST, POST)
}
