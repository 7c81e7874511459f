package moderator_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

var hintedOrder = regexp.MustCompile(`(?m)^  \S.*$`)

// practiceHead is the hash of the first practice game's whole journal.
func (c *clubhouse) practiceHead() (head engine.Digest) {
	c.must(c.Store.View(func(tx *store.Tx) error {
		g, err := tx.Games().Get("practice-1")
		head = g.Ledger.Head
		return err
	}))
	return head
}

// followHint has Anne ask for one in her first practice game, and mails back its orders as they are printed. It returns the hint.
func (c *clubhouse) followHint() message.Outgoing {
	c.t.Helper()
	const from, game = anne, "practice-1"
	before := c.practiceHead()
	hint := c.order(from, game, "Hint please")[from]
	c.says(hint, "A hint", "Your turn has not been played", "WHY", "!not read as")
	if c.practiceHead() != before {
		c.t.Error("a hint changed the game")
	}
	_, block, _ := strings.Cut(hint.Text, "A HINT")
	block, _, _ = strings.Cut(block, "WHY")
	orders := hintedOrder.FindAllString(block, -1)
	html := c.RenderRich(c.queued[from]).HTML
	for _, order := range orders {
		if !strings.Contains(strings.ReplaceAll(html, "&#43;", "+"), strings.TrimSpace(order)) {
			c.t.Errorf("the HTML lacks %q", order)
		}
	}
	c.says(c.order(from, game, strings.Join(orders, "\n"))[from], "!Not done", "!not read as", "!left out", "!No orders")
	if c.practiceHead() == before {
		c.t.Fatalf("the orders in this were not played:\n%s", hint.Text)
	}
	c.wait(time.Hour)
	return hint
}

func TestAPracticeGameIsPlayedFromItsHintsAndReviewed(t *testing.T) {
	for _, side := range []string{"zulu", "british"} {
		c := society(t, "Anne", "Bob")
		c.does(anne, "PRACTICE zuluwar AS "+side)
		c.wait(time.Hour)
		for !c.summary("practice-1").Over {
			c.followHint()
		}
		c.says(c.order(anne, "practice-1", "HINT")[anne], "Not done", "no move to give a hint for")
		review := c.order(anne, "practice-1", "review")[anne]
		c.says(review, "[practice-1] Review", "moved the score most", "Hidden from you", "HOW MUCH WAS LUCK", "expected")
		rich := c.RenderRich(c.queued[anne])
		if maps := strings.Count(rich.HTML, `src="cid:review-`); maps != 3 || len(rich.Enclosures) != 3 {
			t.Errorf("it shows %d maps, and has %d", maps, len(rich.Enclosures))
		}
		byName := c.ask(anne, "REVIEW practice-1")[anne]
		if byName.Text != review.Text || len(c.RenderRich(c.queued[anne]).Enclosures) != 3 {
			t.Errorf("by its name, the review is\n%s", byName.Text)
		}
		c.cannot(bob, "REVIEW practice-1", "you did not play")
		c.sound()
	}
}

func TestDiplomacyIsPlayedFromItsHints(t *testing.T) {
	c := society(t, "Anne")
	c.does(anne, "PRACTICE diplomacy AS france")
	c.wait(time.Hour)
	c.says(c.followHint(), "only if you stand in it at the end of Fall", "!SET ")
	c.says(c.followHint(), "This is Fall", "a supply centre that nobody owns")
	c.says(c.followHint(), "Build", "Puts a new")
	c.cannot(anne, "REVIEW practice-1", "no review of a game of Diplomacy")
}

func TestAHintOwesNothingToTheSeedAndHoldsUpNoTransaction(t *testing.T) {
	var hints []string
	c := society(t, "Anne")
	for _, game := range []string{"practice-1", "practice-2"} {
		c.does(anne, "PRACTICE diplomacy AS italy")
		c.wait(time.Hour)
		_, err := c.Receive(c.arrival(c.answer(c.about[anne+" "+game], anne, "HINT\nHINT")))
		c.must(err)
		if unwritten, _ := c.Unwritten(); len(unwritten) != 1 {
			t.Fatalf("%d letters are left to be written", len(unwritten))
		}
		_, hint, _ := strings.Cut(c.collect()[anne].Text, "A HINT")
		hints = append(hints, hint)
	}
	if hints[0] != hints[1] || strings.Count(hints[0], "WHY") != 1 {
		t.Errorf("the hints are %q", hints)
	}
}

func TestHintsAndReviewsAreRefusedWithTheReason(t *testing.T) {
	c := society(t, "Anne", "Bob")
	game := c.match(anne, bob, "")
	c.says(c.order(anne, game, "HINT")[anne], "Not done", "only in practice games", "!WHY")
	c.says(c.order(bob, game, "REVIEW")[bob], "Not done", "is not over", "!Hidden")
	c.cannot(bob, "REVIEW "+game, "is not over")
	c.cannot(bob, "REVIEW nonesuch", "no game called nonesuch")
	c.cannot(bob, "REVIEW", "needs the name of a game")
	c.order(anne, game, "RESIGN")
	c.says(c.order(bob, game, "REVIEW")[bob], "You played the British", "The Zulus resigned", "No turn changed", "The real impis")

	c.does(anne, "PRACTICE zuluwar AS british")
	before := c.practiceHead()
	c.says(c.order(anne, "practice-1", "HINT\nPASS")[anne], "Not done", "Send HINT by itself")
	if c.practiceHead() != before {
		t.Error("orders that came with HINT were played")
	}
	c.order(anne, "practice-1", "PASS")
	c.says(c.order(anne, "practice-1", "HINT")[anne], "no orders are due from you")

	// A review of one game cannot be the answer about another, so it goes by itself.
	_, err := c.Receive(c.arrival(c.answer(c.about[anne+" practice-1"], anne, "REVIEW "+game)))
	c.must(err)
	if sent := c.collectAll(); sent[anne] != 2 {
		t.Errorf("sent %v", sent)
	}
}

func TestATableHasNoHints(t *testing.T) {
	c := newClub(t, 1)
	c.start("g", "table", "north="+anne, "south="+zola)
	c.inertReply(anne, "HINT", "does not know this game")
}
