//! Objects that are driven from outside, by timestamped positions.
//!
//! Reports are kept in order of their stamps, and played back a little behind the newest, so that
//! late ones have time to arrive. The sender's clock is worked out from the stamps alone.

use glam::{DVec3, Vec3Swizzles};
use slotmap::SecondaryMap;

use super::{ObjectError, ObjectId, TICK_RATE, World};
use crate::iso::MapPos;

const TICK_SECONDS: f64 = 1.0 / TICK_RATE as f64;
/// The path is averaged over this long either way, which rounds its corners.
const SMOOTHING: f64 = 0.05;
/// With no news, an object carries on for this long, and takes twice as long to come back.
const COASTING: f64 = 0.25;
/// The playback runs at most this share fast or slow to stay behind the sender,
const SLEW: f64 = 0.05;
/// and jumps if it is out by this many seconds.
const LOST: f64 = 1.0;
/// The sender's clock is judged by the promptest report in the last two of these spans of ticks.
const WINDOW_TICKS: u64 = 120;
/// One wrong stamp must not move everyone's clock. This many in a row do.
const LEAPS_TO_BELIEVE: u32 = 3;
/// Of one object's reports that are yet to be played, the newest are kept.
const MOST_REPORTS: usize = 256;

/// Where an object was at some moment, as a server tells it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Report {
    /// In seconds by the sender's clock, which can start anywhere. All of a world's reports share it.
    pub time: f64,
    /// On the map.
    pub position: MapPos,
    /// Of its base. One that is under the ground is raised onto it.
    pub z: f32,
}

pub(crate) struct Tracks {
    /// Oldest first.
    reports: SecondaryMap<ObjectId, Vec<Report>>,
    delay: f64,
    /// The most that stamps have been ahead of the world's clock, in this window and the one before.
    leads: [f64; 2],
    /// How many reports in a row have been far ahead of those.
    leaps: u32,
    /// The sender's time that is being shown, less the world's; `None` before the first report.
    offset: Option<f64>,
}

/// Where a track has its object at the start of a tick, and how far on by the end.
pub(crate) struct Course {
    pub position: DVec3,
    pub step: DVec3,
}

impl Default for Tracks {
    fn default() -> Self {
        Self { reports: SecondaryMap::new(), delay: 0.25, leads: [f64::MIN; 2], leaps: 0, offset: None }
    }
}

impl World {
    /// Tells where a moving object was at some time. From the first report until [`Self::release`],
    /// it goes where they say, through anything, and pushes other bodies aside.
    ///
    /// Reports may come late, unevenly, twice or out of order. More than 8 tiles between two is a jump.
    ///
    /// ```
    /// # use quadscroll::{Map, MapPos, Object, Report, Simulation, World};
    /// # let mut world = World::new(Map::generate(1)?);
    /// # let (start, kind) = (world.map().start, world.map().kinds.find("player").unwrap());
    /// let player = world.spawn(Object::new(kind, start))?;
    /// let there = start.offset((2.0, 0.0).into());
    /// world.report(player, Report { time: 1000.5, position: there, z: 0.0 })?;
    /// world.report(player, Report { time: 1000.0, position: start, z: 0.0 })?;
    ///
    /// let mut simulation = Simulation::default();
    /// (0..120).for_each(|_| _ = simulation.tick(&mut world));
    /// assert!(world.get(player).unwrap().position.to(there).length() < 0.01);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn report(&mut self, id: ObjectId, report: Report) -> Result<(), ObjectError> {
        let (index, slot) = self.regions.locate(id).ok_or(ObjectError::Gone)?;
        let kind = self.regions.all()[index].traits[slot].kind;
        self.check_place(kind, report.position, report.z)?;
        if !self.map.kinds[kind].moves() {
            return Err(ObjectError::Still);
        } else if !(-1e12..1e12).contains(&report.time) {
            return Err(ObjectError::Time);
        }
        let report = Report { z: report.z.max(self.ground_z(report.position)), ..report };
        let is_newest = self.tracks.insert(id, report, self.ticks);
        // No tick will move it.
        if is_newest && index >= self.regions.awake().len() {
            self.jump(id, report.position, report.z);
        }
        Ok(())
    }

    /// Forgets an object's reports, and leaves it to move as its kind does.
    pub fn release(&mut self, id: ObjectId) {
        self.tracks.reports.remove(id);
    }

    /// Sets how far behind the newest reports their objects are shown, from 0 to 10 seconds. It should
    /// cover the time between two reports and the most that one is late. At first it is 0.25.
    pub fn set_report_delay(&mut self, seconds: f64) {
        self.tracks.delay = if seconds > 0.0 { seconds.min(10.0) } else { 0.0 };
    }

    /// Puts an object somewhere at once, if it can be there.
    pub(crate) fn jump(&mut self, id: ObjectId, position: MapPos, z: f32) {
        if let Some(object) = self.get(id) {
            _ = self.set(id, super::Object { position, z, velocity: Default::default(), ..object });
        }
    }
}

