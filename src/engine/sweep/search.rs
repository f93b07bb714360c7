//! The loop over levels, from the seed to the last frontier.

use std::ops::ControlFlow;

use super::step::{Scheduler, StripStep};
use super::storage::{Band, Collector, Frontier, Line, State};
use super::{Board, Observer};
use crate::Vertex;
use crate::engine::Job;
use crate::engine::tuning::REPORT_EVERY;
use crate::error::Result;
use crate::memory::List;

/// Runs levels until no state is new. Returns the bands, which are none
/// if everything is lost, and the counts of lost states with Bob and with Alice to move.
///
/// Frontiers take turns in a ring. A level is two plies, so games of odd and of even length would
/// share their levels in a ring of two. In a ring of three they alternate, and levels count plies.
pub(super) fn sweep<const RING: usize>(
    board: &Board,
    job: &Job,
    mut observer: Option<&mut (dyn Observer + '_)>,
) -> Result<(List<Band>, [u64; 2])> {
    let partition = board.layout.bands;
    let mut bands = board.budget.with_capacity(partition.count())?;
    for band in 0..partition.count() {
        bands.push(Band::new(partition.first(band), &board.budget)?)?;
    }
    // While she walks to a lost column, he could leave by an exit.
    let may_stop = board.tuning.stops_early && observer.is_none() && board.sides.exits.is_none();
    let mut scheduler = Scheduler::new(board, may_stop)?;
    let mut strip_step = StripStep::new(board)?;
    let mut frontiers = (0..RING).map(|_| Frontier::new(board)).collect::<Result<Vec<_>>>()?;
    let mut slots = frontiers.iter_mut();
    // The first is read and the last is written.
    let mut ring: [_; RING] = std::array::from_fn(|_| slots.next().expect("one for each place"));
    seed(board, ring[RING - 2])?;
    ring[0].diagonal.alices_turn = true;

    observer.iter_mut().try_for_each(|observer| observer.begin(board))?;
    let focus = observer.as_ref().map(|own| own.focus(board)).transpose()?.unwrap_or_default();
    let mut show = |level, found: &Frontier| match &mut observer {
        Some(observer) if found.may_show(&focus, board) => {
            observer.level(level, found, &focus, board)
        }
        _ => Ok(ControlFlow::Continue(())),
    };
    let mut flow = show(0, ring[RING - 2])?;
    let (mut level, mut trapped) = (0, ring[RING - 2].load(board).states);
    let (mut total, mut next_report) = (0u64, REPORT_EVERY);
    while flow.is_continue() && !ring[..RING - 1].iter().all(|frontier| frontier.is_empty()) {
        let [frontier, .., next] = &mut ring[..] else { unreachable!("a ring has two places") };
        total = total.saturating_add(frontier.load(board).arrivals);

        // Both half-moves: tasks take the states and tiles of each panel, and one thread the strips.
        frontier.choose_form(board)?;
        if frontier.needs_tasks() && scheduler.parallel_level(board, &mut bands, frontier, next)? {
            return Ok((board.budget.list(), [(board.vertices() as u64).pow(2); 2]));
        }
        strip_step.run(board, &mut bands, frontier.strips(board), next)?;
        frontier.clear(board);

        level += 1;
        trapped += next.load(board).states;
        flow = show(level, next)?;
        if total >= next_report {
            next_report = total.saturating_add(REPORT_EVERY);
            job.report(level, trapped)?;
        }
        (1..RING).for_each(|place| ring.swap(place - 1, place));
    }
    let [bobs_turn, alices_turn] = board.layout.outlast.counts;
    let stored: u64 = bands.iter().map(Band::len).sum();
    Ok((bands, [bobs_turn + trapped, alices_turn + stored]))
}

/// Fills the first frontier: Bob is caught or stuck, unless that counts as outlasted.
fn seed(board: &Board, frontier: &mut Frontier) -> Result<()> {
    frontier.diagonal.bobs_turn = true;
    let (blocks, budget) = (board.layout.blocks, &board.budget);
    let is_stuck = |&bob: &u32| {
        board.sides.bob.forward.degree(bob) == 0
            && board.layout.outlast.is_endless(bob)
            && !board.sides.is_exit(Vertex(bob))
    };
    // Each block takes the form that is smaller.
    let (mut singles, mut lines, mut bytes) = (budget.list(), budget.list(), 0);
    for block in 0..blocks.count() {
        let (mut line, mut bobs) = (Line::EMPTY, blocks.members(block).filter(is_stuck));
        bobs.clone().for_each(|bob| line.set(blocks.offset(bob)));
        if 4 * line.count() <= size_of::<Line>() as u64 {
            bobs.try_for_each(|bob| singles.push(bob))?;
        } else {
            lines.push((block, line))?;
            bytes += if line.count() < blocks.size() as u64 { size_of::<Line>() } else { 8 };
        }
    }
    bytes += size_of_val(&*singles);
    // They are copied for every vertex. If that cannot fit, say so before filling memory.
    budget.ensure(bytes as u64 * board.vertices() as u64)?;
    board.job.spend(bytes as u64 * board.vertices() as u64)?;
    let mut collector = Collector::new(board)?;
    for panel in 0..if bytes == 0 { 0 } else { board.panels.count() } {
        for alice in board.panels.members(panel) {
            for &bob in singles.iter().filter(|&&bob| bob != alice) {
                collector.push_state(State { alice, bob })?;
            }
            for &(block, mut line) in lines.iter() {
                collector.push_line(alice, block, &mut line, board)?;
            }
        }
        frontier.add_panel(panel, &mut collector, board)?;
    }
    Ok(())
}
