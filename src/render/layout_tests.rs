//! Holds each struct that Rust and WGSL share against naga's reading of the shader.

use std::mem::offset_of;

use naga::{Binding, Module, StructMember, TypeInner};

use super::common::{Globals, SpriteRecord};
use super::pipeline::{InstanceData, with_common};
use super::{ground, lights, paint, sprites};
use crate::view::{CliffFace, Glimmer, GroundQuad, Instance, Patch, WaterPatch};

macro_rules! fields {
    ($rust:ty: $($field:ident)*) => { [$((stringify!($field), offset_of!($rust, $field))),*] };
}

fn wgsl_struct(source: &str, name: &str) -> (Vec<StructMember>, usize) {
    let module: Module = naga::front::wgsl::parse_str(&with_common(source)).unwrap();
    let found = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name));
    let TypeInner::Struct { members, span } = &found.unwrap().1.inner else { panic!("{name} is no struct") };
    (members.clone(), *span as usize)
}

fn assert_buffer_layout<T>(name: &str, fields: &[(&str, usize)]) {
    let (members, size) = wgsl_struct("", name);
    let in_wgsl: Vec<_> =
        members.iter().map(|member| (member.name.as_deref().unwrap(), member.offset as usize)).collect();
    assert_eq!((&in_wgsl[..], size), (fields, size_of::<T>()));
}

fn assert_instance_layout<T: InstanceData>(source: &str, name: &str, fields: &[(&str, usize)]) {
    let (members, _) = wgsl_struct(source, name);
    let offset = |member: &StructMember| {
        let Some(Binding::Location { location, .. }) = member.binding else {
            panic!("{member:?} has no location")
        };
        T::ATTRIBUTES.iter().find(|attribute| attribute.shader_location == location).unwrap().offset as usize
    };
    let in_wgsl: Vec<_> =
        members.iter().map(|member| (member.name.as_deref().unwrap(), offset(member))).collect();
    assert_eq!(in_wgsl, fields);
}

#[test]
fn buffers_have_the_same_fields_in_both_languages() {
    let globals = fields!(Globals: backdrop ambient lamps screen_px diagonal_px origin_px canvas_px depths_px lit_corner_px
        lit_px ground_texels first_ground_texel x_axis zoom tilt seconds highest_ground atlas_level ground_level last_ground_level
        depth_offset depth_shift);
    assert_buffer_layout::<Globals>("Globals", &globals);
    let sprite = fields!(SpriteRecord: offset size color normal glow look slope height cutoff sway radius);
    assert_buffer_layout::<SpriteRecord>("Sprite", &sprite);
}

#[test]
fn instances_have_the_same_fields_in_both_languages() {
    assert_instance_layout::<Patch>(
        paint::SOURCE,
        "Patch",
        &fields!(Patch: corner size canvas source sprite z),
    );
    assert_instance_layout::<WaterPatch>(
        ground::SOURCE,
        "WaterPatch",
        &fields!(WaterPatch: corner along_x along_y),
    );
    assert_instance_layout::<Glimmer>(lights::SOURCE, "Glimmer", &fields!(Glimmer: center radii color phase));
    assert_instance_layout::<CliffFace>(sprites::SOURCE, "CliffFace", &fields!(CliffFace: first last foot));
    assert_instance_layout::<GroundQuad>(
        ground::SOURCE,
        "GroundQuad",
        &fields!(GroundQuad: corner size texel),
    );
    assert_instance_layout::<Instance>(
        sprites::SOURCE,
        "Instance",
        &fields!(Instance: diagonals sprite base value ground),
    );
}
