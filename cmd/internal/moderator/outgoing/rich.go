package outgoing

import (
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/moderator/notify"
	"github.com/induna/induna/cmd/internal/moderator/request"
	"github.com/induna/induna/cmd/internal/system/panics"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// RenderRich returns a queued letter with its HTML, pictures and files. They are made now, from the game as it was then,
// so that no transaction waits for them. If that fails, the letter goes as the plain text that was committed, which is complete.
func (h *Handler) RenderRich(q store.QueuedMessage) message.Outgoing {
	if q.Draft == nil {
		return q.Letter
	}
	var letter templates.Letter
	err := panics.Catch(func() (err error) {
		letter, err = letterIn(q.Draft)
		if err != nil {
			return err
		}
		return h.enrich(&q.Letter, &letter, q.Draft)
	})
	if err != nil {
		h.m.Log.Error("a letter could not be illustrated, so it goes as plain text", "game", letter.Game.Name, "error", err)
	}
	h.RestoreAddresses(&q.Letter, store.SeatRef{Game: letter.Game.Name, Role: letter.Game.Role})
	return q.Letter
}

// enrich adds the files first, so that they go even if the HTML fails.
func (h *Handler) enrich(out *message.Outgoing, letter *templates.Letter, draft *store.Draft) error {
	promised := letter.Game
	if letter.Campaign != nil {
		if err := h.fillCampaignLetter(out, letter, draft); err != nil {
			return err
		}
	}
	if letter.Lesson != nil {
		if err := moderator.TutorOf(h.m).Restore(letter); err != nil {
			return err
		}
	}
	if letter.Review != nil {
		if err := h.restoreTruths(letter.Review); err != nil {
			return err
		}
	}
	if letter.Game.Name != "" {
		if err := h.attachFiles(out, letter, draft); err != nil {
			return err
		}
	}
	proof, err := h.m.Pages.HiddenProof(*letter)
	if err != nil {
		return err
	}
	out.Proof = proof
	letter.In(h.zoneOf(draft))
	deadlineMoved := !letter.Game.Deadline.Equal(promised.Deadline) || !letter.Game.Final.Equal(promised.Final)
	if letter.FilesRefused || deadlineMoved {
		page, err := h.m.Pages.Write(*letter)
		if err != nil {
			return err
		}
		out.Text = page.Text
	}
	if draft.TextOnly {
		return nil
	}
	illustrate := h.m.Pages.Illustrate
	if h.m.Practice {
		illustrate = h.m.Pages.IllustrateWithGuides
	}
	rich, err := illustrate(*letter)
	if err != nil {
		return err
	}
	out.HTML = rich.HTML
	out.Enclosures = slices.Concat(rich.Enclosures, out.Enclosures)
	return nil
}

func (h *Handler) attachFiles(out *message.Outgoing, letter *templates.Letter, draft *store.Draft) error {
	record, err := h.restoreView(letter, draft)
	if record != nil {
		out.Enclosures = append(out.Enclosures, *record)
	}
	if err != nil {
		return err
	}
	files, err := h.filesPassedOn(*letter, out.Text)
	if err != nil {
		return fmt.Errorf("reading the files that it passes on: %w", err)
	}
	out.Enclosures = append(out.Enclosures, Enclose(files)...)
	// The reader's server has refused this letter with its files.
	if draft.NoFiles && out.Enclosures != nil {
		out.Enclosures = nil
		letter.FilesRefused = true
	}
	return nil
}

// Enclose makes attachments of those of some files that have their data.
func Enclose(files []engine.File) []message.Enclosure {
	var enclosures []message.Enclosure
	for _, file := range files {
		if file.Data != nil {
			enclosures = append(enclosures, message.Enclosure{Name: file.Name, MediaType: file.MediaType, Data: file.Data})
		}
	}
	return enclosures
}

// filesPassedOn returns the files that a letter brings: those just sent and then, as far as they fit, those of
// any seal that its text opens and, for one turn's history, those on its page.
func (h *Handler) filesPassedOn(letter templates.Letter, text string) (files []engine.File, err error) {
	err = h.m.Store.View(func(tx *store.Tx) error {
		sealed, err := sealedFilesIn(tx, letter, text)
		if err != nil {
			return err
		}
		files = notify.FilesIn(letter.AllPress())
		for _, file := range slices.Concat(sealed, filesOfTurn(letter.History)) {
			if len(files) < request.MostFiles && gametx.SizeOf(files)+int64(file.Size) <= request.FileRoom(h.m.Limits) {
				files = append(files, file)
			}
		}
		files, err = tx.Files().Load(letter.Game.Name, files)
		return err
	})
	return files, err
}

// filesOfTurn lists those in a history, newest first, if it is of one turn.
func filesOfTurn(h *templates.History) []engine.File {
	if h == nil || h.Turn <= 0 {
		return nil
	}
	var files []engine.File
	for _, past := range h.Steps {
		files = append(files, past.Files()...)
	}
	// A page may have files and no step.
	files = append(files, templates.Past{After: h.Asides}.Files()...)
	slices.Reverse(files)
	return files
}
