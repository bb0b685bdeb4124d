//! Decides what to paint into the wrapped texture: what has scrolled in, and what is out of date.

use super::cells::CellSet;
use super::live_rule::LiveRule;
use super::painting::Painting;
use super::scene::Scene;
use super::scenery::Scenery;
use super::stamps::Stamps;
use super::strips::Strips;
use super::terrain_slots::TerrainSlots;
use super::touched::{LiveSprites, SpriteReaches};
use super::translucency::Translucency;
use super::{GroundFrame, cliffs, damage};
use crate::art::Catalog;
use crate::headroom::Headroom;
use crate::iso::Rect;
use crate::map::Backdrop;
use crate::world::Change;

/// What is merely blurred or late is repainted at about one part in this many of the screen a frame.
const CATCH_UP_FRAMES: u64 = 6;

/// The wrapped texture's bookkeeping.
pub(super) struct Ground {
    max_texture_px: u32,
    /// `None` while it holds nothing.
    painting: Option<Painting>,
    /// The texels that showed something before this frame's strips.
    kept: Rect,
    /// Cells that are wrong, and are repainted at once.
    damaged: CellSet,
    /// Cells that are blurred, or behind on a region that has just arrived, woken or gone to sleep.
    stale: CellSet,
    /// Cells in which something may have a height. All others are bare ground.
    with_heights: CellSet,
    translucency: Translucency,
    reaches: SpriteReaches,
    strips: Vec<Rect>,
    changes_seen: u64,
    stamps: Stamps,
    scenery: Scenery,
    terrain: TerrainSlots,
}

impl Ground {
    pub fn new(art: &Catalog, max_texture_px: u32) -> Self {
        Self {
            max_texture_px,
            painting: None,
            kept: Rect::default(),
            damaged: CellSet::default(),
            stale: CellSet::default(),
            with_heights: CellSet::default(),
            translucency: Translucency::default(),
            reaches: SpriteReaches::new(art),
            strips: Vec::new(),
            changes_seen: 0,
            stamps: Stamps::default(),
            scenery: Scenery::default(),
            terrain: TerrainSlots::default(),
        }
    }

    pub fn forget(&mut self) {
        self.painting = None;
    }

    /// The first half of a frame: chooses the scale and finds what has changed. It says which still
    /// objects must be drawn live.
    pub fn plan(&mut self, scene: Scene, frame: &mut GroundFrame) -> LiveRule {
        let Scene { world, view, viewport, .. } = scene;
        frame.clear();
        // A world in which nothing has ever stood still has nothing to paint.
        if world.map.backdrop != Backdrop::Sea && world.map.source.is_none() && world.changes.count() == 0 {
            return LiveRule::default();
        }
        let (now, last) = Painting::next(self.painting, view, viewport, self.max_texture_px);
        self.painting = Some(now);
        self.kept = last.map_or(Rect::default(), |last| last.kept_in(now.wrap).intersection(now.texels));
        self.damaged.reset(now.texels);
        match last {
            Some(last) if last.scrolls_into(&now) => {
                self.stale.scroll_to(now.texels);
                self.with_heights.scroll_to(now.texels);
                self.translucency.scroll_to(now.texels);
            }
            Some(last) => self.carry_over(scene, &last, &now, frame),
            None => {
                self.stale.reset(now.texels);
                self.with_heights.reset(now.texels);
                self.translucency.reset(now.texels);
            }
        }
        self.note_changes(scene, &now);
        if let Some(last) = last {
            damage::of_cutaway(scene, last.cutaway, &now, |rect| self.damaged.mark(touched_by(&now, rect)));
        }
        now.rule
    }

