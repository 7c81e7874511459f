package store

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/induna/induna/engine"
)

// Line is one thing that a backup would lack. Lines wait here until they have been
// copied to the logbook, which is kept outside the database.
type Line struct {
	Place
	At time.Time `json:"at"`
	// Seen are the marks of letters that were dealt with.
	Seen   []engine.Digest `json:"seen,omitempty"`
	Change *Change         `json:"change,omitempty"`
	Rows   []Row           `json:"rows,omitempty"`
}

// Files lists those that a line brings, so that their Data can be taken out or put back.
func (l *Line) Files() (files []*engine.File) {
	for _, row := range l.Rows {
		files = appendPointers(files, row.Files)
	}
	if l.Change != nil {
		for _, press := range l.Change.Press {
			files = appendPointers(files, press.Files)
		}
	}
	return files
}

func appendPointers(to []*engine.File, files []engine.File) []*engine.File {
	for i := range files {
		to = append(to, &files[i])
	}
	return to
}

// Light returns the line without its files' Data.
func (l Line) Light() Line {
	l.Rows = slices.Clone(l.Rows)
	for i, row := range l.Rows {
		l.Rows[i].Files = engine.Press{Files: row.Files}.Light().Files
	}
	if l.Change == nil {
		return l
	}
	l.Change = new(*l.Change)
	l.Change.Press = slices.Clone(l.Change.Press)
	for i, press := range l.Change.Press {
		l.Change.Press[i] = press.Light()
	}
	return l
}

// Place orders lines. A restored database uses old numbers again, so it starts a new era.
type Place struct {
	Era    int    `json:"era"`
	Number uint64 `json:"number"`
}

// Compare is negative if p comes first, and positive if other does.
func (p Place) Compare(other Place) int {
	return cmp.Or(cmp.Compare(p.Era, other.Era), cmp.Compare(p.Number, other.Number))
}

// Change is all that one transaction did to a game.
type Change struct {
	// Game is its ID. The rest is as the game stood afterwards.
	Game     engine.Digest `json:"game"`
	Name     string        `json:"name"`
	Revision int           `json:"revision"`
	Step     int           `json:"step"`
	Head     engine.Digest `json:"head"`
	Arrangements

	// Record is the whole of a game that began or moved in. Any other change has Acts and their Press.
	Record []byte         `json:"record,omitempty"`
	Acts   []engine.Act   `json:"acts,omitempty"`
	Press  []engine.Press `json:"press,omitempty"`
}

// LogbookKey returns what the club's logbook is sealed with.
func (s *Store) LogbookKey() engine.Digest { return s.club.Key }

// Sign derives a secret of the club's from a label.
func (tx *Tx) Sign(label string) engine.Digest { return tx.store.club.Key.Sign(label) }

// Logged returns the place of the last line.
func (tx *Tx) Logged() (Place, error) {
	era, err := optional(get[int](tx, clubBucket, key("era")))
	return Place{era, tx.bucket(logbookBucket).Sequence()}, err
}

// BeginEra gives later lines an era after one that is known, and after the database's own.
func (tx *Tx) BeginEra(known int) error {
	last, err := tx.Logged()
	if err != nil {
		return err
	}
	return put(tx, clubBucket, key("era"), max(known, last.Era)+1)
}

// Log gives a line the next place, and keeps it until ForgetLines. Its files must be kept already, and are not copied.
func (tx *Tx) Log(line Line) (err error) {
	if _, err := tx.bucket(logbookBucket).NextSequence(); err != nil {
		return err
	}
	line.Place, err = tx.Logged()
	if err != nil {
		return err
	}
	return put(tx, logbookBucket, numbered(nil, line.Number), line.Light())
}

// Lines returns the waiting lines after a number, with their files: a few megabytes of them, or one that is larger.
func (tx *Tx) Lines(after uint64) ([]Line, error) {
	lines, err := tx.LightLines(after)
	if err != nil {
		return nil, err
	}
	for _, line := range lines {
		if err := tx.loadFiles(line); err != nil {
			return nil, err
		}
	}
	return lines, nil
}

// LightLines is Lines without reading their files.
func (tx *Tx) LightLines(after uint64) (lines []Line, err error) {
	const most = 4 << 20
	size := 0
	c := tx.bucket(logbookBucket).Cursor()
	for k, stored := c.Seek(numbered(nil, after+1)); k != nil && size < most; k, stored = c.Next() {
		line, err := decode[Line](tx, logbookBucket, k, stored)
		if err != nil {
			return nil, err
		}
		size += len(stored)
		for _, file := range line.Files() {
			size += file.Size
		}
		if size > most && lines != nil {
			break
		}
		lines = append(lines, line)
	}
	return lines, nil
}

// loadFiles leaves out any that has been erased or dropped since. A line that format 1 left waiting has its own.
func (tx *Tx) loadFiles(line Line) (err error) {
	for _, row := range line.Rows {
		for i, file := range row.Files {
			row.Files[i].Data, err = tx.fileOf(recordHolder(bucket(row.Table), row.Key), file.SHA256)
			if err != nil {
				return err
			}
		}
	}
	line.Rows = nil
	for _, file := range line.Files() {
		if file.Data != nil {
			continue
		}
		file.Data, err = tx.File(line.Change.Name, file.SHA256)
		if err != nil {
			return err
		}
	}
	return nil
}

// RewriteLines lets edit change each waiting line, and stores those that it reports it has.
func (tx *Tx) RewriteLines(edit func(*Line) (changed bool, err error)) error {
	for after := uint64(0); ; {
		lines, err := tx.LightLines(after)
		if err != nil || len(lines) == 0 {
			return err
		}
		for _, line := range lines {
			changed, err := edit(&line)
			if err == nil && changed {
				err = put(tx, logbookBucket, numbered(nil, line.Number), line)
			}
			if err != nil {
				return err
			}
			after = line.Number
		}
	}
}

// ForgetLines drops those up to one that is safe in the logbook.
func (tx *Tx) ForgetLines(through Line) error {
	forgotten := Line{Place: through.Place, At: through.At}
	return errors.Join(tx.dropBefore(logbookBucket, numbered(nil, through.Number+1)), put(tx, clubBucket, key("forgotten"), forgotten))
}

// CompareWith marks the database as Restored if a line from its logbook is one that
// it never wrote. That finds an old copy, however it was put in place.
func (s *Store) CompareWith(line Line) error {
	known := false
	err := s.View(func(tx *Tx) error {
		last, errLast := tx.Logged()
		forgotten, errForgotten := tx.forgotten()
		own, err := optional(get[Line](tx, logbookBucket, numbered(nil, line.Number)))
		known = line.Era < last.Era || line.Compare(forgotten.Place) <= 0 || own.Place == line.Place && own.At.Equal(line.At)
		return errors.Join(err, errLast, errForgotten)
	})
	if err != nil || known {
		return err
	}
	return s.MarkCopy()
}

func (tx *Tx) forgotten() (Line, error) { return optional(get[Line](tx, clubBucket, key("forgotten"))) }
