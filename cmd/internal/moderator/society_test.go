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

const bob, carol, dave = "bob@club.test", "carol@club.test", "dave@club.test"

// society is a club with a master, Mona, whose members have all joined by mail.
func society(t *testing.T, names ...string) *clubhouse {
	return newClub(t, 1).admit(names...)
}

func (c *clubhouse) admit(names ...string) *clubhouse {
	c.t.Helper()
	c.Master = master
	c.must(c.Drained(c.now))
	c.register(master, "Mona")
	for _, name := range names {
		c.register(strings.ToLower(name)+"@club.test", name)
	}
	return c
}

// afresh sends a new letter, with no key.
func (c *clubhouse) afresh(from, subject, typed string) post {
	c.t.Helper()
	raw, err := message.Fresh(from, c.Address, subject, typed, c.now)
	c.must(err)
	return c.deliver(string(raw))
}

func (c *clubhouse) register(address, name string) post {
	c.t.Helper()
	c.afresh(address, "", "REGISTER "+name)
	return c.reply(address, "CONFIRM")
}

func (c *clubhouse) member(address string) (member store.Member) {
	c.t.Helper()
	c.must(c.Store.View(func(tx *store.Tx) (err error) { member, err = tx.Members().ByAddress(address); return err }))
	return member
}

// ask replies to a member's newest letter about the club.
func (c *clubhouse) ask(from, typed string) post {
	c.t.Helper()
	return c.deliver(c.answer(c.about[from+" "], from, typed))
}

// order replies to a player's newest letter about a game.
func (c *clubhouse) order(from, game, typed string) post {
	c.t.Helper()
	letter, ok := c.about[from+" "+game]
	if !ok {
		c.t.Fatalf("%s has had no letter about %s", from, game)
	}
	return c.deliver(c.answer(letter, from, typed))
}

// does is ask, for a letter that must not be refused.
func (c *clubhouse) does(from, typed string, phrases ...string) post {
	c.t.Helper()
	sent := c.ask(from, typed)
	c.says(sent[from], append(phrases, "!Not done")...)
	return sent
}

func (c *clubhouse) cannot(from, typed string, phrases ...string) {
	c.t.Helper()
	sent := c.ask(from, typed)
	c.says(sent[from], append(phrases, "Not done")...)
	if len(sent) != 1 {
		c.t.Errorf("%q was refused, and yet sent %d letters", typed, len(sent))
	}
}

// bag is what several events sent, by address.
type bag map[string][]message.Outgoing

func (m bag) last(address string) (letter message.Outgoing) {
	if n := len(m[address]); n > 0 {
		letter = m[address][n-1]
	}
	return letter
}

// wait lets time pass with the moderator running, and the bots playing.
func (c *clubhouse) wait(d time.Duration) bag {
	c.t.Helper()
	sent := bag{}
	c.onEachEvent(func(letters post) {
		for to, letter := range letters {
			sent[to] = append(sent[to], letter)
		}
	})
	defer func() { c.Committed = nil }()
	for end, first := c.now.Add(d), true; first || c.now.Before(end); first = false {
		c.now = c.now.Add(min(c.Poll, end.Sub(c.now)))
		c.must(c.Drained(c.now))
		jobs, err := c.Jobs()
		for _, job := range jobs {
			c.must(c.PlayBot(job))
		}
		c.must(err)
	}
	if strings.Contains(c.log.String(), "level=ERROR") {
		c.t.Fatalf("the log has errors:\n%s", &c.log)
	}
	return sent
}

// onEachEvent has the letters collected as soon as each transaction ends. Collecting them takes transactions too, which are not counted.
func (c *clubhouse) onEachEvent(take func(post)) {
	c.Committed = func() {
		c.Committed = nil
		take(c.collect())
		c.onEachEvent(take)
	}
}

var offerNumber = regexp.MustCompile(`Offer (\d+) is open`)

// match starts a game by mail, past its set-up step, with the first player to move as the Zulus.
func (c *clubhouse) match(zulu, british, terms string) (name string) {
	c.t.Helper()
	number := offerNumber.FindStringSubmatch(c.does(zulu, "POST AS zulu "+terms)[zulu].Subject)[1]
	c.does(british, "JOIN "+number)
	name = "zuluwar-" + number
	c.order(british, name, "PASS")
	return name
}

// holder is the address in a seat.
func (c *clubhouse) holder(game string, role engine.Role) string {
	for _, p := range c.summary(game).Players {
		if p.Role == role {
			return p.Address
		}
	}
	return ""
}

// sound checks every game's record, and the ratings.
func (c *clubhouse) sound() {
	c.t.Helper()
	games, err := c.List()
	c.must(err)
	for _, g := range games {
		c.must(c.CheckGame(g.Name))
		if g.Imported != nil {
			continue
		}
		file, err := c.Export(store.SeatRef{Game: g.Name})
		c.must(err)
		c.verify(file)
	}
	c.must(c.CheckRatings())
}
