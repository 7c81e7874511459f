package members

import (
	"strings"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/directory"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// saveSettings stores the sender's changed record, and shows it once however many settings the letter changes.
func saveSettings(tx *clubtx.Tx, me store.Member) error {
	if err := tx.SaveMember(me); err != nil {
		return err
	}
	for i, note := range tx.Notes.Answer {
		if note.Kind == templates.NoteWelcome {
			tx.Notes.Answer[i] = welcomeNote(tx, me)
		}
	}
	return showOwnCard(tx)
}

// SetName carries out NAME.
func SetName(tx *clubtx.Tx, w *command.Words) error {
	me := tx.Sender.Member
	me.Name = w.AllPunctuated()
	if me.Name == "" {
		return w.Lacks("the name that others are to know you by")
	}
	if err := directory.CheckChoice(tx, me.Name, me.ID); err != nil {
		return err
	}
	return saveSettings(tx, me)
}

// SetZone carries out ZONE.
func SetZone(tx *clubtx.Tx, w *command.Words) error {
	typed := w.All()
	zone, err := clock.ParseZone(typed)
	// EST and the like never change for summer, and Local is the host's.
	if err != nil || !strings.Contains(zone.String(), "/") && zone.String() != "UTC" {
		return command.Wrong("%q is not a time zone that is known here. "+
			"Name a large city that keeps your time, such as Chicago, so that summer time comes out right.", typed)
	}
	me := tx.Sender.Member
	me.Zone = zone.String()
	return saveSettings(tx, me)
}

// SetFormat carries out FORMAT.
func SetFormat(tx *clubtx.Tx, w *command.Words) error {
	w.Take("PLAIN")
	text := w.Take("TEXT")
	if !text && !w.Take("HTML") {
		return command.Suggest("FORMAT TEXT", "Write FORMAT TEXT for plain letters, or FORMAT HTML for those with maps.")
	}
	w.Take("ONLY")
	if err := w.End(); err != nil {
		return err
	}
	me := tx.Sender.Member
	me.TextOnly = text
	return saveSettings(tx, me)
}

// SetNewsletter carries out NEWSLETTER.
func SetNewsletter(tx *clubtx.Tx, w *command.Words) error {
	on := w.Take("ON", "YES")
	if !on && !w.Take("OFF", "NO") {
		return command.Suggest("NEWSLETTER OFF", "Write NEWSLETTER ON or NEWSLETTER OFF.")
	}
	if on && tx.Policy.Newsletter == 0 && !tx.Sender.Unsubscribed {
		return command.Wrong("This club has no newsletter. STANDINGS, WANTED and TOURNAMENTS give its news.")
	}
	if err := w.End(); err != nil {
		return err
	}
	return Subscribe(tx, on)
}

// Subscribe turns the newsletter, and the club's other news, on or off for the sender.
func Subscribe(tx *clubtx.Tx, on bool) error {
	me := tx.Sender.Member
	me.Newsletter = on
	me.Unsubscribed = !on
	return saveSettings(tx, me)
}
