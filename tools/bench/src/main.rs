//! Times fourfold beside other libraries.

mod bindings;
mod case;
mod chart;
mod inputs;
mod options;
mod output;
mod report;
mod scaling;
mod subjects;
mod timing;
mod worker;

use std::io::{self, Write};
use std::process::ExitCode;
use std::{env, fs};

use clap::Parser;
use serde_json::{Value, json};

use case::Case;
use options::Options;
use report::Report;
use subjects::Presence;
use timing::{Times, median};

type Result<T = (), E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

fn main() -> ExitCode {
    match run(&Options::parse()).and_then(|text| Ok(io::stdout().write_all(text.as_bytes())?)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Gives the text to print.
fn run(options: &Options) -> Result<String> {
    let scaling = !options.scaling.is_empty();
    if let Some(number) = options.worker {
        let figures = if scaling { scaling::work(options, number) } else { work(options) };
        return Ok(figures?.to_string());
    }
    if cfg!(debug_assertions) {
        eprintln!("warning: this is a debug build; for figures that mean something, add --release");
    }
    let (libraries, (results, tables)) = if scaling {
        (Vec::new(), scaling::run(options)?)
    } else {
        let suite = subjects::suite(options)?;
        (suite.libraries(), compare(options, &subjects::cases(options, &*suite)?)?)
    };
    let cpu = cpu_name();
    Ok(if options.json {
        let entry = |(name, found): &Presence| json!({ "name": name, "version": found.as_ref().ok(), "missing": found.as_ref().err() });
        let libraries: Value = libraries.iter().map(entry).collect();
        format!("{:#}\n", json!({ "cpu": cpu, "libraries": libraries, "results": results }))
    } else {
        let line = |(name, found): Presence| {
            format!("{name}: {}\n", found.unwrap_or_else(|cause| format!("missing ({cause})")))
        };
        format!("CPU: {cpu}\n{}{tables}", libraries.into_iter().map(line).collect::<String>())
    })
}

/// One process's warm and cold figure for each case. The warm one is from its fastest block: on a shared host, other
/// work slows whole blocks by a third or more, and never speeds one up.
fn work(options: &Options) -> Result<Value> {
    let suite = subjects::suite(options)?;
    let figures = |times: &Times| json!([times.warm.iter().copied().reduce(f64::min), median(&times.cold)]);
    Ok(timing::measure(&subjects::cases(options, &*suite)?, options).iter().map(figures).collect())
}

/// Checks the cases, has them timed, and gives the figures as JSON and as tables.
fn compare(options: &Options, cases: &[Case]) -> Result<(Value, String)> {
    if cases.is_empty() {
        return Err("these filters leave nothing to time".into());
    }
    eprintln!("checking the results of {} cases", cases.len());
    case::check(cases, options.items.get())?;

    let mut figures: Vec<_> = cases.iter().map(|case| (case.label, Times::default())).collect();
    let processes = options.processes.get();
    for number in 0..processes {
        let own: Vec<(f64, Option<f64>)> = serde_json::from_value(worker::spawn(number, processes)?)?;
        for ((_, times), (warm, cold)) in figures.iter_mut().zip(own) {
            times.warm.push(warm);
            times.cold.extend(cold);
        }
    }
    let report = Report { options, figures };
    if let Some(path) = &options.chart {
        fs::write(path, chart::draw(&report, &cpu_name())).map_err(|error| format!("{}: {error}", path.display()))?;
    }
    Ok((report.json(), report.markdown()))
}

fn cpu_name() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |name| {
        info.lines().filter_map(|line| line.split_once(':')).find(|(key, _)| key.trim() == name).map(|(_, v)| v.trim())
    };
    // A virtual machine often hides the product name, but not the family and model.
    match (field("model name"), field("cpu family").zip(field("model"))) {
        (Some(name), Some((family, model))) => format!("{name} (family {family}, model {model})"),
        (name, _) => name.unwrap_or(env::consts::ARCH).into(),
    }
}
