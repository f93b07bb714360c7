//! The flags for a contest's limits. Each command has its own `--max-n`, since the ranges differ.

use pursuit::check::Bounds;

#[derive(clap::Args, Debug)]
pub struct BoundsArgs {
    /// The most edges in a case [default: one for every ordered pair of vertices]
    #[arg(long, value_name = "M", value_parser = super::count::<u64>(1..=u64::MAX))]
    pub max_m: Option<u64>,

    /// The most cases in an input [default: 30]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u32).range(1..))]
    pub max_cases: Option<u32>,

    /// The most vertices in all cases of an input together [default: no limit]
    #[arg(long, value_name = "S", value_parser = super::count::<u64>(2..=u64::MAX))]
    pub max_sum_n: Option<u64>,

    /// The most edges in all cases of an input together [default: no limit]
    #[arg(long, value_name = "S", value_parser = super::count::<u64>(1..=u64::MAX))]
    pub max_sum_m: Option<u64>,

    /// 1 if every case must have an edge [default: 0]
    #[arg(long, value_name = "M", value_parser = clap::value_parser!(u64).range(0..=1))]
    pub min_m: Option<u64>,
}

impl BoundsArgs {
    /// What is not given is as in the contest.
    pub fn with_vertices(&self, max_n: Option<u32>) -> Bounds {
        let mut bounds = Bounds::default();
        bounds.max_vertices = max_n.unwrap_or(bounds.max_vertices);
        bounds.max_edges = self.max_m;
        bounds.max_cases = self.max_cases.unwrap_or(bounds.max_cases);
        bounds.max_total_vertices = self.max_sum_n;
        bounds.max_total_edges = self.max_sum_m;
        bounds.needs_an_edge = self.min_m == Some(1);
        bounds
    }
}
