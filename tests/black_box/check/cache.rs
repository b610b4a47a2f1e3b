//! The build cache.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use libtest_mimic::Trial;

use crate::check::support::{Desk, GAMES, assert_says, fixture, names_in, slow, trials};

pub fn trials() -> Vec<Trial> {
    let quick = trials![&["gcc"]; it_is_private_and_never_in_a_relative_place];
    let dear = trials![&["gcc"];
        a_damaged_one_is_rebuilt,
        a_note_is_kept_with_its_build,
        it_is_bounded_in_bytes,
        a_header_on_the_cpath_counts,
        a_header_that_turns_up_counts,
        a_header_that_only_the_compiler_can_find_counts,
        a_compiler_that_cannot_finish_is_no_compile_error,
        a_mended_build_needs_no_compiler_again,
    ];
    let cpp = trials![&["g++"]; every_build_uses_the_one_precompiled_header];
    quick.into_iter().chain(dear.into_iter().chain(cpp).map(slow)).collect()
}

fn desk(before: &str) -> Desk {
    Desk::with("it.c", format!("{before}\n{}", fixture("c", "1275")))
}

/// A check that has a cache of its own.
fn command(desk: &Desk) -> Command {
    let mut command = desk.command(&["it.c", "--cases", GAMES]);
    command.env("TTT_CACHE_DIR", desk.path("cache"));
    command
}

fn check(desk: &Desk, status: &str, texts: &[&str]) {
    assert_says(&desk.report_of(&mut command(desk)), status, texts);
}

fn it_is_private_and_never_in_a_relative_place() {
    let desk = desk("");
    let mut command = desk.command(&["it.c", "--cases", GAMES, "--no-sanitize"]);
    command
        .env_remove("TTT_CACHE_DIR")
        .env("XDG_CACHE_HOME", "near")
        .env("HOME", desk.path("home"));
    assert_says(&desk.report_of(&mut command), "AC", &[]);
    assert!(!desk.path("near").exists());
    let builds = desk.path("home/.cache/ttt/builds");
    assert_eq!(builds.metadata().unwrap().permissions().mode() & 0o777, 0o700);
    assert!(names_in(&builds).iter().any(|name| name.starts_with("ttt-")));
}

fn a_damaged_one_is_rebuilt() {
    let damages: [fn(&Path); 4] = [
        |file| fs::remove_file(file).unwrap(),
        |file| fs::write(file, "").unwrap(),
        |file| fs::write(file, vec![0; fs::read(file).unwrap().len()]).unwrap(),
        |file| fs::set_permissions(file, fs::Permissions::from_mode(0o400)).unwrap(),
    ];
    let desk = desk("");
    check(&desk, "AC", &[]);
    for damage in damages {
        let inside = |folder: PathBuf| {
            fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path())
        };
        let files = inside(desk.path("cache/builds")).flat_map(inside);
        let built = files.filter(|file| file.extension().is_none_or(|extension| extension == "o"));
        let built = Vec::from_iter(built.filter(|file| !file.ends_with("ttt_seal")));
        assert!(built.iter().any(|file| file.ends_with("solution")), "{built:?}");
        built.iter().for_each(|file| damage(file));
        check(&desk, "AC", &[]);
    }
}

fn a_note_is_kept_with_its_build() {
    let desk = desk("int sign(int n) { if (n < 0) return -1; }\n#include <absent.h>");
    for _ in 0..2 {
        check(&desk, "AC", &["on line 1, with no `return`", "Left out line 2, which"]);
    }
}

fn it_is_bounded_in_bytes() {
    let desk = desk("");
    // They have holes, and so take no room.
    for name in ["cache/builds/ttt-a/large", "cache/builds/ttt-b/large"] {
        desk.write(name, "");
        fs::File::create(desk.path(name)).unwrap().set_len(300 << 20).unwrap();
    }
    check(&desk, "AC", &[]);
    let left = names_in(&desk.path("cache/builds"));
    assert_eq!(left.iter().filter(|name| ["ttt-a", "ttt-b"].contains(&name.as_str())).count(), 1);
}

