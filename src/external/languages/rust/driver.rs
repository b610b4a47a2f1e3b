//! Puts games to a Rust solution, through the `Play` that is added to its file.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};

const OFFSET: u8 = 16;

/// One game, and where its answer goes.
pub struct Game<'a> {
    line: &'a [u8],
    answers: &'a mut BufWriter<File>,
}

pub trait Play {
    fn play(self);
}

impl Game<'_> {
    pub fn find_winner(self, solve: impl FnOnce(Vec<Vec<i32>>) -> String) {
        let cells = self.line.iter().map(|&byte| i32::from(byte - OFFSET));
        let result = solve(cells.map(|cell| vec![cell / 3, cell % 3]).collect());
        self.answers.write_all(result.replace('\n', "\\n").as_bytes()).unwrap();
    }

    pub fn design<Board>(
        self,
        create: impl FnOnce(i32) -> Board,
        play: impl Fn(&mut Board, i32, i32, i32) -> i64,
    ) {
        let line = self.line;
        let number = |at: usize| i32::from(line[at] - OFFSET);
        let (mut board, mut player, step) = (create(number(0)), number(1), number(2) == 1);
        for at in (3..line.len()).step_by(2) {
            match play(&mut board, number(at), number(at + 1), player) {
                0 => self.answers.write_all(b".").unwrap(),
                result => return write!(self.answers, "{result}").unwrap(),
            }
            if step {
                self.answers.flush().unwrap();
            }
            player = 3 - player;
        }
    }
}

pub fn serve() {
    let mut games = BufReader::new(File::open("/dev/fd/3").unwrap());
    let answers = File::options().write(true).open("/dev/fd/4").unwrap();
    let mut answers = BufWriter::with_capacity(1 << 16, answers);
    let mut line = vec![b'\n'];
    while line.pop().is_some() {
        if line.is_empty() {
            io::stdout().flush().unwrap();
            answers.write_all(b"\n").and_then(|()| answers.flush()).unwrap();
        } else {
            Game { line: &line, answers: &mut answers }.play();
            answers.write_all(b"\n").unwrap();
        }
        line.clear();
        games.read_until(b'\n', &mut line).unwrap();
    }
}
