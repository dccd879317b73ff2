// Qubic's known answers, which qubic.jq writes to standard input, and its refusals.
#include "support.h"

enum { MOST = 512, LONGEST = FOURFOLD_QUBIC_OVERHEAD + FOURFOLD_QUBIC_MAX_PAYLOAD };

static fourfold_qubic_wallet *wallet;
static uint8_t public_key[32], out[LONGEST + 1];

// The next field of the line.
static const char *word(void) {
    const char *word = strtok(NULL, " \n");
    CHECK(word);
    return word;
}

static size_t bytes(uint8_t *to, size_t capacity) { return from_hex(word(), to, capacity); }

static void expect(const uint8_t *found, size_t length) {
    uint8_t expected[LONGEST];
    CHECK(bytes(expected, sizeof expected) == length);
    SAME(found, expected, length);
}

static void open_wallet(void) {
    fourfold_qubic_wallet_free(wallet);
    OK(fourfold_qubic_wallet_from_seed(word(), 55, &wallet) || fourfold_qubic_public_key(wallet, public_key));
}

static void key(void) {
    char identity[61];
    uint8_t peer[32];
    open_wallet();
    OK(fourfold_qubic_subseed(wallet, out));
    expect(out, 32);
    fourfold_qubic_wallet_free(wallet);
    OK(fourfold_qubic_wallet_from_subseed(out, &wallet) || fourfold_qubic_private_key(wallet, out));
    expect(out, 32), expect(public_key, 32);
    OK(fourfold_qubic_identity_encode(public_key, identity) || strcmp(identity, word()));
    OK(fourfold_qubic_identity_decode(identity, 60, out) || memcmp(out, public_key, 32));
    bytes(peer, 32);
    OK(fourfold_qubic_shared_key(wallet, peer, out));
    expect(out, 32);
}

static void transaction(void) {
    uint8_t to[32], payload[FOURFOLD_QUBIC_MAX_PAYLOAD], built[LONGEST], digest[32], valid[3];
    fourfold_qubic_transaction parsed;
    open_wallet();
    OK(fourfold_qubic_identity_decode(word(), 60, to));
    int64_t amount = atoll(word());
    uint32_t tick = (uint32_t)atoll(word());
    uint16_t type = (uint16_t)atoi(word());
    size_t size = bytes(payload, sizeof payload), length = FOURFOLD_QUBIC_OVERHEAD + size;
    OK(fourfold_qubic_sign_transaction(wallet, to, amount, tick, type, payload, size, out, length));
    expect(out, length);

    OK(fourfold_qubic_parse_transaction(out, length, &parsed) || strcmp(parsed.id, word()));
    expect(parsed.digest, 32);
    uint8_t id[32], long_digest[200];
    char letters[61];
    OK(fourfold_qubic_k12(out, length, long_digest, sizeof long_digest) || fourfold_qubic_id_decode(parsed.id, 60, id));
    OK(memcmp(id, long_digest, 32) || fourfold_qubic_id_encode(id, letters) || strcmp(letters, parsed.id));
    CHECK(parsed.amount == amount && parsed.tick == tick && parsed.input_type == type && parsed.payload_length == size);
    OK(memcmp(parsed.source, public_key, 32) || memcmp(parsed.destination, to, 32));
    OK(memcmp(out + FOURFOLD_QUBIC_HEADER_LENGTH, payload, size) || memcmp(parsed.signature, out + length - 64, 64));

    OK(fourfold_qubic_build_transaction(public_key, to, amount, tick, type, payload, size, built, sizeof built));
    OK(fourfold_qubic_verify_transaction(out, length));
    REFUSED(BAD_SIGNATURE, fourfold_qubic_verify_transaction(built, length));
    REFUSED(LENGTH, fourfold_qubic_verify_transaction(out, length + 1));
    const uint8_t *three[] = {built, out, out};
    REFUSED(ITEMS, fourfold_qubic_verify_transaction_many(3, three, (size_t[]){length, length, length - 1}, valid, 0));
    SAME(valid, "\0\1\0", 3);
    OK(fourfold_qubic_digest(built, length - 64, digest) || fourfold_qubic_sign(wallet, digest, built + length - 64));
    SAME(built, out, length);
}

static void message(void) {
    uint8_t text[MOST], signature[64];
    char letters[131];
    open_wallet();
    size_t length = bytes(text, sizeof text);
    for (int form = FOURFOLD_QUBIC_MESSAGE_PREFIXED; form >= FOURFOLD_QUBIC_MESSAGE_RAW; form--) {
        bytes(signature, 64);
        OK(fourfold_qubic_verify_message(public_key, form, text, length, signature));
        REFUSED(BAD_SIGNATURE, fourfold_qubic_verify_message(public_key, !form, text, length, signature));
        int code = fourfold_qubic_sign_message(wallet, form, text, length, out);
        if (form == FOURFOLD_QUBIC_MESSAGE_RAW && length == 32) REFUSED(QUBIC_AMBIGUOUS, code);
        else OK(code || memcmp(out, signature, 64));
    }
    OK(fourfold_qubic_signature_encode(signature, letters) || strcmp(letters, word()));
    letters[0] += 'a' - 'A';
    OK(fourfold_qubic_signature_decode(letters, 130, out) || memcmp(out, signature, 64));
    letters[129] = letters[129] == 'A' ? 'B' : 'A';
    REFUSED(QUBIC_CHECKSUM, fourfold_qubic_signature_decode(letters, 130, out));
}

