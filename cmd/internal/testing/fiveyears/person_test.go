package fiveyears

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

type outcome int

const (
	delivered outcome = iota
	refused
	bounced
)

type address struct {
	text    string
	outcome outcome
}

// person is a member of the simulated club. The diligent always answer within a day, unless on vacation.
type person struct {
	*world
	name            string
	address         *address
	plays, diligent bool
	// silent is when they next look at their mail.
	silent        time.Time
	leaving, gone bool

	unread []message.Outgoing
	// club is their newest letter about it, and moves are the games that wait for them.
	club  *message.Outgoing
	moves map[string]*move
}

type move struct {
	letter message.Outgoing
	role   engine.Role
	when   time.Time
}

func (p *person) say(typed string) { p.post(p, p.club, typed) }

var (
	gameTag    = regexp.MustCompile(`^\[([^\]]+)\]`)
	suggestion = regexp.MustCompile(`(?m)^  ((?:ACCEPT|ENTER|AGREE) \S+)$`)
	rungLine   = regexp.MustCompile(`(?m)^ +\d+\. (\w+)( \(|)`)
	failing    = regexp.MustCompile(`Please reach (\w+)`)
	tallies    = map[string]string{
		"This is a reminder": "reminder", "are late.": "warning", "so default orders were played": "default orders", "is forfeit, since": "forfeit",
		"Your vacation runs": "vacation", "By consent": "extension", "reply NEWSLETTER OFF": "newsletter", "has lapsed": "lapsed challenge",
		"You have confirmed your letter": "keyless orders", "earlier letters no longer work, so": "new address",
	}
)

func (p *person) live() {
	if p.now.Before(p.silent) || p.gone {
		return
	}
	for ; len(p.unread) > 0; p.unread = p.unread[1:] {
		p.read(p.unread[0])
	}
	if p.leaving || p.club == nil {
		return
	}
	for _, game := range slices.Sorted(maps.Keys(p.moves)) {
		if !p.now.Before(p.moves[game].when) {
			p.play(game, p.moves[game])
			delete(p.moves, game)
		}
	}
	switch {
	case !p.plays || p.closing:
	case p.oneIn(75 * day):
		p.say("LADDER")
	case p.oneIn(250 * day):
		p.say(fmt.Sprintf("VACATION %d days", 3+p.rng.IntN(10)))
	}
}

func (p *person) read(letter message.Outgoing) {
	text := strings.Join(strings.Fields(letter.Text), " ")
	has := func(phrase string) bool { return strings.Contains(text, phrase) }
	for phrase, what := range tallies {
		if has(phrase) {
			p.seen[what]++
		}
	}
	if has("Reply CONFIRM") {
		p.post(p, &letter, "CONFIRM")
		return
	}
	// Anything more that they wrote would rightly be answered after they had gone.
	if p.leaving {
		return
	}
	if game := gameTag.FindStringSubmatch(letter.Subject)[1]; game == p.Club {
		p.club = &letter
	} else {
		p.noteTurn(game, letter, has)
	}
	switch offered := suggestion.FindStringSubmatch(letter.Text); {
	case has("Welcome,") && p.plays:
		zone := []string{"London", "Johannesburg", "New York", "Adelaide"}[p.rng.IntN(4)]
		p.say("FORMAT TEXT\nZONE " + zone + "\nLADDER JOIN")
	case has("Your vacation runs from") && !has("no vacation"):
		// They go only once they know that it is booked, and are back before the shortest has ended.
		p.silent = p.now.Add(2 * day)
	case has("To start at the foot"):
		p.say("LADDER JOIN")
	case has("To climb") && !p.closing:
		p.climb(letter.Text)
	case failing.MatchString(text):
		p.rescue(failing.FindStringSubmatch(text)[1])
	case offered == nil || !p.plays || has("NEWSLETTER OFF") || has("You wrote:"):
	case strings.HasPrefix(offered[1], "ACCEPT") && p.rng.IntN(10) == 0:
		p.post(p, &letter, strings.Replace(offered[1], "ACCEPT", "DECLINE", 1))
	default:
		p.post(p, &letter, offered[1])
	}
}

func (p *person) noteTurn(game string, letter message.Outgoing, has func(string) bool) {
	waiting := p.moves[game]
	delete(p.moves, game)
	if !has("Reply to this letter with your orders") && !has("and then the word PASS") {
		return
	}
	m := &move{letter, "british", p.now.Add(time.Duration(p.rng.IntN(3)) * tick)}
	if has("You play the Zulus") {
		m.role = "zulu"
	}
	switch {
	case waiting != nil:
		m.when = waiting.when
	case p.diligent:
	case p.rng.IntN(25) == 0:
		m.when = p.now.Add(time.Duration(5+p.rng.IntN(12)) * tick)
	case p.rng.IntN(150) == 0:
		p.post(p, &letter, "EXTEND 2 days")
	}
	p.moves[game] = m
}

// play lets the bot do the thinking. Now and then the orders go in a new letter, with no key.
func (p *person) play(game string, m *move) {
	seat := store.SeatRef{Game: game, Role: m.role}
	orders := []string{"PASS"}
	if summary, err := control.Show(p.daemon.endpoint(), store.SeatRef{Game: game}); err == nil && summary.Awaits(m.role) {
		advice, err := control.Advise(p.daemon.endpoint(), moderator.AdviceRequest{Seat: seat, Skill: engine.Plain})
		p.must(err)
		orders = advice.Orders
	}
	if !p.diligent && p.rng.IntN(100) == 0 {
		m.letter = message.Outgoing{To: p.address.text, Subject: "[" + game + "] my move", Text: "A letter with no key.", Date: p.now}
	}
	p.post(p, &m.letter, strings.Join(orders, "\n"))
}

func (p *person) climb(ladder string) {
	rungs := rungLine.FindAllStringSubmatch(ladder, -1)
	own := slices.IndexFunc(rungs, func(rung []string) bool { return rung[1] == p.name })
	if free := slices.DeleteFunc(slices.Clone(rungs[max(0, own-3):own]), func(rung []string) bool { return rung[2] != "" }); len(free) > 0 && rungs[own][2] == "" {
		p.say("LADDER CHALLENGE " + free[p.rng.IntN(len(free))][1])
	}
}

// rescue is the master's answer to an alert: she telephones, and gets a new address.
func (p *person) rescue(name string) {
	lost := p.people[slices.IndexFunc(p.people, func(other *person) bool { return other.name == name })]
	if lost.address.outcome != delivered {
		lost.address = &address{text: strings.ToLower(name) + "@example.net"}
		lost.club = nil
		p.say("READDRESS " + name + " " + lost.address.text)
	}
}
