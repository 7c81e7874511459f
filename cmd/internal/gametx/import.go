package gametx

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/replykey"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// VerifyToImport reads and replays a record, and stages its files as it goes. It needs no transaction.
func VerifyToImport(file io.Reader, rules engine.Library, files *store.Staging) (record.Verified, error) {
	v, err := record.VerifyFrom(file, record.Open(rules), files.Add)
	switch {
	case err != nil:
		return v, err
	case errors.Is(v.Skipped, record.ErrRunning):
		return v, errors.New("this is a running game's record, with its secrets left out; " +
			"to move the game, its host must use induna export --private")
	case v.Skipped != nil:
		return v, fmt.Errorf("it cannot be replayed: %w", v.Skipped)
	}
	return v, files.Flush()
}

// Import is a record on its way to being one of the club's games. Between BeginImport and
// Finish, the caller ties the seats to members and sets the terms, which a record cannot do.
type Import struct {
	Game *Game
	// Already is true if the club had all of the game before. Game is then that one, and Finish does nothing.
	Already bool

	record record.Verified
	// entriesHere counts the journal's entries that the club has from before the game moved away.
	entriesHere int
}

// BeginImport makes a game of a record, or says why the club cannot take it.
func (gs *Games) BeginImport(v record.Verified) (*Import, error) {
	rules, err := gs.env.Rules.Find(v.Setup.Rules)
	if err != nil {
		return nil, err
	}
	old, err := gs.sameGame(v)
	if err != nil {
		return nil, err
	}
	if old != nil {
		returning, err := isReturning(gs.tx, *old, v.Record)
		if err != nil {
			return nil, err
		}
		if !returning {
			g, err := gs.Load(old.Name)
			return &Import{Game: g, Already: true}, err
		}
	}

	g := &Game{Match: v.Match, games: gs}
	g.About = rules.About()
	g.Name = v.Name
	g.Started = v.Started()
	g.Terms.Anonymous = v.Anonymous
	if v.Status.Over() && v.Club != gs.env.Club {
		g.Club = v.Club
	}
	if err := g.pin(v.Setup); err != nil {
		return nil, err
	}
	for _, player := range v.Players {
		g.Seats = append(g.Seats, seatOf(player, v.Entries))
	}
	imported := &Import{Game: g, record: v}
	if old != nil {
		imported.followOn(*old)
	}
	if err := imported.takeCustody(); err != nil {
		return nil, err
	}
	return imported, nil
}

// sameGame returns the club's game with the record's seed, whatever it is called here, or nil.
func (gs *Games) sameGame(v record.Verified) (*store.Game, error) {
	name, err := gs.tx.Games().NameOf(v.Seeds[0].Commitment())
	unknown := errors.Is(err, store.ErrNotFound)
	switch {
	case unknown && gs.tx.NameTaken(v.Name):
		return nil, fmt.Errorf("there is already another game called %s; give this one a new name with --name", v.Name)
	case unknown:
		return nil, nil
	case err != nil:
		return nil, err
	}
	g, err := Find(gs.tx, name)
	if err != nil {
		return nil, err
	}
	return &g, nil
}

// isReturning reports whether a record goes on from where a game was when it moved away.
func isReturning(tx *store.Tx, old store.Game, r record.Record) (bool, error) {
	journal, err := tx.Journals().Entries(old.Name)
	if err != nil {
		return false, fmt.Errorf("reading the journal of %s: %w", old.Name, err)
	}
	shared := min(len(journal), len(r.Entries))
	switch {
	case journal[shared-1].Hash != r.Entries[shared-1].Hash:
		return false, fmt.Errorf("the game %s is already here, with the same start as this record but another history", old.Name)
	case old.Status.Over() && r.Status.Over():
		return false, nil // They differ at most in press after the end.
	case shared < len(journal):
		return false, fmt.Errorf("the game %s is already here, and has gone further than this record", old.Name)
	case !old.Moved() && shared < len(r.Entries):
		return false, fmt.Errorf("the game %s is in play here, yet this record has more of it, so two hosts have been playing it", old.Name)
	case old.Moved() && r.Custody != nil && r.Custody.Moves <= old.Moves+1:
		return false, fmt.Errorf("this file is for the host that %s moved to, who may be playing it; "+
			"to call the move off, run: `induna game resume %[1]s`", old.Name)
	}
	return old.Moved(), nil
}

