//! The rows of a piece with a cycle: a search backwards from its diagonal, with a bit for each member
//! in each column that it touches.

use super::below::{Below, Show};
use super::row::{Row, Trunk};
use super::tuning::SEARCH_STEP;
use crate::error::Result;
use crate::memory::{Budget, List};

/// Marks a move that leaves the piece. The others are places among its members.
const EXIT: u32 = 1 << 31;

/// One thread's working memory for this.
pub(super) struct Search {
    /// The moves of each member, those inside first, and the members that have a move to each.
    moves: Lists,
    sources: Lists,
    /// For each vertex of Alice's, its place among the columns from 1, or 0.
    places: List<u32>,
    /// For each column: how many members are lost on his turn, and then which are on hers.
    columns: List<u64>,
    /// The lost states as `[member, alice]`, by turn. Those on his turn are the queue.
    lost: [List<[u32; 2]>; 2],
    /// Their vertices of Alice's, by member.
    rows: [Lists; 2],
}

/// A list for each member.
struct Lists {
    starts: List<usize>,
    items: List<u32>,
}

enum Finding {
    Done,
    /// Bob loses on every member against a vertex that all of the trunk can reach.
    LostColumn,
    OutOfSteps,
}

impl Search {
    pub(super) fn new(vertices: usize, budget: &Budget) -> Result<Self> {
        let lists = || Lists { starts: budget.list(), items: budget.list() };
        Ok(Self {
            moves: lists(),
            sources: lists(),
            places: budget.zeroed(vertices)?,
            columns: budget.list(),
            lost: [budget.list(), budget.list()],
            rows: [lists(), lists()],
        })
    }

    /// Shows the rows of each member, unless that takes over `steps`. Returns the steps that it took.
    pub(super) fn solve(
        &mut self,
        members: &[u32],
        below: &Below,
        steps: u64,
        show: Show,
    ) -> Result<u64> {
        let mut used = 0;
        let hoped = below.pieces.trunk.as_ref();
        let hoped = self.list_moves(members, below)?.then_some(hoped).flatten();
        let (mut trunk, mut finding) =
            (None, self.run(members, below, None, hoped, steps, &mut used)?);
        if let Finding::LostColumn = finding {
            (trunk, finding) = (hoped, self.run(members, below, hoped, None, steps, &mut used)?);
        }
        if let Finding::OutOfSteps = finding {
            return Ok(used);
        }
        for (rows, lost) in self.rows.iter_mut().zip(&self.lost) {
            rows.group(members.len(), lost)?;
            rows.starts.windows(2).for_each(|span| rows.items[span[0]..span[1]].sort_unstable());
        }
        for member in 0..members.len() {
            let row =
                |list| Row { trunk, list, count: <[u32]>::len(list) as u64, ..Row::default() };
            show(
                &members[member..=member],
                self.rows.each_ref().map(|rows| row(rows.of(member as u32))),
            )?;
        }
        Ok(used)
    }

    /// Returns whether every way out has the trunk in its row.
    fn list_moves(&mut self, members: &[u32], below: &Below) -> Result<bool> {
        let ([moves, sources], mut all_have_trunk) = (&mut self.lost, true);
        moves.clear();
        sources.clear();
        for (member, &bob) in (0..).zip(members) {
            let first = moves.len();
            for to in below.pieces.moves(bob) {
                if let Ok(place) = members.binary_search(&to) {
                    moves.push([member, place as u32])?;
                    sources.push([place as u32, member])?;
                } else {
                    moves.push([member, EXIT | to])?;
                    all_have_trunk = all_have_trunk && below.row(to).trunk.is_some();
                }
            }
            moves[first..].sort_unstable();
        }
        self.moves.group(members.len(), moves)?;
        self.sources.group(members.len(), sources)?;
        Ok(all_have_trunk)
    }

    /// Finds the lost states outside the columns of `known`, or stops at a lost column in the core of
    /// `hoped`. Each state with Bob to move is found once, when its last move inside is lost.
    fn run(
        &mut self,
        members: &[u32],
        below: &Below,
        known: Option<&Trunk>,
        hoped: Option<&Trunk>,
        steps: u64,
        used: &mut u64,
    ) -> Result<Finding> {
        let Self { moves, sources, places, columns, lost: [his, hers], .. } = self;
        let (width, backward) = (1 + members.len().div_ceil(64), &below.pieces.graph.backward);
        let is_open = |alice: u32| known.is_none_or(|trunk| !trunk.all.contains(alice));
        columns.clear();
        his.clear();
        hers.clear();
        for (member, &bob) in (0..).zip(members).filter(|&(_, &bob)| is_open(bob)) {
            his.push([member, bob])?;
        }
        let (mut next, mut finding) = (0, Finding::Done);
        'search: while let Some(&[member, to]) = his.get(next) {
            his.budget().tick(next)?;
            next += 1;
            *used += SEARCH_STEP * (1 + backward.degree(to) as u64);
            if *used > steps {
                finding = Finding::OutOfSteps;
                break;
            }
            // On the diagonal he is lost on her turn too.
            let caught = (to == members[member as usize]).then_some(&to);
            for &alice in caught.into_iter().chain(backward.of(to)).filter(|&&alice| is_open(alice))
            {
                let place = &mut places[alice as usize];
                if *place == 0 {
                    columns.resize(columns.len() + width, 0)?;
                    *place = (columns.len() / width) as u32;
                }
                let column = &mut columns[(*place as usize - 1) * width..][..width];
                let (count, lost) = column.split_first_mut().expect("a column has its count");
                let (word, bit) = (&mut lost[member as usize / 64], 1 << (member % 64));
                if std::mem::replace(word, *word | bit) & bit != 0 {
                    continue;
                }
                hers.push([member, alice])?;
                *count += u64::from(alice == members[member as usize]);
                let is_lost = |&to: &u32| match to & EXIT {
                    0 => lost[to as usize / 64] >> (to % 64) & 1 != 0,
                    _ => below.row(to & !EXIT).contains(alice),
                };
                *used += sources.of(member).len() as u64;
                for &from in sources.of(member) {
                    if members[from as usize] != alice && moves.of(from).iter().all(is_lost) {
                        his.push([from, alice])?;
                        *count += 1;
                    }
                }
                if *count == members.len() as u64
                    && hoped.is_some_and(|trunk| trunk.core.contains(alice))
                {
                    finding = Finding::LostColumn;
                    break 'search;
                }
            }
        }
        hers.iter().for_each(|&[_, alice]| places[alice as usize] = 0);
        Ok(finding)
    }
}

impl Lists {
    /// Makes these the lists of `pairs`, each of which is a member and an item. The items keep their order.
    fn group(&mut self, members: usize, pairs: &[[u32; 2]]) -> Result<()> {
        let Self { starts, items } = self;
        starts.clear();
        starts.resize(members + 1, 0)?;
        items.resize(pairs.len(), 0)?;
        pairs.iter().for_each(|&[member, _]| starts[member as usize] += 1);
        (0..members).for_each(|member| starts[member + 1] += starts[member]);
        for &[member, item] in pairs.iter().rev() {
            starts[member as usize] -= 1;
            items[starts[member as usize]] = item;
        }
        Ok(())
    }

    #[inline(always)]
    fn of(&self, member: u32) -> &[u32] {
        &self.items[self.starts[member as usize]..self.starts[member as usize + 1]]
    }
}