impl Tracks {
    /// More than this many tiles is never walked.
    pub const JUMP: f64 = 8.0;

    pub fn is_empty(&self) -> bool {
        self.reports.is_empty()
    }

    /// Moves the playback on, at the start of a tick.
    pub fn keep_time(&mut self, ticks: u64) {
        let wanted = self.leads[0].max(self.leads[1]) - self.delay;
        self.offset = (self.leads != [f64::MIN; 2]).then(|| match self.offset {
            Some(offset) if (wanted - offset).abs() < LOST => {
                offset + (wanted - offset).clamp(-SLEW * TICK_SECONDS, SLEW * TICK_SECONDS)
            }
            _ => wanted,
        });
        if ticks.is_multiple_of(WINDOW_TICKS) && self.leads[0] > f64::MIN {
            self.leads = [f64::MIN, self.leads[0]];
        }
    }

    #[inline]
    pub fn course(&self, id: ObjectId, ticks: u64) -> Option<Course> {
        let (reports, now) = (self.reports.get(id)?, self.shown(ticks)?);
        let [before, after] = [now - SMOOTHING, now + SMOOTHING].map(|time| place_at(reports, time));
        Some(if before.distance_squared(after) > Self::JUMP * Self::JUMP {
            Course { position: after, step: DVec3::ZERO }
        } else {
            Course {
                position: before.midpoint(after),
                step: (after - before) * (TICK_SECONDS / (2.0 * SMOOTHING)),
            }
        })
    }

    fn shown(&self, ticks: u64) -> Option<f64> {
        Some(ticks as f64 * TICK_SECONDS + self.offset?)
    }

    /// Says whether it is the object's newest.
    fn insert(&mut self, id: ObjectId, report: Report, ticks: u64) -> bool {
        let (lead, usual) = (report.time - ticks as f64 * TICK_SECONDS, self.leads[0].max(self.leads[1]));
        self.leaps = if usual > f64::MIN && lead > usual + LOST { self.leaps + 1 } else { 0 };
        if !(1..LEAPS_TO_BELIEVE).contains(&self.leaps) {
            self.leads[0] = self.leads[0].max(lead);
        }
        let shown = self.shown(ticks).unwrap_or(f64::MIN);
        let Some(reports) = self.reports.entry(id).map(|entry| entry.or_default()) else { return false };
        let place = reports.partition_point(|other| other.time < report.time);
        reports.splice(
            place..place + usize::from(reports.get(place).is_some_and(|other| other.time == report.time)),
            [report],
        );
        let is_newest = place + 1 == reports.len();
        // Two that are past are kept, to coast by.
        let past = reports.partition_point(|other| other.time < shown - SMOOTHING);
        reports.drain(..past.saturating_sub(2).max(reports.len().saturating_sub(MOST_REPORTS)));
        is_newest
    }
}

#[inline]
fn place_at(reports: &[Report], time: f64) -> DVec3 {
    let place = |report: &Report| report.position.0.extend(report.z.into());
    let next = reports.iter().position(|report| report.time > time).unwrap_or(reports.len());
    let Some([from, to]) = reports[next.min(reports.len() - 1).saturating_sub(1)..].first_chunk() else {
        return place(&reports[0]);
    };
    if next == 0 || place(from).xy().distance_squared(place(to).xy()) > Tracks::JUMP * Tracks::JUMP {
        return place(if time < to.time { from } else { to });
    }
    let overdue = time - to.time;
    let time = if overdue > COASTING { to.time + (1.5 * COASTING - overdue / 2.0).max(0.0) } else { time };
    let leg = to.time - from.time;
    let coasted = (place(to) - place(from)).with_z(0.0) * ((time - to.time).max(0.0) / leg.max(TICK_SECONDS));
    place(from).lerp(place(to), ((time - from.time) / leg).min(1.0))
        + coasted.clamp_length_max(Tracks::JUMP / 2.0)
}
