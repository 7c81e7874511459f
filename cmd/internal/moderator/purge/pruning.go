package purge

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/moderator/request"
	"github.com/induna/induna/cmd/internal/moderator/triage"
	"github.com/induna/induna/cmd/internal/replykey"
	"github.com/induna/induna/cmd/internal/system/panics"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// JudgeHandled deletes a letter to the club that was dealt with before a time. It goes by when that was, and
// not by when the letter came, since one can wait for days. Whatever else is in the folder is the host's, and stays.
func (e *Eraser) JudgeHandled(filed mailer.Filed, before time.Time) (mailer.Verdict, error) {
	letter, err := filed.Whole()
	if err != nil {
		return mailer.Verdict{}, err
	}
	in := e.Filed(letter)
	var verdict mailer.Verdict
	err = e.m.Store.View(func(tx *store.Tx) error {
		seen, err := tx.SeenLetters().Get(in.ID)
		switch {
		case errors.Is(err, store.ErrNotFound):
			return nil
		case err != nil:
			return err
		case seen.At.After(e.m.Now().AddDate(0, 0, 1)):
			return nil // A mark from a clock that was wrong must not hold up all the rest.
		case !seen.At.Before(before):
			return mailer.ErrNotYet
		}
		// A letter that cannot be read is not known to be the club's.
		_ = panics.Catch(func() (err error) {
			in.Decode(e.m.Limits)
			verdict.Delete, err = e.isClubBusiness(tx, in)
			return err
		})
		return nil
	})
	return verdict, err
}

// greetingLines is as many as a greeting and a signature take.
const greetingLines = 4

// isClubBusiness is false of mail that only happened to reach the club's inbox, such as the provider's notices or a friend's news.
func (e *Eraser) isClubBusiness(tx *store.Tx, in *triage.Incoming) (bool, error) {
	l := in.Letter
	if l.Bounce != nil && len(l.Bounce.Postmarks) > 0 || message.Composed(in.Arrival.Raw) {
		return true, nil
	}
	sender, err := triage.SenderOf(tx, l)
	if err != nil {
		return false, err
	}
	key, err := replykey.Find(tx, l, sender)
	if err != nil || key.Any() {
		return err == nil, err
	}
	// A member's old key, or that of a request since confirmed, is no longer known. The subject still shows what was answered.
	ours := func(tag string) bool { return tx.NameTaken(tag) || strings.EqualFold(tag, e.m.Club) }
	if slices.ContainsFunc(request.SubjectTags(l.Subject), ours) {
		return true, nil
	}
	if l.Machine || l.From == "" || strings.EqualFold(l.From, e.m.Address) {
		return false, nil
	}
	r, err := request.ReadForClub(l, e.m.Rules, &e.m.Scenarios)
	if err != nil {
		return false, err
	}
	// A letter of some length may well have a line that starts like a command.
	return (r.Asks || len(r.Commands) > 0) && len(r.Ignored) <= greetingLines, nil
}
