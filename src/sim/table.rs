//! The *table* takes three moves with one load, for as long as no box moves.
//!
//! Moves that lean one way hold the robot in some pocket of the map, and so does a maze. It then
//! walks the same few tiles for millions of moves. Every second move is blocked, which costs the
//! [move loop](super::scattered) a mispredicted branch.
//!
//! But until a box moves, the robot's next tile depends only on its tile and the moves. That is a
//! finite automaton, and the table builds as much of it as is needed, as a lazy DFA does. Each tile
//! that it meets gets a number, its *state*. A state's *row* says where each *group* of three bytes
//! leads:
//!
//! ```text
//! map        states       row of state 1
//! # # # #                 >>>   2       the wall stops the second move and the third
//! # @ . #    1 2          >v<   3
//! # . . #    3 4          v,^   1       a separator is a move that goes nowhere
//! # O # #                 vv^   none    the second move would push the box
//! # . # #
//! ```
//!
//! The table never moves a box. It stops in front of a group that would, and it is emptied once
//! anyone else has. It also stops, and is emptied, when it has no room for another state. The
//! [`Ledger`](super::ledger::Ledger) decides when it is worth using.

use std::hint::black_box;

use super::Simulator;
use super::ledger::Surroundings;
use crate::Move;
use crate::grid::Ray;
use crate::tuning::{Tuning, count_event};

/// A tile's number in the table.
type State = u16;
/// The state of no tile. An entry has it if its row is not filled yet, or if its group pushes.
const NOWHERE: State = 0;

const GROUP: usize = 3;
/// Each byte of a group is one of five *digits*: a move's place in [`Move::ALL`], or a separator.
const DIGITS: usize = Move::ALL.len() + 1;
/// The entries of a row. There is one for each of the 125 groups, and the rest is padding.
const ROW: usize = (DIGITS * DIGITS * DIGITS).next_power_of_two();
/// The hash that finds a tile's state has this many bits.
const HASH_BITS: u32 = 14;
/// A search through boxes reads this many words in the time that it takes to fill a row.
const WORDS_A_TASK: usize = 32;

/// The three digits of a group make a number in base 5, which is its place in a row. This is what
/// each byte adds to that number, as the first, the second and the third of a group.
static PLACE_VALUES: [[u8; 256]; GROUP] = [digits_times(25), digits_times(5), digits_times(1)];

#[expect(clippy::cast_possible_truncation, reason = "a byte is below 256, and a digit below 5")]
const fn digits_times(factor: u8) -> [u8; 256] {
    let mut values = [0; 256];
    let mut byte = 0;
    while byte < values.len() {
        let digit = match Move::from_byte(byte as u8) {
            Some(direction) => direction as u8,
            None => DIGITS as u8 - 1,
        };
        values[byte] = digit * factor;
        byte += 1;
    }
    values
}

#[derive(Default)]
pub(super) struct Table {
    /// The count of pushes for which the table holds.
    pushes: u64,
    /// The tile of each state.
    tiles: Vec<KnownTile>,
    /// The row of each state, and a spare row at the end for [`Self::follow`].
    rows: Vec<[State; ROW]>,
    /// For each hash of an index, the last state that was made with it. A state that is lost here
    /// does no harm: its tile merely gets a second one.
    by_hash: Vec<State>,
    surroundings: Surroundings,
}

struct KnownTile {
    /// The tile's index in the grid.
    index: usize,
    /// This is `None` until the tile has been [explored](Table::explore).
    exits: Option<Exits>,
    is_row_filled: bool,
}

/// The state that each digit leads to from one tile.
type Exits = [State; DIGITS];

/// The table cannot have another state: it has reached its limit, or the system has refused memory.
struct NoRoom;

impl Simulator<'_> {
    /// Makes moves from the start of `text` by the table, and says how many bytes it took. It takes
    /// only whole groups, and at most `most_bytes`.
    #[inline(never)]
    pub(super) fn run_table(&mut self, text: &[u8], most_bytes: usize) -> usize {
        let (groups, _) = text[..text.len().min(most_bytes)].as_chunks();
        let mut rest = groups;
        let mut table = std::mem::take(&mut *self.table);
        if let Err(NoRoom) = table.run(self, &mut rest) {
            count_event!(self.grid.tuning, TableFull);
            table.clear();
        }
        *self.table = table;

        let bytes = GROUP * (groups.len() - rest.len());
        if !rest.is_empty() {
            self.ledger.turn_to_the_loop(self.pushes);
        } else if (1..GROUP).contains(&(text.len() - bytes)) {
            count_event!(self.grid.tuning, TextEndedInAGroup);
        }
        bytes
    }
}

impl Table {
    /// Takes groups off the front of `groups`, until one would push or the credit has run out.
    fn run(
        &mut self,
        simulator: &mut Simulator<'_>,
        groups: &mut &[[u8; GROUP]],
    ) -> Result<(), NoRoom> {
        if groups.is_empty() {
            return Ok(());
        }
        if self.pushes != simulator.pushes {
            self.pushes = simulator.pushes;
            self.clear();
        }
        if self.tiles.is_empty() {
            self.start(&simulator.grid.tuning)?;
        }
        let mut state = self.state_of(simulator.robot, &simulator.grid.tuning)?;
        loop {
            let before = groups.len();
            state = self.follow(state, groups);
            let tile = &self.tiles[usize::from(state)];
            simulator.robot = tile.index;
            if groups.len() < before {
                simulator.ledger.earn(GROUP * (before - groups.len()), self.surroundings);
                count_event!(simulator.grid.tuning, TableHit);
            }

            if groups.is_empty() || !simulator.ledger.has_credit() {
                return Ok(());
            }
            if tile.is_row_filled {
                count_event!(simulator.grid.tuning, PushInAGroup);
                return Ok(());
            }
            self.fill_row(state, simulator)?;
        }
    }

