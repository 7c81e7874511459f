package moderator

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

// record gathers all that the club has of a game, secrets included, but for its files' data. It needs no rules.
func (m *Moderator) record(tx *store.Tx, g store.Game) (record.Record, error) {
	journal, err := tx.Journal(g.Name)
	if err != nil {
		return record.Record{}, err
	}
	entries, err := entriesOf(tx, g, journal)
	if err != nil {
		return record.Record{}, err
	}
	return m.recordAround(tx, g, entries)
}

// recordAround is record for entries that have been read already.
func (m *Moderator) recordAround(tx *store.Tx, g store.Game, entries []record.Entry) (record.Record, error) {
	setup, err := setupOf(tx, g)
	if err != nil {
		return record.Record{}, err
	}
	master, err := personIn(tx, store.Seat{Tenure: store.Tenure{Member: g.Master}})
	if err != nil {
		return record.Record{}, err
	}
	r := record.Record{
		View: record.Private, Club: cmp.Or(g.Club, m.Club), Name: g.Name, Setup: setup, Anonymous: g.Terms.Anonymous, Status: g.Status, Seeds: g.Ledger.Seeds(),
		Custody: &record.Custody{
			Secret: g.Secret, PaceSeconds: int64(g.Terms.Pace / time.Second), GraceSeconds: int64(g.Terms.Grace / time.Second), Late: string(g.Terms.Late),
			Press: string(g.Terms.Press), PublicPress: g.Terms.PublicPress, Master: master.Address(), Moves: g.Moves,
		},
	}
	if g.Moved() {
		r.Custody.Moves++
	}
	r.Entries = entries
	for _, seat := range g.Seats {
		person, err := personIn(tx, seat)
		if err != nil {
			return r, err
		}
		player, err := playerIn(tx, seat, r.Entries)
		if err != nil {
			return r, err
		}
		r.Players = append(r.Players, player)
		r.Custody.Seats = append(r.Custody.Seats, record.Holder{Role: seat.Role, Address: person.Address(), Name: person.Name, Key: seat.Key, Floor: seat.Floor})
	}
	r.Grey, err = deliveredGreyPress(tx, g)
	return r, err
}

// entriesOf returns a journal with what is kept beside it.
func entriesOf(tx *store.Tx, g store.Game, journal []engine.Entry) ([]record.Entry, error) {
	entries := make([]record.Entry, len(journal))
	for i, entry := range journal {
		entries[i].Entry = entry
		if entry.Kind != engine.ActPress {
			continue
		}
		press, err := tx.Press(g.Name, entry.Digest)
		if err == nil {
			entries[i].Press = &press
		} else if !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
	}
	for _, proxy := range g.Proxies {
		name, err := nameOf(tx, store.Tenure{Member: proxy.Member, Name: proxy.Name})
		if err != nil {
			return nil, err
		}
		entries[proxy.Entry].For = name
	}
	return entries, nil
}

// nameOf is the name that a record gives a seat's holder. It is empty for a bot.
func nameOf(tx *store.Tx, t store.Tenure) (string, error) {
	if t.Member == 0 {
		return t.Name, nil
	}
	member, err := tx.Member(t.Member)
	return member.PublicName(), err
}

// playerIn names all who have held a seat.
func playerIn(tx *store.Tx, seat store.Seat, entries []record.Entry) (player record.Player, err error) {
	player = record.Player{Role: seat.Role, Bot: seat.Bot(), Nobody: seat.Nobody}
	_, steps := record.Handovers(entries, seat.Role, len(seat.Former))
	for i, step := range steps {
		name, err := nameOf(tx, seat.Former[i])
		if err != nil {
			return player, err
		}
		player.Former = append(player.Former, record.Stint{Name: name, Bot: name == "", Until: step})
	}
	player.Name, err = nameOf(tx, seat.Tenure)
	return player, err
}

// filesOf reads a game's files, each in a transaction of its own.
func (m *Moderator) filesOf(game string) record.Source {
	return func(file engine.File) ([]byte, error) { return m.Store.File(game, file.SHA256) }
}

// readRecord returns a game's private record, with no files' data.
func (m *Moderator) readRecord(as store.SeatRef) (whole record.Record, err error) {
	err = m.Store.View(func(tx *store.Tx) error {
		g, err := findGame(tx, as.Game)
		if err == nil && as.Role != engine.Public {
			_, err = findSeat(&g, as.Role)
		}
		if err == nil {
			whole, err = m.record(tx, g)
		}
		return err
	})
	return whole, err
}

// publishable is readRecord with only those files that a role, or the public, may be given.
func (m *Moderator) publishable(as store.SeatRef) (record.Record, error) {
	whole, err := m.readRecord(as)
	if err != nil {
		return whole, err
	}
	if as.Role == engine.Public && !whole.Status.Over() {
		return whole.WithoutFiles(), nil
	}
	return whole.WithoutUnfitFiles(m.filesOf(whole.Name))
}

