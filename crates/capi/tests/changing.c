// Signs a buffer that another thread keeps changing, by every way of both libraries. Each call must give the signature
// of one reading, or an error and zeros. Anything else could be one nonce with two challenges, which gives the key.
#include <FourQ_api.h>
#include <pthread.h>
#include <stdatomic.h>

#include "support.h"

enum { LONGEST = 70000, CALLS = 40, BATCH = 4 };

static uint8_t message[LONGEST], secrets[BATCH * 32], public_key[32];
static size_t length;
static fourfold_schnorrq_signer *signer;
static fourfold_qubic_wallet *wallet;
static atomic_int writing;

static void *keep_writing(void *unused) {
    while (writing) *(volatile uint8_t *)message ^= 1;
    return unused;
}

static int alone(uint8_t *out) { return fourfold_schnorrq_sign(secrets, message, length, out); }
static int loaded(uint8_t *out) { return fourfold_schnorrq_signer_sign(signer, message, length, out); }
static int digest(uint8_t *out) { return fourfold_qubic_sign(wallet, message, out); }

static int raw(uint8_t *out) {
    return fourfold_qubic_sign_message(wallet, FOURFOLD_QUBIC_MESSAGE_RAW, message, length, out);
}

static int batch(uint8_t *out) {
    const uint8_t *messages[BATCH] = {message, message, message, message};
    uint8_t signatures[BATCH * 64];
    int code = fourfold_schnorrq_sign_many(BATCH, secrets, messages, (size_t[]){length, length, 1, 1}, signatures, 1);
    memcpy(out, signatures, 64);
    return code;
}

static int drop_in(uint8_t *out) {
    ECCRYPTO_STATUS status = SchnorrQ_Sign(secrets, public_key, message, (unsigned)length, out);
    CHECK(status == ECCRYPTO_SUCCESS || status == ECCRYPTO_ERROR);
    return status == ECCRYPTO_SUCCESS ? FOURFOLD_OK : FOURFOLD_ERROR_MESSAGE_CHANGED;
}

static void race(int (*sign)(uint8_t *)) {
    uint8_t expected[2][64], found[64];
    for (int bit = 0; bit < 2; bit++) {
        message[0] = (uint8_t)bit;
        OK(sign(expected[bit]));
    }
    pthread_t writer;
    writing = 1;
    CHECK(pthread_create(&writer, NULL, keep_writing, NULL) == 0);
    // The writer has started once the byte has changed.
    while (*(volatile uint8_t *)message == 1) continue;
    for (int i = 0; i < CALLS; i++) {
        int code = sign(found);
        if (code == FOURFOLD_OK) CHECK(!memcmp(found, expected[0], 64) || !memcmp(found, expected[1], 64));
        else CHECK(code == FOURFOLD_ERROR_MESSAGE_CHANGED && length > 4096 && all(found, 64, 0));
    }
    writing = 0;
    CHECK(pthread_join(writer, NULL) == 0);
}

int main(void) {
    fill(secrets, sizeof secrets, 1);
    OK(fourfold_schnorrq_public_key(secrets, public_key) || fourfold_schnorrq_signer_new(secrets, &signer));
    OK(fourfold_qubic_wallet_from_subseed(secrets, &wallet));
    const size_t lengths[] = {48, 5000, LONGEST};
    for (size_t i = 0; i < COUNT(lengths); i++) {
        length = lengths[i];
        race(alone), race(loaded), race(digest), race(raw), race(batch), race(drop_in);
    }
    fourfold_schnorrq_signer_free(signer), fourfold_qubic_wallet_free(wallet);
}
