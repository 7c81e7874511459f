package restore

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/authority"
	"github.com/induna/induna/cmd/internal/club/campaigns"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/moderator/notify"
	"github.com/induna/induna/cmd/internal/moderator/purge"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Report is how a Recovery ended.
type Report struct {
	// Reread counts the players' letters that the logbook had not accounted for.
	Reread int
	// These name games. Those Updated changed after the backup, and are whole as far as is known.
	Updated, Held, Lost []string
}

// Finish holds each game that is short of what the logbook knows, and tells the
// players and masters. Unless the logbook is known to be complete, the players of
// every running game are asked to compare their reports.
func (r *Recovery) Finish(complete bool) (Report, error) {
	report := Report{Reread: r.reread}
	if err := purge.New(r.live).EraseAfterRestore(); err != nil {
		return report, err
	}
	games, err := r.gamesToAnnounce(complete)
	if err != nil {
		return report, err
	}
	stopped := map[string][]templates.Stopped{}
	for _, name := range games {
		g, master, err := r.announce(name)
		switch {
		case err != nil:
			if err := r.tolerate(name, err); err != nil {
				return report, err
			}
		case g.Hold != nil && !g.Moved():
			stopped[master] = append(stopped[master], notify.Stopped(g))
			report.Held = append(report.Held, name)
		case g.Changed.After(r.asOf):
			report.Updated = append(report.Updated, name)
		}
	}
	if !complete || r.gap != nil {
		held, err := r.holdCampaigns()
		if err != nil {
			return report, fmt.Errorf("holding the campaigns: %w", err)
		}
		report.Held = append(report.Held, held...)
	}
	if err := r.live.Store.View(r.noteMissingGames); err != nil {
		return report, err
	}
	report.Lost = slices.Sorted(maps.Keys(r.lost))
	return report, r.live.Update(func(t *moderator.Tx) error {
		r.tellMasters(t, stopped, report.Lost)
		if err := r.tellOfLostGames(t, report.Lost); err != nil {
			return err
		}
		if err := t.Store.Backups().DeleteGap(); err != nil {
			return err
		}
		return t.Store.Backups().MarkCaughtUp(t.Now)
	})
}

func (r *Recovery) gamesToAnnounce(complete bool) (games []string, err error) {
	err = r.live.Store.View(func(tx *store.Tx) (err error) {
		r.gap, err = tx.Backups().Gap()
		if err != nil {
			return err
		}
		maps.DeleteFunc(r.lost, func(name string, _ []string) bool { return tx.NameTaken(name) })
		return tx.Games().Each(func(g store.Game) error {
			inDoubt := !complete && !g.Status.Over()
			if r.shortfall(g) != nil || g.Changed.After(r.asOf) || inDoubt {
				games = append(games, g.Name)
			}
			return nil
		})
	})
	return games, err
}

// shortfall compares a game with the last that the logbook knows of it, and returns the hold that it needs, or nil.
func (r *Recovery) shortfall(g store.Game) *store.Hold {
	log := r.logs[g.ID()]
	// It may have been played to its end in the gap, and its players would then have seen its dice.
	if log == nil && r.gap != nil && !g.Status.Over() && !g.Moved() {
		return &store.Hold{Cause: store.HoldPruned}
	}
	if log == nil || g.Revision >= log.last.Revision {
		return nil
	}
	// With the next change in hand, what stopped it is that it came out differently.
	if _, tried := log.changes[g.Revision+1]; tried && log.last.Step <= g.Ledger.Proof.Step {
		return &store.Hold{Cause: store.HoldDiverged}
	}
	return &store.Hold{Cause: store.HoldBehind, Reached: log.last.Step}
}

// announce holds a game if need be, and tells its players how it stands. It returns the game and its master's address.
func (r *Recovery) announce(name string) (stored store.Game, master string, err error) {
	var g *gametx.Game
	err = r.live.Update(func(t *moderator.Tx) (err error) {
		g, err = t.Games.Load(name)
		if err != nil {
			return err
		}
		if hold := r.shortfall(g.Game); hold != nil {
			g.Stop(*hold)
		}
		if !g.Moved() {
			g.AnnounceRestore(r.asOf)
		}
		referee, _, err := authority.RefereeOf(t.Club, g.Game)
		master = referee.Address()
		return err
	})
	if err != nil {
		return store.Game{}, "", err
	}
	return g.Game, master, nil
}

// holdCampaigns stops and names all that are running. No letter shows that a turn was run, so any of them may have lost one.
func (r *Recovery) holdCampaigns() (held []string, err error) {
	err = r.live.Update(func(t *moderator.Tx) error {
		all, err := t.Store.Campaigns().All()
		if err != nil {
			return err
		}
		for _, c := range all {
			if c.Stage == store.Over {
				continue
			}
			held = append(held, c.Name)
			if err := campaigns.Update(t.Club, c.Name, campaigns.Hold); err != nil {
				return err
			}
		}
		return nil
	})
	return held, err
}

// noteMissingGames counts as lost those that the logbook knows of, and could not bring back.
func (r *Recovery) noteMissingGames(tx *store.Tx) error {
	for _, log := range r.oldestFirst {
		if log.name != "" {
			continue
		}
		for _, seat := range log.last.Seats {
			// A member who is missing too has no address, and the master is still told.
			member, err := tx.Members().Get(seat.Member)
			if err != nil && !errors.Is(err, store.ErrNotFound) {
				return err
			}
			r.addLost(log.last.Name, member.Address())
		}
	}
	return nil
}

// tellMasters names to each their games that are on hold, and to the club's own master whatever has been lost.
func (r *Recovery) tellMasters(t *moderator.Tx, stopped map[string][]templates.Stopped, lost []string) {
	own := templates.Letter{Stopped: stopped[r.live.Master], Lost: lost}
	if r.gap != nil {
		own.Gap = &templates.Gap{From: r.gap.From, Until: r.gap.Until}
	}
	if own.Stopped != nil || own.Lost != nil || own.Gap != nil {
		t.TellMaster(r.live.Master, own)
	}
	for _, master := range slices.Sorted(maps.Keys(stopped)) {
		if master != r.live.Master {
			t.TellMaster(master, templates.Letter{Stopped: stopped[master]})
		}
	}
}

func (r *Recovery) tellOfLostGames(t *moderator.Tx, lost []string) error {
	gamesOf := map[string][]string{}
	for _, name := range lost {
		for _, address := range r.lost[name] {
			address = strings.ToLower(address)
			if !t.Store.Erasure().IsErasedMail(address, t.Now) {
				gamesOf[address] = slices.Compact(append(gamesOf[address], name))
			}
		}
	}
	for _, address := range slices.Sorted(maps.Keys(gamesOf)) {
		if err := t.Writer.ToAddress(t.Store, address, store.Courtesy, templates.Letter{Lost: gamesOf[address]}); err != nil {
			return fmt.Errorf("telling a player of a lost game: %w", err)
		}
	}
	return nil
}
