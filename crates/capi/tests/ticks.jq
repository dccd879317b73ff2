# Turns qubic_ticks.json into C, for ticks.h.
def bytes: "\"" + ([scan("..") | "\\x" + .] | add // "") + "\"";
def part: split(":") | "{\(.[0]), \(.[1] | length / 2), \(.[1] | bytes)}";

"static const uint8_t ARBITRATOR[] = \(.signers[0].arbitrator | bytes);",
"static const uint8_t SUBSEED_OF_COMPUTOR_3[] = \(.signers[0].subseed_of_computor_3 | bytes);",
"static const Case CASES[] = {",
(.cases[] | "{\(.kind | ascii_upcase), \(.note | tojson), \(.length), \(.fill), \(if .core then .digest | bytes else 0 end), {\(
    .parts | split(" ") | map(part) | join(", "))}},"),
"};"
