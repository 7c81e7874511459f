package outgoing

import (
	"errors"
	"fmt"

	"github.com/induna/induna/cmd/internal/club"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/moderator/notify"
	"github.com/induna/induna/cmd/internal/moderator/request"
	"github.com/induna/induna/cmd/internal/system/panics"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// A long answer is a list, a history, a hint, a review or an answer to a query. Its letter is queued in the transaction that deals with
// the question, so it has its key, its receipt and its place among the reader's letters, and comes exactly once.
// But it is marked as unwritten, and the outbox passes it over until Write has finished it. So are letters to a crowd.

// Unwritten is such a letter, and whom it is to.
type Unwritten struct {
	store.RenderJob
	To string
	// Event is the same for all the letters that one act called for, and empty if that is not known.
	Event string
}

// Unwritten lists them, oldest first.
func (h *Handler) Unwritten() (letters []Unwritten, err error) {
	err = h.m.Store.View(func(tx *store.Tx) error {
		jobs, err := tx.RenderJobs().All()
		if err != nil {
			return err
		}
		for _, job := range jobs {
			label, err := tx.RenderJobs().Letter(job)
			if err != nil && !errors.Is(err, store.ErrNotFound) {
				return err
			}
			letter := Unwritten{RenderJob: job, To: label.To}
			if label.Game != "" {
				letter.Event = fmt.Sprint(label.Game, " ", label.Cause)
			}
			letters = append(letters, letter)
		}
		return nil
	})
	return letters, err
}

// WriteAll finishes every unwritten letter, and queues every circular. The daemon does the same in loops of its own.
func (h *Handler) WriteAll() error {
	letters, err := h.Unwritten()
	if err != nil {
		return err
	}
	for _, letter := range letters {
		if err := h.Write(letter); err != nil {
			return err
		}
	}
	for {
		more, err := h.Circulate()
		if !more || err != nil {
			return err
		}
	}
}

// Write finishes one letter, outside any write transaction, and lets it go.
// An error means that the database failed, and the letter is still waiting.
func (h *Handler) Write(u Unwritten) error {
	var queued store.QueuedMessage
	err := h.m.Store.View(func(tx *store.Tx) (err error) {
		queued, err = tx.Outbox().Message(store.Queued{ID: u.ID})
		return err
	})
	if errors.Is(err, store.ErrNotFound) {
		// Its reader has been erased, or has moved.
		return h.m.UpdateStore(func(tx *store.Tx) error {
			_, err := tx.RenderJobs().Finish(u.RenderJob)
			return err
		})
	}
	if err != nil {
		return fmt.Errorf("reading letter %d: %w", u.ID, err)
	}
	if err := h.reword(&queued, func(l templates.Letter) templates.Letter { return l }); err != nil {
		h.m.Log.Error("a long answer could not be made, so its letter goes without it", "id", u.ID, "error", err)
		// The text that names the questions will do, with no HTML to say otherwise.
		if h.reword(&queued, notify.WithoutLongAnswers) != nil {
			queued.Draft = nil
		}
	}
	explained, err := h.explainNewWords(&queued, u.To)
	if err != nil {
		return err
	}
	return h.m.UpdateStore(func(tx *store.Tx) error { return keepWritten(tx, u.RenderJob, queued, explained) })
}

// explainNewWords words a seat's letter again with the terms that are new to its reader, and returns them.
// A long answer had its own chosen as it was queued.
func (h *Handler) explainNewWords(queued *store.QueuedMessage, address string) ([]templates.Term, error) {
	if queued.Draft == nil {
		return nil, nil
	}
	letter, err := letterIn(queued.Draft)
	if err != nil || letter.Game.Name == "" || letter.Receipt != nil || letter.NewWords != nil || letter.Long() {
		return nil, err
	}
	var reader store.Member
	err = h.m.Store.View(func(tx *store.Tx) (err error) {
		reader, err = tx.Members().ByAddress(address)
		return err
	})
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("finding the reader of a letter: %w", err)
	}
	terms := h.m.Writer(h.m.Now()).NewWordsIn(reader, &letter, queued.Letter.Text)
	withTerms := func(l templates.Letter) templates.Letter {
		l.NewWords = terms
		return l
	}
	if terms != nil && h.reword(queued, withTerms) == nil {
		return terms, nil
	}
	return nil, nil // The letter is whole without them.
}

