package outgoing

import (
	"errors"
	"html"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// An order has only a label for a mail address in it, or for a file that it seals. Here each label gets back what it stands for.

// RestoreAddresses puts them back in a letter to a seat. One that has been erased stays withheld, as all do from an observer.
func (h *Handler) RestoreAddresses(letter *message.Outgoing, reader store.SeatRef) {
	address := func(label string) string {
		var kept engine.Press
		err := h.m.Store.View(func(tx *store.Tx) (err error) {
			kept, err = tx.Press().ByLabel(reader.Game, label)
			return err
		})
		if err != nil || reader.Role == engine.Public {
			return engine.AddressWithheld
		}
		return kept.Lines[0]
	}
	letter.Subject = engine.WithAddresses(letter.Subject, address)
	letter.Text = engine.WithAddresses(letter.Text, address)
	letter.HTML = engine.WithAddresses(letter.HTML, func(label string) string { return html.EscapeString(address(label)) })
}

// sealedFilesIn returns those whose labels stand in the text of a letter to a seat. It gets its own only by asking.
func sealedFilesIn(tx *store.Tx, letter templates.Letter, text string) ([]engine.File, error) {
	role := letter.Game.Role
	if role == engine.Public || !strings.Contains(text, string(engine.SealedFile)) {
		return nil, nil
	}
	var asked []string
	if letter.Receipt != nil {
		asked = letter.Receipt.Asked
	}
	var files []engine.File
	seen := map[string]bool{}
	for _, label := range slices.Concat(asked, engine.LabelPattern.FindAllString(text, -1)) {
		if seen[label] {
			continue
		}
		seen[label] = true
		kept, err := tx.Press().ByLabel(letter.Game.Name, label)
		if errors.Is(err, store.ErrNotFound) {
			continue
		}
		if err != nil {
			return nil, err
		}
		if !slices.Contains(kept.To, role) || slices.Contains(asked, label) {
			files = append(files, kept.Files...)
		}
	}
	return files, nil
}
