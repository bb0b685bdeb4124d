//! Words in the world: name plates, speech, prompts, and the name of what is under the cursor.

use egui::{Color32, Context, LayerId, Pos2, Rect, Shape, Stroke, pos2, vec2};

use super::Status;
use super::theme::{GOLD, INK, tag};
use crate::iso::MapPos;
use crate::play::{adventurer_title, describe};
use crate::view::storey_at;
use crate::world::ObjectId;

/// Farther out than this, plates would hide their owners.
const LEAST_ZOOM_FOR_PLATES: f64 = 0.7;
const PLATE_RANGE: f64 = 12.0;
const MOST_PLATES: usize = 24;
const PLATE: Color32 = Color32::from_rgb(150, 205, 255);

pub fn show(context: &Context, status: &Status) {
    let Status { explorer, frame, .. } = status;
    let (world, painter) = (&explorer.world, context.layer_painter(LayerId::background()));
    let on_screen = |position: MapPos, z: f32| {
        let pixel = frame.viewport.screen_from_map(position, z).0.as_vec2() / context.pixels_per_point();
        pos2(pixel.x, pixel.y)
    };
    let over = |id: ObjectId| -> Option<Pos2> {
        let object = world.get(id)?;
        let storey = storey_at(object.z - world.ground_z(object.position));
        let is_hidden =
            frame.view.cutaway.top_storey != Some(storey) && world.is_indoors(object.position, object.z);
        let height = world.map().art[world.map().kinds[object.kind].look].height.clamp(0.6, 2.0);
        (!is_hidden).then_some(on_screen(world.position_at(id, frame.view.blend)?, object.z + height + 0.1))
    };

    if let Some(goal) = explorer.destination() {
        let radii = vec2(14.0, 7.0) * frame.viewport.camera.zoom.max(0.5) as f32 / context.pixels_per_point();
        painter.add(Shape::ellipse_stroke(on_screen(goal.position, goal.z), radii, Stroke::new(2.0, GOLD)));
    }

    let speech = explorer.speech();
    if frame.viewport.camera.zoom >= LEAST_ZOOM_FOR_PLATES {
        let center = explorer.rig.target.position;
        let titled = world.objects_near(center, PLATE_RANGE).filter_map(|(id, object)| {
            Some((
                center.to(object.position).length(),
                adventurer_title(world, id)?,
                over(id).filter(|_| speech.is_none_or(|(speaker, _)| speaker != id))?,
            ))
        });
        let mut plates: Vec<_> = titled.collect();
        plates.sort_by(|a, b| a.0.total_cmp(&b.0));
        // The nearer of two that would overlap wins.
        let mut taken: Vec<Rect> = Vec::new();
        for (_, title, foot) in plates.into_iter().take(MOST_PLATES) {
            if !taken.iter().any(|strip| strip.expand2(vec2(24.0, 6.0)).contains(foot - vec2(0.0, 6.0))) {
                taken.push(tag(&painter, foot, title, 10.5, PLATE));
            }
        }
    }

    if let Some((foot, words)) = speech.and_then(|(id, words)| Some((over(id)?, words))) {
        tag(&painter, foot, words.into(), 15.0, INK);
    }
    let usable = explorer.within_reach().filter(|(_, object)| !world.map().kinds[object.kind].moves());
    if let Some((_, object)) = usable {
        tag(
            &painter,
            on_screen(object.position, object.z + 1.9),
            format!("[{}]", status.interact_key),
            13.0,
            GOLD,
        );
    }
    if let Some((name, cursor)) =
        status.hovered.and_then(|id| describe(world, id)).zip(context.pointer_hover_pos())
    {
        let look = status
            .hovered
            .and_then(|id| world.get(id))
            .map(|object| world.map().kinds[object.kind].look.index());
        let name =
            look.filter(|_| status.is_tuning).map_or(name.clone(), |look| format!("{name} (look {look})"));
        tag(&painter, cursor - vec2(0.0, 8.0), name, 13.0, INK);
    }
}
