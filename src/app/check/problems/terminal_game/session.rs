//! Playing one game, and holding the program to the rules at each move.
//!
//! A defect is named only on what the screens show. Whether a game is over is found by trying: it is
//! if the program has ended, or if it has said something new and takes no more moves.

use std::io;
use std::rc::Rc;

use super::controls::{self, Controls};
use super::keys;
use super::playthrough::{Defect, Ending, Playthrough, Stray, StrayKind, ends, is_dead, wins};
use super::replayer::{Replayer, Shown};
use super::screen::{ScreenText, Squares, Symbol, with, words};
use crate::app::check::process::Stop;
use crate::game::{Game, Move, Player, Rules};

const NOT_SHOWN: &str = "No board shows the last move and all the marks before it.";
const NO_REPLY: &str = "It waits for input, and shows no reply. If it wants Enter after each move, \
                        end --keys with \\n.";

/// Plays a game with the moves that `choose` gives, for as long as it gives any. It is told the
/// game so far. A `stray` is typed as soon as each side has a mark.
pub(super) fn play<'a>(
    replayer: &mut Replayer,
    controls: &'a Controls,
    stray: Option<StrayKind>,
    choose: impl FnMut(&Game) -> Option<Move>,
) -> io::Result<Playthrough<'a>> {
    let mut before_play = controls::open(replayer, &controls.setup)?;
    let story = Playthrough {
        controls,
        bot: controls.reader.has_bot.then_some(Player::B),
        first_symbol: Symbol::X,
        greeting: before_play.iter().map(|shown| &*shown.new_text).collect(),
        game: Game::new(Rules::CLASSIC),
        typed: Vec::new(),
        stray: None,
        ending: Ending::Left,
    };
    let shown = before_play.pop().expect("a game has a start");
    let mut session = LiveGame { replayer, story, shown, earlier: Vec::new() };
    let ending = session.run(stray, choose).err().unwrap_or(Ending::Left);
    session.replayer.check()?;
    Ok(Playthrough { ending, ..session.story })
}

/// Whether play goes on, or else how it has ended.
type Flow = Result<(), Ending>;

struct LiveGame<'a, 'b, 'c> {
    replayer: &'a mut Replayer<'b>,
    story: Playthrough<'c>,
    /// What it showed for the latest move, and for those before. A probe changes neither.
    shown: Rc<Shown>,
    earlier: Vec<Rc<Shown>>,
}

