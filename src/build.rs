//! Lists the files of `cases/`, for the program to embed.

use std::path::Path;
use std::{env, fs};

fn main() -> std::io::Result<()> {
    // Only a release looks for new files, so that adding a case and testing it builds nothing.
    if env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        println!("cargo::rerun-if-changed=cases");
    }
    let folder = env::current_dir()?.join("cases");
    // What cannot be read, such as a link that leads nowhere, is for the tests to report.
    let entries = walkdir::WalkDir::new(&folder).follow_links(true).sort_by_file_name();
    let files = entries.into_iter().flatten().filter(|entry| {
        let extension = entry.path().extension().unwrap_or_default();
        entry.file_type().is_file() && extension.eq_ignore_ascii_case("json")
    });
    let items = files.filter_map(|file| {
        let name = file.relative_path().to_str()?;
        println!("cargo::rerun-if-changed=cases/{name}");
        // Cargo may keep this list after the source has moved, so it holds no full path.
        let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/cases/", {name:?})"#);
        Some(format!("({name:?}, include_bytes!({path})),\n"))
    });
    let list = Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join("cases.rs");
    fs::write(list, format!("&[\n{}]", String::from_iter(items)))
}
