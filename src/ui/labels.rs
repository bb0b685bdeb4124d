//! Words in the world: name plates, speech, prompts, and the name of what is under the cursor.

use egui::{Color32, Context, LayerId, Pos2, Rect, Shape, Stroke, pos2, vec2};
use glam::Vec2;

use super::Status;
use super::theme::{GOLD, INK, tag};
use crate::iso::MapPos;
use crate::map::STOREY;
use crate::play::{adventurer_title, describe};
use crate::sim::{Spot, is_in_sight};
use crate::world::ObjectId;

/// Farther out than this, plates would hide their owners.
const LEAST_ZOOM_FOR_PLATES: f32 = 0.7;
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
    let (zoom, toward_camera) = (
        frame.viewport.camera.zoom as f32 / context.pixels_per_point(),
        frame.viewport.camera.rotation.inverse().turn(Vec2::ONE),
    );
    let over = |id: ObjectId| -> Option<Pos2> {
        let object = world.get(id)?;
        // As far up the line of sight as anything is left standing.
        let cut = frame
            .view
            .cutaway
            .top_storey
            .map(|top| world.ground_z(object.position) + (f32::from(top) + 1.0) * STOREY);
        let rise = cut.map_or(8.0, |cut| cut - object.z - 1.2);
        let lookout = Spot { position: object.position.offset(toward_camera * rise), z: object.z + rise };
        let head_px =
            world.map().art[world.map().kinds[object.kind].look].sprites[0].rect().min.y as f32 - 2.0;
        let head = on_screen(world.position_at(id, frame.view.blend)?, object.z) + vec2(0.0, head_px * zoom);
        (rise > 0.0 && is_in_sight(world, Spot::of(object), lookout)).then_some(head)
    };

    if let Some(goal) = explorer.destination() {
        let radii = vec2(14.0, 7.0) * zoom.max(0.5);
        painter.add(Shape::ellipse_stroke(on_screen(goal.position, goal.z), radii, Stroke::new(2.0, GOLD)));
    }

    let speech = explorer.speech();
    if zoom >= LEAST_ZOOM_FOR_PLATES {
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
        // The nearer of two that would overlap wins, and none covers the player.
        let feet = on_screen(explorer.player().position, explorer.player().z);
        let mut taken =
            vec![Rect::from_min_max(feet - vec2(12.0, 50.0) * zoom, feet + vec2(12.0, 0.0) * zoom)];
        for (_, title, foot) in plates.into_iter().take(MOST_PLATES) {
            if !taken.iter().any(|strip| strip.expand2(vec2(24.0, 6.0)).contains(foot - vec2(0.0, 6.0))) {
                taken.push(tag(&painter, foot, title, 10.5, PLATE));
            }
        }
    }

    if let Some((foot, words)) =
        speech.map(|(id, words)| (over(id).unwrap_or(context.content_rect().center()), words))
    {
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