fn a_header_on_the_cpath_counts() {
    let desk = desk("#include <size.h>\n_Static_assert(SIZE == 3, \"\");");
    for (folder, size, status) in [("a", 3, "AC"), ("b", 4, "CE"), ("a", 4, "CE")] {
        desk.write(&format!("{folder}/size.h"), format!("#define SIZE {size}"));
        assert_says(&desk.report_of(command(&desk).env("CPATH", folder)), status, &[]);
    }
}

fn a_header_that_turns_up_counts() {
    let desk = desk("#include \"later.h\"");
    check(&desk, "AC", &["Left out line 1,"]);
    desk.write("later.h", "#error here now");
    check(&desk, "CE", &["here now"]);
}

/// A macro names it, in a linked file that is not UTF-8.
fn a_header_that_only_the_compiler_can_find_counts() {
    let desk = desk("int size(void);\nint (*used)(void) = size;");
    let code = b"/* gr\xf6\xdfe */\n#define NAME \"my size.h\"\n#include NAME\n\
                 int size(void) { return SIZE; }";
    desk.write("size.c", code);
    for (header, status) in [("#define SIZE 3", "AC"), ("#define SIZE ?", "CE")] {
        desk.write("my size.h", header);
        check(&desk, status, &["size.c"]);
    }
}

fn a_compiler_that_cannot_finish_is_no_compile_error() {
    for (end, text) in [
        ("echo 'ld: final link failed: No space left on device'; exit 1", "make room"),
        ("echo 'cc1: out of memory allocating 8 bytes'; exit 1", "try again"),
        ("echo 'it.c:1:1: internal compiler error: in fold'; exit 4", "bug in the compiler"),
        ("echo 'clang: error: clang frontend command failed due to signal'; exit 1", "bug in the"),
        ("kill -KILL $$", "gcc was ended by signal"),
    ] {
        let desk = desk("");
        let path = desk.wrap("gcc", &format!("case \"$*\" in *ttt_source*) {end};; esac"));
        assert_says(&desk.report_of(command(&desk).env("PATH", path)), "skipped", &[text]);
    }
}

fn a_mended_build_needs_no_compiler_again() {
    let desk = desk("#include <absent.h>");
    let path = desk.wrap("gcc", "case \"$*\" in *ttt_source*) echo >>\"$LOG\";; esac");
    for _ in 0..2 {
        let report = desk.report_of(
            command(&desk).arg("--no-sandbox").env("PATH", &path).env("LOG", desk.path("log")),
        );
        assert_says(&report, "AC", &["Left out line 1,"]);
        assert_eq!(fs::read_to_string(desk.path("log")).unwrap().lines().count(), 2);
    }
}

/// GCC passes over one that was made with other flags. With `-H`, it marks one that it uses by `!`.
fn every_build_uses_the_one_precompiled_header() {
    let code = "string tictactoe(vector<vector<int>> &moves) { int n; return n ? \"A\" : \"B\"; }";
    let desk = Desk::with("it.cpp", code);
    desk.write("few/bits/stdc++.h", "#include <cstddef>");
    let listing = "case \"$*\" in *ttt_source*) set -- -H \"$@\"; exec 2>>\"$LOG\";; esac";
    let mut command = desk.command(&["it.cpp", "--cases", GAMES, "--no-sandbox"]);
    command.env("PATH", desk.wrap("g++", listing)).env("LOG", desk.path("log"));
    command.env("CPATH", "few").env("TTT_CACHE_DIR", desk.path("cache"));
    assert_says(&desk.report_of(&mut command), "WA", &["never set"]);
    let log = fs::read_to_string(desk.path("log")).unwrap();
    assert_eq!(log.lines().filter(|line| line.starts_with("! ")).count(), 2, "{log}");
}

impl Desk {
    /// A `PATH` on which `tool` first runs the shell's `script`.
    pub fn wrap(&self, tool: &str, script: &str) -> String {
        let (real, ours) = (crate::common::find(tool).unwrap(), format!("bin/{tool}"));
        self.write(&ours, format!("#!/bin/sh\n{script}\nexec '{}' \"$@\"", real.display()));
        fs::set_permissions(self.path(&ours), fs::Permissions::from_mode(0o755)).unwrap();
        format!("{}:{}", self.path("bin").display(), std::env::var("PATH").unwrap())
    }
}
