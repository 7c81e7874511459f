package admin

import (
	"fmt"
	"io"
	"slices"

	"github.com/induna/induna/cmd/internal/club/oldgames"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/moderator/outgoing"
	"github.com/induna/induna/cmd/internal/system/panics"
	"github.com/induna/induna/engine"
)

// WriteSavedGame writes as much of any game as the public may know, in the form that is usual for its hobby.
func (a *Admin) WriteSavedGame(w io.Writer, name string) error {
	historyOf := a.ownHistory
	if a.isOld(name) {
		historyOf = a.oldHistory
	}
	var text []byte
	err := panics.Catch(func() error {
		h, err := historyOf(name)
		if err != nil {
			return err
		}
		if h == nil {
			return fmt.Errorf("%s is not a game of Diplomacy whose moves are known", name)
		}
		text, err = h.Export(name)
		return err
	})
	if err != nil {
		return err
	}
	_, err = w.Write(text)
	return err
}

func (a *Admin) oldHistory(name string) (h engine.History, err error) {
	err = a.m.View(func(t *moderator.Tx) error {
		g, err := t.Store.OldGames().Get(name)
		if err != nil {
			return err
		}
		h, err = oldgames.History(t.Club, g)
		return err
	})
	return h, err
}

// ownHistory is nil if the game's rules keep none.
func (a *Admin) ownHistory(name string) (h engine.History, err error) {
	if a.isCampaign(name) {
		return h, nil
	}
	replayer, err := outgoing.New(a.m).Replayer(name, a.m.Zone)
	if err != nil {
		return nil, err
	}
	r := replayer.Record
	rules, err := a.m.Rules.Find(r.Setup.Rules)
	if err != nil || rules.About().Historian == nil {
		return nil, err
	}
	reader := engine.Public
	if r.Status.Over() {
		reader = engine.Umpire
	}
	steps, err := replayer.Steps(reader)
	if err != nil {
		return nil, err
	}
	var views []engine.View
	for _, step := range steps {
		if !step.Ending {
			views = append(views, step.Game.View)
		}
	}
	return rules.About().Historian.Follow(r.Setup, slices.Values(views), r.Status.Result)
}
