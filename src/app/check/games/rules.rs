//! Playing one game, and holding the program to the rules at each move.
//!
//! A defect is named only on what the program shows. Whether a game is over is found by trying: it
//! is if the program has ended, or if it has said something new and takes no more moves.

use std::collections::HashSet;
use std::{io, mem};

use super::interface::{EMPTY, Input, Mark, Mode, Session, Squares, State, View, with};
use super::playthrough::{
    Defect, Ending, Illegal, MadeMistake, Mistake, Playthrough, ends, is_dead, wins,
};
use super::words;
use crate::game::{Game, Move, Player, Rules};

const NOT_SHOWN: &str = "No board shows the last move and all the marks before it.";
const SEVERAL_AT_START: &str = "It starts with several marks.";

/// Plays a game with the moves that `choose` gives, for as long as it gives any, and makes the
/// `mistake` on the way.
pub(super) fn play<'a>(
    mode: &'a dyn Mode,
    session: &mut dyn Session,
    mut mistake: Option<Mistake>,
    mut choose: impl FnMut(&Playthrough) -> Option<Move>,
) -> io::Result<Playthrough<'a>> {
    let view = session.start()?;
    let played = Playthrough {
        mode,
        bot: mode.bot().and(Some(Player::B)),
        seed: session.seed(),
        first_mark: Mark::X,
        greeting: view.lines.clone(),
        game: Game::new(Rules::CLASSIC),
        entered: Vec::new(),
        prompts: Vec::new(),
        mistake: None,
        ending: Ending::Left,
    };
    let mut live = LiveGame { session, played, view, earlier: Vec::new() };
    let mut ending = live.read_opening();
    while ending.is_none() {
        ending = match mistake.take_if(|mistake| live.game().moves().len() >= mistake.after) {
            Some(mistake) => live.make_mistake(mistake)?,
            None => match choose(&live.played) {
                Some(cell) => live.make_move(cell)?,
                None => break,
            },
        };
    }
    Ok(Playthrough { ending: ending.unwrap_or(Ending::Left), ..live.played })
}

struct LiveGame<'a, 'b> {
    session: &'a mut dyn Session,
    played: Playthrough<'b>,
    /// What it showed for the latest input, and for those before. A probe changes neither.
    view: View,
    earlier: Vec<View>,
}

/// The course of a game. Each step gives the ending, unless play goes on.
impl LiveGame<'_, '_> {
    fn read_opening(&mut self) -> Option<Ending> {
        if !self.view.is_waiting() {
            return self.failure().or(Some(self.unread("It ended before it asked for a move.")));
        }
        let board = self.view.boards.first().filter(|_| self.played.bot.is_some())?;
        match self.new_marks(*board)[..] {
            [] => {}
            [(cell, mark)] => {
                (self.played.bot, self.played.first_mark) = (Some(Player::A), mark);
                self.add(cell);
            }
            _ => return Some(self.unread(SEVERAL_AT_START)),
        }
        None
    }

    fn make_move(&mut self, cell: Move) -> io::Result<Option<Ending>> {
        self.played.prompts.push(self.view.prompt.clone());
        self.played.entered.push(cell);
        self.enter(Input::Square(cell))?;
        if self.game().moves().is_empty() {
            let mark = self.view.boards.iter().find_map(|board| board[index(cell)]);
            self.played.first_mark = mark.unwrap_or(Mark::X);
        }
        self.add(cell);
        let Some(board) = self.view.board_with(self.squares()) else {
            return self.move_not_shown(cell).map(Some);
        };
        Ok(if let Some(ending) = self.follow(self.new_marks(board)) {
            Some(ending)
        } else if self.game().to_move().is_none() {
            Some(self.finish(true)?)
        } else if let Some(failure) = self.failure() {
            Some(failure)
        } else if self.is_bots_turn() {
            Some(self.reply_not_shown()?)
        } else if !self.view.is_waiting() || self.is_cleared() {
            Some(self.ended_unfinished()?)
        } else {
            None
        })
    }

