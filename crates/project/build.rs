//! Makes cargo notice edits to the embedded worlds, which `include_dir!` cannot tell it about.

fn main() {
    println!("cargo::rerun-if-changed=worlds");
    println!("cargo::rerun-if-changed=template");
}
