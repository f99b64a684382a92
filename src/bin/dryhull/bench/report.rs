//! The figures, as text, as Markdown or as JSON.

use std::collections::HashSet;
use std::fmt;

use serde::Serialize;

use super::cases::Case;
use super::timing::{Spread, Timing};

#[derive(Serialize)]
pub struct Report {
    pub device: String,
    pub driver: String,
    /// What the milliseconds are.
    pub clock: &'static str,
    pub tables: Vec<Table>,
}

/// Variants that ran interleaved. Ratios are to the first.
#[derive(Serialize)]
pub struct Table {
    pub measure: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub case: Option<Case>,
    /// The time that the one line adds, over the time that the better baseline adds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub added_over_baseline: Option<f64>,
    /// If the loop was left out, about how long one frame of it would take.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loop_forecast_seconds: Option<f64>,
    pub rows: Vec<Row>,
}

#[derive(Serialize)]
pub struct Row {
    pub name: String,
    #[serde(flatten)]
    pub timing: Timing,
    /// The CPU's time to update and record.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub record_milliseconds: Option<Spread>,
    #[serde(flatten)]
    pub score: Option<Score>,
}

/// Wrong pixels, by the ray-cast reference.
#[derive(Clone, Copy, Serialize)]
pub struct Score {
    pub leaks: usize,
    pub holes: usize,
}

impl Table {
    pub fn new(measure: &'static str, rows: impl Iterator<Item = Row>) -> Self {
        Self { measure, case: None, added_over_baseline: None, loop_forecast_seconds: None, rows: rows.collect() }
    }
}

impl Row {
    pub fn new(name: impl Into<String>, timing: Timing) -> Self {
        Self { name: name.into(), timing, record_milliseconds: None, score: None }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "{}, {}", self.device, self.driver)?;
        write!(formatter, "Medians of {}, with their quartiles in brackets.", self.clock)?;
        self.tables.iter().try_for_each(|table| write!(formatter, "\n\n{table}"))
    }
}

/// The medians alone. Each measure that has cases is one table with a row for each case, and the rest share the last.
#[derive(Serialize)]
pub struct Markdown(pub Report);

impl fmt::Display for Markdown {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Report { device, driver, clock, tables } = &self.0;
        let head = |out: &mut fmt::Formatter, cells: &[&str]| {
            write!(out, "\n\n| {} |\n|{}", cells.join(" | "), "---|".repeat(cells.len()))
        };
        write!(out, "Medians of {clock} on {device}, {driver}.")?;
        let (with_case, others): (Vec<_>, Vec<_>) = tables.iter().partition(|table| table.case.is_some());
        for measure in distinct(with_case.iter().map(|table| table.measure)) {
            let tables = with_case.iter().filter(|table| table.measure == measure);
            let names = distinct(tables.clone().flat_map(|table| &table.rows[1..]).map(|row| row.name.as_str()));
            head(out, &[&[measure, "none, ms"][..], &names].concat())?;
            for (case, rows) in tables.filter_map(|table| Some((table.case?, &table.rows))) {
                write!(out, "\n| {case} | {:.1} |", rows[0].timing.milliseconds.median)?;
                for name in &names {
                    match rows.iter().find(|row| row.name == *name) {
                        Some(Row { timing, score, .. }) => {
                            let wrong = score.map(|it| it.leaks + it.holes).filter(|&wrong| wrong > 0);
                            let wrong = wrong.map(|wrong| format!(" ({wrong})")).unwrap_or_default();
                            write!(out, " {:.2}{wrong} |", timing.ratio.median)
                        }
                        None => write!(out, " left out |"),
                    }?;
                }
            }
        }
        if !others.is_empty() {
            head(out, &["on the CPU", "ms"])?;
        }
        others.iter().try_for_each(|table| {
            let times = table.rows.iter().map(|row| format!("{}: {:.3}", row.name, row.timing.milliseconds.median));
            write!(out, "\n| {} | {} |", table.measure, Vec::from_iter(times).join("; "))
        })
    }
}

/// Each name once, in the order in which they first come.
fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    names.filter(|name| seen.insert(*name)).collect()
}

impl fmt::Display for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.measure)?;
        if let Some(case) = self.case {
            write!(formatter, ": {case}")?;
        }
        write!(formatter, "\n{:18}{:>5}{:>28}{:>26}", "", "runs", "ms", "ratio")?;
        if self.rows.iter().any(|row| row.score.is_some()) {
            write!(formatter, "{:>11}{:>7}{:>7}", "record ms", "leaks", "holes")?;
        }
        for Row { name, timing, record_milliseconds, score } in &self.rows {
            write!(formatter, "\n  {name:16}{:>5}{:>28}{:>26}", timing.runs, timing.milliseconds, timing.ratio)?;
            if let (Some(record), Some(Score { leaks, holes })) = (record_milliseconds, score) {
                write!(formatter, "{:>11.3}{leaks:>7}{holes:>7}", record.median)?;
            }
        }
        if let Some(seconds) = self.loop_forecast_seconds {
            write!(formatter, "\n  loop is left out: a trial with a few boats forecasts {seconds:.0} s a frame")?;
        }
        match self.added_over_baseline {
            Some(share) => write!(formatter, "\n  the one line adds {share:.2} of what the better baseline adds"),
            None => Ok(()),
        }
    }
}

impl fmt::Display for Spread {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { low, median, high } = self;
        let digits = (3.0 - median.max(1.0).log10().floor()).max(0.0) as usize;
        formatter.pad(&format!("{median:.digits$} ({low:.digits$}-{high:.digits$})"))
    }
}
