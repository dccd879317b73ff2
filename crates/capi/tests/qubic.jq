# Turns qubic_generated.json and qubic_verdicts.json into the input of qubic.c.
def hex: @uri | [scan("%..|.") | if length == 3 then .[1:] | ascii_downcase else
    explode[0] | (. / 16 | floor), . % 16 | "0123456789abcdef"[.:. + 1] end] | add // "";

( (.keys[]? | ["key", .seed, .subseed, .private_key, .public_key, .identity, .peer_public_key, .shared_key]),
  (.transactions[]? | ["transaction", .seed, .destination, .amount, .tick, .input_type, .payload,
    .signed, .id, .digest]),
  (.messages[]? | ["message", .seed, (.text | hex), .signature_prefixed, .signature_raw, .signature_raw_letters]),
  (.cases[]? | ["verdict", .public_key, .digest, .signature, .core])
) | map(if . == "" then "-" else tostring end) | join(" ")
