//! Play on a screen: one board, redrawn in place, driven by keys and the mouse.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::mem;
use std::time::Duration;

use anstream::AutoStream;
use anyhow::{Context, Result};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, queue};

use super::session::{PlayCommand, PlaySession};
use super::terminal::RawTerminal;
use super::view::BoardView;
use crate::app::cli::output;
use crate::app::play::Clock;
use crate::game::Move;

const KEYS: &str = "Number, arrows + Enter, or click.  u=undo  h=hint  r=restart  q=quit";

/// The lines above the board: the heading and a blank one.
const ABOVE: usize = 2;

/// The lines kept free under the board, so that it does not change size with every remark.
const BELOW: usize = 5;

/// What a key or a click means.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ScreenInput {
    Command(PlayCommand),
    Letter(char),
    Digit(usize),
    Erase,
    Enter,
    /// The cursor moves by so many rows and columns.
    Step(i32, i32),
    Suspend,
    Redraw,
}

struct PlayScreen {
    terminal: RawTerminal,
    view: BoardView,
    cursor: Move,
    /// The number being typed, or 0.
    typed: usize,
    /// Whether the last key was a digit that played at once. An Enter typed after it is ignored.
    digit_played: bool,
    /// What was pressed during the bot's pause.
    waiting: VecDeque<ScreenInput>,
}

/// Plays until told to quit, and then leaves the last position in the terminal's history.
pub fn play(session: &mut PlaySession, delay: Duration) -> Result<()> {
    let terminal = RawTerminal::take().context("cannot set up the terminal")?;
    let view = BoardView::new(session.game().rules());
    let (cursor, waiting) = (view.middle(), VecDeque::new());
    let mut screen = PlayScreen { terminal, view, cursor, typed: 0, digit_played: false, waiting };
    screen.run(session, delay)?;
    let board = screen.view.draw(session.game(), None);
    drop(screen);
    output::say(format_args!("{board}\n\n{}\n{}", session.status(), session.score()))
}

impl PlayScreen {
    fn run(&mut self, session: &mut PlaySession, delay: Duration) -> Result<()> {
        loop {
            self.draw(session)?;
            if session.is_bots_turn() {
                // Its thinking counts towards its pause.
                let clock = Clock::start(delay);
                let cell = session.let_bot_move()?;
                self.pause(clock)?;
                self.cursor = cell.filter(|&cell| !self.view.shows(cell)).unwrap_or(self.cursor);
                continue;
            }
            if session.advise() {
                continue;
            }
            let input = self.next_input()?;
            match self.interpret(input, session)? {
                Some(PlayCommand::Quit) => return Ok(()),
                Some(command) => self.obey(command, session)?,
                None => {}
            }
        }
    }

    fn obey(&mut self, command: PlayCommand, session: &mut PlaySession) -> Result<()> {
        session.obey(command)?;
        let rules = session.game().rules();
        self.cursor = match command {
            PlayCommand::Play(square) if (1..=rules.area()).contains(&square) => {
                rules.cell(square - 1)
            }
            _ => session.hinted().unwrap_or(self.cursor),
        };
        Ok(())
    }

    /// Acts on what concerns only the screen, and returns the rest as a command.
    fn interpret(
        &mut self,
        input: ScreenInput,
        session: &PlaySession,
    ) -> io::Result<Option<PlayCommand>> {
        let rules = session.game().rules();
        if input == ScreenInput::Redraw {
            return Ok(None);
        }
        let (typed, digit_played) = (mem::take(&mut self.typed), mem::take(&mut self.digit_played));
        match input {
            ScreenInput::Command(command) => return Ok(Some(command)),
            ScreenInput::Letter(letter) => return Ok(Some(session.command(letter))),
            ScreenInput::Digit(square) if rules.area() <= 9 => {
                self.digit_played = true;
                return Ok(Some(PlayCommand::Play(square)));
            }
            ScreenInput::Digit(digit) => {
                self.typed = typed.saturating_mul(10).saturating_add(digit)
            }
            ScreenInput::Erase => self.typed = typed / 10,
            ScreenInput::Enter if digit_played => {}
            ScreenInput::Enter if typed > 0 => return Ok(Some(PlayCommand::Play(typed))),
            ScreenInput::Enter => return Ok(Some(PlayCommand::Play(rules.square(self.cursor)))),
            ScreenInput::Step(rows, cols) => {
                let step = |at: i32, by: i32, side: usize| (at + by).clamp(0, side as i32 - 1);
                let Move { row, col } = self.cursor;
                self.cursor =
                    Move::new(step(row, rows, rules.rows()), step(col, cols, rules.cols()));
            }
            ScreenInput::Suspend => self.terminal.suspend()?,
            ScreenInput::Redraw => {}
        }
        Ok(None)
    }

