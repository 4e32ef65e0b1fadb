use slint_build::{CompilerConfiguration, DefaultTranslationContext};

const UI: &str = "../../ui";

fn main() {
    name_the_catalogues("gomoku");
    let mut config = CompilerConfiguration::new()
        .with_style("fluent".into())
        .with_bundled_translations(format!("{UI}/lang"))
        .with_default_translation_context(DefaultTranslationContext::None);
    // The window's tests find elements through the debug information, which a release leaves out.
    if std::env::var("PROFILE").is_ok_and(|profile| profile == "debug") {
        config = config.with_debug_info(true);
    }
    println!("cargo::rerun-if-changed={UI}/lang");
    slint_build::compile_with_config(format!("{UI}/app.slint"), config).expect("the UI compiles");
}

/// Slint looks for catalogues that are named after the package, and has no setting for that.
#[expect(unsafe_code)]
fn name_the_catalogues(name: &str) {
    // SAFETY: No other thread has been started that could read the environment.
    unsafe { std::env::set_var("CARGO_PKG_NAME", name) };
}
