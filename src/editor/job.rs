//! Slow work on threads of its own, so that neither the window nor a frame's workers wait for it.

use std::thread::JoinHandle;

pub(super) struct Job<T>(JoinHandle<T>);

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let threads = rayon::current_num_threads();
        Self(std::thread::spawn(move || {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .expect("the system can start a thread")
                .install(work)
        }))
    }

    pub fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    pub fn wait(self) -> T {
        self.0.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