    /// Waits until `clock` runs out, or less if asked to quit.
    fn pause(&mut self, clock: Clock) -> io::Result<()> {
        let quits = |&input: &ScreenInput| {
            matches!(
                input,
                ScreenInput::Command(PlayCommand::Quit) | ScreenInput::Letter('q' | 'Q')
            )
        };
        while !self.waiting.iter().any(quits) && event::poll(clock.left())? {
            self.read()?;
        }
        Ok(())
    }

    fn next_input(&mut self) -> io::Result<ScreenInput> {
        loop {
            match self.waiting.pop_front() {
                Some(input) => return Ok(input),
                None => self.read()?,
            }
        }
    }

    /// Waits for an event, and queues it if it means anything.
    fn read(&mut self) -> io::Result<()> {
        let input = match event::read()? {
            Event::Key(key) if !key.is_release() => Some(meaning(key)),
            Event::Mouse(mouse) => match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => {
                    let y = usize::from(mouse.row).checked_sub(ABOVE);
                    let square = y.and_then(|y| self.view.square_at(mouse.column.into(), y));
                    square.map(PlayCommand::Play).map(ScreenInput::Command)
                }
                MouseEventKind::ScrollUp => Some(ScreenInput::Step(-1, 0)),
                MouseEventKind::ScrollDown => Some(ScreenInput::Step(1, 0)),
                _ => None,
            },
            Event::Resize(..) => Some(ScreenInput::Redraw),
            _ => None,
        };
        self.waiting.extend(input);
        Ok(())
    }

    fn draw(&mut self, session: &PlaySession) -> io::Result<()> {
        // A terminal that does not know its size says 0.
        let size = terminal::size().ok().filter(|&(width, height)| width > 0 && height > 0);
        let (width, height) = size.unwrap_or((80, 24));
        let (width, height) = (usize::from(width), usize::from(height));
        let game = session.game();
        let rules = game.rules();

        let prompt = match (self.typed, game.to_move()) {
            (0, None) => session.prompt(),
            (0, _) if session.is_bots_turn() => session.prompt(),
            (0, _) => {
                format!("{} The cursor is on {}.", session.prompt(), rules.square(self.cursor))
            }
            (typed, _) => format!("{} Square {typed}, then Enter.", session.prompt()),
        };
        let remarks = session.note().into_iter().chain(session.tips().iter().map(String::as_str));
        let below = [&*prompt].into_iter().chain(remarks).flat_map(|text| wrapped(text, width));
        let below = Vec::from_iter(below.chain(wrapped(KEYS, width)));

        // In a short window the remarks give way before the first few rows do.
        let room = height.saturating_sub(ABOVE + 1 + below.len().max(BELOW));
        self.view.fit(width, room.max(4.min(height.saturating_sub(ABOVE + 2))), self.cursor);
        let board = self.view.draw(game, game.to_move().map(|_| self.cursor));
        let heading = format!("{rules}   {}", session.score());
        let extent =
            self.view.extent().map(|extent| extent + " Arrows scroll.").unwrap_or_default();
        let lines = [&*heading, ""].into_iter().chain(board.lines()).chain([&*extent]);

        let mut frame = Vec::new();
        queue!(frame, cursor::Hide)?;
        let mut lines = lines.chain(below.iter().map(String::as_str));
        for y in 0..height {
            queue!(frame, cursor::MoveTo(0, y as u16), Clear(ClearType::UntilNewLine))?;
            let line = lines.next().unwrap_or_default();
            AutoStream::new(&mut frame, AutoStream::choice(&io::stdout()))
                .write_all(line.as_bytes())?;
        }
        if game.to_move().is_some() {
            let (x, y) = self.view.place_of(self.cursor);
            queue!(frame, cursor::MoveTo(x as u16, (ABOVE + y) as u16), cursor::Show)?;
        }
        self.terminal.show(&frame)
    }
}

fn meaning(key: KeyEvent) -> ScreenInput {
    match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
        (KeyCode::Char('c' | 'd'), true) => ScreenInput::Command(PlayCommand::Quit),
        (KeyCode::Char('z'), true) => ScreenInput::Suspend,
        (KeyCode::Char('l'), true) | (KeyCode::Esc, _) => ScreenInput::Step(0, 0),
        (KeyCode::Char('j'), true) | (KeyCode::Enter | KeyCode::Char(' '), _) => ScreenInput::Enter,
        (KeyCode::Char('h'), true) | (KeyCode::Backspace, _) => ScreenInput::Erase,
        (KeyCode::Char(digit @ '0'..='9'), false) => {
            ScreenInput::Digit(digit as usize - '0' as usize)
        }
        (KeyCode::Char(letter), false) => ScreenInput::Letter(letter),
        (KeyCode::Up, _) => ScreenInput::Step(-1, 0),
        (KeyCode::Down, _) => ScreenInput::Step(1, 0),
        (KeyCode::Left, _) => ScreenInput::Step(0, -1),
        (KeyCode::Right, _) => ScreenInput::Step(0, 1),
        _ => ScreenInput::Command(PlayCommand::Unknown),
    }
}

/// `text` broken at spaces into lines of at most `width` characters, as far as its words allow.
fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < width => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
