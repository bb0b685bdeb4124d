//! Hands freed memory back to the system.

/// For after a world or a device has been replaced. The old one leaves hundreds of megabytes of
/// holes among the new one's blocks, which glibc would otherwise keep resident.
pub fn trim() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        #[expect(unsafe_code)]
        // SAFETY: this is glibc's signature, and the call touches only memory that is free.
        unsafe extern "C" {
            safe fn malloc_trim(kept: usize) -> std::ffi::c_int;
        }
        malloc_trim(0);
    }
}
