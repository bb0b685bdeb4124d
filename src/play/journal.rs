//! What is remembered of one world between runs.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::iso::{MapPos, RegionCoord};
use crate::map::{Kinds, Map, RegionPlan, Source};

/// The player's progress in one world.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Journal {
    /// The player's x, y and z; `None` for the map's start.
    pub place: Option<DVec3>,
    /// The time of day; `None` for the morning of the first day.
    pub hour: Option<f32>,
    /// In the order found.
    pub discoveries: Vec<Discovery>,
}

/// A secret that has been found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Discovery {
    /// The x, y and z of the chest or the mound.
    pub place: DVec3,
    /// What was in it.
    pub what: String,
}

/// A map's source, with the secrets that have been found already open.
struct Remembering {
    source: Arc<dyn Source>,
    kinds: Kinds,
    found: Vec<DVec3>,
}

impl Journal {
    pub(super) fn apply_to(&self, map: &mut Map) {
        let found: Vec<_> = self.discoveries.iter().map(|discovery| discovery.place).collect();
        let remembering = |source| Arc::new(Remembering { source, kinds: map.kinds.clone(), found }) as _;
        map.source = map.source.clone().map(remembering);
    }
}

impl Discovery {
    /// Where it was.
    pub fn position(&self) -> MapPos {
        MapPos(self.place.xy())
    }
}

impl Source for Remembering {
    fn region(&self, coord: RegionCoord) -> RegionPlan {
        let mut plan = self.source.region(coord);
        for found in self.found.iter().filter(|found| MapPos(DVec2::new(found.x, found.y)).region() == coord)
        {
            for placed in &mut plan.objects {
                if coord.at(placed.at).0.extend(placed.z.into()).distance_squared(*found) < 1e-4 {
                    placed.kind = self.kinds[placed.kind].becomes.unwrap_or(placed.kind);
                }
            }
        }
        plan
    }
}
