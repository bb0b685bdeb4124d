//! A steady frame allocates nothing in our own code. wgpu does, so each allocation's caller is traced.

#![expect(unsafe_code, reason = "a global allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::backtrace::Backtrace;
use std::cell::Cell;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use quadscroll::bench::{Options, Scene, Stage};
use quadscroll::{Gpu, Offscreen, Renderer, Simulation};

struct Tracing;

#[global_allocator]
static ALLOCATOR: Tracing = Tracing;
static WATCHING: AtomicBool = AtomicBool::new(false);
static TRACES: Mutex<Vec<Backtrace>> = Mutex::new(Vec::new());

thread_local!(static IS_TRACING: Cell<bool> = const { Cell::new(false) });

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Tracing {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if WATCHING.load(Ordering::Relaxed) && !IS_TRACING.replace(true) {
            TRACES.lock().unwrap().push(Backtrace::force_capture());
            IS_TRACING.set(false);
        }
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// Where in the library `work` allocated, not counting what it asked of wgpu or rayon.
fn our_allocations(work: impl FnOnce()) -> Vec<String> {
    WATCHING.store(true, Ordering::SeqCst);
    work();
    WATCHING.store(false, Ordering::SeqCst);
    let traces = std::mem::take(&mut *TRACES.lock().unwrap());
    let caller = |trace: Backtrace| {
        let text = trace.to_string();
        let is_a_caller = |line: &&str| {
            line.contains("at ./src/") || ["wgpu", "crossbeam"].iter().any(|name| line.contains(name))
        };
        text.lines().find(is_a_caller).filter(|line| line.contains("at ./src/")).map(str::to_owned)
    };
    traces.into_iter().filter_map(caller).collect()
}

#[test]
fn a_steady_frame_allocates_nothing_in_our_own_code() {
    let gpu = Gpu::headless(Some(wgpu::Backend::Noop)).unwrap();
    let options = Options { objects: Some(20_000), size: (960, 540).into(), ..Options::default() };
    let target = Offscreen::new(&gpu, options.size).unwrap();
    let scenes = [Scene::Crowd, Scene::Soft, Scene::World, Scene::Collide, Scene::Swarm, Scene::Scroll];
    let mut stages: Vec<Stage> = scenes.iter().map(|scene| scene.stage(&options).unwrap().unwrap()).collect();
    let mut town = Scene::Crowd.stage(&options).unwrap().unwrap();
    town.world = quadscroll::World::new(quadscroll::Map::generate(1).unwrap());
    town.view.camera.center = town.world.map().start;
    town.view.sky = Some(quadscroll::view::Sky::at(23.0));
    stages.push(town);

    for (index, mut stage) in stages.into_iter().enumerate() {
        let mut renderer = Renderer::new(&gpu.device, &gpu.queue, Offscreen::FORMAT);
        let (mut simulation, start) = (Simulation::default(), stage.view);
        let mut frames = |count| {
            // The same short pan each time, so that no new region is needed.
            stage.view = start;
            for _ in 0..count {
                stage.advance();
                simulation.tick(&mut stage.world);
                renderer.draw(&mut stage.world, &stage.view, target.view()).unwrap();
                gpu.wait().unwrap();
            }
            stage.world.is_loading()
        };
        assert!(
            !our_allocations(|| _ = frames(1)).is_empty(),
            "the first frame allocates, and that must show"
        );
        for _ in 0..20 {
            frames(20);
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        while frames(20) {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        assert_eq!(our_allocations(|| _ = frames(20)), [""; 0], "stage {index}");
    }
}
