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
	return find(p.Rounds, func(r Round) bool { return sameName(r.Name, name) })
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

// Heading is how a role's order for a round must start. It names the others, so that no seal is
// opened sooner than its writer meant.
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

// readPartners takes off the seats that a seal is to be opened with, and returns them with the player's own, or nil.
func (o *sealOrders) readPartners(w *words) ([]engine.Role, error) {
	everyone := w.takeLast("TOGETHER") || w.take("TOGETHER")
	if with := w.cut("WITH"); with != nil {
		w.takeLast("TOGETHER")
		with.rest = append(slices.Clone(with.rest), "me")
		return o.play.readRoles(with)
	} else if everyone {
		return o.play.playing(), nil
	}
	return nil, nil
}

var bidNumber = regexp.MustCompile(`^[-+]?\d{1,12}(?:\.\d{1,6})?(?:$|[^\d,.]|[,.](?:$|\D))`)

func bidAmount(bid string) float64 {
	number := strings.TrimRightFunc(bidNumber.FindString(bid), func(r rune) bool { return r < '0' || r > '9' })
	n, _ := strconv.ParseFloat(number, 64) // A bid is lodged only if it starts with a number.
	return n
}

func (o *sealOrders) bid(w *words) (string, error) {
	// With no colon, the bid starts at its number.
	at := slices.IndexFunc(w.rest, bidNumber.MatchString)
	namesOthers := slices.ContainsFunc(w.rest, func(word string) bool { return strings.EqualFold(word, "WITH") })
	if w.text == nil && (at == 0 || at == 1) && !namesOthers {
		w.text = []string{strings.Join(w.rest[at:], " ")}
		w.rest = w.rest[:at]
	}
	with, err := o.readPartners(w)
	r := Round{Name: w.all(), With: with, Bids: true}
	switch {
	case err != nil:
		return "", err
	case w.text == nil || !bidNumber.MatchString(w.text[0]) || strings.IndexAny(r.Name, "0123456789") == 0:
		return "", w.errUsage("BID sides: 12 for the Axis. All are told the name. After the colon comes a plain number, and then any words.")
	case r.With == nil:
		r.With = o.play.playing()
	}
	owed := slices.DeleteFunc(slices.Clone(o.play.Rounds), func(r Round) bool {
		return !r.Bids || !slices.Contains(r.With, o.me.Role)
	})
	if r.Name == "" && len(owed) == 1 {
		r.Name = owed[0].Name
	}
	r.Name = cmp.Or(r.Name, "bid")
	return o.lodgeJointly(r, w.text)
}

func (o *sealOrders) lodgeJointly(r Round, text []string) (string, error) {
	act := Act{Deed: sealed, Whom: r.With}
	begun := o.play.round(r.Name)
	if begun != nil {
		r.Name = begun.Name
	}
	owed := slices.DeleteFunc(slices.Clone(o.play.Rounds), func(other Round) bool {
		return !slices.Contains(o.play.Owing(other), o.me.Role)
	})
	near, typo := spelling.Nearest(r.Name, namesOf(owed, func(r Round) string { return r.Name }))
	taken := slices.IndexFunc(r.With, func(role engine.Role) bool { return o.play.seat(role).seal(r.Name) != nil })
	switch {
	case len(r.With) < 2:
		return "", wrong("After WITH, name another seat.")
	case begun == nil && typo:
		return "", wrong("The table waits for your part of %s, and %s is so like it that it may be a slip. Lodge that first, or use another name.",
			near, r.Name)
	case begun == nil && len(o.play.Rounds) >= mostRounds:
		return "", wrong("A table can wait for %d lots of seals at once.", mostRounds)
	case begun == nil && taken >= 0:
		return "", wrong("The seat %s has a seal called %s, so use another name.", r.With[taken], r.Name)
	case begun != nil && !slices.Contains(begun.With, o.me.Role):
		return "", wrong("Others are lodging seals called %s, so use another name.", r.Name)
	case begun != nil && (begun.Bids != r.Bids || !slices.Equal(o.play.stillIn(begun.With), r.With)):
		return "", wrong("The seals called %s are being lodged in another way. Start yours with %s",
			r.Name, o.play.Heading(*begun, o.me.Role))
	case o.me.seal(r.Name) != nil:
		act.How = again
	}
	if err := o.lodge(act, Seal{Name: r.Name, Joint: true}, text); err != nil {
		return "", err
	}
	if begun == nil {
		o.play.Rounds = append(o.play.Rounds, r)
		o.warnOfOwedRound(r)
	} else if act.How != again {
		o.play.answered = true
	}
	note := strings.TrimSuffix(o.play.Heading(r, o.me.Role), ":")
	o.openRounds(false)
	return note, nil
}

// warnOfOwedRound warns a player who may have mistyped the name of a round that waits for them.
func (o *sealOrders) warnOfOwedRound(begun Round) {
	for _, r := range o.play.Rounds {
		if r.Bids == begun.Bids && slices.Contains(o.play.Owing(r), o.me.Role) {
			o.play.tellWriter("You have begun %s, and %s still waits for you. If you meant that, send SCRAP %s, and lodge it again.",
				begun.Name, r.Name, begun.Name)
		}
	}
}

// openRounds opens those that are complete or, if time has run out, all.
func (o *sealOrders) openRounds(overdue bool) {
	o.play.Rounds = slices.DeleteFunc(o.play.Rounds, func(r Round) bool {
		if !overdue && len(o.play.Owing(r)) > 0 {
			return false
		}
		act := Act{Deed: together, Name: r.Name}
		for _, role := range r.With {
			part := Lodged{Role: role}
			if seal := o.play.seat(role).seal(r.Name); seal != nil {
				part.Items = seal.Items()
				o.openWhole(o.play.seat(role), *seal)
			}
			act.Lodged = append(act.Lodged, part)
		}
		if r.Bids {
			rankBids(act.Lodged)
		}
		o.play.announce(act)
		return true
	})
}

// rankBids puts the highest bid first, and any that were not lodged last.
func rankBids(bids []Lodged) {
	compare := func(a, b Lodged) int {
		if a.Items == nil || b.Items == nil {
			return len(b.Items) - len(a.Items)
		}
		return cmp.Compare(bidAmount(b.Items[0].Text), bidAmount(a.Items[0].Text))
	}
	slices.SortStableFunc(bids, compare)
	for i, bid := range bids {
		if bid.Items != nil {
			bids[i].Rank = 1 + slices.IndexFunc(bids, func(other Lodged) bool { return compare(bid, other) == 0 })
		}
	}
}
