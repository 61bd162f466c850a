fn main() {
    // The engine's limit on nesting assumes a stack as large as a main thread's. WebAssembly's default is 1 MB.
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-link-arg-cdylib=-zstack-size={}", 8 << 20);
        // Else each call and address is padded to five bytes. The linker allows it only without debug information.
        if std::env::var("DEBUG").is_ok_and(|debug| debug == "false") {
            println!("cargo::rustc-link-arg-cdylib=--strip-debug");
            println!("cargo::rustc-link-arg-cdylib=--compress-relocations");
        }
    }
    println!("cargo::rerun-if-changed=build.rs");
}
