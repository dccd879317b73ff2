package fourfold

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"
)

type tickCase struct {
	Kind, Note, Parts, Digest string
	Length, Fill              int
	Core                      bool
}

func (c tickCase) bytes() []byte {
	data := []byte(strings.Repeat(string(rune(c.Fill)), c.Length))
	for _, part := range strings.Fields(c.Parts) {
		offset, digits, _ := strings.Cut(part, ":")
		copy(data[must(strconv.Atoi(offset)):], must(hex.DecodeString(digits)))
	}
	return data
}

func TestTicksHaveTheVerdictsOfCore(t *testing.T) {
	var file struct {
		Signers []struct{ Arbitrator string }
		Cases   []tickCase
	}
	equal(t, json.Unmarshal(must(os.ReadFile("../tools/testkit/vectors/qubic_ticks.json")), &file), nil)
	list, arbitrator := file.Cases[0].bytes(), *(*PublicKey)(must(hex.DecodeString(file.Signers[0].Arbitrator)))
	items, expected := map[string][][]byte{}, map[string][]bool{}
	for _, c := range file.Cases {
		item := c.bytes()
		items[c.Kind], expected[c.Kind] = append(items[c.Kind], item), append(expected[c.Kind], c.Core)
		verdict, digest := VerifyComputorList(item, arbitrator), ComputorListDigest
		if c.Kind == "vote" {
			verdict, digest = VerifyTickVote(item, list, VoteThreshold), TickVoteDigest
		} else if c.Kind == "data" {
			verdict, digest = VerifyTickData(item, list), TickDataDigest
		}
		equal(t, verdict == nil, c.Core)
		if c.Core {
			found := must(digest(item))
			equal(t, hex.EncodeToString(found[:]), c.Digest)
		}
	}
	equal(t, must(VerifyComputorLists(items["list"], arbitrator, 0)), expected["list"])
	equal(t, must(VerifyTickVotes(items["vote"], list, VoteThreshold, 0)), expected["vote"])
	equal(t, must(VerifyTickDataMany(items["data"], list, 0)), expected["data"])
	refused(t, VerifyTickVote(items["vote"][0], list[1:], VoteThreshold), ErrLength)
	refused(t, VerifyComputorList(list, must(Arbitrator())), ErrBadSignature)
}

func TestVotes(t *testing.T) {
	wallet, ctx := must(NewWallet([]byte(strings.Repeat("a", 55)))), context.Background()
	signature := must(wallet.SignVote(ctx, Digest{}, VoteThreshold, 0))
	equal(t, VerifyQubic(wallet.PublicKey(), Digest{}, signature), nil)
	equal(t, signature[0] == 0 && signature[1] <= 2, true)
	_, err := wallet.TrySignVote(ctx, Digest{}, math.MaxUint32, 0, 1)
	refused(t, err, ErrNoVote)

	// A search this hard seldom ends by itself within the time.
	short, stop := context.WithTimeout(ctx, time.Millisecond)
	defer stop()
	for err = nil; err == nil; {
		_, err = wallet.SignVote(short, Digest{}, 255, 1)
	}
	refused(t, err, context.DeadlineExceeded)
}

func TestLettersAndLongHashes(t *testing.T) {
	out := make([]byte, 10032)
	equal(t, K12(out, nil), nil)
	equal(t, hex.EncodeToString(out[10000:]), "e8dc563642f7228c84684c898405d3a834799158c079b12880277a1d28e2ff6d")
	id, signature := *(*Digest)(out), *(*Signature)(out)
	equal(t, must(TransactionID(id)), strings.ToLower(must(Identity(PublicKey(id)))))
	equal(t, must(ParseTransactionID(must(TransactionID(id)))), id)
	equal(t, must(ParseSignatureLetters(strings.ToLower(must(SignatureLetters(signature))))), signature)
}
