//! Tells Cargo that the embedded art is part of the build.

fn main() {
    println!("cargo::rerun-if-changed=assets/art");
}
