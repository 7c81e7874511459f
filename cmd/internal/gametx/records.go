package gametx

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// Record gathers all that the club has of a game, secrets included, but for its files' data. It needs no rules.
func (gs *Games) Record(g store.Game) (record.Record, error) {
	entries, err := Entries(gs.tx, g, 0, g.Ledger.Entries)
	if err != nil {
		return record.Record{}, err
	}
	return gs.RecordWith(g, entries)
}

// RecordWith is Record for entries that have been read already.
func (gs *Games) RecordWith(g store.Game, entries []record.Entry) (record.Record, error) {
	setup, err := setupOf(gs.tx, g)
	if err != nil {
		return record.Record{}, err
	}
	r := record.Record{
		View: record.Private, Club: cmp.Or(g.Club, gs.env.Club), Name: g.Name, Setup: setup,
		Anonymous: g.Terms.Anonymous, Status: g.Status, Seeds: g.Ledger.Seeds(), Entries: entries,
	}
	r.Custody, err = custodyOf(gs.tx, g)
	if err != nil {
		return record.Record{}, err
	}
	for _, seat := range g.Seats {
		player, err := playerIn(gs.tx, seat, entries)
		if err != nil {
			return record.Record{}, err
		}
		r.Players = append(r.Players, player)
	}
	unjournalled, err := gs.tx.Press().Unjournalled(g)
	if err != nil {
		return record.Record{}, fmt.Errorf("reading grey press: %w", err)
	}
	r.Grey = slices.DeleteFunc(unjournalled, func(p engine.Press) bool { return slices.Contains(g.Grey.Delayed, p.Digest()) })
	return r, nil
}

// custodyOf is what another host would need to carry a game on.
func custodyOf(tx *store.Tx, g store.Game) (*record.Custody, error) {
	custody := &record.Custody{
		Secret: g.Secret, Moves: g.Moves,
		PaceSeconds: int64(g.Terms.Pace / time.Second), GraceSeconds: int64(g.Terms.Grace / time.Second),
		Late: string(g.Terms.Late), Press: string(g.Terms.Press), PublicPress: g.Terms.PublicPress,
		Schedule: g.Terms.Schedule, NeverEarly: g.Terms.NeverEarly, DelaySeconds: int64(g.Terms.Delay / time.Second),
	}
	if g.Moved() {
		custody.Moves++
	}
	if g.Master != 0 {
		master, err := tx.Members().Get(g.Master)
		if err != nil {
			return nil, fmt.Errorf("reading the game's master: %w", err)
		}
		custody.Master = master.Address()
	}
	for _, seat := range g.Seats {
		member, err := Holder(tx, seat)
		if err != nil {
			return nil, err
		}
		holder := record.Holder{Role: seat.Role, Address: member.Address(), Name: member.Name, Key: seat.Key, Floor: seat.Floor}
		custody.Seats = append(custody.Seats, holder)
	}
	return custody, nil
}

// Entries returns a part of a game's journal, with the press and the names that are kept beside it.
func Entries(tx *store.Tx, g store.Game, from, to int) ([]record.Entry, error) {
	journal, err := tx.Journals().Between(g.Name, from, to)
	if err != nil {
		return nil, fmt.Errorf("reading the journal: %w", err)
	}
	entries := make([]record.Entry, len(journal))
	for i, entry := range journal {
		entries[i].Entry = entry
		if entry.Kind != engine.ActPress {
			continue
		}
		press, err := tx.Press().Get(g.Name, entry.Digest)
		if errors.Is(err, store.ErrNotFound) {
			continue // Its author has been erased.
		}
		if err != nil {
			return nil, fmt.Errorf("reading press: %w", err)
		}
		entries[i].Press = &press
	}
	for _, proxy := range g.Proxies {
		if proxy.Entry < from || proxy.Entry >= from+len(entries) {
			continue
		}
		entries[proxy.Entry-from].For, err = nameOf(tx, store.Tenure{Member: proxy.Member, Name: proxy.Name})
		if err != nil {
			return nil, err
		}
	}
	return entries, nil
}

// nameOf is the name that a record gives a seat's holder. It is empty for a bot.
func nameOf(tx *store.Tx, t store.Tenure) (string, error) {
	if t.Member == 0 {
		return t.Name, nil
	}
	member, err := tx.Members().Person(t.Member)
	if err != nil {
		return "", fmt.Errorf("reading member %d: %w", t.Member, err)
	}
	return member.PublicName(), nil
}

// playerIn names all who have held a seat.
func playerIn(tx *store.Tx, seat store.Seat, entries []record.Entry) (record.Player, error) {
	name, err := nameOf(tx, seat.Tenure)
	if err != nil {
		return record.Player{}, err
	}
	player := record.Player{Role: seat.Role, Name: name, Bot: seat.Bot(), Nobody: seat.Nobody}
	_, steps := record.Handovers(entries, seat.Role, len(seat.Former))
	for i, step := range steps {
		former, err := nameOf(tx, seat.Former[i])
		if err != nil {
			return record.Player{}, err
		}
		player.Former = append(player.Former, record.Stint{Name: former, Bot: former == "", Until: step})
	}
	return player, nil
}
