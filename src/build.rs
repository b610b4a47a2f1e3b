//! The binary embeds `cases/`, so a new case file must rebuild it.

fn main() {
    println!("cargo::rerun-if-changed=cases");
}
