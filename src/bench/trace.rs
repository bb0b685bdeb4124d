//! A run as a trace in Chrome's JSON format, which Perfetto opens.

use serde_json::{Value, json};

use super::{Report, StageTimes};

const CPU: u32 = 1;
const GPU: u32 = 2;

/// Each scene is a process, with its frames end to end. Only the passes' lengths are known, so they
/// are laid one after another from the frame's submission.
pub fn trace(report: &Report) -> Value {
    let (mut events, mut now) = (Vec::new(), 0.0);
    for (pid, scene) in (1..).zip(&report.scenes) {
        let label = |what, tid, name| json!({"ph": "M", "name": what, "pid": pid, "tid": tid, "args": {"name": name}});
        events.extend([
            label("process_name", CPU, scene.name.as_str()),
            label("thread_name", CPU, "CPU"),
            label("thread_name", GPU, "GPU"),
        ]);
        // Whole microseconds, so that rounding never takes a slice past its parent's end.
        let slice = |tid: u32, name: &str, start_ms: f64, ms: f64| {
            let [start, end] = [start_ms, start_ms + ms].map(|ms| (ms * 1e3).round() as u64);
            json!({"ph": "X", "name": name, "pid": pid, "tid": tid, "ts": start, "dur": end - start})
        };
        let mut gpu_free = now;
        for sample in &scene.samples {
            events.push(slice(CPU, "frame", now, sample.frame_ms));
            events.push(json!({"ph": "C", "name": "visible", "pid": pid, "ts": (now * 1e3).round() as u64, "args": {"objects": sample.visible}}));
            for (name, ms) in StageTimes::NAMES.into_iter().zip(sample.stages.in_order()) {
                events.push(slice(CPU, name, now, ms));
                now += ms;
            }
            gpu_free = f64::max(gpu_free, now - sample.stages.wait);
            for pass in sample.passes.iter().flatten() {
                events.push(slice(GPU, &pass.name, gpu_free, pass.ms));
                gpu_free += pass.ms;
            }
        }
    }
    json!({"displayTimeUnit": "ms", "traceEvents": events})
}
