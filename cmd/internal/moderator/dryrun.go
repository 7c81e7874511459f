package moderator

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/induna/induna/cmd/internal/club"
	"github.com/induna/induna/cmd/internal/club/campaigns/campaignmail"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/cmd/internal/moderator/confirm"
	"github.com/induna/induna/cmd/internal/moderator/triage"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// A letter's commands stand or fall together, and whether one is right can be told only by doing those before it.
// So they are first done in a transaction that is always rolled back. Only if that finds nothing against them are they done for good.

// dryRun is what came of that. The zero value is for a letter with no commands.
type dryRun struct {
	club.Result
	// unstarted names a game that they would start, which a replay cannot do.
	unstarted string
	// drawn is the entropy that they used. The real run is given it again, so that any lots fall the same way.
	drawn []byte
}

// passed reports whether the commands can be done at once.
func (r dryRun) passed() bool { return r.Wrong == nil && !r.NeedsConfirmation }

func (r dryRun) entropyFrom(fresh io.Reader) io.Reader {
	if r.drawn == nil {
		return fresh
	}
	return io.MultiReader(bytes.NewReader(r.drawn), fresh)
}

var errRollBack = errors.New("the dry run is over")

// dryRun tries a route's commands, on the club as it will be when they are decided.
func (m *Moderator) dryRun(facts *triage.Facts, route triage.Route, now time.Time) (dryRun, error) {
	var trial dryRun
	var drawn bytes.Buffer
	err := m.Store.Update(func(tx *store.Tx) error {
		d := m.newDecision(tx, facts, route, now, io.TeeReader(m.Entropy, &drawn))
		d.dry = true
		if err := d.admit(); err != nil {
			return err
		}
		result, err := d.runCommands()
		if unrepeatable, is := errors.AsType[*gametx.UnrepeatableError](err); is {
			trial.unstarted = unrepeatable.NewGame
			result = club.Result{Wrong: []engine.Line{{Verdict: engine.Wrong}}}
		} else if err != nil {
			return err
		}
		trial.Result = result
		return errRollBack
	})
	if !errors.Is(err, errRollBack) {
		return dryRun{}, fmt.Errorf("trying a letter's commands: %w", err)
	}
	if trial.passed() {
		trial.drawn = drawn.Bytes()
	}
	return trial, nil
}

// runCommands gives the club the route's commands.
func (d *decision) runCommands() (club.Result, error) {
	f := d.facts
	sender := clubtx.Sender{Member: d.sender, From: f.Letter.From, Subject: f.Letter.Subject, Received: f.Received, Boxes: f.Letter.Boxes}
	pending := f.Confirmation.Pending
	switch {
	case f.Unsubscribe != nil:
		sender.Confirmed = true
	case f.Key.ForCampaign():
		return d.runInCampaign(sender)
	case f.Key.ForSeat():
		sender.Seat = new(f.Seat.Ref())
		sender.Boxes = f.Seat.Boxes
	case pending != nil:
		sender.Confirmed = f.Club.ReadBack
		sender.Invited = pending.Invited
		if sender.Boxes == nil && f.Confirmation.Verdict == confirm.Confirmed {
			sender.Boxes = pending.Boxes
		}
	default:
		sender.Invited = d.route.Guest
		sender.Guest = d.route.Guest
	}
	return club.Run(d.tx.Club, sender, d.route.Commands)
}

// runInCampaign does all that a letter asks of its campaign, and then any commands that it has for the club.
func (d *decision) runInCampaign(sender clubtx.Sender) (club.Result, error) {
	d.tx.Club.Sender = sender
	letter := d.facts.Campaign.Letter
	commands := d.route.Commands

	// A letter that says CHECK is tried in full, so that its mistakes are found.
	if d.dry {
		letter.Trial = false
		commands = letter.Club
	}
	wrong, err := campaignmail.Obey(d.tx.Club, letter)
	if err != nil {
		return club.Result{}, err
	}
	for _, c := range commands {
		if letter.ByPassword {
			wrong = append(wrong, engine.Line{Text: c.Typed, Note: "A password is enough for orders, but this must be in a reply to one of the club's letters."})
		}
	}
	result, err := club.Run(d.tx.Club, sender, commands)
	result.Wrong = append(wrong, result.Wrong...)
	return result, err
}

// obeyCommands does for good the commands that have passed their dry run.
func (d *decision) obeyCommands() error {
	result, err := d.runCommands()
	if err != nil {
		return err
	}
	if result.Wrong != nil || result.NeedsConfirmation {
		return errors.New("the letter's commands did not come out as in their dry run")
	}
	// They may have made a stranger a member, or changed a member's address.
	if sender := d.tx.Club.Sender; sender.ID != 0 {
		d.sender = sender.Member
	}
	return nil
}
