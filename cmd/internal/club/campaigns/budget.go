package campaigns

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
)

const (
	// lettersPerSeat allows for a turn's report, a receipt or two, and a reminder or some press.
	lettersPerSeat = 3
	// usableShare is the percentage of the club's budget that the outbox will spend on busy campaigns.
	usableShare = 60
)

// Outlook says whether the club's mail budget can carry a campaign of so many seats, beside those that are running.
func Outlook(tx *clubtx.Tx, name string, terms store.CampaignTerms, seats int) (string, error) {
	turn := clock.TurnLength(terms)
	needed := dailyLetters(seats, turn)
	text := fmt.Sprintf("With %s and a turn every %s, this campaign will send about %s a day.",
		spelling.Count(seats, "seat"), spelling.Length(turn), spelling.Count(needed, "letter"))
	budget := tx.Policy.LettersPerDay
	if budget == 0 {
		return text + " The club's mail budget has no daily limit, so it can carry that.", nil
	}
	others, err := othersLetters(tx, name)
	if err != nil {
		return "", err
	}
	room := max(0, budget*usableShare/100-others)
	// All of a turn's reports come at once, and must be out while players still have time to answer.
	daysToSend := (seats - 1) / max(1, room)
	text += fmt.Sprintf(" The club's mail budget is %d a day, of which it can have %d.", budget, room)
	switch {
	case needed > room:
		most := int(float64(room) * turn.Hours() / 24 / lettersPerSeat)
		text += fmt.Sprintf(" So the budget cannot carry it: letters would be late, and deadlines put back. At this pace it can carry %s.",
			spelling.Count(most, "seat"))
	case daysToSend > 0:
		text += fmt.Sprintf(" So the budget can carry it, but each turn's last reports will go %s after its first.", spelling.Count(daysToSend, "day"))
	default:
		text += " So the budget can carry it."
	}
	return text, nil
}

func dailyLetters(seats int, turn time.Duration) int {
	return int(math.Ceil(float64(seats*lettersPerSeat) * 24 / turn.Hours()))
}

// othersLetters is what the club's other running campaigns need in a day.
func othersLetters(tx *clubtx.Tx, name string) (letters int, err error) {
	all, err := tx.Store.Campaigns().All()
	for _, stored := range all {
		if stored.Stage != store.Over && !strings.EqualFold(stored.Name, name) {
			other := &Campaign{Campaign: stored, Tx: tx}
			letters += dailyLetters(len(other.Listed(store.SeatsInPlay)), clock.TurnLength(stored.Terms))
		}
	}
	return letters, err
}
