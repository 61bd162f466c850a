fn main() {
    // Cargo does not see that `include_dir!` reads this folder.
    println!("cargo::rerun-if-changed=src");
}