// WriteRecord writes a game's record, as much of it as a role or the public may have.
func (m *Moderator) WriteRecord(w io.Writer, as store.SeatRef) error {
	if err := m.noteLook(as, "export"); err != nil {
		return err
	}
	whole, err := m.publishable(as)
	if err != nil {
		return err
	}
	return whole.For(as.Role).Write(w, m.filesOf(whole.Name))
}

// ArchiveRecord returns what the archive needs of a game, but for its files' data. It has a running game's seed and hidden orders.
func (m *Moderator) ArchiveRecord(name string) (record.Record, error) {
	whole, err := m.publishable(store.SeatRef{Game: name})
	return whole.Discreet(), err
}

// MoveRequest is a host's request to hand a game to another.
type MoveRequest struct {
	Game string
	// To is the new moderator's address, if players are to be told it.
	To string
}

// HandOver writes a game's private record. A running game stops here for good, since
// two hosts playing one game would roll twice under one key. It can be asked again.
func (m *Moderator) HandOver(w io.Writer, d MoveRequest) error {
	if err := m.stopToMove(d); err != nil {
		return err
	}
	whole, err := m.readRecord(store.SeatRef{Game: d.Game})
	if err != nil {
		return err
	}
	return whole.Write(w, m.filesOf(whole.Name))
}

func (m *Moderator) stopToMove(d MoveRequest) (err error) {
	if d.To != "" {
		d.To, err = mailer.ParseAddress(d.To)
		if err != nil {
			return fmt.Errorf("the new moderator: %w", err)
		}
	}
	return m.update(func(tx *store.Tx) error {
		s, err := m.sit(tx, d.Game)
		if err != nil {
			return err
		}
		switch err := caughtUp(tx); {
		case err != nil:
			return err
		case s.game.Hold != nil && !s.game.Moved():
			return fmt.Errorf("the game %s is on hold; resume it before moving it", s.game.Name)
		case !s.game.Status.Over() && (s.game.Event.Kind == store.LadderGame || s.game.Event.Kind == store.TournamentGame):
			return fmt.Errorf("the club's %s waits on the game %s, so it cannot move alone; to move the whole club, use a backup", s.game.Event.Kind, s.game.Name)
		case slices.ContainsFunc(s.game.Seats, s.changingHands):
			return fmt.Errorf("a seat in the game %s is changing hands; move it once that is settled", s.game.Name)
		case len(s.game.Grey.Delayed) > 0:
			return fmt.Errorf("the game %s has press that is yet to be delivered; move it in an hour or two", s.game.Name)
		case !s.game.Status.Over() && s.game.Hold == nil:
			if err := s.leave(); err != nil {
				return err
			}
			s.hold(store.Hold{Cause: store.Moved, Address: d.To})
		case !s.game.Status.Over() && d.To != "":
			s.hold(store.Hold{Cause: store.Moved, Address: d.To})
		}
		// The players hear from the new host.
		return s.save()
	})
}

// changingHands is false of an empty seat, which the new host will offer again.
func (s *sitting) changingHands(seat store.Seat) bool {
	return !s.match.Out(seat.Role) && (seat.Vacancy != 0 || !seat.Vacant.IsZero() || seat.Leaving)
}

// leave readies a running game to move. The host gets all its secrets, which counts as a look.
func (s *sitting) leave() error {
	if err := s.meeting.WithdrawOffers(&s.game); err != nil {
		return err
	}
	return s.journalLook(engine.Umpire, "export --private")
}

// Editions lists the games, each with a word that changes whenever its record may have.
func (m *Moderator) Editions() (editions []record.GameVersion, err error) {
	err = m.Store.View(func(tx *store.Tx) error {
		return tx.EachGame(func(g store.Game) error {
			people, err := peopleNamedIn(tx, g)
			editions = append(editions, record.GameVersion{Name: g.Name, Version: fmt.Sprint(g.Ledger.Head, g.Revision, people), Moved: g.Moved()})
			return err
		})
	})
	return editions, err
}

// peopleNamedIn lists all whom a game's record names, with their standing, since to be erased takes their press out too.
func peopleNamedIn(tx *store.Tx, g store.Game) (people []string, err error) {
	var ids []store.MemberID
	for _, seat := range g.Seats {
		for _, t := range seat.Tenures() {
			ids = append(ids, t.Member)
		}
	}
	for _, proxy := range g.Proxies {
		ids = append(ids, proxy.Member)
	}
	for _, id := range ids {
		if id == 0 {
			continue
		}
		member, err := tx.Member(id)
		if err != nil {
			return nil, err
		}
		people = append(people, member.PublicName(), string(member.Membership))
	}
	return people, nil
}
