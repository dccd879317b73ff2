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
        marked.as_str().into(),
        CLEAN.trim_end().into(),
        CLEAN.replace('\n', "\n\n").into(),
        CLEAN.replace("b\n", "b\n,,\n").into(),
        CLEAN.replace("b\n", "b\nid,email,note\n").into(),
        format!("sep=,\n{CLEAN}").into(),
        format!("Customers by email\n\n{CLEAN}").into(),
        format!("Customers\n{CLEAN}").into(),
        format!("Exported,2024-01-02,\n,,\n{CLEAN}").into(),
        format!("Customers,,\nExported 2024-01-02,,\n,,\n{CLEAN}").into(),
    ];
    for form in forms {
        assert_eq!(exchange.common(form, "--column email").stdout, COMMON);
    }
    let latin: Vec<_> = CLEAN.chars().map(|character| character as u8).collect();
    assert_eq!(exchange.common(latin, "--column email --encoding windows-1252").stdout, COMMON);
    assert_eq!(exchange.common(utf16(CLEAN, u16::to_le_bytes), "--column email --encoding utf-16le").stdout, COMMON);
    assert_eq!(exchange.common(marked, "--column email --encoding windows-1252").stdout, COMMON);
}

#[test]
fn a_result_file_is_marked_as_utf8_unless_the_input_was_bare_utf8() {
    let exchange = Exchange::new(PEER, "");
    let latin: Vec<_> = CLEAN.chars().map(|character| character as u8).collect();
    let marked = format!("\u{feff}{CLEAN}");
    for (input, options, mark) in
        [(CLEAN.as_bytes(), "", ""), (marked.as_bytes(), "", "\u{feff}"), (&latin, "--encoding latin1", "\u{feff}")]
    {
        let options = format!("--column email {options}");
        exchange.common(input, &options);
        let intersect = format!("intersect a.key a.csv --mine a.double --theirs b.double {options}");
        exchange.step(&format!("{intersect} --out rows"));
        assert_eq!(exchange.read("rows"), format!("{mark}{COMMON}").as_bytes());
        #[cfg(unix)]
        {
            exchange.shell(&format!("fourfold psi {intersect} > rows; fourfold psi {intersect} >> rows"));
            assert_eq!(exchange.read("rows"), format!("{mark}{COMMON}{COMMON}").as_bytes());
        }
    }
}

fn sample(name: &str) -> (Vec<u8>, &'static str) {
    let path = format!("{}/tests/data/tables/{name}", env!("CARGO_MANIFEST_DIR"));
    (std::fs::read(path).unwrap(), if name.ends_with(".txt") { "" } else { "--column email" })
}

#[test]
fn tables_that_invite_a_misreading_give_their_rows() {
    let exchange = Exchange::new(str::from_utf8(&sample("theirs.txt").0).unwrap(), "");
    let whole = ["list-in-cell-1.csv", "list-in-cell-2.csv", "list-in-cell-3.csv", "nameless-index.csv"];
    for name in whole.into_iter().chain(["blank-before-quote.csv", "decomposed.csv", "byte-order-mark.csv"]) {
        let (input, options) = sample(name);
        assert_eq!(
            exchange.common(&input, options).stdout,
            str::from_utf8(&input).unwrap().trim_start_matches('\u{feff}')
        );
    }
    assert_eq!(exchange.common(sample("invisible.txt").0, "").stdout.lines().count(), 3);
    let missing = exchange.common(sample("missing-values.csv").0, "--column email");
    assert_eq!(missing.stdout, "id,email\n4,ann@example.org\n");
    assert!(missing.stderr.contains("skipped 4 empty or missing values"), "{missing:?}");
    let stray = sample("stray-quotes.tsv").0;
    assert_eq!(exchange.common(&stray, "--column email --no-quotes").stdout.as_bytes(), stray);
    let named = sample("row-names.csv").0;
    assert_eq!(exchange.common(&named, "--header-line 1 --column-number 2 --ragged").stdout.as_bytes(), named);
}

#[test]
fn tables_that_would_be_misread_are_refused() {
    let exchange = Exchange::new("ann\n", "");
    for (name, cause) in [
        ("value-like-name-1.csv", "no column \"email\"; line 1 has \"id\""),
        ("value-like-name-2.csv", "no column \"email\"; line 1 has \"id\""),
        ("joined-exports.csv", "line 3: this looks like a second header"),
        ("row-names.csv", "line 2: the row has 3 fields"),
        ("stray-quotes.tsv", "line 2: a quotation mark joins lines"),
        ("bad-byte.csv", "line 3: not valid UTF-8; correct this line"),
        ("rounded-numbers.csv", "line 2: 1.10101E+17 looks like a number that a spreadsheet has rounded"),
        ("table-as-list.txt", "not like one value a line"),
        ("one-line.txt", "not like one value a line"),
        ("json.txt", "not like one value a line"),
    ] {
        let (input, options) = sample(name);
        exchange.feed(&format!("psi mask a.key - --out refused {options}"), input).fails(1, cause);
    }
    for (input, cause) in [
        ("mail,consent\nann,sms;email;post\nbo,sms;email;post\n", "no column \"email\"; line 1 has \"mail\""),
        ("address\nann\nemail\nbo\n", "no column"),
        (",address\n0,email\n1,ann\n", "no column"),
        ("id,address,channel\n\n1,ann,email\n2,bo,sms\n", "no column"),
        ("email,,\nid,email,note\n1,ann,x\n", "line 2: this looks like a second header"),
        ("email,name\n\"ann\", \"Lee, Ann\"\n", "line 2: a blank stands before a quotation mark"),
    ] {
        exchange.feed("psi mask a.key - --out refused --column email", input).fails(1, cause);
    }
    assert!(!exchange.path("refused").exists());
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
        ("v,n\nann,1,\nbo,2,\n", "--column v", "line 2: the row has 3", "--column v --ragged", "ann,1,\n"),
        ("v,n\nann,\"a\nb,c\"\n", "--column v", "joins lines", "--column v --multiline", "b,c\"\n"),
        ("by,me\nn,v\n1,ann\n", "--column v", "give --header-line 2", "--column v --header-line 2", "1,ann\n"),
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
    let cases: [(&[u8], _); 8] = [
        (b"ann\nzo\xeb\n", "line 2: not valid UTF-8; name the file's encoding"),
        (b"caf\xe9\nzo\xc3\xab\n", "line 1: not valid UTF-8; correct this line"),
        (b"a\0n\0n\0\n\0", "--encoding utf-16le"),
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
