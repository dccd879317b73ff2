//! Inputs as people save them.

use super::Exchange;

const PEER: &str = "ann@x.org\nzoë@x.org\n007\nsay \"hi\", cy\n";
const CLEAN: &str = "id,email,note\n1,ann@x.org,a\n2,ben@x.org,b\n3,zoë@x.org,c\n4,7,d\n5,007,e\n";
const COMMON: &str = "id,email,note\n1,ann@x.org,a\n3,zoë@x.org,c\n5,007,e\n";

#[test]
fn the_rows_come_back_in_their_own_text() {
    let exchange = Exchange::new(PEER, "");
    let forms: [fn(&str) -> String; 9] = [
        |text| text.into(),
        |text| text.replace(',', ";"),
        |text| text.replace(',', "\t"),
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\n', "\r"),
        |text| text.replace('\n', ",,\n"),
        |text| text.replace("email", " EMail "),
        |text| text.lines().map(|line| format!("\"{}\"\n", line.replace(',', "\",\""))).collect(),
        |text| text.replace(",a\n", ",\"two\nlines; \"\"quoted\"\"\"\n"),
    ];
    for form in forms {
        assert_eq!(exchange.common(form(CLEAN), "--column email").stdout, form(COMMON));
    }
    let quoted = "n,email\n1,\"say \"\"hi\"\", cy\"\n";
    assert_eq!(exchange.common(quoted, "--column email").stdout, quoted);
}

#[test]
fn what_saving_adds_is_left_out() {
    let exchange = Exchange::new(PEER, "");
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    let marked = format!("\u{feff}{CLEAN}");
    let forms = [
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(CLEAN, u16::to_le_bytes),
        marked.into(),
        CLEAN.trim_end().into(),
        CLEAN.replace('\n', "\n\n").into(),
        CLEAN.replace("b\n", "b\n,,\n").into(),
        CLEAN.replace("b\n", "b\nid,email,note\n").into(),
        format!("sep=,\n{CLEAN}").into(),
        format!("Customers by email\n\n{CLEAN}").into(),
        format!("Customers,,\nExported 2024-01-02,,\n,,\n{CLEAN}").into(),
    ];
    for form in forms {
        assert_eq!(exchange.common(form, "--column email").stdout, COMMON);
    }
    let latin: Vec<_> = CLEAN.chars().map(|character| character as u8).collect();
    assert_eq!(exchange.common(latin, "--column email --encoding windows-1252").stdout, COMMON);
}

#[test]
fn an_unclear_input_is_refused_until_an_option_settles_it() {
    let exchange = Exchange::new("ann\nlee, ann\n\"5 disk\n", "");
    // The input, the first options, the cause, the options that settle it, and the rows that then match.
    let cases = [
        ("a,b\nann,x\ny,z\n", "", "looks like CSV", "--column a", "ann,x\n"),
        ("lee, ann\nkim, bo\n", "", "looks like CSV", "--lines", "lee, ann\n"),
        ("vv,Vv\nx,ann\n", "--column VV", "column is ambiguous", "--column Vv", "x,ann\n"),
        ("v,v\nx,ann\n", "--column v", "column is ambiguous", "--column v --column-number 2", "x,ann\n"),
        ("a,v\n1,ann\n", "--column w", "no column \"w\"; line 1 has \"a\", \"v\"", "--column v", "1,ann\n"),
        ("v\nlee, ann\nkim, bo\n", "--column v", "delimiter is ambiguous", "--column v --delimiter none", "lee, ann\n"),
        ("v,n\nann,1\nbo,2,3\n", "--column v", "line 3: the row has 3 fields", "--column v --ragged", "ann,1\n"),
        ("n,v\n1,\"5 disk\n2,bo\n", "--column v", "line 2: a quotation mark", "--column v --no-quotes", "1,\"5 disk\n"),
        ("1,ann\n2,bo\n", "--column v", "no column", "--column-number 2 --header-line 0", "1,ann\n"),
    ];
    for (input, options, cause, settled, rows) in cases {
        exchange.write("a.csv", input);
        exchange.run(&format!("psi mask a.key a.csv --out refused {options}")).fails(1, cause);
        assert_eq!(exchange.common(input, settled).stdout.lines().last(), rows.lines().last());
    }
    assert!(!exchange.path("refused").exists());
}

#[test]
fn what_is_not_a_table_is_refused() {
    let exchange = Exchange::new("ann\n", "");
    let long = format!("ann\n{}\n", "x".repeat((1 << 20) + 1));
    let cases: [(&[u8], _); 6] = [
        (b"ann\nzo\xeb\n", "line 2: not valid UTF-8"),
        (b"ann\nb\0b and more text\n", "line 2: a NUL character"),
        (b"PK\x03\x04\0\0\xff", "workbook"),
        (&exchange.read("b.masked"), "a file from `mask`"),
        (&exchange.read("b.key"), "secret key file"),
        (long.as_bytes(), "line 2: the row is too long"),
    ];
    for (input, cause) in cases {
        exchange.write("input", input);
        exchange.run("psi mask a.key input --out refused").fails(1, cause);
    }
    assert!(!exchange.path("refused").exists());
}
