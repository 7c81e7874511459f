package purge

import (
	"errors"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// LearnFromLines notes what the logbook shows of erased members' addresses and press,
// so that their mail can still be found once the lines have been redacted.
func (e *Eraser) LearnFromLines(lines []store.LogLine) error {
	return e.m.UpdateStore(func(tx *store.Tx) error {
		for _, line := range lines {
			if err := tx.Erasure().LearnAddresses(line); err != nil {
				return err
			}
			if line.Change == nil || len(line.Change.Press) == 0 {
				continue
			}
			game, erased, err := erasedIn(tx, *line.Change, line.Change.Press)
			if err != nil {
				return err
			}
			for _, press := range erased {
				if err := tx.ErasedPress().Add(game, press, e.m.Now()); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// Redact takes erased members out of some lines of the logbook, and reports whether it
// changed any. Acts and hashes stay, so every game still comes back with the same dice.
func (e *Eraser) Redact(lines []store.LogLine) (changed bool, err error) {
	err = e.m.Store.View(func(tx *store.Tx) error {
		for i := range lines {
			redacted, err := e.redactLine(tx, &lines[i])
			if err != nil {
				return err
			}
			changed = changed || redacted
		}
		return nil
	})
	return changed, err
}

func (e *Eraser) redactLine(tx *store.Tx, line *store.LogLine) (bool, error) {
	changed, err := tx.Erasure().RedactRows(line)
	change := line.Change
	if err != nil || change == nil {
		return changed, err
	}
	if change.Record != nil {
		redacted, err := e.redactRecord(tx, change)
		if err != nil {
			return false, fmt.Errorf("the logbook's record of %s: %w", change.Name, err)
		}
		changed = changed || redacted
	}
	_, erased, err := erasedIn(tx, *change, change.Press)
	change.Press = slices.DeleteFunc(change.Press, func(press engine.Press) bool { return includes(erased, press) })
	return changed || len(erased) > 0, err
}

func includes(all []engine.Press, press engine.Press) bool {
	return slices.ContainsFunc(all, func(other engine.Press) bool { return other.Salt == press.Salt && other.Digest() == press.Digest() })
}

// erasedIn picks out of a change's press that which has been erased, and gives the game's name here.
func erasedIn(tx *store.Tx, change store.Change, all []engine.Press) (name string, erased []engine.Press, err error) {
	if len(all) == 0 || !gametx.EverHeldByErased(tx, change.Seats...) {
		return "", nil, nil
	}
	g := store.Game{Name: change.Name}
	name, err = tx.Games().NameOf(change.Game)
	if err == nil {
		g, err = tx.Games().Get(name)
	}
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return "", nil, err
	}
	for _, press := range all {
		gone := !tx.Press().Has(g.Name, press.Digest())
		// A game that a restore left behind lacks the others' press too, which the next restore will need.
		if g.Revision < change.Revision {
			seat := change.Seat(authorIn(change, press))
			gone = seat != nil && tx.Members().IsErased(seat.Member)
		}
		if gone {
			erased = append(erased, press)
		}
	}
	return g.Name, erased, nil
}

// authorIn is the role that sent some of a change's press. What has no act of its own came with the change's first.
func authorIn(change store.Change, press engine.Press) engine.Role {
	if press.Author != engine.Public || len(change.Acts) == 0 {
		return press.Author
	}
	own := slices.IndexFunc(change.Acts, func(act engine.Act) bool { return act.Press == press.Digest() })
	return change.Acts[max(0, own)].Role
}

// redactRecord takes erased members' names, addresses and press out of the record with which a game began or moved in.
func (e *Eraser) redactRecord(tx *store.Tx, change *store.Change) (changed bool, err error) {
	erasedProxy := slices.ContainsFunc(change.Proxies, func(p store.Proxy) bool { return tx.Members().IsErased(p.Member) })
	if !gametx.EverHeldByErased(tx, change.Seats...) && !tx.Members().IsErased(change.Master) && !erasedProxy {
		return false, nil
	}
	verified, err := record.Verify(change.Record, record.Open(e.m.Rules))
	if err != nil {
		return false, err
	}
	whole := verified.Record
	redactPeople(tx, &whole, change.Arrangements)
	if err := redactPress(tx, &whole, *change); err != nil {
		return false, err
	}
	redacted := whole.Bytes()
	changed = !slices.Equal(redacted, change.Record)
	change.Record = redacted
	return changed, nil
}

func redactPeople(tx *store.Tx, whole *record.Record, arranged store.Arrangements) {
	redactName := func(name *string, id store.MemberID) {
		if tx.Members().IsErased(id) {
			*name = store.Member{ID: id}.PublicName()
		}
	}
	for _, proxy := range arranged.Proxies {
		redactName(&whole.Entries[proxy.Entry].For, proxy.Member)
	}
	for i, seat := range arranged.Seats {
		player := &whole.Players[i]
		redactName(&player.Name, seat.Member)
		for k := range player.Former {
			redactName(&player.Former[k].Name, seat.Former[k].Member)
		}
		if whole.Custody != nil && tx.Members().IsErased(seat.Member) {
			whole.Custody.Seats[i].Address = ""
			whole.Custody.Seats[i].Name = ""
		}
	}
	if whole.Custody != nil && tx.Members().IsErased(arranged.Master) {
		whole.Custody.Master = ""
	}
}

func redactPress(tx *store.Tx, whole *record.Record, change store.Change) error {
	all := slices.Clone(whole.Grey)
	for _, entry := range whole.Entries {
		if entry.Press != nil {
			all = append(all, *entry.Press)
		}
	}
	_, erased, err := erasedIn(tx, change, all)
	if err != nil {
		return err
	}
	for i, e := range whole.Entries {
		if e.Press != nil && includes(erased, *e.Press) {
			whole.Entries[i].Press = nil
		}
	}
	whole.Grey = slices.DeleteFunc(whole.Grey, func(press engine.Press) bool { return includes(erased, press) })
	return nil
}
