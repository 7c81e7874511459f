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
			return nil, unknown{fmt.Errorf("this program does not know the rules %q", setup.Rules)}
		}
		if about := rules.About(); setup.Version > about.Version {
			return nil, unknown{about.Admit(setup)}
		}
		return rules.Open(setup)
	}
}

// unknown is the only failure to open rules that is no fault of the record's.
type unknown struct{ error }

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
	err = v.checkEnding()
	if err == nil && !r.summed {
		err = errors.New("the entries are sound, but the last line's checksum is wrong, so a name or some other detail has been changed")
	}
	return v, err
}

// Verify checks a record that is already in hand.
func (r Record) Verify(open Opener) (Verified, error) {
	v, flaw := r.checkEntries(open)
	if flaw != nil {
		return v, v.explain(flaw)
	}
	return v, v.checkEnding()
}

func (r Record) checkEntries(open Opener) (v Verified, first *engine.Flaw) {
	v, journal := Verified{Record: r, Skipped: ErrRunning}, r.Journal()
	flaws := []error{engine.Examine(r.Setup, r.Seeds, journal), v.checkBeside()}
	if len(r.Seeds) > 0 && slices.ContainsFunc(journal, engine.Entry.IsWithheld) {
		v.Skipped = ErrWithheld
	} else if len(r.Seeds) > 0 {
		game, err := r.openNewest(open)
		v.Skipped = err
		if err == nil {
			v.Match, err = engine.Replay(game, r.Setup, r.Seeds, journal, nil)
		} else if _, ok := errors.AsType[unknown](err); !ok {
			err = &engine.Flaw{Cause: fmt.Errorf("the rules refuse its set-up: %w", err)}
		}
		flaws = append(flaws, err)
	}
	for _, err := range flaws {
		if flaw, ok := errors.AsType[*engine.Flaw](err); ok && (first == nil || flaw.Entry < first.Entry) {
			first = flaw
		}
	}
	return v, first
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

func (r Record) explain(flaw *engine.Flaw) error {
	if flaw.Entry < len(r.Entries) {
		// A number out of place means that this is some other entry.
		if e := r.Entries[flaw.Entry]; e.Proof != nil && (e.Seq == flaw.Entry || !r.View.numbered()) {
			return fmt.Errorf("entry %d (step %d): %w", flaw.Entry, e.Proof.Step, flaw.Cause)
		}
	}
	return flaw
}

// checkBeside checks what stands beside the journal's entries, and counts them.
func (v *Verified) checkBeside() error {
	for i, e := range v.Entries {
		step := e.Proof != nil
		opened := v.View.numbered()
		switch {
		case e.For != "" && e.Kind != engine.ActHost:
			return &engine.Flaw{Entry: i, Cause: errors.New("it names a master, and is no command of the host's")}
		case e.Press != nil && e.Press.Origin != (engine.Origin{}) && (v.View != Private || e.Role != engine.Public || !slices.Contains(v.Setup.Roles, e.Press.Author)):
			return &engine.Flaw{Entry: i, Cause: errors.New("its press names an author where it should not")}
		case e.Press != nil && (e.Kind != engine.ActPress || opened && e.Press.Digest() != e.Digest):
			return &engine.Flaw{Entry: i, Cause: errors.New("its press does not match its digest")}
		case e.Press != nil && slices.ContainsFunc(e.Press.Files, altered):
			return &engine.Flaw{Entry: i, Cause: errAlteredFile}
		case (e.Salt != engine.Digest{} || step && !opened && e.Orders != nil) && engine.OrdersDigest(e.Salt, e.Orders) != e.Digest:
			return &engine.Flaw{Entry: i, Cause: errors.New("its orders do not match their digest")}
		case !opened && !step:
			v.Unproven++
		case !opened:
			v.Unproven += len(e.Events) - len(e.KnownTo(engine.Public))
		}
		if step && e.Proof.Key != (engine.Digest{}) {
			v.Keys = v.Keys + 1
			v.Dice = v.Dice + e.Proof.Rolled
			v.Secrets = v.Secrets + len(e.Proof.Secrets)
			v.Openings = v.Openings + len(e.Proof.Openings)
		}
	}
	return nil
}

func altered(f engine.File) bool {
	return f.Data != nil && (len(f.Data) != f.Size || sha256.Sum256(f.Data) != f.SHA256)
}

// checkEnding holds the last line to the entries.
func (v *Verified) checkEnding() error {
	var ended *engine.Result
	seeds := 1
	for _, e := range v.Entries {
		if e.Kind == engine.ActResume {
			seeds++
		}
		if i := slices.IndexFunc(e.Events, func(event engine.Recorded) bool { return event.Kind == engine.EndEvent }); i >= 0 {
			if err := json.Unmarshal(e.Events[i].Detail, &ended); err != nil {
				return fmt.Errorf("the result cannot be read: %w", err)
			}
		}
	}
	stated := v.Status.Result
	switch {
	case ended == nil && (stated != nil || v.View == Whole):
		return fmt.Errorf("entry %d is missing: the entries stop before the game's end", len(v.Entries))
	case ended != nil && (stated == nil || stated.Summary != ended.Summary || stated.Void != ended.Void || !slices.Equal(stated.Winners, ended.Winners) || !slices.Equal(stated.Drawn, ended.Drawn)):
		return errors.New("the last line does not give the result that the entries reach")
	case len(v.Seeds) > seeds:
		return errors.New("the last line has a seed that the game never used")
	case v.Match == nil:
		return nil
	}
	if status := v.Match.State.Status(); !sameStatus(status, v.Status) {
		return errors.New("the last line does not give the turn that the entries reach")
	}
	return nil
}

func sameStatus(a, b engine.Status) bool {
	return a.Turn == b.Turn && a.Phase == b.Phase && a.Brief == b.Brief && a.Call == b.Call && a.Sealed == b.Sealed && a.Wait == b.Wait &&
		slices.Equal(a.WaitingFor, b.WaitingFor) && slices.Equal(a.Begun, b.Begun) && slices.Equal(a.Eliminated, b.Eliminated)
}
