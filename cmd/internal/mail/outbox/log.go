package outbox

import (
	"errors"
	"log/slog"
	"regexp"
	"strings"

	"github.com/induna/induna/store"
)

// logFor names a letter by its number and its member's, and never by its address. A letter
// about an anonymous game has no member, since its time could show whose role they play.
func (o *Outbox) logFor(q store.Queued) *slog.Logger {
	log := o.Log.With("id", q.ID)
	// A stranger has no number, and without the database the letter's own will do.
	_ = o.Store.View(func(tx *store.Tx) error {
		if tx.Games().Has(q.Game) {
			g, err := tx.Games().Get(q.Game)
			if err != nil || g.Masked() {
				return err
			}
		}
		member, err := tx.Members().ByAddress(q.To)
		if err == nil {
			log = log.With("member", member.ID)
		}
		return err
	})
	return log
}

// withoutAddress takes a letter's address out of a server's complaint, which may also quote just the part before the @.
func withoutAddress(complaint error, q store.Queued) error {
	address := strings.ToValidUTF8(q.To, "")
	user, _, _ := strings.Cut(address, "@")
	name := regexp.MustCompile(`(?i)` + regexp.QuoteMeta(address) + `|\b` + regexp.QuoteMeta(user) + `\b`)
	return errors.New(name.ReplaceAllString(complaint.Error(), "[address]"))
}
