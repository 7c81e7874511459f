package moderator

import (
	"fmt"
	"strings"

	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/cmd/internal/moderator/request"
	"github.com/induna/induna/cmd/internal/moderator/triage"
	"github.com/induna/induna/cmd/internal/replykey"
	"github.com/induna/induna/cmd/internal/system/panics"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// One large letter must not hold up the rest. So all the work on a letter that needs no hold on the database
// is here, where the inbox can have it done by a worker while other letters are committed.

// prepared is a letter with that work done.
type prepared struct {
	*triage.Incoming
	// held is set if it comes from the queue of those that wait for their turn.
	held *store.HeldLetter
	// decoded is true once it has been read, and err is why that, or making a checkpoint for it, failed.
	decoded      bool
	err          error
	checkpointed checkpointed
	// othersWait is true if it is being dealt with at the head of the inbox, where nothing slow may be done.
	othersWait bool
	// dropFiles gives up any of its files that were stored beforehand and have not been kept.
	dropFiles func()
}

// Release gives up whatever was stored beforehand and has not been used.
func (p *prepared) Release() {
	if p.dropFiles != nil {
		p.dropFiles()
	}
	p.dropFiles = nil
}

// release takes the letter out of the queue that it waited in, if it did.
func (p *prepared) release(tx *store.Tx) error {
	if p.held == nil {
		return nil
	}
	return tx.HeldLetters().Delete(*p.held)
}

func preparedFrom(a message.Arrival) *prepared {
	if p, done := a.Prepared.(*prepared); done {
		return p
	}
	return &prepared{Incoming: triage.New(a)}
}

// Offer is Receive, but returns a *mailer.SlowError for a letter that needs long work first.
func (m *Moderator) Offer(a message.Arrival) (mailbox.Folder, error) {
	p := preparedFrom(a)
	p.othersWait = true
	m.prepare(p)
	if a.Prepared == nil && p.Wordy() {
		p.Release()
		return mailbox.Stay, &mailer.SlowError{Prepare: m.Prepare}
	}
	outcome, err := m.receive(p)
	return outcome.Folder, err
}

// Prepare reads a letter for Receive or Offer. It may run beside anything else.
func (m *Moderator) Prepare(a message.Arrival) message.Prepared {
	p := preparedFrom(a)
	m.prepare(p)
	if p.err == nil {
		// This is only a head start. Whatever fails here fails again, and is reported, when the letter is dealt with.
		_ = panics.Catch(func() error {
			return m.Store.View(func(tx *store.Tx) error { return m.identifier(tx, m.Now()).ReadAhead(p.Incoming) })
		})
	}
	return p
}

// checkpointElsewhere asks for a worker to make a game's checkpoints, and then to hand the letter in again.
func (m *Moderator) checkpointElsewhere(game string, done checkpointed) *mailer.SlowError {
	return &mailer.SlowError{Prepare: func(a message.Arrival) message.Prepared {
		p := preparedFrom(a)
		p.checkpointed = done
		m.prepare(p)
		if p.err == nil {
			p.err = m.makeCheckpoints(game, &p.checkpointed)
		}
		return p
	}}
}

func (m *Moderator) prepare(p *prepared) {
	if p.decoded {
		return
	}
	p.decoded = true
	p.err = panics.Catch(func() error {
		p.Decode(m.Limits)
		m.stageFiles(p)
		return m.prepareForCampaign(p)
	})
}

// leastStaged is the size of files below which a commit of their own would cost more than it saves.
const leastStaged = 1 << 20

// stageFiles decodes, examines and stores a player's files ahead of the letter's transaction, which then has only to name them.
// It is only a head start: whatever it leaves undone, for whatever reason, that transaction does or fails at itself.
func (m *Moderator) stageFiles(p *prepared) {
	passesFiles := false
	_ = m.Store.View(func(tx *store.Tx) (err error) {
		passesFiles, err = m.identifier(tx, m.Now()).PassesFilesOn(p.Incoming)
		return err
	})
	if !passesFiles {
		return
	}
	var files []engine.File
	for _, a := range p.WithFiles(m.Limits).Files {
		files = append(files, request.FileOf(a))
	}
	size := gametx.SizeOf(files)
	if size < leastStaged || size > request.FileRoom(m.Limits) || len(files) > request.MostFiles {
		return
	}
	staging := m.Store.Stage()
	p.dropFiles = func() { m.CloseStaging(staging) }
	for _, file := range files {
		if staging.Add(file) != nil {
			return
		}
	}
	_ = staging.Flush()
}

// CloseStaging drops the files that were staged and not kept. It only logs a failure, since the club's next start drops what is left.
func (m *Moderator) CloseStaging(staging *store.Staging) {
	if err := staging.Close(); err != nil {
		m.Log.Warn("cannot yet drop some files that were not kept", "error", err)
	}
}

// Conversation says who wrote a letter and what about, as far as its header shows. A member is one sender from any of their addresses.
func (m *Moderator) Conversation(header message.Letter) mailer.Conversation {
	conversation := mailer.Conversation{Sender: strings.ToLower(header.From)}
	// Any failure is met again, and reported, when the letter is dealt with.
	_ = m.Store.View(func(tx *store.Tx) error {
		if member, err := tx.Members().ByAddress(header.From); err == nil {
			conversation.Sender = fmt.Sprint("member ", member.ID)
		}
		key, err := replykey.FindSeat(tx, header)
		conversation.Game = key.Game
		return err
	})
	return conversation
}