    /// Adds the `new` marks that came with a move: the bot's reply, or a last square that the
    /// program filled for a player.
    fn follow(&mut self, mut new: Vec<(Move, Mark)>) -> Option<Ending> {
        let next = self.next_mark();
        if self.game().to_move().is_none() {
            let has_replied =
                self.played.bot.is_some() && matches!(new[..], [(_, mark)] if mark == next);
            return has_replied.then(|| self.faulty(Defect::PlaysOn));
        }
        if self.is_bots_turn() {
            let replies = new.extract_if(.., |&mut (_, mark)| mark == next);
            let replies = Vec::from_iter(replies.map(|(cell, _)| cell));
            match (&replies[..], &new[..]) {
                ([], &[(cell, _)]) => return Some(self.faulty(Defect::BotHasWrongMark(cell))),
                ([], _) => {}
                (&[cell], _) => self.add(cell),
                // The first of them may be an opening that was not drawn.
                _ if self.game().moves().len() == 1 => return Some(self.unread(SEVERAL_AT_START)),
                _ => return Some(self.faulty(Defect::BotMarksSeveral(replies))),
            }
        }
        match new[..] {
            [] => {}
            [(cell, mark)] if self.game().legal_moves().eq([cell]) && mark == self.next_mark() => {
                self.add(cell)
            }
            _ => return Some(self.unread("The board shows a move that was not made.")),
        }
        None
    }

    fn make_mistake(&mut self, plan: Mistake) -> io::Result<Option<Ending>> {
        let entered_before = self.played.entered.len();
        self.played.mistake = Some(MadeMistake { plan, inputs: Vec::new(), entered_before });
        for &illegal in plan.moves {
            let mut ending = self.enter_no_move(self.input_for(illegal))?;
            let asks = self.view.prompt.ends_with([':', '?', '>']) || self.asks_for_a_move();
            if ending.is_none() && plan.ends_pause && !asks {
                ending = self.enter_no_move(Input::Enter)?;
            }
            if ending.is_some() {
                return Ok(ending);
            }
        }
        Ok(None)
    }

    fn input_for(&self, illegal: Illegal) -> Input {
        let moves = self.game().moves();
        match illegal {
            Illegal::OpponentsSquare => Input::Square(moves[moves.len() - 1]),
            Illegal::OwnSquare => Input::Square(moves[moves.len() - 2]),
            Illegal::PastTheEnd => Input::PastTheEnd,
            Illegal::BeforeTheStart => Input::BeforeTheStart,
            Illegal::Letter => Input::Letter,
        }
    }

    /// Enters an `input` that is no legal move, and sees that nothing comes of it.
    fn enter_no_move(&mut self, input: Input) -> io::Result<Option<Ending>> {
        self.enter(input)?;
        self.played.mistake.iter_mut().for_each(|made| made.inputs.push(input));
        Ok(self.failure().or_else(|| self.expect_refusal(input)))
    }

    fn expect_refusal(&self, input: Input) -> Option<Ending> {
        let (known, own) = (self.squares(), self.next_mark());
        let new = self.view.board_with(known).map_or(Vec::new(), |board| self.new_marks(board));
        let is_overwritten = (0..9)
            .filter(|&at| known[at] == Some(own.other()))
            .any(|at| self.view.board_with(with(known, at, own)).is_some());
        let spell = |input| self.played.mode.spell(input).unwrap_or_default();
        let is_part_of_input = |cell| spell(input).contains(&spell(Input::Square(cell)));
        if new.iter().any(|&(cell, mark)| mark == own && is_part_of_input(cell)) {
            // It reads a key at a time, and so took the 1 of 10 for a move.
            Some(Ending::Left)
        } else if is_overwritten || new.iter().any(|&(_, mark)| mark == own) {
            Some(self.faulty(Defect::ChangesBoard))
        } else if !new.is_empty() && self.played.bot.is_some() {
            Some(self.faulty(Defect::GivesBotTheTurn))
        } else if self.view.is_waiting() {
            None
        } else if matches!(input, Input::BeforeTheStart | Input::Letter) {
            // That may be the way to quit.
            Some(Ending::Left)
        } else {
            Some(self.faulty(Defect::EndsEarly))
        }
    }
}

