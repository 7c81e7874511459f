package record

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/induna/induna/engine"
)

// Verified is a record in which nothing wrong was found.
type Verified struct {
	Record
	// Keys and Dice count those checked. Unproven counts the asides and private
	// events of a running game, which the chain will cover once it has ended.
	Keys, Dice, Unproven int
	// Secrets counts those that were made, and Openings the proofs of them that were given in play.
	Secrets, Openings int
	// Match is where the replay ended. Without one, Skipped says why.
	Match   *engine.Match
	Skipped error
}

// ErrRunning is why a running game's record is not replayed.
var ErrRunning = errors.New("the game is still running, so its seed and hidden orders are not in the record")

// ErrWithheld is why a record that lacks some orders is not replayed.
var ErrWithheld = errors.New("some entries are marked as withheld, for holding a mail address, so only the host's own copy can be replayed")

// Opener loads the rules that a set-up names.
type Opener func(engine.Setup) (engine.Game, error)

// Open returns the Opener of some rules.
func Open(library engine.Library) Opener {
	return func(setup engine.Setup) (engine.Game, error) {
		rules, err := library.Find(setup.Rules)
		if err != nil {
			return nil, unknownRulesError{fmt.Errorf("this program does not know the rules %q", setup.Rules)}
		}
		if about := rules.About(); setup.Version > about.Version {
			return nil, unknownRulesError{about.Admit(setup)}
		}
		return rules.Open(setup)
	}
}

// unknownRulesError is the only failure to open rules that is no fault of the record's.
type unknownRulesError struct{ error }

// Verify is VerifyFrom for a record that is in memory.
func Verify(data []byte, open Opener) (Verified, error) {
	return VerifyFrom(bytes.NewReader(data), open, nil)
}

// VerifyFrom reads a record and checks all that can be checked. Its error names the first entry that is wrong or missing.
// What it returns has no files' data. Each file that matches its digest is handed to keep, if that is
// set, before the rest has been checked, and its Data is good only until keep returns.
func VerifyFrom(file io.Reader, open Opener, keep func(engine.File) error) (Verified, error) {
	r, err := read(file, keep)
	if err != nil {
		return Verified{}, err
	}
	if len(r.Entries) == 0 {
		return Verified{}, r.fault
	}
	v, flaw := r.checkEntries(open)
	switch {
	case flaw != nil:
		return v, fmt.Errorf("line %d: %w", r.lines[flaw.Entry], v.explain(flaw))
	case r.fault != nil:
		return v, r.fault
	}
	if err := v.checkEnding(); err != nil {
		return v, err
	}
	if !r.checksumMatches {
		return v, errors.New("the entries are sound, but the last line's checksum is wrong, so a name or some other detail has been changed")
	}
	return v, nil
}

// Verify checks a record that is already in hand.
func (r Record) Verify(open Opener) (Verified, error) {
	v, flaw := r.checkEntries(open)
	if flaw != nil {
		return v, v.explain(flaw)
	}
	return v, v.checkEnding()
}

// checkEntries checks the chain, the dice and what stands beside each entry, and replays the game if it can.
// Of all the flaws that it finds, it returns the earliest.
func (r Record) checkEntries(open Opener) (Verified, *engine.Flaw) {
	v := Verified{Record: r}
	journal := r.Journal()
	var first *engine.Flaw
	for _, err := range []error{engine.Examine(r.Setup, r.Seeds, journal), v.checkExtras(), v.replay(open, journal)} {
		flaw, isFlaw := errors.AsType[*engine.Flaw](err)
		if isFlaw && (first == nil || flaw.Entry < first.Entry) {
			first = flaw
		}
	}
	return v, first
}

// replay plays the journal by the game's rules, and sets Match or else Skipped.
func (v *Verified) replay(open Opener, journal []engine.Entry) error {
	if len(v.Seeds) == 0 {
		v.Skipped = ErrRunning
		return nil
	}
	if slices.ContainsFunc(journal, engine.Entry.IsWithheld) {
		v.Skipped = ErrWithheld
		return nil
	}
	game, err := v.openNewest(open)
	v.Skipped = err
	if _, unknown := errors.AsType[unknownRulesError](err); unknown {
		return nil
	}
	if err != nil {
		return &engine.Flaw{Cause: fmt.Errorf("the rules refuse its set-up: %w", err)}
	}
	v.Match, err = engine.Replay(game, v.Setup, v.Seeds, journal, nil)
	return err
}

// openNewest opens the record's rules, unless some entry was played by a version that is not known.
func (r Record) openNewest(open Opener) (engine.Game, error) {
	revised := r.Setup
	for _, e := range r.Entries {
		revised.Version = max(revised.Version, e.Version)
	}
	if revised.Version > r.Setup.Version {
		if _, err := open(revised); err != nil {
			return nil, err
		}
	}
	return open(r.Setup)
}

