fn main() {
    // Cargo does not see that `include_dir!` reads the folders here.
    println!("cargo::rerun-if-changed=.");
}