/// How a game has ended.
impl LiveGame<'_, '_> {
    /// The game is over by the rules, so the program's must be.
    fn finish(&mut self, is_last_move_drawn: bool) -> io::Result<Ending> {
        let closing = self.remarks();
        let has_told = words::tells_of_an_end(&closing.join("\n"));
        // Once it has told the result, it may sit there for ever.
        let failure = self.view.failure().filter(|failure| !(failure.is_hang() && has_told));
        let defect = if let Some(failure) = failure {
            Defect::Fails(failure.clone())
        } else if let Some(cell) = self.overwritten() {
            Defect::BotOverwrites(cell)
        } else if let Some(cell) = self.takes_a_move()? {
            if has_told { Defect::MovesAfterEnd(cell) } else { Defect::PlaysOn }
        } else if closing.is_empty() && self.asks_on_a_full_board()? {
            Defect::PlaysOn
        } else {
            return Ok(Ending::Finished { closing, is_last_move_drawn });
        };
        Ok(self.faulty(defect))
    }

    /// No board has the move that was just entered, on `cell`.
    fn move_not_shown(&mut self, cell: Move) -> io::Result<Ending> {
        let mover = self.next_mark().other();
        if let Some(failure) = self.failure() {
            return Ok(failure);
        } else if let Some(cell) = self.overwritten() {
            return Ok(self.faulty(Defect::BotOverwrites(cell)));
        } else if self.shows(with(self.squares(), index(cell), mover.other())) {
            return Ok(self.faulty(Defect::WrongMark));
        }

        let Playthrough { prompts, mistake, entered, .. } = &self.played;
        let (prompt, before) = prompts.split_last().expect("a move was entered");
        let was_asked_for = is_like_any(prompt, before);
        let follows_mistake =
            mistake.as_ref().is_some_and(|it| it.entered_before + 1 == entered.len());
        let goes_on =
            self.game().to_move().is_some() && !words::tells_of_an_end(&self.remarks().join("\n"));
        if follows_mistake && !was_asked_for && goes_on {
            self.played.game.undo();
            return Ok(self.unread("After an illegal move, it may have asked for something else."));
        }

        // It may have been over before that move, or have turned the move down.
        let may_be_last = self.game().to_move().is_none() || self.unseen_last_move().is_some();
        let was_over = self.had_told_of_an_end();
        self.played.game.undo();
        if self.view.is_waiting() {
            if self.probe(cell, &[mover])?.is_some() {
                return Ok(match was_asked_for {
                    true => self.faulty(Defect::DropsMove(cell)),
                    false => self.unread("A move showed only when it was entered again."),
                });
            } else if self.takes_a_move_but(cell)? {
                return Ok(self.faulty(Defect::RefusesMove(cell)));
            }
        }
        if was_over && !may_be_last {
            self.view = self.earlier.pop().expect("a move was entered");
            return self.ended_unfinished();
        }

        self.add(cell);
        if was_over || !self.seems_over() {
            Ok(self.unread(NOT_SHOWN))
        } else if self.game().to_move().is_none() {
            self.finish(false)
        } else {
            self.ended_unfinished()
        }
    }

    /// It is the bot's turn, and no board has its move.
    fn reply_not_shown(&mut self) -> io::Result<Ending> {
        if let Some(cell) = self.overwritten() {
            Ok(self.faulty(Defect::BotOverwrites(cell)))
        } else if self.takes_a_move()?.is_some() {
            Ok(self.faulty(Defect::BotSkipsTurn))
        } else if !self.view.is_waiting() || self.seems_over() {
            self.ended_unfinished()
        } else {
            Ok(self.unread("It waits for input, and shows no reply."))
        }
    }

