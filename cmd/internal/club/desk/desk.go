// Package desk tells each master what needs them, in at most one letter a day: appeals, empty seats, late players and members who have left.
//
// An item is filed when it arises, and goes to whoever is the game's impartial master when the letter is written.
// One that has been settled by then is dropped. No item holds a secret of any game.
package desk

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

const (
	// gathering is how long an item that is only news waits for others like it.
	gathering = time.Hour
	// mostAppeals is how many go in one letter, and mostWaiting how many one member may have waiting.
	mostAppeals, mostWaiting = 30, 10
)

// File keeps an item for the next letter. An appeal or an empty seat has that written at once, unless the master has had today's.
func File(tx *clubtx.Tx, item store.DeskItem) error {
	item.At = tx.Now.UTC()
	if err := tx.Store.Desk().Add(item); err != nil {
		return fmt.Errorf("keeping something for a master: %w", err)
	}
	if item.Kind == store.Appeal || item.Kind == store.EmptySeat {
		tx.MasterNeeded = true
		return nil
	}
	timer, err := tx.Store.Timers().Get(store.DeskTimer, "")
	if err != nil {
		return fmt.Errorf("reading when the masters are next written to: %w", err)
	}
	return setTimer(tx, sooner(timer.At, tx.Now.Add(gathering)))
}

// CheckMayAppeal refuses a sender who has many appeals waiting.
func CheckMayAppeal(tx *clubtx.Tx) error {
	items, err := tx.Store.Desk().All()
	if err != nil {
		return fmt.Errorf("reading what waits for the masters: %w", err)
	}
	own := slices.DeleteFunc(items, func(item store.DeskItem) bool { return item.Kind != store.Appeal || item.Member != tx.Sender.ID })
	if len(own) >= mostWaiting {
		return command.Wrong("You have %d appeals that a master has yet to read, which is the most allowed.", len(own))
	}
	return nil
}

// NextLetter is when a master can next be written to. It is zero if they can be now.
func NextLetter(tx *clubtx.Tx, master store.MemberID) (time.Time, error) {
	last, err := tx.Store.Desk().LastLetter(master)
	if err != nil {
		return time.Time{}, fmt.Errorf("reading when a master was last written to: %w", err)
	}
	if next := last.Add(clock.Day); next.After(tx.Now) {
		return next, nil
	}
	return time.Time{}, nil
}

// sooner takes the zero time for never.
func sooner(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

func setTimer(tx *clubtx.Tx, at time.Time) error {
	return tx.Store.Timers().Set(store.Timer{At: at, Kind: store.DeskTimer})
}

// Send writes to each master who has something to be told and has had no letter for a day, and sets the timer for the rest.
func Send(tx *clubtx.Tx) error {
	trays, err := sortItems(tx)
	if err != nil {
		return err
	}
	var next time.Time
	for _, master := range slices.Sorted(maps.Keys(trays)) {
		wait, err := NextLetter(tx, master)
		if err != nil {
			return err
		}
		if wait.IsZero() {
			wait, err = write(tx, master, trays[master])
		}
		if err != nil {
			return err
		}
		next = sooner(next, wait)
	}
	return setTimer(tx, next)
}

// worded is an item as it would be told now.
type worded struct {
	item store.DeskItem
	note templates.Note
}

// sortItems parts the items by the master whom each is for, and drops those that need nobody.
func sortItems(tx *clubtx.Tx) (map[store.MemberID][]worded, error) {
	items, err := tx.Store.Desk().All()
	if err != nil {
		return nil, fmt.Errorf("reading what waits for the masters: %w", err)
	}
	trays := map[store.MemberID][]worded{}
	for _, item := range items {
		master, note, err := address(tx, item)
		if err != nil {
			return nil, err
		}
		if master != 0 {
			trays[master] = append(trays[master], worded{item: item, note: note})
		} else if err := tx.Store.Desk().Delete(item); err != nil {
			return nil, err
		}
	}
	return trays, nil
}

// write sends a master their letter. If there was too much for it, it returns when the next is due.
func write(tx *clubtx.Tx, master store.MemberID, tray []worded) (next time.Time, err error) {
	var notes []templates.Note
	for _, w := range tray {
		if w.item.Kind == store.Appeal && len(notes) >= mostAppeals {
			next = tx.Now.Add(clock.Day)
			continue
		}
		notes = append(notes, w.note)
		if err := tx.Store.Desk().Delete(w.item); err != nil {
			return next, err
		}
	}
	if len(notes) > 1 {
		tx.Tell(templates.Note{Kind: templates.NoteDesk, Number: len(notes)}, master)
	}
	for _, note := range notes {
		tx.Tell(note, master)
	}
	return next, tx.Store.Desk().PutLastLetter(master, tx.Now.UTC())
}
