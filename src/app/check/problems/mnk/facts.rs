//! Saying what the commands that get a wrong answer share.

use std::collections::HashMap;

use super::script::{Command, REFUSED, Script};
use crate::game::{Direction, Game, Line, Move, Rules, Verdict};
use crate::grade::{Coverage, Fact, Mistakes, Pattern};

/// A command, just after the referee has carried it out.
struct Step {
    command: Command,
    answer: &'static str,
    game: Game,
    /// How the game stood before it.
    before: Verdict,
    earlier: Earlier,
}

/// What the earlier commands of a game have included.
#[derive(Default)]
struct Earlier {
    refused_move: bool,
    refused_undo: bool,
    undo: bool,
    undo_of_the_end: bool,
}

impl Step {
    /// The square that it asks for, if it is a move.
    fn square(&self) -> Option<Move> {
        if let Command::Move(cell) = self.command { Some(cell) } else { None }
    }

    fn is_legal_move(&self) -> bool {
        self.square().is_some() && self.answer != REFUSED
    }

    /// Whether it is a move, in a game that is not over, to a square of which `holds` is true.
    fn aims(&self, holds: impl Fn(Move) -> bool) -> bool {
        self.before == Verdict::Pending && self.square().is_some_and(holds)
    }

    /// Whether it wins, and `holds` is true of each line that it makes.
    fn wins(&self, holds: impl Fn(Line) -> bool) -> bool {
        self.is_legal_move() && self.game.line().is_some() && self.game.lines().all(holds)
    }

    /// Becomes the step that follows it.
    fn advance(&mut self, command: Command) {
        match (self.command, self.answer == REFUSED) {
            (Command::Move(_), true) => self.earlier.refused_move = true,
            (Command::Undo, true) => self.earlier.refused_undo = true,
            (Command::Undo, false) => {
                self.earlier.undo = true;
                self.earlier.undo_of_the_end |= self.before != Verdict::Pending;
            }
            (Command::New(_) | Command::Move(_), _) => {}
        }
        if let Command::New(_) = command {
            self.earlier = Earlier::default();
        }
        (self.command, self.before) = (command, self.game.verdict());
        self.answer = command.apply(&mut self.game);
    }
}

/// Shows `look` each of the first `steps` of `script`, and gives the last of them.
fn replay(script: &Script, steps: usize, mut look: impl FnMut(&Step)) -> Step {
    let mut step = Step {
        command: Command::New(Rules::CLASSIC),
        answer: "",
        game: Game::new(Rules::CLASSIC),
        before: Verdict::Pending,
        earlier: Earlier::default(),
    };
    for &command in script.commands().iter().take(steps) {
        step.advance(command);
        look(&step);
    }
    step
}

/// A script counts only up to its first wrong answer, since the class is then in another game.
pub(super) fn explain(scripts: &[Script], coverage: Coverage, mistakes: &Mistakes) -> String {
    let ends: HashMap<_, _> = mistakes.iter().map(|(index, steps, _)| (index, steps)).collect();
    let mut shared = candidates();
    for (&index, &steps) in &ends {
        let failed = replay(&scripts[index], steps, |_| {});
        shared.retain(|fact| (fact.holds)(&failed));
    }
    let pattern = Pattern::find(&shared, ends.len(), |look| {
        for (index, script) in scripts.iter().enumerate() {
            replay(script, ends.get(&index).copied().unwrap_or(usize::MAX), &mut *look);
        }
    });
    let none = "nothing sets the failing commands apart, so there may be several bugs.";
    pattern.sentence_about("command", coverage).unwrap_or(none.to_owned())
}

type StepFact = Fact<Step>;

/// The facts that might be true of a command, plainest first.
fn candidates() -> Vec<StepFact> {
    [of_its_kind(), of_a_win(), of_what_came_before(), of_the_board()]
        .into_iter()
        .flatten()
        .collect()
}

