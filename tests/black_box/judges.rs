//! The judges that cases are exported for.

use std::path::Path;
use std::process::Command;

use libtest_mimic::{Failed, Trial};

use crate::common::trials::needing;
use crate::common::{self, Ran, missing};

pub fn trials() -> Vec<Trial> {
    vec![
        needing(&missing(&["oj"]), "oj passes a right solution and fails a wrong one", oj),
        needing(&missing(&["verifyproblem"]), "verifyproblem finds no error", verifyproblem),
    ]
}

fn export(format: &str, out: &Path) {
    let ran = common::run(&["export", "--format", format, "--out", out.to_str().unwrap()], "");
    assert_eq!(ran.code, 0, "{ran:?}");
}

fn oj() -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    export("kattis", &folder.path().join("kattis"));
    export("oj", &folder.path().join("oj"));
    // oj looks for a newer version of itself unless it has just done so. This keeps it offline.
    let cache = folder.path().join("online-judge-tools");
    let checked = serde_json::json!({"time": u32::MAX, "version": "0"});
    std::fs::create_dir(&cache)?;
    let versions =
        serde_json::json!({"online-judge-tools": checked, "online-judge-api-client": checked});
    std::fs::write(cache.join("pypi.json"), versions.to_string())?;

    for (solution, code, words) in
        [("accepted/lines", 0, "test success"), ("wrong_answer/hasty_draw", 1, "test failed")]
    {
        let mut oj = Command::new("oj");
        oj.args(["test", "--command", &format!("python3 ../kattis/submissions/{solution}.py")]);
        let ran = Ran::from(
            oj.current_dir(folder.path().join("oj"))
                .env("XDG_CACHE_HOME", folder.path())
                .output()?,
        );
        assert!(ran.code == code && ran.out.contains(words) && ran.out.contains(" AC"), "{ran:?}");
    }
    Ok(())
}

fn verifyproblem() -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let package = folder.path().join("tictactoe");
    export("kattis", &package);
    let ran = Ran::from(Command::new("verifyproblem").arg(&package).output()?);
    assert!(ran.code == 0 && ran.out.contains(" 0 errors"), "{}{}", ran.out, ran.err);
    assert!(ran.out.contains("hasty_draw.py"), "{}", ran.out);
    Ok(())
}