/// The course of a game.
impl LiveGame<'_, '_, '_> {
    fn run(
        &mut self,
        mut stray: Option<StrayKind>,
        mut choose: impl FnMut(&Game) -> Option<Move>,
    ) -> Flow {
        self.read_opening()?;
        loop {
            if let Some(kind) = stray.take_if(|_| self.game().moves().len() >= 2) {
                self.type_stray(kind)?;
            }
            let Some(cell) = choose(self.game()) else { return Ok(()) };
            self.type_move(cell)?;
        }
    }

    fn read_opening(&mut self) -> Flow {
        self.expect_no_failure()?;
        if self.shown.stop.is_some() {
            return Err(self.unread("It ended before it asked for a move."));
        }
        if self.story.bot.is_some() {
            match self.new_marks(self.story.controls.reader.opening(&self.shown.screens))[..] {
                [] => {}
                [(cell, symbol)] => {
                    (self.story.bot, self.story.first_symbol) = (Some(Player::A), symbol);
                    self.add(cell);
                }
                _ => return Err(self.unread("It starts with several marks.")),
            }
        }
        Ok(())
    }

    fn type_move(&mut self, cell: Move) -> Flow {
        let controls = self.story.controls;
        self.enter(controls.key(cell));
        self.story.typed.push(cell);
        if self.game().moves().is_empty() {
            self.story.first_symbol =
                controls.reader.first_symbol(&self.shown.screens, index(cell));
        }
        self.add(cell);
        let Some(board) = self.read(self.squares()) else { return Err(self.move_not_shown(cell)) };
        self.follow(self.new_marks(board))?;
        if self.game().to_move().is_none() {
            return Err(self.finish(true));
        }
        self.expect_no_failure()?;
        if self.is_bots_turn() {
            Err(self.reply_not_shown())
        } else if self.shown.stop.is_some() {
            Err(self.ended_unfinished())
        } else {
            Ok(())
        }
    }

    /// Adds the `new` marks that came with a move: the bot's reply, or a last square that the
    /// program filled for a player.
    fn follow(&mut self, mut new: Vec<(Move, Symbol)>) -> Flow {
        let next = self.next_symbol();
        if self.game().to_move().is_none() {
            let has_replied =
                self.story.bot.is_some() && matches!(new[..], [(_, symbol)] if symbol == next);
            return if has_replied { Err(self.faulty(Defect::PlaysOn)) } else { Ok(()) };
        }
        if self.is_bots_turn() {
            let replies = new.extract_if(.., |&mut (_, symbol)| symbol == next);
            match Vec::from_iter(replies.map(|(cell, _)| cell)) {
                replies if replies.len() <= 1 => {
                    replies.into_iter().for_each(|cell| self.add(cell))
                }
                // The first of them may be an opening that was not drawn.
                _ if self.game().moves().len() == 1 => {
                    return Err(self.unread("It starts with several marks."));
                }
                replies => return Err(self.faulty(Defect::BotMarksSeveral(replies))),
            }
        }
        match new[..] {
            [] => {}
            [(cell, symbol)]
                if self.game().legal_moves().eq([cell]) && symbol == self.next_symbol() =>
            {
                self.add(cell)
            }
            _ => return Err(self.unread("The board shows a move that was not typed.")),
        }
        Ok(())
    }

    /// Types what is no legal move, and sees that nothing comes of it.
    fn type_stray(&mut self, kind: StrayKind) -> Flow {
        let Some(keys) = self.stray_keys(kind) else { return Err(Ending::Left) };
        self.enter(&keys);
        self.story.stray = Some(Stray { kind, keys: keys.clone(), after: self.story.typed.len() });
        self.expect_no_failure()?;

        let (known, own) = (self.squares(), self.next_symbol());
        let new = self.read(known).map_or(Vec::new(), |board| self.new_marks(board));
        let is_overwritten = (0..9)
            .filter(|&at| known[at] == Some(own.other()))
            .any(|at| self.read(with(known, at, own)).is_some());
        let controls = self.story.controls;
        if new.iter().any(|&(cell, symbol)| symbol == own && keys.contains(controls.key(cell))) {
            // It reads a key at a time, and so took the 1 of 10 for a move.
            Err(Ending::Left)
        } else if is_overwritten || new.iter().any(|&(_, symbol)| symbol == own) {
            Err(self.faulty(Defect::ChangesBoard))
        } else if !new.is_empty() && self.story.bot.is_some() {
            Err(self.faulty(Defect::GivesBotTheTurn))
        } else if self.shown.stop.is_none() {
            Ok(())
        } else if matches!(kind, StrayKind::BeforeTheStart | StrayKind::Letter) {
            // That may be the way to quit.
            Err(Ending::Left)
        } else {
            Err(self.faulty(Defect::EndsEarly))
        }
    }

    fn stray_keys(&self, kind: StrayKind) -> Option<String> {
        let controls = self.story.controls;
        let moves_ago =
            |count| Some(controls.key(*self.game().moves().iter().nth_back(count)?).to_owned());
        match kind {
            StrayKind::OpponentsSquare => moves_ago(0),
            StrayKind::OwnSquare => moves_ago(1),
            StrayKind::PastTheEnd => keys::past_the_end(&controls.format),
            StrayKind::BeforeTheStart => keys::before_the_start(&controls.format),
            StrayKind::Letter => keys::letters_for_numbers(&controls.format),
        }
    }
}

