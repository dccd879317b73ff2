//! Markdown tables that also line up as plain text.

/// A titled table, or nothing if it has no rows. The first `text_columns` are aligned left, and the figures right.
pub fn table(title: &str, text_columns: usize, header: &[impl ToString], rows: &[Vec<String>]) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let header: Vec<_> = header.iter().map(ToString::to_string).collect();
    let width = |column: usize| rows.iter().chain([&header]).map(|row| row[column].chars().count()).fold(3, usize::max);
    let line = |cell: &dyn Fn(usize, usize) -> String| {
        format!("| {} |\n", (0..header.len()).map(|column| cell(column, width(column))).collect::<Vec<_>>().join(" | "))
    };
    let cells = |row: &Vec<String>| {
        line(&|i, width| if i < text_columns { format!("{:<width$}", row[i]) } else { format!("{:>width$}", row[i]) })
    };
    let rule = line(&|i, width| format!("{:->width$}", if i < text_columns { "" } else { ":" }));
    format!("\n### {title}\n\n{}{rule}{}", cells(&header), rows.iter().map(cells).collect::<String>())
}

/// Nanoseconds as microseconds.
pub fn microseconds(ns: f64) -> String {
    let decimals = if ns < 9995.0 { 2 } else { 1 };
    format!("{:.decimals$}", ns / 1000.0)
}

/// A count with commas between thousands.
pub fn count(n: usize) -> String {
    if n < 1000 { n.to_string() } else { format!("{},{:03}", count(n / 1000), n % 1000) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_lines_up() {
        let rows = [vec!["sign".into(), microseconds(1234.0)], vec![count(1_002_003), microseconds(56_789.0)]];
        let expected = "
### Times

| Case      |   µs |
| --------- | ---: |
| sign      | 1.23 |
| 1,002,003 | 56.8 |
";
        assert_eq!(table("Times", 1, &["Case", "µs"], &rows), expected);
    }
}
