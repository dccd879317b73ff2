//! Markdown tables.

/// Prints a heading and the line below it. Every column but the first holds numbers.
pub fn heading(first: &str, rest: impl IntoIterator<Item: AsRef<str>>) {
    let rest: Vec<_> = rest.into_iter().collect();
    row(first, &rest);
    println!("|---|{}", "--:|".repeat(rest.len()));
}

pub fn row(first: &str, rest: impl IntoIterator<Item: AsRef<str>>) {
    println!("| {first} |{}", rest.into_iter().map(|cell| format!(" {} |", cell.as_ref())).collect::<String>());
}

/// A number with its thousands apart.
pub fn grouped(number: usize) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

#[test]
fn thousands_stand_apart() {
    assert_eq!([7, 1_005, 2_000_002].map(grouped), ["7", "1,005", "2,000,002"]);
}