static uint8_t keys[MOST * 32], digests[MOST * 32], signatures[MOST * 64], verdicts[MOST], valid[MOST];

static void verdict(size_t i) {
    CHECK(i < MOST);
    bytes(keys + 32 * i, 32), bytes(digests + 32 * i, 32), bytes(signatures + 64 * i, 64);
    verdicts[i] = strcmp(word(), "true") == 0;
    CHECK((fourfold_qubic_verify(keys + 32 * i, digests + 32 * i, signatures + 64 * i) == FOURFOLD_OK) == verdicts[i]);
}

static void signing(void) {
    enum { N = 130 };
    for (int i = 0; i < N; i++) memcpy(keys + 32 * i, public_key, 32);
    OK(fourfold_qubic_sign_many(wallet, N, digests, signatures, 0));
    OK(fourfold_qubic_sign(wallet, digests + 32 * (N - 1), out) || memcmp(out, signatures + 64 * (N - 1), 64));
    OK(fourfold_qubic_sign_many_randomized(wallet, N, digests, signatures, 0));
    OK(fourfold_qubic_verify_many(N, keys, digests, signatures, valid, 0) || !all(valid, N, 1));
    OK(fourfold_qubic_sign_vote(wallet, digests, 0x00ffffff, out, 0) || out[0]);
    OK(fourfold_qubic_verify(public_key, digests, out));
    REFUSED(QUBIC_THRESHOLD, fourfold_qubic_sign_vote(wallet, digests, 254, out, 0));
}

static void refusals(void) {
    char seed[56], identity[61];
    fourfold_qubic_wallet *other;
    OK(fourfold_qubic_seed_random(seed) || fourfold_qubic_wallet_from_seed(seed, strlen(seed), &other));
    fourfold_qubic_wallet_free(other);
    REFUSED(QUBIC_SEED, fourfold_qubic_wallet_from_seed(seed, 54, &other));
    REFUSED(QUBIC_SEED, fourfold_qubic_wallet_from_seed(seed, 56, &other));
    seed[7] = 'A';
    REFUSED(QUBIC_SEED, fourfold_qubic_wallet_from_seed(seed, 55, &other));

    OK(fourfold_qubic_identity_encode(public_key, identity));
    REFUSED(LENGTH, fourfold_qubic_identity_decode(identity, 59, out));
    identity[59] = identity[59] == 'A' ? 'B' : 'A';
    REFUSED(QUBIC_CHECKSUM, fourfold_qubic_identity_decode(identity, 60, out));
    identity[13] = 'Z';
    REFUSED(QUBIC_OVERFLOW, fourfold_qubic_identity_decode(identity, 60, out));
    identity[0] = '\xff';
    REFUSED(QUBIC_LETTER, fourfold_qubic_identity_decode(identity, 60, out));

    REFUSED(QUBIC_AMBIGUOUS, fourfold_qubic_sign_message(wallet, FOURFOLD_QUBIC_MESSAGE_RAW, digests, 32, out));
    REFUSED(QUBIC_AMOUNT, fourfold_qubic_sign_transaction(wallet, keys, -1, 0, 0, NULL, 0, out, sizeof out));
    REFUSED(QUBIC_PAYLOAD, fourfold_qubic_sign_transaction(wallet, keys, 1, 0, 0, digests, 1025, out, sizeof out));
    memset(out, 1, sizeof out);
    REFUSED(LENGTH, fourfold_qubic_sign_transaction(wallet, keys, 1, 0, 0, NULL, 0, out, 143));
    CHECK(all(out, 143, 0) && out[143] == 1);
}

int main(void) {
    static char line[8192], copy[sizeof line];
    size_t key_count = 0, transactions = 0, messages = 0, n = 0;
    while (fgets(line, sizeof line, stdin)) {
        context = strcpy(copy, line);
        const char *kind = strtok(line, " ");
        if (strcmp(kind, "key") == 0) key(), key_count++;
        if (strcmp(kind, "transaction") == 0) transaction(), transactions++;
        if (strcmp(kind, "message") == 0) message(), messages++;
        if (strcmp(kind, "verdict") == 0) verdict(n++);
    }
    context = "";
    CHECK(key_count && transactions && messages && n);
    REFUSED(ITEMS, fourfold_qubic_verify_many(n, keys, digests, signatures, valid, 0));
    SAME(valid, verdicts, n);
    signing(), refusals();
    fourfold_qubic_wallet_free(wallet);
}
