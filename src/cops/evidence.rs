//! Why a graph has its cop number: a reason for each bound, and one game under best play.

use crate::{Position, Vertex};

/// What [`CopQuery::evidence`](super::CopQuery::evidence) asks for.
///
/// ```
/// use pursuit::{CopQuery, CopReason, Graph, Options};
///
/// let ring = Graph::from_edges(7, (0..7).map(|v| (v, (v + 1) % 7)))?;
/// let mut query = CopQuery::default();
/// (query.evidence, query.capture_time) = (true, true);
/// let evidence = pursuit::cops(&ring, &query, &Options::new())?.evidence.unwrap();
/// let whole = evidence.components[0];
/// assert_eq!((whole.lower, whole.upper), ((2, CopReason::Corners), (2, CopReason::Search)));
/// let last = evidence.line.last().unwrap();
/// assert!(evidence.line.len() == 3 && last.alice.contains(&last.bob));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CopEvidence {
    /// Their bounds add up to those of the graph.
    pub components: Vec<CopBounds>,
    /// The best starts, and then the position after each turn of the cops and the robber's reply. He is
    /// `bob`, and `alice` is the cops in his component. It is empty without a capture time above 0.
    pub line: Vec<Position<Vec<Vertex>>>,
}

/// The bounds on the cop number of one component. [`CopEvidence`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CopBounds {
    /// Its lowest vertex.
    pub first: Vertex,
    /// How many vertices it has.
    pub vertices: usize,
    /// How many are left after removing corners. They have the same cop number, and the reasons are about them.
    pub core: usize,
    /// Fewer cops than this lose, and why.
    pub lower: (u32, CopReason),
    /// This many win, and why.
    pub upper: (u32, CopReason),
}

/// What settles a bound on a cop number. [`CopEvidence`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CopReason {
    /// A component needs a cop.
    Trivial,
    /// One cop wins exactly where removing corners leaves one vertex (Nowakowski and Winkler, Quilliot).
    Corners,
    /// With no cycle of three or four edges, it takes as many cops as the least degree (Aigner and Fromme).
    Girth,
    /// The cops can start within one move of every vertex.
    Domination,
    /// A search of all positions.
    Search,
}

impl CopReason {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Trivial => "trivial",
            Self::Corners => "corners",
            Self::Girth => "girth",
            Self::Domination => "domination",
            Self::Search => "search",
        }
    }
}