/// How a game has ended.
impl LiveGame<'_, '_, '_> {
    /// The game is over by the rules, so the program's must be.
    fn finish(&mut self, is_last_move_drawn: bool) -> Ending {
        let closing = self.remarks();
        match self.shown.failure() {
            // Once it has told the result, it may sit there for ever.
            Some(Stop::Time | Stop::Output) if words::tells_of_an_end(&closing.join("\n")) => {}
            Some(stop) => return self.faulty(Defect::Stops(stop)),
            None => {}
        }
        if let Some(cell) = self.overwritten() {
            self.faulty(Defect::BotOverwrites(cell))
        } else if self.takes_a_move() || (closing.is_empty() && self.asks_on_a_full_board()) {
            self.faulty(Defect::PlaysOn)
        } else if self.crowns_the_loser(&closing) {
            self.faulty(Defect::WrongWords(closing))
        } else {
            Ending::Finished { closing, is_last_move_drawn }
        }
    }

    /// No board has the move that was just typed, on `cell`.
    fn move_not_shown(&mut self, cell: Move) -> Ending {
        let (mover, wanted) = (self.next_symbol().other(), self.squares());
        let with_wrong_mark = with(wanted, index(cell), mover.other());
        if let Some(stop) = self.shown.failure() {
            return self.faulty(Defect::Stops(stop));
        } else if let Some(cell) = self.overwritten() {
            return self.faulty(Defect::BotOverwrites(cell));
        } else if self.read(with_wrong_mark) == Some(with_wrong_mark) {
            return self.faulty(Defect::WrongMark);
        }

        // It may have been over before that move, or have turned the move down.
        let may_be_last = self.game().to_move().is_none() || self.unseen_last_move().is_some();
        let was_over = self.had_told_of_an_end();
        self.story.game.undo();
        if self.shown.stop.is_none() {
            if self.probe(cell, mover).is_some() {
                return self.unread("A move showed only when it was typed again.");
            } else if self.takes_a_move_but(cell) {
                return self.faulty(Defect::RefusesMove(cell));
            }
        }
        if was_over && !may_be_last {
            self.shown = self.earlier.pop().expect("a move was typed");
            return self.ended_unfinished();
        }

        self.add(cell);
        if was_over || !self.seems_over() {
            self.unread(NOT_SHOWN)
        } else if self.game().to_move().is_none() {
            self.finish(false)
        } else {
            self.ended_unfinished()
        }
    }

    /// It is the bot's turn, and no board has its move.
    fn reply_not_shown(&mut self) -> Ending {
        if let Some(cell) = self.overwritten() {
            self.faulty(Defect::BotOverwrites(cell))
        } else if self.takes_a_move() {
            self.faulty(Defect::BotSkipsTurn)
        } else if self.shown.stop.is_some() || self.seems_over() {
            self.ended_unfinished()
        } else {
            self.unread(NO_REPLY)
        }
    }

    /// The program's game is over, and by its boards it is not. Many do not draw a last move.
    fn ended_unfinished(&mut self) -> Ending {
        let said = self.remarks().join("\n");
        let is_called_a_draw = words::tells_of_a_draw(&said);
        let failed_exit =
            self.shown.stop.filter(|stop| matches!(stop, Stop::Exited(exit) if !exit.success()));
        if let Some(stop) = failed_exit.filter(|_| !words::tells_of_an_end(&said)) {
            return self.faulty(Defect::Stops(stop));
        }
        match self.unseen_last_move() {
            // Whether it would have ended here with no stray is for the caller to see.
            _ if self.story.stray.is_some() && !self.is_bots_turn() => {
                self.faulty(Defect::EndsEarly)
            }
            Some(_) if said.is_empty() => self.unread("It ended without showing its last move."),
            Some(cell) if self.fits_unseen(cell, &said) => {
                self.add(cell);
                self.finish(false)
            }
            _ if is_dead(self.game()) && !words::tells_of_a_win(&said) => Ending::CalledDraw,
            // The bot may have made a move that was not drawn, and left nothing to play for.
            _ if self.is_bots_turn() && is_called_a_draw && self.game().moves().len() >= 6 => {
                self.unread("It called a draw without showing its last move.")
            }
            _ => self.faulty(Defect::EndsEarly),
        }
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
        let (bot, known) = (self.story.bot?, self.squares());
        let theirs =
            self.game().moves().iter().filter(|&&cell| self.game().owner(cell) != Some(bot));
        let is_last_mover = Player::after(self.game().moves().len()) != bot;
        theirs.copied().filter(|_| !is_last_mover && self.game().moves().len() > 1).find(|&cell| {
            let changed = with(known, index(cell), self.story.symbol(bot));
            self.read(changed) == Some(changed)
        })
    }
}

