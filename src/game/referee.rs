use super::{Cause, Direction, IllegalMove, Line, Move, Outcome, Player, Rules, Verdict};

/// The referee: a game that takes only legal moves, and always knows how it stands.
///
/// A move, an undo and a redo each cost O(1), whatever the board and `k`. Both ends of every run
/// of marks hold its length, so a new mark learns from its neighbours which runs it joins, and
/// has only the two new ends to update.
///
/// ```
/// use tictactoe_judge::{Cause, Game, Move, Player, Rules};
///
/// let mut game = Game::new(Rules::new(15, 15, 5)?);
/// game.play(Move::new(7, 7))?;
/// assert_eq!(game.play(Move::new(7, 7)).unwrap_err().cause, Cause::Occupied);
/// assert_eq!(game.to_move(), Some(Player::B));
/// assert_eq!(game.undo(), Some(Move::new(7, 7)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    rules: Rules,
    /// The board inside a border of empty slots, so that every cell has eight neighbours.
    slots: Vec<Slot>,
    moves: Vec<Move>,
    /// For each move and direction, the runs that the move joined. Undo splits them again.
    joins: Vec<[Join; 4]>,
    undone: Vec<(Player, Move)>,
    outcome: Outcome,
    made_up: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    owner: Option<Player>,
    /// In each direction, the length of the run, if this slot is one of its ends.
    run: [u16; 4],
}

/// The lengths of a player's runs on either side of a new mark.
#[derive(Clone, Copy, Debug, Default)]
struct Join {
    before: u16,
    after: u16,
}

