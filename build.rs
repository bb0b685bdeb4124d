//! Tells Cargo that the embedded art and shaders are part of the build.

fn main() {
    println!("cargo::rerun-if-changed=assets/art");
    println!("cargo::rerun-if-changed=shaders");
}
