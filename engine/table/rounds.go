package table

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

const mostRounds = 10

// Round is seals of one name that are opened together, once all whom it is With have lodged theirs.
type Round struct {
	Name string        `json:"name"`
	With []engine.Role `json:"with"`
	// Bids start with a number, by which they are ranked.
	Bids bool `json:"bids,omitempty"`
}

// Lodged is one seat's part in a round that has been opened. It has no Items if they lodged nothing.
type Lodged struct {
	Role  engine.Role `json:"role"`
	Items []Item      `json:"items,omitempty"`
	// Rank is a bid's, from 1. Those that tie share one.
	Rank int `json:"rank,omitempty"`
}

func (p *Position) round(name string) *Round {
	return find(p.Rounds, func(r Round) bool { return same(r.Name, name) })
}

// Lodgers are those who have lodged their part.
func (p *Position) Lodgers(r Round) (roles []engine.Role) {
	for _, role := range r.With {
		if seal := p.seat(role).seal(r.Name); seal != nil && seal.Joint {
			roles = append(roles, role)
		}
	}
	return roles
}

// Owing are those who have not, and are still in play.
func (p *Position) Owing(r Round) []engine.Role {
	return slices.DeleteFunc(p.playing(p.Lodgers(r)...), func(role engine.Role) bool { return !slices.Contains(r.With, role) })
}

// Heading is how a role's order for a round must start. It names the others, so that no seal is opened sooner than its writer meant.
func (p *Position) Heading(r Round, role engine.Role) string {
	verb := "SEAL "
	company := " TOGETHER"
	if r.Bids {
		verb = "BID "
		company = ""
	}
	if with := p.stillIn(r.With); !slices.Equal(with, p.playing()) {
		company = " WITH " + engine.JoinRoles(slices.DeleteFunc(with, func(other engine.Role) bool { return other == role }))
	}
	return verb + r.Name + company + ":"
}

// readCompany takes off the seats that a seal is to be opened with, and returns them with the player's own, or nil.
func (p *play) readCompany(w *words) ([]engine.Role, error) {
	everyone := w.takeLast("TOGETHER") || w.take("TOGETHER")
	if with := w.cut("WITH"); with != nil {
		w.takeLast("TOGETHER")
		with.rest = append(slices.Clone(with.rest), "me")
		return p.roles(with)
	} else if everyone {
		return p.playing(), nil
	}
	return nil, nil
}

var bidNumber = regexp.MustCompile(`^[-+]?\d{1,12}(?:\.\d{1,6})?(?:$|[^\d,.]|[,.](?:$|\D))`)

func amount(bid string) float64 {
	n, _ := strconv.ParseFloat(strings.TrimRightFunc(bidNumber.FindString(bid), func(r rune) bool { return r < '0' || r > '9' }), 64)
	return n
}

func (p *play) bid(w *words) (string, error) {
	// With no colon, the bid starts at its number.
	if at := slices.IndexFunc(w.rest, bidNumber.MatchString); w.text == nil && at >= 0 && at <= 1 && !slices.ContainsFunc(w.rest, func(word string) bool { return strings.EqualFold(word, "WITH") }) {
		w.text = []string{strings.Join(w.rest[at:], " ")}
		w.rest = w.rest[:at]
	}
	with, err := p.readCompany(w)
	r := Round{Name: w.all(), With: with, Bids: true}
	switch {
	case err != nil:
		return "", err
	case w.text == nil || !bidNumber.MatchString(w.text[0]) || strings.IndexAny(r.Name, "0123456789") == 0:
		return "", w.lacks("BID sides: 12 for the Axis. All are told the name. After the colon comes a plain number, and then any words.")
	case r.With == nil:
		r.With = p.playing()
	}
	if owed := slices.DeleteFunc(slices.Clone(p.Rounds), func(r Round) bool { return !r.Bids || !slices.Contains(r.With, p.me.Role) }); r.Name == "" && len(owed) == 1 {
		r.Name = owed[0].Name
	}
	r.Name = cmp.Or(r.Name, "bid")
	return p.lodgeJointly(r, w.text)
}