fn of_its_kind() -> Vec<StepFact> {
    vec![
        StepFact::new("starts a game", |step| matches!(step.command, Command::New(_))),
        StepFact::new("is an undo", |step| step.command == Command::Undo),
        StepFact::new("is an undo with no move to take back", |step| {
            step.command == Command::Undo && step.answer == REFUSED
        }),
        StepFact::new("takes back the last move of a finished game", |step| {
            step.command == Command::Undo && step.before != Verdict::Pending
        }),
        StepFact::new("is a legal move", Step::is_legal_move),
        StepFact::new("is an illegal move", |step| {
            step.square().is_some() && step.answer == REFUSED
        }),
        StepFact::new("is a move after the end", |step| {
            step.square().is_some() && step.before != Verdict::Pending
        }),
        StepFact::new("is a move to a free square after a win", |step| {
            let is_free =
                |cell| step.game.rules().contains(cell) && step.game.owner(cell).is_none();
            step.answer == REFUSED && step.square().is_some_and(is_free)
        }),
        StepFact::new("is a move to a taken square", |step| {
            step.answer == REFUSED && step.aims(|cell| step.game.owner(cell).is_some())
        }),
        StepFact::new("is a move off the board", |step| {
            step.aims(|cell| !step.game.rules().contains(cell))
        }),
        StepFact::new("is a move to a negative row or column", |step| {
            step.aims(|cell| cell.row < 0 || cell.col < 0)
        }),
        StepFact::new("fills the board", |step| {
            step.is_legal_move() && step.game.moves().len() == step.game.rules().area()
        }),
        StepFact::new("draws the game", |step| step.answer == "Draw"),
        StepFact::new("is a move that leaves the game open", |step| {
            step.square().is_some() && step.answer == "Pending"
        }),
    ]
}

fn of_a_win() -> Vec<StepFact> {
    let mut facts = vec![
        StepFact::new("wins", |step| step.wins(|_| true)),
        StepFact::new("wins for A", |step| step.answer == "A"),
        StepFact::new("wins for B", |step| step.answer == "B"),
        StepFact::new("wins by a run longer than k", |step| {
            step.wins(|line| line.len() > step.game.rules().k())
        }),
        StepFact::new("wins by filling a gap", |step| {
            step.wins(|line| ![Some(line.start()), Some(line.end())].contains(&step.square()))
        }),
        StepFact::new("wins on a line that reaches the first row or column", |step| {
            step.wins(|line| line.cells().any(|cell| cell.row == 0 || cell.col == 0))
        }),
        StepFact::new("wins on a line that reaches the last row or column", |step| {
            let last = step.game.rules().cell(step.game.rules().area() - 1);
            step.wins(|line| line.cells().any(|cell| cell.row == last.row || cell.col == last.col))
        }),
    ];
    let ways = ["a row", "a column", "a diagonal (top left to bottom right)", "an anti-diagonal"];
    facts.extend(Direction::ALL.into_iter().zip(ways).map(|(direction, way)| {
        StepFact::new(format!("wins on {way} alone"), move |step| {
            step.wins(|line| line.direction() == direction)
        })
    }));
    facts.push(StepFact::new("wins on a diagonal of either kind", |step| {
        step.wins(|line| line.direction() >= Direction::Diagonal)
    }));
    facts
}

fn of_what_came_before() -> Vec<StepFact> {
    vec![
        StepFact::new("comes after a refused move", |step| step.earlier.refused_move),
        StepFact::new("comes after a refused undo", |step| step.earlier.refused_undo),
        StepFact::new("comes after an undo", |step| step.earlier.undo),
        StepFact::new("comes after a win or a draw was taken back", |step| {
            step.earlier.undo_of_the_end
        }),
    ]
}

fn of_the_board() -> Vec<StepFact> {
    let on = |words: &str, holds: fn(Rules) -> bool| {
        StepFact::new(format!("is on a board {words}"), move |step| holds(step.game.rules()))
    };
    vec![
        on("that is not square", |rules| rules.rows() != rules.cols()),
        on("with more rows than columns", |rules| rules.rows() > rules.cols()),
        on("with more columns than rows", |rules| rules.rows() < rules.cols()),
        on("with a side longer than k", |rules| rules.rows().max(rules.cols()) > rules.k()),
        on("with a side shorter than k", |rules| rules.rows().min(rules.cols()) < rules.k()),
        on("with k other than 3", |rules| rules.k() != 3),
        on("with k = 1", |rules| rules.k() == 1),
        on("of more than 32 squares", |rules| rules.area() > 32),
        on("of more than 64 squares", |rules| rules.area() > 64),
        on("of more than 255 squares", |rules| rules.area() > 255),
    ]
}
