//! The figures of all processes, as JSON or as tables.

use serde_json::{Value, json};

use crate::case::{Label, Operation, Subject};
use crate::options::{Curve, Options};
use crate::timing::{PAUSE, Times, median};
use fourfold_bench::markdown::{count, microseconds, table};

pub struct Report<'a> {
    pub options: &'a Options,
    pub figures: Vec<(Label, Times)>,
}

#[derive(Clone, Copy)]
enum Heat {
    Warm,
    Cold,
}

fn multiple(theirs: f64, ours: f64) -> String {
    format!("{:.2}×", theirs / ours)
}

impl Report<'_> {
    fn time(&self, label: Label, heat: Heat) -> Option<f64> {
        let (_, times) = self.figures.iter().find(|(other, _)| *other == label)?;
        median(match heat {
            Heat::Warm => &times.warm,
            Heat::Cold => &times.cold,
        })
    }

    /// The library that our speed is given as a multiple of, and its name in JSON.
    fn baseline(&self) -> (Subject, &str) {
        match self.options.curve {
            Curve::Fourq => (Subject::FourQlib, "fourqlib"),
            Curve::Curve41417 => (Subject::Libsodium, "libsodium"),
        }
    }

    /// The baseline, if it was timed.
    fn timed_baseline(&self) -> Option<Subject> {
        self.labels().map(|label| label.subject).find(|&subject| subject == self.baseline().0)
    }

    fn baseline_time(&self, operation: Operation, heat: Heat) -> Option<f64> {
        self.time(Label::new(operation, self.baseline().0), heat)
    }

    fn labels(&self) -> impl Iterator<Item = Label> {
        self.figures.iter().map(|&(label, _)| label)
    }

    pub fn json(&self) -> Value {
        let (_, name) = self.baseline();
        let entry = |(label, times): &(Label, Times)| {
            let (library, backend) = match label.subject {
                Subject::Fourfold(backend) => ("fourfold".into(), Some(backend.name())),
                other => (other.to_string(), None),
            };
            let ratio = |heat| Some(self.baseline_time(label.operation, heat)? / self.time(*label, heat)?);
            json!({
                "op": label.operation.name(), "library": library, "backend": backend,
                "batch": label.items(), "threads": label.threads,
                "ns": median(&times.warm), format!("vs_{name}"): ratio(Heat::Warm), "ns_by_process": times.warm,
                "cold_ns": median(&times.cold), format!("cold_vs_{name}"): ratio(Heat::Cold),
                "cold_ns_by_process": times.cold,
            })
        };
        self.figures.iter().map(entry).collect()
    }

    pub fn markdown(&self) -> String {
        let Options { processes, rounds, block_ms, items, .. } = *self.options;
        let mut text = format!(
            "Microseconds per item, over {} different inputs. Each figure is the median of {processes} \
             process(es), and a warm one takes the fastest of {rounds} block(s) of at least {block_ms} ms from each.\n",
            count(items.get())
        );
        if self.options.curve == Curve::Curve41417 {
            text += "Keys are in ZRTP's format, unless a row names another.\n";
        }
        if let Some(baseline) = self.timed_baseline() {
            text += &format!("In brackets: speed as a multiple of {baseline}'s single call.\n");
        }
        text += &self.backends("Single calls", None, Heat::Warm);
        text += &self.backends(&format!("Cold calls, after {} ms of sleep", PAUSE.as_millis()), None, Heat::Cold);
        text += &self.backends(&format!("Batches of {}", count(items.get())), Some(items.get()), Heat::Warm);
        text + &self.multi_scalar() + &self.threads() + &self.drop_in() + &self.peers()
    }

    /// A row for each operation, and a column for the baseline and for each backend.
    fn backends(&self, title: &str, batch: Option<usize>, heat: Heat) -> String {
        let baseline = self.timed_baseline();
        let row = |operation: Operation| {
            let theirs = self.baseline_time(operation, heat);
            let mut row = vec![operation.title().to_string()];
            row.extend(baseline.map(|_| theirs.map(microseconds).unwrap_or_default()));
            for backend in self.options.backends() {
                let ours = self.time(Label { batch, ..Label::new(operation, Subject::Fourfold(backend)) }, heat)?;
                let ratio = theirs.map(|theirs| format!(" ({})", multiple(theirs, ours)));
                row.push(microseconds(ours) + &ratio.unwrap_or_default());
            }
            Some(row)
        };
        let mut header = vec!["Operation".to_string()];
        header.extend(baseline.map(|baseline| baseline.to_string()));
        header.extend(self.options.backends().map(|backend| format!("`{backend}`")));
        let operations = self.options.operations().filter(|&operation| operation != Operation::MultiMul);
        table(title, 1, &header, &operations.filter_map(row).collect::<Vec<_>>())
    }

    fn multi_scalar(&self) -> String {
        let best = self.options.best_backend();
        let row = |label: Label| Some(vec![count(label.items()), microseconds(self.time(label, Heat::Warm)?)]);
        let sums = self.labels().filter(|l| l.operation == Operation::MultiMul && l.subject == Subject::Fourfold(best));
        let rows: Vec<_> = sums.filter_map(row).collect();
        table("Multi-scalar multiplication, per term", 0, &["Terms", &format!("`{best}`")], &rows)
    }

    fn threads(&self) -> String {
        let row = |label: Label| {
            let (one, many) = (self.time(Label { threads: 1, ..label }, Heat::Warm)?, self.time(label, Heat::Warm)?);
            Some(vec![label.operation.title().into(), microseconds(one), microseconds(many), multiple(one, many)])
        };
        let rows: Vec<_> = self.labels().filter(|label| label.threads > 1).filter_map(row).collect();
        let header = ["Operation", "1 thread", &format!("{} threads", self.options.threads), "Gain"];
        table(&format!("Threads, on `{}`", self.options.best_backend()), 1, &header, &rows)
    }

    fn drop_in(&self) -> String {
        let row = |label: Label| {
            let (theirs, ours) = (self.baseline_time(label.operation, Heat::Warm)?, self.time(label, Heat::Warm)?);
            let both = format!("{} ({})", microseconds(ours), multiple(theirs, ours));
            Some(vec![label.operation.title().into(), microseconds(theirs), both])
        };
        let rows: Vec<_> = self.labels().filter(|label| label.subject == Subject::DropIn).filter_map(row).collect();
        table("The drop-in", 1, &["Operation", "FourQlib", "libFourQ"], &rows)
    }

    /// Each peer beside our call of the same kind and size.
    fn peers(&self) -> String {
        let best = self.options.best_backend();
        let row = |label: Label| {
            let size = label.batch.map(|items| format!(", {} at once", count(items))).unwrap_or_default();
            let mut row = vec![format!("{}{size}", label.operation.title()), label.subject.to_string()];
            for heat in [Heat::Warm, Heat::Cold] {
                let theirs = self.time(label, heat);
                let ours = self.time(Label { subject: Subject::Fourfold(best), ..label }, heat);
                let both = theirs.zip(ours).map(|(theirs, ours)| (microseconds(ours), multiple(theirs, ours)));
                row.push(theirs.map(microseconds).unwrap_or_default());
                row.push(both.map(|(ours, multiple)| format!("{ours} ({multiple})")).unwrap_or_default());
            }
            row
        };
        let peers = self.labels().filter(|label| matches!(label.subject, Subject::Miracl | Subject::Peer(_)));
        let rows: Vec<_> = peers.map(row).collect();
        let header =
            ["Operation", "Peer", "Peer's time", &format!("`{best}`"), "Peer, cold", &format!("`{best}`, cold")];
        table("Other libraries (in brackets: our speed as a multiple of the peer's)", 2, &header, &rows)
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[test]
    fn ratios_are_of_medians_and_like_stands_beside_like() {
        let options = Options::parse_from(["bench", "--fourqlib=any", "--backend=portable"]);
        let ours = Label::new(Operation::Sign, Subject::Fourfold(options.best_backend()));
        let times = |warm: &[f64], cold: &[f64]| Times { warm: warm.into(), cold: cold.into() };
        let figures = vec![
            (Label { subject: Subject::FourQlib, ..ours }, times(&[9000.0, 6000.0, 5000.0], &[9000.0])),
            (ours, times(&[3000.0], &[6000.0])),
            (ours.batch(4096), times(&[1000.0], &[])),
            (Label { threads: 2, ..ours.batch(4096) }, times(&[800.0], &[])),
            (Label { subject: Subject::Peer("other"), ..ours.batch(4096) }, times(&[7000.0], &[])),
        ];
        let report = Report { options: &options, figures };
        let text = report.markdown().replace(' ', "");
        assert_eq!(
            text.lines().filter(|line| line.starts_with("|sign")).collect::<Vec<_>>(),
            [
                "|sign|6.00|3.00(2.00×)|",
                "|sign|9.00|6.00(1.50×)|",
                "|sign|6.00|1.00(6.00×)|",
                "|sign|1.00|0.80|1.25×|",
                "|sign,4,096atonce|other|7.00|1.00(7.00×)|||"
            ]
        );
        assert_eq!(report.json()[2]["vs_fourqlib"], 6.0);
    }

    #[test]
    fn curve41417_stands_beside_libsodium_if_it_is_there() {
        let options = Options::parse_from(["bench", "--curve=curve41417", "--backend=portable"]);
        let ours = Label::new(Operation::Agree, Subject::Fourfold(options.best_backend()));
        let by = |subject| Label { subject, ..ours };
        let figures = [(ours, 4e3), (ours.batch(1024), 1e3), (by(Subject::Miracl), 8e3), (by(Subject::Libsodium), 2e3)];
        let figures = figures.map(|(label, ns)| (label, Times { warm: vec![ns], cold: Vec::new() }));
        let mut report = Report { options: &options, figures: figures.into() };
        let rows = |report: &Report| -> Vec<_> {
            let text = report.markdown().replace(' ', "");
            text.lines().filter_map(|line| line.strip_prefix("|keyagreement")).map(String::from).collect()
        };
        let miracl = "|miracl_coreC41417|8.00|4.00(2.00×)|||";
        assert_eq!(rows(&report), ["|2.00|4.00(0.50×)|", "|2.00|1.00(2.00×)|", miracl]);
        assert_eq!(report.json()[0]["vs_libsodium"], 0.5);

        report.figures.pop();
        assert_eq!(rows(&report), ["|4.00|", "|1.00|", miracl]);
    }
}
