//! `ttt` with outside programs: toolchains, a shell, a browser and other judges. A trial that is
//! slow, or whose program is missing, is ignored, and the last lines of the output say which.

#[cfg(feature = "server")]
mod browser;
#[cfg(unix)]
mod check;
#[path = "../common/mod.rs"]
mod common;
mod judges;
#[cfg(unix)]
mod manual;

fn main() -> std::process::ExitCode {
    let trials = [
        #[cfg(unix)]
        check::trials(),
        #[cfg(unix)]
        manual::trials(),
        judges::trials(),
        #[cfg(feature = "server")]
        browser::trials(),
    ];
    let trials = trials.into_iter().flatten().collect();
    common::trials::run(&common::trials::arguments(), trials).exit_code()
}
