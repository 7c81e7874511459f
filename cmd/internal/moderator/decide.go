package moderator

import (
	"fmt"
	"io"
	"time"

	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/cmd/internal/moderator/delivery"
	"github.com/induna/induna/cmd/internal/moderator/notify"
	"github.com/induna/induna/cmd/internal/moderator/triage"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// decision carries out one letter's route in one transaction. What is particular to a seat's letter is in
// seatletter.go, to a campaign's in campaignletter.go, to the club's in clubletter.go, and to one that must be confirmed in hold.go.
type decision struct {
	m     *Moderator
	tx    *Tx
	facts *triage.Facts
	route triage.Route
	// trial is how the route's commands fared in their dry run, and dry is true if this is that run.
	trial   dryRun
	dry     bool
	outcome *Outcome

	// sender is the member who wrote, as they now are. A stranger has no ID.
	sender store.Member
	// game and seat are set for a proven letter to a seat.
	game *gametx.Game
	seat *store.Seat
	// letter is the answer so far.
	letter templates.Letter
	// acted is true once a seat's letter has changed its game, so that its answer is kept for a repeat.
	acted bool
}

func (m *Moderator) newDecision(tx *store.Tx, facts *triage.Facts, route triage.Route, now time.Time, entropy io.Reader) *decision {
	// What a replay does for the club is dated as it was the first time.
	clubTime := now
	if m.replaying && len(route.Commands) > 0 {
		clubTime = facts.Received
	}
	d := &decision{m: m, tx: m.beginAt(tx, now, clubTime, entropy), facts: facts, route: route, outcome: &Outcome{}}
	d.letter = route.Answer
	d.sender = facts.Sender
	if facts.Unsubscribe != nil {
		d.sender = facts.Unsubscribe.Member
	}
	tx.Cause = d.sender.ID
	return d
}

// decideAndAnswer is the last three stages, and marks the letter as seen.
func (d *decision) decideAndAnswer() error {
	f := d.facts
	if f.Evidence.Kind == delivery.Unmatched && !f.Old {
		if err := d.tx.Tracker().RecordUnmatched(f.Evidence); err != nil {
			return err
		}
	}
	switch d.route.Action {
	case triage.SeenBefore:
		d.outcome.Folder = f.Seen.Folder
		d.outcome.summary = "seen before"
		return nil
	case triage.LeaveAlone:
		d.outcome.Folder = mailbox.Stay
		return nil
	}
	d.outcome.Folder = mailbox.Handled
	d.outcome.Unstarted = d.trial.unstarted

	answer, err := d.decide()
	if err != nil {
		return err
	}
	if err := d.sendLesson(answer); err != nil {
		return err
	}
	if err := d.sendReview(answer); err != nil {
		return err
	}
	worded, err := d.tx.finish(answer)
	if err != nil {
		return err
	}
	if d.acted {
		if err := d.keepAnswer(worded); err != nil {
			return err
		}
	}
	return d.markSeen()
}

// decide returns the answer, or nil if there is to be none.
func (d *decision) decide() (*notify.Answer, error) {
	if err := d.admit(); err != nil {
		return nil, err
	}
	looping, err := d.checkForLoop()
	if err != nil || looping {
		return nil, err
	}
	switch d.route.Action {
	case triage.RecordEvidence:
		d.outcome.summary, err = d.tx.Tracker().Record(d.facts.Evidence)
		return nil, err
	case triage.ObeyUnsubscribe:
		return nil, d.unsubscribe()
	case triage.Ignore:
		d.outcome.summary = d.route.Why
		return nil, nil
	case triage.AnswerUnproven:
		return d.answerUnproven()
	case triage.Delay:
		return d.delay()
	case triage.HoldOrders:
		return d.holdOrders()
	case triage.Cancel:
		return d.cancel()
	case triage.AskAgain:
		return d.askAgain()
	case triage.GrantAddress:
		return d.grantAddress()
	case triage.AnswerMember:
		return d.answerSender()
	case triage.RunCommands:
		return d.decideCommands()
	case triage.Teach:
		return d.teach()
	case triage.Repeat, triage.Refuse, triage.Play:
		return d.decideForSeat()
	case triage.AskForCampaignKey:
		return d.answerKeylessInCampaign()
	case triage.RepeatInCampaign, triage.RefuseInCampaign, triage.PlayInCampaign:
		return d.decideForCampaign()
	}
	return nil, fmt.Errorf("nothing carries out action %d", d.route.Action)
}

func (d *decision) markSeen() error {
	marks := []engine.Digest{d.facts.ID}
	if d.outcome.delivery != (engine.Digest{}) {
		marks = append(marks, d.outcome.delivery)
	}
	if err := MarkHandled(d.tx.Store, marks, d.tx.Now); err != nil {
		return err
	}
	if !d.outcome.settled {
		return nil
	}
	return d.tx.Store.Logbook().Add(store.LogLine{At: d.tx.Now.UTC(), Seen: marks})
}

// MarkHandled notes that the letters with some digests have been dealt with.
func MarkHandled(tx *store.Tx, marks []engine.Digest, now time.Time) error {
	for _, mark := range marks {
		if err := tx.SeenLetters().Put(mark, store.SeenMark{At: now, Folder: mailbox.Handled}); err != nil {
			return fmt.Errorf("marking a letter as seen: %w", err)
		}
	}
	return nil
}
