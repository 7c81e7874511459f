package outbox

import (
	"errors"
	"testing"
	"time"

	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

func TestLettersThatFormat1ParkedInABlockGoAfterAnUpgrade(t *testing.T) {
	const words = "SMTP error 554: STOREDRV.Submission.Exception:OutboundSpamException"
	r := newFixture(t, Budget{})
	r.queue(store.Report, "a1 b1")
	r.must(r.Store.Update(func(tx *store.Tx) error {
		queue, err := tx.Outbox().All()
		for _, q := range queue {
			r.must(tx.FailingAddresses().Put(store.FailingAddress{Address: q.To, Reason: words}))
			r.must(tx.Outbox().Park(store.Queued{ID: q.ID, To: q.To, Tries: 3, Rejections: 3, Fault: message.Rejected, Reason: words, Stuck: r.now}))
		}
		return err
	}))
	r.now = r.now.Add(2 * day)
	r.tries("a1 b1")
	if len(r.plain) > 0 || len(r.list().Failing) > 0 {
		t.Errorf("%q went as plain text, and the marks are %v", r.plain, r.list().Failing)
	}
}

func TestAFilterThatRejectsAllHTMLStopsNoLetter(t *testing.T) {
	r := newFixture(t, Budget{})
	r.queue(store.Report, "a1 b1 c1")
	plain := 0
	r.answer = func(string) error {
		if len(r.plain) > plain {
			plain++
			return nil
		}
		return &mailer.Refusal{Fault: message.Rejected, Cause: errors.New("550 5.7.1 Looks like spam")}
	}
	for end := r.now.Add(time.Minute); r.now.Before(end); {
		r.now = r.now.Add(r.work())
	}
	r.states("")
	if plain != 3 || r.alerts != nil {
		t.Errorf("%d went, and the alerts are %q", plain, r.alerts)
	}
}