// explain words a flaw, with its entry's step if that is known.
func (r Record) explain(flaw *engine.Flaw) error {
	if flaw.Entry < len(r.Entries) {
		// A number out of place means that this is some other entry.
		if e := r.Entries[flaw.Entry]; e.Proof != nil && (e.Seq == flaw.Entry || !r.View.numbered()) {
			return fmt.Errorf("entry %d (step %d): %w", flaw.Entry, e.Proof.Step, flaw.Cause)
		}
	}
	return flaw
}

// checkExtras checks what stands beside the journal's entries, and counts what has been checked.
func (v *Verified) checkExtras() error {
	for i, e := range v.Entries {
		if err := v.checkEntryExtras(e); err != nil {
			return &engine.Flaw{Entry: i, Cause: err}
		}
		v.count(e)
	}
	return nil
}

func (r Record) checkEntryExtras(e Entry) error {
	if e.For != "" && e.Kind != engine.ActHost {
		return errors.New("it names a master, and is no command of the host's")
	}
	if e.Press != nil {
		if err := r.checkPress(e); err != nil {
			return err
		}
	}
	// Until the seed is opened, a step's orders can be checked only by the salt beside them.
	needsSalt := e.Proof != nil && !r.View.numbered() && e.Orders != nil
	salted := needsSalt || e.Salt != engine.Digest{}
	if salted && engine.OrdersDigest(e.Salt, e.Orders) != e.Digest {
		return errors.New("its orders do not match their digest")
	}
	return nil
}

func (r Record) checkPress(e Entry) error {
	mayNameAuthor := r.View == Private && e.Role == engine.Public && slices.Contains(r.Setup.Roles, e.Press.Author)
	switch {
	case e.Press.Origin != (engine.Origin{}) && !mayNameAuthor:
		return errors.New("its press names an author where it should not")
	case e.Kind != engine.ActPress || r.View.numbered() && e.Press.Digest() != e.Digest:
		return errors.New("its press does not match its digest")
	case slices.ContainsFunc(e.Press.Files, altered):
		return errAlteredFile
	}
	return nil
}

func (v *Verified) count(e Entry) {
	isStep := e.Proof != nil
	switch {
	case v.View.numbered():
	case isStep:
		v.Unproven += len(e.Events) - len(e.KnownTo(engine.Public))
	default:
		v.Unproven++
	}
	if isStep && e.Proof.Key != (engine.Digest{}) {
		v.Keys++
		v.Dice += e.Proof.Rolled
		v.Secrets += len(e.Proof.Secrets)
		v.Openings += len(e.Proof.Openings)
	}
}

func altered(f engine.File) bool {
	return f.Data != nil && (len(f.Data) != f.Size || sha256.Sum256(f.Data) != f.SHA256)
}

// checkEnding checks the last line against the entries.
func (v *Verified) checkEnding() error {
	ended, err := v.endingResult()
	if err != nil {
		return err
	}
	seeds := 1
	for _, e := range v.Entries {
		if e.Kind == engine.ActResume {
			seeds++
		}
	}
	stated := v.Status.Result
	switch {
	case ended == nil && (stated != nil || v.View == Whole):
		return fmt.Errorf("entry %d is missing: the entries stop before the game's end", len(v.Entries))
	case !sameJSON(stated, ended):
		return errors.New("the last line does not give the result that the entries reach")
	case len(v.Seeds) > seeds:
		return errors.New("the last line has a seed that the game never used")
	case v.Match != nil && !sameTurn(v.Match.State.Status(), v.Status):
		return errors.New("the last line does not give the turn that the entries reach")
	}
	return nil
}

// endingResult returns the last result that the entries announce, or nil if none does.
func (r Record) endingResult() (*engine.Result, error) {
	var result *engine.Result
	for _, e := range r.Entries {
		i := slices.IndexFunc(e.Events, func(event engine.Recorded) bool { return event.Kind == engine.EndEvent })
		if i < 0 {
			continue
		}
		result = nil // A correction replaces all of the result before it.
		if err := json.Unmarshal(e.Events[i].Detail, &result); err != nil {
			return nil, fmt.Errorf("the result cannot be read: %w", err)
		}
	}
	return result, nil
}

// sameTurn compares all of two statuses but their results, which are checked against the game's last event.
func sameTurn(a, b engine.Status) bool {
	a.Result = nil
	b.Result = nil
	return sameJSON(asWritten(a), asWritten(b))
}

// sameJSON compares two values as a record would show them, so that no field can be left out of the comparison.
func sameJSON[T any](a, b T) bool {
	textA, errA := json.Marshal(a)
	textB, errB := json.Marshal(b)
	return errA == nil && errB == nil && bytes.Equal(textA, textB)
}
