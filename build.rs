fn main() {
    #[cfg(feature = "gui")]
    compile_ui();
}

#[cfg(feature = "gui")]
fn compile_ui() {
    // The UI tests find elements through the debug information.
    let config =
        slint_build::CompilerConfiguration::new().with_style("fluent".into()).with_debug_info(true);
    slint_build::compile_with_config("ui/app.slint", config).expect("the UI compiles");

    // Windows gives the main thread 1 MB of stack, too little for Slint in a debug build.
    if std::env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|env| env == "msvc") {
        println!("cargo::rustc-link-arg-bin=gomoku=/STACK:8000000");
    }
}
