package triage

import (
	"testing"

	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/cmd/internal/moderator/confirm"
	"github.com/induna/induna/cmd/internal/moderator/delivery"
	"github.com/induna/induna/cmd/internal/moderator/request"
	"github.com/induna/induna/cmd/internal/replykey"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

const anne = "anne@club.test"

var member = store.Member{ID: 1, Addresses: []string{anne}, Membership: store.Active}

// ordersFromAnne are the facts of a good move, with her seat's current key.
func ordersFromAnne() *Facts {
	g := &gametx.Game{}
	g.Name = "g"
	g.Seats = []store.Seat{{Role: "british", Tenure: store.Tenure{Member: 1}}}
	g.Ledger.Roles = []engine.Role{"british"}
	move := engine.Reading{Decides: true, Lines: []engine.Line{{Text: "MOVE Glyn 23", Verdict: engine.Accepted}}}
	return &Facts{
		Letter: message.Letter{From: anne},
		Sender: member,
		Key:    replykey.Found{Seat: store.KeyRef{SeatRef: g.Ref("british"), Number: 1}},
		Seat:   &Seat{Game: g, Role: "british", Holder: member, Current: true, Recent: true, Request: request.ForGame{Orders: move}},
	}
}

// toClub turns the facts into those of a letter with her key as a member.
func toClub(f *Facts, lines ...string) {
	f.Key = replykey.Found{Club: true}
	f.Seat = nil
	f.Club = &Club{Request: request.ForClub{Reading: request.ReadCommands(lines), Typed: lines}}
}

func loseKey(f *Facts) {
	f.Key = replykey.Found{}
	f.Club = &Club{}
}

func addMistake(f *Facts) {
	f.Seat.Request.Wrong = []engine.Line{{Text: "MOVE Gyln 23", Verdict: engine.Wrong}}
}

func sealOrders(f *Facts) { f.Seat.Game.About.Shape = engine.SealedOrders }

func replyWith(verdict confirm.Verdict, pending store.PendingConfirmation) func(*Facts) {
	return func(f *Facts) { f.Confirmation = confirm.Reply{Verdict: verdict, Pending: &pending} }
}

func TestEachKindOfLetterHasItsRoute(t *testing.T) {
	type changes = []func(*Facts)
	commands := func(lines ...string) func(*Facts) { return func(f *Facts) { toClub(f, lines...) } }
	forge := func(f *Facts) { f.Letter.Forged = true }
	junk := func(f *Facts) { f.Junk = true }
	stranger := func(f *Facts) {
		f.Key = replykey.Found{}
		f.Sender = store.Member{}
	}
	for _, c := range []struct {
		name    string
		changes changes
		action  Action
		reason  templates.Reason
	}{
		{"good orders", nil, Play, ""},
		{"good orders in the junk folder", changes{junk}, Play, ""},
		{"fetched again", changes{func(f *Facts) { f.Seen = &store.SeenMark{} }}, SeenBefore, ""},
		{"a bounce", changes{func(f *Facts) { f.Evidence.Kind = delivery.Bounced }}, RecordEvidence, ""},
		{"an unsubscribe button", changes{func(f *Facts) { f.Unsubscribe = &Unsubscribe{} }}, ObeyUnsubscribe, ""},
		{"a responder with the key", changes{func(f *Facts) { f.Automatic = true }}, Ignore, ""},
		{"no sender", changes{func(f *Facts) { f.Letter.From = "" }}, Ignore, ""},
		{"another's key", changes{func(f *Facts) { f.Letter.From = "eve@club.test" }}, AnswerUnproven, templates.WrongAddress},
		{"forged", changes{forge}, AnswerUnproven, templates.Forged},
		{"banned", changes{func(f *Facts) { f.Seat.Holder.Membership = store.Banned }}, AnswerUnproven, templates.Barred},
		{"over the rate", changes{func(f *Facts) { f.OverRate = true }}, Delay, ""},
		{"forged and over the rate", changes{forge, func(f *Facts) { f.OverRate = true }}, AnswerUnproven, templates.Forged},

		{"sent again", changes{func(f *Facts) { f.Seat.FirstAnswer = &store.Answer{}; f.Seat.Current = false }}, Repeat, ""},
		{"a second copy", changes{func(f *Facts) { f.Seat.SecondCopy = true }}, Refuse, templates.Twice},
		{"encrypted", changes{func(f *Facts) { f.Letter.Fault = message.ErrEncrypted }}, Refuse, templates.Encrypted},
		{"the key before", changes{func(f *Facts) { f.Seat.Current = false }}, Refuse, templates.Stale},
		{"a key from the future", changes{func(f *Facts) { f.Seat.Overtaken = &store.Hold{} }}, Refuse, templates.OnHold},
		{"a master's pause", changes{func(f *Facts) { f.Seat.Game.Clock.Halted = true }}, Refuse, templates.Halted},
		{"after the end", changes{func(f *Facts) { f.Seat.Game.Status.Result = &engine.Result{} }}, Refuse, templates.GameOver},
		{"a mistake", changes{addMistake}, Refuse, templates.WrongOrders},
		{"a mistake among sealed orders", changes{addMistake, sealOrders}, Play, ""},
		{"nothing typed", changes{func(f *Facts) { f.Seat.Request = request.ForGame{} }}, Refuse, templates.NoOrders},

		{"orders with no key", changes{loseKey}, HoldOrders, ""},
		{"wrong orders with no key", changes{loseKey, addMistake}, AnswerUnproven, templates.NoKey},
		{"old mail with no key", changes{loseKey, func(f *Facts) { f.Old = true }}, LeaveAlone, ""},
		{"no to held orders", changes{replyWith(confirm.Cancelled, store.PendingConfirmation{})}, Cancel, ""},
		{"neither yes nor no", changes{replyWith(confirm.Unclear, store.PendingConfirmation{})}, AskAgain, templates.Unconfirmed},
		{"yes to held orders", changes{replyWith(confirm.Confirmed, store.PendingConfirmation{})}, Play, ""},
		{"yes to a new address", changes{commands("yes"), replyWith(confirm.Confirmed, store.PendingConfirmation{Claimant: 1})}, GrantAddress, ""},

		{"a command", changes{commands("WANTED")}, RunCommands, ""},
		{"a second copy of a command", changes{commands("WANTED"), func(f *Facts) { f.Club.SecondCopy = true }}, Ignore, ""},
		{"a member's chat", changes{commands("lovely weather")}, AnswerMember, templates.NoCommands},
		{"yes to nothing", changes{commands("yes")}, AnswerMember, templates.NothingHeld},
		{"a stranger's chat", changes{commands("lovely weather"), stranger}, AnswerUnproven, ""},
		{"a stranger's junk", changes{commands("lovely weather"), stranger, junk}, LeaveAlone, ""},
		{"a newcomer in the junk folder", changes{commands("REGISTER"), stranger, junk}, RunCommands, ""},
		{"a forged newcomer", changes{commands("REGISTER"), stranger, forge}, AnswerUnproven, templates.Forged},
	} {
		facts := ordersFromAnne()
		for _, change := range c.changes {
			change(facts)
		}
		route := Classify(facts)
		var reason templates.Reason
		if route.Answer.Refusal != nil {
			reason = route.Answer.Refusal.Reason
		}
		if route.Action != c.action || reason != c.reason {
			t.Errorf("%s: got action %d and reason %q, want %d and %q", c.name, route.Action, reason, c.action, c.reason)
		}
	}
}