// reword words some part of a queued letter's draft in full. If that fails, the letter is as it was.
func (h *Handler) reword(queued *store.QueuedMessage, part func(templates.Letter) templates.Letter) error {
	return panics.Catch(func() error {
		whole, err := letterIn(queued.Draft)
		if err != nil {
			return err
		}
		letter := part(whole)
		if err := h.fillIn(&letter, queued.Draft); err != nil {
			return err
		}
		worded, err := h.word(&letter, queued.Draft)
		if err != nil {
			return err
		}
		queued.Letter.Subject = worded.Subject
		queued.Letter.Text = worded.Text
		queued.Draft.Letter = worded.Draft
		return nil
	})
}

func keepWritten(tx *store.Tx, job store.RenderJob, queued store.QueuedMessage, explained []templates.Term) error {
	current, err := tx.RenderJobs().Finish(job)
	if err != nil || !current {
		return err
	}
	if err := tx.Outbox().ReplaceMessage(store.Queued{ID: job.ID}, queued); err != nil {
		return err
	}
	label, err := tx.RenderJobs().Letter(job)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	label.Bytes += int64(len(queued.Letter.Text))
	if err := tx.Outbox().Put(label); err != nil {
		return err
	}
	if queued.Draft != nil && queued.Draft.Campaign != nil {
		return nil
	}
	member, err := tx.Members().ByAddress(label.To)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if err != nil || member.Membership != store.Active {
		return err
	}
	if err := notify.KeepExplained(tx, member, explained); err != nil {
		return err
	}
	// A reply will quote the letter as it went.
	return tx.Fingerprints().Add(label.To, label.Game, queued.Letter.Fingerprint())
}

// fillIn gives a letter its lists, its view of the game and its history.
func (h *Handler) fillIn(letter *templates.Letter, draft *store.Draft) error {
	if err := h.AnswerQuestions(letter.Notes); err != nil {
		return err
	}
	switch {
	case letter.Campaign != nil:
		h.checkOrders(letter.Campaign, draft.Campaign)
	case letter.Lesson != nil:
		return moderator.TutorOf(h.m).Restore(letter)
	case letter.Review != nil:
		return h.fillInReview(letter.Review)
	case letter.Game.Name != "":
		return h.fillInGame(letter, draft)
	case letter.Game.Rules != "":
		return h.fillInExample(letter)
	}
	return nil
}

// AnswerQuestions puts its answer in place of each note that has a question. Each has a read
// transaction of its own, since a writer that must grow the file waits for all readers.
func (h *Handler) AnswerQuestions(notes []templates.Note) error {
	for i, note := range notes {
		if note.Question == nil || asksForHint(note) {
			continue
		}
		err := h.m.View(func(t *moderator.Tx) (err error) {
			notes[i], err = club.AnswerQuestion(t.Club, *note.Question)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (h *Handler) fillInGame(letter *templates.Letter, draft *store.Draft) error {
	err := h.m.Store.View(func(tx *store.Tx) error {
		_, err := blankErasedPress(tx, letter)
		return err
	})
	if err != nil {
		return err
	}
	record, err := h.restoreView(letter, draft)
	if err != nil {
		return err
	}
	h.fillInHint(letter)
	if letter.History != nil && record != nil && int64(len(record.Data)) > request.FileRoom(h.m.Limits) {
		letter.Record = false
		letter.History.TooLarge = true
	}
	return nil
}

// fillInExample is for a letter that answers queries about some rules, and is about no game.
func (h *Handler) fillInExample(letter *templates.Letter) error {
	rules, err := h.m.Rules.Find(letter.Game.Rules)
	if err != nil {
		return err
	}
	start, err := h.m.Scenarios.Example(rules, letter.Board)
	if err != nil {
		return err
	}
	letter.Game.View = start.View(engine.Public)
	return nil
}
