//! `ttt check`, with the real toolchains.

mod boards;
mod bots;
mod cache;
mod calls;
mod classes;
mod commands;
mod compare;
mod confinement;
mod debugging;
mod faults;
mod fixtures;
mod forks;
mod languages;
mod mnk;
mod pages;
mod projects;
mod sanitizers;
mod scripts;
mod signals;
mod signatures;
mod snapshots;
mod starters;
mod students;
mod support;
mod usage;

pub fn trials() -> Vec<libtest_mimic::Trial> {
    let trials = [
        languages::trials(),
        sanitizers::trials(),
        scripts::trials(),
        projects::trials(),
        cache::trials(),
        faults::trials(),
        commands::trials(),
        boards::trials(),
        forks::trials(),
        compare::trials(),
        signatures::trials(),
        mnk::trials(),
        bots::trials(),
        pages::trials(),
        calls::trials(),
        usage::trials(),
        debugging::trials(),
        classes::trials(),
        confinement::trials(),
        starters::trials(),
        students::trials(),
        signals::trials(),
        snapshots::trials(),
    ];
    trials.into_iter().flatten().collect()
}
