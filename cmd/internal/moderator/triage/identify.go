package triage

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/cmd/internal/moderator/delivery"
	"github.com/induna/induna/cmd/internal/moderator/notify"
	"github.com/induna/induna/cmd/internal/moderator/ratelimit"
	"github.com/induna/induna/cmd/internal/moderator/request"
	"github.com/induna/induna/cmd/internal/moderator/tutor"
	"github.com/induna/induna/cmd/internal/replykey"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// Identifier finds the facts about letters in one transaction, which it only reads.
type Identifier struct {
	Tx    *store.Tx
	Games *gametx.Games
	// Address is the moderator's.
	Address   string
	Limits    message.Limits
	Rules     engine.Library
	Scenarios *gametx.Scenarios
	Tutor     tutor.Tutor
	PerHour   ratelimit.PerHour
	// Practice is true where every sender is known, and Open if anyone may join the club.
	Practice, Open bool
	// Replaying is true while a restore goes over old letters, which no rate holds back.
	Replaying bool
	Now       time.Time
}

// Identify fills in the facts about a letter. After an error they have whatever was found before it, so that the sender can be told.
func (id Identifier) Identify(in *Incoming, f *Facts) error {
	*f = Facts{
		Letter: in.Letter, ID: in.ID, Received: in.Arrival.Received,
		Junk: in.Arrival.Junk, Old: in.Arrival.Old, Released: in.Released,
		Automatic: in.Letter.Machine || strings.EqualFold(in.Letter.From, id.Address),
	}
	if err := id.findSeen(f); err != nil || f.Seen != nil {
		return err
	}
	if err := id.findSender(f); err != nil || f.Evidence.Conclusive() || f.Unsubscribe != nil {
		return err
	}
	if err := id.weighMarks(in, f); err != nil {
		return fmt.Errorf("weighing the marks on a letter: %w", err)
	}
	switch {
	case !f.Answerable(), f.Old && !f.Key.Any():
		return nil
	case f.Key.ForSeat():
		return id.identifySeatLetter(in, f)
	case f.Key.ForCampaign():
		return id.identifyCampaignLetter(in, f)
	}
	if err := id.findKeylessCampaign(in, f); err != nil || f.Campaign != nil {
		return err
	}
	return id.identifyClubLetter(in, f)
}

func (id Identifier) findSeen(f *Facts) error {
	// A letter that waited for its turn was marked when it came.
	if f.Released {
		return nil
	}
	seen, err := id.Tx.SeenLetters().Get(f.ID)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("looking for an earlier copy: %w", err)
	}
	f.Seen = &seen
	return nil
}

// findSender reads all that the letter's header says of who sent it and why.
func (id Identifier) findSender(f *Facts) (err error) {
	f.Sender, err = SenderOf(id.Tx, f.Letter)
	if err != nil {
		return err
	}
	f.Evidence, err = delivery.Examine(id.Tx, id.Address, f.Letter, f.Received)
	if err != nil {
		return err
	}
	f.Unsubscribe, err = id.readUnsubscribe(f.Letter.Subject)
	if err != nil {
		return err
	}
	f.Key, err = replykey.Find(id.Tx, f.Letter, f.Sender)
	if err != nil {
		return fmt.Errorf("looking for a reply key: %w", err)
	}
	return nil
}

// SenderOf returns the member whose address a letter gives, who has no ID if there is none.
func SenderOf(tx *store.Tx, l message.Letter) (store.Member, error) {
	member, err := tx.Members().ByAddress(l.From)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return member, fmt.Errorf("looking up the sender: %w", err)
	}
	return member, nil
}

func (id Identifier) readUnsubscribe(subject string) (*Unsubscribe, error) {
	memberID, line := notify.ReadUnsubscribe(id.Tx, subject)
	if memberID == 0 {
		return nil, nil
	}
	member, err := id.Tx.Members().Get(memberID)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, fmt.Errorf("finding who unsubscribes: %w", err)
	}
	if member.Membership != store.Active {
		return &Unsubscribe{}, nil
	}
	return &Unsubscribe{Member: member, Commands: request.ReadCommands([]string{line}).Commands}, nil
}

func (id Identifier) checkRate(f *Facts) (err error) {
	if f.Released || id.Replaying {
		return nil
	}
	f.OverRate, err = id.PerHour.MustWait(id.Tx, f.Letter.From, id.Now)
	return err
}

// recall gives a letter the fingerprints of those that went before it, by which its
// quotations are told from its typing. The game is empty for a letter to the club.
func (id Identifier) recall(l *message.Letter, sender store.Member, game string) (err error) {
	l.Earlier, err = id.Tx.Fingerprints().Correspondence(cmp.Or(sender.Address(), l.From), game)
	if err != nil {
		return fmt.Errorf("recalling earlier letters: %w", err)
	}
	return nil
}

// wasObeyed reports whether another copy of a letter has been. Without a Message-ID, two copies cannot be told from two letters.
func (id Identifier) wasObeyed(l message.Letter, delivery engine.Digest) bool {
	_, err := id.Tx.SeenLetters().Get(delivery)
	return err == nil && len(l.Thread) > 0
}
