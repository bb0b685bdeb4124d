//! Holds each struct that Rust and WGSL share against naga's reading of the shader.

use std::mem::offset_of;

use naga::{Binding, Module, StructMember, TypeInner};

use super::Shaders;
use super::common::{Globals, SpriteRecord};
use super::pipeline::InstanceData;
use crate::view::{
    CarriedPatch, CliffPatch, FlatRect, GroundQuad, Instance, LightInstance, Line, Patch, SpritePatch,
    WaterPatch,
};

macro_rules! fields {
    ($rust:ty: $($field:ident)*) => { [$((stringify!($field), offset_of!($rust, $field))),*] };
}

fn wgsl_struct(pass: &str, name: &str) -> (Vec<StructMember>, usize) {
    let module: Module =
        naga::front::wgsl::parse_str(&Shaders::default().source(pass).unwrap().text).unwrap();
    let found = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name));
    let TypeInner::Struct { members, span } = &found.unwrap().1.inner else { panic!("{name} is no struct") };
    (members.clone(), *span as usize)
}

fn assert_buffer_layout<T>(name: &str, fields: &[(&str, usize)]) {
    let (members, size) = wgsl_struct("ground", name);
    let in_wgsl: Vec<_> =
        members.iter().map(|member| (member.name.as_deref().unwrap(), member.offset as usize)).collect();
    assert_eq!((&in_wgsl[..], size), (fields, size_of::<T>()));
}

fn assert_instance_layout<T: InstanceData>(pass: &str, name: &str, fields: &[(&str, usize)]) {
    let (members, _) = wgsl_struct(pass, name);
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
    let globals = fields!(Globals: backdrop ambient lamps screen_px cursor_px diagonal_px origin_px canvas_px depths_px lit_corner_px
        lit_px ground_texels first_ground_texel x_axis zoom tilt seconds highest_ground atlas_level ground_step ground_alpha
        depth_offset depth_shift splat_shift);
    assert_buffer_layout::<Globals>("Globals", &globals);
    let sprite = fields!(SpriteRecord: offset size color normal glow look slope height cutoff sway radius);
    assert_buffer_layout::<SpriteRecord>("Sprite", &sprite);
}

#[test]
fn instances_have_the_same_fields_in_both_languages() {
    assert_instance_layout::<Patch>(
        "paint",
        "Patch",
        &fields!(Patch: corner size canvas fraction sprite origin z),
    );
    assert_instance_layout::<CarriedPatch>(
        "paint",
        "CarriedPatch",
        &fields!(CarriedPatch: corner size source source_size),
    );
    assert_instance_layout::<SpritePatch>(
        "scenery",
        "SpritePatch",
        &fields!(SpritePatch: corner size anchor fraction sprite base value ground),
    );
    assert_instance_layout::<FlatRect>("splat", "FlatRect", &fields!(FlatRect: min max));
    assert_instance_layout::<WaterPatch>(
        "ground",
        "WaterPatch",
        &fields!(WaterPatch: corner along_x along_y),
    );
    assert_instance_layout::<Line>("machinery", "Line", &fields!(Line: start end color width));
    assert_instance_layout::<LightInstance>(
        "lights",
        "LightInstance",
        &fields!(LightInstance: center radii color phase),
    );
    assert_instance_layout::<CliffPatch>(
        "scenery",
        "CliffPatch",
        &fields!(CliffPatch: corner size anchor fraction along heights),
    );
    assert_instance_layout::<GroundQuad>("ground", "GroundQuad", &fields!(GroundQuad: corner size texel));
    assert_instance_layout::<Instance>(
        "sprites",
        "Instance",
        &fields!(Instance: diagonals sprite base value ground),
    );
}

#[test]
fn every_shipped_shader_translates_to_spir_v_msl_hlsl_and_glsl() {
    use naga::back::{glsl, hlsl, msl, pipeline_constants, spv};
    let mut shaders = Shaders::default();
    let mut sources = vec![include_str!("../../shaders/copy.wgsl").to_owned()];
    sources.extend(
        ["paint", "scenery", "lights", "ground", "sprites", "splat", "machinery"]
            .map(|pass| shaders.source(pass).unwrap().text),
    );
    for effect in Shaders::default().effects() {
        (shaders.effect, shaders.is_tunable) = (Some(effect.into()), true);
        sources.push(shaders.source("post").unwrap().text);
    }
    assert_eq!(sources.len(), 13);
    for source in sources {
        let module = naga::front::wgsl::parse_str(&source).unwrap();
        let info = naga::valid::Validator::new(naga::valid::ValidationFlags::all(), Default::default())
            .validate(&module)
            .unwrap();
        for entry in &module.entry_points {
            let (module, info) = pipeline_constants::process_overrides(
                &module,
                &info,
                Some((entry.stage, &entry.name)),
                &Default::default(),
            )
            .unwrap();
            let (mut for_direct3d, mut for_gl) = (String::new(), String::new());
            let for_vulkan = spv::write_vec(&module, &info, &Default::default(), None).unwrap();
            let (for_metal, translation) = msl::write_string(
                &module,
                &info,
                &msl::Options { lang_version: (2, 1), ..Default::default() },
                &Default::default(),
            )
            .unwrap();
            let reflection = hlsl::Writer::new(&mut for_direct3d, &Default::default(), &Default::default())
                .write(&module, &info, None)
                .unwrap();
            let stage = glsl::PipelineOptions {
                shader_stage: entry.stage,
                entry_point: entry.name.clone(),
                multiview: None,
            };
            glsl::Writer::new(&mut for_gl, &module, &info, &Default::default(), &stage, Default::default())
                .unwrap()
                .write()
                .unwrap();
            assert!(
                translation.entry_point_names.iter().all(Result::is_ok)
                    && reflection.entry_point_names.iter().all(Result::is_ok),
                "{}",
                entry.name
            );
            assert!(
                for_vulkan[0] == 0x0723_0203
                    && [for_metal, for_direct3d].iter().all(|text| text.contains(&entry.name))
                    && for_gl.contains("void main()")
            );
        }
    }
}
