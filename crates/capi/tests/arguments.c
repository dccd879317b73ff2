// Every function that takes a buffer, with null, misaligned and overlapping ones, and with impossible counts.
// It prints each call, so that CI can see that none is missing.
#include "probe.h"

#define SEED "dqrqfwuneehmbvwiqabinvtdcwmitpigudmcyymudyrmmrxzmkvqubo"

// Valid inputs, N of each kind.
static uint8_t secrets[N * 52], fourq_short[N * 32], fourq_long[N * 64], curve41417_short[N * 52];
static uint8_t curve41417_long[N * 104], miracl[N * 105], publics[N * 32], signatures[N * 64];
static uint8_t qubic_publics[N * 32], qubic_signatures[N * 64], message_signature[64], transaction[149];
static char identity[61], id[61], letters[131];
enum { LIST = FOURFOLD_QUBIC_COMPUTOR_LIST_LENGTH, VOTE = FOURFOLD_QUBIC_TICK_VOTE_LENGTH, DATA = FOURFOLD_QUBIC_TICK_DATA_LENGTH };
static uint8_t lists[N * LIST], votes[N * VOTE], ticks[N * DATA];
static const uint8_t text[] = "hello", *messages[N] = {text, NULL, text};
static const uint8_t *transactions[N] = {transaction, transaction, transaction};
static const size_t lengths[N] = {5, 0, 2}, transaction_lengths[N] = {149, 149, 149};
static const size_t offsets[N + 1] = {0, 5, 5, 7}, transaction_offsets[N + 1] = {0, 149, 298, 447};
static uint8_t packed_transactions[N * 149];
static fourfold_schnorrq_signer *signer;
static fourfold_qubic_wallet *wallet;

#define MESSAGES list(messages, sizeof messages), list(lengths, sizeof lengths)
#define PACKED list("hellohe", 7), list(offsets, sizeof offsets)

