// The known answers. Node and the browser both run this, so it imports nothing.
export const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
export const unhex = (text) => Uint8Array.from(text.match(/../g) ?? [], (pair) => parseInt(pair, 16));

/** Throws at the first wrong answer, and else counts the answers. `load` gives the vectors of that name. */
export async function checkVectors({ curve41417, fourq, qubic, schnorrq, FourfoldError }, load) {
  let count = 0;
  function same(found, expected) {
    const [left, right] = [found, expected].map((value) => (value instanceof Uint8Array ? hex(value) : `${value}`));
    if (left !== right) throw new Error(`answer ${count} is ${left}, not ${right}`);
    count++;
  }
  function orNull(operation) {
    try {
      return operation();
    } catch (error) {
      if (error instanceof FourfoldError) return null;
      throw error;
    }
  }
  const column = (cases, name) => cases.map((item) => unhex(item[name]));

  const fourqlib = await load("fourqlib");
  for (const item of fourqlib.schnorrq) {
    const [key, message] = [schnorrq.SigningKey.fromBytes(unhex(item.secret_key)), unhex(item.message)];
    same(key.toBytes(), item.secret_key);
    same(key.verifyingKey().toBytes(), item.public_key);
    same(key.sign(message), item.signature);
    same(key.signMany([message, message]).map(hex), [item.signature, item.signature]);
    for (const verifier of [key.verifyingKey(), schnorrq.VerifyingKey.fromBytes(unhex(item.public_key))]) {
      same(verifier.verify(message, unhex(item.signature)), true);
      same(verifier.verify(Uint8Array.of(...message, 0), unhex(item.signature)), false);
    }
  }
  const mixed = (await load("fourqlib_mixed_order")).cases;
  const cases = [...mixed, ...fourqlib.schnorrq.map((item) => ({ ...item, public: item.public_key, honest: true }))];
  const columns = ["public", "message", "signature"].map((name) => column(cases, name));
  same(schnorrq.verifyMany(...columns), cases.map((item) => item.honest ?? false));
  same(schnorrq.verifyMany(...columns, "compatible"), cases.map((item) => item.honest ?? item.compatible));
  for (const item of mixed) {
    same(orNull(() => schnorrq.VerifyingKey.fromBytes(unhex(item.public))), null);
    const verifier = schnorrq.VerifyingKey.fromBytes(unhex(item.public), "compatible");
    same(verifier.verify(unhex(item.message), unhex(item.signature)), item.compatible);
  }

  for (const item of fourqlib.ecdh) {
    const key = fourq.PrivateKey.fromBytes(unhex(item.secret_a));
    same(key.toBytes(), item.secret_a);
    same(key.publicKey(), item.public_a);
    same(key.publicKey("uncompressed"), item.public_a_uncompressed);
    for (const peer of [item.public_b, item.public_b_uncompressed]) same(key.exchange(unhex(peer)), item.shared);
  }
  for (const item of (await load("circl_curve4q")).cases) {
    same(fourq.PrivateKey.fromBytes(unhex(item.secret_a)).exchange(unhex(item.public_b), "circl"), item.shared_circl);
  }

  for (const item of (await load("curve41417")).montgomery_dh) {
    same(orNull(() => curve41417.PrivateKey.fromBytes(unhex(item.secret)).exchange(unhex(item.peer))), item.out);
  }
  const { zrtp_e414, miracl } = await load("zrtp_miracl");
  for (const item of zrtp_e414) {
    const key = curve41417.PrivateKey.fromBytes(unhex(item.secret_a), "zrtp");
    same(key.toBytes(), item.secret_a);
    same(key.publicKey(), item.public_a);
    same(key.exchange(unhex(item.public_b)), item.shared);
  }
  for (const item of miracl) {
    const key = curve41417.PrivateKey.fromBytes(unhex(item.secret_clamped), "miracl");
    same(key.publicKey(), item.public);
    same(key.publicKey("compressed"), item.public_compressed);
    same(key.exchange(unhex(item.peer_public)), item.shared);
  }

  const { keys, transactions, messages } = await load("qubic_generated");
  for (const item of keys) {
    const wallet = qubic.Wallet.fromSeed(item.seed);
    same(wallet.publicKey(), item.public_key);
    same(wallet.identity, item.identity);
    same(qubic.Wallet.fromSubseed(unhex(item.subseed)).identity, item.identity);
    same(qubic.digest(unhex(item.subseed)), item.private_key);
    same(wallet.subseed(), item.subseed);
    same(wallet.privateKey(), item.private_key);
    same(qubic.identityToPublicKey(item.identity), item.public_key);
    same(wallet.sharedKey(unhex(item.peer_public_key)), item.shared_key);
  }
  for (const item of transactions) {
    const { destination, tick, input_type: inputType, id, digest } = item;
    const fields = { destination, amount: BigInt(item.amount), tick, inputType, payload: unhex(item.payload) };
    const wallet = qubic.Wallet.fromSeed(item.seed);
    const signed = wallet.signTransaction(fields);
    same(signed, item.signed);
    const parsed = qubic.parseTransaction(signed);
    const expected = { ...fields, id, digest, source: wallet.identity, signature: wallet.sign(unhex(digest)) };
    for (const name in parsed) same(parsed[name], expected[name]);
    const unsigned = qubic.unsignedTransaction(wallet.identity, fields);
    same(qubic.verifyTransaction(unsigned), false);
    same(qubic.withSignature(unsigned, wallet.sign(qubic.parseTransaction(unsigned).digest)), item.signed);
    same(qubic.transactionIdToLetters(qubic.digest(signed)), id);
    same(qubic.transactionIdFromLetters(id), qubic.digest(signed));
    same(typeof parsed.amount, "bigint");
    same(qubic.verifyTransaction(signed), true);
    signed[72] ^= 1;
    same(qubic.verifyTransaction(signed), false);
  }
  for (const item of messages) {
    const wallet = qubic.Wallet.fromSeed(item.seed);
    for (const [form, other] of [["raw", "prefixed"], ["prefixed", "raw"]]) {
      const signature = unhex(item[`signature_${form}`]);
      const ambiguous = form === "raw" && new TextEncoder().encode(item.text).length === 32;
      same(orNull(() => wallet.signMessage(item.text, form)), ambiguous ? null : signature);
      same(qubic.verifyMessage(wallet.publicKey(), item.text, signature, form), true);
      same(qubic.verifyMessage(wallet.publicKey(), item.text, signature, other), false);
    }
    same(qubic.signatureToLetters(unhex(item.signature_raw)), item.signature_raw_letters);
    same(qubic.signatureFromLetters(item.signature_raw_letters.toLowerCase()), item.signature_raw);
  }
  const verdicts = (await load("qubic_verdicts")).cases;
  const inputs = ["public_key", "digest", "signature"].map((name) => column(verdicts, name));
  same(qubic.verifyMany(...inputs), verdicts.map((item) => item.core));
  verdicts.forEach((item, i) => same(qubic.verify(...inputs.map((items) => items[i])), item.core));

  const { signers, cases: ticks } = await load("qubic_ticks");
  const expand = ({ length, fill, parts }) => {
    const bytes = new Uint8Array(length).fill(fill);
    for (const [offset, digits] of parts.split(" ").map((part) => part.split(":"))) bytes.set(unhex(digits), Number(offset));
    return bytes;
  };
  const [computors, arbitrator] = [expand(ticks[0]), qubic.identityFromPublicKey(unhex(signers[0].arbitrator))];
  for (const [kind, signer, digestOf, single, many] of [
    ["list", arbitrator, qubic.computorListDigest, qubic.verifyComputorList, qubic.verifyComputorLists],
    ["vote", computors, qubic.tickVoteDigest, qubic.verifyTickVote, qubic.verifyTickVotes],
    ["data", computors, qubic.tickDataDigest, qubic.verifyTickData, qubic.verifyTickDataMany],
  ]) {
    const own = ticks.filter((item) => item.kind === kind);
    same(many(own.map(expand), signer), own.map((item) => item.core));
    for (const item of own) same(single(expand(item), signer) ? digestOf(expand(item)) : null, item.digest);
  }
  const voter = qubic.Wallet.fromSubseed(unhex(signers[0].subseed_of_computor_3));
  const vote = expand(ticks.find((item) => item.kind === "vote"));
  vote.set(voter.signVote(qubic.tickVoteDigest(vote)), vote.length - 64);
  same(qubic.verifyTickVote(vote, computors), true);
  same(voter.trySignVote(qubic.tickVoteDigest(vote), 0, 2 ** 32 - 1) === undefined, true);
  same(orNull(() => qubic.verifyTickVote(vote, computors.subarray(1))), null);
  // The last 32 of 10,032 bytes, from RFC 9861.
  same(qubic.k12(new Uint8Array(), 10032).subarray(10000), "e8dc563642f7228c84684c898405d3a834799158c079b12880277a1d28e2ff6d");

  // New keys need the platform's random source.
  const formats = ["montgomery", "zrtp", "miracl"].map((format) => () => curve41417.PrivateKey.generate(format));
  for (const generate of [fourq.PrivateKey.generate, ...formats]) {
    const [alice, bob] = [generate(), generate()];
    same(hex(alice.toBytes()) === hex(bob.toBytes()), false);
    same(alice.exchange(bob.publicKey()), bob.exchange(alice.publicKey()));
  }
  same(hex(schnorrq.SigningKey.generate().toBytes()) === hex(schnorrq.SigningKey.generate().toBytes()), false);
  same(qubic.Wallet.fromSeed(qubic.generateSeed()).identity === qubic.Wallet.fromSeed(qubic.generateSeed()).identity, false);
  return count;
}

export const checkFetched = (library) => checkVectors(library, async (name) => (await fetch(`vectors/${name}.json`)).json());
