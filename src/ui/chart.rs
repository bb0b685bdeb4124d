//! A world seen from above at any scale, in sheets that are surveyed in the background.

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};
use egui::{Color32, ColorImage, Context, Mesh, Painter, Pos2, TextureHandle, TextureOptions, pos2, vec2};
use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use super::survey::{SHEET_PX, SheetId, Survey, Surveyor};
use crate::iso::{MapPos, Rect, Rotation, ViewPos};
use crate::map::Bounds;
use crate::map::generate::Settlement;
use crate::play::Explorer;

/// Past this many, the sheets that are not in view are dropped.
const MOST_SHEETS: usize = 1500;
const MOST_PENDING: usize = 48;

pub struct Chart {
    /// `None` while one is being surveyed.
    sheets: FxHashMap<SheetId, Option<Sheet>>,
    pending: usize,
    frame: u64,
    requests: Sender<SheetId>,
    surveys: Receiver<(SheetId, Survey)>,
    bounds: Bounds,
    has_levels: bool,
}

struct Sheet {
    texture: TextureHandle,
    settlements: Vec<Settlement>,
    last_shown: u64,
}

/// How a chart lies in a part of the window: turned as the view is, but not foreshortened.
#[derive(Clone, Copy)]
pub struct Lens {
    pub area: egui::Rect,
    pub center: MapPos,
    pub rotation: Rotation,
    /// Points on screen for each unit of x - y or x + y.
    pub scale: f64,
}

impl Lens {
    pub fn screen_from_map(&self, point: MapPos) -> Pos2 {
        let view = self.rotation.view_from_map(MapPos(point.0 - self.center.0)).0 * self.scale;
        self.area.center() + vec2((view.x - view.y) as f32, (view.x + view.y) as f32)
    }

    pub fn map_from_screen(&self, point: Pos2) -> MapPos {
        let offset = point - self.area.center();
        let view =
            DVec2::new((offset.y + offset.x).into(), (offset.y - offset.x).into()) / (2.0 * self.scale);
        MapPos(self.center.0 + self.rotation.map_from_view(ViewPos(view)).0)
    }
}

impl Chart {
    pub fn new(explorer: &Explorer) -> Self {
        let (map, generator) = (explorer.world.map().clone(), explorer.generator.clone());
        let (bounds, has_levels) = (map.bounds, generator.is_some());
        let ((requests, wanted), (finished, surveys)) = (bounded(MOST_PENDING), unbounded());
        // It ends when the chart is dropped.
        std::thread::spawn(move || {
            let surveyor = Surveyor::new(map, generator);
            wanted.iter().try_for_each(|id| finished.send((id, surveyor.survey(id))).ok())
        });
        Self { sheets: FxHashMap::default(), pending: 0, frame: 0, requests, surveys, bounds, has_levels }
    }

    pub fn is_busy(&self) -> bool {
        self.pending > 0
    }

    pub fn begin_frame(&mut self, context: &Context) {
        if self.sheets.len() > MOST_SHEETS {
            self.sheets.retain(|_, sheet| sheet.as_ref().is_none_or(|sheet| sheet.last_shown == self.frame));
        }
        self.frame += 1;
        for (id, Survey { image, settlements }) in self.surveys.try_iter() {
            let image = ColorImage::from_rgba_unmultiplied([SHEET_PX as usize; 2], &image);
            let texture = context.load_texture(
                "chart",
                image,
                TextureOptions { magnification: egui::TextureFilter::Nearest, ..TextureOptions::LINEAR },
            );
            self.sheets.insert(id, Some(Sheet { texture, settlements, last_shown: self.frame }));
            self.pending -= 1;
        }
    }

    /// Paints what has been surveyed, asks for the rest, and gives the settlements on it.
    pub fn paint(&mut self, painter: &Painter, lens: Lens) -> Vec<Settlement> {
        let level = if self.has_levels { (1.0 / lens.scale).log2().ceil().max(0.0) as u32 } else { 0 };
        let corners =
            [lens.area.left_top(), lens.area.right_top(), lens.area.left_bottom(), lens.area.right_bottom()];
        let tiles = corners.map(|corner| Rect::of_point(lens.map_from_screen(corner).tile()));
        let tiles = tiles.into_iter().fold(Rect::default(), Rect::union).intersection(self.bounds.tiles());
        let side = IVec2::splat(SHEET_PX << level);
        let places = Rect { min: tiles.min.div_euclid(side), max: (tiles.max - 1).div_euclid(side) + 1 };
        let mut places: Vec<_> = places.points().filter(|_| !tiles.is_empty()).collect();
        places.sort_by_key(|place| place.distance_squared(lens.center.tile().div_euclid(side)));

        let mut settlements = Vec::new();
        for place in places {
            let quarters = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];
            let corners =
                quarters.map(|corner| lens.screen_from_map(MapPos(((place + corner) * side).as_dvec2())));
            if !egui::Rect::from_points(&corners).intersects(lens.area) {
                continue;
            }
            let Some(sheet) = self.sheet((level, place)) else { continue };
            let mut mesh = Mesh::with_texture(sheet.texture.id());
            let vertex = |(pos, uv): (Pos2, IVec2)| egui::epaint::Vertex {
                pos,
                uv: pos2(uv.x as f32, uv.y as f32),
                color: Color32::WHITE,
            };
            (mesh.vertices, mesh.indices) =
                (corners.into_iter().zip(quarters).map(vertex).collect(), vec![0, 1, 2, 2, 1, 3]);
            painter.add(mesh);
            settlements.extend(sheet.settlements.iter().cloned());
        }
        settlements
    }

    fn sheet(&mut self, id: SheetId) -> Option<&Sheet> {
        if !self.sheets.contains_key(&id) && self.requests.try_send(id).is_ok() {
            self.sheets.insert(id, None);
            self.pending += 1;
        }
        let sheet = self.sheets.get_mut(&id)?.as_mut()?;
        sheet.last_shown = self.frame;
        Some(sheet)
    }
}
