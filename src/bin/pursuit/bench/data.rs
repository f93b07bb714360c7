//! The results of a benchmark for other programs: JSON and CSV.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};
use sysinfo::{CpuRefreshKind, System};

use super::measure::{Bench, Results, Row};
use super::timing::{Dropout, status};
use crate::console::{counted, csv_cell};
use crate::json::json_line;
use crate::shared::Result;

const COLUMNS: [&str; 22] = [
    "family",
    "vertices",
    "edges",
    "engine",
    "status",
    "runs",
    "median_seconds",
    "min_seconds",
    "max_seconds",
    "spread",
    "peak_memory_bytes",
    "speedup_over_matrix",
    "speedup_over_queue",
    "threads",
    "seed",
    "timed",
    "options",
    "speedup_over_fewest_threads",
    "efficiency",
    "cases",
    "max_vertices",
    "max_edges",
];

/// What it takes to repeat a benchmark, or to tell two apart.
#[derive(Serialize)]
pub(super) struct Setting {
    version: &'static str,
    processor: String,
    cores: usize,
    seed: Option<u64>,
    allow_pass: bool,
    timeout_seconds: f64,
}

impl Setting {
    pub(super) fn of(bench: &Bench) -> Self {
        let brand = System::new().ok().and_then(|mut system| {
            system.refresh_cpu_list(CpuRefreshKind::nothing());
            Some(system.cpus().first()?.brand().trim().to_owned()).filter(|brand| !brand.is_empty())
        });
        Self {
            version: env!("CARGO_PKG_VERSION"),
            processor: brand.unwrap_or_else(|| std::env::consts::ARCH.to_owned()),
            cores: std::thread::available_parallelism().map_or(1, usize::from),
            seed: bench.seed,
            allow_pass: bench.allow_pass,
            timeout_seconds: bench.limits.timeout.as_secs_f64(),
        }
    }
}

impl std::fmt::Display for Setting {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "pursuit {} on {}, {}",
            self.version,
            self.processor,
            counted(self.cores as u64, "core", "cores")
        )?;
        self.seed.iter().try_for_each(|seed| write!(f, "; seed {seed}"))?;
        f.write_str(if self.allow_pass { "; with passing" } else { "" })
    }
}

/// The values of a row, in the order of `COLUMNS`.
fn cells(row: &Row, bench: &Bench) -> [Value; COLUMNS.len()] {
    let (entrant, timing) = (&bench.entrants[row.entrant], row.timing.as_ref().ok());
    let seconds = |share| timing.map(|timing| timing.quantile(share));
    [
        json!(row.source.name),
        json!(row.size.vertices),
        json!(row.size.edges),
        json!(entrant.name),
        json!(status(&row.timing)),
        json!(timing.map(|timing| timing.seconds.len())),
        json!(seconds(0.5)),
        json!(seconds(0.0)),
        json!(seconds(1.0)),
        json!(timing.map(|timing| timing.spread())),
        json!(timing.map(|timing| timing.peak_memory).filter(|&bytes| bytes > 0)),
        json!(row.speed_ups[0]),
        json!(row.speed_ups[1]),
        json!(entrant.threads),
        json!(bench.seed),
        json!(row.timed),
        json!(Some(&row.source.options).filter(|options| !options.is_empty())),
        json!(row.speed_ups[2]),
        json!(row.efficiency),
        json!(row.size.cases),
        json!(row.size.max_vertices),
        json!(row.size.max_edges),
    ]
}

pub(super) fn write_csv(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", COLUMNS.join(","))?;
    for row in &results.rows {
        let cell = |(column, value): (&&str, Value)| match value {
            Value::Null => String::new(),
            Value::String(text) => csv_cell(&text),
            _ if let Some(number) = value.as_f64().filter(|_| value.is_f64()) => {
                format!(
                    "{number:.digits$}",
                    digits = if column.ends_with("seconds") { 9 } else { 3 }
                )
            }
            whole => whole.to_string(),
        };
        let cells: Vec<_> = COLUMNS.iter().zip(cells(row, results.bench)).map(cell).collect();
        writeln!(out, "{}", cells.join(","))?;
    }
    Ok(())
}

pub(super) fn write_json(results: &Results, out: &mut dyn Write) -> Result<()> {
    #[derive(Serialize)]
    struct Report {
        #[serde(flatten)]
        setting: Setting,
        rows: Vec<Value>,
        curves: Vec<Value>,
    }
    let row = |row: &Row| {
        let detail =
            if let Err(Dropout::Fault(fault)) = &row.timing { Some(&fault.detail) } else { None };
        Value::from_iter(
            COLUMNS.into_iter().zip(cells(row, results.bench)).chain([("detail", json!(detail))]),
        )
    };
    let curves = results.plan.iter().enumerate().flat_map(|(place, series)| {
        results.curves(place).into_iter().map(|curve| {
            let (compared_at, speedup) = curve.lead_over_matrix().unzip();
            json!({
                "series": series.name,
                "engine": curve.entrant.name,
                "threads": curve.entrant.threads,
                "against": if series.is_by_edges { "edges" } else { "vertices" },
                "exponent": curve.exponent(),
                "largest_answered": curve.reach(),
                "speedup_over_matrix": speedup,
                "compared_at": compared_at,
            })
        })
    });
    let (setting, rows) = (Setting::of(results.bench), results.rows.iter().map(row).collect());
    json_line(out, &Report { setting, rows, curves: curves.collect() })
}
