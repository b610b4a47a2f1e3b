//! Errors that come from a package which is not here.

use std::fs;
use std::path::Path;

use super::project::{USING, project_files};
use crate::app::check::languages::errors::{Errors, needs_library};
use crate::app::check::source::groups;
use crate::support::text::listed;

/// An error at a name that a namespace could give: a type, or an extension method.
const MISSING_NAME: &str = r"\bCS(?:0234|0246|1061)\b|\bCS0103: The name .[A-Z]";
const NAMESPACE: &str = r"\busing\s+(?:static\s+)?([\w.]+)\s*;";

pub(super) fn excuse(errors: Errors) -> Option<String> {
    if !errors.say(MISSING_NAME) {
        return None;
    }
    let project = project_text(errors.path);
    let namespaces = absent_namespaces(errors, project.as_deref().unwrap_or_default());
    if namespaces.is_empty() {
        return None;
    }
    let Some(project) = project.as_deref().filter(|_| !namespaces.iter().any(is_for_windows))
    else {
        return Some(needs_library("package that has", &listed(namespaces)));
    };
    let all = groups(r#"<(?:Package|Project)?Reference\s+Include="([^"]+)""#, project);
    let root = |name: &str| name.split('.').next().unwrap_or(name).to_lowercase();
    let is_used = |package: &&str| namespaces.iter().any(|used| root(used) == root(package));
    let used = Vec::from_iter(all.iter().copied().filter(is_used));
    // A package need not be named for its namespace. In a project that asks for none, it is a slip.
    let packages = if used.is_empty() { all } else { used };
    (!packages.is_empty()).then(|| needs_library("package", &listed(packages)))
}

/// The text of the project files above `path`, if there are any.
fn project_text(path: &Path) -> Option<String> {
    let files = project_files(path);
    (!files.is_empty()).then(|| files.iter().flat_map(fs::read_to_string).collect())
}

/// Those that the compiler does not find, that were left out, or that the `project` imports for all
/// its files. The standard ones are all here, so an error in one of those is a slip.
fn absent_namespaces<'a>(errors: Errors<'a>, project: &'a str) -> Vec<&'a str> {
    let mut usings = errors.source.find(USING);
    usings.retain(|using| errors.are_on_line_of(using.end));
    let failed =
        usings.into_iter().flat_map(|using| groups(NAMESPACE, &errors.source.code()[using]));
    let mut absent = Vec::from_iter(failed);
    absent.extend(groups(NAMESPACE, errors.dropped_imports));
    absent.extend(groups(r#"<Using\s+Include="([^"]+)""#, project));
    absent.retain(|name| !name.starts_with("System") || is_for_windows(name));
    absent.sort_unstable();
    absent.dedup();
    absent
}

fn is_for_windows(namespace: &&str) -> bool {
    namespace.starts_with("System.Windows") || namespace.starts_with("System.Drawing")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::check::languages::errors::excuse_for;

    const NO_TYPE: &str = "ttt_source.cs(1,7): error CS0246: The type `A' could not be found";

    fn excuse_in(project: Option<&str>, code: &str, messages: &str) -> String {
        let folder = tempfile::tempdir().unwrap();
        project.inspect(|text| fs::write(folder.path().join("a.csproj"), text).unwrap());
        let file = (&*folder.path().join("A.cs"), code);
        excuse_for(excuse, file, "", (8, 0), messages).unwrap_or_default()
    }

    #[test]
    fn the_package_is_named_from_the_project_file() {
        let project =
            r#"<PackageReference Include="xunit" /><PackageReference Include="Spectre.Console" />"#;
        assert!(
            excuse_in(Some(project), "using Spectre.Console;", NO_TYPE)
                .contains("package Spectre.Console,")
        );
        let global = format!(r#"{project}<Using Include="Xunit" />"#);
        assert!(excuse_in(Some(&global), "", NO_TYPE).contains("package xunit,"));
        assert!(excuse_in(None, "using Lib;", NO_TYPE).contains("package that has Lib,"));
    }

    #[test]
    fn a_slip_is_not_put_down_to_a_package() {
        let project = r#"<PackageReference Include="xunit" /><Using Include="Xunit" />"#;
        assert_eq!(
            excuse_in(Some(project), "", "error CS0103: The name `answre' does not exist"),
            ""
        );
        assert_eq!(excuse_in(Some("<Project />"), "using Sytem;", NO_TYPE), "");
        assert_eq!(excuse_in(None, "using System.Colections;", NO_TYPE), "");
    }
}