// seatOf is a seat with only the names that a record gives.
func seatOf(p record.Player, entries []record.Entry) store.Seat {
	seat := store.Seat{Role: p.Role, Nobody: p.Nobody}
	handovers, _ := record.Handovers(entries, p.Role, len(p.Former))
	for i, entry := range handovers {
		seat.Former = append(seat.Former, store.Tenure{Name: p.Former[i].Name, Since: seat.Since})
		seat.Since = entry + 1
	}
	seat.Name = p.Name
	return seat
}

// followOn makes the record's game take the place of the one that moved away.
func (im *Import) followOn(old store.Game) {
	im.Game.Name = old.Name
	im.Game.Revision = old.Revision
	im.Game.indexed = seatsToIndex(old)
	im.entriesHere = old.Ledger.Entries
	// A published record has no addresses, but the club still knows its players.
	if im.record.Custody == nil {
		im.Game.Seats = old.Seats
		im.Game.Secret = old.Secret
		im.Game.Master = old.Master
		im.Game.Club = ""
	}
}

// takeCustody takes the secret from a private record.
func (im *Import) takeCustody() error {
	custody := im.record.Custody
	if custody == nil {
		return nil
	}
	// Each key up to a seat's current one is stored, so their number must be sane.
	mostKeys := (replykey.LookAhead+2)*len(im.record.Entries) + 10_000
	fits := func(h record.Holder, seat store.Seat) bool {
		return h.Role == seat.Role && h.Key >= 0 && h.Key <= mostKeys
	}
	if !slices.EqualFunc(custody.Seats, im.Game.Seats, fits) {
		return errors.New("the record's seats do not fit its game")
	}
	im.Game.Secret = custody.Secret
	im.Game.Moves = custody.Moves
	return nil
}

// Finish stores the game with its journal, its press and the files that were staged for it.
func (im *Import) Finish(files *store.Staging) error {
	if im.Already {
		return nil
	}
	tx := im.Game.games.tx
	all := im.takePress()
	if err := im.Game.games.add(im.Game); err != nil {
		return err
	}
	if err := tx.Ratings().AddPoolTitle(im.Game.Spec()); err != nil {
		return fmt.Errorf("storing the title: %w", err)
	}
	if err := tx.Journals().AppendAll(im.Game.Name, im.record.Journal()[im.entriesHere:]); err != nil {
		return fmt.Errorf("storing the journal: %w", err)
	}
	for _, press := range all {
		if err := files.Keep(tx, im.Game.Name, press.Files); err != nil {
			return fmt.Errorf("storing files: %w", err)
		}
		if err := tx.Press().Put(im.Game.Name, press); err != nil {
			return fmt.Errorf("storing press: %w", err)
		}
	}
	return im.takeKeys()
}

// takePress notes what the record has beside its journal, and returns its press.
func (im *Import) takePress() []engine.Press {
	var all []engine.Press
	for seq, e := range im.record.Entries {
		if e.For != "" {
			im.Game.Proxies = append(im.Game.Proxies, store.Proxy{Entry: seq, Name: e.For})
		}
		if e.Press != nil {
			all = append(all, *e.Press)
			im.Game.FileBytes += SizeOf(e.Press.Files)
			im.Game.Grey.Journalled = max(im.Game.Grey.Journalled, e.Press.Number)
		}
	}
	im.Game.Grey.Written = im.Game.Grey.Journalled
	for _, press := range im.record.Grey {
		all = append(all, press)
		im.Game.Grey.Written = max(im.Game.Grey.Written, press.Number)
	}
	return all
}

// takeKeys stores every key that the seats have ever had, so that old letters can be answered.
func (im *Import) takeKeys() error {
	for i := range im.Game.Seats {
		seat := &im.Game.Seats[i]
		seat.Decision = im.Game.Match.State.Decision(seat.Role)
		if err := im.Game.ForgetAnswer(seat.Role); err != nil {
			return err
		}
		if im.record.Custody == nil {
			continue
		}
		holder := im.record.Custody.Seats[i]
		seat.Floor = holder.Floor
		if err := im.Game.issueKeysUpTo(seat, holder.Key); err != nil {
			return err
		}
	}
	return nil
}

// AnnounceArrival tells the players of a running game that it is now at an address, and starts its clock.
func (im *Import) AnnounceArrival(moderator string) {
	if im.Already || im.Game.Status.Over() {
		return
	}
	im.Game.beginWait(im.Game.Match.Proof.Step > 0)
	im.Game.emit(Arrived{Moderator: moderator})
}
