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
	"github.com/induna/induna/cmd/internal/club/spreadsheet"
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
	// Past counts the past members who were added.
	Past int
	// Unread are the headings that meant nothing.
	Unread []string
	// Addressless are the lines of an address book's contacts who have no mail address.
	Addressless []int
}

// Options are the host's choices for a roster.
type Options struct {
	// Quiet sends no welcome to the new members.
	Quiet bool
	// Past takes a line with a name and no address for a past member's.
	Past  bool
	Scale Scale
}

// importer is a roster that is being taken in.
type importer struct {
	tx      *clubtx.Tx
	summary Summary
	Options
	// taken has whose each name is, by its nameform.Key.
	taken map[string]store.Member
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
func Import(tx *clubtx.Tx, file spreadsheet.File, options Options) (Summary, error) {
	s, err := read(file, options.Past)
	if err != nil {
		return Summary{}, err
	}
	known, err := tx.Store.Members().All()
	if err != nil {
		return Summary{}, fmt.Errorf("reading the members: %w", err)
	}
	in := &importer{tx: tx, summary: Summary{Unread: s.unread}, Options: options, taken: map[string]store.Member{}, listed: map[string]*listedMember{}}
	for _, member := range known {
		in.taken[nameform.Key(member.Name)] = member
	}
	var faults []error
	for _, r := range s.rows {
		var err error
		switch addressless := r.cells[addressColumn] == ""; {
		case addressless && options.Past:
			err = in.importPast(r)
		case addressless && s.addressBook:
			in.summary.Addressless = append(in.summary.Addressless, r.line)
		default:
			err = in.importRow(r)
		}
		if err != nil {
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
	first, err := in.list(r, "address", address)
	if err != nil {
		return err
	}
	member, err := in.tx.Store.Members().ByAddress(address)
	added := errors.Is(err, store.ErrNotFound)
	switch {
	case added:
		member = in.newMember(address, r.name())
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
	if added && !in.Quiet {
		in.tx.TellAt(store.Bulletin, templates.Note{Kind: templates.NoteImported}, member.ID)
		members.Welcome(in.tx, member, store.Bulletin)
	}
	return in.importRating(r, member.ID)
}

// newMember is one with an address that the club does not know. If a past member has their name, it is that one.
func (in *importer) newMember(address, name string) store.Member {
	var member store.Member
	if past := in.taken[nameform.Key(name)]; past.Membership == store.Past {
		member = past
		in.taken[nameform.Key(name)] = store.Member{}
	}
	member.Membership = store.Active
	member.Addresses = []string{address}
	member.Newsletter = true
	return member
}

// importPast takes a row with no address for whoever has its name, or else for a new past member.
func (in *importer) importPast(r row) error {
	name := r.name()
	if name == "" {
		return errors.New("it has neither a name nor an address")
	}
	first, err := in.list(r, "name", nameform.Key(name))
	if err != nil {
		return err
	}
	member, known := in.taken[nameform.Key(name)]
	switch {
	case known && member.ID == 0:
		return directory.NameInUse(name)
	case known && first:
		in.summary.Known++
	case !known:
		if err := directory.CheckGivenName(name); err != nil {
			return err
		}
		member = store.Member{Membership: store.Past, Name: name}
		if err := in.tx.Store.Members().PutUnindexed(&member); err != nil {
			return err
		}
		in.taken[nameform.Key(name)] = member
		in.summary.Past++
	}
	return in.importRating(r, member.ID)
}

// list notes a row's address, or the name that stands for one, and reports whether it is the first with it. A later one must be for another game.
func (in *importer) list(r row, what, address string) (first bool, err error) {
	name := nameform.Key(r.name())
	game := spelling.Fold(r.cells[rulesColumn])
	earlier := in.listed[strings.ToLower(address)]
	if earlier == nil {
		in.listed[strings.ToLower(address)] = &listedMember{line: r.line, name: name, games: map[string]bool{game: true}}
		return true, nil
	}
	earlier.name = cmp.Or(earlier.name, name)
	if earlier.games[game] || name != "" && name != earlier.name {
		return false, fmt.Errorf("its %s is on line %d too", what, earlier.line)
	}
	earlier.games[game] = true
	return false, nil
}

func (in *importer) claimName(name string) error {
	if err := directory.CheckGivenName(name); err != nil {
		return err
	}
	if _, taken := in.taken[nameform.Key(name)]; taken {
		return directory.NameInUse(name)
	}
	in.taken[nameform.Key(name)] = store.Member{}
	return nil
}

func (in *importer) importRating(r row, id store.MemberID) error {
	value, err := in.Scale.ratingIn(r)
	if err != nil {
		return fmt.Errorf("%w; for an unrated player, leave it empty", err)
	}
	if value == 0 {
		return nil
	}
	deviation, err := in.Scale.deviationIn(r)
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
