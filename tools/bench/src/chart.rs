//! The protocols' figures as a bar chart in SVG.

use crate::case::{Label, Operation, Subject};
use crate::report::Report;
use crate::timing::median;

const PANELS: [(Operation, &str); 3] =
    [(Operation::Agree, "Key agreement"), (Operation::Sign, "Signing"), (Operation::VerifyCompatible, "Verification")];
/// In pixels: the room for a name, the longest bar, and a row.
const NAMES: f64 = 132.0;
const LONGEST: f64 = 128.0;
const ROW: usize = 22;
const PANEL: f64 = NAMES + LONGEST + 36.0;

struct Bar {
    name: String,
    colour: &'static str,
    /// Thousands a second.
    rate: f64,
}

/// Those of our best backend and of the peers on one thread, the fastest first.
fn bars(report: &Report, operation: Operation) -> Vec<Bar> {
    let bar = |label: &Label, nanoseconds: f64| {
        let (name, colour) = match label.subject {
            Subject::Fourfold(backend) if backend != report.options.best_backend() => return None,
            Subject::DropIn => return None,
            Subject::Fourfold(_) => ("fourfold".into(), "#0b62c4"),
            Subject::FourQlib => (label.subject.to_string(), "#d9822b"),
            other => (other.to_string(), "#98a1ab"),
        };
        Some(Bar { name: name + label.batch.map_or("", |_| ", batch"), colour, rate: 1e6 / nanoseconds })
    };
    let figures = report.figures.iter().filter(|(label, _)| label.operation == operation && label.threads == 1);
    let mut bars: Vec<_> = figures.filter_map(|(label, times)| bar(label, median(&times.warm)?)).collect();
    bars.sort_by(|a, b| b.rate.total_cmp(&a.rate));
    bars
}

fn text(x: f64, y: usize, attributes: &str, content: &str) -> String {
    let content = content.replace('&', "&amp;").replace('<', "&lt;");
    format!("<text x='{x:.0}' y='{y}'{attributes}>{content}</text>\n")
}

pub fn draw(report: &Report, cpu: &str) -> String {
    let panels = PANELS.map(|(operation, title)| (title, bars(report, operation)));
    let panels: Vec<_> = panels.iter().filter(|(_, bars)| !bars.is_empty()).collect();
    let (width, rows) = (PANELS.len() as f64 * PANEL + 12.0, panels.iter().map(|(_, bars)| bars.len()).max());
    let height = 92 + ROW * rows.unwrap_or(0);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' width='{width}' height='{height}' \
         font-family='Helvetica, Arial, sans-serif' font-size='12' fill='#1f2328'>\n\
         <rect width='100%' height='100%' rx='6' fill='white'/>\n"
    );
    svg += &text(12.0, 22, " font-size='15' font-weight='bold'", "Thousands of operations a second, on one thread");
    let backend = report.options.best_backend();
    svg += &text(12.0, 40, " fill='#59636e'", &format!("{cpu}, backend {backend}. Grey bars are on other curves."));
    for (number, (title, bars)) in panels.iter().enumerate() {
        let x = 12.0 + number as f64 * PANEL + NAMES;
        svg += &text(x, 70, " font-size='13' font-weight='bold'", title);
        for (row, bar) in bars.iter().enumerate() {
            let (y, length) = (80 + ROW * row, LONGEST * bar.rate / bars[0].rate);
            svg += &text(x - 6.0, y + 12, " text-anchor='end'", &bar.name);
            svg += &format!("<rect x='{x}' y='{y}' width='{length:.1}' height='16' fill='{}'/>\n", bar.colour);
            svg += &text(x + length + 4.0, y + 12, "", &format!("{:.0}", bar.rate));
        }
    }
    svg + "</svg>\n"
}

#[test]
fn bars_are_as_long_as_their_rates() {
    use clap::Parser;

    let options = crate::options::Options::parse_from(["bench", "--backend=portable"]);
    let ours = Label::new(Operation::Sign, Subject::Fourfold(options.best_backend()));
    let figures = [
        (Label { subject: Subject::FourQlib, ..ours }, 8e3),
        (ours.batch(64), 2e3),
        (Label { threads: 2, ..ours.batch(64) }, 1e3),
    ];
    let figures = figures.map(|(label, ns)| (label, crate::timing::Times { warm: vec![ns], cold: Vec::new() }));
    let svg = draw(&Report { options: &options, figures: figures.into() }, "A <CPU>");
    let lengths: Vec<_> =
        svg.lines().filter(|line| line.starts_with("<rect x")).map(|l| l.split('\'').nth(5)).collect();
    assert_eq!(lengths, [Some("128.0"), Some("32.0")]);
    assert!([">fourfold, batch<", ">500<", ">125<", "A &lt;CPU>"].iter().all(|part| svg.contains(part)));
}