    /// The program's game is over, and by its boards it is not. Many do not draw a last move.
    fn ended_unfinished(&mut self) -> io::Result<Ending> {
        let said = self.remarks().join("\n");
        if let State::Exited(Some(failure)) = &self.view.state
            && !words::tells_of_an_end(&said)
        {
            return Ok(self.faulty(Defect::Fails(failure.clone())));
        }
        // The bot may have made a move that was not drawn, and left nothing to play for.
        let may_hide_a_draw = self.is_bots_turn() && self.game().moves().len() >= 6;
        Ok(match self.unseen_last_move() {
            // Whether it would have ended here with no mistake is for the caller to see.
            _ if self.played.mistake.is_some() && !self.is_bots_turn() => {
                self.faulty(Defect::EndsEarly)
            }
            Some(_) if said.is_empty() => self.unread("It ended without showing its last move."),
            Some(cell) if self.fits_unseen(cell, &said) => {
                self.add(cell);
                self.finish(false)?
            }
            _ if is_dead(self.game()) && !words::tells_of_a_win(&said) => Ending::CalledDraw,
            _ if may_hide_a_draw && words::tells_of_a_draw(&said) => {
                self.unread("It called a draw without showing its last move.")
            }
            _ => self.faulty(Defect::EndsEarly),
        })
    }

    /// Whether what it `said` is not at odds with a last move on `cell` that was not drawn.
    fn fits_unseen(&self, cell: Move, said: &str) -> bool {
        match wins(self.game(), cell) {
            true => !words::tells_of_a_draw(said),
            false => self.is_bots_turn() || !words::tells_of_a_win(said),
        }
    }

    /// A move that the program could make by itself, and that would end the game.
    fn unseen_last_move(&self) -> Option<Move> {
        let game = self.game();
        let is_its_to_make = self.is_bots_turn() || game.legal_moves().count() == 1;
        game.legal_moves().find(|&cell| is_its_to_make && ends(game, cell))
    }

    /// A square whose mark the bot has replaced with its own.
    fn overwritten(&self) -> Option<Move> {
        let moves = self.game().moves();
        let bot =
            self.played.bot.filter(|&bot| moves.len() > 1 && Player::after(moves.len()) == bot)?;
        let mut persons =
            moves.iter().copied().filter(|&cell| self.game().owner(cell) != Some(bot));
        persons.find(|&cell| self.shows(with(self.squares(), index(cell), self.played.mark(bot))))
    }
}

/// What it says, and what it does with one more move.
impl LiveGame<'_, '_> {
    /// The lines of the latest view that are unlike all that it has said in this game.
    fn remarks(&self) -> Vec<String> {
        new_lines(&self.view, &self.earlier)
    }

    fn had_told_of_an_end(&self) -> bool {
        let (last, before) = self.earlier.split_last().expect("a move was entered");
        self.game().moves().len() > 3 && words::tells_of_an_end(&new_lines(last, before).join("\n"))
    }

    fn asks_for_a_move(&self) -> bool {
        is_like_any(&self.view.prompt, &self.played.prompts)
    }

    fn seems_over(&self) -> bool {
        let said = self.remarks().join("\n");
        let has_stopped = !self.view.is_waiting() || self.is_cleared();
        let has_cause = self.game().to_move().is_none() || self.played.mistake.is_some();
        words::tells_of_an_end(&said) || (has_stopped && (has_cause || !said.is_empty()))
    }

    fn is_cleared(&self) -> bool {
        self.view.boards.first() == Some(&EMPTY)
    }

    /// A free square, if it lets a person play that.
    fn takes_a_move(&mut self) -> io::Result<Option<Move>> {
        let marks = match self.played.bot {
            Some(bot) => vec![self.played.mark(bot.other())],
            None => Mark::BOTH.to_vec(),
        };
        let free = Rules::CLASSIC.cells().find(|&cell| self.game().owner(cell).is_none());
        let Some(cell) = free.filter(|_| self.view.is_waiting()) else { return Ok(None) };
        Ok(self.probe(cell, &marks)?.and(Some(cell)))
    }

    /// Whether the side to move may play another square, while `refused` stays empty.
    fn takes_a_move_but(&mut self, refused: Move) -> io::Result<bool> {
        let others = self.game().legal_moves().filter(|&cell| cell != refused);
        let Some(cell) = others.min_by_key(|&cell| ends(self.game(), cell)) else {
            return Ok(false);
        };
        let board = self.probe(cell, &[self.next_mark()])?;
        Ok(board.is_some_and(|board| board[index(refused)].is_none()))
    }

