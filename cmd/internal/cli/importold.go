package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/oldgames"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// These limit one transaction of an import, for which all mail waits.
const (
	gamesAtOnce = 500
	bytesAtOnce = 2 << 20
)

// oldImport sends the old games in some files to a club, a batch at a time, and says what became of them.
type oldImport struct {
	importCommand
	endpoint control.Endpoint
	files    *importFiles

	batch admin.OldBatch
	// told has what has been said of each game, by its name, and names has those in order.
	told            map[string]oldgames.Outcome
	names           []string
	newPeople, tied []string
}

func (o *oldImport) sendAll(ctx context.Context) error {
	o.told = map[string]oldgames.Outcome{}
	o.batch.Import.Files = o.describeFiles()
	report := progress("Importing")
	size := 0
	for a := range o.files.Arrivals() {
		if o.Name != "" {
			a.Name = o.Name
			a.Chosen = true
			a.Invented = false
		}
		o.batch.Arrivals = append(o.batch.Arrivals, a)
		size += len(a.History)
		if len(o.batch.Arrivals) < gamesAtOnce && size < bytesAtOnce && !a.Campaign {
			continue
		}
		if err := o.send(ctx); err != nil {
			return err
		}
		size = 0
		report(len(o.names), o.files.Count())
	}
	return o.send(ctx)
}

// describeFiles names the first few, for the list of imports.
func (o *oldImport) describeFiles() string {
	const most = 3
	var names []string
	for _, path := range o.Files[:min(most, len(o.Files))] {
		whole, _ := filepath.Abs(path) // Without a working folder, it could not have been read.
		names = append(names, engine.WithoutAddresses(filepath.Base(whole)))
	}
	if len(o.Files) > most {
		names = append(names, fmt.Sprint(len(o.Files)-most, " more"))
	}
	return spelling.List(names, "and")
}

func (o *oldImport) send(ctx context.Context) error {
	if o.batch.Arrivals == nil {
		return nil
	}
	err := ctx.Err()
	var done admin.OldBatchDone
	if err == nil {
		done, err = control.ImportOld(o.endpoint, o.batch)
	}
	if err != nil {
		return fmt.Errorf("the import stopped after %s, and goes on from there if it is run again: %w", spelling.Count(len(o.names), "game"), err)
	}
	o.batch = admin.OldBatch{Import: done.Import}
	for _, outcome := range done.Outcomes {
		o.note(outcome)
	}
	return nil
}

// note keeps the latest word on a game. One that this import added stays so, whatever else it then adds to it.
func (o *oldImport) note(outcome oldgames.Outcome) {
	if outcome.Verdict == oldgames.Refused {
		o.files.Faults = append(o.files.Faults, fmt.Errorf("%s: %s", outcome.Where, outcome.Story))
		return
	}
	o.newPeople = append(o.newPeople, outcome.NewPeople...)
	o.tied = append(o.tied, outcome.Tied...)
	earlier, seen := o.told[outcome.Name]
	switch {
	case !seen:
		o.names = append(o.names, outcome.Name)
	case outcome.Verdict == oldgames.Known:
		return
	case earlier.Verdict == oldgames.Added:
		outcome.Verdict = oldgames.Added
	}
	o.told[outcome.Name] = outcome
}

func (o *oldImport) printSummary(c club) {
	counts := map[oldgames.Verdict]int{}
	for _, name := range o.names {
		outcome := o.told[name]
		counts[outcome.Verdict]++
		switch {
		case outcome.Verdict == oldgames.Added:
			fmt.Printf("Added %s: %s\n", name, outcome.Story)
		case outcome.Verdict == oldgames.Extended:
			fmt.Printf("Added to %s: %s\n", name, outcome.Story)
		case len(o.names) == 1:
			fmt.Printf("The club has this game already, as %s. Nothing was added.\n", name)
		}
		for _, remark := range outcome.Remarks {
			fmt.Println("  " + remark)
		}
	}
	for _, note := range o.files.Notes {
		fmt.Println(note)
	}
	o.printNames("Files passed over, since they tell of no game", o.files.passedOver)
	o.printNames("Members who were found in them", o.tied)
	o.printNames("New past members", o.newPeople)
	if len(o.names) > 1 {
		fmt.Printf("Old games added: %d, added to: %d, and known already: %d.\n", counts[oldgames.Added], counts[oldgames.Extended], counts[oldgames.Known])
	}
	if number := o.batch.Import.Number; number > 0 && !o.DryRun {
		c.printHint("They are recorded as they were played, and nobody has been mailed. To undo this, run: `induna imports remove %d`", number)
	}
}

// printNames gives only the first few, unless this is a dry run.
func (o *oldImport) printNames(what string, names []string) {
	const most = 10
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	switch {
	case len(names) > most && !o.DryRun:
		fmt.Printf("%s: %s; and %d more.\n", what, strings.Join(names[:most], "; "), len(names)-most)
	case len(names) > 0:
		fmt.Printf("%s: %s.\n", what, strings.Join(names, "; "))
	}
}
