package admin

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/archive/campaignrecord"
	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/system/panics"
	"github.com/induna/induna/store"
)

// Imported is a game that a record gave the club.
type Imported struct {
	Summary
	// Already is true if the club had all of it before.
	Already bool
}

// ImportRecord verifies a record, and adds its game to the club, under another name if one is given.
// A running game's players are told where it now is.
func (a *Admin) ImportRecord(file io.Reader, name string) (imported Imported, err error) {
	in := bufio.NewReader(file)
	start, _ := in.Peek(200) // An error here comes again when the rest is read.
	if campaignrecord.Resembles(start) {
		return imported, errors.New("this is a campaign's record, which has only digests; " +
			"a campaign moves in with its world, by: `induna game new --rules campaign --world`")
	}
	files := a.m.Store.Stage()
	defer a.m.CloseStaging(files)
	var v record.Verified
	err = panics.Catch(func() (err error) {
		v, err = gametx.VerifyToImport(in, a.m.Rules, files)
		return err
	})
	if err != nil {
		return Imported{}, err
	}
	v.Name = cmp.Or(name, v.Name)
	if err := checkGameName(v.Name); err != nil {
		return Imported{}, err
	}
	err = a.m.Update(func(t *moderator.Tx) error {
		g, err := t.Games.BeginImport(v)
		if err != nil {
			return err
		}
		imported.Name = g.Game.Name
		imported.Already = g.Already
		if !g.Already && v.Custody != nil {
			if err := a.takeCustody(t, g.Game, v); err != nil {
				return err
			}
		}
		if err := g.Finish(files); err != nil {
			return err
		}
		g.AnnounceArrival(a.m.Address)
		return nil
	})
	if err != nil {
		return Imported{}, err
	}
	imported.Summary, err = a.summaryOf(imported.Name)
	return imported, err
}

// takeCustody gives a game the terms in its private record, and makes its master and players members here.
func (a *Admin) takeCustody(t *moderator.Tx, g *gametx.Game, v record.Verified) (err error) {
	g.Terms, err = termsIn(v, a.m.Pace)
	if err != nil {
		return err
	}
	if v.Custody.Master != "" {
		master, err := a.enrol(t, contact{address: v.Custody.Master})
		if err != nil {
			return fmt.Errorf("the master: %w", err)
		}
		g.Master = master.ID
	}
	over := v.Status.Over()
	for i, holder := range v.Custody.Seats {
		seat := &g.Seats[i]
		needsPlayer := !seat.Bot() && !seat.Nobody && !over && !v.Match.Out(seat.Role)
		if holder.Address == "" && !needsPlayer {
			continue
		}
		member, err := a.enrol(t, contact{name: holder.Name, address: holder.Address})
		if err != nil {
			return fmt.Errorf("the player for %s: %w", seat.Role, err)
		}
		seat.Member = member.ID
		seat.Epoch = member.Epoch
		seat.Name = ""
		seat.Leaving = member.Membership != store.Active && !over
	}
	return nil
}

// termsIn never gives a rated game, since ratings are a club's own.
func termsIn(v record.Verified, usualPace time.Duration) (store.Terms, error) {
	c := v.Custody
	terms := store.Terms{
		Pace: cmp.Or(seconds(c.PaceSeconds), usualPace), Grace: seconds(c.GraceSeconds), Late: store.LatePolicy(c.Late),
		Manners: store.Manners{Press: store.PressRule(c.Press), PublicPress: c.PublicPress, Anonymous: v.Anonymous},
		Timing:  store.Timing{Schedule: c.Schedule, NeverEarly: c.NeverEarly, Delay: time.Duration(c.DelaySeconds) * time.Second},
	}
	if !slices.Contains(store.LatePolicies(), terms.Late) {
		return terms, fmt.Errorf("%q is not something that can be agreed for a missed deadline", c.Late)
	}
	if !slices.Contains([]store.PressRule{store.White, store.Grey, store.Mixed, store.NoPress}, terms.Press) {
		return terms, fmt.Errorf("%q is not a kind of press", c.Press)
	}
	return terms, nil
}

// seconds keeps a number from a record within what a Duration can hold.
func seconds(n int64) time.Duration { return time.Duration(min(max(0, n), 1e9)) * time.Second }
