package admin

import (
	"github.com/induna/induna/cmd/internal/club"
	"github.com/induna/induna/cmd/internal/club/standings"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/templates"
)

// Tables returns the club's standings, ladders and tournaments, and its members' past ratings.
func (a *Admin) Tables() (tables templates.Tables, err error) {
	err = a.m.View(func(t *moderator.Tx) error {
		careers, err := standings.ReadCareers(t.Club)
		if err != nil {
			return err
		}
		tables, err = club.Tables(t.Club, careers)
		return err
	})
	return tables, err
}

// Standings returns every list of ratings. It can first work them all out again from the results.
func (a *Admin) Standings(recompute bool) (lists []templates.Standings, err error) {
	if recompute {
		if err := a.updateClub(func(t *moderator.Tx) error { return standings.Recompute(t.Store) }); err != nil {
			return nil, err
		}
	}
	err = a.m.View(func(t *moderator.Tx) (err error) {
		lists, err = standings.All(t.Club)
		return err
	})
	return lists, err
}

// CheckRatings verifies that every rating follows from the results.
func (a *Admin) CheckRatings() error { return a.m.Store.View(standings.CheckRatings) }
