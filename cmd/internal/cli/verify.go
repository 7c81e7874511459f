package cli

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/archive/campaignrecord"
	"github.com/induna/induna/cmd/internal/archive/oldrecord"
	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/archive/reportcheck"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer/message"
)

type verifyCommand struct {
	Files []string `arg:"" name:"file" sep:"none" help:"A game's record, its saved reports (.eml, mbox or a folder of them), or both."`
}

// evidence is what the files hold.
type evidence struct {
	rules   engine.Library
	records map[string]record.Record
	reports []reportcheck.Report
	// letters counts those with a report, and passedOver names the rest.
	letters    int
	passedOver []string

	campaigns       []campaignrecord.Record
	campaignReports []savedReport
}

func (v verifyCommand) Run(program Program) error {
	e := &evidence{rules: program.Rules, records: map[string]record.Record{}}
	for _, name := range v.Files {
		if err := e.addPath(name); err != nil {
			return err
		}
	}
	if err := e.checkCampaignReports(); err != nil || e.letters == 0 && e.campaigns != nil {
		return err
	}
	if e.letters == 0 && e.passedOver != nil {
		return fmt.Errorf("%s is neither a game's record nor a letter with a report; save reports whole, as .eml files",
			e.passedOver[0])
	}
	if e.letters == 0 && len(e.records) == 0 {
		return errors.New("there is no record or report to verify")
	}
	if e.letters == 0 {
		return nil
	}
	c, err := reportcheck.Compare(e.reports, e.records)
	if err == nil {
		e.describeReports(c)
	}
	return err
}

