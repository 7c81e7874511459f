package moderator

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/archive/history"
	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/club"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// datedTurn is the name of one with a year in it, such as S1901M or Fall 1901.
var datedTurn = regexp.MustCompile(`^\pL+ ?(\d{4}) ?\pL*$`)

// withoutGame leaves out the game's own name, which the Judge wants after a command.
func (r *reader) withoutGame(words []string) []string {
	if name := spelling.Words(r.game); len(words) >= len(name) && slices.EqualFunc(words[:len(name)], name, strings.EqualFold) {
		words = words[len(name):]
	}
	return slices.Clone(words)
}

// readHistory reads HISTORY, HISTORY ALL, HISTORY 3 or HISTORY OF TURN 3, each with any PAGE, and reports false for a sentence.
func (r *reader) readHistory(i int, words []string) bool {
	rest := slices.DeleteFunc(r.withoutGame(words[1:]), func(word string) bool {
		return slices.Contains([]string{"OF", "FOR", "TURN", "TURNS", "ALL", "PLEASE"}, strings.ToUpper(word))
	})
	rest, page, paged := club.CutPage(rest)
	if paged && page == 0 {
		r.setAside(i, "HISTORY", "There is no such page. The first is PAGE 1.")
		return true
	}
	turn, err := strconv.Atoi(datedTurn.ReplaceAllString(strings.Join(rest, " "), "$1"))
	switch {
	case len(rest) > 0 && (err != nil || turn < 1):
		if !isShouted(words[0]) && !strings.ContainsAny(strings.Join(rest, ""), "0123456789") {
			r.verdicts[i].Verdict = engine.Ignored
			return false
		}
		r.setAside(i, "HISTORY", "Write HISTORY alone for the whole game, or with the number of one turn or year. PAGE and its number can follow.")
	case r.history != nil && (r.history.Turn != turn || r.history.Page != page):
		r.setAside(i, "", "A letter can ask for only one HISTORY. Without a number, it gives every turn.")
	default:
		r.history = &templates.History{Turn: turn, Page: page}
	}
	return true
}

// teller tells the game as far as its journal's first entries.
func (s *sitting) teller(entries int) (history.Teller, error) {
	whole, err := s.record(s.tx, s.game)
	if err == nil {
		whole.Entries = whole.Entries[:entries]
	}
	return history.Teller{Record: whole, Game: s.loaded, Title: s.title(), Zone: s.Zone}, err
}

// entriesAtOnce is how many of a journal's are read in one transaction. A writer that must grow the file waits for every reader.
const entriesAtOnce = 256

// tellerOf is teller for use outside a transaction. It keeps none open for long, however long the game.
func (m *Moderator) tellerOf(game string, entries int, zone *time.Location) (history.Teller, error) {
	var s *sitting
	err := m.Store.View(func(tx *store.Tx) (err error) {
		s, err = m.convene(tx).lookUp(game)
		return err
	})
	if err != nil {
		return history.Teller{}, err
	}
	var all []record.Entry
	for from := 0; from < s.game.Ledger.Entries; from += entriesAtOnce {
		err := m.Store.View(func(tx *store.Tx) error {
			part, err := entriesBetween(tx, s.game, from, min(from+entriesAtOnce, s.game.Ledger.Entries))
			all = append(all, part...)
			return err
		})
		if err != nil {
			return history.Teller{}, err
		}
	}
	teller := history.Teller{Game: s.loaded, Title: s.title(), Zone: zone}
	err = m.Store.View(func(tx *store.Tx) (err error) {
		teller.Record, err = m.recordAround(tx, s.game, all)
		return err
	})
	if err != nil {
		return teller, err
	}
	teller.Record.Entries = teller.Record.Entries[:entries]
	return teller, nil
}

// entriesBetween is entriesOf for a part of a game's journal.
func entriesBetween(tx *store.Tx, g store.Game, from, to int) ([]record.Entry, error) {
	journal, err := tx.JournalPart(g.Name, from, to)
	if err != nil {
		return nil, err
	}
	var proxies []store.Proxy
	for _, proxy := range g.Proxies {
		if proxy.Entry >= from && proxy.Entry < to {
			proxy.Entry -= from
			proxies = append(proxies, proxy)
		}
	}
	g.Proxies = proxies
	return entriesOf(tx, g, journal)
}
