//! What an answer rests on, which is all that the verifier is given.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::decomposition::Decomposition;
use super::part::Part;
use super::verdicts::Verdicts;
use crate::argument::{Proof, Totals};
use crate::bits::VertexSet;
use crate::engine::Winners;
use crate::{Method, Vertex};

#[derive(Clone)]
pub(super) enum Basis {
    /// An argument about one start.
    Proof(Arc<Proof>),
    /// Folds that collapse every component, and so give the counts.
    Folds(Arc<Totals>),
    Part(Arc<SolvedPart>),
    Row(Arc<SolvedSlice>),
    Column(Arc<SolvedSlice>),
    /// All rows of Bob's endless vertices, and the table of the others if there are any.
    Pieces(Arc<Decomposition>, Option<Arc<SolvedPart>>),
    Table(Verdicts),
    /// Each start of a slice has a basis of its own.
    EachStart,
}

impl Basis {
    pub(super) fn method(&self) -> Method {
        match self {
            Self::Proof(proof) => proof.method(),
            Self::Folds(_) => Method::Folds,
            Self::Part(_) | Self::EachStart => Method::Cut,
            Self::Row(_) | Self::Column(_) | Self::Pieces(..) => Method::Pieces,
            Self::Table(table) => table.method,
        }
    }
}

/// The table of a part that no token can leave.
pub(super) struct SolvedPart {
    pub(super) part: Part,
    pub(super) table: Winners,
    pub(super) is_checked: AtomicBool,
}

/// A row or a column from the pieces.
pub(super) struct SolvedSlice {
    pub(super) pieces: Arc<Decomposition>,
    /// Bob's vertex in a row, and Alice's in a column.
    pub(super) vertex: Vertex,
    /// The other player's vertices with which Bob loses, by turn.
    pub(super) lost: [VertexSet; 2],
    pub(super) is_checked: AtomicBool,
}