func (p *play) lodgeJointly(r Round, text []string) (string, error) {
	act := Act{Deed: sealed, Whom: r.With}
	begun := p.round(r.Name)
	if begun != nil {
		r.Name = begun.Name
	}
	owed := slices.DeleteFunc(slices.Clone(p.Rounds), func(other Round) bool { return !slices.Contains(p.Owing(other), p.me.Role) })
	near, slip := spelling.Nearest(r.Name, named(owed, func(r Round) string { return r.Name }))
	taken := slices.IndexFunc(r.With, func(role engine.Role) bool { return p.seat(role).seal(r.Name) != nil })
	switch {
	case len(r.With) < 2:
		return "", wrong("After WITH, name another seat.")
	case begun == nil && slip:
		return "", wrong("The table waits for your part of %s, and %s is so like it that it may be a slip. Lodge that first, or use another name.", near, r.Name)
	case begun == nil && len(p.Rounds) >= mostRounds:
		return "", wrong("A table can wait for %d lots of seals at once.", mostRounds)
	case begun == nil && taken >= 0:
		return "", wrong("The seat %s has a seal called %s, so use another name.", r.With[taken], r.Name)
	case begun != nil && !slices.Contains(begun.With, p.me.Role):
		return "", wrong("Others are lodging seals called %s, so use another name.", r.Name)
	case begun != nil && (begun.Bids != r.Bids || !slices.Equal(p.stillIn(begun.With), r.With)):
		return "", wrong("The seals called %s are being lodged in another way. Start yours with %s", r.Name, p.Heading(*begun, p.me.Role))
	case p.me.seal(r.Name) != nil:
		act.How = again
	}
	if err := p.lodge(act, Seal{Name: r.Name, Joint: true}, text); err != nil {
		return "", err
	}
	if begun == nil {
		p.Rounds = append(p.Rounds, r)
		p.hintAtOwed(r)
	} else if act.How != again {
		p.answered = true
	}
	note := strings.TrimSuffix(p.Heading(r, p.me.Role), ":")
	p.openRounds(false)
	return note, nil
}

// hintAtOwed warns a player who may have mistyped the name of a round that waits for them.
func (p *play) hintAtOwed(begun Round) {
	for _, r := range p.Rounds {
		if r.Bids == begun.Bids && slices.Contains(p.Owing(r), p.me.Role) {
			p.note("You have begun %s, and %s still waits for you. If you meant that, send SCRAP %s, and lodge it again.", begun.Name, r.Name, begun.Name)
		}
	}
}

// openRounds opens those that are complete or, if time has run out, all.
func (p *play) openRounds(overdue bool) {
	p.Rounds = slices.DeleteFunc(p.Rounds, func(r Round) bool {
		if !overdue && len(p.Owing(r)) > 0 {
			return false
		}
		act := Act{Deed: together, Name: r.Name}
		for _, role := range r.With {
			part := Lodged{Role: role}
			if seal := p.seat(role).seal(r.Name); seal != nil {
				part.Items = seal.Items()
				p.openWhole(p.seat(role), *seal)
			}
			act.Lodged = append(act.Lodged, part)
		}
		if r.Bids {
			rank(act.Lodged)
		}
		p.tell(act)
		return true
	})
}

// rank puts the highest bid first, and any that were not lodged last.
func rank(bids []Lodged) {
	compare := func(a, b Lodged) int {
		if a.Items == nil || b.Items == nil {
			return len(b.Items) - len(a.Items)
		}
		return cmp.Compare(amount(b.Items[0].Text), amount(a.Items[0].Text))
	}
	slices.SortStableFunc(bids, compare)
	for i, bid := range bids {
		if bid.Items != nil {
			bids[i].Rank = 1 + slices.IndexFunc(bids, func(other Lodged) bool { return compare(bid, other) == 0 })
		}
	}
}
