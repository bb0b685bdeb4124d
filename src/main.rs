//! The `quadscroll` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    // Graphics drivers look for Wayland even off screen, and without this variable it prints errors.
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        #[expect(unsafe_code)]
        // SAFETY: no other thread has started yet.
        unsafe {
            std::env::set_var("XDG_RUNTIME_DIR", "/nonexistent");
        }
    }
    quadscroll::cli::main()
}
