// Package toys holds games for testing code that must work with any shape of game.
// Auction has sealed orders that can be revised, and Tavern has free acts with
// secret dice. The third shape, alternating turns, is in the example module cmd/examples/raid.
package toys

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/induna/induna/engine"
)

// Auction sells three lots. Everyone sends BID and a number from 0 to 9, and
// may change it until the last bid is in. The last lot's buyer wins.
type Auction struct{}

// About describes the game.
func (Auction) About() engine.About {
	return engine.About{Name: "auction", Title: "Auction", Version: 1, Shape: engine.SealedOrders}
}

// Open seats any roles.
func (a Auction) Open(setup engine.Setup) (engine.Game, error) {
	return auctionGame(setup.Roles), a.About().Admit(setup)
}

type auctionGame []engine.Role

func (g auctionGame) Start() engine.State { return &auction{Roles: g, Lot: 1} }

func (auctionGame) Restore(saved []byte) (engine.State, error) {
	s := &auction{}
	return s, json.Unmarshal(saved, s)
}

type auction struct {
	Roles  []engine.Role
	Lot    int
	Bids   map[engine.Role]int
	Unsure map[engine.Role]bool
	Buyer  engine.Role
	Result *engine.Result
}

func (a *auction) Save() ([]byte, error)    { return json.Marshal(a) }
func (a *auction) Decision(engine.Role) int { return a.Lot }

func (a *auction) Status() engine.Status {
	status := engine.Status{Turn: a.Lot, Result: a.Result, Sealed: true}
	for _, role := range a.Roles {
		_, bid := a.Bids[role]
		if a.Result == nil && (!bid || a.Unsure[role]) {
			status.WaitingFor = append(status.WaitingFor, role)
			if bid {
				status.Begun = append(status.Begun, role)
			}
		}
	}
	return status
}

func (a *auction) End(result engine.Result) { a.Result = &result }

// Resign lets the sale go on among the rest.
func (a *auction) Resign(role engine.Role) {
	a.Roles = slices.DeleteFunc(slices.Clone(a.Roles), func(r engine.Role) bool { return r == role })
	delete(a.Bids, role)
}

// Play only holds a bid. It makes no step, so nobody else can tell that it came.
func (a *auction) Play(role engine.Role, orders []string, _ engine.Dice) (engine.Outcome, error) {
	bids := map[engine.Role]int{}
	unsure := map[engine.Role]bool{}
	maps.Copy(bids, a.Bids)
	maps.Copy(unsure, a.Unsure)
	reading := a.View(role).Check(orders)
	for _, line := range reading.With(engine.Accepted) {
		bids[role] = int(line.Note[len("BID ")] - '0')
	}
	unsure[role] = reading.With(engine.Wrong) != nil || slices.Contains(orders, engine.NotReady)
	a.Bids = bids
	a.Unsure = unsure
	return engine.Outcome{}, nil
}

// Expire opens the bids, when all are in or the deadline has passed.
func (a *auction) Expire(engine.Dice) (engine.Outcome, error) {
	a.Buyer = slices.MaxFunc(a.Roles, func(x, y engine.Role) int { return a.Bids[x] - a.Bids[y] })
	a.Lot++
	a.Bids = nil
	a.Unsure = nil
	if a.Lot > 3 {
		a.End(engine.Result{Winners: []engine.Role{a.Buyer}, Summary: "Everything is sold."})
	}
	return engine.Outcome{Step: true, Events: []engine.Event{announcement(a.Buyer + " buys")}}, nil
}

type announcement string

func (announcement) Kind() string             { return "announcement" }
func (announcement) Witnesses() []engine.Role { return nil }

type auctionView struct {
	Bid   int
	Buyer engine.Role
}

func (a *auction) View(role engine.Role) engine.View { return auctionView{a.Bids[role], a.Buyer} }

func (auctionView) Check(lines []string) engine.Reading {
	return check(lines, "BID", func(rest string) bool {
		_, err := strconv.Atoi(rest)
		return err == nil && len(rest) == 1
	})
}

func (v auctionView) Bot(rng *rand.Rand, _ engine.Skill) []string { return v.Random(rng) }

func (auctionView) Random(rng *rand.Rand) []string {
	return []string{fmt.Sprint("BID ", rng.IntN(10))}
}

// check reads lines for a game with one verb.
func check(lines []string, verb string, valid func(rest string) bool) engine.Reading {
	var reading engine.Reading
	for _, text := range lines {
		line := engine.Line{Text: text}
		if rest, ok := strings.CutPrefix(text, verb+" "); ok {
			reading.Decides = true
			line.Verdict = engine.Accepted
			line.Note = text
			if !valid(rest) {
				line.Verdict = engine.Wrong
				line.Note = "That cannot follow " + verb + "."
			}
		}
		reading.Lines = append(reading.Lines, line)
	}
	return reading
}
