fn main() {
    println!("cargo::rustc-check-cfg=cfg(packaged)");
    #[cfg(feature = "gui")]
    {
        compile_ui();
        dress_for_windows();
    }
}

#[cfg(feature = "gui")]
fn compile_ui() {
    let config = slint_build::CompilerConfiguration::new()
        .with_style("fluent".into())
        // The UI tests find elements through the debug information.
        .with_debug_info(true)
        .with_bundled_translations("ui/lang")
        .with_default_translation_context(slint_build::DefaultTranslationContext::None);
    println!("cargo::rerun-if-changed=ui/lang");
    // `cargo package` takes away the dev-dependency on this crate itself.
    if std::path::Path::new("Cargo.toml.orig").exists() {
        println!("cargo::rustc-cfg=packaged");
    }
    slint_build::compile_with_config("ui/app.slint", config).expect("the UI compiles");
}

#[cfg(feature = "gui")]
fn dress_for_windows() {
    let target = |key| std::env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    if target("OS") == "windows" {
        let mut resources = winresource::WindowsResource::new();
        resources.set_icon("packaging/windows/gomoku.ico").set("ProductName", "Gomoku");
        // A check from another system has no resource compiler, and needs no icon.
        if let Err(error) = resources.set("FileDescription", "Gomoku").compile() {
            println!("cargo::warning=the programs get no icon: {error}");
        }
    }
    // Windows gives the main thread 1 MB of stack, too little for Slint in a debug build.
    if target("ENV") == "msvc" {
        println!("cargo::rustc-link-arg-bin=gomoku=/STACK:8000000");
    }
}
