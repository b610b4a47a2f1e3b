//! `ttt verdict`.

use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};

use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;
use serde::Serialize;

use super::source::{self, GameSource, Origin};
use super::{Exit, output};
use crate::app::input::{GameReader, Refereed};
use crate::game::{Line, Player, Rules, Verdict};
use crate::judge::{Judge, Solution};
use crate::solutions::SOLUTIONS;
use crate::support::text::clipped;

/// Print the verdict of each game: A, B, Draw, Pending or Invalid
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo '[[0,0],[2,0],[1,1],[2,1],[2,2]]' | ttt verdict --show")]
pub struct Args {
    #[command(flatten)]
    source: GameSource,

    /// Have this solution give the verdict of each legal game
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(SOLUTIONS.iter().map(Solution::name)))]
    solution: Option<String>,

    /// Draw each board, with the winning line marked
    #[arg(long)]
    show: bool,

    /// Print one JSON object a game
    #[arg(long)]
    json: bool,
}

const HOW_TO_TYPE: &str = "Type or paste a game a line, such as [[0,0],[2,0],[1,1],[2,1],[2,2]], \
    or a board such as XXO/XO./O.., and end with Ctrl-D.\n\
    Or give a file, a pipe or --moves. `ttt --help` lists the other commands.";

/// Standard output. It is flushed before each wait for input, so a batch costs few writes and a
/// program that talks to `ttt` still has each answer at once.
type Out = RefCell<BufWriter<StdoutLock<'static>>>;

pub fn run(args: Args) -> Result<Exit> {
    args.source.setting()?;
    if args.source.is_absent() {
        output::note(HOW_TO_TYPE);
    }
    let out = Out::new(BufWriter::with_capacity(64 << 10, io::stdout().lock()));
    let flush = || out.borrow_mut().flush();
    let solution =
        SOLUTIONS.iter().find(|solution| Some(solution.name()) == args.solution.as_deref());
    let mut printer = Printer { args: &args, out: &out, solution, judge: None, text: Vec::new() };
    let exit = args.source.each_reader(&flush, |reader, origin| printer.all(reader, origin));
    // This comes first: a flush that failed before a read has ended that read too.
    flush().context(output::WRITE_FAILED)?;
    exit
}

struct Printer<'a> {
    args: &'a Args,
    out: &'a Out,
    solution: Option<&'a Solution>,
    /// The solution, made ready for the last game's rules.
    judge: Option<(Rules, Box<dyn Judge>)>,
    /// Room for [`Printer::words`].
    text: Vec<u8>,
}

/// A legal game under `--json`.
#[derive(Serialize)]
struct VerdictJson {
    verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<Line>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to_move: Option<Player>,
    /// What each of LeetCode 348's calls returns.
    #[serde(skip_serializing_if = "Option::is_none")]
    returns: Option<Vec<Option<u8>>>,
}

impl Printer<'_> {
    fn all(&mut self, reader: &mut GameReader, origin: Origin) -> Result<Exit> {
        let Args { show, json, .. } = *self.args;
        let words_suffice = !show && !json && self.solution.is_none();
        let (mut exit, mut skimmed) = (Exit::Yes, Vec::new());
        while let Some(entry) = reader.next().map_err(|error| origin.blame(error))? {
            let printed = match entry.ruling() {
                Ok(_) => {
                    let verdict = self.verdict(&entry).map_err(|error| origin.blame(error))?;
                    self.legal(&entry, verdict).context(output::WRITE_FAILED)?;
                    verdict.as_str()
                }
                Err(illegal) => {
                    exit = Exit::No;
                    let line = source::invalid(illegal, json);
                    writeln!(self.out.borrow_mut(), "{line}").context(output::WRITE_FAILED)?;
                    self.explain(origin, illegal)?;
                    "Invalid"
                }
            };
            self.show(&entry).context(output::WRITE_FAILED)?;
            if let Some(doubt) = &entry.doubt {
                self.explain(origin, doubt)?;
            }
            if let Some(word) = entry.expected.filter(|word| !word.eq_ignore_ascii_case(printed)) {
                let (line, word) = (entry.line, clipped(word, 40));
                let remark =
                    format!("line {line}: the case expects {word:?}, but the verdict is {printed}");
                self.explain(origin, remark)?;
            }
            if words_suffice {
                reader.skim(&mut skimmed);
                self.words(&skimmed).context(output::WRITE_FAILED)?;
            }
        }
        Ok(exit)
    }

    /// Puts `remark` on standard error. The flush keeps the two streams in order on one screen.
    fn explain(&self, origin: Origin, remark: impl Display) -> Result<()> {
        self.out.borrow_mut().flush().context(output::WRITE_FAILED)?;
        origin.explain(remark);
        Ok(())
    }

    /// Prints a verdict a line. Each is copied as eight bytes, of which the next overwrites the
    /// spare ones, so that no branch depends on the verdict.
    fn words(&mut self, verdicts: &[Verdict]) -> io::Result<()> {
        let lines = Verdict::ALL.map(|verdict| {
            let (word, mut line) = (verdict.as_str().as_bytes(), [b'\n'; 8]);
            line[..word.len()].copy_from_slice(word);
            (line, word.len() + 1)
        });
        self.text.resize(self.text.len().max(8 * verdicts.len()), 0);
        let (text, mut end) = (&mut self.text[..], 0);
        for &verdict in verdicts {
            let (line, len) = lines[verdict as usize];
            text[end..end + 8].copy_from_slice(&line);
            end += len;
        }
        self.out.borrow_mut().write_all(&text[..end])
    }

    fn verdict(&mut self, entry: &Refereed) -> Result<Verdict> {
        let Some(solution) = self.solution else { return Ok(entry.game.verdict()) };
        entry.in_turn().context("--solution cannot judge this game")?;
        let rules = entry.game.rules();
        let judge = match self.judge.take() {
            Some((ready, judge)) if ready == rules => judge,
            _ => solution.judge(rules).with_context(|| format!("line {}", entry.line))?,
        };
        Ok(self.judge.insert((rules, judge)).1.verdict(entry.moves))
    }

    fn legal(&self, entry: &Refereed, verdict: Verdict) -> io::Result<()> {
        let out = &mut *self.out.borrow_mut();
        // Only the last call of a legal game can win.
        let returns = entry.players.map(|players| {
            let winner = verdict.winner().map_or(0, Player::number);
            let calls = (1..=players.len())
                .map(|call| Some(if call == players.len() { winner } else { 0 }));
            Vec::from_iter([None].into_iter().chain(calls))
        });
        if self.args.json {
            let to_move = entry.game.to_move().filter(|_| entry.in_turn().is_ok());
            serde_json::to_writer(
                &mut *out,
                &VerdictJson { verdict, line: entry.game.line(), to_move, returns },
            )?;
        } else if let Some(returns) = returns {
            serde_json::to_writer(&mut *out, &returns)?;
        } else {
            out.write_all(verdict.as_str().as_bytes())?;
        }
        out.write_all(b"\n")
    }

    /// Draws the board if asked: on standard error, where standard output is for JSON alone.
    fn show(&self, entry: &Refereed) -> io::Result<()> {
        let mut out = self.out.borrow_mut();
        let board: &dyn Display = entry.board.map_or(entry.game, |board| board);
        match (self.args.show, self.args.json) {
            (false, _) => Ok(()),
            (true, false) => writeln!(out, "{board}\n"),
            (true, true) => out.flush().map(|()| output::note(format_args!("{board}\n"))),
        }
    }
}