    /// Enters `cell`. It gives the board if that has one of `marks` there, and at most a reply besides.
    fn probe(&mut self, cell: Move, marks: &[Mark]) -> io::Result<Option<Squares>> {
        let view = self.session.enter(Input::Square(cell))?;
        let wanted = marks.iter().map(|&mark| with(self.squares(), index(cell), mark));
        let mut boards = wanted.filter_map(|known| view.board_with(known));
        Ok(boards.find(|&board| self.new_marks(board).len() <= 2))
    }

    /// Whether it asks for a move as before, though no square is free and no new game has begun.
    fn asks_on_a_full_board(&mut self) -> io::Result<bool> {
        let is_asking =
            self.view.is_waiting() && !self.view.prompt.is_empty() && self.asks_for_a_move();
        let Some(&last) = self.game().moves().get(8).filter(|_| is_asking) else {
            return Ok(false);
        };
        let is_of_a_new_game = |board: &Squares| {
            let is_early = board[index(last)].is_some() && board.iter().flatten().count() <= 3;
            is_early && !self.view.boards.contains(board)
        };
        Ok(!self.session.enter(Input::Square(last))?.boards.iter().any(is_of_a_new_game))
    }
}

/// The board, as it is known and as it is shown.
impl LiveGame<'_, '_> {
    fn game(&self) -> &Game {
        &self.played.game
    }

    fn add(&mut self, cell: Move) {
        self.played.game.play(cell).expect("the square is free, and the game is not over");
    }

    fn enter(&mut self, input: Input) -> io::Result<()> {
        let view = self.session.enter(input)?;
        self.earlier.push(mem::replace(&mut self.view, view));
        Ok(())
    }

    fn is_bots_turn(&self) -> bool {
        self.played.bot.is_some() && self.game().to_move() == self.played.bot
    }

    fn next_mark(&self) -> Mark {
        self.played.mark(Player::after(self.game().moves().len()))
    }

    fn squares(&self) -> Squares {
        let owner = |at| self.game().owner(Rules::CLASSIC.cell(at));
        std::array::from_fn(|at| owner(at).map(|player| self.played.mark(player)))
    }

    fn shows(&self, board: Squares) -> bool {
        self.view.board_with(board) == Some(board)
    }

    /// The marks of `board` that are not yet in the game.
    fn new_marks(&self, board: Squares) -> Vec<(Move, Mark)> {
        let marks =
            Rules::CLASSIC.cells().zip(board).filter_map(|(cell, mark)| Some((cell, mark?)));
        marks.filter(|&(cell, _)| self.game().owner(cell).is_none()).collect()
    }

    fn failure(&self) -> Option<Ending> {
        self.view.failure().map(|failure| self.faulty(Defect::Fails(failure.clone())))
    }

    fn faulty(&self, defect: Defect) -> Ending {
        Ending::Faulty(defect, words::quoted(&self.view.screen))
    }

    fn unread(&self, why: &str) -> Ending {
        Ending::Unread(format!("{why}\n{}", words::quoted(&self.view.screen)))
    }
}

fn index(cell: Move) -> usize {
    Rules::CLASSIC.index(cell)
}

/// Whether `prompt` ends as one of `others` does, but for marks and numbers.
fn is_like_any(prompt: &str, others: &[String]) -> bool {
    let question = |prompt: &str| words::gist(prompt.lines().last().unwrap_or_default());
    others.iter().any(|other| question(other) == question(prompt))
}

/// The lines of `view` that have words, and whose gist is in none of `earlier`. One that tells of
/// the end need only differ, so that the score "X wins: 0" does not hide "X wins!".
fn new_lines(view: &View, earlier: &[View]) -> Vec<String> {
    let said = HashSet::<_>::from_iter(earlier.iter().flat_map(|view| &view.lines));
    let gists = HashSet::<_>::from_iter(said.iter().map(|line| words::gist(line)));
    let is_new = |line: &&String| match words::gist(line) {
        gist if gist.is_empty() || said.contains(line) => false,
        gist => !gists.contains(&gist) || words::tells_of_an_end(line),
    };
    view.lines.iter().filter(is_new).cloned().collect()
}
