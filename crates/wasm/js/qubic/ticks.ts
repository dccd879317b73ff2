// Lists of computors, votes and tick data, as the bytes of core's structs `Computors`, `Tick` and `TickData`.
import { bytes, list, unsigned, utf8, whole } from "../check.js";
import { accepts, type Bytes, call } from "../module.js";

/** Who signs the lists of the main network. */
export const ARBITRATOR = "AFZPUAIYVPNUYGJRQVLUKOPPVLHAZQTGLYAAUUNBXFTVTAMSBKQBLEIEPCVJ";

/**
 * qubic/core's threshold for a vote in August 2026, which about one signature in 29,000 meets. It changes over time.
 * Nodes report theirs as `targetTickVoteSignature`, so use that where you can.
 */
export const VOTE_THRESHOLD = 0x0002_42ec;

const [COMPUTOR_LIST, TICK_VOTE, TICK_DATA] = [0, 1, 2];

/** A wrong signer or list throws, and a wrong item is `false`. */
function verdicts(kind: number, items: Uint8Array[], signer: Uint8Array, threshold = 0): boolean[] {
  if (kind !== COMPUTOR_LIST) call("qubic_check_list", [whole("computors", signer)]);
  return items.map((item) => item.length < 2 ** 20 && accepts("qubic_verify_signed", [item, signer], kind, threshold));
}

function keyOf(arbitrator: string): Bytes {
  return call("qubic_public_key", [utf8("arbitrator", arbitrator)])[0];
}

/** What the arbitrator signs. A wrong form throws a `FourfoldError`. */
export function computorListDigest(computors: Uint8Array): Bytes {
  return call("qubic_signed_digest", [whole("computors", computors)], COMPUTOR_LIST)[0];
}

/** What a computor signs. The signature's bytes do not matter. A wrong form throws a `FourfoldError`. */
export function tickVoteDigest(vote: Uint8Array): Bytes {
  return call("qubic_signed_digest", [whole("vote", vote)], TICK_VOTE)[0];
}

/** The same for what a tick's leader signs. */
export function tickDataDigest(data: Uint8Array): Bytes {
  return call("qubic_signed_digest", [whole("data", data)], TICK_DATA)[0];
}

/** Whether a list has a valid form, and the arbitrator has signed it. */
export function verifyComputorList(computors: Uint8Array, arbitrator: string = ARBITRATOR): boolean {
  return verifyComputorLists([bytes("computors", computors)], arbitrator)[0];
}

/** The verdict of `verifyComputorList` on each item. */
export function verifyComputorLists(lists: readonly Uint8Array[], arbitrator: string = ARBITRATOR): boolean[] {
  return verdicts(COMPUTOR_LIST, list("lists", lists), keyOf(arbitrator));
}

/**
 * Whether a vote has a valid form, is of the list's epoch, meets the threshold, and is signed by its computor. Verify the
 * list first. The threshold changes over time: see `VOTE_THRESHOLD`.
 */
export function verifyTickVote(vote: Uint8Array, computors: Uint8Array, threshold: number = VOTE_THRESHOLD): boolean {
  return verifyTickVotes([bytes("vote", vote)], computors, threshold)[0];
}

/** The verdict of `verifyTickVote` on each item. The threshold changes over time: see `VOTE_THRESHOLD`. */
export function verifyTickVotes(
  votes: readonly Uint8Array[],
  computors: Uint8Array,
  threshold: number = VOTE_THRESHOLD,
): boolean[] {
  return verdicts(TICK_VOTE, list("votes", votes), computors, unsigned("threshold", threshold, 32));
}

/** Whether tick data has a valid form, is of the list's epoch, and is signed by its computor. Verify the list first. */
export function verifyTickData(data: Uint8Array, computors: Uint8Array): boolean {
  return verifyTickDataMany([bytes("data", data)], computors)[0];
}

/** The verdict of `verifyTickData` on each item. */
export function verifyTickDataMany(data: readonly Uint8Array[], computors: Uint8Array): boolean[] {
  return verdicts(TICK_DATA, list("data", data), computors);
}
