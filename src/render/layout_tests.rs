//! Holds each struct that Rust and WGSL share against naga's reading of the shader.

use std::mem::offset_of;

use naga::{Binding, Module, StructMember, TypeInner};

use super::common::{Globals, SpriteRecord};
use super::pipeline::{InstanceData, with_common};
use super::{ground, paint, sprites};
use crate::view::{GroundQuad, Instance, Patch};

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
    let globals = fields!(Globals: backdrop screen_px diagonal_px origin_px x_axis ground_texels zoom atlas_level
        ground_level last_ground_level depth_offset depth_shift);
    assert_buffer_layout::<Globals>("Globals", &globals);
    assert_buffer_layout::<SpriteRecord>(
        "Sprite",
        &fields!(SpriteRecord: offset size color look slope height cutoff),
    );
}

#[test]
fn instances_have_the_same_fields_in_both_languages() {
    assert_instance_layout::<Patch>(paint::SOURCE, "Patch", &fields!(Patch: corner size source sprite));
    assert_instance_layout::<GroundQuad>(
        ground::SOURCE,
        "GroundQuad",
        &fields!(GroundQuad: corner size texel),
    );
    let [diagonals, sprite, (_, base)] = fields!(Instance: diagonals sprite base);
    assert_instance_layout::<Instance>(
        sprites::SOURCE,
        "Instance",
        &[diagonals, sprite, ("base_and_value", base)],
    );
}
