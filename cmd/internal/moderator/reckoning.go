package moderator

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// RestoreReport is how a Recovery ended.
type RestoreReport struct {
	// Reread counts the players' letters that the logbook had not accounted for.
	Reread int
	// These name games. Those Updated changed after the backup, and are whole as far as is known.
	Updated, Held, Lost []string
}

// noteIfLost looks at a letter that belongs to no seat, in case it answers one about a game that is gone.
func (r *Recovery) noteIfLost(in *incoming) {
	tags := subjectTag.FindAllStringSubmatch(in.Subject, 10)
	if in.Answered == nil || in.forClub || tags == nil || in.Forged || !r.quiet.answerable(in) || in.Received.Before(Reach(r.asOf)) {
		return
	}
	// A mail filter's tag goes before ours.
	if name := strings.TrimSpace(tags[len(tags)-1][1]); record.PlainName.MatchString(name) && name != r.loud.Club {
		r.lost[name] = append(r.lost[name], in.From)
	}
}

// Finish holds each game that is short of what the logbook knows, and tells the
// players and masters. Unless the logbook is known to be complete, the players of
// every running game are asked to compare their reports.
func (r *Recovery) Finish(complete bool) (RestoreReport, error) {
	m := r.loud
	reckoning := RestoreReport{Reread: r.reread}
	if err := r.eraseAgain(); err != nil {
		return reckoning, err
	}
	var games []string
	err := m.Store.View(func(tx *store.Tx) (err error) {
		r.gap, err = tx.Gap()
		if err != nil {
			return err
		}
		maps.DeleteFunc(r.lost, func(name string, _ []string) bool { return tx.HasGame(name) })
		return tx.EachGame(func(g store.Game) error {
			if _, short := r.shortfall(g); short || g.Changed.After(r.asOf) || !complete && !g.Status.Over() {
				games = append(games, g.Name)
			}
			return nil
		})
	})
	masters := map[string]templates.Letter{}
	for _, name := range games {
		if err != nil {
			return reckoning, err
		}
		err = r.tolerate(name, m.update(func(tx *store.Tx) error {
			g, err := r.tellPlayers(tx, name)
			referee, _, errReferee := m.convene(tx).meeting.Referee(g)
			switch master := referee.Address(); {
			case err != nil || errReferee != nil:
				return errors.Join(err, errReferee)
			case g.Hold != nil && !g.Moved():
				masters[master] = templates.Letter{Stopped: append(masters[master].Stopped, stopped(g))}
				reckoning.Held = append(reckoning.Held, name)
			case g.Changed.After(r.asOf):
				reckoning.Updated = append(reckoning.Updated, name)
			}
			return nil
		}))
	}
	err = errors.Join(err, m.Store.View(r.noteUnfounded))
	reckoning.Lost = slices.Sorted(maps.Keys(r.lost))
	if reckoning.Lost != nil {
		masters[m.Master] = templates.Letter{Stopped: masters[m.Master].Stopped, Lost: reckoning.Lost}
	}
	if r.gap != nil {
		letter := masters[m.Master]
		letter.Gap = &templates.Gap{From: r.gap.From, Until: r.gap.Until}
		masters[m.Master] = letter
	}
	return reckoning, errors.Join(err, m.update(func(tx *store.Tx) (err error) {
		for master, letter := range masters {
			err = errors.Join(err, m.tellMaster(tx, master, letter))
		}
		return errors.Join(err, r.tellOfLost(tx), tx.ForgetGap(), tx.MarkCaughtUp(m.Now()))
	}))
}

// noteUnfounded counts as lost the games that the logbook knows of, and could not bring back.
func (r *Recovery) noteUnfounded(tx *store.Tx) error {
	for _, t := range r.begun {
		for _, seat := range t.last.Seats {
			// A member who is missing too has no address, and the master is still told.
			if member, _ := tx.Member(seat.Member); t.name == "" {
				r.lost[t.last.Name] = append(r.lost[t.last.Name], member.Address())
			}
		}
	}
	return nil
}

// shortfall compares a game with the last that the logbook knows of it.
func (r *Recovery) shortfall(g store.Game) (hold store.Hold, short bool) {
	t := r.trails[g.ID()]
	// It may have been played to its end in the gap, and its players would then have seen its dice.
	if t == nil && r.gap != nil && !g.Status.Over() && !g.Moved() {
		return store.Hold{Cause: store.Pruned}, true
	}
	if t == nil || g.Revision >= t.last.Revision {
		return hold, false
	}
	// With the next change in hand, what stopped it is that it came out differently.
	if _, tried := t.changes[g.Revision+1]; tried && t.last.Step <= g.Ledger.Proof.Step {
		return store.Hold{Cause: store.Astray}, true
	}
	return store.Hold{Cause: store.Behind, Reached: t.last.Step}, true
}

func (r *Recovery) tellPlayers(tx *store.Tx, name string) (store.Game, error) {
	s, err := r.loud.sit(tx, name)
	if err != nil {
		return store.Game{}, err
	}
	if hold, short := r.shortfall(s.game); short {
		s.hold(hold)
	} else if s.game.Moved() {
		return s.game, nil
	}
	// The clock may have run for letters that the backup never sent.
	clock.Renew(&s.game, s.Now())
	s.Summon()
	for _, role := range s.match.Roles {
		letter := s.letter(role)
		letter.Restored = r.asOf
		letter.Record = s.game.Status.Over()
		letter.Report = true
		letter.News = s.match.Proof.Step > 0 && s.game.Hold == nil
	}
	err = s.adjourn()
	return s.game, err
}

func (r *Recovery) tellOfLost(tx *store.Tx) (err error) {
	games := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(r.lost)) {
		for _, address := range r.lost[name] {
			address = strings.ToLower(address)
			if !tx.Forgotten(address, r.loud.Now()) {
				games[address] = slices.Compact(append(games[address], name))
			}
		}
	}
	for address, lost := range games {
		err = errors.Join(err, r.loud.tellAddress(tx, address, store.Courtesy, templates.Letter{Lost: lost}))
	}
	return err
}
