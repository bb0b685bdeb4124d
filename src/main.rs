//! The `quadscroll` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    quadscroll::cli::main()
}
