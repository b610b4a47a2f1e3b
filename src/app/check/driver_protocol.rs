//! The calls that a driver can make, and how each is written to it: a line a call.
//! `languages/README.md` sets out the protocol.

use std::fmt;

/// Added to each number, which makes it one byte that is no line end.
const OFFSET: u8 = 16;

/// The exit code by which a driver says that the solution was refused memory.
pub(crate) const OUT_OF_MEMORY: i32 = 251;
/// The one by which a driver, or the launcher of a whole program, says that the solution needs a
/// library that this machine lacks. It prints a [`MissingLibrary`] first.
pub(crate) const LACKS_LIBRARY: i32 = 252;
/// The one by which a caller says that the code of `--call` has an error, or that its answer cannot
/// be known here. It prints [`BEFORE_REASON`] and the reason first.
pub(crate) const CANNOT_TELL: i32 = 253;
pub(crate) const BEFORE_REASON: &str = "ttt-cannot-tell ";

/// A library that is not installed. It is printed as `ttt-missing`, its installer and its name.
/// The installer is `pip`, `npm` or `gem`, or `python` or `ruby` for a standard module.
pub(crate) struct MissingLibrary<'a> {
    installer: &'a str,
    name: &'a str,
}

impl<'a> MissingLibrary<'a> {
    /// The last that is named in what a process `printed`.
    pub fn named_in(printed: &'a str) -> Option<Self> {
        let mut words = printed.rsplit_once("ttt-missing ")?.1.split_whitespace();
        Some(Self { installer: words.next()?, name: words.next()? })
    }
}

impl fmt::Display for MissingLibrary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { installer, name } = *self;
        write!(f, "It needs {name}, which is not installed here: ")?;
        match installer {
            "python" => return f.write_str("it is a part of Python that this `python3` lacks."),
            "ruby" => return f.write_str("it is a part of Ruby that this `ruby` lacks."),
            "pip" => write!(f, "python3 -m pip install {}", pip_name(name))?,
            _ => write!(f, "{installer} install {name}")?,
        }
        f.write_str(
            "\nIf that is a file of your own, install nothing: check its name and its folder.",
        )
    }
}

/// The package that has a Python `module`. Most have its name.
fn pip_name(module: &str) -> &str {
    match module {
        "cv2" => "opencv-python",
        "PIL" => "pillow",
        "sklearn" => "scikit-learn",
        "yaml" => "pyyaml",
        _ => module,
    }
}

/// What a driver calls.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    Function(Takes, Gives),
    /// A method that takes three integers and gives one, of an object made from an integer.
    Method,
}

/// A function's one argument.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Takes {
    /// A list of lists of integers.
    Numbers,
    /// Three rows of three integers. They are sent as `Numbers`, but their size is known, so a typed
    /// language may hold them in arrays too.
    Grid,
    /// A list of strings.
    Texts,
}

/// A function's result.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Gives {
    Text,
    Integer,
    Boolean,
    /// A string, or in a typed language the member of an enum; or else an error.
    TextOrError,
}

impl Shape {
    /// What it takes and what it gives, as a driver is told them.
    pub fn words(self) -> [&'static str; 2] {
        match self {
            Self::Function(takes, gives) => [
                if takes == Takes::Texts { "texts" } else { "numbers" },
                ["text", "integer", "boolean", "text_or_error"][gives as usize],
            ],
            Self::Method => ["object", "integer"],
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self::Function(takes, gives) = *self else {
            return f.write_str("a method that takes three integers and returns one");
        };
        let takes = match takes {
            Takes::Numbers => "a list of lists of integers",
            Takes::Grid => "three rows of three integers",
            Takes::Texts => "a list of strings",
        };
        let gives = match gives {
            Gives::Text => "a string",
            Gives::Integer => "an integer",
            Gives::Boolean => "a boolean",
            Gives::TextOrError => "a state or an error",
        };
        write!(f, "a function that takes {takes} and returns {gives}")
    }
}

/// The note for a driver's first `line`, if that has words for what is amiss with a signature. Such a
/// method can be called by reflection, but not by the code that a site puts around it.
pub(crate) fn signature_note(line: &str) -> Option<String> {
    let faults = line.trim_end().split(' ').map(|word| match word {
        "private" => Some("its method is private"),
        "private_constructor" => Some("its constructor is private"),
        "wide_result" => Some("its method is declared to return a wider type, such as `Object`"),
        _ => None,
    });
    let faults = faults.collect::<Option<Vec<_>>>()?;
    Some(format!("This does not build on LeetCode, or a site like it: {}.", faults.join(", and ")))
}

/// How a driver makes a call. Each line starts with its pace.
#[derive(Clone, Copy)]
pub(crate) enum Pace {
    Batched,
    /// For a method: it sends each result at once, so that a fault can be pinned to a call.
    Stepped,
    /// It does all but call the solution, which shows its own share of the time.
    Dry,
}

impl Pace {
    /// The same `calls`, at this pace.
    pub fn set(self, calls: &[u8]) -> Vec<u8> {
        let mut calls = calls.to_vec();
        for line in calls.split_inclusive_mut(|&byte| byte == b'\n') {
            line[0] = self as u8 + OFFSET;
        }
        calls
    }
}

/// Calls that each take rows of `WIDTH` numbers.
pub(crate) fn numbers<const WIDTH: usize>(
    calls: impl Iterator<Item = impl Iterator<Item = [u8; WIDTH]>>,
) -> Vec<u8> {
    let mut bytes = Vec::new();
    calls.for_each(|rows| line(&mut bytes, &[Pace::Batched as u8, WIDTH as u8], rows));
    bytes
}

/// Calls that each take strings, none of which has a tab or a line end.
pub(crate) fn texts(calls: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    let pace = char::from(Pace::Batched as u8 + OFFSET);
    String::from_iter(calls.map(|texts| format!("{pace}{}\n", texts.join("\t")))).into_bytes()
}

/// Objects, each with its constructor's argument and those of each call of its method.
pub(crate) fn objects(
    pace: Pace,
    objects: impl Iterator<Item = (u8, impl Iterator<Item = [u8; 3]>)>,
) -> Vec<u8> {
    let mut bytes = Vec::new();
    objects.for_each(|(argument, calls)| line(&mut bytes, &[pace as u8, argument], calls));
    bytes
}

fn line<const N: usize>(bytes: &mut Vec<u8>, head: &[u8], rows: impl Iterator<Item = [u8; N]>) {
    bytes.extend(head.iter().map(|number| number + OFFSET));
    rows.for_each(|row| bytes.extend_from_slice(&row.map(|number| number + OFFSET)));
    bytes.push(b'\n');
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cure(printed: &str) -> Option<String> {
        MissingLibrary::named_in(printed).map(|library| library.to_string())
    }

    #[test]
    fn a_missing_library_is_told_with_its_cure() {
        for (printed, start) in [
            (
                "Welcome!\nttt-missing pip numpy",
                "numpy, which is not installed here: python3 -m pip install numpy",
            ),
            ("ttt-missing npm @a/b\n", "@a/b, which is not installed here: npm install @a/b"),
            (
                "Name? ttt-missing gem matrix",
                "matrix, which is not installed here: gem install matrix",
            ),
        ] {
            assert!(cure(printed).unwrap().starts_with(&format!("It needs {start}")), "{printed}");
        }
        assert!(cure("ttt-missing pip PIL").unwrap().contains("pip install pillow\n"));
        assert!(!cure("ttt-missing python msvcrt").unwrap().contains("pip"));
        assert_eq!(cure("Traceback"), None);
    }
}