    /// The second half: fills the frame with what to paint, and adds to `live` what is left out of that.
    pub fn paint(&mut self, scene: Scene, mut live: LiveSprites, frame: &mut GroundFrame) {
        let Some(now) = self.painting else { return };
        let had_blended = self.translucency.has_blended();
        if had_blended {
            self.reaches.mark(scene, now.wrap, now.texels, &live, &mut self.translucency.touched);
            self.translucency.toggled().for_each(|cell| self.damaged.mark(cell));
        }
        let catch_up = match scene.view.complete {
            true => u64::MAX,
            // Resampling is work enough for one frame.
            false if !frame.carried.is_empty() => 0,
            false => now.texels.area().div_ceil(CATCH_UP_FRAMES),
        };
        self.choose_strips(&now, catch_up);
        let strips = Strips { wrap: now.wrap, texels: &self.strips };

        if scene.world.map.backdrop == Backdrop::Sea {
            self.terrain.fit(scene.world, scene.viewport, now.wrap.canvas(now.texels), frame);
            for &texels in strips.texels {
                self.terrain.fetch(scene.world, scene.viewport, now.wrap.canvas(texels), frame);
            }
        }
        frame.strips.keep_room_for(4 * strips.texels.len());
        frame.strips.extend(strips.texels.iter().flat_map(|&texels| now.wrap.patches(texels)));
        self.stamps.gather(scene, &strips, frame);
        strips.texels.iter().for_each(|&strip| self.with_heights.unmark(strip));
        cliffs::gather(scene, &strips, &mut self.with_heights, &mut frame.cliffs);
        self.scenery.gather(scene, &strips, now.rule, None, &mut self.with_heights, &mut frame.scenery);

        self.translucency.note_blended(&strips, self.scenery.soft(scene, now.wrap));
        if !had_blended && self.translucency.has_blended() {
            self.reaches.mark(scene, now.wrap, now.texels, &live, &mut self.translucency.touched);
        }
        self.scenery.cut_soft(scene, &strips, &self.translucency.touched, &mut frame.soft_scenery);
        self.translucency.draw_live(scene, &now, &mut live);

        frame.texture_size = now.wrap.size.as_uvec2();
        frame.scale = now.wrap.scale;
        frame.is_resampled = now.wrap.is_resampled(scene.viewport);
        frame.quads = now.wrap.quads(scene.viewport);
        self.with_heights.parts(now.texels, true, |texels| {
            frame.height_rects.keep_room_for(64);
            frame.height_rects.push(now.wrap.flat_rect(scene.viewport, texels));
        });
        frame.settled = now.is_sharp && self.stale.is_empty();
        if let Some(painting) = self.painting.as_mut().filter(|_| self.stale.is_empty()) {
            painting.coarsest = now.wrap.scale;
        }
    }

    /// Resamples the last picture into `self.kept`, where it stands in until it is repainted.
    fn carry_over(&mut self, scene: Scene, last: &Painting, now: &Painting, frame: &mut GroundFrame) {
        frame.carried.extend(last.carry(now.wrap, self.kept));
        self.stale.reset(now.texels);
        self.stale.mark(self.kept);
        last.carry_cells(now, &mut self.with_heights);
        self.translucency.carry_over(last, now, &mut self.damaged);

        // What was live until now would be missing. With heights to test against, it can simply be added.
        if last.rule != now.rule {
            let strips = Strips { wrap: now.wrap, texels: &[self.kept] };
            self.scenery.gather(
                scene,
                &strips,
                now.rule,
                Some(last.rule),
                &mut self.with_heights,
                &mut frame.scenery,
            );
            self.scenery.soft(scene, now.wrap).for_each(|sprite| self.damaged.mark(sprite.texels));
        }
    }

    fn note_changes(&mut self, scene: Scene, now: &Painting) {
        let log = &scene.world.changes;
        let seen = std::mem::replace(&mut self.changes_seen, log.count());
        let Some(changes) = log.since(seen) else { return self.damaged.mark(self.kept) };
        for change in changes {
            let cells = match change {
                Change::Dormancy(_) if !now.rule.paints_dormant() => continue,
                Change::Tiles(_) | Change::Dormancy(_) => &mut self.stale,
                Change::Still { .. } => &mut self.damaged,
            };
            damage::of_change(scene, change, |canvas| {
                cells.mark(touched_by(now, canvas).intersection(self.kept))
            });
        }
    }

    /// What has scrolled in, what is damaged, and about `catch_up` texels of what is stale.
    fn choose_strips(&mut self, now: &Painting, catch_up: u64) {
        self.strips.clear();
        self.strips.keep_room_for(64);
        self.strips.extend(now.texels.without(self.kept));
        self.damaged.drain(u64::MAX, |cells| {
            self.stale.unmark(cells);
            self.strips.push(cells.intersection(self.kept));
        });
        self.stale.drain(catch_up, |cells| self.strips.push(cells.intersection(self.kept)));
        self.strips.retain(|strip| !strip.is_empty());
    }
}

/// The texels that art on `canvas` can be painted in, once it has snapped to them.
fn touched_by(now: &Painting, canvas: Rect) -> Rect {
    now.wrap.texels_touching(canvas).grown(2)
}