/// What it says, and what it does with one more move.
impl LiveGame<'_, '_, '_> {
    /// The lines of the latest text that are unlike all that it has said in this game.
    fn remarks(&self) -> Vec<String> {
        new_lines(&self.shown, &self.earlier)
    }

    /// Whether, in a game for two, `closing` calls the winner what the prompts called the loser.
    fn crowns_the_loser(&self, closing: &[String]) -> bool {
        let has_a_prompt_a_move =
            self.story.bot.is_none() && self.earlier.len() == self.game().moves().len();
        if !has_a_prompt_a_move || self.game().line().is_none() {
            return false;
        }
        // A name is often on the line above the prompt.
        let prompts = self.earlier.iter().map(|shown| {
            String::from_iter(shown.said.iter().rev().take(2).flat_map(|said| [&said.line, "\n"]))
        });
        words::gives_it_to_the_loser(&closing.join("\n"), &Vec::from_iter(prompts))
    }

    fn had_told_of_an_end(&self) -> bool {
        match self.earlier.split_last() {
            Some((last, before)) if self.game().moves().len() > 3 => {
                words::tells_of_an_end(&new_lines(last, before).join("\n"))
            }
            _ => false,
        }
    }

    fn seems_over(&self) -> bool {
        let said = self.remarks().join("\n");
        words::tells_of_an_end(&said) || (self.shown.stop.is_some() && !said.is_empty())
    }

    /// Whether it lets a person play one more square.
    fn takes_a_move(&mut self) -> bool {
        let symbols = match self.story.bot {
            Some(bot) => vec![self.story.symbol(bot.other())],
            None => Symbol::BOTH.to_vec(),
        };
        let free = self.game().rules().cells().find(|&cell| self.game().owner(cell).is_none());
        let Some(cell) = free.filter(|_| self.shown.stop.is_none()) else { return false };
        let shown = self.replayer.type_move(self.story.controls.key(cell));
        symbols.into_iter().any(|symbol| self.board_with(&shown, cell, symbol).is_some())
    }

    /// Whether the side to move may play another square, while `refused` stays empty.
    fn takes_a_move_but(&mut self, refused: Move) -> bool {
        let others = self.game().legal_moves().filter(|&cell| cell != refused);
        let Some(cell) = others.min_by_key(|&cell| ends(self.game(), cell)) else { return false };
        self.probe(cell, self.next_symbol()).is_some_and(|board| board[index(refused)].is_none())
    }

    /// Types `cell`, and gives the board if `symbol` then stands there.
    fn probe(&mut self, cell: Move, symbol: Symbol) -> Option<Squares> {
        let shown = self.replayer.type_move(self.story.controls.key(cell));
        self.board_with(&shown, cell, symbol)
    }

    /// The board with `symbol` on `cell`, and no more than a reply besides.
    fn board_with(&self, shown: &Shown, cell: Move, symbol: Symbol) -> Option<Squares> {
        let known = with(self.squares(), index(cell), symbol);
        let board = self.story.controls.reader.read(&shown.screens, known)?;
        (self.new_marks(board).len() <= 2).then_some(board)
    }

    /// Whether it asks for a move as before, though no square is free and no new game has begun.
    fn asks_on_a_full_board(&mut self) -> bool {
        let prompt = words::gist(self.shown.prompt());
        let is_asking = self.shown.stop.is_none()
            && !prompt.is_empty()
            && self.earlier.iter().any(|shown| words::gist(shown.prompt()) == prompt);
        if !is_asking || self.game().moves().len() < 9 {
            return false;
        }
        let (controls, cell) = (self.story.controls, self.game().moves()[8]);
        let new_text =
            [ScreenText::new(self.replayer.type_move(controls.key(cell)).new_text.clone())];
        let boards = Symbol::BOTH
            .map(|symbol| controls.reader.read(&new_text, with([None; 9], index(cell), symbol)));
        !boards.iter().flatten().any(|board| board.iter().flatten().count() <= 3)
    }
}

/// The board, as it is known and as it is shown.
impl LiveGame<'_, '_, '_> {
    fn game(&self) -> &Game {
        &self.story.game
    }

    fn add(&mut self, cell: Move) {
        self.story.game.play(cell).expect("the square is free, and the game is not over");
    }

    fn enter(&mut self, keys: &str) {
        let shown = self.replayer.type_move(keys);
        self.earlier.push(std::mem::replace(&mut self.shown, shown));
    }

    fn is_bots_turn(&self) -> bool {
        self.story.bot.is_some() && self.game().to_move() == self.story.bot
    }

    fn next_symbol(&self) -> Symbol {
        self.story.symbol(Player::after(self.game().moves().len()))
    }

    fn squares(&self) -> Squares {
        let owner = |at| self.game().owner(Rules::CLASSIC.cell(at));
        std::array::from_fn(|at| owner(at).map(|player| self.story.symbol(player)))
    }

    fn read(&self, known: Squares) -> Option<Squares> {
        self.story.controls.reader.read(&self.shown.screens, known)
    }

    /// The marks of `board` that are not yet in the game.
    fn new_marks(&self, board: Squares) -> Vec<(Move, Symbol)> {
        let marks =
            Rules::CLASSIC.cells().zip(board).filter_map(|(cell, symbol)| Some((cell, symbol?)));
        marks.filter(|&(cell, _)| self.game().owner(cell).is_none()).collect()
    }

    fn expect_no_failure(&self) -> Flow {
        self.shown.failure().map_or(Ok(()), |stop| Err(self.faulty(Defect::Stops(stop))))
    }

    fn faulty(&self, defect: Defect) -> Ending {
        Ending::Faulty(defect, self.shown.quoted())
    }

    fn unread(&self, why: &str) -> Ending {
        Ending::Unread(format!("{why}\n{}", self.shown.quoted()))
    }
}

fn index(cell: Move) -> usize {
    Rules::CLASSIC.index(cell)
}

/// The lines of `shown` that have words, and whose gist is in none of `earlier`.
fn new_lines(shown: &Shown, earlier: &[Rc<Shown>]) -> Vec<String> {
    let is_new = |gist: &String| {
        !earlier.iter().any(|shown| shown.said.iter().any(|said| said.gist == *gist))
    };
    shown.said.iter().filter(|said| is_new(&said.gist)).map(|said| said.line.clone()).collect()
}
