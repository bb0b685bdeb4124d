//! Chooses a palette by splitting the worst-fitting group of colours until there are enough.

use crate::picture::Rgba;
use glam::{U8Vec4, Vec4};
use std::collections::{BTreeMap, HashMap};

struct Group {
    /// Distinct colours and their weights.
    members: Vec<(Vec4, f32)>,
    mean: Vec4,
    error: Vec4,
}

impl Group {
    fn new(members: Vec<(Vec4, f32)>) -> Self {
        let total: f32 = members.iter().map(|member| member.1).sum();
        let mean = members.iter().map(|&(color, weight)| color * weight).sum::<Vec4>() / total;
        let error = members.iter().map(|&(color, weight)| (color - mean) * (color - mean) * weight).sum();
        Self { members, mean, error }
    }

    fn split(self) -> [Self; 2] {
        let axis = self.error.max_position();
        let (low, high) = self.members.into_iter().partition(|member| member.0[axis] < self.mean[axis]);
        [Self::new(low), Self::new(high)]
    }
}

/// A palette of at most `colors`, and each pixel's index in it. Entry 0 is for transparent pixels alone.
pub fn reduce(pixels: &[Rgba], colors: usize) -> (Vec<Rgba>, Vec<u8>) {
    let mut counts = BTreeMap::new();
    for &pixel in pixels.iter().filter(|pixel| pixel[3] > 0) {
        *counts.entry(pixel).or_insert(0.0_f32) += 1.0;
    }
    // The root gives a few red berries a say against a whole green bush.
    let weighted = counts.into_iter().map(|(color, count)| (U8Vec4::from(color).as_vec4(), count.sqrt()));
    let mut groups = vec![Group::new(weighted.collect())];
    while groups.len() < colors - 1 {
        groups.sort_by(|a, b| a.error.element_sum().total_cmp(&b.error.element_sum()));
        let Some(worst) = groups.pop_if(|worst| worst.error.max_element() > 20.0) else { break };
        groups.extend(worst.split());
    }
    let nearest = |color: Vec4| {
        let distances = groups.iter().map(|group| group.mean.distance_squared(color) as u32);
        distances.zip(1..=u8::MAX).min().map_or(0, |(_, index)| index)
    };
    let members = groups.iter().flat_map(|group| &group.members);
    let index_of: HashMap<Rgba, u8> =
        members.map(|(color, _)| (color.as_u8vec4().into(), nearest(*color))).collect();
    let means = groups.iter().map(|group| group.mean.round().as_u8vec4().into());
    let indices = pixels.iter().map(|pixel| index_of.get(pixel).copied().unwrap_or(0));
    ([[0; 4]].into_iter().chain(means).collect(), indices.collect())
}
