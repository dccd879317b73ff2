package fourfold

// #include <fourfold.h>
import "C"

import "unsafe"

// A Digest is 32 bytes of KangarooTwelve: what Qubic signs in place of the data.
type Digest [32]byte

// A Transaction is one of Qubic's, but for its source and its signature.
type Transaction struct {
	Destination PublicKey
	Amount      int64
	Tick        uint32
	InputType   uint16
	Payload     []byte
}

// A SignedTransaction is what ParseTransaction finds.
type SignedTransaction struct {
	Transaction
	Source    PublicKey
	Signature Signature
	// The 60 letters by which explorers know it.
	ID string
}

// A Wallet holds the secrets of one Qubic identity.
type Wallet struct {
	key    *handle[*C.fourfold_qubic_wallet]
	public PublicKey
}

func text(letters []byte) *C.char { return (*C.char)(unsafe.Pointer(bytes(letters))) }

// NewWallet loads a seed of 55 letters from a to z. It takes bytes, which unlike a string can be wiped.
func NewWallet(seed []byte) (*Wallet, error) {
	var key *C.fourfold_qubic_wallet
	if err := check(C.fourfold_qubic_wallet_from_seed(text(seed), size(seed), &key)); err != nil {
		return nil, err
	}
	var public PublicKey
	owner := newHandle(key, func(key *C.fourfold_qubic_wallet) { C.fourfold_qubic_wallet_free(key) })
	if err := owner.use(func(key *C.fourfold_qubic_wallet) error {
		return check(C.fourfold_qubic_public_key(key, bytes(public[:])))
	}); err != nil {
		return nil, err
	}
	return &Wallet{owner, public}, nil
}

// Close wipes the wallet's secrets.
func (w *Wallet) Close() { w.key.close() }

// PublicKey gives the key that verifies its signatures.
func (w *Wallet) PublicKey() PublicKey { return w.public }

// Sign gives the signature of a digest. Whoever chose the digest may have chosen a transaction's.
func (w *Wallet) Sign(digest Digest) (signature Signature, err error) {
	err = w.key.use(func(key *C.fourfold_qubic_wallet) error {
		return check(C.fourfold_qubic_sign(key, bytes(digest[:]), bytes(signature[:])))
	})
	return
}

// SignTransaction gives the bytes to send.
func (w *Wallet) SignTransaction(t Transaction) ([]byte, error) {
	out := make([]byte, C.FOURFOLD_QUBIC_OVERHEAD+len(t.Payload))
	destination := t.Destination
	if err := w.key.use(func(key *C.fourfold_qubic_wallet) error {
		return check(C.fourfold_qubic_sign_transaction(key, bytes(destination[:]), C.int64_t(t.Amount), C.uint32_t(t.Tick),
			C.uint16_t(t.InputType), bytes(t.Payload), size(t.Payload), bytes(out), size(out)))
	}); err != nil {
		return nil, err
	}
	return out, nil
}

// Identity gives the 60 letters of a public key.
func Identity(public PublicKey) (string, error) {
	var letters [61]C.char
	err := check(C.fourfold_qubic_identity_encode(bytes(public[:]), &letters[0]))
	return C.GoString(&letters[0]), err
}

// ParseIdentity reads 60 letters from A to Z, and checks their checksum.
func ParseIdentity(identity string) (public PublicKey, err error) {
	err = check(C.fourfold_qubic_identity_decode(text([]byte(identity)), C.size_t(len(identity)), bytes(public[:])))
	return
}

// QubicDigest hashes data as Qubic does.
func QubicDigest(data []byte) (digest Digest, err error) {
	err = check(C.fourfold_qubic_digest(bytes(data), size(data), bytes(digest[:])))
	return
}

// K12 fills out, whatever its length, with KangarooTwelve of the data.
func K12(out, data []byte) error {
	return check(C.fourfold_qubic_k12(bytes(data), size(data), bytes(out), size(out)))
}

// TransactionID gives the 60 lower-case letters by which explorers know a transaction, from the digest of all its bytes.
func TransactionID(id Digest) (string, error) {
	var letters [61]C.char
	err := check(C.fourfold_qubic_id_encode(bytes(id[:]), &letters[0]))
	return C.GoString(&letters[0]), err
}

// ParseTransactionID reads those letters, and checks their checksum.
func ParseTransactionID(letters string) (id Digest, err error) {
	err = check(C.fourfold_qubic_id_decode(text([]byte(letters)), C.size_t(len(letters)), bytes(id[:])))
	return
}

// SignatureLetters gives a signature and its checksum as qubic/wallet shows them: 130 letters from A to P.
func SignatureLetters(signature Signature) (string, error) {
	var letters [131]C.char
	err := check(C.fourfold_qubic_signature_encode(bytes(signature[:]), &letters[0]))
	return C.GoString(&letters[0]), err
}

// ParseSignatureLetters reads those letters, in either case.
func ParseSignatureLetters(letters string) (signature Signature, err error) {
	err = check(C.fourfold_qubic_signature_decode(text([]byte(letters)), C.size_t(len(letters)), bytes(signature[:])))
	return
}

// VerifyQubic returns nil only if qubic/core would accept the signature.
func VerifyQubic(public PublicKey, digest Digest, signature Signature) error {
	return check(C.fourfold_qubic_verify(bytes(public[:]), bytes(digest[:]), bytes(signature[:])))
}

// VerifyQubicMany says that of each signature. A signature that is not valid makes no error, so read the verdicts.
func VerifyQubicMany(publics []PublicKey, digests []Digest, signatures []Signature, threads int) ([]bool, error) {
	if len(publics) != len(digests) || len(publics) != len(signatures) {
		return nil, ErrLength
	}
	valid := make([]bool, len(publics))
	return verdicts(valid, C.fourfold_qubic_verify_many(
		size(valid), bytes(publics), bytes(digests), bytes(signatures), bytes(valid), most(threads)))
}

// ParseTransaction checks the length, the amount and the size of the payload, but not the signature. The payload of
// its result is a part of raw.
func ParseTransaction(raw []byte) (*SignedTransaction, error) {
	var f C.fourfold_qubic_transaction
	if err := check(C.fourfold_qubic_parse_transaction(bytes(raw), size(raw), &f)); err != nil {
		return nil, err
	}
	end := C.FOURFOLD_QUBIC_HEADER_LENGTH + int(f.payload_length)
	return &SignedTransaction{
		Transaction: Transaction{
			Destination: *(*PublicKey)(unsafe.Pointer(&f.destination)),
			Amount:      int64(f.amount),
			Tick:        uint32(f.tick),
			InputType:   uint16(f.input_type),
			Payload:     raw[C.FOURFOLD_QUBIC_HEADER_LENGTH:end:end],
		},
		Source:    *(*PublicKey)(unsafe.Pointer(&f.source)),
		Signature: *(*Signature)(unsafe.Pointer(&f.signature)),
		ID:        C.GoString(&f.id[0]),
	}, nil
}

// VerifyTransaction returns nil only if the transaction parses, and its source has signed it.
func VerifyTransaction(raw []byte) error {
	return check(C.fourfold_qubic_verify_transaction(bytes(raw), size(raw)))
}

// VerifyTransactions says that of each transaction. One that is not valid makes no error, so read the verdicts.
func VerifyTransactions(raw [][]byte, threads int) ([]bool, error) {
	valid := make([]bool, len(raw))
	buffer, offsets := pack(raw)
	return verdicts(valid, C.fourfold_qubic_verify_transaction_packed(size(raw), buffer, offsets, bytes(valid), most(threads)))
}