func (e *evidence) addPath(name string) error {
	if entries, err := os.ReadDir(name); err == nil {
		return e.addFolder(name, entries)
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // It was only read.
	in := bufio.NewReader(file)
	start, _ := in.Peek(in.Size()) // An error here comes again when the rest is read.
	if campaignrecord.Resembles(start) {
		return e.addCampaignRecord(name, in)
	}
	if oldrecord.Resembles(string(start)) {
		return fmt.Errorf("%s cannot be verified: it is an old game that was imported from elsewhere, so every step of it is only recorded", name)
	}
	if record.Resembles(start) || strings.EqualFold(filepath.Ext(name), record.Extension) {
		return e.addRecord(name, in)
	}
	count := 0
	return message.ReadMbox(in, message.DefaultLimits().LetterBytes, func(raw []byte, only bool) error {
		if only {
			return e.addLetter(name, raw)
		}
		count++
		return e.addLetter(fmt.Sprintf("%s, letter %d", name, count), raw)
	})
}

// addFolder goes on past a file that is wrong, so that one run names them all.
func (e *evidence) addFolder(folder string, entries []os.DirEntry) error {
	var faults []error
	for _, entry := range entries {
		extension := strings.ToLower(filepath.Ext(entry.Name()))
		if !entry.IsDir() && slices.Contains([]string{".eml", ".mbox", record.Extension}, extension) {
			faults = append(faults, e.addPath(filepath.Join(folder, entry.Name())))
		}
	}
	return errors.Join(faults...)
}

func (e *evidence) addLetter(name string, raw []byte) error {
	letter := message.Unpack(message.Arrival{Raw: raw}, message.DefaultLimits())
	if found, err := e.addCampaignLetter(name, letter); found || err != nil {
		return err
	}
	reports, err := reportcheck.Reports(name, letter)
	switch {
	case err != nil:
		return err
	case reports == nil:
		e.passedOver = append(e.passedOver, name)
		return nil
	case letter.Fault != nil:
		return fmt.Errorf("%s: %w", name, letter.Fault)
	}
	e.letters++
	e.reports = append(e.reports, reports...)
	for _, file := range letter.Enclosures {
		if !strings.HasSuffix(file.Name, record.Extension) {
			continue
		}
		if err := e.addRecord("the record in "+name, bytes.NewReader(file.Data)); err != nil {
			return err
		}
	}
	return nil
}

func (e *evidence) addRecord(name string, file io.Reader) error {
	v, err := record.VerifyFrom(file, record.Open(e.rules), nil)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	for other, known := range e.records {
		if v.View == record.Whole && sameChain(known, v.Record) {
			fmt.Printf("%s: verified, and the same game as %s.\n", name, other)
			return nil
		}
	}
	e.records[name] = v.Record
	describeRecord(name, v)
	return nil
}

// sameChain reports whether two verified records end in the same hash, and so tell the same game to the same point.
func sameChain(a, b record.Record) bool {
	last := len(a.Entries) - 1
	return len(a.Entries) == len(b.Entries) && a.Entries[last].Hash == b.Entries[last].Hash
}

func describeRecord(name string, v record.Verified) {
	verdict := "verified"
	if errors.Is(v.Skipped, record.ErrWithheld) {
		verdict = "verified only in part"
	}
	fmt.Printf("%s: %s. It is the game %s, under the rules %s, version %d.\n", name, verdict, v.Name, v.Setup.Rules, v.Setup.Version)
	fmt.Printf("  The hash chain is whole, with %s. Keys that match their commitments: %d. Dice that follow from their keys: %d.\n",
		spelling.Count(len(v.Entries), "entry", "entries"), v.Keys, v.Dice)
	if v.Secrets > 0 {
		fmt.Printf("  Secret rolls, shuffles, cards and seals: %d. Proofs of them that were given in play, and hold: %d.\n",
			v.Secrets, v.Openings)
	}
	for _, entry := range v.Entries {
		if entry.Proof != nil && entry.Proof.Resumed() {
			fmt.Printf("  Note: at step %d the host resumed the game under a new seed. The players should have been told why.\n",
				entry.Proof.Step)
		}
		if entry.ByHost() {
			fmt.Printf("  Note: on %s the host %s.\n", entry.At.Format("2 January 2006"), describeHostAct(entry))
		}
		if correction := describeCorrection(entry); correction != "" {
			fmt.Printf("  Note: on %s a master %s\n", entry.At.Format("2 January 2006"), correction)
		}
	}
	switch {
	case v.Skipped != nil:
		fmt.Printf("  The replay was skipped: %v.\n", v.Skipped)
	case v.Status.Over():
		fmt.Printf("  Every key comes from the seed, and the replay gives the same result: %s\n", v.Status.Result.Summary)
	default:
		fmt.Printf("  Every key comes from the seed, and the replay reaches turn %d.\n", v.Status.Turn)
	}
	if v.Unproven > 0 {
		fmt.Printf("  Private events, and entries between steps, that cannot be checked until the game ends: %d.\n", v.Unproven)
	}
}

// describeCorrection says what a master did by an entry. It is empty for any other entry.
func describeCorrection(entry record.Entry) string {
	switch {
	case entry.Kind == engine.ActEnter && entry.Orders != nil:
		return fmt.Sprintf("sent orders for %s, which were refused.", entry.Role)
	case entry.Kind == engine.ActEnter:
		return fmt.Sprintf("entered orders for %s.", entry.Role)
	case entry.Kind == engine.ActCorrect:
		return fmt.Sprintf("changed the result, which is recorded and does not follow from play: %q", entry.Correction().Summary)
	case entry.Proof == nil:
		return ""
	case entry.Kind == engine.ActAmend:
		return fmt.Sprintf("amended the orders of %s, and had the phase played again, at step %d.", entry.Role, entry.Proof.Step)
	case entry.Kind == engine.ActEdit:
		return fmt.Sprintf("edited the position, at step %d. That is recorded, and does not follow from play.", entry.Proof.Step)
	case entry.Kind == engine.ActTakeBack:
		return fmt.Sprintf("took back a turn, at step %d.", entry.Proof.Step)
	}
	return ""
}

func describeHostAct(entry record.Entry) string {
	command := strings.Join(entry.Orders, " ")
	switch {
	case entry.Kind == engine.ActLook:
		return fmt.Sprintf("looked at secrets, with %q", command)
	case entry.For != "":
		return fmt.Sprintf("gave the command %q for %q", command, entry.For)
	}
	return fmt.Sprintf("gave the command %q", command)
}

func (e *evidence) describeReports(c reportcheck.Comparison) {
	fmt.Printf("Reports: verified. They show %s, in %s. Dice that follow from their keys: %d.\n",
		spelling.Count(c.Steps, "step"), spelling.Count(e.letters, "letter"), c.Dice)
	if c.Unlinked == nil {
		fmt.Println("  Each key is the one promised, and each hash follows from the one before.")
	} else {
		fmt.Printf("  The report before is not here for step %s, "+
			"so the promise of the key and the link of the hash were not checked there.\n",
			spelling.List(c.Unlinked, "and"))
	}
	if len(e.records) > 0 {
		fmt.Printf("  The record agrees with %d of those steps", c.Matched)
		if c.Matched < c.Steps {
			fmt.Println(", and is older than the rest.")
		} else {
			fmt.Println(", so the history was not rewritten.")
		}
	}
	if c.Proved > 0 {
		fmt.Printf("  Secret rolls that were opened, and are as promised: %d.\n", c.Proved)
	}
	if c.Resumed != nil {
		fmt.Printf("  Note: at step %s the host resumed the game under a new seed.\n", spelling.List(c.Resumed, "and"))
	}
	if c.Opened {
		fmt.Println("  The seed opened is the one promised, and the keys come from it.")
	}
	if n := len(e.passedOver); n > 0 {
		fmt.Printf("  Passed over, as they hold no report: %s, the first being %s.\n", spelling.Count(n, "letter"), e.passedOver[0])
	}
}
