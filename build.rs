//! Gives the Windows programs their icon, and the app its stack.

fn main() {
    println!("cargo::rerun-if-changed=packaging/windows/gomoku.ico");
    #[cfg(feature = "gui")]
    dress_for_windows();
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