impl Game {
    /// An empty board.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            slots: vec![Slot::default(); Self::slots_for(rules)],
            moves: Vec::new(),
            joins: Vec::new(),
            undone: Vec::new(),
            outcome: Outcome::InProgress,
            made_up: 0,
        }
    }

    /// The game after `moves`, or the first of them that is illegal.
    pub fn from_moves(rules: Rules, moves: &[Move]) -> Result<Self, IllegalMove> {
        let mut game = Self::new(rules);
        game.replay(moves)?;
        Ok(game)
    }

    /// Starts again and plays `moves`, up to the first illegal one. It reuses the board's memory.
    pub(crate) fn replay(&mut self, moves: &[Move]) -> Result<(), IllegalMove> {
        self.clear();
        moves.iter().try_for_each(|&cell| self.play(cell).map(drop))
    }

    /// Empties the board, in time proportional to the moves played, whatever its area.
    pub(crate) fn clear(&mut self) {
        while let Some(cell) = self.moves.pop() {
            let at = self.slot(cell);
            self.slots[at].owner = None;
        }
        self.joins.clear();
        self.undone.clear();
        (self.outcome, self.made_up) = (Outcome::InProgress, 0);
    }

    /// Like [`Game::clear`], under new rules. It allocates only for a board larger than any before.
    #[cfg(feature = "cli")]
    pub(crate) fn reset(&mut self, rules: Rules) {
        self.clear();
        self.rules = rules;
        self.slots.resize(self.slots.len().max(Self::slots_for(rules)), Slot::default());
    }

    /// How many of the first moves are known only from a board, so that their order is made up.
    #[cfg(feature = "cli")]
    pub(crate) fn made_up(&self) -> usize {
        self.made_up
    }

    pub(crate) fn set_made_up(&mut self, moves: usize) {
        self.made_up = moves.min(self.moves.len());
    }

    /// The last move, unless there is none or its place in the order is made up.
    pub(crate) fn last_move(&self) -> Option<Move> {
        self.moves[self.made_up..].last().copied()
    }

    /// The rules in force.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The moves that stand, in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// How the game stands.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// How the game stands, in a word.
    pub fn verdict(&self) -> Verdict {
        self.outcome.into()
    }

    /// The winning line, if there is one.
    pub(crate) fn line(&self) -> Option<Line> {
        match self.outcome {
            Outcome::Won(_, line) => Some(line),
            Outcome::Drawn | Outcome::InProgress => None,
        }
    }

    /// Every winning line: the last move may have made several.
    pub(crate) fn lines(&self) -> impl Iterator<Item = Line> {
        Direction::ALL.into_iter().filter_map(|direction| {
            let Join { before, after } = self.joins.last()?[direction as usize];
            let len = usize::from(before + 1 + after);
            let start = direction.walk(*self.moves.last()?, -i32::from(before));
            (len >= self.rules.k()).then(|| Line::new(start, direction, len))
        })
    }

    /// Whose turn it is, unless the game is over.
    pub fn to_move(&self) -> Option<Player> {
        (self.outcome == Outcome::InProgress).then(|| Player::after(self.moves.len()))
    }

    /// Whose mark is on `cell`.
    pub fn owner(&self, cell: Move) -> Option<Player> {
        self.rules.contains(cell).then(|| self.slots[self.slot(cell)].owner)?
    }

    /// The free cells in reading order; none once the game is over.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> {
        self.rules.cells().filter(|&cell| self.why_illegal(cell).is_none())
    }

    /// Plays the next move. An illegal one changes nothing.
    pub fn play(&mut self, cell: Move) -> Result<Outcome, IllegalMove> {
        self.play_as(Player::after(self.moves.len()), cell)
    }

    /// Plays for `player`, in turn or not, as LeetCode 348 allows.
    pub(crate) fn play_as(&mut self, player: Player, cell: Move) -> Result<Outcome, IllegalMove> {
        if let Some(cause) = self.why_illegal(cell) {
            return Err(IllegalMove { cause, number: self.moves.len() + 1, cell });
        }
        self.undone.clear();
        self.place(player, cell);
        Ok(self.outcome)
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let cell = self.moves.pop()?;
        let at = self.slot(cell);
        for (direction, Join { before, after }) in Direction::ALL.into_iter().zip(self.joins.pop()?)
        {
            let stride = self.stride(direction);
            self.record_run(direction, at - stride * usize::from(before), before);
            self.record_run(direction, at + stride, after);
        }
        self.undone.push((self.slots[at].owner.take()?, cell));
        self.outcome = Outcome::InProgress;
        self.set_made_up(self.made_up);
        Some(cell)
    }

    /// Plays the last undone move again, and returns it. A new move forgets the undone ones.
    pub fn redo(&mut self) -> Option<Move> {
        let (player, cell) = self.undone.pop()?;
        self.place(player, cell);
        Some(cell)
    }

    /// How many moves can be redone.
    #[cfg(feature = "server")]
    pub(crate) fn undone(&self) -> usize {
        self.undone.len()
    }

    fn why_illegal(&self, cell: Move) -> Option<Cause> {
        if self.outcome != Outcome::InProgress {
            Some(Cause::GameOver)
        } else if !self.rules.contains(cell) {
            Some(Cause::OutOfBounds)
        } else {
            self.owner(cell).map(|_| Cause::Occupied)
        }
    }

    fn place(&mut self, player: Player, cell: Move) {
        let at = self.slot(cell);
        self.slots[at].owner = Some(player);
        self.moves.push(cell);

        let mut joins = [Join::default(); 4];
        for direction in Direction::ALL {
            let stride = self.stride(direction);
            let run = |neighbour: usize| {
                let Slot { owner, run } = self.slots[neighbour];
                if owner == Some(player) { run[direction as usize] } else { 0 }
            };
            let (before, after) = (run(at - stride), run(at + stride));
            self.record_run(direction, at - stride * usize::from(before), before + 1 + after);
            joins[direction as usize] = Join { before, after };
        }
        self.joins.push(joins);

        let won = self.lines().next();
        self.outcome = match won {
            Some(line) => Outcome::Won(player, line),
            None if self.moves.len() == self.rules.area() => Outcome::Drawn,
            None => Outcome::InProgress,
        };
    }

    /// Writes `len` at both ends of the run that starts in slot `first`.
    fn record_run(&mut self, direction: Direction, first: usize, len: u16) {
        if let Some(steps) = usize::from(len).checked_sub(1) {
            for end in [first, first + steps * self.stride(direction)] {
                self.slots[end].run[direction as usize] = len;
            }
        }
    }

    fn slots_for(rules: Rules) -> usize {
        (rules.rows() + 2) * (rules.cols() + 2)
    }

    fn slot(&self, cell: Move) -> usize {
        (cell.row + 1) as usize * (self.rules.cols() + 2) + (cell.col + 1) as usize
    }

    /// The distance in slots between neighbours on a line.
    fn stride(&self, direction: Direction) -> usize {
        let width = self.rules.cols() + 2;
        match direction {
            Direction::Row => 1,
            Direction::Column => width,
            Direction::Diagonal => width + 1,
            Direction::AntiDiagonal => width - 1,
        }
    }
}
