//! Keeps glibc from hoarding freed memory. On other systems this does nothing.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code)]
// SAFETY: this is glibc's signature, and the call touches no memory that is in use.
unsafe extern "C" {
    safe fn malloc_trim(kept: usize) -> std::ffi::c_int;
}

/// For after a world or a device has been replaced. The old one leaves hundreds of megabytes of
/// holes among the new one's blocks, which would otherwise stay resident.
pub fn trim() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    malloc_trim(0);
}
