// Both libraries in one program: each takes the other's keys and signatures.
#include <FourQ_api.h>

#include "../support.h"

int main(void) {
    uint8_t secret[32], public_key[32], peer_secret[32], peer[32], ours[32], theirs[32], signature[64];
    const uint8_t message[] = "hello";
    OK(fourfold_fourq_keygen(secret, public_key));
    CHECK(CompressedKeyGeneration(peer_secret, peer) == ECCRYPTO_SUCCESS);
    CHECK(CompressedSecretAgreement(peer_secret, public_key, theirs) == ECCRYPTO_SUCCESS);
    OK(fourfold_fourq_agree(secret, peer, 32, ours) || memcmp(ours, theirs, 32));

    OK(fourfold_schnorrq_keygen(secret, public_key));
    CHECK(SchnorrQ_Sign(secret, public_key, message, 5, signature) == ECCRYPTO_SUCCESS);
    OK(fourfold_schnorrq_verify(public_key, message, 5, signature, FOURFOLD_RULES_STRICT));
    puts(fourfold_version());
}
