package club

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/rating"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// broughtDeviation is that of a rating from another club that gives none.
const broughtDeviation = 150

// Intake is what a roster did.
type Intake struct {
	// Added and Known count members, and Rated the ratings taken. Kept counts those passed over, as the member had one.
	Added, Known, Rated, Kept int
	// Unread are the headings that meant nothing.
	Unread []string
}

// Import adds a roster's members and ratings. Its error names every line that is wrong, and nothing may then be committed.
func (m *Meeting) Import(file []byte, welcome bool) (in Intake, err error) {
	rows, unread, err := readRoster(file)
	if in.Unread = unread; err == nil && rows == nil {
		err = errors.New("it has headings, and no members")
	}
	if err != nil {
		return in, err
	}
	members, err := m.Tx.Members()
	if err != nil {
		return in, err
	}
	names, lines, taken := map[string]string{}, map[string]int{}, map[string]bool{}
	for _, member := range members {
		taken[spelling.Fold(member.Name)] = true
	}
	for _, r := range rows {
		key, name := strings.ToLower(r.cells[addressColumn]), r.name()
		pool := key + " " + spelling.Fold(r.cells[rulesColumn])
		errRow := m.importRow(r, &in, taken, lines[key] == 0, welcome)
		if lines[pool] != 0 || lines[key] != 0 && name != "" && names[key] != "" && name != names[key] {
			errRow = cmp.Or(errRow, fmt.Errorf("its address is on line %d too", lines[key]))
		}
		if names[key], lines[key], lines[pool] = cmp.Or(names[key], name), cmp.Or(lines[key], r.line), r.line; errRow != nil {
			err = errors.Join(err, fmt.Errorf("line %d: %w", r.line, errRow))
		}
	}
	return in, err
}

func (r row) name() string {
	return cmp.Or(r.cells[nameColumn], strings.TrimSpace(r.cells[firstColumn]+" "+r.cells[lastColumn]))
}

// importRow changes nothing that a member already has, so a roster can be taken twice. Taken holds the names in use, folded.
func (m *Meeting) importRow(r row, in *Intake, taken map[string]bool, first, welcome bool) error {
	address, err := mailer.ParseAddress(strings.TrimPrefix(r.cells[addressColumn], "mailto:"))
	switch {
	case r.cells[addressColumn] == "":
		return errors.New("it has no address")
	case err != nil:
		return err
	case strings.EqualFold(address, m.Address):
		return errors.New("that is the moderator's own address")
	case r.name() != "" && CheckName(r.name()) != nil:
		return CheckName(r.name())
	}
	member, err := m.Tx.MemberAt(address)
	added := missing(err)
	switch {
	case added:
		member, in.Added = store.Member{Membership: store.Active, Addresses: []string{address}, Newsletter: true}, in.Added+1
	case err != nil:
		return err
	case first:
		in.Known++
	}
	if name := spelling.Fold(r.name()); member.Name == "" && name != "" && taken[name] {
		return fmt.Errorf("another member is called %s; add an initial", r.name())
	}
	if member.Name = cmp.Or(member.Name, r.name()); r.cells[zoneColumn] != "" {
		zone, err := clock.ParseZone(r.cells[zoneColumn])
		if err != nil {
			return err
		}
		member.Zone = cmp.Or(member.Zone, zone.String())
	}
	if err := m.Tx.PutMember(&member); err != nil {
		return err
	}
	taken[spelling.Fold(member.Name)] = true
	if added && welcome {
		m.tellAt(store.Bulletin, templates.Note{Kind: templates.NoteImported}, member.ID)
		m.welcome(member, store.Bulletin)
	}
	return m.importRating(r, member.ID, in)
}

func (m *Meeting) importRating(r row, id store.MemberID, in *Intake) error {
	value, errValue := r.figure(ratingColumn, 100, 4000)
	deviation, errDeviation := r.figure(deviationColumn, 1, rating.StartDeviation)
	games, err := r.figure(gamesColumn, 0, 100_000)
	if err = cmp.Or(errValue, errDeviation, err); err != nil || value == 0 {
		return err
	}
	// With no game named, it is the overall rating, and that of the club's first game.
	w := &words{rest: strings.Fields(r.cells[rulesColumn])}
	bill, _ := m.pool(w)
	pools := []string{bill.Pool(), store.Overall}
	if w.take("OVERALL", "ALL") {
		pools = pools[1:]
	}
	if !w.empty() {
		return fmt.Errorf("there is no game called %q; the choices are: overall, %s, or TITLE and that of a table game", r.cells[rulesColumn], strings.Join(m.ruleNames(), ", "))
	} else if err := m.Tx.KeepTitle(bill); err != nil {
		return err
	}
	if r.cells[gamesColumn] == "" {
		games = float64(m.Established)
	}
	// A line for the overall rating overrides one that an earlier line gave in passing.
	if old, err := m.Tx.Rating(pools[0], id); !missing(err) && (len(pools) == 2 || !old.At.Equal(m.Now)) {
		in.Kept++
		return err
	}
	in.Rated++
	for i, pool := range pools {
		if _, err := m.Tx.Rating(pool, id); i > 0 && !missing(err) {
			return err
		}
		brought := rating.New(pool, id)
		brought.Value, brought.Deviation, brought.Games, brought.At = value, cmp.Or(deviation, broughtDeviation), int(games), m.Now.UTC()
		if err := m.record(store.Result{At: brought.At, Pool: pool, Brought: &brought}); err != nil {
			return err
		}
	}
	return nil
}
