package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/archive/campaignrecord"
	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer/message"
)

// savedReport is a campaign's, in a letter that a player has kept.
type savedReport struct {
	file  string
	proof campaignrecord.Proof
}

func (e *evidence) addCampaignRecord(name string, file io.Reader) error {
	r, err := campaignrecord.Read(file)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	// Many letters may each enclose it.
	if !slices.ContainsFunc(e.campaigns, func(known campaignrecord.Record) bool { return known.Head == r.Head }) {
		e.campaigns = append(e.campaigns, r)
		describeCampaignRecord(name, r)
	}
	return nil
}

// addCampaignLetter takes any report and any record from a letter, and reports false if it has neither.
func (e *evidence) addCampaignLetter(name string, letter message.Contents) (found bool, err error) {
	if proof, isReport := campaignrecord.ProofIn(letter); isReport {
		e.campaignReports = append(e.campaignReports, savedReport{file: name, proof: proof})
		found = true
	}
	for _, file := range letter.Enclosures {
		if strings.HasSuffix(file.Name, record.Extension) && campaignrecord.Resembles(file.Data[:min(len(file.Data), 200)]) {
			return true, e.addCampaignRecord("the record in "+name, bytes.NewReader(file.Data))
		}
	}
	return found, nil
}

func describeCampaignRecord(name string, r campaignrecord.Record) {
	counts := map[campaign.Kind]int{}
	opened := 0
	for _, entry := range r.Journal {
		counts[entry.Kind]++
		if entry.Roll != nil {
			opened++
		}
	}
	workedOutBy := "a program"
	if r.Umpired {
		workedOutBy = "an umpire"
	}
	fmt.Printf("%s: verified. It is the campaign %s, at turn %d.\n", name, r.Name, r.Turn)
	fmt.Printf("  The hash chain is whole, with %s.\n", spelling.Count(len(r.Journal), "entry", "entries"))
	fmt.Printf("  Its turns were worked out by %s, so they are only recorded, and have not been run again here.\n", workedOutBy)
	if counts[campaign.Rolled] > 0 {
		fmt.Printf("  Secret rolls: %d. Those that have been opened, and follow from their keys: %d.\n", counts[campaign.Rolled], opened)
	}
	for _, entry := range r.Journal {
		switch entry.Kind {
		case campaign.Replayed:
			fmt.Printf("  Note: turn %d was run again, for the reason %q.\n", entry.Turn, entry.Text)
		case campaign.Intervened:
			fmt.Printf("  Note, in turn %d: %q\n", entry.Turn, entry.Text)
		default:
		}
	}
	if r.Seed != nil {
		fmt.Printf("  The seed is the one that was promised. The result was: %q\n", r.Result())
	}
}

// checkCampaignReports finds each saved report in a record.
func (e *evidence) checkCampaignReports() error {
	if e.campaignReports == nil {
		return nil
	}
	if e.campaigns == nil {
		return errors.New("a campaign's report is checked against its record; reply RECORD to get that, and name both")
	}
	seats := map[engine.Role]bool{}
	for _, saved := range e.campaignReports {
		var err error
		for _, r := range e.campaigns {
			var seat engine.Role
			seat, err = r.Check(saved.proof)
			if err == nil {
				seats[seat] = true
				break
			}
		}
		if err != nil {
			return fmt.Errorf("%s: %w", saved.file, err)
		}
	}
	fmt.Printf("Reports: verified. The orders and attachments of %s, to %s, are those that the record has.\n",
		spelling.Count(len(e.campaignReports), "letter"), spelling.Count(len(seats), "seat"))
	return nil
}
