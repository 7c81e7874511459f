package engine

import (
	"strconv"
	"testing"
)

func testSeed() (seed Digest) {
	for i := range seed {
		seed[i] = byte(i)
	}
	return seed
}

// The expected values were worked out with Python's hmac module, from docs/reference/dice.md.
func TestDiceVectors(t *testing.T) {
	seed := testSeed()
	key := stepKey(seed, 1)
	salt := stepSalt(seed, 1, "a")
	orders := OrdersDigest(salt, []string{"ROLL OPEN"})
	var sixes string
	for stream := NewStream(key, orders); len(sixes) < 100; {
		sixes += strconv.Itoa(stream.Roll(6))
	}
	for name, c := range map[string][2]string{
		"commitment": {seed.Commitment().String(), "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"},
		"key":        {key.String(), "32fee141501adb8d295f6c6b4e072f52f05ac072b5186e076d34c9f562702fd2"},
		"salt":       {salt.String(), "9a9ece06278f7d53a5fe21c624c5536e67ddd47bd227b82bbaab41238bad1966"},
		"orders":     {orders.String(), "e3a0bab599df4425ddf2b01857e416e2284bea8bdbd23b8cba98a71847ec6189"},
		"d6":         {sixes, "6424636651321125615312551353246546315326356536366332313645525653216631521556515416353232316114545335"},
		"d1000":      {strconv.Itoa(NewStream(key, orders).Roll(1000)), "790"},
	} {
		if c[0] != c[1] {
			t.Errorf("%s = %s, want %s", name, c[0], c[1])
		}
	}
}

func TestEveryByteValueGivesEachFaceEquallyOften(t *testing.T) {
	for _, sides := range []int{2, 6, 10, 20, 100, 255, 256} {
		stream := NewStream(Digest{}, Digest{})
		// Highest first, so that the bytes to be passed over come before the rest.
		for b := 255; b >= 0; b-- {
			stream.unread = append(stream.unread, byte(b))
		}
		counts := map[int]int{}
		for len(stream.unread) > 0 {
			counts[stream.Roll(sides)]++
		}
		for face := 1; face <= sides; face++ {
			if counts[face] != 256/sides {
				t.Fatalf("d%d: face %d came %d times, want %d", sides, face, counts[face], 256/sides)
			}
		}
	}
}

func TestWideDicePassOverTheUnevenTop(t *testing.T) {
	stream := NewStream(Digest{}, Digest{})
	stream.unread = []byte{255, 255, 255, 255, 0, 0, 3, 231}
	if got := stream.Roll(1000); got != 1000 {
		t.Errorf("got %d, want 1000", got)
	}
}

func TestSecretDiceOpenAlone(t *testing.T) {
	seed := testSeed()
	orders := Digest{1}
	dice := newStepDice(seed, 3, orders)
	first := dice.Secret("arrival").Roll(1e9)
	second := dice.Secret("cards").Roll(1e9)
	key := subkey(seed, 3, "arrival")
	if len(dice.throws) != 0 || len(dice.secrets) != 2 || dice.secrets[0].Commitment != key.Commitment() {
		t.Fatalf("recorded %v and %v", dice.throws, dice.secrets)
	}
	if got := NewStream(key, orders).Roll(1e9); got != first || got == second || dice.Roll(1e9) == first {
		t.Errorf("the subkey gives %d; the secret rolls were %d and %d", got, first, second)
	}
}

func TestDigestText(t *testing.T) {
	var d Digest
	if err := d.UnmarshalText([]byte(testSeed().String())); err != nil || d != testSeed() {
		t.Errorf("got %s, %v", d, err)
	}
	if err := d.UnmarshalText([]byte("abcd")); err == nil {
		t.Error("a short digest was accepted")
	}
}
