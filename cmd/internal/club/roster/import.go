// Package roster adds a club's members and their ratings from a spreadsheet or an address book.
//
// A roster is taken whole or not at all, and it changes nothing that a member already has, so it can be taken twice.
package roster

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/directory"
	"github.com/induna/induna/cmd/internal/club/members"
	"github.com/induna/induna/cmd/internal/club/rating"
	"github.com/induna/induna/cmd/internal/club/standings"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/store/nameform"
	"github.com/induna/induna/templates"
)

// broughtDeviation is that of a rating from another club that gives none.
const broughtDeviation = 150

// Summary is what a roster did.
type Summary struct {
	// Added and Known count members, and Rated the ratings taken. Kept counts those passed over, as the member had one.
	Added, Known, Rated, Kept int
	// Unread are the headings that meant nothing.
	Unread []string
	// Addressless are the lines of an address book's contacts who have no mail address.
	Addressless []int
}

// importer is a roster that is being taken in.
type importer struct {
	tx      *clubtx.Tx
	summary Summary
	welcome bool
	// taken has the nameform.Key of every name in use.
	taken map[string]bool
	// listed has those who have had a line, by their address in small letters.
	listed map[string]*listedMember
}

// listedMember is what earlier lines said of a member, who may have one for each game.
type listedMember struct {
	line  int
	name  string
	games map[string]bool
}

// Import adds a roster's members and ratings. Its error names every line that is wrong, and nothing may then be committed.
func Import(tx *clubtx.Tx, file File, welcome bool) (Summary, error) {
	s, err := file.read()
	if err != nil {
		return Summary{}, err
	}
	known, err := tx.Store.Members().All()
	if err != nil {
		return Summary{}, fmt.Errorf("reading the members: %w", err)
	}
	in := &importer{tx: tx, summary: Summary{Unread: s.unread}, welcome: welcome, taken: map[string]bool{}, listed: map[string]*listedMember{}}
	for _, member := range known {
		in.taken[nameform.Key(member.Name)] = true
	}
	var faults []error
	for _, r := range s.rows {
		if s.addressBook && r.cells[addressColumn] == "" {
			in.summary.Addressless = append(in.summary.Addressless, r.line)
		} else if err := in.importRow(r); err != nil {
			faults = append(faults, fmt.Errorf("line %d: %w", r.line, err))
		}
	}
	if len(s.rows) == len(in.summary.Addressless) {
		return in.summary, errors.New("it lists no members with a mail address")
	}
	if faults != nil {
		return in.summary, errors.Join(faults...)
	}
	return in.summary, tx.Store.Members().Reindex(known)
}

// importRow changes nothing that a member already has, so a roster can be taken twice.
func (in *importer) importRow(r row) error {
	address, err := r.address()
	if err != nil {
		return err
	}
	if strings.EqualFold(address, in.tx.Policy.Address) {
		return errors.New("that is the moderator's own address")
	}
	first, err := in.list(r, address)
	if err != nil {
		return err
	}
	member, err := in.tx.Store.Members().ByAddress(address)
	added := errors.Is(err, store.ErrNotFound)
	switch {
	case added:
		member = store.Member{Membership: store.Active, Addresses: []string{address}, Newsletter: true}
		in.summary.Added++
	case err != nil:
		return err
	case first:
		in.summary.Known++
	}
	if name := r.name(); member.Name == "" && name != "" {
		if err := in.claimName(name); err != nil {
			return err
		}
		if !added {
			directory.TellRenamed(in.tx, member, name)
		}
		member.Name = name
	}
	if r.cells[zoneColumn] != "" {
		zone, err := clock.ParseZone(r.cells[zoneColumn])
		if err != nil {
			return err
		}
		member.Zone = cmp.Or(member.Zone, zone.String())
	}
	if err := in.tx.Store.Members().PutUnindexed(&member); err != nil {
		return err
	}
	if added && in.welcome {
		in.tx.TellAt(store.Bulletin, templates.Note{Kind: templates.NoteImported}, member.ID)
		members.Welcome(in.tx, member, store.Bulletin)
	}
	return in.importRating(r, member.ID)
}

// list notes a row's address, and reports whether it is the first with it. A later one must be for another game.
func (in *importer) list(r row, address string) (first bool, err error) {
	name := nameform.Key(r.name())
	game := spelling.Fold(r.cells[rulesColumn])
	earlier := in.listed[strings.ToLower(address)]
	if earlier == nil {
		in.listed[strings.ToLower(address)] = &listedMember{line: r.line, name: name, games: map[string]bool{game: true}}
		return true, nil
	}
	earlier.name = cmp.Or(earlier.name, name)
	if earlier.games[game] || name != "" && name != earlier.name {
		return false, fmt.Errorf("its address is on line %d too", earlier.line)
	}
	earlier.games[game] = true
	return false, nil
}

func (in *importer) claimName(name string) error {
	if err := directory.CheckGivenName(name); err != nil {
		return err
	}
	if in.taken[nameform.Key(name)] {
		return directory.NameInUse(name)
	}
	in.taken[nameform.Key(name)] = true
	return nil
}

func (in *importer) importRating(r row, id store.MemberID) error {
	value, err := r.figure(ratingColumn, 100, 4000)
	if err != nil {
		return fmt.Errorf("%w; for an unrated player, leave it empty", err)
	}
	if value == 0 {
		return nil
	}
	deviation, err := r.figure(deviationColumn, 1, rating.StartDeviation)
	if err != nil {
		return err
	}
	games, err := r.figure(gamesColumn, 0, 100_000)
	if err != nil {
		return err
	}
	if !r.hasFigure(gamesColumn) {
		games = float64(in.tx.Policy.Established)
	}
	pools, err := in.poolsOf(r)
	if err != nil {
		return err
	}
	for i, pool := range pools {
		old, err := in.tx.Store.Ratings().Get(pool, id)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return err
		}
		// A line for the overall rating overrides one that an earlier line gave in passing.
		overrides := len(pools) == 1 && old.At.Equal(in.tx.Now)
		if err == nil && !overrides {
			if i == 0 {
				in.summary.Kept++
			}
			return nil
		}
		if i == 0 {
			in.summary.Rated++
		}
		brought := rating.New(pool, id)
		brought.Value = value
		brought.Deviation = cmp.Or(deviation, broughtDeviation)
		brought.Games = int(games)
		brought.At = in.tx.Now.UTC()
		if err := standings.Record(in.tx, store.Result{At: brought.At, Pool: pool, Brought: &brought}); err != nil {
			return err
		}
	}
	return nil
}

// poolsOf returns the pool that a row's rating is for, and then the overall one unless that is it.
// With no game named, it is the club's first.
func (in *importer) poolsOf(r row) ([]string, error) {
	w := command.WordsOf(strings.Fields(r.cells[rulesColumn])...)
	spec, _ := in.tx.Catalog.TakePool(w)
	pools := []string{spec.Pool(), store.Overall}
	if w.Take("OVERALL", "ALL") {
		pools = pools[1:]
	}
	if !w.Empty() {
		return nil, fmt.Errorf("there is no game called %q; the choices are: overall, %s, or TITLE and that of a table game",
			r.cells[rulesColumn], strings.Join(in.tx.Catalog.Names(), ", "))
	}
	return pools, in.tx.Store.Ratings().AddPoolTitle(spec)
}
