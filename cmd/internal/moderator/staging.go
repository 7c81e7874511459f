package moderator

import (
	"crypto/sha256"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

// prepareFiles decodes, examines and stores a seat's files ahead of its letter's transaction, which then has only to name them.
// It is only a head start: whatever it leaves undone, for whatever reason, that transaction does or fails at itself.
func (m *Moderator) prepareFiles(in *incoming) {
	if in.released || in.Raw == nil || !m.mayPassOnFiles(in) {
		return
	}
	in.apart = new(m.readApart(in))
	size := int64(0)
	for _, a := range in.apart.Files {
		size += int64(len(a.Data))
	}
	if size < leastStaged || size > m.fileRoom() || len(in.apart.Files) > mostFiles {
		return
	}
	staging := m.Store.Stage()
	in.release = func() { m.closeStaging(staging) }
	for _, a := range in.apart.Files {
		if staging.Add(keep(a)) != nil {
			return
		}
	}
	_ = staging.Flush() // See above.
}

// leastStaged is the size of files below which a commit of their own would cost more than it saves.
const leastStaged = 1 << 20

// mayPassOnFiles reports whether a letter is new, and from a seat of a game that passes files on.
func (m *Moderator) mayPassOnFiles(in *incoming) (may bool) {
	_ = m.Store.View(func(tx *store.Tx) error {
		if _, err := tx.Seen(in.id); err == nil {
			return nil
		}
		p, err := prove(tx, in)
		if err != nil || p.seat.Game == "" {
			return err
		}
		s, err := m.convene(tx).lookUp(p.seat.Game)
		if err != nil || !s.about.Relays {
			return err
		}
		seat, err := findSeat(&s.game, p.seat.Role)
		if err != nil {
			return err
		}
		holder, err := personIn(tx, *seat)
		may = err == nil && distrust(in, holder) == ""
		return err
	})
	return may
}

// readApart reads a letter again with its files, and examines each once.
func (m *Moderator) readApart(in *incoming) mailer.Letter {
	letter := mailer.ReadApart(in.Arrival, m.Limits)
	for i, a := range letter.Files {
		letter.Files[i].Findings = findingsOf(a)
	}
	return letter
}

func findingsOf(a mailer.Attachment) *mailer.Findings {
	if a.Findings != nil {
		return a.Findings
	}
	return &mailer.Findings{Size: len(a.Data), SHA256: sha256.Sum256(a.Data), HoldsKey: a.HoldsKey(), Publishable: record.Publishable(a.Name, a.Data)}
}

// closeStaging only logs a failure, since the club's next start drops what is left.
func (m *Moderator) closeStaging(staging *store.Staging) {
	if err := staging.Close(); err != nil {
		m.Log.Warn("cannot yet drop some files that were not kept", "error", err)
	}
}
