package replykey

import (
	"regexp"
	"strconv"

	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// A restored database can be behind its players, who then answer letters about steps that it does not have.
// So the Message-ID of each letter to a seat has a stamp, which says where the game stood.

// Stamp returns the game's step and the start of its hash, signed so that no player can forge them.
func Stamp(g store.Game) string {
	return stampOf(g, strconv.Itoa(g.Ledger.Proof.Step), g.Ledger.Mark.String()[:8])
}

func stampOf(g store.Game, step, mark string) string {
	return "s" + step + "x" + mark + g.Secret.Sign("seal " + step + " " + mark).String()[:10]
}

var stampPattern = regexp.MustCompile(`\bs(\d{1,9})x([0-9a-f]{8})[0-9a-f]{10}\b`)

// Overtaken returns the hold that a game needs if a letter answers one of ours from a history that the
// database does not have, and otherwise nil. To play on would roll again what was rolled before.
func Overtaken(g store.Game, key store.KeyRef, l message.Letter) *store.Hold {
	seat := g.Seat(key.Role)
	if g.Hold != nil || key.Number < seat.Floor {
		return nil
	}
	found := stampPattern.FindStringSubmatch(l.AnsweredID())
	if found != nil && found[0] == stampOf(g, found[1], found[2]) {
		step, _ := strconv.Atoi(found[1]) // The pattern allows only digits.
		if step > g.Ledger.Proof.Step {
			return &store.Hold{Cause: store.HoldBehind, Reached: step}
		}
		if step == g.Ledger.Proof.Step && found[0] != Stamp(g) {
			return &store.Hold{Cause: store.HoldDiverged, Reached: step}
		}
	}
	if key.Number > seat.Key {
		return &store.Hold{Cause: store.HoldBehind}
	}
	return nil
}
