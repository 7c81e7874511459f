package turns

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/induna/induna/cmd/internal/system/filetree"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// claimed is a file in the box, and what it is for.
type claimed struct {
	filetree.File
	campaign.Claim
}

// survey lists the box's files. Links are passed over, and so are all but the newest of a seat's numbered reports.
func (w *Workshop) survey() ([]claimed, error) {
	var all []claimed
	newest := map[string]int{}
	links, err := filetree.Walk(w.box.Root, func(f filetree.File) (err error) {
		found := claimed{File: f}
		if !utf8.ValidString(f.Name) {
			return fmt.Errorf("the name of the file %q is not UTF-8", f.Name)
		}
		if !f.Folder {
			found.Claim, err = w.claim(f.Name)
		}
		if found.Use != campaign.Spent {
			newest[found.ID] = max(newest[found.ID], found.Turn)
			all = append(all, found)
		}
		return err
	})
	for _, name := range links {
		w.remark("%q is a link or a device, so it was left out.", name)
	}
	return slices.DeleteFunc(all, func(f claimed) bool { return f.Turn != 0 && f.Turn < newest[f.ID] }), err
}

// collect stores what is in the box, as the turn's reports and the next world.
func (w *Workshop) collect() error {
	w.placeSeats()
	if w.engine.Dialect == campaign.Atlantis {
		if err := w.readFactions(); err != nil {
			return err
		}
	}
	files, err := w.survey()
	if err != nil {
		return fmt.Errorf("reading what the program left: %w", err)
	}
	// Like files are stored together, which compresses them better.
	slices.SortStableFunc(files, func(a, b claimed) int { return int(a.Use - b.Use) })
	for _, f := range files {
		if err := w.take(f); err != nil {
			return err
		}
	}
	for _, part := range w.Turn.Seats {
		if !hasReport(part) && !w.Turn.Opening {
			w.remark("The program wrote no report for %s.", part.Role)
		}
	}
	if _, err := checkersFiles(w.engine, w.World); err != nil {
		w.remark("No orders can be checked, since %v.", err)
	}
	return w.bundle.Finish()
}

func hasReport(part store.SeatTurn) bool {
	return slices.ContainsFunc(part.Reports, func(file store.BundledFile) bool { return file.Name != part.Turnsheet })
}

func (w *Workshop) take(f claimed) (err error) {
	var stored store.BundledFile
	switch f.Use {
	case campaign.InWorld:
		return w.takeIntoWorld(f.File)
	case campaign.OutSign:
		w.Turn.Seats[w.places[f.ID]].Out = true
		return nil
	case campaign.OverSign:
		return w.takeResult(f.Name)
	default:
		stored, err = w.add(message.SafeFileName(f.Name), f.Name)
	}
	switch f.Use {
	case campaign.News:
		w.Turn.News = append(w.Turn.News, stored)
	case campaign.MasterReport:
		w.Turn.Master = append(w.Turn.Master, stored)
	default:
		part := &w.Turn.Seats[w.places[f.ID]]
		part.Reports = append(part.Reports, stored)
		if f.Use == campaign.Turnsheet && (part.Turnsheet == "" || f.ID == part.ID) {
			part.Turnsheet = stored.Name
		}
	}
	return err
}

func (w *Workshop) add(as, name string) (stored store.BundledFile, err error) {
	err = filetree.Read(w.box.Root, name, func(from io.Reader) error {
		stored, err = w.bundle.Add(as, from)
		return err
	})
	return stored, err
}

func (w *Workshop) takeIntoWorld(f filetree.File) error {
	stored := store.BundledFile{Name: f.Name, Folder: true}
	if !f.Folder {
		sum := sha256.New()
		err := filetree.Read(w.box.Root, f.Name, func(from io.Reader) error {
			_, err := io.Copy(sum, from)
			return err
		})
		stored = w.before[f.Name]
		if err == nil && stored.SHA256 != engine.Digest(sum.Sum(nil)) {
			stored, err = w.add(f.Name, f.Name)
		}
		if err != nil {
			return err
		}
		stored.Executable = f.Executable
	}
	w.World = append(w.World, stored)
	return nil
}

// takeResult reads how the campaign has ended from the first line of a file.
func (w *Workshop) takeResult(name string) error {
	return filetree.Read(w.box.Root, name, func(from io.Reader) error {
		start, err := io.ReadAll(io.LimitReader(from, 1<<10))
		text, _ := message.Legible(start)
		first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
		w.Turn.Result = cmp.Or(first, "The game has ended.")
		return err
	})
}
