//! Keeps glibc from hoarding freed memory. On other systems this does nothing.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code)]
// SAFETY: these are glibc's signatures, and neither call touches memory that is in use.
unsafe extern "C" {
    safe fn mallopt(option: std::ffi::c_int, value: std::ffi::c_int) -> std::ffi::c_int;
    safe fn malloc_trim(kept: usize) -> std::ffi::c_int;
}

/// For before any thread starts. Each would get a heap of its own, which can keep 64 MB that [`trim`]
/// does not reach, and every reload starts new threads.
pub fn share_one_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        const M_ARENA_MAX: std::ffi::c_int = -8;
        mallopt(M_ARENA_MAX, 1);
    }
}

/// For after a world or a device has been replaced. The old one leaves hundreds of megabytes of
/// holes among the new one's blocks, which would otherwise stay resident.
pub fn trim() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    malloc_trim(0);
}