#define GROUP(curve, S, P)                                                                                             \
    PROBE(fourfold_##curve##_scalar_random(random_out(S)))                                                             \
    PROBE(fourfold_##curve##_scalar_add(in(secrets, S), in(secrets + S, S), out(S)))                                   \
    PROBE(fourfold_##curve##_scalar_sub(in(secrets, S), in(secrets + S, S), out(S)))                                   \
    PROBE(fourfold_##curve##_scalar_mul(in(secrets, S), in(secrets + S, S), out(S)))                                   \
    PROBE(fourfold_##curve##_scalar_invert(in(secrets, S), out(S)))                                                    \
    PROBE(fourfold_##curve##_mul_base(in(secrets, S), out(P)))                                                         \
    PROBE(fourfold_##curve##_mul(in(secrets, S), in(curve##_long, P), out(P)))                                         \
    PROBE(fourfold_##curve##_double_mul_vartime(in(secrets, S), in(secrets + S, S), in(curve##_long, P), out(P)))      \
    PROBE(fourfold_##curve##_add(in(curve##_long, P), in(curve##_long + P, P), out(P)))                                \
    PROBE(fourfold_##curve##_sub(in(curve##_long, P), in(curve##_long + P, P), out(P)))                                \
    PROBE(fourfold_##curve##_compress(in(curve##_long, P), out(S)))                                                    \
    PROBE(fourfold_##curve##_decompress(in(curve##_short, S), out(P)))                                                 \
    PROBE(fourfold_##curve##_check_subgroup(in(curve##_long, P)))                                                      \
    PROBE(fourfold_##curve##_clear_cofactor(in(curve##_long, P), out(P)))                                              \
    PROBE(fourfold_##curve##_mul_base_many(count(), in(secrets, N *S), out(N *P), 0))                                  \
    PROBE(fourfold_##curve##_mul_many(count(), in(secrets, N *S), in(curve##_long, N *P), out(N *P), out(N), 0))       \
    PROBE(fourfold_##curve##_double_mul_many_vartime(count(), in(secrets, N *S), in(curve##_short, N *S),              \
                                                     in(curve##_long, N *P), out(N *P), out(N), 0))                    \
    PROBE(fourfold_##curve##_compress_many(count(), in(curve##_long, N *P), out(N *S), out(N), 0))                     \
    PROBE(fourfold_##curve##_decompress_many(count(), in(curve##_short, N *S), out(N *P), out(N), 0))                  \
    PROBE(fourfold_##curve##_check_subgroup_many(count(), in(curve##_long, N *P), out(N), 0))

GROUP(fourq, 32, 64)
PROBE(fourfold_fourq_map(in(secrets, 32), out(64)))
PROBE(fourfold_fourq_map_many(count(), in(secrets, N * 32), out(N * 64), 0))
PROBE(fourfold_fourq_keygen(random_out(32), out(32)))
PROBE(fourfold_fourq_public_key(in(secrets, 32), out(32)))
PROBE(fourfold_fourq_agree(in(secrets, 32), in(fourq_long, 64), 64, out(32)))
PROBE(fourfold_fourq_public_key_many(count(), in(secrets, N * 32), out(N * 32), 0))
PROBE(fourfold_fourq_agree_many(count(), in(secrets, N * 32), in(fourq_short, N * 32), out(N * 32), out(N), 0))

GROUP(curve41417, 52, 104)
PROBE(fourfold_curve41417_keygen(random_out(52), out(105), 105))
PROBE(fourfold_curve41417_public_key(in(secrets, 52), out(53), 53))
PROBE(fourfold_curve41417_exchange(in(secrets, 52), 104, in(miracl, 105), 105, out(52)))
PROBE(fourfold_curve41417_public_key_many(count(), in(secrets, N * 52), out(N * 52), 52, out(N), 0))
PROBE(fourfold_curve41417_exchange_many(count(), in(secrets, N * 52), 53, in(miracl, N * 105), 105, out(N * 52),
                                        out(N), 0))

PROBE(fourfold_schnorrq_keygen(random_out(32), out(32)))
PROBE(fourfold_schnorrq_public_key(in(secrets, 32), out(32)))
PROBE(fourfold_schnorrq_sign(in(secrets, 32), in(text, 5), 5, out(64)))
PROBE(fourfold_schnorrq_verify(in(publics, 32), in(text, 5), 5, in(signatures, 64), 0))
PROBE(fourfold_schnorrq_public_key_many(count(), in(secrets, N * 32), out(N * 32), 0))
PROBE(fourfold_schnorrq_sign_many(count(), in(secrets, N * 32), MESSAGES, out(N * 64), 0))
PROBE(fourfold_schnorrq_verify_many(count(), in(publics, N * 32), MESSAGES, in(signatures, N * 64), 1, out(N), 0))
PROBE(fourfold_schnorrq_signer_sign(signer, in(text, 5), 5, out(64)))
PROBE(fourfold_schnorrq_signer_sign_many(signer, count(), MESSAGES, out(N * 64), 0))
PROBE(fourfold_schnorrq_sign_packed(count(), in(secrets, N * 32), PACKED, out(N * 64), 0))
PROBE(fourfold_schnorrq_verify_packed(count(), in(publics, N * 32), PACKED, in(signatures, N * 64), 1, out(N), 0))
PROBE(fourfold_schnorrq_signer_sign_packed(signer, count(), PACKED, out(N * 64), 0))

PROBE(fourfold_secretflow_mask_items_packed(secrets, count(), PACKED, out(N * 32), 0))
PROBE(fourfold_secretflow_mask_points_many(secrets, count(), in(fourq_short, N * 32), out(N * 32), out(N), 0))
PROBE(fourfold_apsi_hash_items_packed(secrets, count(), PACKED, out(N * 32), 0))
PROBE(fourfold_apsi_hash_raw_items_many(secrets, count(), in(publics, N * 16), out(N * 32), 0))
PROBE(fourfold_apsi_blind_items_packed(count(), PACKED, random_out(N * 32), out(N * 32), 0))
PROBE(fourfold_apsi_blind_raw_items_many(count(), in(publics, N * 16), random_out(N * 32), out(N * 32), 0))
PROBE(fourfold_apsi_evaluate_many(secrets, count(), in(fourq_short, N * 32), out(N * 32), out(N), 0))
PROBE(fourfold_apsi_finalize_many(count(), in(secrets, N * 32), in(fourq_short, N * 32), out(N * 32), out(N), 0))

PROBE(fourfold_qubic_seed_random(random_out(56)))
PROBE(fourfold_qubic_subseed(wallet, out(32)))
PROBE(fourfold_qubic_private_key(wallet, out(32)))
PROBE(fourfold_qubic_public_key(wallet, out(32)))
PROBE(fourfold_qubic_shared_key(wallet, in(publics, 32), out(32)))
PROBE(fourfold_qubic_identity_encode(in(publics, 32), out(61)))
PROBE(fourfold_qubic_identity_decode(in(identity, 60), 60, out(32)))
PROBE(fourfold_qubic_digest(in(text, 5), 5, out(32)))
PROBE(fourfold_qubic_sign(wallet, in(secrets, 32), out(64)))
PROBE(fourfold_qubic_sign_vote(wallet, in(secrets, 32), UINT32_MAX, random_out(64), 0))
PROBE(fourfold_qubic_try_sign_vote(wallet, in(secrets, 32), UINT32_MAX, 1, NULL, random_out(64), 0))
PROBE(fourfold_qubic_k12(in(text, 5), 5, out(200), 200))
PROBE(fourfold_qubic_id_encode(in(publics, 32), out(61)))
PROBE(fourfold_qubic_id_decode(in(id, 60), 60, out(32)))
PROBE(fourfold_qubic_arbitrator(out(32)))
PROBE(fourfold_qubic_computor_list_digest(in(lists, LIST), LIST, out(32)))
PROBE(fourfold_qubic_tick_vote_digest(in(votes, VOTE), VOTE, out(32)))
PROBE(fourfold_qubic_tick_data_digest(in(ticks, DATA), DATA, out(32)))
PROBE(fourfold_qubic_verify_computor_list(in(lists, LIST), LIST, in(qubic_publics, 32)))
PROBE(fourfold_qubic_verify_tick_vote(in(votes, VOTE), VOTE, in(lists, LIST), UINT32_MAX))
PROBE(fourfold_qubic_verify_tick_data(in(ticks, DATA), DATA, in(lists, LIST)))
PROBE(fourfold_qubic_verify_computor_list_many(count(), in(lists, N * LIST), qubic_publics, out(N), 0))
PROBE(fourfold_qubic_verify_tick_vote_many(count(), in(votes, N * VOTE), lists, UINT32_MAX, out(N), 0))
PROBE(fourfold_qubic_verify_tick_data_many(count(), in(ticks, N * DATA), lists, out(N), 0))
PROBE(fourfold_qubic_verify(in(qubic_publics, 32), in(secrets, 32), in(qubic_signatures, 64)))
PROBE(fourfold_qubic_sign_many(wallet, count(), in(secrets, N * 32), out(N * 64), 0))
PROBE(fourfold_qubic_sign_many_randomized(wallet, count(), in(secrets, N * 32), random_out(N * 64), 0))
PROBE(fourfold_qubic_verify_many(count(), in(qubic_publics, N * 32), in(secrets, N * 32), in(qubic_signatures, N * 64),
                                 out(N), 0))
PROBE(fourfold_qubic_sign_message(wallet, 1, in(text, 5), 5, out(64)))
PROBE(fourfold_qubic_verify_message(in(qubic_publics, 32), 1, in(text, 5), 5, in(message_signature, 64)))
PROBE(fourfold_qubic_signature_encode(in(signatures, 64), out(131)))
PROBE(fourfold_qubic_signature_decode(in(letters, 130), 130, out(64)))
PROBE(fourfold_qubic_sign_transaction(wallet, in(publics, 32), 1, 2, 3, in(text, 5), 5, out(149), 149))
PROBE(fourfold_qubic_build_transaction(in(publics, 32), in(secrets, 32), 1, 2, 3, in(text, 5), 5, out(149), SIZE_MAX))
PROBE(fourfold_qubic_parse_transaction(in(transaction, 149), 149, out(sizeof(fourfold_qubic_transaction))))
PROBE(fourfold_qubic_verify_transaction(in(transaction, 149), 149))
PROBE(fourfold_qubic_verify_transaction_many(count(), list(transactions, sizeof transactions),
                                             list(transaction_lengths, sizeof transaction_lengths), out(N), 0))
PROBE(fourfold_qubic_verify_transaction_packed(count(), list(packed_transactions, sizeof packed_transactions),
                                               list(transaction_offsets, sizeof transaction_offsets), out(N), 0))

// Signs the first item, and makes the others copies of it.
static void sign_all(uint8_t *items, size_t length, int (*digest_of)(const uint8_t *, size_t, uint8_t *)) {
    uint8_t digest[32];
    OK(digest_of(items, length, digest) || fourfold_qubic_sign(wallet, digest, items + length - 64));
    for (size_t i = 1; i < N; i++) memcpy(items + i * length, items, length);
}

static void make_ticks(void) {
    for (int i = 0; i < 676; i++) OK(fourfold_qubic_public_key(wallet, lists + 2 + 32 * i));
    // The first of January.
    votes[13] = votes[14] = ticks[13] = ticks[14] = 1;
    sign_all(lists, LIST, fourfold_qubic_computor_list_digest);
    sign_all(votes, VOTE, fourfold_qubic_tick_vote_digest);
    sign_all(ticks, DATA, fourfold_qubic_tick_data_digest);
    OK(fourfold_qubic_id_encode(publics, id));
}

static void make_inputs(void) {
    uint8_t ok[N];
    fill(secrets, sizeof secrets, 1);
    for (int i = 0; i < N; i++) secrets[52 * i + 51] &= 0xf8;
    OK(fourfold_fourq_mul_base_many(N, secrets, fourq_long, 1));
    OK(fourfold_fourq_compress_many(N, fourq_long, fourq_short, ok, 1));
    OK(fourfold_curve41417_mul_base_many(N, secrets, curve41417_long, 1));
    OK(fourfold_curve41417_compress_many(N, curve41417_long, curve41417_short, ok, 1));
    OK(fourfold_curve41417_public_key_many(N, secrets, miracl, 105, ok, 1));
    OK(fourfold_schnorrq_public_key_many(N, secrets, publics, 1));
    OK(fourfold_schnorrq_sign_many(N, secrets, messages, lengths, signatures, 1));
    OK(fourfold_schnorrq_signer_new(secrets, &signer));
    OK(fourfold_qubic_wallet_from_seed(SEED, 55, &wallet));
    make_ticks();
    for (int i = 0; i < N; i++) OK(fourfold_qubic_public_key(wallet, qubic_publics + 32 * i));
    OK(fourfold_qubic_sign_many(wallet, N, secrets, qubic_signatures, 1));
    OK(fourfold_qubic_sign_message(wallet, 1, text, 5, message_signature));
    OK(fourfold_qubic_sign_transaction(wallet, publics, 1, 2, 3, text, 5, transaction, sizeof transaction));
    for (int i = 0; i < N; i++) memcpy(packed_transactions + 149 * i, transaction, 149);
    OK(fourfold_qubic_identity_encode(publics, identity));
    OK(fourfold_qubic_signature_encode(signatures, letters));
}

static void handles(void) {
    uint8_t bytes[149];
    fourfold_schnorrq_signer *no_signer = signer;
    fourfold_qubic_wallet *no_wallet = wallet;
    REFUSED(NULL, fourfold_schnorrq_signer_new(secrets, NULL));
    REFUSED(NULL, fourfold_schnorrq_signer_new(NULL, &no_signer));
    REFUSED(NULL, fourfold_qubic_wallet_from_seed(SEED, 55, NULL));
    REFUSED(NULL, fourfold_qubic_wallet_from_seed(NULL, 55, &no_wallet));
    CHECK(!no_signer && !no_wallet);
    REFUSED(NULL, fourfold_qubic_wallet_from_subseed(NULL, &no_wallet));
    REFUSED(NULL, fourfold_schnorrq_signer_sign(NULL, text, 5, bytes));
    REFUSED(NULL, fourfold_schnorrq_signer_sign_many(NULL, 1, messages, lengths, bytes, 0));
    REFUSED(NULL, fourfold_qubic_sign(NULL, secrets, bytes));
    REFUSED(NULL, fourfold_qubic_sign_many(NULL, 1, secrets, bytes, 0));
    REFUSED(NULL, fourfold_qubic_sign_transaction(NULL, publics, 1, 2, 3, text, 5, bytes, sizeof bytes));
    fourfold_schnorrq_signer_free(NULL), fourfold_qubic_wallet_free(NULL);
}

static void lengths_and_options(void) {
    uint8_t bytes[N * 105], valid[N];
    memset(valid, BLANK, N);
    const size_t wrong[] = {0, 31, 51, 65, 106, SIZE_MAX / 2 + 1, SIZE_MAX};
    for (size_t i = 0; i < COUNT(wrong); i++) {
        memset(bytes, BLANK, sizeof bytes);
        REFUSED(LENGTH, fourfold_curve41417_public_key(secrets, bytes, wrong[i]));
        REFUSED(LENGTH, fourfold_curve41417_public_key_many(N, secrets, bytes, wrong[i], valid, 0));
        REFUSED(LENGTH, fourfold_curve41417_exchange_many(N, secrets, 105, miracl, wrong[i], bytes, valid, 0));
        REFUSED(LENGTH, fourfold_curve41417_exchange_many(N, secrets, wrong[i], miracl, 105, bytes, valid, 0));
        CHECK(all(bytes, sizeof bytes, BLANK));
        REFUSED(LENGTH, fourfold_curve41417_keygen(bytes, bytes + 52, wrong[i]));
        REFUSED(LENGTH, fourfold_curve41417_exchange(secrets, 105, miracl, wrong[i], bytes));
        REFUSED(LENGTH, fourfold_curve41417_exchange(secrets, wrong[i], miracl, 105, bytes));
        REFUSED(LENGTH, fourfold_fourq_agree(secrets, miracl, wrong[i], bytes));
    }
    REFUSED(LENGTH, fourfold_schnorrq_sign(secrets, text, SIZE_MAX, bytes));
    REFUSED(OPTION, fourfold_schnorrq_verify(publics, text, 5, signatures, 2));
    REFUSED(OPTION, fourfold_schnorrq_verify_many(N, publics, messages, lengths, signatures, -1, valid, 0));
    REFUSED(OPTION, fourfold_qubic_sign_message(wallet, 2, text, 5, bytes));
    // The last message is wrong, and nothing is written for the others.
    REFUSED(NULL, fourfold_schnorrq_verify_many(2, publics, messages, (size_t[]){5, 1}, signatures, 0, valid, 0));
    REFUSED(LENGTH,
            fourfold_schnorrq_verify_many(N, publics, messages, (size_t[]){5, 0, SIZE_MAX}, signatures, 0, valid, 0));
    REFUSED(OVERLAP, fourfold_schnorrq_verify_many(N, publics, (const uint8_t *[]){text, text, valid + 1}, lengths,
                                                   signatures, 0, valid, 0));
    REFUSED(LENGTH, fourfold_schnorrq_verify_packed(N, publics, text, (size_t[]){0, 5, 5, 4}, signatures, 0, valid, 0));
    REFUSED(LENGTH, fourfold_schnorrq_verify_packed(1, publics, text, (size_t[]){SIZE_MAX, SIZE_MAX}, signatures, 0, valid, 0));
    CHECK(all(valid, N, BLANK));
}

int main(void) {
    make_inputs();
    handles();
    lengths_and_options();
    for (size_t i = 0; i < probe_count; i++) {
        puts(context = probes[i].text);
        probe(probes[i].call);
    }
    fourfold_schnorrq_signer_free(signer), fourfold_qubic_wallet_free(wallet);
}
