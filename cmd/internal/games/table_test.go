package games

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/table"
)

// disguiseTable shuffles together all the cards that a role cannot see, and changes the others' secret rolls,
// sealed words, hidden counters and written-down fakes, and all that they alone were shown.
func disguiseTable(saved []byte, role engine.Role, rng *rand.Rand) ([]byte, error) {
	var p table.Position
	if err := json.Unmarshal(saved, &p); err != nil {
		return nil, err
	}
	for _, deck := range p.Decks {
		shuffleUnseen(p, deck, role, rng)
	}
	for i := range p.Seats {
		if seat := &p.Seats[i]; seat.Role != role {
			disguiseSeat(seat, rng)
		}
	}
	for i, act := range p.News {
		p.News[i].Glimpses = slices.DeleteFunc(act.Glimpses, func(g table.Glimpse) bool { return !slices.Contains(g.To, role) })
		p.News[i].Glimpses = append(p.News[i].Glimpses, table.Glimpse{Sight: table.Sight{Cards: []string{"Joker"}}})
	}
	return json.Marshal(p)
}

func shuffleUnseen(p table.Position, deck table.Deck, role engine.Role, rng *rand.Rand) {
	var names []*string
	for i := range deck.Pile {
		names = append(names, &deck.Pile[i])
	}
	for _, seat := range append(p.Seats, table.Seat{Role: role, Hand: deck.Discards}) {
		for i, card := range seat.Hand {
			if card.Deck == deck.Name && (card.Unseen || seat.Role != role && seat.Role != engine.Public) {
				names = append(names, &seat.Hand[i].Name)
			}
		}
	}
	rng.Shuffle(len(names), func(i, j int) { *names[i], *names[j] = *names[j], *names[i] })
}

func disguiseSeat(seat *table.Seat, rng *rand.Rand) {
	rng.Shuffle(len(seat.Hand), func(i, j int) { seat.Hand[i], seat.Hand[j] = seat.Hand[j], seat.Hand[i] })
	for i := range seat.Secrets {
		r := &seat.Secrets[i]
		r.Throws = [][]int{{1}, {2}}
		r.Faces = []int{2}
		r.Total = rng.IntN(9)
		r.Cell = "other"
		r.Pledge.Key = engine.Digest{1}
	}
	for i := range seat.Seals {
		seat.Seals[i].Lines = slices.Repeat([]string{fmt.Sprint(rng.IntN(9))}, 1+rng.IntN(3))
	}
	seat.Counters = slices.DeleteFunc(seat.Counters, func(c table.Counter) bool { return !c.FaceDown })
	for i := range seat.Counters {
		c := &seat.Counters[i]
		c.Name = fmt.Sprint("other ", i)
		c.Guise = ""
		c.Dummy = rng.IntN(2) == 0
	}
	for n := range rng.IntN(3) {
		seat.Counters = append(seat.Counters, table.Counter{Name: fmt.Sprint("new ", n), Place: fmt.Sprint("A", 1+rng.IntN(3))})
	}
	rng.Shuffle(len(seat.Counters), func(i, j int) { seat.Counters[i], seat.Counters[j] = seat.Counters[j], seat.Counters[i] })
	for i, stack := range seat.Stacks {
		if stack.Written {
			seat.Stacks[i].Real = stack.Fakes[rng.IntN(len(stack.Fakes))]
		}
	}
}
