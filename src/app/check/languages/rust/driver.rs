//! Calls a Rust solution, through the `Play` that is added to its file.

use std::alloc::{GlobalAlloc, Layout, System};
use std::any::type_name;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};

const OFFSET: u8 = 16;
const STEPPED: i32 = 1;
const DRY: i32 = 2;
const OUT_OF_MEMORY: i32 = 251;

/// One call, and where its answer goes.
pub struct Call<'a> {
    line: &'a [u8],
    answers: &'a mut BufWriter<File>,
}

pub trait Play {
    fn play(self);
}

impl Call<'_> {
    // These are kept out of line, so that a dry call cannot be optimised down to nothing.
    #[inline(never)]
    pub fn numbers(&self) -> Vec<Vec<i32>> {
        let rows = self.line[2..].chunks(usize::from(self.line[1] - OFFSET));
        rows.map(|row| row.iter().map(|byte| i32::from(byte - OFFSET)).collect()).collect()
    }

    #[inline(never)]
    pub fn grid<Grid: FromCells>(&self) -> Grid {
        Grid::from_cells(&mut self.line[2..].iter().map(|byte| byte - OFFSET))
    }

    #[inline(never)]
    pub fn texts(&self) -> Vec<String> {
        String::from_utf8_lossy(&self.line[1..]).split('\t').map(String::from).collect()
    }

    pub fn function<Argument>(self, argument: Argument, call: impl FnOnce(Argument) -> String) {
        let is_dry = i32::from(self.line[0] - OFFSET) == DRY;
        self.send(&if is_dry { "Dry".to_string() } else { call(argument) })
    }

    fn send(self, answer: &str) {
        if answer.as_bytes().contains(&b'\n') {
            return self.send(&answer.replace('\n', "\\n"));
        }
        self.answers.write_all(answer.as_bytes()).unwrap();
    }

    pub fn object<Object>(
        self,
        create: impl FnOnce(i32) -> Object,
        method: impl Fn(&mut Object, i32, i32, i32) -> i64,
    ) {
        let line = self.line;
        let number = |at: usize| i32::from(line[at] - OFFSET);
        let (pace, mut object) = (number(0), create(number(1)));
        for at in (2..line.len()).step_by(3) {
            let (a, b, c) = (number(at), number(at + 1), number(at + 2));
            match if pace == DRY { 0 } else { method(&mut object, a, b, c) } {
                0 => self.answers.write_all(b".").unwrap(),
                result => return self.send(&result.to_string()),
            }
            if pace == STEPPED {
                self.answers.flush().unwrap();
            }
        }
    }
}

/// A board, a row or a cell, in whichever type the solution declares. Each list has three items.
pub trait FromCells {
    fn from_cells(cells: &mut dyn Iterator<Item = u8>) -> Self;
}

macro_rules! from_cells {
    ($($integer:ty),+) => {
        $(impl FromCells for $integer {
            fn from_cells(cells: &mut dyn Iterator<Item = u8>) -> Self {
                cells.next().unwrap() as Self
            }
        })+
    };
    ($($holder:ty => $make:expr;)+) => {
        $(impl<T: FromCells + 'static> FromCells for $holder {
            fn from_cells(cells: &mut dyn Iterator<Item = u8>) -> Self {
                let make: fn([T; 3]) -> Self = $make;
                make([(); 3].map(|()| T::from_cells(cells)))
            }
        })+
    };
}
from_cells!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);
// What is borrowed is never freed. There are only some thousands of boards.
from_cells! {
    [T; 3] => |items| items;
    &[T; 3] => |items| Box::leak(Box::new(items));
    &mut [T; 3] => |items| Box::leak(Box::new(items));
    &[T] => |items| Vec::from(items).leak();
    &mut [T] => |items| Vec::from(items).leak();
    Vec<T> => Vec::from;
    &Vec<T> => |items| Box::leak(Box::new(items.into()));
    &mut Vec<T> => |items| Box::leak(Box::new(items.into()));
}

/// A function's result. The right types have methods of their own, which come before `Mistyped`'s.
pub struct TttResult<T>(pub T);

macro_rules! spell {
    ($method:ident: $($right:ty),+) => {
        $(impl TttResult<$right> {
            pub fn $method(self) -> String {
                self.0.to_string()
            }
        })+
    };
}
spell!(text: String, &str);
spell!(integer: i8, i16, i32, i64, isize);
spell!(boolean: bool);

/// A result of the wrong type is answered by its type's name, so that it cannot pass for right.
pub trait Mistyped<T>: Sized {
    fn text(self) -> String {
        format!("a value of type {}", type_name::<T>())
    }

    fn integer(self) -> String {
        self.text()
    }

    fn boolean(self) -> String {
        self.text()
    }
}

impl<T> Mistyped<T> for TttResult<T> {}

/// The system's allocator, but that a refusal ends the process with a code of its own.
struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

fn granted(memory: *mut u8) -> *mut u8 {
    if memory.is_null() { std::process::exit(OUT_OF_MEMORY) } else { memory }
}

// SAFETY: each call is passed on as it came.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}

pub fn serve() {
    let mut calls = BufReader::new(File::open("/dev/fd/3").unwrap());
    let answers = File::options().write(true).open("/dev/fd/4").unwrap();
    let mut answers = BufWriter::with_capacity(1 << 16, answers);
    let mut line = vec![b'\n'];
    while line.pop().is_some() {
        if line.is_empty() {
            io::stdout().flush().unwrap();
            answers.write_all(b"\n").and_then(|()| answers.flush()).unwrap();
        } else {
            Call { line: &line, answers: &mut answers }.play();
            answers.write_all(b"\n").unwrap();
        }
        line.clear();
        calls.read_until(b'\n', &mut line).unwrap();
    }
}