    /// The hot loop. It takes groups until one leads [`NOWHERE`], and gives the state before that.
    #[inline(never)]
    #[expect(clippy::cast_possible_truncation, reason = "`state` is only ever set from a `State`")]
    fn follow(&self, state: State, groups: &mut &[[u8; GROUP]]) -> State {
        let entries = self.rows.as_flattened();
        // If the compiler could tell that the state has 16 bits, it would keep it so, and widen it
        // anew for each group. That would add a cycle to the way from one state to the next.
        let mut state = black_box(usize::from(state));
        let mut rest = *groups;
        while let [group, later @ ..] = rest {
            let values = PLACE_VALUES.iter().zip(group);
            let place = values.map(|(values, &byte)| usize::from(values[usize::from(byte)])).sum();
            // Each state waits for the one before, so the way from one to the next must be short.
            // The group's place does not wait for any state, so it is added first: in these shifted
            // rows, the group's entry is the first of each.
            let (shifted_rows, _) = entries[place..].as_chunks::<ROW>();
            match shifted_rows.get(state) {
                None | Some([NOWHERE, ..]) => break,
                Some(&[next, ..]) => state = next.into(),
            }
            rest = later;
        }
        *groups = rest;
        state as State
    }

    /// Fills a whole row at once, from the exits of the tiles within two moves. To fill each entry
    /// only when it is needed would cost a mispredicted branch for each.
    fn fill_row(&mut self, state: State, simulator: &mut Simulator<'_>) -> Result<(), NoRoom> {
        let mut row = [NOWHERE; ROW];
        let mut pieces = row.as_chunks_mut::<DIGITS>().0.iter_mut();
        for after_one in self.exits(state, simulator)? {
            for (after_two, piece) in self.exits(after_one, simulator)?.into_iter().zip(&mut pieces)
            {
                *piece = self.exits(after_two, simulator)?;
            }
        }
        self.rows[usize::from(state)] = row;
        self.tiles[usize::from(state)].is_row_filled = true;
        simulator.ledger.pay(1);
        Ok(())
    }

    #[inline(always)]
    fn exits(&mut self, state: State, simulator: &mut Simulator<'_>) -> Result<Exits, NoRoom> {
        let known = self.tiles[usize::from(state)].exits;
        known.map_or_else(|| self.explore(state, simulator), Ok)
    }

    /// Finds out where each single move leads from a tile.
    #[inline(never)]
    fn explore(&mut self, state: State, simulator: &mut Simulator<'_>) -> Result<Exits, NoRoom> {
        let index = self.tiles[usize::from(state)].index;
        // A separator leaves the robot where it is, and so does a blocked move.
        let mut exits = [state; DIGITS];
        let mut tasks = 1;
        for direction in Move::ALL {
            let way = Ray::ahead_of(index, simulator.grid.layout.delta(direction));
            let exit = &mut exits[direction as usize];
            if simulator.grid.is_floor(way.first) {
                *exit = self.state_of(way.first, &simulator.grid.tuning)?;
            } else if simulator.grid.holds_box(way.first) {
                let search = simulator.search(way);
                tasks += 1 + search.words / WORDS_A_TASK;
                if search.free {
                    *exit = NOWHERE;
                }
            }
            self.surroundings.exits += 1;
            self.surroundings.blocked_exits += u32::from(*exit == state);
        }
        simulator.ledger.pay(tasks);
        self.tiles[usize::from(state)].exits = Some(exits);
        Ok(exits)
    }

    /// The state of the tile at `index`, which is made if need be.
    #[inline(always)]
    fn state_of(&mut self, index: usize, tuning: &Tuning) -> Result<State, NoRoom> {
        let hash =
            ((index as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - HASH_BITS)) as usize;
        let last_made = self.tiles.get(usize::from(self.by_hash[hash]));
        if last_made.is_none_or(|tile| tile.index != index) {
            let tile = KnownTile { index, exits: None, is_row_filled: false };
            self.by_hash[hash] = self.make_state(tile, tuning)?;
        }
        Ok(self.by_hash[hash])
    }

    /// Every state is made here, so this is where the table's size is limited.
    #[inline(always)]
    fn make_state(&mut self, tile: KnownTile, tuning: &Tuning) -> Result<State, NoRoom> {
        let state = State::try_from(self.tiles.len()).or(Err(NoRoom))?;
        if self.tiles.len() > tuning.table_tiles {
            return Err(NoRoom);
        }
        self.tiles.try_reserve(1).or(Err(NoRoom))?;
        self.rows.try_reserve(1).or(Err(NoRoom))?;
        self.tiles.push(tile);
        self.rows.push([NOWHERE; ROW]);
        Ok(state)
    }

    /// Gives an empty table its spare row, and the state [`NOWHERE`], which no move leads out of.
    fn start(&mut self, tuning: &Tuning) -> Result<(), NoRoom> {
        if self.by_hash.is_empty() {
            self.by_hash = bytemuck::try_zeroed_vec(1 << HASH_BITS).or(Err(NoRoom))?;
        }
        self.rows.try_reserve(1).or(Err(NoRoom))?;
        self.rows.push([NOWHERE; ROW]);
        let exits = Some([NOWHERE; DIGITS]);
        self.make_state(KnownTile { index: usize::MAX, exits, is_row_filled: true }, tuning)?;
        Ok(())
    }

    /// Forgets every state. `by_hash` can stay, since what it says is always checked.
    fn clear(&mut self) {
        self.tiles.clear();
        self.rows.clear();
        self.surroundings = Surroundings::default();
    }
}
