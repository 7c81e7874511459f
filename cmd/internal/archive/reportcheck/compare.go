package reportcheck

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/engine"
)

// Comparison is how much some reports proved.
type Comparison struct {
	// Steps and Dice count those that the reports show, each once.
	Steps, Dice int
	// Unlinked are the steps that have nothing before them to be checked against.
	Unlinked []int
	// Resumed are those of the reports' steps that took up a new seed.
	Resumed []int
	// Matched counts the steps that a record has too.
	Matched int
	// Proved counts the secret rolls that were opened, and found to be as promised.
	Proved int
	// Opened is true if the keys were checked against the seed.
	Opened bool
}

// Compare checks that reports tell one history, with each other and with any
// verified records, and that each step kept the promises of the one before.
func Compare(reports []Report, records map[string]record.Record) (c Comparison, err error) {
	if err := checkAbandoned(reports, records); err != nil {
		return c, err
	}
	steps := map[int]Report{}
	// shown has the number of dice that the reports show for each of their steps.
	shown := map[int]int{}
	for _, name := range slices.Sorted(maps.Keys(records)) {
		if err := addRecord(steps, name, records[name], reports); err != nil {
			return c, err
		}
	}
	recorded := len(steps)
	for _, r := range reports {
		if err := addReport(steps, r); err != nil {
			return c, err
		}
		if r.Dice != nil {
			shown[r.Step] = r.Rolled
		} else if _, counted := shown[r.Step]; !counted {
			shown[r.Step] = 0
		}
	}
	var before *Report
	for _, step := range slices.Sorted(maps.Keys(steps)) {
		r := steps[step]
		linked, err := r.follows(before)
		if err != nil {
			return c, fmt.Errorf("%s: step %d: %w", r.Source, step, err)
		}
		before = &r
		if !linked {
			c.Unlinked = append(c.Unlinked, step)
		}
		if dice, ok := shown[step]; ok {
			c.Steps++
			c.Dice += dice
			if step < recorded {
				c.Matched++
			}
			if r.Resumed() {
				c.Resumed = append(c.Resumed, step)
			}
		}
	}
	c.Proved, err = checkProved(reports, steps)
	if err != nil {
		return c, err
	}
	c.Opened, err = checkOpened(reports)
	return c, err
}

// checkProved checks each secret roll that a report opens against the step that promised it, if that is known.
func checkProved(reports []Report, steps map[int]Report) (int, error) {
	proved := map[string]bool{}
	for _, r := range reports {
		for _, o := range r.Openings {
			then, known := steps[o.Step]
			if !known {
				continue
			}
			if err := o.Check(then.Proof); err != nil {
				return 0, fmt.Errorf("%s: step %d: by %s, %w", r.Source, r.Step, then.Source, err)
			}
			proved[fmt.Sprint(o.Step, o.Label)] = true
		}
	}
	return len(proved), nil
}

// checkAbandoned names reports of steps that a resumption undid. That was done openly, but it is a change of history.
func checkAbandoned(reports []Report, records map[string]record.Record) error {
	var proofs []engine.Proof
	for _, r := range records {
		for _, e := range r.Entries {
			if e.Proof != nil {
				proofs = append(proofs, *e.Proof)
			}
		}
	}
	for _, r := range reports {
		proofs = append(proofs, r.Proof)
	}
	for _, resumed := range proofs {
		if !resumed.Resumed() {
			continue
		}
		var sources []string
		for _, r := range reports {
			earlier := slices.ContainsFunc(proofs, func(p engine.Proof) bool { return p.Step < resumed.Step && p.Seed == r.Seed })
			if earlier && r.Step >= resumed.Step && !slices.Contains(sources, r.Source) {
				sources = append(sources, r.Source)
			}
		}
		if sources != nil {
			return fmt.Errorf("the host resumed the game at step %d, and so gave up the play that these show; "+
				"leave them out to check the rest:\n  %s",
				resumed.Step, strings.Join(sources, "\n  "))
		}
	}
	return nil
}

// addRecord adds a record's steps to those known, and checks the reports against its end and its orders.
func addRecord(steps map[int]Report, name string, r record.Record, reports []Report) error {
	var entries []record.Entry
	for _, e := range r.Entries {
		if e.Proof == nil {
			continue
		}
		entries = append(entries, e)
		audit := engine.Audit{Proof: *e.Proof, Body: e.Body(), Mark: e.Hash}
		if err := addReport(steps, Report{Source: name, Audit: audit}); err != nil {
			return err
		}
	}
	for _, report := range reports {
		switch {
		case report.Step >= len(entries) && r.Status.Over():
			return fmt.Errorf("%s shows step %d, and %s ends the game at step %d", report.Source, report.Step, name, len(entries)-1)
		case report.Step >= len(entries) || report.Salt == nil:
		case entries[report.Step].Hash != report.Mark || entries[report.Step].Orders == nil:
		case engine.OrdersDigest(*report.Salt, entries[report.Step].Orders) != report.Orders:
			return fmt.Errorf("%s: step %d: its salt does not give the digest of the orders in %s", report.Source, report.Step, name)
		}
	}
	return nil
}

// addReport keeps the first account of each step, and checks the others against it.
func addReport(steps map[int]Report, r Report) error {
	first, known := steps[r.Step]
	if !known {
		first = r
	}
	// A game's last report promises no next key.
	if first.Next == (engine.Digest{}) {
		first.Next = r.Next
	}
	steps[r.Step] = first
	var what string
	switch {
	case r.Seed != first.Seed:
		what = "seed, so they are of different games or the game was rolled again"
	case r.Key != first.Key:
		what = "key"
	case r.Orders != first.Orders:
		what = "orders"
	case r.Rolled != first.Rolled:
		what = "number of dice"
	case r.Next != first.Next && r.Next != (engine.Digest{}):
		what = "next key"
	case r.Body != first.Body || r.Mark != first.Mark:
		what = "hash, so the history has been rewritten"
	default:
		return nil
	}
	return fmt.Errorf("step %d: %s and %s differ in the %s", r.Step, r.Source, first.Source, what)
}

// follows checks a step against the last one known before it, and reports whether that was the very last.
func (r Report) follows(before *Report) (linked bool, err error) {
	var previous engine.Digest
	linked = r.Step == 0
	if before != nil && before.Step == r.Step-1 {
		previous = before.Mark
		linked = true
	}
	keyed := r.Key != engine.Digest{}
	switch {
	case before != nil && keyed && r.Seed != before.Seed:
		return false, fmt.Errorf("it has another seed than %s, so they are of different games, "+
			"or the report of a resumption is left out", before.Source)
	case !linked:
	case keyed && (before == nil || r.Key.Commitment() != before.Next):
		return false, fmt.Errorf("its key is not the one promised at step %d", r.Step-1)
	case r.Mark != engine.Link(previous, r.Body):
		return false, errors.New("its hash does not follow from the step before, so the history has been rewritten")
	}
	return linked, nil
}

// checkOpened checks every report against the seed, if one of them opens it, and reports whether one does.
func checkOpened(reports []Report) (opened bool, err error) {
	for _, last := range reports {
		if last.Opened == nil {
			continue
		}
		opened = true
		for _, r := range reports {
			if r.Step > last.Step {
				return true, fmt.Errorf("%s shows step %d, after %s opened the seed", r.Source, r.Step, last.Source)
			}
			if r.Seed != last.Seed {
				continue
			}
			if err := r.CheckSeed(*last.Opened); err != nil {
				return true, fmt.Errorf("%s: step %d: by the seed in %s, %w", r.Source, r.Step, last.Source, err)
			}
		}
	}
	return opened, nil
}
