//! The folders and variables that a confined process may use: the system's, and its toolchain's.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};
use std::{env, fs};

use crate::support::files;

/// Where people's own files are, besides the home and temporary folders that variables name.
const PERSONAL: [&str; 9] =
    ["/home", "/root", "/Users", "/media", "/mnt", "/tmp", "/var/tmp", "/run/user", "/run/media"];
/// Where version managers and package managers install, under the home folder.
const LIBRARIES: &str = ".asdf .gem .local/lib .local/share/gem .local/share/mise .node_libraries \
                         .node_modules .nvm .pyenv .rbenv .rustup .rvm .volta Library/Python";
/// The variables that list where toolchains and libraries are.
const PLACES: &str = "CLASSPATH COMPILER_PATH CONDA_PREFIX CPATH CPLUS_INCLUDE_PATH C_INCLUDE_PATH \
                      DEVELOPER_DIR DOTNET_ROOT GCC_EXEC_PREFIX GEM_HOME GEM_PATH GOROOT JAVA_HOME \
                      LD_LIBRARY_PATH LIBRARY_PATH MONO_PATH NODE_PATH PYENV_ROOT PYTHONHOME \
                      PYTHONPATH PYTHONUSERBASE RUBYLIB RUSTUP_HOME SDKROOT VIRTUAL_ENV";
/// The other variables that are passed on, besides those whose names start with `TTT_`.
const SETTINGS: &str = "LANG LC_ALL LC_CTYPE LOGNAME PATH PYENV_VERSION RBENV_VERSION \
                        RUSTUP_TOOLCHAIN TZ USER";

static ALSO_PRIVATE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Keeps every program from reading `path`, wherever it lies. It must come before the first check.
pub(crate) fn keep_private(path: &Path) {
    ALSO_PRIVATE.lock().expect("no holder panics").push(files::real(path));
}

static PRIVATE: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let named = env::home_dir().into_iter().chain([env::temp_dir()]);
    let folders = PERSONAL.into_iter().map(PathBuf::from).chain(named);
    let also = ALSO_PRIVATE.lock().expect("no holder panics").clone();
    folders.flat_map(fs::canonicalize).chain(also).filter(|it| it.parent().is_some()).collect()
});

/// Whether `folder`, which has no link on its way, is one that holds all manner of things: the
/// home folder, the temporary folder, or one above those.
pub(in super::super) fn is_shared(folder: &Path) -> bool {
    PRIVATE.iter().any(|private| private.starts_with(folder))
}

/// All but people's own folders, and devices. Landlock can only allow, so these are listed.
pub(in super::super) fn system_folders() -> &'static [PathBuf] {
    static FOLDERS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
        let (mut allowed, mut pending) = (Vec::new(), vec![PathBuf::from("/")]);
        while let Some(path) = pending.pop() {
            if PRIVATE.contains(&path) || path == Path::new("/dev") || path.is_symlink() {
                continue;
            } else if is_shared(&path) {
                pending
                    .extend(fs::read_dir(path).into_iter().flatten().flatten().map(|it| it.path()));
            } else {
                allowed.push(path);
            }
        }
        allowed
    });
    &FOLDERS
}

/// Each of the [`LIBRARIES`] that the user has, with its path.
pub(in super::super) fn libraries_at_home() -> impl Iterator<Item = (&'static str, PathBuf)> {
    let libraries =
        LIBRARIES.split(' ').filter_map(|name| Some((name, env::home_dir()?.join(name))));
    libraries.filter(|(_, path)| path.is_dir())
}

/// Those of the user's variables that toolchains need.
pub(in super::super) fn toolchain_variables() -> impl Iterator<Item = (OsString, OsString)> {
    env::vars_os().filter(|(name, _)| {
        name.as_encoded_bytes().starts_with(b"TTT_")
            || PLACES.split(' ').chain(SETTINGS.split(' ')).any(|known| name == known)
    })
}

/// The names of the user's other variables, but for those that get values of ours.
pub(in super::super) fn withheld_variables() -> impl Iterator<Item = &'static str> {
    static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
        let names = env::vars_os().filter(|it| toolchain_variables().all(|passed| passed != *it));
        names.filter_map(|(name, _)| name.into_string().ok()).collect()
    });
    let ours = ["_", "FORCE_COLOR", "HOME", "PWD", "TERM", "TMPDIR"];
    NAMES.iter().map(String::as_str).filter(move |name| !ours.contains(name))
}

/// What `program` may read besides the system's folders, when it is given these `variables`: the
/// installations on the `PATH`, the one that it is a link into, and the user's libraries.
pub(in super::super) fn toolchain_folders(
    program: &str,
    variables: &[(&'static str, String)],
) -> Vec<PathBuf> {
    let listed_in = |name: &str| {
        let given = variables.iter().rfind(|(given, _)| *given == name);
        let list = given.map(|(_, list)| list.into()).or(env::var_os(name)).unwrap_or_default();
        Vec::from_iter(env::split_paths(&list).filter(|folder| folder.is_absolute()))
    };
    let mut bins = listed_in("PATH");
    let real = bins.iter().find_map(|bin| bin.join(program).canonicalize().ok());
    bins.extend(real.and_then(|program| Some(program.parent()?.to_owned())));
    // `~/.local` has a `lib` too, and beside it the data of the user's applications.
    let is_installation = |above: &&Path| {
        !above.ends_with(".local")
            && ["lib", "libexec", "pkg"].iter().any(|it| above.join(it).is_dir())
    };
    let installations = bins.iter().map(|bin| bin.parent().filter(is_installation).unwrap_or(bin));
    let libraries = PLACES.split(' ').flat_map(listed_in).chain(libraries_at_home().map(|it| it.1));
    let folders = installations.map(PathBuf::from).chain(bins.clone()).chain(libraries);
    folders.flat_map(fs::canonicalize).filter(|folder| !is_shared(folder)).collect()
}
