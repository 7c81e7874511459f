package moderator_test

import (
	"context"
	"fmt"
	"log/slog"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/archive/reportcheck"
	"github.com/induna/induna/cmd/internal/mail/outbox"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// thriftyClub is a club whose letters go through the real outbox, on a budget.
type thriftyClub struct {
	*clubhouse
	outbox *outbox.Outbox
	// had is every letter that has gone, by address, and keyed the newest of them by address, a space and any game.
	had   bag
	keyed map[string]message.Outgoing
	// gone has the label of each, and when it went.
	gone []departure
	// plain saves drawing the maps.
	plain bool
}

type departure struct {
	store.Queued
	letter message.Outgoing
	at     time.Time
}

func onBudget(c *clubhouse, budget outbox.Budget) *thriftyClub {
	c.KeyedPerHour = 1e6
	tc := &thriftyClub{clubhouse: c, had: bag{}, keyed: c.about, plain: true}
	tc.outbox = &outbox.Outbox{
		Store: c.Store, Renderer: tc, Budget: budget, Now: c.Now, Log: slog.New(slog.NewTextHandler(&c.log, &slog.HandlerOptions{Level: slog.LevelError})),
		Serves:  func(string) bool { return true },
		Connect: func(context.Context) (outbox.Sender, error) { return tc, nil },
	}
	return tc
}

func (c *thriftyClub) Close() {}

func (c *thriftyClub) RenderRich(p store.QueuedMessage) message.Outgoing {
	if c.plain {
		return p.Letter
	}
	return c.Handler.RenderRich(p)
}

func (c *thriftyClub) Send(letter message.Outgoing) error {
	c.had[letter.To] = append(c.had[letter.To], letter)
	return nil
}

func (c *thriftyClub) Dispatched(tx *store.Tx, q store.Queued) error {
	c.gone = append(c.gone, departure{q, c.had.last(q.To), c.now})
	c.keyed[q.To+" "+q.Game] = c.had.last(q.To)
	return c.Handler.Dispatched(tx, q)
}

// flush sends whatever the outbox thinks due, and returns how long it would then rest.
func (c *thriftyClub) flush() (pause time.Duration) {
	c.t.Helper()
	c.must(c.WriteAll())
	for pause <= 0 {
		var stopped bool
		pause, stopped = c.outbox.Round(context.Background())
		if stopped {
			c.t.Fatalf("the outbox stopped:\n%s", &c.log)
		}
	}
	return pause
}

// elapse lets time pass, with the outbox and the timers running.
func (c *thriftyClub) elapse(d time.Duration) {
	c.t.Helper()
	for end := c.now.Add(d); c.now.Before(end); {
		c.now = c.now.Add(min(c.flush(), end.Sub(c.now)))
		c.must(c.Drained(c.now))
	}
	c.flush()
}

// write replies to the newest letter that someone has had about a game, or about the club.
func (c *thriftyClub) write(from, game, typed string) {
	c.t.Helper()
	letter, found := c.keyed[from+" "+game]
	if !found {
		c.t.Fatalf("%s has had no letter about %q", from, game)
	}
	_, err := c.Receive(c.arrival(c.answer(letter, from, typed)))
	c.must(err)
	c.flush()
}

func seatAt(game string, role engine.Role) string { return fmt.Sprintf("%s.%s@club.test", role, game) }

func (c *thriftyClub) seat(game, rules string, roles []engine.Role) {
	c.t.Helper()
	request := admin.NewGame{Name: game, Rules: rules}
	for _, role := range roles {
		request.Players = append(request.Players, admin.Player{Role: role, Address: seatAt(game, role)})
	}
	_, err := c.Start(request)
	c.must(err)
	c.flush()
}

// spend uses up some of the budget on letters that are of no game's or member's making.
func (c *thriftyClub) spend(letters int) {
	c.t.Helper()
	c.must(c.Store.Update(func(tx *store.Tx) error {
		for i := range letters {
			letter := message.Outgoing{To: fmt.Sprintf("other%d@club.test", i)}
			letter.Stamp(c.Address, c.now)
			c.must(tx.Outbox().Enqueue(store.QueuedMessage{Letter: letter}, "", store.Report, nil))
		}
		return nil
	}))
	c.flush()
}

func (c *thriftyClub) waiting() (queue []store.Queued) {
	c.t.Helper()
	c.must(c.Store.View(func(tx *store.Tx) (err error) { queue, err = tx.Outbox().All(); return err }))
	return queue
}

// playSpring has every power pass, and checks that each has the fall's report at once.
func (c *thriftyClub) playSpring(game string) {
	c.t.Helper()
	for _, power := range powers {
		c.write(seatAt(game, power), game, "PASS")
	}
	for _, power := range powers {
		c.says(c.had.last(seatAt(game, power)), "Fall 1901")
	}
}

var pieceOfPress = regexp.MustCompile(`[Pp]ress from \w+:\n  \| piece (\d+)\n`)

// piecesIn returns the numbers of the pieces of press in some letters, in order.
func piecesIn(letters ...message.Outgoing) (numbers []int) {
	for _, letter := range letters {
		for _, match := range pieceOfPress.FindAllStringSubmatch(letter.Text, -1) {
			numbers = append(numbers, numberIn(match[1]))
		}
	}
	return numbers
}

func upTo(n int) (numbers []int) {
	for i := range n {
		numbers = append(numbers, i)
	}
	return numbers
}

var gmail = outbox.Budget{PerDay: 450}

func TestWithBudgetToSpareEachLetterGoesAtOnce(t *testing.T) {
	c := onBudget(newClub(t, 1), gmail)
	c.seat("g", "diplomacy", powers)
	for i := range 5 {
		c.write(seatAt("g", "france"), "g", fmt.Sprintf("PRESS italy: piece %d", i))
		if got := piecesIn(c.had.last(seatAt("g", "italy"))); !slices.Equal(got, []int{i}) {
			t.Errorf("Italy's newest letter has %v", got)
		}
	}
	if len(c.gone) != 7+2*5 {
		t.Errorf("%d letters went", len(c.gone))
	}
}

func TestAChattyGameStopsNoReport(t *testing.T) {
	c := onBudget(newClub(t, 1), gmail)
	c.seat("chatty", "diplomacy", powers)
	c.seat("quiet", "diplomacy", powers)
	for i := range 70 {
		c.write(seatAt("chatty", "france"), "chatty", fmt.Sprintf("BROADCAST: piece %d", i))
	}
	c.write(seatAt("quiet", "france"), "quiet", "PRESS italy: piece 0")
	c.playSpring("chatty")
	c.playSpring("quiet")
	for _, power := range powers {
		if got := piecesIn(c.had[seatAt("chatty", power)]...); power != "france" && !slices.Equal(got, upTo(70)) {
			t.Errorf("%s had the pieces %v", power, got)
		}
	}
	if got := piecesIn(c.had[seatAt("quiet", "italy")]...); len(got) != 1 {
		t.Errorf("in the other game, Italy had %v", got)
	}
	if len(c.gone) > 270 || c.waiting() != nil {
		t.Errorf("%d letters went, and %d wait", len(c.gone), len(c.waiting()))
	}
}

func TestAnImportLeavesRoomForPlay(t *testing.T) {
	c := onBudget(newClub(t, 1), gmail)
	c.seat("g", "diplomacy", powers)
	c.elapse(2*day + 12*time.Hour)
	roster := "name,email\n"
	for i := range 400 {
		roster += fmt.Sprintf("Member %c%c,m%d@club.test\n", 'A'+i/26, 'a'+i%26, i)
	}
	_, err := c.ImportRoster(admin.Roster{File: []byte(roster)})
	c.must(err)
	c.flush()
	france := seatAt("g", "france")
	c.write(france, "g", "A Par - Bru\nA Mar - Spa\nF Bre - Mao")
	c.says(c.had.last(france), "Please correct 1 line")
	if len(c.gone) > 450/2 {
		t.Errorf("%d letters went on the day of the import", len(c.gone))
	}
	c.elapse(3 * day)
	for i := range 400 {
		if letters := c.had[fmt.Sprintf("m%d@club.test", i)]; len(letters) != 1 {
			t.Fatalf("member %d had %d welcomes", i, len(letters))
		}
	}
}

func TestNoClockRunsWhileAMistakeIsUntold(t *testing.T) {
	c := onBudget(newClub(t, 1), outbox.Budget{PerDay: 60})
	c.Grace = 0
	c.seat("g", "diplomacy", powers)
	france := seatAt("g", "france")
	for _, power := range powers {
		if power != "france" {
			c.write(seatAt("g", power), "g", "PASS")
		}
	}
	c.elapse(3*day - 2*time.Hour)
	c.spend(60)
	c.write(france, "g", "A Par - Bru\nA Mar - Spa\nF Bre - Mao")
	c.says(c.had.last(france), "!Please correct")
	c.elapse(23 * time.Hour)
	c.at("Spring 1901 moves", "france")
	c.elapse(2 * time.Hour)
	c.says(c.had.last(france), "Please correct 1 line")
	c.write(france, "g", "A Par - Bur")
	c.at("Fall 1901 moves")
	c.elapse(day)
	c.says(c.had.last(france), "A Par - Bur")
}

func TestChallengesCannotSpendTheBudget(t *testing.T) {
	c := onBudget(society(t, "Anne", "Bob"), gmail)
	var pairs []string
	for i := range 300 {
		pairs = append(pairs, "CHALLENGE Bob zuluwar", fmt.Sprintf("WITHDRAW %d", i+1))
	}
	c.write(anne, "", strings.Join(pairs, "\n"))
	if len(c.had[bob]) != 0 || len(c.gone) != 1 {
		t.Errorf("one letter of challenges made %d letters", len(c.gone))
	}
	c.says(c.had.last(anne), "!Not done")

	// The same, a line to a letter.
	for i := range 300 {
		c.write(anne, "", "CHALLENGE Bob zuluwar")
		c.write(anne, "", fmt.Sprintf("WITHDRAW %d", 301+i))
	}
	if len(c.gone) > 450*6/10 {
		t.Errorf("one member spent %d letters", len(c.gone))
	}
	c.seat("g", "diplomacy", powers)
	c.playSpring("g")
}

func TestPressSentSinglyCostsNoMoreThanTogether(t *testing.T) {
	c := onBudget(newClub(t, 1), gmail)
	c.seat("g", "diplomacy", powers)
	c.spend(300)
	before := len(c.gone)
	for _, from := range powers {
		for i, to := range powers {
			if to != from {
				c.write(seatAt("g", from), "g", fmt.Sprintf("PRESS %s: piece %d", to, i))
			}
		}
	}
	c.playSpring("g")
	for i, power := range powers {
		// Each piece bears its reader's number.
		if got := piecesIn(c.had[seatAt("g", power)]...); !slices.Equal(got, slices.Repeat([]int{i}, 6)) {
			t.Errorf("%s had the pieces %v", power, got)
		}
	}
	if sent := len(c.gone) - before; sent != 13 {
		t.Errorf("the phase took %d letters, want a receipt for six powers' orders and seven reports", sent)
	}
}

func TestGatheredPressGoesWithinADayAndCanBeAnswered(t *testing.T) {
	c := onBudget(newClub(t, 1), gmail)
	c.plain = false
	c.seat("g", "diplomacy", powers)
	c.spend(300)
	italy := seatAt("g", "italy")
	for i, from := range []engine.Role{"france", "turkey", "france"} {
		c.write(seatAt("g", from), "g", fmt.Sprintf("PRESS italy: piece %d", i))
		c.elapse(time.Hour)
	}
	if len(c.had[italy]) != 1 {
		t.Fatalf("Italy had %d letters at once", len(c.had[italy]))
	}
	c.elapse(20 * time.Hour)
	digest := c.had.last(italy)
	if len(c.had[italy]) != 2 || !slices.Equal(piecesIn(digest), upTo(3)) || strings.Count(digest.HTML, "piece ") != 3 {
		t.Fatalf("Italy's letter %d is:\n%s", len(c.had[italy]), digest.Text)
	}
	c.write(italy, "g", "A Ven - Tyr\nA Rom - Ven\nF Nap - Ion")
	c.says(c.had.last(italy), "A Ven - Tyr", "!Please correct", "!piece")
}

func TestASealShownAtALargeTableCostsFewLetters(t *testing.T) {
	c := onBudget(newClub(t, 1), gmail)
	var roles []engine.Role
	for i := range 23 {
		roles = append(roles, engine.Role(fmt.Sprintf("seat%c", 'a'+i)))
	}
	c.seat("g", "table", roles)
	c.spend(280)
	before := len(c.gone)
	actor := seatAt("g", roles[5])
	for i := range 4 {
		// Each is a reply to the one letter that has reached the actor.
		c.write(actor, "g", fmt.Sprintf("SEAL plan%d: by way of %d\nSHOW plan%[1]d TO seatc", i, 100+i))
	}
	if sent := len(c.gone) - before; sent > 4 {
		t.Errorf("four seals took %d letters", sent)
	}
	c.elapse(day)
	c.says(c.had.last(seatAt("g", "seatc")), "by way of 100", "by way of 103")
	c.says(c.had.last(seatAt("g", "seatd")), "plan0", "plan3", "!by way of")
	if got := len(c.had[seatAt("g", "seatd")]); got != 2 {
		t.Errorf("a bystander had %d letters", got)
	}
}

func TestDiceInsideAnotherLetterCanBeChecked(t *testing.T) {
	c := onBudget(newClub(t, 1), gmail)
	c.plain = false
	c.seat("g", "table", []engine.Role{"north", "south", "east"})
	c.spend(300)
	for range 3 {
		c.write(seatAt("g", "north"), "g", "ROLL 2d6 attack")
		c.says(c.had.last(seatAt("g", "north")), "2d6")
	}
	c.elapse(day)
	east := c.had[seatAt("g", "east")]
	if len(east) != 2 {
		t.Fatalf("a bystander had %d letters", len(east))
	}
	reports, err := reportcheck.Reports("east", message.Contents{Text: east[1].Text, HTML: east[1].HTML})
	c.must(err)
	_, err = reportcheck.Compare(reports, map[string]record.Record{"g": c.verify(c.export(engine.Public)).Record})
	c.must(err)
	if len(reports) != 2*3 {
		t.Errorf("%d reports were found in the HTML and this text:\n%s", len(reports), east[1].Text)
	}
}

func TestPressThatIsReceivedDelaysNoReport(t *testing.T) {
	c := onBudget(newClub(t, 1), outbox.Budget{PerDay: 60})
	c.seat("g", "diplomacy", powers)
	for i := range 24 {
		c.write(seatAt("g", powers[1+i%3]), "g", fmt.Sprintf("PRESS austria: piece %d", i))
	}
	austria := seatAt("g", "austria")
	c.write(austria, "g", "A Vie - Bru")
	text := c.had.last(austria).Text
	if mistake := strings.Index(text, "A Vie - Bru"); mistake < 0 || mistake > strings.Index(text, "KEPT FOR THIS LETTER") {
		t.Errorf("the mistake is not above the gathered press:\n%s", text)
	}
	c.playSpring("g")
}
